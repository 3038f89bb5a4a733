"""Every word counts: put one into a solved problem, and it gets its new answer or a refusal."""

from fractions import Fraction

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from groundo import solve

# Each solved problem has a slot. The first filling is the plain one; None means no answer.
PROBLEMS = {
    "{A} had {x} {things}. {SLOT}. How many {things} does {A} have now?": {
        "{A} sold {y} {things}": "x - y",
        "{A} did not sell {y} {things}": "x",
        "{A} never sold {y} {things}": "x",
        "{A} refused to sell {y} {things}": "x",
        "{A} might sell {y} {things}": "x",
        "{A} could have sold {y} {things}": "x",
        "{A} wants to sell {y} {things}": "x",
        "{A} sold {y} {things} each day": None,
        "{A} sold {y} {things} to each customer": None,
        "{A} sold {y} dozen {things}": "x - 12 * y",
        "{A} sold {y} {things} and half of the rest": "(x - y) / 2",
        "{B} sold {y} {things}": "x",
        "{A}'s uncle sold {y} {things}": "x",
        "{A} sold {y} {others}": "x",
    },
    "{A} bought {x} {things} on Monday. {SLOT}."
    " How many {things} did {A} buy on Monday and Friday?": {
        "{A} bought {y} {things} on Friday": "x + y",
        "{A} did not buy {y} {things} on Friday": "x",
        "{A} should have bought {y} {things} on Friday": "x",
        "{A} bought {y} {things} for each friend on Friday": None,
        "{A} bought {y} dozen {things} on Friday": "x + 12 * y",
        "{B} bought {y} {things} on Friday": "x",
        "{A} bought {y} {things} on Sunday": "x",
        "{A} bought {y} {others} on Friday": "x",
    },
    "{A} has {y} crates. {SLOT}. How many {things} does {A} have?": {
        "Each crate holds {x} {things}": "x * y",
        "No crate holds {x} {things}": None,
        "Each crate might hold {x} {things}": None,
        "Each crate holds {x} dozen {things}": "12 * x * y",
        "One crate holds {x} {things}, and each of the rest holds 5 {things}": "x + 5 * (y - 1)",
        "Each of {B}'s crates holds {x} {things}": None,
        "Each basket holds {x} {things}": None,
        "Each crate holds {x} {others}": None,
    },
    "{A} had {x} {things}. {A} lost {y} {things}. {SLOT}. How many {things} did {A} sell?": {
        "{A} sold 2 {things}": "2",
        "{A} sold half of the {things} that were left": "(x - y) / 2",
        "{A} sold half of the rest": "(x - y) / 2",
        "{A} sold 2 of the rest": "2",
        "{B} sold 2 {things}": None,
        "{A} sold 2 {others}": None,
    },
    "{B} has {x} {things}. {SLOT}. How many {things} does {A} have?": {
        "{A} has {y} more {things} than {B}": "x + y",
        "{A} does not have {y} more {things} than {B}": None,
        "{A} may have {y} more {things} than {B}": None,
        "{A} has {y} dozen more {things} than {B}": "x + 12 * y",
        "{A} has {y} more {things} than {B}'s aunt": None,
        "{A} has {y} more {others} than {B}": None,
    },
}
CHANGES = [
    pytest.param(problem.replace("{SLOT}", slot), formula, id=slot)
    for problem, slots in PROBLEMS.items()
    for slot, formula in slots.items()
]


@st.composite
def fillings(draw):
    first, second = draw(st.permutations(["Ada", "Omar", "Priya", "Luis"]))[:2]
    sisters = draw(st.sampled_from([("cows", "goats"), ("pears", "plums"), ("roses", "tulips")]))
    things, others = draw(st.permutations(sisters))
    y = draw(st.integers(3, 9))
    x = y + 2 * draw(st.integers(60, 200))
    return {"A": first, "B": second, "things": things, "others": others, "x": x, "y": y}


def value(formula, words):
    return formula and eval(formula, {name: Fraction(words[name]) for name in "xy"})


@pytest.mark.parametrize("problem", PROBLEMS, ids=range(len(PROBLEMS)))
def test_the_plain_problem_is_solved(problem):
    slot, formula = next(iter(PROBLEMS[problem].items()))
    words = {"A": "Ada", "B": "Omar", "things": "pears", "x": 40, "y": 6}
    assert solve(problem.replace("{SLOT}", slot).format(**words)).answer == value(formula, words)


@pytest.mark.parametrize(("problem", "formula"), CHANGES)
@settings(derandomize=True, deadline=None, max_examples=4, phases=[Phase.generate])
@given(fillings())
def test_a_changed_problem_gets_its_new_answer_or_a_refusal(problem, formula, words):
    assert solve(problem.format(**words)).answer in (value(formula, words), None)
