"""The cache on disk: it saves work, and nothing that happens to it changes a result."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from groundo.relations import BudgetExceeded, Program, RuleError, cache, function_relation
from groundo.relations.engine.running import linker
from groundo.relations.sexp import PACKAGE
from groundo.relations.stored import StoredClause

pytestmark = pytest.mark.skipif(os.name != "posix", reason="files must have owners")

RULES = """
(dynamic edge 2) (size a 1) (size b big) (size c 1/2)
(<- (path ?x ?y) (edge ?x ?y))
(<- (path ?x ?y) (path ?x ?z) (edge ?z ?y))
(<- (grown ?x ?n) (size ?x ?m) (is ?n (* ?m 2)))
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache"


def fetch(value, *inputs):
    """What is on a shelf, which is given `value` if it has nothing."""
    return cache.shelf(*inputs).fetch("entry", lambda: value)


def entries(home):
    return sorted(home.glob("*/*"))


def test_an_entry_is_made_once_for_its_inputs(monkeypatch):
    assert [fetch(1, "ab", "c"), fetch(2, "ab", "c"), fetch(3, "a", "bc")] == [1, 1, 3]
    monkeypatch.setattr(sys, "version", "another")
    assert fetch(4, "ab", "c") == 4


@pytest.mark.parametrize(
    ("chosen", "xdg", "expected"),
    [("", "/x", "/x/groundo"), ("~/mine", "/x", "/h/mine"), ("off", "/x", None), ("OFF", "", None)],
)
def test_where_it_is(monkeypatch, chosen, xdg, expected):
    for name, value in {cache.VARIABLE: chosen, "XDG_CACHE_HOME": xdg, "HOME": "/h"}.items():
        monkeypatch.setenv(name, value)
    assert cache.directory() == (expected and Path(expected))


def test_switched_off_it_keeps_nothing(monkeypatch):
    monkeypatch.setenv(cache.VARIABLE, "off")
    assert [fetch(1), fetch(2)] == [1, 2]


@pytest.mark.parametrize("seed", range(10))
def test_a_damaged_entry_is_made_again(home, seed):
    fetch("first")
    (path,) = entries(home)
    data = path.read_bytes()
    cut = Random(seed).randrange(len(data)) if seed else 0
    changed = data[:cut] + bytes([data[cut] ^ 1]) + data[cut + 1 :]
    path.write_bytes(changed if seed % 2 else data[:cut])
    assert [fetch("second"), fetch("third")] == ["second", "second"]


def test_an_entry_under_another_name_is_not_taken(home):
    fetch(1, "a"), fetch(2, "b")
    first, second = entries(home)
    data = first.read_bytes(), second.read_bytes()
    first.write_bytes(data[1]), second.write_bytes(data[0])
    assert [fetch(3, "a"), fetch(4, "b")] == [3, 4]


@pytest.mark.parametrize("part", ["file", "folder"])
@pytest.mark.parametrize("fault", ["group", "others", "link", "pipe"])
def test_what_others_could_have_written_is_not_loaded(home, part, fault):
    fetch("planted")
    path = entries(home)[0] if part == "file" else entries(home)[0].parent
    if fault in ("group", "others"):
        path.chmod(0o720 if fault == "group" else 0o702)
    else:
        moved = path.rename(home / "elsewhere")
        path.symlink_to(moved) if fault == "link" else os.mkfifo(path)
    assert fetch("mine") == "mine"


def test_another_users_cache_is_neither_read_nor_written(home, monkeypatch):
    fetch("theirs")
    before = entries(home)[0].read_bytes()
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert fetch("mine") == "mine"
    assert [path.read_bytes() for path in entries(home)] == [before]


def test_it_is_private_under_any_umask(home):
    before = os.umask(0)
    try:
        assert [fetch(1), fetch(2)] == [1, 1]
    finally:
        os.umask(before)
    assert not any(path.stat().st_mode & 0o077 for path in [home, *home.rglob("*")])


def test_a_directory_that_cannot_be_made_is_done_without(home):
    home.write_text("a file")
    assert [fetch(1), fetch(2), home.read_text()] == [1, 2, "a file"]


