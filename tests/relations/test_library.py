"""The library's predicates, and tables that keep the best answer, on both tiers."""

from itertools import islice
from random import Random

import pytest

from groundo.relations import BudgetExceeded, Program, RuleError
from groundo.relations.engine.running.machine import Machine
from groundo.relations.explain import why, why_not
from groundo.relations.sexp import read

BASE = Program("""
(weight a 2) (weight b 2) (weight c 1/2) (edge a b) (edge b c) (edge c a)
(<- (heavy ?x) (weight ?x 2)) (<- (heavy a))
(<- (double ?x ?y) (is ?y (* 2 ?x)))
(map ?_ () ()) (<- (map ?f (?x . ?xs) (?y . ?ys)) (call ?f ?x ?y) (map ?f ?xs ?ys))
(<- (closure ?r ?x ?y) (closure ?r ?x ?z) (call ?r ?z ?y)) (<- (closure ?r ?x ?y) (call ?r ?x ?y))
(<- (far ?x ?y) (= ?g (far ?x ?z)) (call ?g) (edge ?z ?y)) (<- (far ?x ?y) (edge ?x ?y))
(tabled (score ?_ max)) (score a 1) (score a 5) (score b 2)
""")


@pytest.fixture(params=["compiled", "machine"], autouse=True)
def tier(request, monkeypatch):
    if request.param == "machine":
        monkeypatch.setattr(Machine, "_compiled", lambda *_: None)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("(between -1 1 ?x)", "-1 0 1"),
        ("(between 2 1 ?x)", ""),
        ("(member ?x (0 2 5/2 a)) (between 1 3 ?x)", "2"),
        ("(once (between 5 inf ?x) (> (* ?x ?x) 40))", "7"),
        ("(once (between 5 1000000000000 ?x))", "5"),
        ("(reverse (a (b c) d) ?x)", "(d (b c) a)"),
        ("(reverse ?x (a b))", "(b a)"),
        ("(reverse a ?x)", ""),
        ("(is ?x (+ (^ 2 10) (** 2 -1) (^ 8/27 2/3) (^ -8 1/3)))", "18413/18"),
        ("(or (is ?x (^ 2 1/2)) (is ?x (^ 0 -1)) (is ?x (^ -4 1/2)))", ""),
        ("(sum ?w (weight ?_ ?w) ?x)", "9/2"),
        ("(sum (* 2 ?w) (and (heavy ?h) (weight ?h ?w)) ?x)", "8"),
        ("(sum ?w (weight d ?w) ?x)", "0"),
        ("(min ?w (weight ?_ ?w) ?x)", "1/2"),
        ("(max (?w ?n) (weight ?n ?w) ?x)", "(2 b)"),
        ("(max (- ?w) (weight ?_ ?w) ?x)", "-1/2"),
        ("(max ?w (weight d ?w) ?x)", ""),
        ("(= ?g (weight ?_ ?w)) (sum ?w ?g ?x)", "9/2"),
        ("(call (heavy ?x))", "a b"),
        ("(= ?g (and (weight ?x ?_) (not (heavy ?x)))) (call ?g)", "c"),
        ("(= ?l (f)) (= ?g (or (= ?l (f :a 1)))) (call ?g) (= ?x ?l)", "(f :a 1)"),
        ("(= ?g (!= ?x a)) (call ?g) (heavy ?x)", "b"),
        ("(map double (1 2) ?x)", "(2 4)"),
        ("(map (append (a)) ((b) ()) ?x)", "((a b) (a))"),
        ("(setof ?y (closure edge a ?y) ?x)", "(a b c)"),
        ("(setof ?y (far a ?y) ?x)", "(a b c)"),
        ("(score a ?x)", "5"),
        ("(member ?x (1 5)) (score a ?x)", "5"),
        ("(score ?x 2)", "b"),
        ("(in ?n 1 2) (length ?x ?n) (map double (3) ?x)", "(6)"),
    ],
)
def test_a_body_has_these_answers_and_a_proof_of_each(body, expected):
    program = BASE.extend(f"(<- (test ?x) {body})")
    assert [answer["x"] for answer in program.query("(test ?x)")] == list(read(f"({expected})"))
    proofs = [str(proof) for _, proof in why(program.session(), "(test ?x)")]
    assert len(proofs) == len(read(f"({expected})")) and "unproved" not in "".join(proofs)
    assert why_not(program.session(), "(test ?x)").holds == bool(expected)


def test_an_aggregates_own_variables_are_not_part_of_an_answer():
    assert list(map(dict, BASE.query("(max ?w (weight ?n ?w) ?most)"))) == [{"most": 2}]


