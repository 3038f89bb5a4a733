"""Exact solution of equations."""

from fractions import Fraction as F

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo.arithmetic.equations import evaluate, solve_equations, unknowns
from groundo.arithmetic.roots import _by_sympy, sole_root


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        (("+", "a", ("-", F(2)), F(1, 2)), F(11, 2)),
        (("+",), 0),
        (("*", "a", "a", F(2)), 98),
        (("/", "a", F(2)), F(7, 2)),
        (("floor", F(-7, 2)), -4),
        (("ceiling", F(7, 2)), 4),
        (("mod", "a", F(3)), 1),
        (("abs", ("-", "a")), 7),
        (("gcd", F(12), F(18)), 6),
        (("lcm", F(4), F(6)), 12),
        (("+", "a", "unknown"), None),
        (("/", "a", F(0)), None),
        (("mod", "a", F(0)), None),
        (("gcd", F(1, 2), F(4)), None),
    ],
)
def test_evaluate(expression, value):
    assert evaluate(expression, {"a": F(7)}) == value


def test_unknowns_come_once_each_from_left_to_right():
    assert unknowns((("+", "b", ("*", "a", "b")), "c")) == ["b", "a", "c"]


@pytest.mark.parametrize("law", [("c", ("*", "a", "b")), ("a", ("/", "c", "b"))])
@pytest.mark.parametrize("missing", "abc")
def test_an_equation_has_no_direction(law, missing):
    values = {"a": F(3), "b": F(4), "c": F(12)}
    givens = [given for given in values.items() if given[0] != missing]
    assert solve_equations([law, *givens]).values == values


def test_support_leaves_out_what_a_value_does_not_need():
    solved = solve_equations([("a", F(1)), ("z", F(9)), ("b", ("+", "a", F(2)))])
    assert solved.support == {"a": {0}, "z": {1}, "b": {0, 2}}


@pytest.mark.parametrize(
    "equations",
    [
        [("a", F(1)), ("z", F(9)), ("a", F(2))],
        [(("+", "a", "b"), F(1)), ("z", F(9)), (("+", "a", "b"), F(2))],
    ],
)
def test_a_conflict_names_its_equations(equations):
    assert solve_equations(equations).conflicts == [{0, 2}]


@pytest.mark.parametrize(
    "equations",
    [
        [(("+", "a", "b"), F(5))],
        [(("*", "a", F(0)), F(0))],
        [(F(3), ("floor", "a"))],
        [(("*", "a", "a"), F(4))],
        [(F(0), ("/", F(0), "a"))],
        [(F(5), ("/", F(0), "a"))],
    ],
)
def test_a_value_that_is_not_forced_is_not_found(equations):
    assert "a" not in solve_equations(equations).values


rows = st.lists(st.tuples(*[st.integers(-2, 2)] * 3), min_size=1, max_size=4)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(rows, st.tuples(*[st.fractions(-9, 9, max_denominator=4)] * 3))
def test_a_linear_system_forces_just_what_its_rank_says(rows, point):
    values = dict(zip("abc", point, strict=True))
    sides = [("+", *(("*", F(k), x) for k, x in zip(row, "abc", strict=True))) for row in rows]
    equations = [(side, evaluate(side, values)) for side in sides]
    solved, rank = solve_equations(equations), sympy.Matrix(rows).rank()
    forced = [
        x for x in "abc" if sympy.Matrix([*rows, [int(x == y) for y in "abc"]]).rank() == rank
    ]
    assert (solved.values, solved.conflicts) == ({x: values[x] for x in forced}, [])
    for name, support in solved.support.items():
        assert solve_equations([equations[n] for n in support]).values[name] == values[name]


@pytest.mark.parametrize("area", ["49", "9/4", "2", "4/3", "0", "-4"])
def test_a_side_from_an_area_is_what_sympy_finds(area):
    square, known = ("-", ("*", "x", "x")), {"area": F(area)}
    zeros = [("+", "area", square)]
    assert sole_root(zeros, known, {"x"}) == _by_sympy(zeros, known, {"x"})


SMALL = st.integers(-4, 4).map(F)
NAMES = st.sampled_from("xy")
LINEAR = st.tuples(st.just("+"), st.tuples(st.just("*"), SMALL, NAMES), NAMES, SMALL | st.just("k"))


@settings(max_examples=150, deadline=None)
@given(LINEAR, NAMES | LINEAR, SMALL, st.lists(LINEAR, max_size=1), st.sets(NAMES))
def test_substitution_finds_the_root_that_sympy_does(left, right, product, linear, unsigned):
    zeros, values = [("+", ("*", left, right), ("-", product)), *linear], {"k": F(2)}
    found, expected = sole_root(zeros, values, unsigned), _by_sympy(zeros, values, unsigned)
    assert list(found.items()) == list(expected.items())
