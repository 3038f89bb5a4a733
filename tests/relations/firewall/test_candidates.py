"""Candidates given as Python values, and as terms of plain strings."""

import json
import pickle
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from kanren import eq, run, var
from kanren.constraints import neq

from groundo.relations import (
    CandidateOperation,
    Comparison,
    Operation,
    Quantity,
    Rate,
    admissibleo,
    built_in_firewall,
    roundtrip_admissible,
)
from groundo.relations.errors import InstantiationError
from groundo.relations.terms import Features

LINES = (Path(__file__).parents[2] / "cases" / "admissibility.jsonl").read_text("utf-8")
CASES = {case["why"]: case for case in map(json.loads, LINES.splitlines())}
violations = built_in_firewall().violations


def candidate(why):
    case = CASES[why]
    fields = case["operand"]
    if "direction" in fields:
        operand = Comparison(**fields | {"delta": fields["delta"] and Quantity(**fields["delta"])})
    else:
        operand = Quantity(**fields) if "unit" in fields else Rate(**fields)
    matched = {key: value for key, value in case.items() if key.startswith("matched_")}
    op = Operation(case["actor"], case["kind"], operand, case["target"])
    return CandidateOperation(op, case["source_span"], **matched)


def term(source, **slots):
    return "candidate", Features(source=source, **slots)


@pytest.mark.parametrize("why", CASES)
def test_shared_case(why):
    assert roundtrip_admissible(candidate(why)) is CASES[why]["admissible"]
    assert bool(violations(candidate(why))) is not CASES[why]["admissible"]
    assert pickle.loads(pickle.dumps(candidate(why))) == candidate(why)


@pytest.mark.parametrize(
    ("why", "checks"),
    [
        ("verb of another kind", ("verb_kind",)),
        ("verb inside a word", ("verb",)),
        ("part of a decimal", ("value",)),
        ("no stemming", ("unit",)),
        ("absent actor", ("actor",)),
        ("absent target", ("target",)),
        ("absent reference", ("reference",)),
        ("absent denominator", ("denominator",)),
        ("giver and receiver swapped", ("order",)),
        ("sides of a comparison swapped", ("order",)),
        ("direction differs from its anchor", ("direction",)),
    ],
)
def test_violations_name_the_check(why, checks):
    assert violations(candidate(why)) == checks


@pytest.mark.parametrize(
    ("why", "change"),
    [
        ("plain", {"source_span": " "}),
        ("plain", {"matched_verb": ""}),
        ("plain", {"matched_actor_token": ""}),
        ("plain", {"matched_target_token": "Tom"}),
        ("plain", {"matched_reference_actor_token": "Tom"}),
        ("transfer", {"matched_target_token": None}),
        ("additive", {"matched_reference_actor_token": None}),
    ],
)
def test_malformed_candidates_raise(why, change):
    with pytest.raises(ValueError, match=next(iter(change))):
        replace(candidate(why), **change)


@pytest.mark.parametrize(
    ("why", "change", "checks"),
    [
        ("transfer", {"actor": "Tom", "target": "Sam"}, {"actor", "target"}),
        ("plain", {"operand": Quantity(3, "pears")}, {"unit"}),
        ("plain", {"operand": Quantity(3, "apple")}, set()),
        ("plain", {"operand": Rate(3, "apples", "Sam")}, {"operand", "denominator"}),
        ("rate", {"operand": Quantity(2, "dollars")}, {"operand"}),
    ],
)
def test_the_operation_must_say_what_its_words_do(why, change, checks):
    changed = replace(candidate(why), op=replace(candidate(why).op, **change))
    assert set(violations(changed)) == checks


@pytest.mark.parametrize(
    "source",
    [
        "Ines gave Omar 3 maps.",
        "Ines gave 3 maps to her friend Omar.",
        "3 maps were given to Omar by Ines.",
        "Omar was given 3 maps by Ines.",
        "To Omar, Ines gave 3 maps.",
        "Did Ines give Omar 3 maps?",
    ],
)
def test_giver_and_receiver_cannot_be_swapped(source):
    assert roundtrip_admissible(term(source, kind="transfer", actor="Ines", target="Omar"))
    assert violations(term(source, kind="transfer", actor="Omar", target="Ines")) == ("order",)


@pytest.mark.parametrize(
    ("source", "slots", "admitted"),
    [
        ("Ines gave Omar 3 maps.", {"kind": "subtract", "actor": "Omar"}, False),
        ("Ines got 3 maps from Omar.", {"kind": "add", "actor": "Omar"}, False),
        ("Ines tripled her 5 maps.", {"kind": "multiply", "value": 3, "numeral": "tripled"}, True),
        ("Ines tripled her 5 maps.", {"kind": "multiply", "value": 5}, False),
        ("Ines has 3 times more maps than Omar.", {"kind": "compare_additive"}, False),
        ("Ines, 9, has 3 times as many as Omar.", {"verb": "times", "value": 9}, False),
        ("Ines has half as many as Omar.", {"verb": "half", "direction": "fraction"}, True),
        ("Ines has twice as many as Omar.", {"verb": "twice", "direction": "fraction"}, False),
        ("Ines has twice Omar's maps.", {"actor": "Omar", "reference": "Ines"}, False),
        ("Then 3 more figs than nuts would Ines have.", {"verb": "more", "actor": "Ines"}, True),
        ("Ines bought a dozen eggs.", {"numeral": "a", "value": 1}, False),
        ("Ines bought a few eggs.", {"numeral": "a", "value": 1, "unit": "eggs"}, False),
        ("Ines bought eggs at 3:15.", {"numeral": "3", "unit": "eggs"}, False),
        ("Ines bought her 3rd egg.", {"numeral": "3", "unit": "egg"}, False),
        ("Ines bought 5kg.", {"numeral": "five", "unit": "kg"}, True),
        ("Ines pays $2 a pound.", {"verb": "a", "unit": "$", "denominator": "pound"}, True),
        ("Ines painted 4 maps.", {"kind": "event", "verb": "painted"}, True),
        ("Ines painted 4 maps.", {"kind": "state", "verb": "painted"}, False),
    ],
)
def test_what_the_words_say(source, slots, admitted):
    assert roundtrip_admissible(term(source, **slots)) is admitted


def test_unbound_slots_are_enumerated():
    source, x, y = "Ines gives 3 maps to Omar.", var(), var()
    both = term(source, verb="gives", actor="Ines", unit="maps", value=x, kind=y)
    assert run(0, (x, y), admissibleo(both)) == ((3, "subtract"), (3, "transfer"))
    assert run(0, x, admissibleo(term(source, actor=x))) == ("Ines",)
    assert run(0, x, admissibleo(term(source, unit=x))) == ("maps",)
    assert run(0, x, admissibleo(term(source, verb=x))) == ("gives",)
    assert run(0, x, admissibleo(term("Ines gives 3 maps away.", kind=x))) == ("subtract",)
    halved = term("Ines has half as many as Omar.", verb="half", value=x, reference=y)
    assert run(0, (x, y), admissibleo(halved)) == ((Fraction(1, 2), "Omar"),)


def test_it_composes_with_other_goals():
    kind, source = var(), var()
    goals = neq(kind, "subtract"), eq(source, "Ines gives 3 maps to Omar.")
    assert run(0, kind, *goals, admissibleo(term(source, kind=kind))) == ("transfer",)


def test_the_source_must_be_bound():
    with pytest.raises(InstantiationError, match=":source"):
        roundtrip_admissible(term(var(), kind="add"))
