import json
from itertools import islice
from pathlib import Path

import pytest

from groundo import Workbench
from groundo.workbench.answers import answer_json

LINES = (Path(__file__).parent.parent / "cases/engine.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["id"])
def test_a_case_is_answered_within_the_budget_of_the_command(case):
    query = Workbench().add(case["program"]).query(case["goal"])
    answers = list(map(answer_json, islice(query, case.get("limit"))))
    assert answers == case["answers"] if "answers" in case else len(answers) == case["count"]


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["id"])
def test_a_case_is_explained(case):
    bench = Workbench().add(case["program"])
    proofs = [str(proof) for _, proof in islice(bench.why(case["goal"]), 3)]
    assert bool(proofs) == bool(case.get("count", 1)) == bench.why_not(case["goal"]).holds
    assert "unproved" not in "".join(proofs)
