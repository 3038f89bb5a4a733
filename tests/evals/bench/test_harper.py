"""The benchmark beside Harper, with a mock that records what it is asked to check."""

import json
import os
import sys

import pytest

from groundo.display import to_text
from groundo.evals.bench import harper

MOCK = """
import json, pathlib
class Linter:
    def lint(self, text, language):
        assert text != "crash", "the mock crashed"
        with pathlib.Path(__file__).with_name("seen").open("a") as seen:
            print(json.dumps(text), file=seen)
"""


@pytest.fixture
def peer(tmp_path):
    """A Python, other than the tests' own, that can import the mock."""
    (tmp_path / "harper.py").write_text(MOCK)
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\nPYTHONPATH="{tmp_path}" exec "{sys.executable}" "$@"\n')
    python.chmod(0o700)
    return python


pytestmark = pytest.mark.skipif(os.name != "posix", reason="a process is measured by wait4")


def test_both_systems_get_the_users_texts(cli, peer, tmp_path):
    problems, sentences = tmp_path / "problems.jsonl", tmp_path / "sentences.txt"
    problems.write_text('{"question": "Bo has 4 figs. How many figs does Bo have?"}\n')
    sentences.write_text("He eat a crêpe.\nThey was here.\n", encoding="utf-8")
    options = "--harper", peer, "--problems", problems, "--sentences", sentences
    status, out, _ = cli("bench", "harper", "--quick", "--json", *options)
    figures = json.loads(out)["figures"]
    assert (status, [it["name"] for it in figures]) == (
        0,
        ["correct", "solve", "start-up", "memory"],
    )
    assert all(it["ratio"] == it["groundo"] / it["harper"] > 0 for it in figures)
    assert figures[3]["groundo"] > figures[3]["harper"] > 1
    seen = [json.loads(line) for line in (tmp_path / "seen").read_text().splitlines()]
    assert [text for text in seen if text != harper.PROBLEM] == [
        "He eat a crêpe.",
        "They was here.",
        "Bo has 4 figs. How many figs does Bo have?",
    ]


def test_without_harper_its_columns_are_empty():
    report = harper.HarperReport((harper.Figure("solve", "solve 2 problems", "ms each", 12.5),))
    assert report.to_json()["figures"][0]["ratio"] is None
    assert "12.50" in to_text(report.view()) and "harper-py" in to_text(report.view())


def test_a_peer_that_fails_is_quoted(peer, tmp_path):
    with pytest.raises(ChildProcessError, match="the mock crashed"):
        harper.run(quick=True, sentences=["crash"], python=str(peer))
    (tmp_path / "harper.py").write_text("import no_such_module")
    with pytest.raises(ChildProcessError, match=r"python failed: .* 'no_such_module'"):
        harper.run(quick=True, python=str(peer))


@pytest.mark.parametrize(
    ("arguments", "rows", "message"),
    [
        (["harper", "--harper", "missing/python"], "", "is not a program"),
        (["harper", "--problems", "rows.jsonl"], "", "rows.jsonl: there are no rows"),
        (["harper", "--sentences", "rows.jsonl"], '{"id": 1}', "rows.jsonl: line 1"),
        (["harper", "--problems", "missing.jsonl"], "", "missing.jsonl"),
        (["engine", "--harper", "python"], "", "are for the benchmark harper"),
    ],
)
def test_bad_usage(cli, tmp_path, monkeypatch, arguments, rows, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rows.jsonl").write_text(rows)
    status, _, err = cli("bench", *arguments)
    assert (status, message in err) == (2, True)
