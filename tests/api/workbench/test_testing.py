"""The assertions, the strategies and the pytest plugin."""

import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings

from groundo.arithmetic import canonicalize_scalar_surface
from groundo.relations import Program, Var, built_in_firewall, roundtrip_admissible
from groundo.relations.sexp import read, show
from groundo.relations.terms import is_ground
from groundo.testing import Assertions, like, strategies
from groundo.testing.examples import examples

EXAMPLES = Path(__file__).parents[3] / "examples"
quick = settings(derandomize=True, max_examples=30, deadline=None, database=None)
check = Assertions(
    Program("""(edge a b) (edge b a) (edge b c) (size a 1) (size b 2)
    (<- (double ?x ?y) (member (?x ?y) ((1 2) (2 4))))
    (<- (lossy ?x ?y) (once (member (?x ?y) ((1 odd) (3 odd)))))""")
)


def test_assertions_that_hold_are_silent():
    check.holds("(edge ?x c)", x="b")
    check.holds(("edge", "a", "b"))
    check.fails("(edge c ?_)")
    check.answers("(edge b ?to)", ["c", "a"])
    check.answers("(size ?x ?n)", [("a", 1), {"n": 2, "x": "b"}])
    check.for_all("(edge ?x ?_)", "(size ?x ?_)")
    check.functional("(size ?x ?n)", "?x")
    check.round_trips("(double ?x ?y)", "?x", [1, 2])


@pytest.mark.parametrize(
    ("assertion", "arguments", "lines"),
    [
        ("holds", ["(edge a c)"], ["(edge a c) has no answer", "no fact matches"]),
        ("fails", ["(edge ?x c)"], ["gives ?x = b", "(edge b c)  fact"]),
        ("answers", ["(edge b ?y)", ["a"]], ["also gives ?y = c", "(edge b c)  fact"]),
        ("answers", ["(edge a ?y)", ["b", "z"]], ["does not give ?y = z", "✗ (edge a z)"]),
        ("for_all", ["(edge ?_ ?y)", "(size ?y ?_)"], ["fails for ?y = c", "✗ (size c ?_)"]),
        ("for_all", ["(edge z ?y)", "(size ?y 1)"], ["nothing is checked"]),
        (
            "for_all",
            ["(edge ?user b)", "(size ?usr 1)"],
            ["shares no variable", "did you mean ?user"],
        ),
        ("for_all", ["(edge ?_ b)", "(size ?_ 1)"], ["shares no variable"]),
        ("for_all", ["(in ?n 1 3)", "(size ?_ ?n)"], ["fails for ?n = 3"]),
        ("for_all", ["(symbol ?x)", "(size ?x ?_)"], ["does not hold for all of (symbol ?x)"]),
        ("includes", ["(edge b ?y)", ["z"]], ["does not give ?y = z"]),
        ("answers", ["(length ?l 2)", [like("(?a ?a)")]], ["also gives ?l = (?_0 ?_1)"]),
        ("answers", ["(symbol ?x)", [like("?x")]], ["also gives (symbol ?x)"]),
        ("functional", ["(edge ?x ?y)", "?x"], ["?y = a and ?x = b, ?y = c", "(edge b a)  fact"]),
        ("round_trips", ["(lossy ?x ?y)", "?x", [3]], ["?x = 3 gives ?y = odd", "gives ?x = 1"]),
        ("round_trips", ["(double ?x ?y)", "?x", [5]], ["(double 5 ?y) has no answer"]),
    ],
)
def test_a_failure_gives_the_counterexample_and_its_reason(assertion, arguments, lines):
    with pytest.raises(AssertionError) as caught:
        getattr(check, assertion)(*arguments)
    assert [line for line in lines if line not in str(caught.value)] == []


