"""The shared options, through a small command that shouts its text."""

import csv
import json
import os
import signal
import sys
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import portalocker
import pytest

import groundo.cli
from groundo.cli.batch import batch_command
from groundo.cli.journal import Journal
from groundo.display import Line
from groundo.files import write_atomically

CALLS = []


@dataclass
class Shout:
    text: str

    def to_json(self):
        return {"shout": self.text}

    def view(self):
        return Line(self.text)


def shout(text):
    CALLS.append(text)
    if text == "interrupt" and not Path("calm").exists():
        raise KeyboardInterrupt
    if text == "fatal" or (text == "fatal once" and not Path("calm").exists()):
        Path("calm").touch()
        os.kill(os.getpid(), signal.SIGKILL)
    if text == "invalid":
        raise ValueError("that cannot be shouted")
    return Shout(text.upper())


def silent(result):
    return not result.text


@batch_command
def command(batch, volume: int = 1):
    """Shout."""
    batch.run(shout, failed=silent, settings=[volume])


@pytest.fixture(autouse=True)
def installed(monkeypatch, tmp_path):
    monkeypatch.setattr(groundo.cli, "COMMANDS", ("shout",))
    monkeypatch.setitem(sys.modules, "groundo.cli.shout", SimpleNamespace(command=command))
    monkeypatch.chdir(tmp_path)
    CALLS.clear()


def source(*texts):
    Path("in.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    return "shout", "--input", "in.jsonl"


def rows(out):
    return [json.loads(line) for line in out.splitlines()]


def test_one_text(cli):
    assert cli("shout", "hey") == (0, "HEY\n", "")
    assert cli("shout", "hey", "--json") == (0, '{"id": 1, "shout": "HEY"}\n', "")
    assert cli("shout", "").status == 1
    assert cli("shout", "invalid") == (2, "", "groundo: that cannot be shouted\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "either TEXT or --input"),
        (["a", "--input", "in.jsonl"], "either TEXT or --input"),
        (["--input", "absent"], "absent: No such file"),
        (["--input", "absent", "-o", "out"], "absent: No such file"),
        (["--input", "."], "Is a directory"),
        (["a", "--jobs", "0"], "--jobs"),
        (["a", "--resume"], "needs --output"),
        (["a", "-o", "absent/out"], "no folder"),
        (["--input", "in.jsonl", "-o", "in.jsonl"], "also the input"),
    ],
)
def test_bad_usage_names_its_cause(cli, arguments, cause):
    source("a")
    status, out, err = cli("shout", *arguments)
    assert (status, out, os.listdir()) == (2, "", ["in.jsonl"])
    assert cause in err


def test_a_failed_row_passes_and_a_bad_row_is_status_2(cli):
    assert cli(*source("a", "")) == (0, "[1]\nA\n\n[2]\n\n", "")
    status, out, err = cli(*source("invalid", None, "c"), "--json")
    assert status == 2
    assert [row.get("line", row.get("shout")) for row in rows(out)] == [1, 2, "C"]
    assert "in.jsonl: line 1: that cannot be shouted" in err


def test_an_empty_input_is_an_error(cli):
    assert cli(*source()) == (2, "", "groundo: in.jsonl: there are no rows\n")


def test_jobs_give_the_same_bytes(cli):
    arguments = *source(*map("row {}".format, range(700)), None), "--json"
    assert cli(*arguments, "--jobs", 3) == cli(*arguments)


def test_jobs_keep_the_rows_before_a_fault_in_the_file(cli):
    Path("cut.json").write_text('["a", "b", "c",\n"d')
    one, two = (cli("shout", "--input", "cut.json", "--json", "--jobs", n) for n in (1, 2))
    assert (one.status, len(one.out.splitlines())) == (2, 3)
    assert two == one


def test_a_killed_worker_loses_no_row(cli):
    texts = [*"abcdefghij" * 10, "fatal once", *"klmnopqrst" * 10]
    status, out, _ = cli(*source(*texts), "--json", "--jobs", 2)
    assert (status, [row["shout"] for row in rows(out)]) == (0, [text.upper() for text in texts])


def test_a_row_that_always_kills_its_worker_is_an_error_row(cli):
    status, out, _ = cli(*source("a", "fatal", "c"), "--json", "--jobs", 2)
    assert (status, [row.get("shout") for row in rows(out)]) == (2, ["A", None, "C"])


def test_output_formats(cli):
    arguments = source(None, "=1+1", " @x", "-5", "\x1b<b>")
    for name in ("o.jsonl", "o.json", "o.csv"):
        assert cli(*arguments, "-o", name, "--html", "o.html")[:2] == (2, "")
    assert json.loads(Path("o.json").read_text()) == rows(Path("o.jsonl").read_text())
    with open("o.csv", encoding="utf-8-sig", newline="") as file:
        cells = [row["shout"] for row in csv.DictReader(file)]
    assert cells == ["", "'=1+1", "' @X", "-5", "␛<B>"]
    assert "␛&lt;B&gt;" in Path("o.html").read_text(encoding="utf-8")
    assert sorted(os.listdir()) == ["in.jsonl", "o.csv", "o.html", "o.json", "o.jsonl"]


@pytest.fixture
def interrupted(cli):
    Path("o.jsonl").write_text("earlier")
    arguments = *source("a", "b", "c", "interrupt", "e"), "-o", "o.jsonl"
    assert cli(*arguments).status == 130
    assert Path("o.jsonl").read_text() == "earlier"
    Path("calm").touch()
    CALLS.clear()
    return arguments


def shouts():
    return "".join(row["shout"][0] for row in rows(Path("o.jsonl").read_text()))


def test_resume_does_only_the_rest(cli, interrupted):
    Path(".o.jsonl.batch.tmp").write_text("left by a killed run")
    assert cli(*interrupted, "--resume").status == 0
    assert (CALLS, shouts()) == (["interrupt", "e"], "ABCIE")
    assert sorted(os.listdir()) == ["calm", "in.jsonl", "o.jsonl"]


def test_resume_redoes_a_torn_entry(cli, interrupted):
    Path("o.jsonl.partial").write_bytes(Path("o.jsonl.partial").read_bytes()[:-5])
    cli(*interrupted, "--resume")
    assert (CALLS, shouts()) == (["c", "interrupt", "e"], "ABCIE")


def test_resume_redoes_changed_rows(cli, interrupted):
    source("a", "x", "c")
    cli(*interrupted, "--resume")
    assert (CALLS, shouts()) == (["x", "c"], "AXC")


def test_resume_refuses_other_settings_and_keeps_the_journal(cli, interrupted):
    status, _, err = cli(*interrupted, "--resume", "--volume", 2)
    assert (status, CALLS, Path("o.jsonl.partial").exists()) == (2, [], True)
    assert "other options" in err


def test_two_runs_cannot_share_an_output(cli):
    with Journal(Path("o.jsonl"), [], resume=False):
        assert "another run" in cli(*source("a"), "-o", "o.jsonl").err


def test_a_disk_without_locks_is_named(cli, monkeypatch):
    def refuse(*_):
        raise portalocker.LockException("no locks available")

    monkeypatch.setattr(portalocker, "lock", refuse)
    status, _, err = cli(*source("a"), "--output", "o.jsonl")
    assert (status, "cannot be locked" in err) == (2, True)


def test_writing_keeps_links_and_permissions():
    Path("real").touch(mode=0o600)
    Path("link").symlink_to("real")
    write_atomically(Path("link"), "new")
    assert Path("real").read_text() == "new"
    assert Path("real").stat().st_mode & 0o777 == 0o600
