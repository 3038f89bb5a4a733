"""Our goals in plain kanren programs. None of miniKanren's known faults shows through them."""

import os
import subprocess
import sys
from fractions import Fraction

import kanren
import pytest
import sympy
from cons import cons
from kanren import conde, membero, run, var
from kanren.constraints import isinstanceo
from kanren.constraints import neq as stock_neq

from groundo.relations import BudgetExceeded, Features, Program, RuleError
from groundo.relations.goals import eq, neq

PROGRAM = Program("""
(n 1) (n 2) (n 3) (half 1/2)
(same ?x ?x)
(word dog :number one) (word dogs :number many)
(<- (apart ?x ?y) (!= ?x ?y))
(<- (loop ?x) (loop ?x))
(<- (nat 0))
(<- (nat ?n) (nat ?m) (is ?n (+ ?m 1)))
(<- (negative ?n) (nat ?n) (< ?n 0))
(<- (fair ?x) (or (negative ?x) (loop ?x) (n ?x)))
""")
no, sameo, aparto = map(PROGRAM.goal, ["n", "same", "apart"])
x, y, z = var(), var(), var()


def test_goals_compose_with_conde():
    assert run(0, (x, y), no(x), conde([kanren.eq(x, 1), no(y)], [sameo(x, 3), sameo(y, x)])) == (
        *((1, 1), (3, 3), (1, 2), (1, 3)),
    )


@pytest.mark.parametrize("differ", [stock_neq, neq, aparto])
def test_constraints_pass_through_a_relation(differ):
    assert run(0, x, differ(x, 1), no(y), kanren.eq(x, 1)) == ()
    assert run(0, x, differ(x, 1), no(x)) == (2, 3)
    assert run(0, x, differ(x, 1), sameo(x, y), no(y)) == (2, 3)


def test_kanrens_other_constraints_are_kept():
    assert run(0, x, isinstanceo(x, str), no(x)) == ()


@pytest.mark.parametrize("differ", [neq, aparto])
def test_disequality_on_compound_terms_loses_no_answer(differ):
    assert run(0, (x, y), differ((x, y), (1, 2)), kanren.eq(x, 1), no(y)) == ((1, 1), (1, 3))


@pytest.mark.parametrize("differ", [neq, aparto])
def test_disequality_does_not_leak_between_branches(differ):
    branches = conde([differ(x, 1), kanren.eq(x, 2)], [kanren.eq(x, 1)])
    assert sorted(run(0, x, differ(y, 0), branches)) == [1, 2]


def test_the_index_uses_variables_that_are_already_bound():
    facts = {"square": [(i, i * i) for i in range(5000)]}
    squareo = Program("(dynamic square 2)").goal("square", facts, budget=20)
    assert run(0, y, kanren.eq(x, 777), squareo(x, y)) == (777 * 777,)


def test_answer_order_ignores_the_hash_seed():
    script = (
        "from groundo.relations import Program; from kanren import run, var; x = var();"
        "p = Program('(e a b) (e a c) (e c d) (e d a) (e b f)"
        "(<- (p ?x ?y) (or (e ?x ?y) (and (p ?x ?z) (p ?z ?y))))');"
        "print(run(0, x, p.goal('p')('a', x)), list(p.query('(p ?x ?y) (!= ?z (?x ?y))')))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    }
    assert len(outputs) == 1


@pytest.mark.parametrize("equal", [eq, sameo])
def test_occurs_check(equal):
    assert run(0, x, equal(x, (x,))) == ()
    assert run(0, x, equal((x, y), ((y,), (x,)))) == ()


def test_an_endless_failing_branch_starves_no_other():
    assert run(3, x, PROGRAM.goal("fair")(x)) == (1, 2, 3)
    assert run(0, x, conde([PROGRAM.goal("loop")(x)], [no(x)])) == (1, 2, 3)
    with pytest.raises(BudgetExceeded):
        run(1, x, conde([PROGRAM.goal("negative", budget=2000)(x)], [no(x)]))


def test_an_endless_relation_is_lazy():
    assert run(3, x, PROGRAM.goal("nat")(x)) == (0, 1, 2)


def test_numbers_are_exact_at_the_boundary():
    assert run(0, "yes", PROGRAM.goal("half")(sympy.Rational(1, 2))) == ("yes",)
    assert type(run(1, x, eq(x, Fraction(4, 2)))[0]) is int
    for inexact in (True, 1.0):
        with pytest.raises(TypeError):
            run(0, x, no(inexact))


def test_terms_reify_and_variables_are_not_global():
    assert run(0, ("w", Features(of=x)), no(x))[0] == ("w", Features(of=1))
    assert run(0, y, kanren.eq(var("x"), 1), sameo(y, 2)) == (2,)


def test_features_and_open_lists_cross_the_boundary():
    assert run(0, x, PROGRAM.goal("word")(x, number="many")) == ("dogs",)
    assert run(0, x, eq(("np", Features(a=x)), ("np",)), eq(x, 1)) == (1,)
    assert run(0, (x, y), PROGRAM.goal("append")((1,), (2, 3), cons(x, y))) == ((1, (2, 3)),)
    assert run(0, z, PROGRAM.goal("append")((1,), y, z), kanren.eq(y, (2,))) == ((1, 2),)


def test_rules_call_kanren_goals():
    program = PROGRAM.with_functions({"among": membero, "unlike": stock_neq, "other": neq}).extend(
        "(<- (both ?x) (among ?x (3 4 1)) (n ?x))(<- (rest ?x) (unlike ?x 1) (other ?x 2) (n ?x))"
    )
    assert program.session().rows("both", None) == [(3,), (1,)]
    assert program.session().rows("rest", None) == [(3,)]
    assert next(program.query("(among a ?list)"))["list"].head == "a"


def test_an_unknown_goal_is_named():
    with pytest.raises(RuleError, match="did you mean apart"):
        PROGRAM.goal("aprat")
