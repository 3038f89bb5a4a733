"""What release 0.1.0 stored: it opens and shows whole, and its proofs are checked as stories."""

import copy
import hashlib
import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo import check, verify
from groundo.display import to_html, to_text
from groundo.solver import Proof, Solution

HERE = Path(__file__).parent


def rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


CASES = rows(HERE.parent / "cases" / "proofs-v1.jsonl")
STORED = rows(HERE / "stored" / "version-1.jsonl")
SOLUTIONS = rows(HERE / "stored" / "solutions-1.jsonl")
VALID = [*STORED, *(case["proof"] for case in CASES if case["valid"])]


def leaves(data, path=()):
    """The path to each scalar and each list item of some JSON, with what stands there."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield (*path, key), value
        if isinstance(value, dict | list):
            yield from leaves(value, (*path, key))


def altered(proof, path, value, *, seal=True):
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
        spelled = json.dumps(body, sort_keys=True, separators=(",", ":"))
        proof["digest"] = hashlib.sha256(spelled.encode()).hexdigest()
    return proof


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_case_is_certified_if_it_is_valid(case):
    verdict = verify(case["proof"]["text"], case["proof"])
    assert bool(verdict) == case["valid"], verdict.message
    if not case["valid"]:
        assert verdict.step == "migration"
        assert "not certified" in verdict.message and "groundo solve" in verdict.message


@pytest.mark.parametrize("stored", VALID, ids=range(len(VALID)))
def test_a_stored_proof_opens_whole_and_has_a_story(stored):
    proof = Proof.from_json(json.dumps(stored))
    assert proof.to_json() == stored
    assert (proof.answer, proof.unit) == (Fraction(stored["answer"]), stored["unit"])
    assert check(proof.text, proof.story).answer == proof.answer
    assert verify(proof.text, proof)
    shown = to_text(proof.view())
    assert all(f"{a['name']}: {a['description']}" in shown for a in stored["amounts"])
    assert shown.count(", since ") == len(stored["laws"])
    assert shown.count("Not used: ") == len(stored["asides"])


@pytest.mark.parametrize("case", [c for c in CASES if not c["valid"]], ids=lambda case: case["id"])
def test_a_proof_that_is_not_certified_still_opens(case):
    proof = Proof.from_json(case["proof"])
    assert proof.to_json() == case["proof"]
    assert "apples held by Mia" in to_html(proof.view())


@pytest.mark.parametrize("row", SOLUTIONS, ids=range(len(SOLUTIONS)))
def test_a_stored_solution_opens_whole(row):
    solution = Solution.from_json(row)
    written = solution.to_json() | {"id": row["id"]}
    assert {key: written[key] for key in row} == row
    assert Solution.from_json(written) == solution
    said = row["refusal"]["message"] if row["refusal"] else f"Answer: {solution.answer_text}"
    assert said in to_text(solution.view())


def test_the_command_verifies_stored_solutions(cli):
    status, out, _ = cli("verify", HERE / "stored" / "solutions-1.jsonl")
    assert (status, out) == (0, "3 verified, 0 rejected, 2 without a proof\n")


JUNK = [..., None, 0, 3, -1, 1.5, "", "a", "7", "1/0", "convert", [], ["+"], [0, 1], {}, ["/", "a"]]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.sampled_from(VALID), st.data(), st.sampled_from(JUNK))
def test_damage_is_noticed_and_nothing_raises(proof, data, value):
    path, old = data.draw(st.sampled_from(list(leaves(proof))))
    assert bool(verify(proof["text"], altered(proof, path, value, seal=False))) == (value == old)
    resealed = altered(proof, path, value)
    if verify(proof["text"], resealed):
        assert resealed["answer"] == proof["answer"]
        assert to_text(Proof.from_json(resealed).view())


@pytest.mark.parametrize(
    ("right", "answer"),
    [
        (["+", "a", "b"], "11"),
        (["*", "a", "b"], "18"),
        (["+", "a", "a", ["-", "b"]], "16"),
        ("a", "9"),
        (["*", ["+", "a", ["-", "b"]], ["convert", "hour", "minute"]], "420"),
    ],
)
def test_a_law_cannot_be_rewritten_even_with_its_digest_made_again(right, answer):
    proof = STORED[0]
    assert proof["laws"][0]["equation"] == ["c", ["+", "a", ["-", "b"]]]
    proof = altered(altered(proof, ("laws", 0, "equation", 1), right), ("answer",), answer)
    assert not verify(proof["text"], altered(proof, ("amounts", 2, "value"), answer))


def test_a_given_amount_cannot_be_passed_off_as_the_goal():
    proof = altered(altered(STORED[0], ("goal",), "a"), ("answer",), "9")
    assert not verify(proof["text"], proof)
