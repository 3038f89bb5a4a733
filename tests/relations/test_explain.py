import json
from itertools import islice
from random import Random

import pytest

from groundo.relations import Program
from groundo.relations.explain import why, why_not

PROGRAM = Program(
    """(edge a b) (edge b c) (edge c d) (edge d a) (edge a c) (closed c)
(<- (path ?x ?y) (path ?x ?z) (edge ?z ?y))
(<- (path ?x ?y) (edge ?x ?y))
(<- (open ?x ?y) (edge ?x ?y) (not (closed ?y)))
(<- (kind ?x ?k) (first (and (closed ?x) (= ?k shut)) (and (edge ?x ?_) (= ?k free))))
(<- (fan ?x ?n) (count (edge ?x ?_) ?n))
(<- (nat 0)) (<- (nat ?n) (nat ?m) (is ?n (+ ?m 1)))
(<- (twice 0)) (<- (twice ?n) (> ?n 0) (is ?m (- ?n 1)) (twice ?m) (twice ?m))
(<- (start ?x) (if (edge ?x ?_) (= ?x b))) (same ?x ?x)
(dynamic seen 1)""",
    "g.rules",
)


def proof(goal, program=PROGRAM):
    return next(why(program.session(), goal))[1]


def outline(node):
    return (node.goal, *map(outline, node.children)) if node.children else node.goal


def nodes(node):
    return [node, *(below for child in node.children for below in nodes(child))]


def test_a_proof_takes_the_shortest_way():
    assert outline(proof("(path a d)")) == (
        "(path a d)",
        ("(path a c)", "(edge a c)"),
        "(edge c d)",
    )
    assert [node.place for node in nodes(proof("(path a d)"))] == [
        f"g.rules:{n}" for n in (2, 3, 1, 1)
    ]


@pytest.mark.parametrize("seed", range(8))
def test_a_path_is_proved_with_as_few_edges_as_breadth_first_search_needs(seed):
    random = Random(seed)
    edges = {(random.randrange(9), random.randrange(9)) for _ in range(16)} | {(0, 1)}
    program = Program(
        "".join(f"(edge {a} {b})" for a, b in sorted(edges))
        + "(<- (path ?x ?y) (or (and (path ?x ?z) (edge ?z ?y)) (edge ?x ?y)))"
    )
    distance, level = {}, {0}
    for steps in range(1, 10):
        level = {b for a, b in edges if a in level} - distance.keys()
        distance |= dict.fromkeys(level, steps)
    proofs = why(program.session(), "(path 0 ?y)")
    assert {a["y"]: sum(n.reason == "fact" for n in nodes(p)) for a, p in proofs} == distance


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("(open a ?y)", ("(open a b)", "(edge a b)", "(not (closed b))")),
        (
            "(kind b ?k)",
            ("(kind b free)", "(not (closed b))", "(edge b c)"),
        ),
        ("(fan a ?n)", ("(fan a 2)", "(edge a b)", "(edge a c)", "(count (edge a ?_) 2)")),
        ("(same ?x ?y)", "(same ?_0 ?_0)"),
        ("(edge a ?x) (closed ?x)", ("all of", "(edge a c)", "(closed c)")),
    ],
)
def test_proofs_of_each_kind_of_goal(goal, expected):
    assert outline(proof(goal)) == expected


def test_answers_of_an_endless_relation_have_proofs():
    proofs = [tree for _, tree in islice(why(PROGRAM.session(), "(nat ?n)"), 3)]
    assert [n.goal for n in nodes(proofs[2]) if "nat" in n.goal] == [
        "(nat 2)",
        "(nat 1)",
        "(nat 0)",
    ]


def test_a_proof_is_shared_and_cut_off_rather_than_huge():
    found = nodes(proof("(twice 300)"))
    assert len(found) < 500
    assert {"as above", "ask why to see more"} <= {node.reason for node in found}
    assert json.loads(json.dumps(found[0].to_json()))["goal"] == "(twice 300)"


def test_session_facts_are_given():
    assert next(why(PROGRAM.session({"seen": [("a",)]}), "(seen ?x)"))[1].reason == "given"


@pytest.mark.parametrize(
    ("goal", "failing", "holding"),
    [
        ("(open b ?y)", "(not (closed c))", "(closed c)"),
        ("(edge a d)", "(edge a d)", "(edge a b)"),
        ("(path a z)", "(edge b z)", "(path a b)"),
        ("(kind c odd)", "(= odd shut)", "(closed c)"),
        ("(start a)", "(= a b)", "(edge a b)"),
        ("(edge a ?x) (edge ?x d) (= ?x b)", "(= c b)", "(edge c d)"),
    ],
)
def test_why_not_marks_the_goal_that_failed(goal, failing, holding):
    found = [(node.goal, node.holds) for node in nodes(why_not(PROGRAM.session(), goal))]
    assert not found[0][1]
    assert (failing, False) in found
    assert (holding, True) in found


def test_why_not_tries_every_clause_that_could_apply():
    tried = why_not(PROGRAM.session(), "(path z a)").children
    assert [clause.place for clause in tried] == ["g.rules:2", "g.rules:3"]


def test_why_not_gives_an_aggregates_value():
    assert nodes(why_not(PROGRAM.session(), "(fan a 3)"))[-1].reason == "it finds 2"


def test_why_not_proves_what_holds():
    assert why_not(PROGRAM.session(), "(path a d)") == proof("(path a d)")
