"""Why a goal has no answer: for each clause that could apply, the goal at which it stops."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from heapq import nlargest

from groundo.relations.clauses import Body, Clause, Goal
from groundo.relations.engine.cells import freeze, names_in, thaw
from groundo.relations.engine.facts import FactTable
from groundo.relations.engine.ground import agree
from groundo.relations.engine.running.machine import Machine, Scope
from groundo.relations.explain.explanation import Detail, Explanation, cite
from groundo.relations.explain.proofs import Prover, failing_start, holds, why, written
from groundo.relations.session import Session, parse_goal
from groundo.relations.sexp import show
from groundo.relations.terms import Term, Var

DEPTH = 3
"""How many calls deep a failure is followed."""

_NEAREST = 3


def why_not(
    session: Session, goal: str | Term, details: Mapping[str, Detail] | None = None
) -> Explanation:
    """Where each way of proving a goal fails; or, if the goal holds after all, its first proof.

    >>> from groundo.relations import Program
    >>> program = Program("(bird emu) (<- (flies ?x) (bird ?x) (light ?x)) (light wren)")
    >>> print(why_not(program.session(), "(flies emu)"))
    ✗ (flies emu)
    └─ ✗ (flies emu)  rule, <text>:1
       ├─ (bird emu)
       └─ ✗ (light emu)  no fact matches
    """
    if session.holds(goal):
        return next(why(session, goal, details))[1]
    steps = Detective(session, details or {}).conjunction(parse_goal(goal), {}, DEPTH)
    return steps[0] if len(steps) == 1 else Explanation("all of", False, children=steps)


class Detective:
    """Follows failing goals down, on one machine whose bindings it always restores."""

    def __init__(self, session: Session, details: Mapping[str, Detail]) -> None:
        self._session = session
        self._details = details
        self._machine = Machine(session.database, session.state, lazy=True)
        self._store = self._machine.store
        self._above: list[Term] = []

    def conjunction(self, body: Body, scope: Scope, depth: int) -> tuple[Explanation, ...]:
        """The goals of the attempt that gets furthest through `body`, then the one that fails."""
        reached = len(failing_start(self._machine, body, scope)) - 1
        if reached < 0:
            return (Explanation("a disequality", False, "it is still pending from before"),)
        mark, solutions = len(self._store.trail), self._machine.solve(body[:reached], scope)
        next(solutions)
        passed = [Explanation(_shown(goal.term, scope), True) for goal in body[:reached]]
        failed = self._failure(body[reached], scope, depth)
        self._store.undo(mark)
        return (*passed, failed)

    def _failure(self, goal: Goal, scope: Scope, depth: int) -> Explanation:
        failure = Explanation(_shown(goal.term, scope), False)
        if goal.op == "call" and self._session.database.defines(goal.key):
            return self._call(failure, goal, scope, depth)
        if goal.op == "not":
            return replace(failure, reason="since", children=self._witness(goal.blocks[0], scope))
        if goal.op == "once":
            return replace(failure, children=self.conjunction(goal.blocks[0], scope, depth))
        if goal.op == "or":
            return replace(
                failure, children=tuple(self._block(b, scope, depth) for b in goal.blocks)
            )
        if goal.op == "if":
            condition, then, otherwise = goal.blocks
            if holds(self._machine, condition, scope):
                steps = self.conjunction(condition + then, scope, depth)
                return replace(failure, reason="the condition holds", children=steps)
            tried = self._block(condition, scope, depth), self._block(otherwise, scope, depth)
            return replace(failure, children=tried)
        if goal.blocks:
            return replace(failure, reason=f"it finds {self._aggregate(goal, scope)}")
        return replace(failure, reason="built in")

    def _aggregate(self, goal: Goal, scope: Scope) -> str:
        """What an aggregate's result is, as against what was asked of it."""
        result, mark = Var("result", -1), len(self._store.trail)
        term = (*goal.term[:-1], result)
        scope = dict(scope)
        next(self._machine.solve((replace(goal, term=term, args=(goal.args[0], result)),), scope))
        found = _shown(result, scope)
        self._store.undo(mark)
        return found

    def _block(self, body: Body, scope: Scope, depth: int) -> Explanation:
        steps = self.conjunction(body, scope, depth)
        if len(body) == 1:
            return steps[0]
        return Explanation(_shown(("and", *written(body)), scope), False, children=steps)

    def _witness(self, body: Body, scope: Scope) -> tuple[Explanation, ...]:
        prover, mark = Prover(self._session, self._details), len(self._store.trail)
        premises = prover.premises(next(prover.traces(self._machine, body, scope)), scope)
        self._store.undo(mark)
        return tuple(map(prover.prove, premises))

    def _call(self, failure: Explanation, goal: Goal, scope: Scope, depth: int) -> Explanation:
        database, term = self._session.database, thaw(goal.term, scope)
        call = freeze(term, {})
        if database.function(goal.key):
            detail = self._details.get(goal.key[0])
            inside = detail(freeze(term, names_in(scope))[1:], False) if detail else ()
            return replace(failure, reason="in Python", children=tuple(inside))
        if call in self._above:
            return replace(failure, reason="as above")
        sources = database.sources(goal.key)
        rules = [source for source in sources if isinstance(source, Clause)]
        if rules and not depth:
            return replace(failure, reason="ask why-not to see more")
        self._above.append(call)
        attempts = tuple(self._attempts(rules, term, depth - 1))
        self._above.pop()
        tables = [
            source or self._session.state.facts[goal.key]
            for source in sources
            if source is None or isinstance(source, FactTable)
        ]
        reason = "no fact matches" if tables else "" if attempts else "no clause's head matches"
        return replace(failure, reason=reason, children=(*_nearest(call, tables), *attempts))

    def _attempts(self, clauses: list[Clause], term: Term, depth: int) -> Iterator[Explanation]:
        mark = len(self._store.trail)
        for clause in clauses:
            scope: Scope = {}
            if self._store.unify(thaw(clause.head, scope), term):
                steps = self.conjunction(clause.body, scope, depth)
                place = cite(clause.form.place)
                yield Explanation(_shown(clause.head, scope), False, "rule", place, steps)
            self._store.undo(mark)


def _shown(term: Term, scope: Scope) -> str:
    return show(freeze(thaw(term, scope), names_in(scope)))


def _nearest(call: Term, tables: list[FactTable]) -> list[Explanation]:
    """The facts that agree with a call in most arguments."""

    def shared(row: Term) -> int:
        return sum(map(agree, row, call[1:]))

    rows = nlargest(_NEAREST, (row for table in tables for row in table.rows), key=shared)
    best = [row for row in rows if 0 < shared(row) == shared(rows[0])]
    return [Explanation(show((call[0], *row)), True, "a near fact") for row in best]
