"""Clauses and goals: what the forms of a rule file mean, before anything runs them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import TypeAlias

from groundo.relations.errors import Place, RuleError
from groundo.relations.sexp import Form, show
from groundo.relations.terms import Features, Term, Var, split, variables

Key: TypeAlias = tuple[str, int]
"""A predicate's name and its number of positional arguments."""

Body: TypeAlias = "tuple[Goal, ...]"
"""A conjunction, run from left to right."""

COMPARISONS = ("<", "<=", ">", ">=")

USAGE = {
    "and": "(and goal ...)",
    "or": "(or goal ...)",
    "not": "(not goal ...)",
    "if": "(if condition then [else])",
    "first": "(first goal ...)",
    "choose": "(choose ?result goal ...)",
    "once": "(once goal ...)",
    "forall": "(forall condition goal)",
    "findall": "(findall ?template goal ?list)",
    "setof": "(setof ?template goal ?list)",
    "count": "(count goal ?n)",
    "is": "(is ?value expression)",
    **{name: f"({name} left right)" for name in ("=", "!=", *COMPARISONS)},
}
"""How each built-in form is written."""

RELATIONS = ("#=", "#!=", "#<", "#<=", "#>", "#>=")
"""The comparisons that wait for their variables."""

CONSTRAINTS = {
    *((name, 1) for name in ("symbol", "atom", "number", "integer", "distinct")),
    *((name, 2) for name in ("absent", *RELATIONS)),
    ("in", 3),
}
REDUCTIONS = {("sum", 3), ("min", 3), ("max", 3)}
CALLS = {("call", arity) for arity in range(1, 9)}

LIBRARY = {
    *(("member", 2), ("append", 3), ("length", 2), ("reverse", 2), ("between", 3), ("label", 1)),
    *CONSTRAINTS,
    *REDUCTIONS,
    *CALLS,
}
"""Predicates that every program has, unless it defines its own."""

AGGREGATES = ("findall", "setof", "count", "sum", "min", "max")

_ARITIES = {"if": (2, 3), "findall": (3,), "setof": (3,)}
_SERIALS = count(1)
_VARIADIC = ("and", "or", "not", "first", "choose", "once")


@dataclass(frozen=True, eq=False, init=False)
class Goal:
    """One goal of a body.

    `op` is "call" or the name of a built-in form, `args` are its terms, and `blocks` the
    conjunctions inside it. `and`, `first`, `choose` and `forall` are rewritten with the others.
    """

    op: str
    term: Term
    form: Form = field(repr=False)
    args: tuple[Term, ...] = ()
    blocks: tuple[Body, ...] = ()

    def __init__(
        self,
        op: str,
        term: Term,
        form: Form,
        args: tuple[Term, ...] = (),
        blocks: tuple[Body, ...] = (),
    ) -> None:
        # Twice as fast as a frozen dataclass's own, and each start makes thousands.
        self.__dict__.update(op=op, term=term, form=form, args=args, blocks=blocks)

    @cached_property
    def key(self) -> Key:
        return key_of(self.term)

    @cached_property
    def variables(self) -> tuple[Var, ...]:
        return variables(self.term)

    @property
    def place(self) -> Place:
        return self.form.place_of(self.term)


class _Written:
    """What has a `form` in some text."""

    form: Form

    @cached_property
    def place(self) -> Place:
        return self.form.place


@dataclass(frozen=True, eq=False)
class Clause(_Written):
    """`(<- head goal ...)`, or a fact, which is a head alone."""

    head: tuple[Term, ...]
    body: Body
    form: Form = field(repr=False)

    @cached_property
    def key(self) -> Key:
        return key_of(self.head)

    @property
    def args(self) -> tuple[Term, ...]:
        return self.head[1:]


@dataclass(frozen=True, eq=False)
class Dynamic(_Written):
    """`(dynamic name arity)`: a predicate whose facts each session supplies."""

    key: Key
    form: Form = field(repr=False)


@dataclass(frozen=True, eq=False)
class Doc(_Written):
    """`(relation (name ?arg ...) "text" :modes "...")`: a predicate's documentation."""

    head: tuple[Term, ...]
    text: str
    modes: str
    form: Form = field(repr=False)


Statement: TypeAlias = Clause | Dynamic | Doc


def key_of(head: tuple[Term, ...]) -> Key:
    return head[0], len(head) - 1 - (type(head[-1]) is Features)


def label(key: Key) -> str:
    return f"{key[0]}/{key[1]}"


def is_built_in(key: Key) -> bool:
    name, arity = key
    return name in _VARIADIC or (name in USAGE and arity in _ARITIES.get(name, (2,)))


def calls(body: Iterable[Goal]) -> Iterator[Goal]:
    """Every call in `body`, however deep."""
    return (goal for goal in walk(body) if goal.op == "call")


def walk(body: Iterable[Goal]) -> Iterator[Goal]:
    """Every goal in `body`, each before those inside it."""
    for goal in body:
        yield goal
        for block in goal.blocks:
            yield from walk(block)


def expanded(body: Body, defines: Callable[[Key], bool]) -> Body:
    """`body`, with the goals that the library's `call`, `sum`, `min` and `max` are given laid open.

    These read as plain calls at first, since a program that `defines` them keeps its own meaning.
    """
    if not any(goal.blocks or goal.term[0] in ("call", "sum", "min", "max") for goal in body):
        return body
    goals = tuple([part for goal in body for part in _expanded(goal, defines)])
    return body if goals == body else goals


