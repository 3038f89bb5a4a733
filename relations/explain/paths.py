"""Solves goals on the machine, and notes the goals that each solution passed through."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from groundo.relations.clauses import CALLS, Body, Goal
from groundo.relations.engine.cells import Cell, freeze, names_in, thaw
from groundo.relations.engine.constraints.answers import can_hold
from groundo.relations.engine.running.machine import Machine
from groundo.relations.engine.running.search import Next, Outcome, Scope, Search, Ways, then
from groundo.relations.session import Session
from groundo.relations.terms import Term

_COUNTED = 10


class Claim(NamedTuple):
    """A call, as it was made, and one answer to it.

    A `loose` answer may say more than the call alone would, by its caller's constraints.
    """

    call: Term
    answer: Term
    loose: bool = False


class Passed(NamedTuple):
    """A goal's term, which later goals may bind further, and its claim if it is a call."""

    term: Term
    claim: Claim | None = None


Path = tuple[Passed, ...]


class _Note(Cell):
    """A part of a path. It is kept on the trail, so that it comes and goes with the bindings."""

    __slots__ = ()


class Walker(Machine):
    """A machine that can say how it got to a solution."""

    def __init__(self, session: Session, merging: bool, doubts: bool) -> None:
        super().__init__(session.database, session.state, lazy=True, merging=merging, doubts=doubts)

    def solutions(self, body: Body, scope: Scope) -> Iterator[None]:
        """Each solution whose constraints may hold, with its bindings in place."""
        mark = len(self.store.trail)
        return (None for _ in self.solve(body, scope) if can_hold(self.store, mark) is not False)

    def holds(self, body: Body, scope: Scope) -> bool:
        """Whether `body` has a solution. Nothing is left bound."""
        mark = len(self.store.trail)
        found = any(True for _ in self.solutions(body, scope))
        self.store.undo(mark)
        return found

    def failing_start(self, body: Body, scope: Scope) -> Body:
        """The shortest start of `body` that has no solution; nothing, if all of it has one."""
        if self.doubts and self.holds(body, scope):  # Later features may save a `!=`.
            return ()
        starts = (body[: length + 1] for length in range(len(body)))
        return next((start for start in starts if not self.holds(start, scope)), ())

    def paths(self, body: Body, scope: Scope) -> Iterator[Path]:
        """The same solutions, each as the goals that it took."""
        mark = len(self.store.trail)
        for solved in self.progress(self._noting(body, scope, ())):
            if solved and can_hold(self.store, mark) is not False:
                yield tuple(it.value for it in self.store.trail[mark:] if type(it) is _Note)

    def _noting(self, body: Body, scope: Scope, rest: Next) -> Next:
        for goal in reversed(body):
            rest = (self._enter, (goal, scope), rest)
        return rest

    def _enter(self, _: Search, operands: tuple[Goal, Scope], rest: Next) -> Outcome:
        goal, scope = operands
        if goal.op == "or":
            return self._either(goal, scope, rest)
        if goal.op == "once":
            return None if next(self.paths(goal.blocks[0], scope), None) is None else rest
        if goal.op == "if":
            condition, sequel, otherwise = goal.blocks
            failing = self.failing_start(condition, scope)
            absent = Goal("not", ("not", *written(failing)), goal.form, (), (failing,))
            return self._noting(
                (absent, *otherwise) if failing else condition + sequel, scope, rest
            )
        term, defined = thaw(goal.term, scope), self.database.defines
        if goal.op == "call" and goal.key in CALLS and not defined(goal.key):
            return self._noting(*self.applied(goal, term[1:]), rest)
        if goal.op == "not":
            term = freeze(term, names_in(scope))
        else:
            self._count(goal, scope)
        call = freeze(term, {}) if goal.op == "call" and defined(goal.key) else None
        return then((goal,), scope, (self._leave, (term, call), rest))

    def _leave(self, _: Search, operands: tuple[Term, Term], rest: Next) -> Outcome:
        term, call = operands
        self.store.bind(_Note(), Passed(term, call and Claim(call, freeze(term, {}))))
        return rest

    def _either(self, goal: Goal, scope: Scope, rest: Next) -> Ways:
        mark = len(self.store.trail)
        for branch in goal.blocks:
            yield self._noting(branch, scope, rest)
            self.store.undo(mark)

    def _count(self, goal: Goal, scope: Scope) -> None:
        """Note the claims behind the first few solutions of an aggregate."""
        mark = len(self.store.trail)
        paths = (path for block in goal.blocks for path in self.paths(block, scope))
        claims = [self.claim(it) for path in islice(paths, _COUNTED) for it in path if it.claim]
        self.store.undo(mark)
        for claim in dict.fromkeys(claims):
            self.store.bind(_Note(), Passed(claim.answer, claim))

    def claim(self, passed: Passed) -> Claim:
        """What a call has shown. Under constraints, that is told with its final values."""
        assert passed.claim
        if not self.store.constrained and not self.store.merging:
            return passed.claim
        return Claim(passed.claim.call, freeze(passed.term, {}), loose=True)


def written(body: Body) -> tuple[Term, ...]:
    """The goals of a conjunction as terms."""
    return tuple(goal.term for goal in body)
