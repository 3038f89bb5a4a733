"""Unification merges features, so the order of pure goals never changes their answers."""

import os
from itertools import permutations
from random import Random

import kanren
import pytest
from kanren import run, var

from groundo.relations import Features, Program, reference
from groundo.relations.engine.cells import freeze, thaw
from groundo.relations.explain import why, why_not
from groundo.relations.goals import Translation, eq
from groundo.relations.sexp import read, show
from groundo.relations.terms import Var

BATCHES = int(os.environ.get("GROUNDO_BATCHES", 3))
RULES = """
(same ?x ?x) (has-b (f :b 1)) (wraps (g ?x) ?x) (kind (f :a 1)) (kind (f :a 2 :b (f))) (kind (f))
(<- (unlike ?x ?y) (!= ?x ?y))
(<- (gets-a ?x ?v) (= ?x (f :a ?v)))
(<- (item ?x (?x . ?_))) (<- (item ?x (?_ . ?t)) (item ?x ?t))
(<- (linked ?x ?y) (same ?x ?y)) (<- (linked ?x ?y) (linked ?y ?x))
"""
PROGRAM = Program(RULES)
XYZ = (Var("x"), Var("y"), Var("z"))


def values(program, goal):
    return {freeze(thaw(tuple(a.get(v.name, v) for v in XYZ), {}), {}) for a in program.query(goal)}


@pytest.mark.parametrize(
    ("goals", "expected"),
    [
        ("(= ?x (f :a 1)) (= ?x (f :b 2))", "(f :a 1 :b 2)"),
        ("(= ?x (f :a 1)) (= ?x (f :b 2)) (= ?x (f :b 3))", ""),
        ("(= ?x (f)) (= ?x (f :a 1)) (= ?x (f :a 2))", ""),
        ("(= ?x (g (f :k (h :a 1)))) (= ?x (g (f :k (h :b 2))))", "(g (f :k (h :a 1 :b 2)))"),
        ("(= ?x (f)) (= ?y (f)) (same ?x ?y) (gets-a ?y 1)", "(f :a 1)"),
        ("(= ?x (g (f))) (wraps ?x ?y) (has-b ?y)", "(g (f :b 1))"),
        ("(= ?x (a b)) (= ?x (a . ?y)) (= ?y (b :k 1))", "(a b :k 1)"),
        ("(= ?x (f :b 1)) (kind ?x)", "(f :a 1 :b 1) (f :b 1)"),
        ("(= ?x (f)) (member ?x ((f :a 1) (g) (f)))", "(f :a 1) (f)"),
        ("(= ?x (f)) (item ?x ((f) (f :a 1)))", "(f :a 1) (f)"),
        ("(= ?x (f)) (= ?x (f :a ?x))", ""),
        ("(= ?x (f :a 1)) (!= ?x (f :b 2)) (= ?x (f :b 3))", "(f :a 1 :b 3)"),
        ("(= ?x (f :a 1)) (!= ?x (f :b 2))", ""),
        ("(= (?x ?y) ((f) (f))) (unlike ?x ?y) (= (?x ?y) ((f :a 1) (f :a 2)))", "(f :a 1)"),
        ("(= ?x (f)) (absent 2 ?x) (kind ?x)", "(f :a 1) (f)"),
    ],
)
def test_in_any_order_as_a_query_and_as_a_rule(goals, expected):
    expected = set(read(f"({expected})"))
    for order in permutations(read(f"({goals})")):
        program = Program(RULES + as_rules(order))
        assert {answer["x"] for answer in program.query(("and", *order))} == expected, order
        assert {row[0] for row in program.session().rows("x-of", None)} == expected, order


def as_rules(goals):
    body = " ".join(map(show, goals))
    return f"(<- (x-of ?x) {body}) (<- (all ?x ?y ?z) {body})"


def term(random, depth=2):
    if not depth or random.random() < 0.3:
        return random.choice(["?x", "?y", "?z", "?x", "?y", "1", "2"])
    a, b = term(random, depth - 1), term(random, depth - 1)
    shapes = ["(f)", "(f)", "(f :a {})", "(f :b {})", "(f :a {} :b {})", "(g {})", "(f . ?z)"]
    return random.choice(shapes).format(a, b)


def goal(random, forms):
    names = random.sample(["?x", "?y", "?z"], 2)
    return read(random.choice(forms).format(*names, a=term(random), b=term(random)))


