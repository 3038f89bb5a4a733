"""The general tier: full unification, constraints, and answers one at a time.

Calls that cannot loop run depth first. A recursive call gets a table, and the goals after it wait
there. Waiting work resumes in the order in which it arose, so an endless branch starves no other.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from groundo.relations.clauses import (
    COMPARISONS,
    LIBRARY,
    Body,
    Clause,
    Goal,
    Key,
    key_of,
    parse_statement,
)
from groundo.relations.engine.analysis.predicates import Source
from groundo.relations.engine.cells import (
    Cell,
    Frozen,
    Store,
    deref,
    freeze,
    names_in,
    occurs,
    spine,
    thaw,
)
from groundo.relations.engine.compilation.entries import operands
from groundo.relations.engine.compilation.patterns import Hole, mode_of
from groundo.relations.engine.facts import FactTable
from groundo.relations.engine.ground import Unground, is_plain
from groundo.relations.engine.running.database import Database
from groundo.relations.engine.running.tables import State, unstratified, weigh
from groundo.relations.errors import BudgetExceeded, InstantiationError
from groundo.relations.evaluation import compare, evaluate
from groundo.relations.foreign import FunctionRelation
from groundo.relations.sexp import read_file, show
from groundo.relations.terms import Cons, Features, Term, Var, order_key, split

TRIAL = 50_000
"""Steps that compiled code gets to finish a call that may be endless, when answers are streamed."""

STEP = 4
"""What a goal costs here, since it takes several times as long as in compiled code."""

Scope: TypeAlias = dict[Var, Term]
Step: TypeAlias = "Goal | Callable[[], bool]"
Next: TypeAlias = "tuple[Step, Term, Next] | tuple[()]"
"""What remains to do: a goal or a test, its operands, and what follows. Empty means success."""

_TYPES = {"number": (int, Fraction), "integer": (int,), "atom": (str,)}


@dataclass
class _Table:
    """A recursive call's answers so far, and for each consumer its bindings, call and sequel."""

    answers: dict[Frozen, None] = field(default_factory=dict)
    consumers: list[tuple[list[tuple[Cell, Term]], Term, Next]] = field(default_factory=list)


@dataclass
class _Search:
    """One search, which began when the trail was `base` long."""

    base: int
    agenda: deque[Iterator[Next]] = field(default_factory=deque)
    tables: dict[Term, _Table] = field(default_factory=dict)


def _then(body: Body, scope: Scope, rest: Next) -> Next:
    for goal in reversed(body):
        rest = (goal, thaw(operands(goal), scope), rest)
    return rest


@cache
def library(key: Key) -> list[Source]:
    statements = map(parse_statement, read_file(Path(__file__).with_name("library.rules")))
    return [s for s in statements if isinstance(s, Clause) and key_of(s.head) == key]


