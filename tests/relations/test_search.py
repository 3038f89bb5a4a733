"""Every answer of a pure program comes after finitely many steps, whatever the order of clauses."""

import os
from itertools import count, islice
from random import Random

import pytest
from kanren import run, var

from groundo.relations import BudgetExceeded, Program, reference
from groundo.relations.explain import why
from groundo.relations.goals import conde, delay, eq
from groundo.relations.sexp import read
from groundo.relations.terms import variables

BATCHES = int(os.environ.get("GROUNDO_BATCHES", 3))


def term(random, depth=2):
    if not depth or random.random() < 0.55:
        return random.choice(["?x", "?y", "?z", "?x", "?y", "a", "b"])
    return random.choice(["(s {})", "({} . {})"]).format(term(random, depth - 1), term(random, 0))


def endless_program(random):
    def call():
        return f"({random.choice('pq')} {term(random)} {term(random)})"

    def goal():
        others = [f"(= {term(random)} {term(random)})", f"(or {call()} {call()})", "(symbol ?x)"]
        return random.choice([call(), call(), call(), call(), *others])

    clauses = ["(p a ?x)", "(q ?x (s ?x))", "(<- (p ?x ?y) (p (s ?x) ?y))"]
    clauses += [
        f"(<- {call()} {' '.join(goal() for _ in range(random.randint(1, 2)))})" for _ in "1234"
    ]
    random.shuffle(clauses)
    return "\n".join(clauses)


@pytest.mark.parametrize("batch", range(BATCHES))
def test_the_engine_finds_what_the_reference_does_beside_endless_branches(batch):
    wanted = 0
    for seed in range(batch * 10, batch * 10 + 10):
        random = Random(seed)
        text, query = endless_program(random), read(f"({random.choice('pq')} {term(random)} ?w)")
        program, template = Program(text), variables(query)
        missing = set(reference.answers(program, template, query, depth=2))
        wanted += len(missing)
        session = program.session()
        answers = session.solve(template, session.parse(query), lazy=True)
        while missing:
            missing.discard(next(answers).term)
    assert wanted > 5


ENDLESS = Program("""
(nat z) (<- (nat (s ?n)) (nat ?n))
(<- (sink ?x) (sink (s ?x)))
(<- (wide ?x) (wide (?x ?x)))
(<- (big 2)) (<- (big ?n) (big ?m) (is ?n (* ?m ?m)))
(<- (late ?x) (between 1 3000 ?x) (= ?x 3000))
(<- (again ?g) (call ?g) (again ?g))
(<- (spin ?g) (call ?g))
""").with_functions({"stream": lambda x: lambda s: (t for n in count() for t in eq(x, n)(s))})


@pytest.mark.parametrize(
    "branch",
    [
        "(sink a)",
        "(sink ?y)",
        "(nat ?y) (= ?y no)",
        "(nat ?y) (nat ?z) (= ?y no)",
        "(big ?y) (< ?y 0)",
        "(length ?y ?_) (= ?y no)",
        "(member a ?y) (= ?y no)",
        "(append ?y ?_ ?_) (= ?y no)",
        "(reverse ?y ?_) (= ?y no)",
        "(between 0 inf ?y) (< ?y 0)",
        "(stream ?y) (< ?y 0)",
        "(again (= ?y 1))",
        "(= ?g (again (nat ?y))) (spin ?g)",
    ],
)
def test_an_endless_branch_starves_no_other(branch):
    program = ENDLESS.extend(f"(<- (test ?x) {branch}) (<- (test ?x) (nat ?x) (= ?x (s (s z))))")
    assert str(next(program.query("(test ?x)", budget=500_000))) == "?x = (s (s z))"


def test_a_conjunction_of_endless_goals_reaches_every_pair():
    goal = "(nat ?a) (nat ?b) (= ?a (s (s z))) (= ?b (s z))"
    assert len(next(ENDLESS.query(goal))) == len(next(why(ENDLESS.session(), goal))[0]) == 2