CALLS = ["(same {0} {1})", "(has-b {0})", "(wraps {0} {1})", "(kind {0})", "(gets-a {0} {a})"]
EQUATIONS = ["(= {0} {a})"] * 4 + ["(= {0} {1})", "(= {a} {b})"]
OTHERS = ["(item {0} ({a} {b}))", "(member {0} ({a} {1}))", "(!= {0} {a})", "(!= {0} {1})"]


@pytest.mark.parametrize("batch", range(BATCHES))
def test_permuting_pure_goals_leaves_the_answers_of_the_reference(batch):
    merged = 0
    for seed in range(batch * 60, batch * 60 + 60):
        random = Random(seed)
        goals = [goal(random, EQUATIONS * 2 + CALLS + OTHERS) for _ in range(random.randint(2, 4))]
        expected = set(reference.answers(PROGRAM, XYZ, ("and", *goals)))
        for _ in range(4):
            random.shuffle(goals)
            program = Program(RULES + as_rules(goals))
            assert values(program, ("and", *goals)) == expected, goals
            assert values(program, "(all ?x ?y ?z)") == expected, goals
        proved = list(why(program.session(), "(all ?x ?y ?z)"))
        assert bool(proved) == bool(expected) == why_not(program.session(), "(all ?x ?y ?z)").holds
        assert not any("unproved" in str(proof) for _, proof in proved), goals
        merged += "Features" in repr(expected)
    assert merged > 5


@pytest.mark.parametrize("batch", range(BATCHES))
def test_tables_keep_lists_that_were_unified_together(batch):
    for seed in range(batch * 30, batch * 30 + 30):
        random = Random(seed)
        goals = [goal(random, EQUATIONS) for _ in range(3)]
        expected = values(PROGRAM, ("and", *goals, read("(same ?x ?y)")))
        goals.insert(random.randrange(4), read("(linked ?x ?y)"))
        assert values(PROGRAM, ("and", *goals)) == expected, goals


@pytest.mark.parametrize("batch", range(BATCHES))
def test_kanren_goals_merge_as_rules_do(batch):
    for seed in range(batch * 60, batch * 60 + 60):
        random = Random(seed)
        goals = [goal(random, EQUATIONS * 2 + CALLS) for _ in range(random.randint(2, 5))]
        translation = Translation()
        template, theirs = translation.outward((XYZ, tuple(goals)))
        made = [(eq if name == "=" else PROGRAM.goal(name))(*args) for name, *args in theirs]
        found = {
            freeze(thaw(Translation().inward(it, {}), {}), {}) for it in run(0, template, *made)
        }
        assert found == values(PROGRAM, ("and", *goals)), goals


@pytest.mark.parametrize("equal", [eq, kanren.eq, PROGRAM.goal("same")])
def test_any_eq_merges_in_any_order(equal):
    x, y = var(), var()
    a, b, c = ("f", Features(a=1)), ("f", Features(b=2)), ("f", Features(b=3))
    for order in permutations([equal(x, a), equal(y, b), equal(("g", x), ("g", y)), equal(x, c)]):
        assert run(0, x, *order) == ()
    for order in permutations([equal(x, a), equal(y, x), equal(y, b)]):
        assert run(0, x, *order) == (("f", Features(a=1, b=2)),)
    assert run(0, y, equal(x, a), equal(y, a), equal(x, b), equal(y, c)) == (
        ("f", Features(a=1, b=3)),
    )


def test_a_pattern_that_adds_nothing_stays_in_compiled_code():
    session = Program(
        "(tree (np dog :n one :case any)) (<- (n ?n) (tree ?t) (= ?t (np ?_ :n ?n)))"
    ).session()
    assert session.rows("n", None) == [("one",)]
    assert not session.state.general


def test_a_difference_between_equal_lists_still_ends_a_recursion():
    program = Program("""(next (n :id 1) (n :id 2)) (next (n :id 2) (n :id 1))
        (new ?_ ()) (<- (new ?x (?y . ?seen)) (!= ?x ?y) (new ?x ?seen))
        (walk ?_ ?seen ?seen)
        (<- (walk ?x ?seen ?all) (next ?x ?y) (new ?y ?seen) (walk ?y (?y . ?seen) ?all))""")
    assert len(list(program.query("(walk (n :id 1) () ?all)"))) == 3
    assert len(list(program.query("(walk (n) () ?all)"))) == 5
