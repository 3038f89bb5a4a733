"""The programs on which the engine is timed. Every system runs the very same clauses."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Workload:
    """Find every answer to `query`, or the first few up to a `limit`, here and on some `peers`.

    SWI-Prolog tables just the predicates in `tabled`.
    """

    name: str
    rules: str
    query: str
    tabled: tuple[str, ...] = ()
    peers: tuple[str, ...] = ("kanren", "prolog")
    limit: int | None = None


def naive_reverse(length: int) -> Workload:
    rules = """
    (<- (app () ?l ?l))
    (<- (app (?h . ?t) ?l (?h . ?r)) (app ?t ?l ?r))
    (<- (nrev () ()))
    (<- (nrev (?h . ?t) ?r) (nrev ?t ?s) (app ?s (?h) ?r))"""
    items = " ".join(map(str, range(length)))
    return Workload(f"naive reverse of {length}", rules, f"(nrev ({items}) ?r)")


def zebra() -> Workload:
    """Five houses, each with a colour, a nationality, a pet, a drink and a brand."""
    rules = """
    (<- (in ?x (?x . ?_)))
    (<- (in ?x (?_ . ?t)) (in ?x ?t))
    (<- (before ?x ?y (?x ?y . ?_)))
    (<- (before ?x ?y (?_ . ?t)) (before ?x ?y ?t))
    (<- (beside ?x ?y ?l) (before ?x ?y ?l))
    (<- (beside ?x ?y ?l) (before ?y ?x ?l))
    (<- (zebra ?h)
        (= ?h ((?_ norwegian ?_ ?_ ?_) ?_ (?_ ?_ ?_ milk ?_) ?_ ?_))
        (in (red english ?_ ?_ ?_) ?h)
        (in (?_ spanish dog ?_ ?_) ?h)
        (in (green ?_ ?_ coffee ?_) ?h)
        (in (?_ ukrainian ?_ tea ?_) ?h)
        (before (ivory ?_ ?_ ?_ ?_) (green ?_ ?_ ?_ ?_) ?h)
        (in (?_ ?_ snails ?_ old-gold) ?h)
        (in (yellow ?_ ?_ ?_ kools) ?h)
        (beside (?_ ?_ ?_ ?_ chesterfield) (?_ ?_ fox ?_ ?_) ?h)
        (beside (?_ ?_ ?_ ?_ kools) (?_ ?_ horse ?_ ?_) ?h)
        (in (?_ ?_ ?_ juice lucky-strike) ?h)
        (in (?_ japanese ?_ ?_ parliament) ?h)
        (beside (?_ norwegian ?_ ?_ ?_) (blue ?_ ?_ ?_ ?_) ?h)
        (in (?_ ?_ zebra ?_ ?_) ?h)
        (in (?_ ?_ ?_ water ?_) ?h))"""
    return Workload("zebra puzzle", rules, "(zebra ?h)")


def lookups(facts: int, keys: int) -> Workload:
    rules = [f"(entry {i} {i * 7})" for i in range(facts)]
    rules += [f"(key {i})" for i in range(0, facts, facts // keys)]
    rules += ["(<- (lookup ?k ?v) (key ?k) (entry ?k ?v))"]
    return Workload(f"{keys:,} lookups in {facts:,} facts", "\n".join(rules), "(lookup ?k ?v)")


def closure(nodes: int) -> Workload:
    """All paths in a chain, by right recursion, which stock kanren can also run."""
    rules = [f"(edge {i} {i + 1})" for i in range(nodes - 1)]
    rules += ["(<- (path ?x ?y) (edge ?x ?y))", "(<- (path ?x ?y) (edge ?x ?z) (path ?z ?y))"]
    name = f"transitive closure of {nodes} nodes"
    return Workload(name, "\n".join(rules), "(path ?x ?y)", ("path/2",))


def lattice(words: int, productions: int) -> Workload:
    """Find a lattice's sentences: three candidates a word, and a random, left-recursive grammar."""
    random = Random(0)

    def pick(names: list[str]) -> str:
        return names[int(random.random() * len(names))]  # Only `random()` is stable over releases.

    phrases, tags = [f"phrase{i}" for i in range(24)], [f"tag{i}" for i in range(16)]
    rules = [f"(arc {i} {pick(tags)} {i + 1})" for i in range(words) for _ in range(3)]
    rules += [f"(<- ({tag} ?i ?j) (arc ?i {tag} ?j))" for tag in tags]
    for number in range(productions):
        head = phrases[number % len(phrases)]
        size = 1 if number < len(phrases) else 2 + number % 5 // 3
        symbols = [pick(tags if size == 1 else phrases + tags) for _ in range(size)]
        if size > 1 and number % 7 < 2:
            symbols[0] = head
        body = " ".join(f"({symbol} ?p{i} ?p{i + 1})" for i, symbol in enumerate(symbols))
        rules.append(f"(<- ({head} ?p0 ?p{size}) {body})")
    name = f"lattice of {words} words, {productions} rules"
    tabled = tuple(f"{phrase}/2" for phrase in phrases)
    return Workload(name, "\n".join(rules), "(phrase0 0 ?end)", tabled, peers=("prolog",))


def interpreter(answers: int) -> Workload:
    """Programs that have a given value. Prolog's search would try only the first way of nesting."""
    rules = """
    (<- (lookup ?x ((?x ?v) . ?_) ?v))
    (<- (lookup ?x ((?y ?_) . ?env) ?v) (!= ?x ?y) (lookup ?x ?env ?v))
    (<- (eval (quote ?v) ?_ ?v))
    (<- (eval (var ?x) ?env ?v) (lookup ?x ?env ?v))
    (<- (eval (lambda ?x ?body) ?env (closure ?x ?body ?env)))
    (<- (eval (list ?a ?b) ?env (?u ?v)) (eval ?a ?env ?u) (eval ?b ?env ?v))
    (<- (eval (app ?f ?a) ?env ?v)
        (eval ?f ?env (closure ?x ?body ?home)) (eval ?a ?env ?u) (eval ?body ((?x ?u) . ?home) ?v))
    """
    name = f"interpreter run backwards, {answers} programs"
    return Workload(name, rules, "(eval ?p () (i love))", peers=("kanren",), limit=answers)


def queens(size: int) -> Workload:
    """Every placing, by finite domains, which are labelled from left to right."""
    rules = """
    (<- (queens ?n ?rows) (length ?rows ?n) (rows ?rows ?n) (safe ?rows) (label ?rows))
    (<- (rows () ?_))
    (<- (rows (?q . ?qs) ?n) (in ?q 1 ?n) (rows ?qs ?n))
    (<- (safe ()))
    (<- (safe (?q . ?qs)) (clear ?q ?qs 1) (safe ?qs))
    (<- (clear ?_ () ?_))
    (<- (clear ?q (?r . ?rs) ?d)
        (#!= ?q ?r) (#!= ?q (+ ?r ?d)) (#!= ?q (- ?r ?d)) (is ?e (+ ?d 1)) (clear ?q ?rs ?e))"""
    return Workload(f"{size} queens", rules, f"(queens {size} ?rows)", peers=("prolog",))


def workloads(*, quick: bool) -> list[Workload]:
    if quick:
        return [
            naive_reverse(8),
            lookups(100, 5),
            closure(8),
            lattice(5, 100),
            interpreter(2),
            queens(5),
        ]
    return [
        naive_reverse(30),
        zebra(),
        lookups(100_000, 1000),
        closure(60),
        lattice(15, 316),
        interpreter(5),
        interpreter(100),
        queens(8),
    ]