def test_two_unknown_lists_are_reversed_at_every_length():
    assert (
        str(list(islice(BASE.query("(reverse ?a ?b)"), 3))[-1]) == "?a = (?_0 ?_1), ?b = (?_1 ?_0)"
    )


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("(between 1 ?n ?x)", r"needs a value for \?n"),
        ("(between 1 ten ?x)", "needs an integer, not ten"),
        ("(call ?g)", "needs to know its goal"),
        ("(call 3)", "expected a goal"),
        ("(= ?g (wieght a ?w)) (call ?g)", "did you mean weight"),
        ("(sum ?n (weight ?n ?_) ?s)", "needs a number, not a"),
        ("(min ?y (weight ?_ ?_) ?s)", r"needs a value for \?y"),
        ("(is ?x (^ 2 3 4))", "cannot take 3"),
    ],
)
def test_misuse_is_named(goal, message):
    with pytest.raises(RuleError, match=message):
        list(BASE.extend(f"(<- (test) {goal})").query("(test)"))


def test_a_power_too_large_to_hold_is_refused_at_once():
    with pytest.raises(BudgetExceeded, match="bits"):
        list(BASE.query("(is ?x (^ 10 (^ 10 30)))"))


@pytest.mark.parametrize(
    "head",
    [
        "between a b",
        "sum a b",
        "min (x) b",
        "max 1 2",
        "in a b",
        "reverse a",
        "absent a",
        "#= a",
        "call",
        "label",
        "symbol",
        "number",
        "distinct",
        "tabled",
    ],
)
def test_a_programs_own_predicate_wins(head):
    for program, facts in [
        (f"({head} own)", {}),
        (f"(<- ({head} ?x) (= ?x own))", {}),
        (
            f"(dynamic {head.split()[0]} {len(head.split())})",
            {head.split()[0]: [read(f"({head} own)")[1:]]},
        ),
    ]:
        program = Program(f"{program} (<- (test ?x) (once ({head} ?x)))")
        assert not program.check()
        for goal in ("(test ?x)", f"({head} ?x)"):
            assert list(map(dict, program.session(facts).query(goal))) == [{"x": "own"}]


def test_a_sum_sees_a_sessions_new_facts():
    session = (
        Program("(dynamic n 1) (<- (total ?t) (sum ?n (n ?n) ?t))").cached().session({"n": [(1,)]})
    )
    assert session.rows("total", None) == [(1,)]
    assert session.extended({"n": [(2,)]}).rows("total", None) == [(3,)]


TRIPS = [
    "(<- (trip ?x ?y ?n) (trip ?x ?z ?k) (road ?z ?y ?m) (is ?n (+ ?k ?m)))",
    "(<- (trip ?x ?y ?n) (road ?x ?z ?k) (trip ?z ?y ?m) (#= ?n (+ ?k ?m)))",
    "(<- (trip ?x ?y ?n) (trip ?x ?z ?k) (trip ?z ?y ?m) (is ?n (+ ?k ?m)))",
    """(<- (trip ?x ?y ?n) (onward ?x ?y ?n))
    (<- (onward ?x ?y ?n) (trip ?x ?z ?k) (road ?z ?y ?m) (is ?n (+ ?k ?m)))""",
]


@pytest.mark.parametrize("seed", range(12))
def test_shortest_trips_are_those_of_floyd_and_warshall(seed):
    random = Random(seed)
    roads = {(random.randrange(6), random.randrange(6)): random.randint(0, 9) for _ in range(12)}
    program = Program(
        "".join(f"(road {a} {b} {n})" for (a, b), n in roads.items())
        + f"(tabled (trip ?_ ?_ min)) {TRIPS[seed % 4]} (<- (trip ?x ?y ?n) (road ?x ?y ?n))"
    )
    for via in range(6):
        for (a, b), n in list(roads.items()):
            for (c, d), m in list(roads.items()):
                if b == via == c:
                    roads[a, d] = min(roads.get((a, d), n + m), n + m)
    found = [(it["x"], it["y"], it["n"]) for it in program.query("(trip ?x ?y ?n)")]
    assert sorted(found) == sorted((a, b, n) for (a, b), n in roads.items())
    a, b, n = found[-1]
    assert program.session().rows("trip", a, b, None) == [(a, b, n)]
    assert "unproved" not in str(next(why(program.session(), ("trip", a, b, n)))[1])
    assert why_not(program.session(), ("trip", a, b, n + 1)).reason == f"the min is {n}"


def test_a_cycle_that_keeps_improving_runs_out_of_budget():
    program = Program(f"(road a a -1) (tabled (trip ?_ ?_ min)) (trip a a 0) {TRIPS[0]}")
    with pytest.raises(BudgetExceeded):
        list(program.query("(trip a a ?n)", budget=20_000))


def test_a_faulty_declaration_is_warned_of():
    faults = Program("(p 1 2) (tabled (p ?_ least)) (tabled (q ?_ min))").check()
    assert ["min or max" in faults[0].message, faults[1].message] == [
        True,
        "q/2 is tabled but has no clauses",
    ]
