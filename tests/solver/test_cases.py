"""The problems in tests/cases."""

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


@pytest.mark.parametrize(("name", "floor"), [("misread", 3), ("contrasts", 35), ("worksheets", 49)])
def test_no_answer_is_wrong_and_enough_are_given(name, floor):
    lines = (Path(__file__).parents[1] / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    rows = [(row["answer"], solve(row["text"])) for row in map(json.loads, lines)]
    given = [(truth and Fraction(truth), found) for truth, found in rows if found.proof]
    assert [found.text for truth, found in given if found.answer != truth] == []
    assert len(given) >= floor
