"""solve, verify, verbs and eval, as a user runs them."""

import json
from pathlib import Path

import pytest

from groundo.evals.scoring.datasets import fingerprint

SOLVED = "Ida has 9 pears. She eats 2 pears. How many pears does Ida have?"
BLOCKED = "Ida has 9 pears. Ida florps 2 pears. How many pears does Ida have?"


@pytest.fixture(autouse=True)
def problems(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("p.csv").write_text(f"ID,Problem,Answer\na,{SOLVED},7\nb,{BLOCKED},7\n")


def rows(out):
    return [json.loads(line) for line in out.splitlines()]


def test_help_lists_each_command(cli):
    status, out, _ = cli("--help")
    assert status == 0
    assert all(f"  {name} " in out for name in ("solve", "verify", "verbs", "eval", "scalars"))
    assert cli("no-such-command").status == 2


def test_solve_answers_or_refuses(cli):
    status, out, _ = cli("solve", SOLVED, "--html", "proof.html")
    assert (status, out.splitlines()[0]) == (0, "Answer: 7 pears")
    assert "<mark" in Path("proof.html").read_text(encoding="utf-8")
    status, out, _ = cli("solve", BLOCKED, "--json")
    assert (status, json.loads(out)["refusal"]["reason"]) == (1, "verb_class_unknown")


@pytest.mark.parametrize("text", ["", "\x1b[2J?", "\udcff", "どこ？"])
def test_odd_text_is_refused(cli, text):
    status, out, _ = cli("solve", text)
    assert (status, out.startswith("Refused"), "\x1b" in out) == (1, True, False)


@pytest.mark.parametrize("name", ["solve", "correct", "scalars"])
@pytest.mark.parametrize("text", ["Al has 3 figs. He eats 1. How many are left?", "He eat ½.", ""])
def test_a_text_alone_gives_what_the_parser_of_options_would(cli, name, text):
    assert cli(name, text) == cli(name, "--", text)


def test_limits_can_be_set(cli):
    _, out, _ = cli("solve", SOLVED, "--limit", "characters=20", "--json")
    assert json.loads(out)["refusal"]["reason"] == "limit"
    for setting in ("steps", "steps=0", "steps=-1", "speed=3"):
        assert "give one of characters" in cli("solve", SOLVED, "--limit", setting).err


def test_a_bad_rule_file_stops_a_batch_before_its_first_row(cli):
    Path("bad.rules").write_text("(edge a b)\n(edge b")
    for name, cause in [("bad.rules", "bad.rules:2"), ("absent.rules", "No such file")]:
        status, out, err = cli("solve", "--input", "p.csv", "--rules", name)
        assert (status, out, cause in err) == (2, "", True)


def test_an_error_row_has_the_keys_of_any_other(cli):
    Path("p.jsonl").write_text('{"text": 1}')
    (row,) = rows(cli("solve", "--input", "p.jsonl", "--json").out)
    assert (row["answer"], row["proof"], row["line"]) == (None, None, 1)


def test_verify_reads_what_solve_wrote(cli):
    for name in ("out.jsonl", "out.json"):
        cli("solve", "--input", "p.csv", "-o", name)
        assert cli("verify", name) == (0, "1 verified, 0 rejected, 1 without a proof\n", "")
    assert [row["valid"] for row in rows(cli("verify", "out.json", "--json").out)] == [True, None]


def test_verify_rejects_what_was_altered(cli):
    row = json.loads(cli("solve", SOLVED, "--json").out)

    def status(stored, *options):
        Path("stored.json").write_text(json.dumps(stored, indent=2))
        return cli("verify", "stored.json", *options).status

    assert status(row["proof"]) == status(row["proof"], "--text", SOLVED) == 0
    assert status(row["proof"], "--text", BLOCKED) == 1
    assert status(row["proof"] | {"answer": "8"}) == 1
    assert status(row | {"answer": "8"}) == status(row | {"unit": "figs"}) == 1
    assert status(row | {"proof": None}) == 1
    assert status({"name": "no proof"}) == status(row | {"proof": 3}) == status([]) == 2


def test_verbs_lists_what_blocks(cli):
    assert rows(cli("verbs", "--input", "p.csv", "--json").out) == [
        {"verb": "florp", "count": 1, "examples": ["Ida florps 2 pears."]}
    ]
    assert "No unregistered verb" in cli("verbs", SOLVED).out


def test_eval_gates_and_compares_with_its_last_report(cli):
    assert (
        cli("eval", "p.csv", "--min-correct", "50%", "--limit", "tokens=2", "-o", "r.json")[0] == 1
    )
    status, out, _ = cli("eval", "p.csv", "--min-correct", "50%", "-o", "r.json")
    assert status == 0
    assert "1 refused to correct: a" in out
    assert "florp" in cli("eval", "p.csv", "--show", "verb_class_unknown").out
    assert json.loads(cli("eval", "p.csv", "--json", "-j", 2).out) == json.loads(
        Path("r.json").read_text()
    )


def test_eval_knows_a_label_error_by_its_text(cli):
    Path("q.csv").write_text(f"id,text,answer\nx,{SOLVED},11\n")
    Path("known.csv").write_text(f"id,fingerprint,reason\ny,{fingerprint(SOLVED)},It adds\n")
    assert cli("eval", "q.csv", "--max-wrong", 0).status == 1
    assert cli("eval", "q.csv", "--max-wrong", 0, "--label-errors", "known.csv").status == 0


def test_eval_shows_the_proof_behind_a_disagreement(cli):
    Path("q.csv").write_text(f"id,text,answer\nx,{SOLVED},11\n")
    assert cli("eval", "q.csv", "--max-wrong", 0, "--html", "r.html").status == 1
    assert 'class="steps"' in Path("r.html").read_text(encoding="utf-8")
    Path("known.tsv").write_text("id\treason\nx\tThe label adds.\n")
    assert cli("eval", "q.csv", "--max-wrong", 0, "--label-errors", "known.tsv").status == 0


def test_eval_does_not_overwrite_what_is_not_a_report(cli):
    Path("notes.json").write_text("mine")
    assert cli("eval", "p.csv", "-o", "notes.json").status == 2
    assert Path("notes.json").read_text() == "mine"


def test_eval_scores_the_corrector_on_rows_with_references(cli):
    Path("own.m2").write_text("S She ate a apple .\nA 2 3|||DET|||an|||REQUIRED|||-NONE-|||0\n")
    Path("own.rules").write_text("(verbs consume (florp))")
    status, out, _ = cli("eval", "own.m2", "--json", "--max-wrong", 0, "--rules", "own.rules")
    assert (status, json.loads(out)["categories"]["article"]["f05"]) == (0, 100)
    assert "score them apart" in cli("eval", "own.m2", "p.csv").err
