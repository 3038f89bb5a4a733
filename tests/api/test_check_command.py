"""Checking someone else's story: from Python, the command line, the REPL and a retry loop."""

import csv
import io
import json
import pickle
import re
import runpy
from pathlib import Path

import pytest

from groundo import Workbench, check
from groundo.evals.bench import checking
from groundo.relations import Program, RuleError
from groundo.solver import guide
from groundo.solver.kernel.quotes import ASKING
from groundo.solver.kernel.story import SHAPES

TEXT = "Ines has 14 plums. She eats 5 plums. How many plums does she have left?"
AMOUNTS = '(given had plum "14") (given ate plum "5") (ask left plum "How many")'
RIGHT, WRONG = (f"{AMOUNTS} (change left had ({way} ate))" for way in ("loss", "gain"))
EXAMPLE = Path(__file__).parents[2] / "examples" / "propose_and_check.py"


def test_a_story_that_holds_has_a_proof_and_assumptions():
    result = check(TEXT, RIGHT)
    assert (bool(result), result.answer, result.unit, result.fault) == (True, 9, "plums", None)
    assert "sign" in {note.kind for note in result.confirmed}
    assert not set(result.confirmed) & set(result.assumptions)
    assert pickle.loads(pickle.dumps(result)).to_json() == result.to_json()


def test_a_story_that_fails_has_every_fault_and_no_answer():
    result = check(f"{TEXT[:-34]} Omar has 3 figs. How many plums are left?", WRONG)
    assert (bool(result), result.answer, result.proof, result.assumptions) == (
        False,
        None,
        None,
        (),
    )
    assert [fault.name for fault in result.faults] == ["numeral", "sign"]
    assert result.to_json()["fault"] == result.to_json()["faults"][0]


@pytest.mark.parametrize("arguments", [(None, RIGHT), (TEXT, None), (TEXT, [RIGHT])])
def test_what_is_no_text_is_named(arguments):
    with pytest.raises(TypeError, match="is text, not"):
        check(*arguments)


def test_a_user_s_verb_settles_a_sign():
    text = TEXT.replace("eats", "zorps")
    assert check(text, WRONG).answer == 19
    assert check(text, WRONG, rules=Program("(verbs consume (zorp))")).fault.name == "sign"


def test_the_guide_has_every_form_and_its_examples_hold(cli):
    assert [form for form in SHAPES if f"\n({form} " not in guide()] == []
    assert [word for word in ASKING if word not in guide()] == []
    examples = re.findall(r"^; (.*)\n((?:\(.*\n)+)", guide(), re.MULTILINE)
    assert [check(*example).answer_text for example in examples] == ["18 plums", "$14"]
    assert cli("check", "--guide").out == guide()


def test_the_command_checks_one_story(cli, tmp_path):
    status, out, _ = cli("check", TEXT, "--story", RIGHT)
    assert (status, out.splitlines()[0]) == (0, "Answer: 9 plums")
    (tmp_path / "story.txt").write_text(WRONG)
    status, out, _ = cli("check", TEXT, "--story", tmp_path / "story.txt")
    assert (status, out.splitlines()[0]) == (1, "Fault (sign): (change left had (gain ate))")
    assert "^^^^ sign" in out


@pytest.mark.parametrize(
    "arguments",
    [[TEXT], ["--story", RIGHT], ["--input", "a.csv", "--story", RIGHT], [TEXT, "--story", "none"]],
)
def test_bad_usage_is_named(cli, arguments):
    status, out, err = cli("check", *arguments)
    assert (status, out, err[:9]) == (2, "", "groundo: ")


def test_a_batch_goes_on_past_a_fault_and_its_proofs_verify(cli, tmp_path):
    source, written = tmp_path / "stories.csv", tmp_path / "checked.jsonl"
    with source.open("w", newline="") as file:
        csv.writer(file).writerows([("Story", "Text"), (RIGHT, TEXT), (WRONG, TEXT), ("", TEXT)])
    assert cli("check", "--input", source, "-o", written).status == 0
    rows = [json.loads(line) for line in written.read_text().splitlines()]
    assert [(row["id"], row["answer"], row["fault"] and row["fault"]["name"]) for row in rows] == [
        (1, "9", None),
        (2, None, "sign"),
        (3, None, "syntax"),
    ]
    assert cli("verify", written).out == "1 verified, 0 rejected, 2 without a proof\n"


def test_a_row_with_no_story_is_named(cli, tmp_path):
    (tmp_path / "rows.jsonl").write_text(json.dumps({"text": TEXT}))
    status, _, err = cli("check", "--input", tmp_path / "rows.jsonl")
    assert status == 2 and "'story'" in err


def test_the_kernel_is_a_relation():
    def answers(bench, goal):
        return [tuple(value for _, value in answer.bindings) for answer in bench.query(goal)]

    problem = Workbench().problem(TEXT)
    right, wrong = problem.story(RIGHT), problem.story(WRONG)
    assert answers(right, "(story-quantity ?name given ?unit)") == [
        ("had", "plum"),
        ("ate", "plum"),
    ]
    assert answers(right, "(story-value ?name 9)") == [("left",)]
    assert answers(right, "(story-quote had ?start ?end ?words)") == [(9, 11, "14")]
    assert answers(right, "(story-assumes law ?form ?_)") == [("(change left had (loss ate))",)]
    assert answers(right, "(story-fault ?name ?_ ?_)") == answers(wrong, "(story-answer ?n)") == []
    assert answers(wrong, "(story-fault ?name ?_ ?_)") == [("sign",)]
    assert answers(wrong.problem(TEXT), "(story-answer ?n)") == [(9,)]
    assert answers(Workbench(), f"(story-gives {json.dumps(TEXT)} {json.dumps(RIGHT)} ?n)") == [
        (9,)
    ]
    with pytest.raises(RuleError, match="load a problem"):
        Workbench().story(RIGHT)


def test_the_repl_and_a_query_load_a_story(cli, monkeypatch):
    entries = f"problem {TEXT}\nstory {WRONG}\n(story-fault ?name ?_ ?_)\n"
    monkeypatch.setattr(
        "sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(entries.encode())))
    )
    status, out, _ = cli("repl")
    assert status == 0 and "Fault (sign)" in out and "?name = sign" in out
    assert (
        cli("query", "(story-value left ?n)", "--problem", TEXT, "--story", RIGHT).out == "?n = 9\n"
    )


def test_the_loop_hands_faults_back_until_a_story_holds():
    loop, prompts = runpy.run_path(str(EXAMPLE))["propose_and_check"], []
    replies = iter(["I think it is 19.", WRONG, f"Here:\n```lisp\n{RIGHT}\n```"])
    result = loop(TEXT, lambda prompt: prompts.append(prompt) or next(replies))
    assert (result.answer, len(prompts)) == (9, 3)
    assert guide() in prompts[0] and TEXT in prompts[0]
    assert check(TEXT, WRONG).fault.message in prompts[2]
    assert loop(TEXT, lambda prompt: WRONG, tries=2).fault.name == "sign"


def test_the_example_runs(capsys):
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    assert capsys.readouterr().out == "9 plums\n"


def test_the_benchmark_times_both_on_the_problems_that_are_solved():
    (rate,) = checking.run(problems=[TEXT, "Ida has 9 pears."]).rates
    assert rate.workload == "checking 1 stories" and rate.groundo > 0 < rate.peer
