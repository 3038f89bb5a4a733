"""The rows of tests/cases/problems.jsonl."""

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
