"""Random programs mean the same on the engine, the machine alone, the reference and a fixpoint."""

import os
from itertools import product
from random import Random

import pytest

from groundo.relations import Features, InstantiationError, Program, reference
from groundo.relations.engine.ground import is_plain
from groundo.relations.engine.running.machine import Machine
from groundo.relations.explain import why, why_not
from groundo.relations.session import parse_goal
from groundo.relations.sexp import read
from groundo.relations.terms import variables

BATCHES = int(os.environ.get("GROUNDO_BATCHES", 3))
ATOMS = ["a", "b", "1", "2"]
VARIABLES = ["?x", "?y", "?z"]


def term(random, names, depth=1):
    if not depth or random.random() < 0.75:
        return random.choice(names if names and random.random() < 0.7 else ATOMS)
    first, second = term(random, names, depth - 1), term(random, names, depth - 1)
    shapes = ["()", "(f {})", "({} {})", "({} . {})", "(f :k {})", "(f :k {} :j {})", "(f)"]
    return random.choice(shapes).format(first, second)


def goal(random, callable, depth):
    def terms():
        return term(random, VARIABLES)

    def inner():
        return goal(random, callable, depth - 1)

    x, y = random.sample(VARIABLES, 2)
    simple = [
        *[lambda: f"({random.choice(callable)} {terms()} {terms()})"] * 7,
        lambda: f"({random.choice(callable)} {terms()} ?_)",
        lambda: f"(= {terms()} {terms()})",
        lambda: f"(and (p0 {x} {y}) (!= {x} {random.choice([y, *ATOMS, '(f ?_)'])}))",
        lambda: f"(member {terms()} ({terms()} {terms()} a))",
        lambda: f"(append {x} {y} (a {terms()}))",
        lambda: f"(append (a {terms()}) {x} {y})",
        lambda: f"(length (a {terms()}) {x})",
        lambda: f"(and (p0 {x} ?_) (number {x}) (is {y} (- 3 {x})))",
        lambda: f"(and (p0 {x} ?_) (integer {x}) (< {x} 2))",
    ]
    compound = [
        lambda: f"(or {inner()} {inner()})",
        lambda: f"(and {inner()} {inner()})",
        lambda: f"(not {inner()})",
        lambda: f"(if {inner()} {inner()} {inner()})",
        lambda: f"(if {inner()} {inner()})",
        lambda: f"(first {inner()} {inner()} {inner()})",
        lambda: f"(choose {x} {inner()} {inner()})",
        lambda: f"(once {inner()})",
        lambda: f"(forall {inner()} {inner()})",
        lambda: f"({random.choice(['findall', 'setof'])} {terms()} {inner()} {x})",
        lambda: f"(count {inner()} {x})",
    ]
    return random.choice(compound if depth and random.random() < 0.45 else simple)()


def layered_program(random):
    """Facts, and three predicates that each call only those before it."""
    lines = [f"(p0 {term(random, [])} {term(random, [])})" for _ in range(5)]
    for level in (1, 2, 3):
        for _ in range(random.randint(1, 3)):
            below = [f"p{i}" for i in range(level)]
            body = " ".join(goal(random, below, 2) for _ in range(random.randint(0, 2)))
            guard = "(p0 ?x ?y)" if random.random() < 0.5 else ""
            head = f"(p{level} {term(random, VARIABLES[:2])} {term(random, VARIABLES[:2])})"
            lines.append(f"(<- {head} {guard} {body})")
    return "\n".join(lines)


def engine(program, query, facts=None):
    answers = program.session(facts).solve(variables(query), parse_goal(query), lazy=False)
    return [answer.term for answer in answers]


def machine(program, query):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Machine, "_compiled", lambda *_: None)
        return engine(program, query)


@pytest.mark.parametrize("batch", range(BATCHES))
def test_the_engine_gives_the_answers_of_the_reference_in_its_order(batch):
    answered = 0
    for seed in range(batch * 20, batch * 20 + 20):
        random = Random(seed)
        text = layered_program(random)
        program = Program(text)
        for query in ["(p1 ?a ?b)", "(p2 ?a ?b)", f"(p2 {term(random, [])} ?b)", "(p3 ?a ?a)"]:
            term_ = read(query)
            try:
                found = machine(program, term_)
            except InstantiationError:
                continue
            expected = list(dict.fromkeys(reference.answers(program, variables(term_), term_)))
            assert engine(program, term_) == found == expected, f"{text}\n{query}"
            answered += bool(expected)
    assert answered > 20


