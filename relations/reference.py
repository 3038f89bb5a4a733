"""The meaning of a rule, as a plain interpreter on stock miniKanren.

The engine must give the answers that this gives. It has no tables, so it loops on left recursion.
A list is held as nested pairs that end in the list's features, which lets kanren's `eq` unify it.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import Any

from kanren import eq
from unification import isvar, reify, unify, var

import groundo.relations.unifiable  # noqa: F401
from groundo.relations.clauses import Body, Clause, Goal
from groundo.relations.engine.running.machine import library
from groundo.relations.evaluation import compare, evaluate
from groundo.relations.program import Program
from groundo.relations.session import parse_goal
from groundo.relations.terms import Cons, Features, Term, Var, cons, is_ground, order_key, split

State = dict[Any, Any]
"""kanren's substitution. Under the key "!=" it also holds the pairs that must stay different."""

Scope = dict[Var, Any]

TYPES = {("number", 1): (int, Fraction), ("integer", 1): (int,), ("atom", 1): (str,)}


def answers(program: Program, template: Term, goal: Term) -> Iterator[Term]:
    """The value of `template` in each solution of `goal`."""
    scope: Scope = {}
    for state in solve(program, parse_goal(goal), scope, {"!=": ()}):
        yield decode(reify(encode(template, scope), state), {})


def solve(program: Program, body: Body, scope: Scope, state: State) -> Iterator[State]:
    if not body:
        yield state
        return
    for after in step(program, body[0], scope, state):
        if all(unify(a, b, after) != after for a, b in after["!="]):
            yield from solve(program, body[1:], scope, after)


def step(program: Program, goal: Goal, scope: Scope, state: State) -> Iterator[State]:
    args = [encode(arg, scope) for arg in goal.args]
    values = decode(reify(encode(goal.args, scope), state), {})
    streams = [solve(program, block, scope, state) for block in goal.blocks]
    match goal.op:
        case "call":
            yield from call(program, goal, encode(goal.args, scope), values, state)
        case "=":
            yield from equal(args[0], args[1], state)
        case "!=":
            yield state | {"!=": (*state["!="], args)}
        case "or":
            yield from (after for stream in streams for after in stream)
        case "once":
            yield from islice(streams[0], 1)
        case "not":
            yield from [state] if next(streams[0], None) is None else []
        case "if":
            held = False
            for after in streams[0]:
                held = True
                yield from solve(program, goal.blocks[1], scope, after)
            yield from () if held else streams[2]
        case "findall" | "setof" | "count":
            found = [decode(reify(args[0], after), {}) for after in streams[0]]
            found = sorted(set(found), key=order_key) if goal.op == "setof" else found
            listed = pairs([encode(item, {}) for item in found], Features())
            yield from equal(args[1], len(found) if goal.op == "count" else listed, state)
        case "is":
            value = evaluate(values[1], goal)
            yield from () if value is None else equal(args[0], value, state)
        case _:
            yield from [state] if compare(values[0], values[1], goal) else []


def call(program: Program, goal: Goal, args: Any, values: Term, state: State) -> Iterator[State]:
    """The answers of each clause in turn, each once; but `member` repeats an item that repeats."""
    defined = program.database.clauses.get(goal.key)
    if not defined and goal.key in TYPES:
        yield from [state] if type(values[0]) in TYPES[goal.key] else []
        return
    repeats, seen = not defined and not is_ground(values), set()
    for clause in defined or library(goal.key):
        assert isinstance(clause, Clause)
        scope: Scope = {}
        for entered in equal(encode(clause.args, scope), args, state):
            for after in solve(program, clause.body, scope, entered):
                if repeats or (answer := decode(reify(args, after), {})) not in seen:
                    seen |= set() if repeats else {answer}
                    yield after


def equal(left: Any, right: Any, state: State) -> Iterator[State]:
    """kanren's `eq`, less the states in which a variable contains itself."""
    for after in eq(left, right)(state):
        if not any(cyclic(new, after, ()) for new in after.keys() - state.keys()):
            yield after


def cyclic(term: Any, state: State, above: tuple[Any, ...]) -> bool:
    if isvar(term):
        return term in above or (term in state and cyclic(state[term], state, (*above, term)))
    inside = term.values() if type(term) is Features else term if type(term) is tuple else ()
    return any(cyclic(part, state, above) for part in inside)


def pairs(items: list[Any], end: Any) -> Any:
    return (items[0], pairs(items[1:], end)) if items else end


def encode(term: Term, scope: Scope) -> Any:
    if type(term) is Var:
        return scope.setdefault(term, var())
    if type(term) is Cons:
        return encode(term.head, scope), encode(term.tail, scope)
    if type(term) is Features:
        return term.map(lambda value: encode(value, scope))
    if type(term) is tuple:
        items, features = split(term)
        return pairs([encode(item, scope) for item in items], encode(features, scope))
    return term


def decode(term: Any, names: dict[Any, Var]) -> Term:
    if isvar(term):
        return names.setdefault(term, Var(f"_{len(names)}"))
    if type(term) is Features:
        return (term.map(lambda value: decode(value, names)),) if term else ()
    if type(term) is tuple:
        return cons(decode(term[0], names), decode(term[1], names))
    return term