def _expanded(goal: Goal, defines: Callable[[Key], bool]) -> Body:
    op, term, form, args = goal.op, goal.term, goal.form, goal.args
    if op != "call":
        blocks = tuple([expanded(block, defines) for block in goal.blocks])
        return (goal if blocks == goal.blocks else Goal(op, term, form, args, blocks),)
    if goal.key in REDUCTIONS and not defines(goal.key):
        inner = args[1] if _is_goal(args[1]) else form.placed(("call", args[1]), term)
        block = expanded(parse_body([inner], form, term), defines)
        return (Goal(term[0], term, form, (args[0], args[2]), (block,)),)
    if goal.key == ("call", 1) and _is_goal(args[0]) and not defines(goal.key):
        return expanded(parse_body(args[:1], form, term), defines)
    return (goal,)


def _is_goal(term: Term) -> bool:
    return type(term) is tuple and bool(term) and type(term[0]) is str


def goal_places(items: tuple[Term, ...]) -> range:
    """Where a form has goals, counting its name as place 0."""
    name = items[0] if items else None
    if name in ("findall", "setof", "sum", "min", "max"):
        return range(2, 3)
    if name in (*_VARIADIC, "if", "forall", "count"):
        return range(1 + (name == "choose"), 2 if name == "count" else len(items))
    return range(0)


def best_of(clause: Clause) -> tuple[Key, int, str] | None:
    """The predicate, place and order that a fact such as `(tabled (trip ?_ ?_ min))` gives."""
    match clause.head:
        case "tabled", (str(), *args) as head if not clause.body:
            marked = [place for place, arg in enumerate(args) if type(arg) is not Var]
            if len(marked) == 1 and args[marked[0]] in ("min", "max"):
                return key_of(head), marked[0], args[marked[0]]
    return None


def parse_statement(form: Form) -> Statement:
    """What a top-level form says."""
    match form.term:
        case ("<-", head, *goals):
            return Clause(_head(head, form), parse_body(goals, form, form.term), form)
        case ("dynamic", str(name), int(arity)) if 0 <= arity <= 255:
            return Dynamic(key_of(_head((name, *[name] * arity), form)), form)
        case ("dynamic", *_):
            raise RuleError("expected (dynamic name arity)", form.place)
        case ("relation", (str(), *_) as head, *_):
            items, features = split(form.term)
            if len(items) != 3 or type(items[2]) is not str:
                raise RuleError('expected (relation (name ?arg ...) "text")', form.place)
            modes = features.get("modes", "")
            return Doc(head, items[2], modes if type(modes) is str else show(modes), form)
    return Clause(_head(form.term, form), (), form)


def _head(term: Term, form: Form) -> tuple[Term, ...]:
    if type(term) is not tuple or not term or type(term[0]) is not str or term[0] == "<-":
        raise RuleError(f"expected (name argument ...), not {show(term)}", form.place_of(term))
    if is_built_in(key_of(term)):
        message = f"{label(key_of(term))} is built in and cannot be defined"
        raise RuleError(message, form.place_of(term))
    return term


def parse_body(terms: Iterable[Term], form: Form, within: Term = None) -> Body:
    """The conjunction of `terms`, which are written in `form`, inside the list `within`."""
    return tuple([goal for term in terms for goal in _goals(term, form, within)])


def _goals(term: Term, form: Form, within: Term) -> Body:
    if not _is_goal(term):
        place = form.place_of(term if type(term) is tuple and term else within)
        raise RuleError(f"expected a goal, (name argument ...), not {show(term)}", place)
    name, args = term[0], term[1:]
    if name not in USAGE or not is_built_in(key_of(term)):
        return (Goal("call", term, form, args),)
    if type(term[-1]) is Features:
        raise RuleError(f"expected {USAGE[name]}, without features", form.place_of(term))

    def block(*terms: Term) -> Body:
        return parse_body(terms, form, term)

    def goal(op: str, *blocks: Body, args: tuple[Term, ...] = ()) -> Body:
        return (Goal(op, term, form, args, blocks),)

    match name:
        case "and":
            return block(*args)
        case "or":
            return goal("or", *map(block, args))
        case "not" | "once":
            return goal(name, block(*args))
        case "if":
            return goal("if", block(args[0]), block(args[1]), block(*args[2:]))
        case "first":
            rest = block(args[-1]) if args else goal("or")
            for alternative in args[-2::-1]:
                rest = goal("if", block(alternative), (), rest)
            return rest
        case "choose":
            if not args or not variables(args[0]):
                raise RuleError(f"expected {USAGE[name]}", form.place_of(term))
            inner = {v: Var(f"{v.name}′", next(_SERIALS)) for v in variables(args[0])}
            _, result, *alternatives = form.renamed(term, inner)
            first = form.placed(("first", *alternatives), term)
            return block(first, form.placed(("=", result, args[0]), term))
        case "forall":
            return goal("not", block(args[0]) + goal("not", block(args[1])))
        case "findall" | "setof":
            return goal(name, block(args[1]), args=(args[0], args[2]))
        case "count":
            return goal(name, block(args[0]), args=((), args[1]))
        case "!=" if any(variable.anonymous for variable in variables(args)):
            return goal("not", goal("=", args=args))
    return goal(name, args=args)
