"""The kernel's verdict on whole stories, right ones and spoilt ones."""

import json
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest

from groundo.evals.mutation import OWN_STORIES, rejections, written
from groundo.relations import built_in_firewall
from groundo.relations.lexicon import lexicon_program
from groundo.solver.kernel import Kernel

FILES = (Path(__file__).parents[2] / "cases" / "stories.jsonl", OWN_STORIES)
CASES = [json.loads(line) for path in FILES for line in path.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(kernel, case):
    found = kernel.judge(case["text"], case["story"])
    if "answer" in case:
        assert (found.faults, found.answer) == ([], Fraction(case["answer"]))
        assert kernel.judge(case["text"], written(found.story)).answer == found.answer
    else:
        assert [fault.name for fault in found.faults[:1]] == [case["fault"]], found.faults


def test_most_mutants_that_change_the_answer_are_rejected():
    counts = rejections()
    rejected, made = counts["all"]
    assert len(counts) > 12
    assert made > 400
    assert rejected >= made * Fraction(85, 100)


def test_a_verdict_depends_on_no_thread_and_on_no_earlier_story(kernel):
    def verdict(kernel, case):
        found = kernel.judge(case["text"], case["story"])
        return found.faults, found.confirmed, found.assumptions, found.values

    other = Kernel(lexicon_program(), built_in_firewall())
    with ThreadPoolExecutor(4) as pool:
        backwards = list(pool.map(lambda case: verdict(other, case), CASES[::-1]))
    assert backwards[::-1] == [verdict(kernel, case) for case in CASES]
