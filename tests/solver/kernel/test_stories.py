"""The kernel's verdict on whole stories."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from groundo.relations import built_in_firewall
from groundo.relations.lexicon import lexicon_program
from groundo.solver.kernel import Kernel

LINES = (Path(__file__).parents[2] / "cases" / "stories.jsonl").read_text("utf-8").splitlines()
CASES = {case["id"]: case for case in map(json.loads, LINES)}
kernel = Kernel(lexicon_program(), built_in_firewall())


@pytest.mark.parametrize("name", CASES)
def test_shared_case(name):
    case = CASES[name]
    found = kernel.judge(case["text"], case["story"])
    if "answer" in case:
        assert (found.faults, found.answer) == ([], Fraction(case["answer"]))
    else:
        assert [fault.name for fault in found.faults[:1]] == [case["fault"]], found.faults