@pytest.mark.parametrize("goal", ["(sink ?x)", "(wide ?x)", "(wide a)", "(big ?x) (< ?x 0)"])
def test_a_search_that_was_cut_short_never_says_no(goal):
    with pytest.raises(BudgetExceeded):
        list(ENDLESS.query(goal, budget=100_000))


def test_endless_goals_that_spawn_endless_goals_do_not_crowd_out_the_first():
    program = Program("""(pick ?x (?x . ?t) ?t) (<- (pick ?x (?h . ?t) (?h . ?r)) (pick ?x ?t ?r))
        (<- (order ?l (?x ?y ?z)) (pick ?x ?l ?m) (pick ?y ?m ?n) (pick ?z ?n ()))""")
    assert len(list(islice(program.query("(order ?l (1 2 3))", budget=50_000), 6))) == 6


def test_a_long_ground_recursion_goes_back_to_compiled_code():
    program = Program("""(total 0 0)
        (<- (total ?n ?t) (> ?n 0) (is ?m (- ?n 1)) (total ?m ?s) (is ?t (+ ?s ?n)))""")
    assert [it["t"] for it in program.query("(total 25000 ?t)", budget=500_000)] == [312_512_500]


def test_tables_still_end_a_left_recursion_that_builds_terms():
    program = Program("""
        (<- (sum (plus ?a ?b) ?in ?out) (sum ?a ?in (+ . ?mid)) (leaf ?b ?mid ?out))
        (<- (sum ?a ?in ?out) (leaf ?a ?in ?out))
        (leaf (n ?x) (?x . ?out) ?out)""")
    assert list(map(str, program.query("(sum ?t (?a + 2 + ?c) ())"))) == [
        "?t = (plus (plus (n ?a) (n 2)) (n ?c))"
    ]


def test_constraints_end_a_recursion_that_tables_would_not():
    program = Program("""(factorial 0 1)
        (<- (factorial ?n ?f) (#> ?n 0) (#= ?m (- ?n 1)) (#= ?f (* ?n ?g)) (factorial ?m ?g))""")
    assert [answer["n"] for answer in program.query("(in ?n 0 20) (factorial ?n 120)")] == [5]
    assert next(program.query("(factorial ?n 720)"))["n"] == 6


def test_an_answer_that_both_searches_find_is_counted_once():
    program = Program("(cut () ?l ?l) (<- (cut (?h . ?t) ?l (?h . ?r)) (= ?r ?s) (cut ?t ?l ?s))")
    goal = f"(count (cut ?_ ?_ ({'?_ ' * 30})) ?n)"
    assert [answer["n"] for answer in program.query(goal)] == [31]


def test_the_order_of_answers_is_the_same_on_every_run():
    def some():
        return list(map(str, islice(ENDLESS.query("(nat ?a) (append ?b ?c ?d)"), 40)))

    assert some() == some()


def test_our_conde_is_fair():
    def nato(n):
        m = var()
        return conde([eq(n, ("s", m)), delay(nato, m)], [eq(n, "z")])

    x, y = var(), var()
    sinko, lateo = ENDLESS.goal("sink"), ENDLESS.goal("late")
    assert run(2, x, conde([sinko(y)], [conde([eq(y, 1), sinko(y)], [lateo(x)])], [eq(x, 1)])) == (
        1,
        3000,
    )
    assert run(1, x, conde([nato(x), nato(y), eq(x, ("s", ("s", "z")))])) == (("s", ("s", "z")),)
    assert run(0, x, conde()) == ()
    assert run(0, x, eq(x, 1), conde([], [eq(x, 2)])) == (1,)


@pytest.mark.parametrize("indent", range(4))
def test_an_anonymous_variable_early_in_a_text_is_no_other_variable(indent):
    names, values = " ".join(f"?v{n}" for n in range(12)), " ".join(map(str, range(12)))
    program = Program(f"{' ' * indent}(<- (p ?_ {names}) (q {names})) (q {values})")
    assert program.session().rows("p", "a", *[None] * 12) == [("a", *range(12))]
