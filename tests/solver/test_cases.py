"""The rows of tests/cases/problems.jsonl. Their answers are model-labelled."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from groundo import solve, verify

LINES = (Path(__file__).parents[1] / "cases" / "problems.jsonl").read_text("utf-8").splitlines()
ROWS = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["id"])
def test_case(row):
    solution = solve(row["text"])
    if row["answer"] is None:
        assert (solution.answer, solution.proof) == (None, None)
        assert solution.refusal.reason == row.get("reason", solution.refusal.reason)
    else:
        assert solution.answer == Fraction(row["answer"]), solution.refusal
        assert verify(row["text"], solution.proof.to_json())


@pytest.mark.parametrize(
    "text", [row["text"] for row in ROWS if row["kind"] == "two actors, one pronoun"]
)
def test_the_trace_marks_a_pronoun_with_two_antecedents(text):
    found = {(e.layer, e.outcome): e.span and text[slice(*e.span)] for e in solve(text).trace}
    assert found["lookback", "no_antecedent_ambiguous"] == "She"
    assert found["decision", "ambiguous"] == "She"
    assert ("lookback", "admitted") not in found


def test_the_canary_is_refused_for_its_words_and_not_for_its_pronouns():
    (text,) = [row["text"] for row in ROWS if row["kind"] == "canary"]
    solution = solve(text)
    assert solution.refusal.span
    assert {e.outcome for e in solution.trace if e.layer == "lookback"} == {"admitted"}
