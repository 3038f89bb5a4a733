import json
import shutil

from groundo.evals.bench.workloads import zebra
from groundo.relations import Program


def test_every_system_finds_the_same_answers(cli):
    status, out, _ = cli("bench", "engine", "--quick", "--json")
    timings = json.loads(out)["timings"]
    assert status == 0
    assert [timing["answers"] for timing in timings[:3]] == [1, 5, 28]
    assert [timing["kanren"] is None for timing in timings] == [
        False,
        False,
        False,
        True,
        False,
        True,
    ]
    assert [timing["answers"] for timing in timings[4:]] == [2, 10]
    assert sum(bool(timing["swi_prolog"]) for timing in timings) == 5 * bool(shutil.which("swipl"))


def test_the_table_says_when_prolog_is_missing(cli, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "not installed" in " ".join(cli("bench", "engine", "--quick").out.split())


def test_an_unknown_suite_is_named(cli):
    status, _, err = cli("bench", "engnie")
    assert (status, "choose from engine" in err) == (2, True)


def test_who_keeps_the_zebra():
    query = "(zebra ?houses) (in (?_ ?who zebra ?_ ?_) ?houses)"
    assert [answer["who"] for answer in Program(zebra().rules).query(query)] == ["japanese"]