@pytest.mark.parametrize("batch", range(BATCHES))
def test_a_session_with_some_facts_is_a_program_with_those_facts(batch):
    """So no guard skips a conjunction that could hold, and no session sees another's answers."""
    answered = skipped = 0
    for seed in range(batch * 30, batch * 30 + 30):
        random = Random(seed)
        lines = layered_program(random).split("\n")
        facts, rules = lines[:5], "\n".join(lines[5:])
        program = Program(f"(dynamic p0 2) {rules}").cached()
        for size in (1, 5, 2):
            some = random.sample(facts, size)
            rows = [read(fact)[1:] for fact in some]
            if not is_plain(tuple(rows)):
                continue
            whole = Program(" ".join([*some, rules]))
            for query in map(read, ["(p1 ?a ?b)", "(p2 ?a ?b)", "(p3 a ?b)"]):
                try:
                    expected = machine(whole, query)
                except InstantiationError:
                    continue
                assert engine(program, query, {"p0": rows}) == expected, f"{some}\n{rules}"
                answered += bool(expected)
            skipped += not all(program.session({"p0": rows}).state.possible)
    assert answered > 20 and skipped > 10


@pytest.mark.parametrize("seed", range(10 * BATCHES))
def test_an_extended_session_is_one_that_had_all_the_facts_from_the_start(seed):
    random = Random(seed)
    program = Program(
        """(dynamic the 3)
        (<- (q ?x a ?y) (the ?x a ?y) (not (the ?y b 1)))
        (<- (q ?x b ?n) (the ?x b ?_) (count (the ?x a ?_) ?n))
        (<- (q ?x ?name ?y) (the ?x c 2) (the ?x ?name ?y))"""
    )
    values = [1, 2, ("f", 1), ("f", 1, Features(k=1))]
    session, rows = program.session(), []
    for _ in range(6):
        more = [(random.choice(values), random.choice("abc"), random.choice(values)) for _ in "12"]
        session, rows = session.extended({"the": more}), rows + more
        expected = engine(program, read("(q ?x ?name ?y)"), {"the": rows})
        assert session.rows("q", None, None, None) == expected


@pytest.mark.parametrize("seed", range(10 * BATCHES))
def test_an_extended_session_keeps_only_the_answers_that_still_hold(seed):
    random = Random(seed)
    program = Program(
        """(dynamic the 3) (dynamic link 2)
        (<- (link ?x ?y) (the ?x a ?y))
        (<- (path ?x ?y) (link ?x ?y))
        (<- (path ?x ?z) (path ?x ?y) (link ?y ?z))
        (<- (bare ?x ?y) (the ?x b ?y) (not (the ?x c 1)))
        (<- (both ?x ?n) (bare ?x ?_) (count (path ?x ?_) ?n))
        (<- (named ?x ?name) (the ?x ?name 2))"""
    )
    session, facts = program.session(), {"the": [], "link": []}
    for _ in range(12):
        x, y, name = random.randint(1, 3), random.randint(1, 3), random.choice("abcd")
        table, row = ("link", (x, y)) if random.random() < 0.2 else ("the", (x, name, y))
        facts[table].append(row)
        session, fresh = session.extended({table: [row]}), program.session(facts)
        for name in random.sample(["link", "path", "bare", "both", "named"], 3):
            assert set(session.rows(name, None, None)) == set(fresh.rows(name, None, None))
        assert session.rows("the", None, None, None) == fresh.rows("the", None, None, None)


def test_an_extended_session_does_not_repeat_a_call_that_its_facts_leave_alone():
    program = Program("(dynamic the 2) (<- (reds ?n) (count (the ?_ red) ?n))")
    session = program.session({"the": [(n, "red") for n in range(100)]})
    assert session.rows("reds", None) == [(100,)]
    blue, red = (session.extended({"the": [(100, colour)]}) for colour in ("blue", "red"))
    assert (blue.rows("reds", None), red.rows("reds", None)) == ([(100,)], [(101,)])
    assert blue.steps < 100 <= red.steps


@pytest.mark.parametrize("seed", range(10 * BATCHES))
def test_looking_an_item_up_in_listed_facts_finds_what_a_scan_does(seed):
    random = Random(seed)
    lists = [f"({' '.join(term(random, []) for _ in range(3))})" for _ in range(4)] + ["a"]
    program = Program(
        " ".join(f"(group {random.choice(ATOMS)} {items})" for items in lists)
        + """(<- (in ?x ?name) (group ?name ?items) (member ?x ?items))
        (<- (in ?x ?n) (count (and (group a ?items) (member ?x ?items)) ?n))"""
    )
    for item in [*ATOMS, "(f)", "(f :k a)", "()"]:
        query = read(f"(in {item} ?name)")
        assert engine(program, query) == machine(program, query)


