"""Constraints mean what their tests on values do, wherever they stand among the goals."""

import operator
import os
from fractions import Fraction
from itertools import permutations, product
from random import Random

import kanren
import pytest
from kanren import membero, run, var

from groundo.arithmetic.inequalities import Inequality, tight
from groundo.relations import (
    BudgetExceeded,
    InstantiationError,
    Program,
    RuleError,
    goals,
    reference,
)
from groundo.relations.explain import why, why_not
from groundo.relations.sexp import read, show
from groundo.relations.terms import Var, substitute
from groundo.workbench.answers import answer_json

BATCHES = int(os.environ.get("GROUNDO_BATCHES", 3))
EMPTY = Program()


def shown(goal, program=EMPTY):
    return "; ".join(map(str, program.query(goal)))


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("(symbol ?x) (number ?x)", ""),
        ("(symbol ?x) (#> ?x 0)", ""),
        ("(symbol ?x) (number ?y) (= ?x ?y)", ""),
        ("(symbol ?x) (number ?y) (!= ?x ?y)", "(symbol ?x), (number ?y)"),
        ("(integer ?x) (member ?x (1/2 a 3 (3)))", "?x = 3"),
        (
            "(absent a ?x) (= ?x (b . ?y)) (= ?y ((?z)))",
            "?x = (b (?z)), ?y = ((?z)), (absent a ?z)",
        ),
        ("(absent a ?x) (symbol ?x)", "(symbol ?x), (!= ?x a)"),
        ("(absent ?x (b (c))) (member ?x (a b c))", "?x = a"),
        ("(absent ?x ?y) (= ?x ?y)", ""),
        ("(absent 2 ?x) (in ?x 1 2)", "?x = 1"),
        ("(#= (* 2 ?x) 3)", "?x = 3/2"),
        ("(#= (* 2 ?x) 3) (integer ?x)", ""),
        ("(#= 3 (/ 12 ?x))", "?x = 4"),
        ("(#= (/ 12 ?x) 0)", ""),
        ("(#= ?x (/ 1 ?y)) (= ?y 0)", ""),
        ("(#= (+ ?x ?y) 10)", "(#= (+ ?x ?y) 10)"),
        ("(#= (+ ?x ?y) 10) (#= (+ ?x ?y) 11)", ""),
        ("(#= (+ ?x ?y) 10) (#!= (+ ?x ?y) 10)", ""),
        ("(#= ?x ?y) (!= ?x ?y)", ""),
        ("(#< ?x ?y) (#< ?y ?z) (#<= ?z ?x)", ""),
        ("(#<= ?x 3) (#>= (* 2 ?x) 6)", "?x = 3"),
        ("(#<= ?x ?y) (#<= ?y ?x) (#!= ?x ?y)", ""),
        ("(#> (* 2 ?x) 1)", "(#> ?x 1/2)"),
        ("(#> (* 2 ?x) 1) (integer ?x)", "(integer ?x), (#>= ?x 1)"),
        ("(#= (* ?x ?x) 49)", "(#= (* ?x ?x) 49)"),
        ("(#= (* ?x ?x) 49) (in ?x 0 1000000000)", "?x = 7"),
        ("(#= (^ 2 ?x) 1024) (in ?x 0 1000)", "?x = 10"),
        ("(in ?x 1 5) (#!= ?x 3) (!= ?x 1)", "(in ?x 2 5), (#!= ?x 3)"),
        ("(in ?x 1 5) (in ?y 5 9) (= ?x ?y)", "?x = 5, ?y = 5"),
        ("(in ?x 1 ?y) (= ?y 2)", "?y = 2, (in ?x 1 2)"),
        ("(in ?x 0 9) (in ?y 0 9) (#= (+ ?x ?y) 10) (#= (- ?x ?y) 2)", "?x = 6, ?y = 4"),
        ("(in ?x 0 1000000000) (in ?y 0 1000000000) (#< ?x ?y) (#< ?y ?x)", ""),
        ("(integer ?x) (integer ?y) (#= (* 2 ?x) (+ 1 (* 4 ?y)))", ""),
        ("(in ?x 1 2) (in ?y 1 2) (in ?z 1 2) (distinct (?x ?y ?z))", ""),
        ("(in ?x 1 2) (in ?y 1 2) (in ?z 1 2) (!= ?x ?y) (!= ?y ?z) (!= ?z ?x)", ""),
        ("(distinct ?x) (= ?x (a . ?y)) (member ?y ((a) (b) (b b)))", "?x = (a b), ?y = (b)"),
        ("(distinct ((?x) (1))) (member ?x (1 2))", "?x = 2"),
    ],
)
def test_in_any_order(goal, expected):
    assert shown(goal) == expected
    for order in permutations(read(f"({goal})")):
        names = "(= (?x ?y ?z) (?x ?y ?z)) "
        assert shown(names + " ".join(map(show, order))) == shown(names + goal), order


