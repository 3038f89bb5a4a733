"""What each construct means, on the compiled tier and on the machine alone."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import islice

import pytest

from groundo.relations import (
    BudgetExceeded,
    InstantiationError,
    Program,
    RuleError,
    function_relation,
)
from groundo.relations.engine.running.machine import Machine
from groundo.relations.engine.running.state import MAX_NESTING
from groundo.relations.sexp import read, show

BASE = Program("""
(n 1) (n 2) (n 3)
(age ann 7) (age bob 9) (age cy 7)
(edge a b) (edge b c) (edge c a) (edge c d)
(<- (path ?x ?y) (path ?x ?z) (edge ?z ?y))
(<- (path ?x ?y) (edge ?x ?y))
(<- (app () ?l ?l))
(<- (app (?h . ?t) ?l (?h . ?r)) (app ?t ?l ?r))
(<- (nat 0))
(<- (nat ?n) (nat ?m) (is ?n (+ ?m 1)))
(<- (peano z))
(<- (peano (s ?n)) (peano ?n))
(<- (size ?x 1) (atom ?x))
(<- (size (sum ?parts) ?n) (findall ?k (and (member ?p ?parts) (size ?p ?k)) ?ks) (total ?ks ?n))
(<- (total () 0))
(<- (total (?k . ?ks) ?n) (total ?ks ?m) (is ?n (+ ?k ?m)))
(<- (liar) (not (liar)))
(same ?x ?x)
(word dog :number one) (word dogs :number many) (word sheep)
(holds (q :kind apple :owner sam) 3) (holds (q :kind pear) 4)
""")


@pytest.fixture(params=["compiled", "machine"])
def tier(request, monkeypatch):
    if request.param == "machine":
        monkeypatch.setattr(Machine, "_compiled", lambda *_: None)
    return request.param


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("(n ?x) (> ?x 1)", "2 3"),
        ("(or (n ?x) (= ?x 0))", "1 2 3 0"),
        ("(or (= ?a 1) (= ?b 2)) (= ?a 5) (= ?x (?a ?b))", "(5 2)"),
        ("(or (= ?y (f ?a)) (= ?y (g ?a 1))) (n ?a) (< ?a 2) (= ?x ?y)", "(f 1) (g 1 1)"),
        ("(age ?x ?a) (not (age ?o ?a) (!= ?o ?x))", "bob"),
        ("(if (age ?x 7) (n 1) (= ?x none))", "ann cy"),
        ("(if (age ?x 8) (n 1) (= ?x none))", "none"),
        ("(n ?x) (if (> ?x 1) (< ?x 3))", "1 2"),
        ("(first (age ?x 8) (age ?x 7) (age ?x 9))", "ann cy"),
        ("(= ?x bob) (first (age ?x 7) (age ?x 9))", "bob"),
        ("(= ?x bob) (choose ?x (age ?x 7) (age ?x 9))", ""),
        ("(choose ?x (n ?x)) (choose ?x (age ?x 7) (n ?x))", ""),
        ("(choose (?x ?a) (age ?x 8) (and (age ?x ?a) (> ?a 7)))", "bob"),
        ("(once (n ?x) (> ?x 1))", "2"),
        ("(n ?x) (forall (n ?y) (<= ?y ?x))", "3"),
        ("(findall ?a (age ?_ ?a) ?x)", "(7 9 7)"),
        ("(setof ?a (member ?a (b (a) 2 a 1/2 2)) ?x)", "(1/2 2 a b (a))"),
        ("(setof ?a (age zed ?a) ?x)", "()"),
        ("(count (age ?_ 7) ?x)", "2"),
        ("(count (path ?_ ?_) ?x)", "12"),
        ("(is ?x (+ 1 (* 2 (/ 3 4)) (- 1)))", "3/2"),
        ("(is ?x (max (floor 7/2) (ceiling 7/2) (mod 7 4) (abs -2) (min 9 1)))", "4"),
        ("(is ?x (/ 1 0))", ""),
        ("(n ?x) (is 4 (* ?x ?x))", "2"),
        ("(n ?x) (member ?x (3 1))", "1 3"),
        ("(member (?x 2) ((a 1) (b 2) c))", "b"),
        ("(append (a) (b c) ?x)", "(a b c)"),
        ("(append ?x (?_) (a b c))", "(a b)"),
        ("(length (a b) ?x)", "2"),
        ("(length ?x 2) (= ?x (a . ?t)) (= ?t (b))", "(a b)"),
        ("(member ?x (a 1 1/2 (b))) (number ?x)", "1 1/2"),
        ("(member ?x (a 1 1/2 (b))) (or (integer ?x) (atom ?x))", "a 1"),
        ("(= (?_ ?_ . ?x) (a b c d))", "(c d)"),
        ("(= ?x (f ?x))", ""),
        ("(!= ?x 2) (n ?x)", "1 3"),
        ("(member ?x ((f 1) (g 1))) (!= ?x (f ?_))", "(g 1)"),
        ("(app (a b) (c) ?x)", "(a b c)"),
        ("(app (a) ?t ?x) (= ?t (z))", "(a z)"),
        ("(same ?x ?y) (n ?y)", "1 2 3"),
        ("(size (sum (a (sum (b c)))) ?x)", "3"),
        ("(word ?x :number many)", "dogs sheep"),
        ("(word dog :number ?x)", "one"),
        ("(holds (q :owner sam) ?x)", "3 4"),
        ("(holds (q :owner tom) ?x)", "4"),
        ("(holds (q) ?x)", "3 4"),
        ("(holds (q :kind ?x) 3)", "apple"),
    ],
)
def test_a_body_has_these_answers_in_this_order(tier, body, expected):
    program = BASE.extend(f"(<- (test ?x) {body})")
    assert [answer["x"] for answer in program.query("(test ?x)")] == list(read(f"({expected})"))
    assert program.session().rows("test", None) == [(x,) for x in read(f"({expected})")]


def test_left_recursion_over_a_cycle_gives_each_answer_once(tier):
    assert sorted(answer["y"] for answer in BASE.query("(path a ?y)")) == ["a", "b", "c", "d"]


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("(nat ?n)", ["?n = 0", "?n = 1", "?n = 2"]),
        ("(peano ?n)", ["?n = z", "?n = (s z)", "?n = (s (s z))"]),
        ("(app ?a (z) ?b)", ["?a = (), ?b = (z)", "?a = (?_0), ?b = (?_0 z)"]),
        ("(length ?l ?n)", ["?l = (), ?n = 0", "?l = (?_0), ?n = 1"]),
        ("(or (and (nat ?n) (< ?n 0)) (path c ?n)) (= ?n d)", ["?n = d"]),
        ("(once (nat ?n) (> ?n 4))", ["?n = 5"]),
    ],
)
def test_endless_streams_are_lazy_and_fair(goal, expected):
    assert list(map(str, islice(BASE.query(goal), len(expected)))) == expected


def test_a_question_without_variables_ends_at_its_first_proof():
    assert list(map(str, BASE.query("(nat 4)"))) == ["yes"]


def test_a_number_of_any_length_is_printed():
    assert show(Fraction(10**5000, 3)) == "1" + "0" * 5000 + "/3"


def test_an_answer_keeps_its_constraints():
    (answer,) = BASE.query("(!= (?x ?y) (1 2)) (= ?x 1)")
    assert str(answer) == "?x = 1, (!= ?y 2)"
    assert pickle.loads(pickle.dumps(answer)) == answer


@pytest.mark.parametrize(
    "rules",
    [
        "(up 0) (<- (up ?n) (up ?m) (is ?n (+ ?m 1)))",
        "(up 2) (<- (up ?n) (up ?m) (is ?n (* ?m ?m)))",
        "(up z) (<- (up (s ?n)) (up ?n))",
        "(up z) (<- (up (?n ?n)) (up ?n))",
        "(<- (up ?n) (up (s ?n)))",
        f"(d () z) (<- (d (?_ . ?t) (?r ?r)) (d ?t ?r)) (<- (up ?n) (d ({'a ' * 38}) ?n))",
        f"(d 0) (d 1) (d 2) (d 3) (<- (up ?n) (count (and {'(d ?_) ' * 30}) ?n))",
        "(up ()) (<- (up (a . ?l)) (up ?l))",
        "(up ()) (<- (up (?_ . ?l)) (up ?l))",
        "(<- (up ?n) (= ?n 0) (down z)) (<- (down ?n) (not (down (s ?n))))",
    ],
)
def test_a_runaway_ends(rules):
    with pytest.raises(BudgetExceeded):
        Program(rules).session(budget=20_000).rows("up", None)


def test_a_call_cannot_depend_on_its_own_negation(tier):
    with pytest.raises(RuleError, match=r"\(liar\) depends on itself"):
        list(BASE.query("(liar)"))


def test_nor_can_one_that_builds_terms(tier):
    with pytest.raises(RuleError, match="depends on itself"):
        list(Program("(<- (liar (s ?x)) (not (liar (s ?x))))").query("(liar ?y)"))


def test_a_session_has_its_own_facts():
    program = Program(
        "(dynamic word 2) (<- (pair ?a ?b) (word ?i ?a) (is ?j (+ ?i 1)) (word ?j ?b))"
    )
    session = program.session({"word": [(1, "a"), (Fraction(2), "b"), (3, ["c"])]})
    assert session.rows("pair", None, None) == [("a", "b"), ("b", ("c",))]
    assert session.rows("pair", None, "b") == [("a", "b")]
    assert session.steps > 0
    assert program.session().rows("pair", None, None) == []


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"wrod": []}, "did you mean word"),
        ({"word": [(1,)]}, "word/1 is not declared"),
        ({"word": ["ab"]}, "must be a tuple"),
    ],
)
def test_bad_session_facts_are_named(facts, message):
    with pytest.raises(RuleError, match=message):
        Program("(dynamic word 2)").session(facts)


def test_a_rule_is_skipped_only_where_its_facts_are_missing():
    asked = []
    program = Program(
        """(dynamic word 2) (strong most) (strong best)
        (<- (marked ?i ?words) (word ?i ?w) (member ?w ?words))
        (<- (hit ?i) (noted a) (marked ?i (more less)))
        (<- (hit ?i) (noted b) (word ?i ?w) (strong ?w) (not (marked ?_ (no))))"""
    ).with_functions({"noted": function_relation(lambda x: not asked.append(x), inputs=1)})
    words = [["few"], ["few", "less"], ["best"], ["best", "no"]]
    found = [program.session({"word": list(enumerate(w))}).rows("hit", None) for w in words]
    assert (found, asked) == ([[], [(1,)], [(0,)], []], ["a", "b", "b"])


def test_an_undefined_relation_is_reported_whatever_the_facts():
    program = Program("(dynamic word 1) (<- (a) (b) (word rare)) (<- (b) (missing))")
    with pytest.raises(RuleError, match="no relation missing"):
        program.session().rows("a")


def test_functions(tier):
    program = BASE.with_functions(
        {
            "letter": function_relation(lambda word: enumerate(word), inputs=1),
            "odd": function_relation(lambda n: n % 2 == 1, inputs=1),
        }
    )
    assert [a["c"] for a in program.query("(letter abcd ?i ?c) (odd ?i)")] == ["b", "d"]
    with pytest.raises(InstantiationError, match=r"argument 1, \?w"):
        list(program.query("(letter ?w 0 a)"))
    with pytest.raises(RuleError, match="a tuple of 1"):
        list(program.query("(letter ab ?x)"))


def test_long_bodies_and_many_branches():
    chain = " ".join(f"(next ?v{i} ?v{i + 1}) (!= ?v{i} ?v{i + 1})" for i in range(45))
    options = " ".join(f"(next {i + 50} ?x)" for i in range(70))
    program = Program(
        " ".join(f"(next {i} {i + 1})" for i in range(46))
        + f"(<- (far ?v0 ?v45) {chain}) (<- (near ?v0) (next ?v0 ?_) (not {chain}))"
        + f"(<- (pick ?x) (first {options} (next 3 ?x)))"
    )
    session = program.session()
    assert session.rows("far", None, None) == [(0, 45), (1, 46)]
    assert len(session.rows("near", None)) == 44
    assert session.rows("pick", None) == [(4,)]
    assert not session.state.general


def test_deep_recursion_needs_no_python_stack():
    program = Program("(down 0) (<- (down ?n) (> ?n 0) (is ?m (- ?n 1)) (down ?m))")
    assert program.session().rows("down", sys.getrecursionlimit() * 5)


@pytest.mark.parametrize("length", [0, 1, 40, 41, 300])
def test_recursion_down_a_list_of_any_length(tier, length):
    numbers = tuple(range(length))
    assert BASE.session().rows("total", numbers, None) == [(numbers, sum(numbers))]
    assert len(BASE.session().rows("app", None, None, numbers[:50])) == min(length, 50) + 1


def test_errors_give_the_place(tier):
    program = Program("(colour red)\n(<- (a ?x) (color ?x))\n(<- (b ?x) (< ?x 2))", "my.rules")
    with pytest.raises(RuleError, match=r"my.rules:2:12: no relation color/1; did you mean colour"):
        list(program.query("(a ?x)"))
    with pytest.raises(InstantiationError, match=r"my.rules:3:12: .* needs a value for \?x"):
        list(program.query("(b ?y)"))
    with pytest.raises(RuleError, match="needs a number, not red"):
        list(program.query("(b red)"))


def test_a_goal_inside_choose_keeps_its_place_and_its_variable_stays_inside():
    (fault,) = Program("(<- (a ?x)\n  (choose ?x (= ?x 1)\n    (and (b ?x))))").check()
    assert (fault.place.line, fault.place.column) == (3, 10)
    assert list(map(dict, BASE.query("(choose ?x (age ?x 9))"))) == [{"x": "bob"}]


def test_check_lists_undefined_relations_and_singletons():
    faults = Program("(n 1)\n(<- (a ?x ?_unused) (n ?x 1) (n ?typo))").check()
    assert [(f.place.line, f.place.column, f.message.split(";")[0]) for f in faults] == [
        (2, 21, "no relation n/2"),
        (2, 33, "?typo appears only once"),
    ]


def test_rows_are_ground():
    with pytest.raises(InstantiationError, match="not ground"):
        BASE.session().rows("same", None, None)


def test_facts_keep_their_features():
    assert [show(form.term) for form in BASE.facts("word")][:1] == ["(word dog :number one)"]


def test_a_program_may_define_its_own_library_predicates():
    assert Program("(member ann club)").session().rows("member", None, "club") == [("ann", "club")]


def test_text_in_a_rule_is_never_code():
    hostile = "'); {0} \\\"\\n raise SystemExit #"
    program = Program(f'(<- ("{hostile}" ?x) (or (= ?x "{hostile}") (= ?x 1)) (atom ?x))')
    name = read(f'"{hostile}"')
    assert program.session().rows(name, None) == [(name,)]


def test_programs_are_shared_by_threads_and_pickled():
    program = pickle.loads(pickle.dumps(BASE))
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: program.session().rows("path", None, None), range(16)))
    assert results == [BASE.session().rows("path", None, None)] * 16


def test_recursion_through_negation_nests_as_deeply_in_every_build():
    program = Program("(<- (odd ?n) (> ?n 0) (is ?m (- ?n 1)) (not (odd ?m)))")
    assert program.session().rows("odd", 301) == [(301,)]
    with pytest.raises(BudgetExceeded, match="too deeply"):
        program.session().rows("odd", MAX_NESTING + 1)


def test_a_literal_table_gives_each_row_with_the_known_item_in_order(tier):
    program = Program("""
        (<- (sides ?shape ?all)
            (findall ?n (member (?n ?shape) ((4 kite) (3 wedge) (5 kite) (4 kite) (1 2))) ?all))""")
    found = [program.session().rows("sides", it, None)[0][1] for it in ("kite", 2, "ring", (2,))]
    assert found == [(4, 5, 4), (1,), (), ()]
