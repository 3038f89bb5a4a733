"""Proofs: storage, and the rejection of every alteration. No reader is needed to make them.

The files in stored/ must open, and their proofs verify, in every release. Never write them again.
"""

import json
import pickle
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo import check, verify
from groundo.display import to_text
from groundo.solver import Proof

TEXT = "Mia has 12 apples. Mia loses 5 apples. How many apples does Mia have now?"
DECLARED = '(given had apple "12") (given lost apple "5") (ask now apple "How many")'
STORY = f"{DECLARED} (change now had (loss lost))"
PROOF = {"format": "groundo-proof", "version": 2, "text": TEXT, "story": STORY, "answer": "7"}

LINES = (Path(__file__).parent / "stored" / "version-2.jsonl").read_text("utf-8").splitlines()


def test_a_proof_is_a_text_a_story_and_an_answer():
    proof = check(TEXT, STORY).proof
    assert proof.to_json() == PROOF
    assert (proof.answer, proof.unit, proof.answer_text) == (7, "apples", "7 apples")


def test_a_proof_survives_json_and_pickle():
    proof = check(TEXT, STORY).proof
    for copy in (Proof.from_json(json.dumps(PROOF)), pickle.loads(pickle.dumps(proof))):
        assert (copy, hash(copy), copy.unit) == (proof, hash(proof), "apples")
        assert to_text(copy.view()) == to_text(proof.view())
        assert copy.assumptions == proof.assumptions != ()


@pytest.mark.parametrize("line", LINES, ids=range(len(LINES)))
def test_a_stored_proof_verifies(line):
    stored = json.loads(line)
    for proof in (line, stored, Proof.from_json(line)):
        assert verify(stored["text"], proof)
    assert Proof.from_json(line).to_json() == stored


def test_a_verdict_lists_what_is_assumed():
    verdict = verify(TEXT, PROOF)
    assert verdict.assumptions == check(TEXT, STORY).assumptions
    assert {"law", "mention"} <= {note["kind"] for note in verdict.to_json()["assumptions"]}


@pytest.mark.parametrize("answer", ["17", "60", "1000003", "-7"])
def test_another_answer_is_rejected(answer):
    verdict = verify(TEXT, PROOF | {"answer": answer})
    assert (verdict.step, verdict.message) == ("answer", "Its story gives 7 apples.")


@pytest.mark.parametrize(
    ("law", "answer"),
    [
        ("(change now had (gain lost))", "17"),
        ("(sum now had lost)", "17"),
        ("(product now had lost)", "60"),
    ],
)
def test_a_law_cannot_be_rewritten_to_give_another_answer(law, answer):
    assert verify(TEXT, PROOF | {"story": f"{DECLARED} {law}", "answer": answer}).step == law


def test_what_a_proof_object_remembers_is_not_trusted():
    honest = check(TEXT, STORY).judgement
    forged = Proof(TEXT, f"{DECLARED} (sum now had lost)", Fraction(7), None, honest)
    assert not verify(TEXT, forged)


def test_a_proof_is_about_its_own_text():
    other = TEXT.replace("12", "77")
    assert verify(other, PROOF).step == "text"
    assert not verify(other, PROOF | {"text": other})


def test_a_stored_proof_that_does_not_hold_shows_its_fault():
    shown = to_text(Proof.from_json(PROOF | {"story": f"{DECLARED} (sum now had lost)"}).view())
    assert shown.startswith("Fault (sign): (sum now had lost)")


@pytest.mark.parametrize(
    "junk", [None, "", "{", "[]", {}, {"format": "groundo-proof"}, "[" * 9999], ids=range(7)
)
def test_what_is_no_proof_is_rejected(junk):
    assert verify(TEXT, junk).step == "format"


def test_a_later_version_is_named():
    verdict = verify(TEXT, PROOF | {"version": 99})
    assert verdict.step == "format" and "99" in verdict.message
    assert "version '2'" in verify(TEXT, PROOF | {"version": "2"}).message


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.sampled_from(sorted(PROOF)), st.sampled_from([None, 0, 1, 1.5, "", "a", "1/0", [], {}]))
def test_any_alteration_fails_and_none_raises(key, value):
    assert not verify(TEXT, PROOF | {key: value})
