"""The shared cases, and the examples that every rule carries."""

import json
from pathlib import Path

import pytest

from groundo import correct
from groundo.grammar.correction.examples import trials
from groundo.grammar.correction.rulebook import built_in

CASES = Path(__file__).parents[2] / "cases"
ROWS, ERRORS = (
    [json.loads(line) for line in (CASES / name).read_text(encoding="utf-8").splitlines()]
    for name in ("corrections.jsonl", "errors.jsonl")
)
RULES = built_in().rules


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["id"])
def test_case(row):
    corrected = correct(row["text"]).corrected
    assert corrected in row["references"]
    assert correct(corrected).edits == ()


def test_plain_errors_are_mostly_repaired_and_none_is_made_worse():
    results = [(row, correct(row["text"]).corrected) for row in ERRORS]
    assert [made for row, made in results if made not in (row["text"], *row["references"])] == []
    repaired = [made in row["references"] for row, made in results if row["kind"] != "clean"]
    assert sum(repaired) >= 0.9 * len(repaired)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_rule_makes_its_fixes_and_passes_what_it_allows(rule):
    assert rule.allows
    assert rule.fixes or rule.id in ("dialect", "lattice")  # These need more than a text.
    assert [(t.text, t.corrected) for t in trials(rule) if not t.passed] == []


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_no_other_rule_objects_to_what_a_rule_makes_or_allows(rule):
    for text in [*rule.allows, *(right for _, right in rule.fixes)]:
        assert correct(text).corrected == text


def test_every_category_has_rules():
    assert {rule.category for rule in RULES} == {
        *("article", "agreement", "tense", "pronoun_case", "double_negative", "run_on"),
        *("fragment", "word_order", "missing_word", "extra_word", "preposition"),
        *("spelling", "capitals", "punctuation"),
    }