@pytest.mark.parametrize("tail", ["b", "(b)", "()", "((f :k a))"])
@pytest.mark.parametrize("item", ["a", "b", "(f)"])
def test_a_member_is_found_before_a_tail_that_may_be_no_list(item, tail):
    program = Program("(<- (in ?x ?head ?tail) (member ?x (?head . ?tail)))")
    query = read(f"(in {item} a {tail})")
    assert engine(program, query) == machine(program, query)


@pytest.mark.parametrize("absent", [None, *range(0, 40, 3)])
def test_a_conjunction_may_need_more_facts_than_a_guard_has_room_for(absent):
    wanted = " ".join(f"(has {n})" for n in range(40))
    program = Program(f"(dynamic has 1) (<- (full) (or (has all) (and {wanted})))")
    session = program.session({"has": [(n,) for n in range(40) if n != absent]})
    assert bool(session.rows("full")) == (absent is None)
    assert session.extended({"has": [("all",)]}).rows("full")


NODES = ["a", "b", "c", "d"]


def datalog(random):
    """Recursive rules as (head, positive, negative). `p` and `q` lie below `r` and `s`."""

    def atom(names, choices):
        return (random.choice(names), *random.choices(choices, k=2))

    rules = [(atom("e", NODES), [], []) for _ in range(6)]
    for heads, positive, negative in [("pq", "epq", "e"), ("rs", "epqrs", "epq")]:
        for head in heads * 3:
            body = [atom(positive, VARIABLES * 4 + NODES) for _ in range(random.randint(1, 3))]
            bound = [arg for literal in body for arg in literal[1:]]
            absent = [atom(negative, bound)] if random.random() < 0.3 else []
            rules.append((atom(head, bound), body, absent))
    return rules


def naive_fixpoint(rules):
    facts = set()
    for stratum in ("e", "pq", "rs"):
        size = None
        while size != len(facts):
            size = len(facts)
            for (head, body, absent), values in product(rules, product(NODES, repeat=3)):
                value = dict(zip(VARIABLES, values, strict=True))
                ground = [tuple(value.get(x, x) for x in a) for a in (head, *body, *absent)]
                present = [literal in facts for literal in ground[1:]]
                if head[0] in stratum and present == [True] * len(body) + [False] * len(absent):
                    facts.add(ground[0])
    return facts


def written(rules, random):
    def atom(literal):
        text = f"({' '.join(literal)})"
        disguises = [text, f"(or (= 1 2) {text} {text})", f"(if (e ?_ ?_) {text})"]
        return random.choices(disguises, [6, 1, 1])[0]

    def clause(head, body, absent):
        goals = [*map(atom, body), *(f"(not {atom(literal)})" for literal in absent)]
        return f"(<- ({' '.join(head)}) {' '.join(goals)})"

    return "\n".join(clause(*rule) for rule in rules)


@pytest.mark.parametrize("batch", range(BATCHES))
def test_recursive_programs_have_their_least_model(batch):
    derived = 0
    for seed in range(batch * 10, batch * 10 + 10):
        random = Random(seed)
        rules = datalog(random)
        facts, text = naive_fixpoint(rules), written(rules, random)
        program = Program(text)
        edges = [head[1:] for head, _, _ in rules[:6]]
        dynamic = Program(f"(dynamic e 2) {written(rules[6:], random)}")
        session = dynamic.session({"e": edges}) if seed % 2 else program.session()
        for name, first in product("sqrp", [random.choice(NODES), None]):
            expected = sorted(f[1:] for f in facts if f[0] == name and first in (None, f[1]))
            assert sorted(session.rows(name, first, None)) == expected, text
            derived += len(expected)
        expected = sorted(fact[1:] for fact in facts if fact[0] == "s")
        assert sorted(machine(program, read("(s ?a ?b)"))) == expected, text
        assert not session.state.general
    assert derived > 10


@pytest.mark.parametrize("batch", range(BATCHES))
def test_every_answer_has_a_proof_and_every_failure_a_reason(batch):
    for seed in range(batch * 20, batch * 20 + 20):
        text = layered_program(Random(seed))
        program = Program(text)
        for query in ["(p2 ?a ?b)", "(p3 a ?b)"]:
            try:
                answers = list(program.query(query))
            except InstantiationError:
                continue
            proved = list(why(program.session(), query))
            assert [answer for answer, _ in proved] == answers, text
            assert not any("unproved" in str(proof) for _, proof in proved), text
            assert why_not(program.session(), query).holds == bool(answers), text
