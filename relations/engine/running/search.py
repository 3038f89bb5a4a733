"""The machine's main loop: depth first through what is finite, and by turns through the rest."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from groundo.relations.clauses import Body, Goal, Key
from groundo.relations.engine.cells import thaw
from groundo.relations.engine.compilation.entries import operands
from groundo.relations.engine.constraints.answers import Frozen, accept, answer, described
from groundo.relations.engine.constraints.store import Store
from groundo.relations.engine.running.agenda import Task, Turns
from groundo.relations.engine.running.database import Database
from groundo.relations.engine.running.state import State
from groundo.relations.engine.unification import Snapshot
from groundo.relations.errors import BudgetExceeded
from groundo.relations.terms import Term, Var, is_ground

STEP = 4
"""What a goal costs here, since it takes several times as long as in compiled code."""

_TURN = 8

Scope: TypeAlias = dict[Var, Term]

Next: TypeAlias = "tuple[Goal | Action, Term, Next] | tuple[()]"
"""What remains to do: a goal or an action, its operands, and what follows. Empty means success."""

Ways: TypeAlias = Iterator[Any]
"""Each `Next` that a goal leads to, yielded with its bindings in place; or else a `PAUSE`."""

Outcome: TypeAlias = "Next | Ways | None"
"""The one way on, or several, or none."""

Action: TypeAlias = "Callable[[Search, Term, Next], Outcome]"

PAUSE = object()
"""Among some ways, this puts off the others until their next turn."""


class Search:
    """One search, which starts from the bindings `base`.

    A `racer` runs every recursive call in its one way: with tables if it is `tabling`. It outlives
    a branch whose terms grow too large, and keeps the `fault` for when it has nothing else to do.
    """

    def __init__(self, base: Snapshot, *, racer: bool = False, tabling: bool = True) -> None:
        self.base = base
        self.racer, self.tabling = racer, tabling
        self.agenda = self.current = Turns()
        self.tables: dict[Term, Any] = {}
        self.choosing: frozenset[Key] = frozenset()
        self.fault: Exception | None = None
        self.spent = self.paid = 0


def then(body: Body, scope: Scope, rest: Next) -> Next:
    """A conjunction, and after it `rest`."""
    for goal in reversed(body):
        rest = (goal, thaw(operands(goal), scope), rest)
    return rest


class Searcher(ABC):
    """Searches on one store. If `lazy`, no call is run to its end that might have none.

    It `doubts` if lists that are alike when a `!=` meets them might yet gain features that clash.
    """

    def __init__(
        self,
        database: Database,
        state: State,
        *,
        lazy: bool,
        merging: bool = False,
        doubts: bool = False,
    ) -> None:
        self.database = database
        self.state = state
        self.lazy = lazy
        self.doubts = doubts
        self.store = Store(state.spend, merging=merging)
        self.counting = 0
        self.enclosing: list[Search] = []

    @abstractmethod
    def step(self, search: Search, goal: Goal, args: Term, rest: Next) -> Outcome:
        """How to go on after a goal."""

    def solve(self, body: Body, scope: Scope) -> Iterator[None]:
        """Yields once for each solution, with its bindings in place."""
        return (None for solved in self.progress(then(body, scope, ())) if solved)

    def progress(self, start: Next) -> Iterator[bool]:
        """Yields True for each solution, and False now and then, so that others can have a turn."""
        search = Search(self.store.save())
        search.agenda.add(Task(search.base, iter([start])))
        return self.run(search)

    def run(self, search: Search) -> Iterator[bool]:
        """The `progress` of a search. At its end, the bindings are as it found them."""
        store, state, step = self.store, self.state, self.step
        while True:
            task, search.current, distance = search.agenda.take()
            if task is None:
                break
            state.left -= distance // 4
            store.restore(task.snapshot)
            choices: list[Any] = [task.ways]
            while choices:
                try:
                    rest = next(choices[-1], None)
                    if rest is None:
                        choices.pop()
                    elif rest is PAUSE:
                        search.current.add(Task(store.save(), choices.pop()))
                        continue
                    while rest is not None:
                        state.left -= STEP
                        if state.left < 0:
                            state.spend(0)
                        if store.constrained and not store.settle():
                            break
                        if not rest:
                            yield True
                            break
                        goal, args, rest = rest
                        if type(goal) is Goal:
                            rest = step(search, goal, args, rest)
                        else:
                            rest = goal(search, args, rest)
                        if rest is not None and type(rest) is not tuple:
                            choices.append(rest)
                            break
                except (BudgetExceeded, RecursionError) as fault:
                    store.abandon()
                    if not search.racer or state.left < 0:
                        raise
                    search.fault = fault
            yield False
        store.restore(search.base)
        if search.fault:
            raise search.fault

    def inside(self, outer: Search, progress: Iterator[bool]) -> Iterator[None]:
        """The solutions of a search inside another, whose unfinished calls it must not rest on."""
        while True:
            self.enclosing.append(outer)
            try:
                if not any(progress):
                    return
            finally:
                self.enclosing.pop()
            yield

    def each(self, term: Term, values: Iterable[Term], rest: Next) -> Ways:
        """Go on wherever `term` unifies with one of the values."""
        store, mark = self.store, len(self.store.trail)
        for value in values:
            if store.unify(term, value):
                yield rest
            store.undo(mark)

    def each_answer(self, args: Term, answers: Iterable[Frozen], rest: Next) -> Ways:
        """Go on wherever a call's arguments can be as one of the answers has them."""
        store, mark = self.store, len(self.store.trail)
        for frozen in answers:
            self.state.spend(1)
            if accept(store, args, frozen):
                yield rest
            store.undo(mark)

    def in_turns(self, ways: Ways, first: int = 0) -> Ways:
        """Ways that may be endless. After the `first` so many, they pause now and then."""
        mark = len(self.store.trail)
        for number, way in enumerate(ways, 1):
            yield way
            if number >= first and not number % _TURN and not self.counting:
                self.store.undo(mark)
                yield PAUSE

    def once_each(self, args: Term, rest: Next, seen: set[Frozen]) -> Next:
        """`rest`, after a test that passes each answer to a call once, and notes it in `seen`."""
        store, base, keep_open = self.store, len(self.store.trail), not self.counting

        def test(_: Search, __: Term, rest: Next) -> Outcome:
            store.pay_for(args)
            found: Frozen | None = described(
                store, args, base, {}, keep_open=keep_open, everything=True
            )
            if found and found.constraints and is_ground(found.term):
                found = answer(store, args, base)
            if found is None or found in seen:
                return None
            seen.add(found)
            return rest

        return test, (), rest
