"""Solutions, from stories that are written here: no reader is needed to make them."""

import json
import pickle

import pytest

from groundo.display import to_text
from groundo.solver import Solution
from groundo.solver.findings import event
from groundo.solver.kernels import kernel_for

TEXT = (
    "Ida has 9 pears and 4 figs. She eats 2 pears. How many pears are left? How much fruit had she?"
)
LEFT = """(given had pear "9") (aside "4" "figs") (given ate pear "2") (ask left pear "How many")
(change left had (loss ate))"""
FRUIT = """(given pears fruit "9") (given figs fruit "4") (aside "2" "later")
(ask all fruit "How much fruit") (sum all pears figs)"""
UNREAD = event("meaning", "unread", '"figs" is not read.', (22, 26))


def solution(story, trace=(), **more):
    return Solution.of(TEXT, story, kernel_for().judge(TEXT, story), trace, **more)


def test_an_accepted_story_is_the_proof_and_the_only_part():
    solved = solution(LEFT, option="B")
    assert (solved.answer, solved.story, solved.proof.story, solved.refusal) == (
        7,
        LEFT,
        LEFT,
        None,
    )
    assert (solved.parts, solved.answered, solved.option) == ((solved,), True, "B")
    assert to_text(solved.view()).startswith("Answer: 7 pears, option B\n")


@pytest.mark.parametrize(
    ("story", "reason"),
    [
        (LEFT.replace("loss", "gain"), "unread"),
        (LEFT.replace("(loss ate)", "(loss ate) (gain more)"), "underdetermined"),
        (f"{LEFT} (sum had ate)", "inconsistent"),
    ],
)
def test_a_fault_of_the_kernel_is_a_refusal(story, reason):
    refused = solution(story, option="B")
    assert (refused.answer, refused.option, refused.refusal.reason) == (None, None, reason)
    assert (refused.trace[-1].layer, refused.story) == ("kernel", story)


def test_a_blocking_event_refuses_even_a_story_that_holds():
    assert solution(LEFT, [UNREAD]).refusal.message == UNREAD.message


def test_a_refusal_shows_the_part_that_was_understood():
    refused = Solution.of(TEXT, '(given had pear "9")', None, [UNREAD])
    assert to_text(refused.view()).endswith('The story so far:\n(given had pear "9")')


def test_an_answer_needs_a_judgement_of_its_own_text():
    for judgement in (None, kernel_for().judge(TEXT.replace("9", "9 "), LEFT)):
        with pytest.raises(ValueError, match="must be judged"):
            Solution.of(TEXT, LEFT, judgement)


def test_a_text_that_asks_nothing_has_no_parts():
    refused = Solution.of("Hello.", "", None, [event("decision", "no_question", "None.", None)])
    assert (refused.parts, refused.answered, refused.to_json()["parts"]) == ((), False, [])


def test_several_questions_have_a_labelled_part_each():
    whole = Solution.of_parts(TEXT, [solution(LEFT), solution(FRUIT, label="ii")])
    assert (whole.answer, whole.refusal.reason, whole.answered) == (None, "several_questions", True)
    assert [(part.label, part.answer) for part in whole.parts] == [("a", 7), ("ii", 13)]
    shown = to_text(whole.view())
    assert shown.startswith("Answer (a): 7 pears") and "Answer (ii): 13 fruit" in shown
    assert Solution.of_parts(TEXT, [solution(LEFT)]) == solution(LEFT)


def test_one_part_may_be_refused():
    whole = Solution.of_parts(TEXT, [solution(LEFT), solution("", [UNREAD])])
    assert not whole.answered and "Refused (b) (unread)" in to_text(whole.view())


def test_solutions_survive_json_and_pickle():
    parts = [solution(LEFT, option="B"), solution(FRUIT), solution("", [UNREAD])]
    for each in (*parts, Solution.of_parts(TEXT, parts)):
        assert Solution.from_json(json.loads(json.dumps(each.to_json()))) == each
        assert pickle.loads(pickle.dumps(each)) == each


def test_the_command_verifies_every_part(cli, tmp_path):
    row, path = (
        Solution.of_parts(TEXT, [solution(LEFT), solution(FRUIT)]).to_json(),
        tmp_path / "a.jsonl",
    )
    path.write_text(json.dumps(row))
    assert cli("verify", path)[:2] == (0, "1 verified, 0 rejected, 0 without a proof\n")
    row["parts"][1]["answer"] = "14"
    path.write_text(json.dumps(row))
    status, out, _ = cli("verify", path)
    assert status == 1 and "answer is not the proof's" in out
