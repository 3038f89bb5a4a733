"""Reports, on stand-ins for the solver and the corrector whose results are known."""

import json
from fractions import Fraction
from types import SimpleNamespace as Fake

import pytest

from groundo.display import Line, to_html, to_text
from groundo.evals.scoring import correcting, correcting_view, solving, solving_view
from groundo.evals.scoring.datasets import Passage, Problem
from groundo.evals.scoring.edits import category, cause
from groundo.evals.scoring.shares import bound, share


def solve(text):
    """Answers a text that is a number; refuses any other, blaming each of its words."""
    if text == "crash":
        raise KeyError(text)
    if text.isdigit():
        proof = Fake(answer=Fraction(text), to_json=lambda: {"text": text})
        return Fake(proof=proof, view=lambda: Line("<why>"))
    trace = [Fake(outcome="unread", details={"word": word}) for word in text.split()]
    return Fake(proof=None, refusal=Fake(reason="unread", message="no", span=(0, 1)), trace=trace)


def scored(solve=solve, verify=lambda text, proof: True, known=None):
    pairs = [("1", 1), ("2", 2), ("3", 4), ("5", None), ("if", 6), ("if but", 7), ("or", None)]
    problems = [Problem(f"p{n}", "ab"[n % 2], *pair) for n, pair in enumerate(pairs)]
    judged = [solving.judge(solve, verify, problem) for problem in problems]
    proofs = {row["id"]: view for row, view in judged if view}
    return solving.report([row for row, _ in judged], known or {}), proofs


def test_counts_sources_reasons_and_blockers():
    report, proofs = scored()
    totals = report["totals"]
    assert (totals["correct"], totals["refused"], totals["wrong"]) == (2, 3, 2)
    assert totals["correct_of_answerable"]["percent"] == 40
    assert totals["wrong_of_answers"]["percent"] == 50
    assert [source["rows"] for source in report["sources"].values()] == [4, 3]
    assert report["reasons"] == {"unread": {"rows": 3, "answerable": 2}}
    assert report["blockers"] == {
        "word:if": {"rows": 2, "alone": 1, "examples": ["p4", "p5"]},
        "word:but": {"rows": 1, "alone": 0, "examples": ["p5"]},
    }
    assert json.loads(json.dumps(report)) == report
    assert to_html(solving_view.view(report, proofs, 9)).count("&lt;why&gt;") == 2
    assert len(solving_view.selected(report, "if")) == 2


def test_changes_give_the_first_sight_wrong_rate():
    later = {"if": "6", "if but": "9", "1": "no"}
    report, _ = scored(lambda text: solve(later.get(text, text)))
    report["changes"] = changes = solving.changes(scored()[0], report)
    assert changes["moves"] == {
        "correct to refused": ["p0"],
        "refused to correct": ["p4"],
        "refused to wrong": ["p5"],
    }
    assert changes["first_sight"] == share(1, 2)
    assert "newly answered: 1 of 2" in to_text(solving_view.view(report, {}, 9))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [({"version": 2}, "version 2"), ({"task": "correct"}, "task"), ({"rows": [{}]}, "damaged")],
)
def test_a_foreign_baseline_is_rejected(damage, cause):
    report, _ = scored()
    with pytest.raises(ValueError, match=cause):
        solving.changes(report | damage, report)


@pytest.mark.parametrize(
    ("max_wrong", "min_correct", "failures"),
    [(None, None, 0), ("2", "2", 0), ("50%", "40%", 0), ("1", "3", 2), ("49.9%", "40.1%", 2)],
)
def test_gates(max_wrong, min_correct, failures):
    assert len(solving.failed_gates(scored()[0], max_wrong, min_correct)) == failures


def test_a_known_label_error_is_counted_and_passes_the_gate():
    report, _ = scored(known={"p2": "misprint", "p0": "not wrong, so not counted"})
    assert (report["totals"]["wrong"], report["totals"]["label_errors"]) == (2, 1)
    assert solving.failed_gates(report, "1", None) == []


def test_a_crash_or_a_bad_proof_always_fails():
    assert "crashed" in solving.failed_gates(scored(lambda _: solve("crash"))[0], None, None)[0]
    assert "verify" in solving.failed_gates(scored(verify=lambda *_: False)[0], None, None)[0]


@pytest.mark.parametrize("text", ["0.5", "-1", "", "%", "1e9%", "few"])
def test_an_unclear_gate_is_an_error(text):
    with pytest.raises(ValueError, match="a gate is"):
        bound(text, 10)


def test_wilson_intervals():
    assert share(5, 10)["interval"] == [23.7, 76.3]
    assert share(10, 10)["interval"] == [72.2, 100]
    assert share(0, 0)["interval"] is None


def correct(text):
    at = text.find("go")
    edits = [Fake(span=(at, at + 2), rule="agree", replacement="goes")] if at >= 0 else []
    return Fake(corrected=text.replace("go", "goes"), edits=edits)


def test_correction_scores():
    passages = [
        Passage("a", "s", "He go to shop.", ("He went.", "He goes to the shop.")),
        Passage("b", "s", "We go.", ("We go.",)),
        Passage("c", "s", "I like it", ("I like it.",)),
    ]
    report = correcting.report([correcting.judge(correct, passage) for passage in passages])
    totals = report["totals"]
    assert (totals["precision"], totals["recall"], totals["f05"]) == (
        share(1, 2),
        share(1, 3),
        45.5,
    )
    assert totals["clean_changed"] == share(1, 1)
    assert {name: scores["recall"]["count"] for name, scores in report["categories"].items()} == {
        "inflection": 1,
        "article": 0,
        "punctuation": 0,
    }
    assert report["rules"] == {"agree": share(1, 2)}
    assert report["missed"] == {"missing article": 1, "missing punctuation": 1}
    assert len(correcting.failed_gates(report, "0", "50%")) == 2
    report["changes"] = correcting.changes(report, report)
    assert (report["changes"]["differ"], report["changes"]["now"]["f05"]) == ([], 45.5)
    assert "b: 'go' → 'goes'" in to_text(correcting_view.view(report, 9))


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("i", "I", "case"),
        ("can not", "cannot", "spacing"),
        ("in", "on", "preposition"),
        ("is it", "it is", "word order"),
        ("big", "large", "word choice"),
        ("", "very", "missing word"),
    ],
)
def test_categories(old, new, kind):
    assert category(old.split(), new.split()) == kind


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("", ",", "missing comma"),
        (",", ";", "wrong punctuation"),
        ("in", "on", "wrong preposition"),
        ("mouse", "mice", "noun number"),
        ("are", "is", "verb agreement"),
        ("was", "were", "verb agreement"),
        ("eat", "eaten", "verb tense or form"),
        ("freind", "friend", "spelling"),
        ("there", "their", "word choice"),
    ],
)
def test_causes(old, new, kind):
    assert cause(old.split(), new.split()) == kind
