"""Why a goal has no answer: for each clause that could apply, the goal at which it stops."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from heapq import nlargest

from groundo.relations.clauses import CALLS, Body, Clause, Goal
from groundo.relations.engine.cells import freeze, names_in, thaw
from groundo.relations.engine.constraints.answers import described
from groundo.relations.engine.facts import FactTable
from groundo.relations.engine.ground import agree
from groundo.relations.engine.running.search import Scope
from groundo.relations.explain.explanation import Detail, Explanation, cite
from groundo.relations.explain.paths import written
from groundo.relations.explain.proofs import Prover, premises, why
from groundo.relations.session import Session, merging_if_need_be
from groundo.relations.sexp import show
from groundo.relations.terms import Term, Var

DEPTH = 3
"""How many calls deep a failure is followed."""

_NEAREST = 3
_RESULT = Var("result", -1)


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
    body = session.parse(goal)
    doubts = session.database.meets_features(body)

    def attempt(merging: bool) -> Iterator[tuple[Explanation, ...]]:
        yield Detective(session, details or {}, merging, doubts).conjunction(body, {}, DEPTH)

    steps = next(merging_if_need_be(attempt))
    return steps[0] if len(steps) == 1 else Explanation("all of", False, children=steps)


class Detective:
    """Follows failing goals down, on one machine whose bindings it always restores."""

    def __init__(
        self, session: Session, details: Mapping[str, Detail], merging: bool, doubts: bool
    ) -> None:
        self._session = session
        self._details = details
        self._prover = Prover(session, details, merging, doubts)
        self._machine = self._prover.walker()
        self._store = self._machine.store
        self._above: list[Term] = []

    def conjunction(self, body: Body, scope: Scope, depth: int) -> tuple[Explanation, ...]:
        """The goals of the attempt that gets furthest through `body`, then the one that fails."""
        reached = len(self._machine.failing_start(body, scope)) - 1
        if reached < 0:
            return (Explanation("a constraint", False, "it is still waiting from before"),)
        mark, solutions = len(self._store.trail), self._machine.solutions(body[:reached], scope)
        next(solutions)
        passed = [Explanation(_shown(goal.term, scope), True) for goal in body[:reached]]
        failed = self._failure(body[reached], scope, depth)
        if waiting := self._waiting(body[reached], scope):
            reason = "against the constraints" if failed.reason == "built in" else failed.reason
            failed = replace(failed, reason=reason, children=(*waiting, *failed.children))
        self._store.undo(mark)
        return (*passed, failed)

    def _waiting(self, goal: Goal, scope: Scope) -> list[Explanation]:
        """The constraints that bear on a goal's variables."""
        found = described(self._store, thaw(goal.term, scope), 0, names_in(scope))
        return [Explanation(show(it), True, "constraint") for it in found.constraints]

    def _failure(self, goal: Goal, scope: Scope, depth: int) -> Explanation:
        failure = Explanation(_shown(goal.term, scope), False)
        if goal.op == "call" and self._session.database.defines(goal.key):
            return self._call(failure, goal, scope, depth)
        if goal.op == "call" and goal.key in CALLS:
            body, inner = self._machine.applied(goal, thaw(goal.args, scope))
            return replace(failure, children=self.conjunction(body, inner, depth))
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
            if self._machine.holds(condition, scope):
                steps = self.conjunction(condition + then, scope, depth)
                return replace(failure, reason="the condition holds", children=steps)
            tried = self._block(condition, scope, depth), self._block(otherwise, scope, depth)
            return replace(failure, children=tried)
        if goal.blocks:
            return replace(failure, reason=f"it finds {self._aggregate(goal, scope)}")
        return replace(failure, reason="built in")

    def _aggregate(self, goal: Goal, scope: Scope) -> str:
        """What an aggregate's result is, as against what was asked of it."""
        free = replace(goal, term=(*goal.term[:-1], _RESULT), args=(goal.args[0], _RESULT))
        return self._result(free, scope) or "nothing"

    def _block(self, body: Body, scope: Scope, depth: int) -> Explanation:
        steps = self.conjunction(body, scope, depth)
        if len(body) == 1:
            return steps[0]
        return Explanation(_shown(("and", *written(body)), scope), False, children=steps)

    def _witness(self, body: Body, scope: Scope) -> tuple[Explanation, ...]:
        mark, path = len(self._store.trail), next(self._machine.paths(body, scope), ())
        found = premises(self._machine, path, names_in(scope))
        self._store.undo(mark)
        return tuple(map(self._prover.prove, found))

    def _call(self, failure: Explanation, goal: Goal, scope: Scope, depth: int) -> Explanation:
        database, term = self._session.database, thaw(goal.term, scope)
        call = freeze(term, {})
        if database.function(goal.key):
            detail = self._details.get(goal.key[0])
            inside = detail(freeze(term, names_in(scope))[1:], False) if detail else ()
            return replace(failure, reason="" if inside else "in Python", children=tuple(inside))
        if goal.key in database.best and (best := self._best(goal, scope)):
            return replace(failure, reason=f"the {database.best[goal.key][1]} is {best}")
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

    def _best(self, goal: Goal, scope: Scope) -> str | None:
        """The value that a predicate keeps in place of the one that a call asks for."""
        place = self._session.database.best[goal.key][0]
        args = (*goal.args[:place], _RESULT, *goal.args[place + 1 :])
        return self._result(replace(goal, term=(goal.key[0], *args), args=args), scope)

    def _result(self, goal: Goal, scope: Scope) -> str | None:
        """The first value that a goal gives `_RESULT`."""
        mark, scope = len(self._store.trail), dict(scope)
        found = next((_shown(_RESULT, scope) for _ in self._machine.solve((goal,), scope)), None)
        self._store.undo(mark)
        return found

    def _attempts(self, clauses: list[Clause], term: Term, depth: int) -> Iterator[Explanation]:
        mark = len(self._store.trail)
        for clause in clauses:
            scope: Scope = {}
            if self._store.unify_lists(thaw(clause.head, scope), term):
                head, place = _shown(clause.head, scope), cite(clause.form.place)
                if self._store.settle():
                    steps = self.conjunction(clause.body, scope, depth)
                    yield Explanation(head, False, "rule", place, steps)
                else:
                    yield Explanation(head, False, "its head breaks a constraint", place)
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
