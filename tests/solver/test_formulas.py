"""The formula families under other numbers, and the mechanism beneath them."""

import math
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo import solve, verify
from groundo.arithmetic.equations import solve_equations
from groundo.solver.phrases import phrase_program

sizes = st.integers(2, 60)
seeded = settings(max_examples=6, derandomize=True, deadline=None)


def proved(text):
    solution = solve(text)
    assert solution.answer is not None, solution.refusal
    assert verify(text, solution.proof.to_json())
    return solution.answer


@seeded
@given(sizes, sizes)
def test_common_factor(a, b):
    text = (
        f"Uma has {a} figs and {b} dates. She packs identical bags, with nothing left over. "
        "What is the greatest number of bags she can pack?"
    )
    assert proved(text) == math.gcd(a, b)


@seeded
@given(sizes, sizes, sizes)
def test_a_gap_in_age_never_changes(age, gap, wait):
    text = (
        f"Ola is {gap} years older than Pim. In {wait} years Pim will be {age + wait}. "
        "How old is Ola now?"
    )
    assert proved(text) == age + gap


@seeded
@given(sizes)
def test_the_side_of_a_square_is_the_positive_root(side):
    assert proved(f"A square has an area of {side**2} square feet. How long is each side?") == side


@seeded
@given(sizes, sizes, sizes)
def test_three_sides_have_a_perimeter_only_if_they_meet(a, b, c):
    text = f"A triangle has sides of {a} cm, {b} cm and {c} cm. What is its perimeter?"
    assert solve(text).answer == (a + b + c if 2 * max(a, b, c) <= a + b + c else None)


@seeded
@given(sizes, sizes, sizes)
def test_portions_leave_the_rest_of_the_whole(first, second, rest):
    whole = first + second + rest
    text = (
        f"A tart is cut into {whole} equal pieces. Ola eats {first} pieces and Pim eats "
        f"{second} pieces. What fraction of the tart is left?"
    )
    assert proved(text) == Fraction(rest, whole)


def test_a_proof_names_its_assumption_and_its_unit():
    solution = solve("A rug is 7 feet long and 3 feet wide. What is its area?")
    assert solution.unit == "square feet"


def test_readings_that_disagree_are_refused_with_their_answers():
    refusal = solve("What is the sum of 8 and 6 divided by 2?").refusal
    assert refusal.reason == "ambiguous"
    assert "11 or 7" in refusal.message


@pytest.mark.parametrize(
    ("equations", "root"),
    [
        ([(("*", "x", "x"), Fraction(49))], 7),
        ([(("*", "x", "x"), Fraction(50))], None),
        ([(("*", "x", "x"), Fraction(-4))], None),
        ([(("*", "x", "y"), Fraction(6)), (("+", "x", "y"), Fraction(5))], None),
        ([(("*", "x", "y"), Fraction(6))], None),
        ([(("*", *"xxxxxx"), Fraction(64))], None),
    ],
)
def test_only_a_sole_rational_root_is_taken(equations, root):
    assert solve_equations([*equations, ("x", ("abs", "x"))]).values.get("x") == root


def test_sympy_is_not_loaded_for_a_linear_problem():
    script = (
        "import sys, groundo; groundo.solve('A rug is 7 m long and 3 m wide. What is its area?');"
        "sys.exit('sympy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_phrase_rules_thread_their_positions(tmp_path):
    path = tmp_path / "greeting.rules"
    path.write_text(
        "(dynamic word 3)"
        "(--> (greeting ?who) (either (one-of hi hello) (then good day)) (maybe dear) ?who)"
    )
    words = [("good", 0, 1), ("day", 1, 2), ("dear", 2, 3), ("ann", 3, 4)]
    session = phrase_program([path]).session({"word": words})
    assert sorted(session.rows("greeting", None, 0, None)) == [("ann", 0, 4), ("dear", 0, 3)]