def test_labelling():
    assert shown("(in ?x 1 3) (in ?y 1 2) (#> ?x ?y) (label (?x ?y))") == (
        "?x = 2, ?y = 1; ?x = 3, ?y = 1; ?x = 3, ?y = 2"
    )
    assert shown("(in ?x 1 3) (in ?y 1 2) (label (?x ?y) :order fewest)").startswith(
        "?x = 1, ?y = 1; ?x = 2, ?y = 1"
    )


def test_constraints_on_hidden_variables_are_decided_or_shown():
    program = Program("""
        (<- (apart ?n) (in ?a 1 ?n) (in ?b 1 ?n) (in ?c 1 ?n) (#!= ?a ?b) (#!= ?b ?c) (#!= ?a ?c))
        (<- (square ?n) (#= ?n (* ?r ?r)))""")
    assert shown("(member ?n (2 3)) (apart ?n)", program) == "?n = 3"
    assert shown("(member ?n (2 3)) (not (apart ?n))", program) == "?n = 2"
    assert shown("(count (and (member ?k (2 3 4)) (apart ?k)) ?n)", program) == "?n = 2"
    assert shown("(square 2)", program) == "(#= 2 (* ?_0 ?_0))"
    with pytest.raises(InstantiationError, match="cannot tell"):
        shown("(not (square 2))", program)


def test_tables_and_findall_keep_constraints():
    program = Program("(<- (small ?x) (small ?x)) (<- (small ?x) (in ?x 1 3) (!= ?x 2))")
    assert shown("(small ?x)", program) == "(in ?x 1 3), (#!= ?x 2)"
    assert shown("(findall ?x (small ?x) (?y)) (label (?y))", program) == "?y = 1; ?y = 3"


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("(label (?x))", "needs a finite domain for item 1"),
        ("(label ?x)", "needs a whole list"),
        ("(#= ?x (sqr 2))", "sqr is not an operator"),
        ("(#< ?x ten)", "needs a number, not ten"),
        ("(in ?x 1 ten)", "needs a number, not ten"),
        ("(absent (a) ?x)", "needs an atom"),
    ],
)
def test_misuse_is_named(goal, message):
    with pytest.raises(RuleError, match=message):
        shown(goal)
    with pytest.raises(RuleError, match=message):
        Program(f"(<- (test) {goal})").session().rows("test")


def test_propagation_is_within_the_budget():
    with pytest.raises(BudgetExceeded):
        list(
            EMPTY.query(
                "(integer ?x) (#> ?x 1) (#= ?x (* ?x ?x ?y)) (in ?y 1 9) (between 2 inf ?x)", 20_000
            )
        )


XYZ = (Var("x"), Var("y"), Var("z"))


def expression(random, depth):
    if not depth or random.random() < 0.25:
        return random.choice(["?x", "?y", "?z", "?x", "?y", "?z", "0", "1", "2", "-3", "1/2"])
    a, b = expression(random, depth - 1), expression(random, depth - 1)
    shapes = ["(+ {} {})", "(- {} {})", "(* 2 {})"] * 3 + ["(* {} {})", "(/ {} {})", "(abs {})"]
    return random.choice([*shapes, "(mod {} {})", "(min {} {})", "(^ {} 2)", "(- {})"]).format(a, b)