def test_answers_with_variables_and_endless_relations():
    check.answers("(length ?l 2)", [(Var("p"), Var("q"))])
    check.answers("(length ?l ?_)", [(), like("(?a)")], limit=2)
    check.answers("(in ?x 1 9) (#> ?x 6)", [like("?n", where="(in ?n 0 9) (#>= ?n 7)")])
    check.answers("(sum ?n (size ?_ ?n) ?total)", [3])
    check.includes("(between 1 inf ?n)", [40, 4])
    check.for_all("(between 1 inf ?n)", "(> ?n 0)", limit=20)
    check.for_all("(length ?l 2)", "(= ?l (?_ . ?_))")
    check.for_all("(in ?n 1 2)", "(size ?_ ?n)")
    check.functional("(length ?l ?n)", "?n", limit=5)
    check.answers("(size ?x ?limit)", ["b"], limit=2)


def test_a_session_is_checked_with_its_facts_and_left_unspent():
    session = Program("(dynamic n 1)").session({"n": [(1,), (2,)]})
    Assertions(session).answers("(n ?x)", [1, 2])
    assert session.steps == 0


def test_a_fault_in_a_rule_shows_the_rule_and_not_the_engine(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    (tmp_path / "pytest.ini").write_text("[pytest]\ngroundo_load = base.rules")
    (tmp_path / "base.rules").write_text("(<- (big ?x) (> ?x 9))")
    (tmp_path / "test_a.py").write_text("def test_a(relations):\n    relations.holds('(big ten)')")
    out = pytest_in(tmp_path)
    assert "(<- (big ?x) (> ?x 9))" in out and "relations.holds('(big ten)')" in out
    assert ".py:" not in out.replace("test_a.py:", "")


def test_a_misspelt_variable_is_not_ignored():
    with pytest.raises(ValueError, match=r"no variable \?too"):
        check.holds("(edge a ?to)", too="z")


@quick
@given(strategies.terms())
def test_every_term_reads_back_and_unifies_with_itself(term):
    assert read(show(term)) == term
    check.holds(("=", term, term))


@quick
@given(strategies.terms(ground=True), strategies.terms())
def test_the_compiler_and_the_machine_unify_alike(value, pattern):
    program = Program(f"(value {show(value)}) (<- (fits) (value ?v) (= ?v {show(pattern)}))")
    session = program.session()
    assert is_ground(value)
    assert bool(session.rows("fits")) == session.holds(("=", value, pattern))


@quick
@given(strategies.scalars())
def test_a_drawn_scalar_has_its_value(scalar):
    assert canonicalize_scalar_surface(scalar[0]) == scalar[1]


@quick
@given(strategies.candidates(), strategies.faulty_candidates())
def test_drawn_candidates_are_as_good_or_bad_as_promised(good, faulty):
    assert roundtrip_admissible(good)
    assert faulty[1] in built_in_firewall().violations(faulty[0])


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.rules")), ids=lambda path: path.name)
def test_our_own_examples(path):
    for example in examples(path):
        example.run()


def test_an_error_productions_example_can_fail(tmp_path):
    path = tmp_path / "my.rules"
    path.write_text('(rule bun :pattern (n "egg") :template (n "bun") :allows "I ate the egg.")')
    (example,) = examples(path)
    with pytest.raises(AssertionError, match='became "I ate the bun'):
        example.run()


def pytest_in(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "groundo.pytest_plugin", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8").stdout


def test_the_plugin_collects_examples_and_gives_a_fixture(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("PYTHONUTF8", "1")
    (tmp_path / "pytest.ini").write_text("[pytest]\ngroundo_load = base.rules")
    (tmp_path / "base.rules").write_text("(n 1)")
    (tmp_path / "my.rules").write_text("(example (n 1))\n(example (n 2))\n(example (n 1) :typo 1)")
    (tmp_path / "test_a.py").write_text(
        "def test_fixture(relations):\n    relations.answers('(n ?x)', [1])"
    )
    out = pytest_in(tmp_path, "--groundo-rules")
    assert "2 failed, 2 passed" in out
    assert "my.rules:2:1: (n 2) has no answer" in out
    assert "expected (example GOAL" in out


def test_the_plugin_costs_nothing_when_unused(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    (tmp_path / "not_ours.rules").write_text("((")
    (tmp_path / "test_a.py").write_text(
        "import sys\ndef test_modules():\n"
        "    assert [m for m in sys.modules if m.startswith(('groundo.', 'kanren'))]"
        " == ['groundo.pytest_plugin']"
    )
    assert "1 passed" in pytest_in(tmp_path)
