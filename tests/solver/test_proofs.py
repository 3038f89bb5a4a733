"""Proofs: storage, and the checker's rejection of every alteration.

The proofs in stored/version-1.jsonl must verify in every release. Never write them again.
"""

import copy
import hashlib
import json
import pickle
import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo import solve, verify
from groundo.solver import Proof, Solution
from groundo.solver.proof import canonical

LINES = (Path(__file__).parent / "stored" / "version-1.jsonl").read_text("utf-8").splitlines()
STORED = [json.loads(line) for line in LINES]
stored = pytest.mark.parametrize("proof", STORED, ids=range(len(STORED)))


def leaves(data, path=()):
    """The path to each scalar and each list item of some JSON, with what stands there."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield (*path, key), value
        if isinstance(value, dict | list):
            yield from leaves(value, (*path, key))


def altered(proof, path, value, *, seal):
    """A copy with `value` at `path`, or with nothing there if it is `...`."""
    proof = parent = copy.deepcopy(proof)
    for key in path[:-1]:
        parent = parent[key]
    if value is ...:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    if seal:
        body = {key: part for key, part in proof.items() if key != "digest"}
        proof["digest"] = hashlib.sha256(canonical(body).encode()).hexdigest()
    return proof


def forgeries(proof):
    """Each change to one value, one end of a span, one operand or operator, or one whole step."""
    names = [amount["name"] for amount in proof["amounts"]]
    for path, value in leaves(proof):
        if path[0] == "amounts" and {"span", "within"} & set(path):
            continue  # These only frame the words. Each slot of a claim has a span of its own.
        if type(value) is int:
            yield from ((path, value + shift) for shift in (-1, 1))
        elif path[-1] in ("value", "answer"):
            yield path, str(Fraction(value) + 1)
        elif len(path) == 2:
            yield from [(path, ...)] if path[0] != "verbs" else []
        elif "equation" in path and value in names:
            yield path, next(a["value"] for a in proof["amounts"] if a["name"] == value) + "0"
        elif "equation" in path and value in ("+", "*", "floor", "ceiling"):
            yield path, {"+": "*", "*": "+", "floor": "ceiling", "ceiling": "floor"}[value]


@stored
def test_a_stored_proof_verifies(proof):
    assert proof["version"] == 1
    assert verify(proof["text"], proof)
    assert verify(proof["text"], json.dumps(proof))
    assert verify(proof["text"], Proof.from_json(proof))


@stored
def test_a_fresh_proof_survives_json_and_pickle(proof):
    solution = solve(proof["text"])
    assert solution.answer == Fraction(proof["answer"])
    assert Solution.from_json(json.loads(json.dumps(solution.to_json()))) == solution
    assert pickle.loads(pickle.dumps(solution)) == solution
    assert hash(Proof.from_json(solution.proof.to_json())) == hash(solution.proof)


def test_a_proof_is_about_its_own_text():
    proof = STORED[0]
    other = re.sub(r"\d+", "77", proof["text"], count=1)
    assert verify(other, proof).step == "text"
    assert not verify(other, altered(proof, ("text",), other, seal=True))


@pytest.mark.parametrize(
    "junk", [None, "", "{", "[]", {}, {"format": "groundo-proof"}, "[" * 9999], ids=range(7)
)
def test_what_is_no_proof_is_rejected(junk):
    assert verify(STORED[0]["text"], junk).step == "format"


def test_a_later_version_is_named():
    verdict = verify(STORED[0]["text"], altered(STORED[0], ("version",), 99, seal=True))
    assert verdict.step == "format" and "99" in verdict.message


JUNK = st.sampled_from([..., None, 0, 3, -1, 1.5, "", "a", "7", "1/0", [], ["+"], [0, 1], {}])


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.sampled_from(STORED), st.data(), JUNK)
def test_any_alteration_fails_and_none_raises(proof, data, value):
    path, old = data.draw(st.sampled_from(list(leaves(proof))))
    assert bool(verify(proof["text"], altered(proof, path, value, seal=False))) == (value == old)
    resealed = verify(proof["text"], altered(proof, path, value, seal=True))
    assert resealed.message


@stored
def test_a_forgery_fails_even_with_its_digest_made_again(proof):
    passed = [
        (path, value)
        for path, value in forgeries(proof)
        if verify(proof["text"], altered(proof, path, value, seal=True))
    ]
    assert passed == []


@pytest.mark.parametrize(
    ("right", "answer"),
    [
        (["+", "a", "b"], "11"),
        (["*", "a", "b"], "18"),
        (["+", "a", "a", ["-", "b"]], "16"),
        ("a", "9"),
    ],
)
def test_a_law_cannot_be_rewritten_to_give_another_answer(right, answer):
    proof = STORED[0]
    assert proof["laws"][0]["equation"] == ["c", ["+", "a", ["-", "b"]]]
    proof = altered(proof, ("laws", 0, "equation", 1), right, seal=False)
    proof = altered(proof, ("amounts", 2, "value"), answer, seal=False)
    assert not verify(proof["text"], altered(proof, ("answer",), answer, seal=True))


def test_a_given_amount_cannot_be_passed_off_as_the_goal():
    proof = altered(altered(STORED[0], ("goal",), "a", seal=False), ("answer",), "9", seal=True)
    assert verify(proof["text"], proof).step == "answer"


@stored
def test_a_claim_with_a_malformed_verb_is_rejected(proof):
    for place, amount in enumerate(proof["amounts"]):
        forged = amount["claim"] and altered(
            proof, ("amounts", place, "claim", "verb"), "a", seal=True
        )
        assert not verify(proof["text"], forged)


def test_a_conversion_needs_a_unit_that_the_text_names():
    text = "Mia has 12 apples. She eats 5 apples. How many apples does Mia have now?"
    proof = solve(text).proof.to_json()
    left, (plus, *terms) = proof["laws"][0]["equation"]
    inflated = [left, ["*", [plus, *terms], ["convert", "hour", "minute"]]]
    proof = altered(proof, ("laws", 0, "equation"), inflated, seal=False)
    proof = altered(proof, ("amounts", 2, "value"), "420", seal=False)
    verdict = verify(text, altered(proof, ("answer",), "420", seal=True))
    assert verdict.step == "law 1" and "does not name" in verdict.message