def constraint(random):
    x, y = random.sample(["?x", "?y", "?z"], 2)
    name = random.choice(["#=", "#=", "#!=", "#<", "#<=", "#>", "#>="])
    arithmetic = f"({name} {expression(random, 2)} {expression(random, 1)})"
    others = [f"(!= {x} {y})", f"(= {x} {y})", "(distinct (?x ?y ?z))", f"(absent 1 ({x}))"]
    return random.choice([arithmetic] * 8 + others + [f"(integer {x})", f"(!= ({x} {y}) (1 2))"])


@pytest.mark.parametrize("batch", range(BATCHES))
def test_finite_domains_have_the_solutions_that_trying_every_value_finds(batch, monkeypatch):
    monkeypatch.setattr("groundo.relations.engine.constraints.numeric._FEW", batch % 2 * 256)
    solved = 0
    for seed in range(batch * 40, batch * 40 + 40):
        random = Random(seed)
        posted = [constraint(random) for _ in range(random.randint(1, 3))]
        test = Program(f"(<- (test ?x ?y ?z) {' '.join(posted)})").session()
        expected = [row for row in product(range(-2, 4), repeat=3) if test.rows("test", *row)]
        posted += [f"(in {v} -2 3)" for v in XYZ]
        random.shuffle(posted)
        text = f"(= (?x ?y ?z) (?x ?y ?z)) {' '.join(posted)}"
        found = [tuple(answer.values()) for answer in EMPTY.query(f"{text} (label (?x ?y ?z))")]
        assert found == expected, text
        residual = list(EMPTY.query(text))
        assert len(residual) == bool(expected), text
        for answer in residual:
            again = ("and", ("=", XYZ, tuple(answer.values())), *answer.constraints, ("label", XYZ))
            assert [tuple(it[v] for v in "xyz") for it in EMPTY.query(again)] == expected, text
        solved += bool(expected)
    assert solved > 10


@pytest.mark.parametrize("batch", range(BATCHES))
def test_constraints_that_wait_agree_with_the_reference(batch):
    for seed in range(batch * 30, batch * 30 + 30):
        random = Random(seed)
        posted = [constraint(random) for _ in "12"] + [
            random.choice(["(symbol ?z)", "(number ?z)"])
        ]
        posted += [f"(member {v} (1 1/2 {random.choice(['a', '2', '0'])}))" for v in XYZ]
        random.shuffle(posted)
        goal = read(f"(and {' '.join(posted)})")
        expected = set(reference.answers(EMPTY, XYZ, goal))
        assert {tuple(it[v] for v in "xyz") for it in EMPTY.query(goal)} == expected, goal
        assert (
            set(Program(f"(<- (t ?x ?y ?z) {show(goal)})").session().rows("t", None, None, None))
            == expected
        )
        theirs = {v: var() for v in XYZ}
        made = [KANREN[name](*args) for name, *args in substitute(goal[1:], theirs)]
        assert set(run(0, tuple(theirs.values()), *made)) == expected, goal


KANREN = {
    "#=": goals.equalo,
    "#!=": goals.unequalo,
    "#<": goals.lto,
    "#<=": goals.leo,
    "#>": goals.gto,
    "#>=": goals.geo,
    "!=": goals.neq,
    "=": kanren.eq,
    "member": membero,
    "distinct": goals.distincto,
    "absent": goals.absento,
    "integer": goals.integero,
    "symbol": goals.symbolo,
    "number": goals.numbero,
}


def eliminated(rows):
    """Whether some inequalities have a solution, by Fourier and Motzkin's method."""
    weak = [(dict(row.terms), row.bound, row.sign == "<") for row in rows]
    weak += [({v: -k for v, k in r.terms.items()}, -r.bound, False) for r in rows if r.sign == "="]
    for name in "abc":
        above, below = (
            [r for r in weak if test(r[0][name], 0)] for test in (operator.gt, operator.lt)
        )
        weak = [row for row in weak if not row[0][name]]
        for (p, x, s), (q, y, t) in product(above, below):
            i, j = -q[name], p[name]
            weak.append(({v: i * p[v] + j * q[v] for v in "abc"}, i * x + j * y, s or t))
    return all(bound > 0 if strict else bound >= 0 for _, bound, strict in weak)


