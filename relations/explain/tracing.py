"""What the machine does on a query, goal by goal."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from typing import Any, NamedTuple

from groundo.relations.clauses import Goal, Key, calls
from groundo.relations.engine.cells import Cell, deref, freeze, names_in, thaw
from groundo.relations.engine.compilation.entries import operands
from groundo.relations.engine.constraints.answers import answer
from groundo.relations.engine.running.machine import Machine
from groundo.relations.engine.running.recursion import TRIAL, Resolve
from groundo.relations.engine.running.search import PAUSE, Next, Outcome, Scope, Search, Ways, then
from groundo.relations.errors import BudgetExceeded, RuleError
from groundo.relations.session import (
    Answer,
    Session,
    answer_of,
    merging_if_need_be,
    named_variables,
)
from groundo.relations.sexp import show
from groundo.relations.terms import Term, Var

MOST = 200
"""How many events are told between one answer and the next."""


class Event(NamedTuple):
    """A goal at one of its ports: `call`, `exit`, `fail`, or `wait` for a table's later answers."""

    depth: int
    port: str
    goal: str

    def __str__(self) -> str:
        return f"{'  ' * min(self.depth, 30)}{self.port} {self.goal}"


def trace(
    session: Session, goal: str | Term, within: Iterable[Key] = ()
) -> Iterator[Event | Answer]:
    """The events of a query and its answers, in order.

    It looks inside the predicates that the query calls, and those that it is told to go `within`.

    >>> from groundo.relations import Program
    >>> program = Program("(n 1) (n 2) (<- (big ?x) (n ?x) (> ?x 1))")
    >>> for event in trace(program.session(), "(big ?x)"):
    ...     print(event)
    call (big ?x)
      call (n ?x)
      exit (n 1)
      fail (> 1 1)
      exit (n 2)
      exit (> 2 1)
    exit (big 2)
    ?x = 2
    """
    body, seen = session.parse(goal), set()
    named, keys = named_variables(body), {*within, *(it.key for it in calls(body))}

    def attempt(merging: bool) -> Iterator[Event | Answer]:
        scope: Scope = {}
        template, start = thaw(named, scope), then(body, scope, ())
        tracer = Tracer(session, keys, names_in(scope), merging)
        tracer.doubts = session.database.meets_features(body)
        try:
            for solved in tracer.progress(start):
                found = answer(tracer.store, template) if solved else None
                if found and found not in seen:
                    seen.add(found)
                    yield from tracer.told()
                    yield answer_of(named, found)
        except (BudgetExceeded, RuleError):
            yield from tracer.told()
            raise
        yield from tracer.told()

    return merging_if_need_be(attempt)


class _Depth(Cell):
    """How many calls are open. It is kept on the trail, so that each branch has its own."""

    __slots__ = ()


class Tracer(Machine):
    """A machine that runs some predicates clause by clause, and notes each goal."""

    def __init__(
        self, session: Session, keys: Container[Key], names: dict[Cell, Var], merging: bool
    ) -> None:
        super().__init__(session.database, session.state, lazy=True, merging=merging)
        self._keys, self._names = keys, names
        self._events: list[Event] = []
        self._untold = self._put_off = 0

    def told(self) -> list[Event]:
        """The events since it was last asked."""
        events = self._events + [Event(0, "and", f"{self._untold:,} more")] * bool(self._untold)
        self._events, self._untold = [], 0
        return events

    def _tell(self, depth: int, port: str, term: Term) -> None:
        if len(self._events) == MOST:
            self._untold += 1
            return
        self.store.pay_for(term)
        names = {deref(it): name for it, name in reversed(self._names.items())}
        known = len(names := {it: name for it, name in names.items() if type(it) is Cell})
        freeze(term, names)
        for cell in list(names)[known:]:
            names[cell] = self._names[cell] = Var(f"_{len(self._names)}")
        self._events.append(Event(depth, port, show(freeze(term, names))))

    def _depth(self) -> int:
        return next((it.value for it in reversed(self.store.trail) if type(it) is _Depth), 0)

    def _at(self, depth: int, rest: Next) -> Next:
        """`rest`, as goals so many calls deep."""
        return self._set_depth, depth, rest

    def _set_depth(self, _: Search, depth: int, rest: Next) -> Outcome:
        self.store.bind(_Depth(), depth)
        return rest

    def step(self, search: Search, goal: Goal, args: Term, rest: Next) -> Outcome:
        if goal.op in ("or", "if"):
            return super().step(search, goal, args, rest)
        return self._watched(search, goal, args, rest)

    def _watched(self, search: Search, goal: Goal, args: Term, rest: Next) -> Ways:
        if operands(goal) is goal.args:
            term = (goal.term[0], *args)
        else:
            term = thaw(goal.term, dict(zip(goal.variables, args, strict=True)))
        mark, depth, put_off, exits = len(self.store.trail), self._depth(), self._put_off, []
        if goal.blocks or (goal.op == "call" and self.database.defines(goal.key)):
            self._tell(depth, "call", term)

        def leave(_: Search, __: Term, rest: Next) -> Outcome:
            exits.append(depth)
            self._tell(depth, "exit", term)
            return self._at(depth, rest)

        self.store.bind(_Depth(), depth + 1)
        ways: Any = super().step(search, goal, args, (leave, (), rest))
        for way in [ways] if type(ways) is tuple else ways or ():
            self._put_off += way is PAUSE
            yield way
        self.store.undo(mark)
        if not exits and put_off == self._put_off:
            self._tell(depth, "fail", term)

    def _compiled(
        self, key: Key, args: Term, trial: int = TRIAL
    ) -> tuple[Term, Iterable[Term]] | None:
        return None if key in self._keys else super()._compiled(key, args, trial)

    def descend(self, goal: Goal, clauses: Any, args: Term, rest: Next) -> Ways:
        return self.resolve(goal, clauses, args, rest)

    def strategies(self, args: Term) -> tuple[bool, ...]:
        """One search is enough to follow. Tables would lose sight of any constraints."""
        cells = [it for it in self.store.leaves(args) if type(it) is Cell]
        return (not any(it.limits for it in cells),)

    def race(self, search: Search, key: Key, resolve: Resolve, args: Term, rest: Next) -> None:
        self._put_off += 1
        super().race(search, key, resolve, args, rest)

    def interleave(self, search: Search, resolve: Resolve, args: Term, rest: Next) -> Outcome:
        self._put_off += 1
        return super().interleave(search, resolve, args, rest)

    def tabled(self, search: Search, key: Key, resolve: Resolve, args: Term, rest: Next) -> Ways:
        self._put_off += 1
        depth, known = self._depth(), len(search.tables)

        def at_depth(args: Term, rest: Next) -> Ways:
            return (self._at(depth, way) for way in resolve(args, rest))

        ways = super().tabled(search, key, at_depth, args, rest)
        if len(search.tables) == known:
            self._tell(depth - 1, "wait", (key[0], *args))
        return ways
