"""What must be true of the solver's rules, and of what it reads in a sample of problems."""

import json
from pathlib import Path

import pytest

from groundo import Workbench
from groundo.testing import Assertions

BENCH = Workbench()
LINES = (Path(__file__).parents[2] / "cases" / "problems.jsonl").read_text("utf-8").splitlines()
ANSWERED = [row["text"] for row in map(json.loads, LINES) if row["answer"]]


def test_every_verb_that_changes_a_count_is_registered_with_the_firewall():
    Assertions(BENCH.problem("")).for_all(
        "(class-sign ?class ?_) (verb-class ?verb ?class)", "(verb-kind ?verb ?_)"
    )


@pytest.mark.parametrize(
    "text",
    [
        "Ida has 9 pears. Tom has 2 fewer pears than Ida. How many pears does Tom have?",
        "Ida has 9 pears. Tom has 2 pears less than Ida. How many pears does Tom have?",
    ],
)
def test_no_comparison_is_read_as_a_loss(text):
    check = Assertions(BENCH.problem(text))
    check.holds("(law (compare ?_ less ?_ ?_)) (answer 7)")
    check.fails("(law (change ?_ ?_ ?events)) (member (loss ?_) ?events)")


@pytest.mark.parametrize("text", ANSWERED[::4])
def test_every_numeral_of_an_answered_problem_is_used_or_set_aside(text):
    Assertions(BENCH.problem(text)).for_all(
        "(answer ?_) (numbered ?quantity)", "(or (used ?quantity) (aside ?quantity ?_))"
    )
