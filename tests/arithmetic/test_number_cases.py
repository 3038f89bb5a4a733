"""The shared cases for scalars, hazards and numbers."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from groundo.arithmetic import (
    canonicalize_scalar_surface,
    extract_numbers,
    extract_scalar_lexemes,
    hazards_for_scalar_surface,
)


def cases(name):
    lines = (Path(__file__).parents[1] / "cases" / name).read_text("utf-8").splitlines()
    return pytest.mark.parametrize("case", [json.loads(x) for x in lines], ids=lambda c: c["id"])


@cases("scalars.jsonl")
def test_surface(case):
    value = case["value"] and Fraction(case["value"])
    assert canonicalize_scalar_surface(case["text"]) == value
    assert list(hazards_for_scalar_surface(case["text"])) == case["hazards"]
    assert [n.canonical for n in extract_numbers(case["text"])] == ([value] if value else [])


@cases("hazards.jsonl")
def test_hazards(case):
    scalars = extract_scalar_lexemes(case["text"])
    found = {hazard for scalar in scalars for hazard in scalar.hazards}
    assert scalars
    assert found >= set(case["hazards"])
    assert found.isdisjoint(case["without"])


@cases("numbers.jsonl")
def test_values(case):
    assert [str(n.canonical) for n in extract_numbers(case["text"])] == case["values"]