@pytest.mark.parametrize("batch", range(BATCHES))
def test_the_simplex_method_agrees_with_elimination(batch):
    for seed in range(batch * 100, batch * 100 + 100):
        random = Random(seed)
        rows = [
            Inequality(
                {v: random.choice([-2, -1, 0, 0, 1, 1]) for v in "abc"},
                Fraction(random.choice([-1, 0, 0, 0, 1]), 2),
                random.choice(["<", "<=", "<=", "<=", "<=", "="]),
            )
            for _ in range(random.randint(2, 6))
        ]
        forced = [
            r for r in rows if r.sign == "<=" and not eliminated([*rows, r._replace(sign="<")])
        ]
        assert tight(rows) == (forced if eliminated(rows) else None), rows


def test_kanrens_own_goals_wake_ours():
    x, y = var(), var()
    assert run(0, x, goals.equalo(12, ("*", x, y)), kanren.eq(y, 8)) == (Fraction(3, 2),)
    either = kanren.conde([goals.symbolo(x)], [goals.gto(x, 1)], [goals.absento("a", x)])
    assert sorted(map(str, run(0, x, either, membero(x, ("a", 1, 2))))) == ["1", "2", "2", "a"]
    assert run(0, y, goals.symbolo(x), goals.waitingo(y)) == ((("symbol", x),),)
    with pytest.raises(RuleError, match="sqr is not an operator"):
        goals.equalo(x, ("sqr", 2))


def test_constraints_cross_the_bridge_both_ways():
    program = Program("(down 0) (<- (down ?n) (#> ?n 0) (#= ?m (- ?n 1)) (down ?m))")
    x = var()
    assert sorted(run(0, x, goals.ino(x, 1, 3), program.goal("down")(x))) == [1, 2, 3]
    program = Program("(<- (n ?x) (digit ?x))").with_functions(
        {"digit": lambda x: goals.ino(x, 0, 9)}
    )
    assert shown("(n ?x) (#> ?x 7)", program) == "(in ?x 8 9)"


def test_json_has_what_still_waits():
    (answer,) = EMPTY.query("(symbol ?x) (!= ?x a)")
    assert answer_json(answer) == {
        "x": "?x",
        "(constraints)": [["symbol", "?x"]],
        "!=": [["?x", "a"]],
    }


def test_a_proof_shows_constraints_with_the_values_that_met_them():
    program = Program("(<- (next ?x ?y) (#= ?y (+ ?x 1)))\n(<- (odd ?x) (#= 1 (mod ?x 2)))")
    ((_, proof),) = why(program.session(), "(in ?x 4 5) (next ?x ?y) (odd ?x) (symbol ?z)")
    assert [line.strip("│├└─ ") for line in str(proof).splitlines()[1:]] == [
        "(in 5 4 5)  constraint",
        "(next 5 6)  rule, <text>:1",
        "(#= 6 (+ 5 1))  constraint",
        "(odd 5)  rule, <text>:2",
        "(#= 1 (mod 5 2))  constraint",
        "(symbol ?z)  constraint, still waiting",
    ]


def test_why_not_names_the_constraints_in_the_way():
    failure = why_not(EMPTY.session(), "(in ?x 1 5) (#> ?x 2) (= ?x 2)").children[-1]
    assert (failure.goal, failure.reason) == ("(= ?x 2)", "against the constraints")
    assert [child.goal for child in failure.children] == ["(in ?x 3 5)"]
    failure = why_not(Program("(<- (p 1) (= a a))").session(), "(symbol ?x) (p ?x)").children[-1]
    assert [child.reason for child in failure.children] == [
        "constraint",
        "its head breaks a constraint",
    ]


def test_an_answer_is_told_without_the_variables_between():
    program = Program("""(loan ?p 0 ?_ ?p)
        (<- (loan ?p ?n ?pay ?end) (> ?n 0) (is ?m (- ?n 1)) (#= ?q (- (* 11/10 ?p) ?pay))
            (loan ?q ?m ?pay ?end))
        (<- (small ?x) (#= ?y (* 2 ?x)) (#< ?y 7))""")
    assert shown("(loan ?p 3 ?pay 0)", program) == "(#= (* 1331 ?p) (* 3310 ?pay))"
    assert shown("(small ?x)", program) == "(#< ?x 7/2)"
