"""The library's predicates on the machine. `library.rules` has those on lists with no end yet."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import count
from pathlib import Path

from groundo.relations.clauses import (
    RELATIONS,
    Clause,
    Goal,
    Key,
    key_of,
    parse_statement,
)
from groundo.relations.engine.cells import Cell, chain, deref, freeze, spine
from groundo.relations.engine.constraints.network import is_finite
from groundo.relations.engine.running.search import PAUSE, Next, Outcome, Searcher, Ways
from groundo.relations.errors import InstantiationError, RuleError
from groundo.relations.evaluation import check_written
from groundo.relations.sexp import read_file, show
from groundo.relations.terms import Cons, Term, split

BY_CLAUSES: Outcome = iter(())
"""The outcome of a call that is left to its clauses."""


@cache
def library(key: Key) -> list[Clause]:
    """The clauses that define a predicate of the library."""
    statements = map(parse_statement, read_file(Path(__file__).with_name("library.rules")))
    return [s for s in statements if isinstance(s, Clause) and key_of(s.head) == key]


def constrain(machine: Searcher, goal: Goal, args: Term, rest: Next) -> Outcome:
    name, store = goal.term[0], machine.store
    if name == "absent" and type(deref(args[0])) in (tuple, Cons):
        raise RuleError(f"{show(goal.term)} needs an atom first, not a list", goal.place)
    if store.post(name, args[: goal.key[1]]):
        return rest
    for written in goal.args[:2] if name in RELATIONS else goal.args[1:3] if name == "in" else ():
        check_written(written, goal)
    return None


def _label(machine: Searcher, goal: Goal, args: Term, rest: Next) -> Outcome:
    items, end = spine(args[0])
    order = freeze(split(args)[1].get("order", "given"), {})
    if order not in ("given", "fewest"):
        raise RuleError(f"the order is given or fewest, not {show(order)}", goal.place)
    if type(end) is not tuple:
        raise InstantiationError(f"{show(goal.term)} needs a whole list", goal.place)
    cells = [cell for cell in map(deref, items) if type(cell) is Cell]
    for place, item in enumerate(map(deref, items), 1):
        if type(item) is Cell and not is_finite(item):
            message = (
                f"{show(goal.term)} needs a finite domain for item {place}; give it one with in"
            )
            raise InstantiationError(message, goal.place)
        if type(item) in (tuple, Cons):
            raise RuleError(f"{show(goal.term)} needs a flat list: item {place} is one", goal.place)
    return (rest for complete in machine.store.label(cells, fewest=order == "fewest") if complete)


def _between(machine: Searcher, goal: Goal, args: Term, rest: Next) -> Outcome:
    low, high, value = map(deref, args[:3])
    endless = high in ("inf", "infinite")
    for bound, written in zip((low, 0 if endless else high), goal.args, strict=False):
        if type(bound) is Cell:
            message = f"{show(goal.term)} needs a value for {show(written)}"
            raise InstantiationError(message, goal.place)
        if type(bound) is not int:
            message = f"{show(goal.term)} needs an integer, not {show(freeze(bound, {}))}"
            raise RuleError(message, goal.place)
    if type(value) is not Cell:
        return rest if type(value) is int and low <= value and (endless or value <= high) else None
    if endless:
        return machine.in_turns(machine.each(value, count(low), rest))
    return machine.each(value, range(low, high + 1), rest)


def _member(machine: Searcher, goal: Goal, args: Term, rest: Next) -> Outcome:
    items, end = spine(args[1])
    if type(end) is Cell:
        return BY_CLAUSES
    if not machine.store.occurs(None, args[:2]):  # A test, which holds only once.
        if type(item := deref(args[0])) not in (tuple, Cons):
            return rest if item in map(deref, items) else None
        rest = machine.once_each(args[:2], rest, set())
    return machine.each(args[0], items, rest)


def _append(machine: Searcher, goal: Goal, args: Term, rest: Next) -> Outcome:
    items, end = spine(args[0])
    if type(end) is not Cell:
        joins = type(end) is tuple and machine.store.unify(args[2], chain(items, args[1]))
        return rest if joins else None
    items, end = spine(args[2])
    if type(end) is Cell:
        return BY_CLAUSES
    cuts = (((*items[:i],), chain(items[i:], end)) for i in range(len(items) + 1))
    return machine.each(args[:2], cuts, rest)


def _length(machine: Searcher, goal: Goal, args: Term, rest: Next) -> Outcome:
    (items, end), size, store = spine(args[0]), deref(args[1]), machine.store
    if type(end) is not Cell:
        return rest if type(end) is tuple and store.unify(size, len(items)) else None
    if type(size) is Cell and not is_finite(size):
        return BY_CLAUSES
    sizes = size.limits.domain.values() if type(size) is Cell else [size] * (type(size) is int)
    ways = ((n, _blanks(machine, n - len(items))) for n in sizes if n >= len(items))
    return machine.each((size, end), ways, rest)


def _reverse(machine: Searcher, goal: Goal, args: Term, rest: Next) -> Outcome:
    for one, other in (args[:2], args[1::-1]):
        items, end = spine(one)
        if type(end) is not Cell:
            return (
                rest if type(end) is tuple and machine.store.unify(other, (*items[::-1],)) else None
            )
    return _reversals(machine, args[:2], rest)


def _reversals(machine: Searcher, args: Term, rest: Next) -> Ways:
    for size in count():
        blanks = _blanks(machine, size)
        yield from machine.each(args, [(blanks, blanks[::-1])], rest)
        yield PAUSE


def _blanks(machine: Searcher, size: int) -> tuple[Cell, ...]:
    machine.state.spend(size)
    return tuple(Cell() for _ in range(size))


PREDICATES: dict[str, Callable[[Searcher, Goal, Term, Next], Outcome]] = {
    "label": _label,
    "between": _between,
    "member": _member,
    "append": _append,
    "length": _length,
    "reverse": _reverse,
}
