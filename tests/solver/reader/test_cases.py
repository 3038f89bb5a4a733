"""The reader on tests/cases. Answers are model-labelled, and null where there is none."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from groundo import solve, verify


def solved(name):
    lines = (Path(__file__).parents[2] / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    rows = map(json.loads, lines)
    return [(row["answer"] and Fraction(row["answer"]), solve(row["text"])) for row in rows]


@pytest.mark.parametrize(
    ("name", "floor"),
    [
        ("problems", 100),
        ("misread", 70),
        ("contrasts", 85),
        ("worksheets", 90),
        ("traps", 5),
        ("constructions", 54),
    ],
)
def test_no_answer_is_wrong_and_enough_are_given(name, floor):
    rows = solved(name)
    given = [(truth, found) for truth, found in rows if found.proof]
    assert [found.text for truth, found in given if found.answer != truth] == []
    assert all(verify(found.text, found.proof.to_json()) for _, found in given)
    assert 100 * len(given) >= floor * sum(truth is not None for truth, _ in rows)