def test_a_failed_write_leaves_nothing(home, monkeypatch):
    def refuse(*_, **__):
        raise OSError("read-only file system")

    monkeypatch.setattr(os, "replace", refuse)
    assert [fetch(1), entries(home)] == [1, []]


def test_readers_and_writers_at_once_see_whole_entries(home):
    def work(n):
        return fetch(str(n % 20) * 50_000, str(n % 20))

    with ThreadPoolExecutor(8) as pool:
        order = sorted(range(160), key=lambda n: n % 20)
        assert list(pool.map(work, order)) == [str(n % 20) * 50_000 for n in order]
    assert len(entries(home)) == 20


def test_only_its_own_longest_unused_folders_are_removed(home, monkeypatch):
    monkeypatch.setattr(cache, "KEPT", 2)
    fetch(1, "used"), fetch(2, "unused")
    (home / "notes").mkdir()
    for folder in home.iterdir():
        os.utime(folder, (0, 0))
    fetch(0, "used"), fetch(3, "new")
    assert [fetch(0, "used"), fetch(0, "new"), fetch(0, "unused")] == [1, 3, 0]
    assert (home / "notes").is_dir()


def test_a_program_runs_from_stored_code_and_its_errors_keep_their_place(monkeypatch):
    for file in ("cold.rules", "warm.rules"):
        session = Program(RULES, file).cached().session({"edge": [("a", "b"), ("b", "c")]})
        assert session.rows("path", "a", None) == [("a", "b"), ("a", "c")]
        assert session.rows("grown", "c", None) == [("c", 1)]
        with pytest.raises(RuleError, match=f"{file}:5:32: .* not big"):
            session.rows("grown", "b", None)
        monkeypatch.setattr(linker, "compile_procedure", lambda *_, **__: pytest.fail("compiled"))


def test_changed_rules_are_compiled_again():
    parts = Program("(<- (n ?x) (= ?x 1))"), Program("(<- (n ?x) (= ?x 2))")
    programs = [*parts, parts[0].extend(parts[1]), parts[1].extend(parts[0])]
    found = [[n for (n,) in it.cached().session().rows("n", None)] for it in programs]
    assert found == [[1], [2], [1, 2], [2, 1]]


def test_a_shared_call_runs_once_and_costs_every_session_the_same():
    asked = []
    upto = function_relation(lambda n: asked.append(n) or [(i,) for i in range(n)], inputs=1)
    rules = "(dynamic n 1) (<- (below ?i) (n ?n) (upto ?n ?i))"
    program = Program(rules).with_functions({"upto": upto}).cached()
    sessions = [program.session({"n": [(50,)]}) for _ in range(2)]
    assert [len(session.rows("below", None)) for session in sessions] == [50, 50]
    assert asked == [50] and sessions[0].steps == sessions[1].steps
    with pytest.raises(BudgetExceeded):
        program.session({"n": [(50,)]}, sessions[0].steps - 1).rows("below", None)


def test_the_command_prints_the_same_with_a_cold_a_warm_and_no_cache(home):
    text = "Ida has 9 pears. She eats 2 of them. How many pears does she have left?"
    outputs = [
        subprocess.check_output(
            [sys.executable, "-m", "groundo", "solve", "--json", text],
            env=os.environ | {cache.VARIABLE: place, "PYTHONHASHSEED": str(seed)},
        )
        for seed, place in enumerate([str(home), str(home), "off"])
    ]
    assert b'"answer": "7"' in outputs[0] and len(set(outputs)) == 1 and entries(home)


def test_a_shipped_file_is_read_alike_from_its_stored_contents(tmp_path, monkeypatch):
    monkeypatch.setenv("GROUNDO_CACHE", str(tmp_path))
    path = PACKAGE / "relations" / "firewall" / "slots.rules"
    whole, stored = (Program.from_files(path).statements for _ in range(2))
    assert StoredClause in map(type, stored) and StoredClause not in map(type, whole)
    for ours, theirs in zip(stored, whole, strict=True):
        assert (ours.place, ours.form) == (theirs.place, theirs.form)
        if isinstance(ours, StoredClause):
            assert (ours.key, ours.head) == (theirs.key, theirs.head)
            assert [it.place for it in ours.body] == [it.place for it in theirs.body]