class Machine:
    """Solves goals on one store. If `lazy`, no call is run to its end that might have none."""

    def __init__(self, database: Database, state: State, *, lazy: bool) -> None:
        self.database = database
        self.state = state
        self.lazy = lazy
        self.store = Store()
        self._counting = 0
        self._enclosing: list[_Search] = []

    def solve(self, body: Body, scope: Scope) -> Iterator[None]:
        """Yields once for each solution, with its bindings in place."""
        store, state = self.store, self.state
        search = _Search(len(store.trail))
        search.agenda.append(iter([_then(body, scope, ())]))
        while search.agenda:
            choices = [search.agenda.popleft()]
            while choices:
                rest = next(choices[-1], None)
                if rest is None:
                    choices.pop()
                    continue
                state.spend(STEP)
                if store.constraints.value is not store.constraints and not store.consistent():
                    continue
                while rest and not isinstance(rest[0], Goal):
                    rest = rest[2] if rest[0]() else None
                if rest:
                    choices.append(self._step(search, *rest))  # type: ignore[arg-type]
                elif rest is not None:
                    yield
            store.undo(search.base)

    def _step(self, search: _Search, goal: Goal, args: Term, rest: Next) -> Iterator[Next]:
        """The ways to go on after `goal`. Each is yielded with its bindings in place."""
        store, op = self.store, goal.op
        if op == "call":
            if self.database.defines(goal.key):
                return self._call(search, goal, args, rest)
            if goal.key in LIBRARY:
                return self._library(search, goal, split(args)[0], rest)
            raise self.database.unknown(goal)
        scope = dict(zip(goal.variables, args, strict=True))
        args = thaw(goal.args, scope)
        if op == "=":
            return self._each(args[0], [args[1]], rest)
        if op == "!=":
            return iter([rest] if store.forbid(*args) else [])
        if op == "is" or op in COMPARISONS:
            left, right = freeze(args, names_in(scope))
            if op != "is":
                return iter([rest] if compare(left, right, goal) else [])
            value = evaluate(right, goal)
            return self._each(args[0], [] if value is None else [value], rest)
        if op == "or":
            return self._branches(goal, scope, rest)
        if op in ("if", "not", "once"):
            return self._conditional(search, goal, scope, rest)
        return self._each(args[1], [self._aggregate(search, goal, scope, args[0])], rest)

    def _each(self, term: Term, values: Iterable[Term], rest: Next) -> Iterator[Next]:
        store, mark = self.store, len(self.store.trail)
        for value in values:
            if store.unify(term, value):
                yield rest
            store.undo(mark)

    def _accept(self, term: Term, answers: Iterable[Frozen], rest: Next) -> Iterator[Next]:
        store, mark = self.store, len(self.store.trail)
        for answer in answers:
            self.state.spend(1)
            if store.accept(term, answer):
                yield rest
            store.undo(mark)

    # Control.

    def _branches(self, goal: Goal, scope: Scope, rest: Next) -> Iterator[Next]:
        mark = len(self.store.trail)
        for branch in goal.blocks:
            yield _then(branch, scope, rest)
            self.store.undo(mark)

    def _inner(self, search: _Search, body: Body, scope: Scope) -> Iterator[None]:
        """A search inside another, whose unfinished calls it must not depend on."""
        solutions = self.solve(body, scope)
        while True:
            self._enclosing.append(search)
            try:
                if next(solutions, False) is False:
                    return
            finally:
                self._enclosing.pop()
            yield

    def _conditional(self, search: _Search, goal: Goal, scope: Scope, rest: Next) -> Iterator[Next]:
        mark, held = len(self.store.trail), False
        for _ in self._inner(search, goal.blocks[0], scope):
            held = True
            if goal.op != "not":
                yield _then(goal.blocks[1], scope, rest) if goal.op == "if" else rest
            if goal.op != "if":
                break
        self.store.undo(mark)
        if not held and goal.op != "once":
            yield _then(goal.blocks[2], scope, rest) if goal.op == "if" else rest

    def _aggregate(self, search: _Search, goal: Goal, scope: Scope, template: Term) -> Term:
        self._counting += 1
        try:
            found = [freeze(template, {}) for _ in self._inner(search, goal.blocks[0], scope)]
        finally:
            self._counting -= 1
        if goal.op == "setof":
            found = sorted(set(found), key=order_key)
        return len(found) if goal.op == "count" else tuple(thaw(item, {}) for item in found)

    # Calls.

    def _call(self, search: _Search, goal: Goal, args: Term, rest: Next) -> Iterator[Next]:
        compiled = self._compiled(goal.key, args)
        if compiled is not None:
            return self._each(*compiled, rest)
        sources = self.database.sources(goal.key)
        if self.database.component(goal.key):
            if not any(_is_closed(args[i]) for i in self.database.descents(goal.key)):
                return self._tabled(search, goal, sources, args, rest)
            if not self._counting and all(type(source) is Clause for source in sources):
                return self._descend(goal.key, sources, args, rest)
        if self._counting:
            rest = (self._is_new(args, {}), (), rest)
        return self._resolve(goal, sources, args, rest)

    def _is_new(self, args: Term, seen: dict[Frozen, None]) -> Callable[[], bool]:
        """A test that passes each answer to a call once, and notes it in `seen`."""

        def test() -> bool:
            size = len(seen)
            seen[self.store.freeze(args)] = None
            return len(seen) > size

        return test

    def _compiled(self, key: Key, args: Term) -> tuple[Term, Iterable[Term]] | None:
        """A call's unbound cells and their values by compiled code, if that can find them all."""
        state = self.state
        shape: list[Term] = []
        inputs: list[Term] = []
        names: dict[Cell, Var] = {}
        if key in state.general:
            return None
        for arg in map(deref, args):
            if type(arg) is Cell:
                shape.append(freeze(arg, names))
            elif type(arg) is Features or occurs(None, arg):
                return None
            else:
                shape.append(Hole(len(inputs)))
                inputs.append(freeze(arg, names))
        procedure = self.database.procedure(key, mode_of(tuple(shape)))
        if procedure in state.general or not is_plain(tuple(inputs)):
            return None
        on_trial = self.lazy and self.database.may_be_endless(key)
        reserve = max(state.left - TRIAL, state.left // 2) if on_trial else 0
        state.left -= reserve
        try:
            answers = procedure.answers(state, inputs[0] if len(inputs) == 1 else tuple(inputs))
        except Unground:
            state.general.add(procedure)
            return None
        except BudgetExceeded:
            if not on_trial:
                raise
            state.general.add(key)
            state.left = max(state.left, 0)
            return None
        finally:
            state.left += reserve
        return next(iter(names)) if len(names) == 1 else tuple(names), answers

    def _resolve(self, goal: Goal, sources: list[Source], args: Term, rest: Next) -> Iterator[Next]:
        """Try each clause, table of facts or Python relation of a predicate."""
        store, mark = self.store, len(self.store.trail)
        for source in sources:
            if isinstance(source, Clause):
                if (entered := self.database.entry(source)(store, args, rest)) is not None:
                    yield entered
                store.undo(mark)
            elif source is None or isinstance(source, FactTable):
                rows = (source or self.state.facts[goal.key]).matching(freeze(args, {}))
                yield from self._each(args, rows, rest)
            elif isinstance(source, FunctionRelation):
                yield from self._function(goal, source, args, rest)
            else:
                from groundo.relations.engine.bridge import answers_of_goal

                yield from self._accept(
                    args, answers_of_goal(goal.key[0], source, freeze(args, {})), rest
                )

    def _descend(self, key: Key, clauses: Any, args: Term, rest: Next) -> Iterator[Next]:
        """Walk down a list. If the last clause begins by recurring, that is a loop, not a call."""
        store, trail = self.store, self.store.trail
        *firsts, last = map(self.database.entry, clauses)
        body = clauses[-1].body
        loops = bool(body) and body[0].op == "call" and body[0].key == key
        start, steps = len(trail), 0
        while True:
            mark = len(trail)
            for enter in firsts:
                if (entered := enter(store, args, rest)) is not None:
                    yield entered
                if len(trail) > mark:
                    store.undo(mark)
            if (entered := last(store, args, rest)) is None:
                break
            if not loops:
                yield entered
                break
            _, args, rest = entered
            steps += 1
        store.undo(start)
        self.state.spend(steps)

    def _function(
        self, goal: Goal, function: FunctionRelation, args: Term, rest: Next
    ) -> Iterator[Next]:
        (name, arity), count = goal.key, function.inputs
        for position, arg in enumerate(args[:count]):
            if occurs(None, arg):
                needed = f"its argument {position + 1}, {show(goal.args[position])}"
                raise InstantiationError(f"{name} needs a value for {needed}", goal.place)
        rows = function.rows(name, freeze(args[:count], {}), arity - count)
        return self._accept(args[count:], map(Frozen, rows), rest)

    def _tabled(
        self, search: _Search, goal: Goal, sources: list[Source], args: Term, rest: Next
    ) -> Iterator[Next]:
        """Wait on the table for a call, starting it if it is new."""
        call = (goal.key[0], *freeze(args, {}))
        self.state.spend(weigh(call, goal.key) // 4)
        table = search.tables.get(call)
        if table is None:
            if sum(call in outer.tables for outer in self._enclosing) > _REENTRIES:
                raise unstratified(call)
            table = search.tables[call] = _Table()
            fresh = thaw(call[1:], {})
            record: Next = (self._recorder(search, goal.key, table, fresh), (), ())
            search.agenda.append(self._resolve(goal, sources, fresh, record))
        bindings = [(cell, cell.value) for cell in self.store.trail[search.base :]]
        table.consumers.append((bindings, args, rest))
        return self._accept(args, list(table.answers), rest)

    def _recorder(self, search: _Search, key: Key, table: _Table, args: Term) -> Callable[[], bool]:
        """A test that never passes, but hands each new answer to the table's consumers."""

        def record() -> bool:
            answer = self.store.freeze(args)
            self.state.spend(weigh(answer.term, key) // 4)
            if answer not in table.answers:
                table.answers[answer] = None
                search.agenda.extend(self._resume(answer, *waiting) for waiting in table.consumers)
            return False

        return record

    def _resume(
        self, answer: Frozen, bindings: list[tuple[Cell, Term]], args: Term, rest: Next
    ) -> Iterator[Next]:
        for cell, value in bindings:
            self.store.bind(cell, value)
        yield from self._accept(args, [answer], rest)

    # The library.

    def _library(self, search: _Search, goal: Goal, args: Any, rest: Next) -> Iterator[Next]:
        name = goal.key[0]
        if name in _TYPES:
            kind = type(deref(args[0]))
            if kind is Cell:
                raise InstantiationError(f"{show(goal.term)} needs a value to test", goal.place)
            return iter([rest] if kind in _TYPES[name] else [])
        items, end = spine(args[name == "member"])
        if type(end) is not Cell:
            if name == "member":
                ways = self._each(args[0], items, rest)
                return (
                    ways if occurs(None, args) else iter([rest] if any(True for _ in ways) else [])
                )
            if type(end) is not tuple:
                return iter(())
            if name == "length":
                return self._each(args[1], [len(items)], rest)
            return self._each(args[2], [_chain(items, args[1])], rest)
        if name == "length" and type(size := deref(args[1])) is not Cell:
            if type(size) is not int or size < len(items):
                return iter(())
            self.state.spend(size)
            return self._each(end, [tuple(Cell() for _ in range(size - len(items)))], rest)
        if name == "append" and type((whole := spine(args[2]))[1]) is not Cell:
            items, end = whole
            cuts = (((*items[:i],), _chain(items[i:], end)) for i in range(len(items) + 1))
            return self._each(args[:2], cuts, rest)
        return self._tabled(search, goal, library(goal.key), args, rest)


_REENTRIES = 12
"""A call that is open in this many enclosing searches is taken to depend on its own negation."""


def _is_closed(term: Term) -> bool:
    """Whether a list's length is settled."""
    while type(term := deref(term)) is Cons:
        term = term.tail
    return type(term) is not Cell


def _chain(items: list[Term], tail: Term) -> Term:
    if type(tail := deref(tail)) is tuple:
        return (*items, *tail)
    for item in reversed(items):
        tail = Cons(item, tail)
    return tail
