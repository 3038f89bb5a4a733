import io
from itertools import islice

import pytest

from groundo import Workbench
from groundo.relations import BudgetExceeded, Program
from groundo.relations.explain import trace


def piped(script):
    return io.TextIOWrapper(io.BytesIO(script.encode()))


def test_what_was_added_is_saved_as_it_was_written(tmp_path, cli, monkeypatch):
    path = tmp_path / "my rules.rules"
    entries = [
        "add (n 1) (n 2)",
        "add (<- (big ?x)\n  (n ?x) (> ?x 1))",
        "retract (n 1)",
        f"save {path}",
        "add (n 3)",
        f'save "{path}"',
        "reload",
        "(big ?x)",
    ]
    monkeypatch.setattr("sys.stdin", piped("\n".join(entries)))
    status, out, _ = cli("repl")
    assert path.read_text() == "(n 2)\n(<- (big ?x)\n  (n ?x) (> ?x 1))\n(n 3)\n"
    assert (status, out.splitlines()[-3:]) == (0, ["?x = 2", "?x = 3", "no more"])


def test_saving_loses_nothing(tmp_path):
    path = tmp_path / "old.rules"
    path.write_text("(café 1) ; kept", encoding="utf-16")
    with pytest.raises(ValueError, match="load it first"):
        Workbench().add("(café 2)").save(path)
    with pytest.raises(ValueError, match="nothing has been added"):
        Workbench().load(path).save(path)
    Workbench().load(path).retract("(café 1)").add("(café 2)").save(path)
    assert path.read_text(encoding="utf-8") == "(café 1) ; kept\n(café 2)\n"


def test_an_error_production_is_saved(tmp_path):
    rule = '(rule bun :pattern (n "egg") :template (n "bun"))'
    Workbench().add(rule).save(tmp_path / "a.rules")
    assert Workbench().load(tmp_path / "a.rules").session().holds("(error-production bun ?_ ?_ ?_)")


def test_a_trace_at_the_prompt(cli, monkeypatch):
    rules = "(e a b) (<- (p ?x ?y) (p ?x ?z) (e ?z ?y)) (<- (p ?x ?y) (e ?x ?y) (not (e ?y ?x)))"
    monkeypatch.setattr("sys.stdin", piped(f"add {rules}\ntrace (p a ?to)"))
    assert cli("repl").out.splitlines()[1:] == [
        "call (p a ?to)",
        "  call (p a ?_1)",
        "  wait (p a ?_1)",
        "  call (e a ?_2)",
        "  exit (e a b)",
        "  call (not (e b a))",
        "    call (e b a)",
        "    fail (e b a)",
        "  exit (not (e b a))",
        "exit (p a b)",
        "?to = b",
        "  exit (p a b)",
        "  call (e b ?_2)",
        "  fail (e b ?_2)",
        "no more",
    ]


@pytest.mark.parametrize(
    "goal",
    [
        "(append ?a ?b (1 2))",
        "(in ?x 1 2) (label (?x))",
        "(= ?x (f)) (= ?x (f :a 1))",
        "(down ?n)",
        "(in ?n 0 2) (down ?n)",
        "(count (member ?_ (a b)) ?n)",
    ],
)
def test_a_trace_has_the_answers_of_its_query(goal):
    program = Program("(down 0) (<- (down ?n) (#> ?n 0) (#= ?m (- ?n 1)) (down ?m))")
    answers = (it for it in trace(program.session(), goal) if not isinstance(it, tuple))
    assert list(islice(answers, 3)) == list(islice(program.query(goal), 3))


def test_a_runaway_shows_its_start():
    events = []
    with pytest.raises(BudgetExceeded):
        events.extend(trace(Program("(<- (up ?n) (up (s ?n)))").session(budget=20_000), "(up z)"))
    assert str(events[1]) == "  call (up (s z))" and len(events) <= 201
