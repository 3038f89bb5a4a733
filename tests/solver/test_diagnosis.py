"""A refusal can be acted on: plain words, the place at fault, and a story to finish."""

import json
import re
from pathlib import Path

import pytest

from groundo import check, solve
from groundo.solver import Solution
from groundo.solver.reader.diagnosis import UNREAD
from groundo.solver.reader.rulebook import RULES

CASES = Path(__file__).parents[1] / "cases"
ZORP = "Tao has 9 cups. He zorps 2 cups. How many cups does Tao have now?"


@pytest.fixture(scope="module")
def refused():
    lines = (CASES / "constructions.jsonl").read_text("utf-8").splitlines()
    rows = [row for row in map(json.loads, lines) if row["answer"] is None]
    parts = [part for row in rows[::3] for part in solve(row["text"]).parts if part.refusal]
    assert len(parts) > 20
    return parts


def test_a_message_quotes_the_text_and_shows_no_term_of_the_rules(refused):
    for solution in refused:
        for message in (found.message for found in solution.trace if found.outcome != "understood"):
            quotes = [quote.removesuffix(" ...") for quote in re.findall(r'"([^"]+)"', message)]
            assert all(quote in " ".join(solution.text.split()) for quote in quotes), message
            assert not re.search(r"[(?_{]|None|unsaid", re.sub(r'"[^"]*"', "", message)), message


def test_the_story_of_a_refusal_is_well_formed_and_quotes_the_text(refused):
    told = [solution for solution in refused if solution.story]
    assert len(told) > 0.8 * len(refused)
    for solution in told:
        faults = check(solution.text, solution.story).faults
        assert [it for it in faults if it.name in ("syntax", "quote")] == [], solution.story


def test_one_more_law_finishes_the_story_of_a_refusal():
    story = solve(ZORP).story
    had, zorped, now = re.findall(r"^\((?:given|ask) (\S+)", story, re.MULTILINE)[:3]
    declared = "\n".join(story.splitlines()[:3])
    assert check(ZORP, f"{declared} (change {now} {had} (loss {zorped}))").answer == 7


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ZORP, 'whether "zorps" adds to an amount or takes from it'),
        (ZORP.replace("zorps 2", "loses some"), 'depends on "some cups"'),
        (ZORP.replace("zorps 2", "loses 2 or 3"), '"or" in "loses 2 or 3 cups" gives a choice'),
        ("Tao lost 3 cups. How many cups does Tao have now?", '"3 cups" changes an amount'),
    ],
)
def test_the_message_names_the_words_at_fault(text, message):
    assert message in solve(text).refusal.message


def test_what_was_understood_has_its_unit_and_what_no_law_takes_in_is_marked():
    text = "Each melon costs $3. How tall is Asha?"
    found = {e.outcome: (e.message, text[slice(*e.span)]) for e in solve(text).trace}
    assert found["understood"] == ("$3 per melon", "$3")
    assert found["unlinked"][1] == "$3"


def test_a_fault_of_the_kernel_is_told_in_the_words_of_the_problem():
    text = ZORP.replace("zorps", "loses")
    story = '(given a cup "9") (given b cup "2") (ask c cup "How many") (change c a (gain b))'
    solution = Solution.of(text, story, check(text, story).judgement)
    assert solution.refusal.message.startswith('It is not clear whether "loses" adds')
    assert "(loss b)" in solution.trace[-1].details["why"]


def test_each_file_that_a_refusal_points_to_exists():
    assert all((RULES / "meaning" / f"{file}.rules").exists() for _, file in UNREAD.values())
