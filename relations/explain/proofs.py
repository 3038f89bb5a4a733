"""Shortest proofs.

The engine keeps no derivations, so a proof is found afterwards. Starting from an answer, each
claim is expanded into the ways in which one clause derives it from other claims. The proof of
least height is then picked from that graph, which is deepened until it holds one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from groundo.relations.clauses import Body, Clause, Goal, key_of
from groundo.relations.engine.cells import freeze, names_in, thaw
from groundo.relations.engine.facts import FactTable
from groundo.relations.engine.running.machine import Machine, Scope
from groundo.relations.errors import BudgetExceeded
from groundo.relations.explain.explanation import Detail, Explanation, cite
from groundo.relations.session import Answer, Session, answer_of, named_variables, parse_goal
from groundo.relations.sexp import show
from groundo.relations.terms import Term

MAX_HEIGHT = 100
"""The most levels that a proof shows."""

ALLOWANCE = 2000
"""Steps spent at first on further derivations of a claim that may have endlessly many."""

_COUNTED = 10


class Claim(NamedTuple):
    """A call, as it was made, and one answer to it."""

    call: Term
    answer: Term


class Derivation(NamedTuple):
    """A clause's place, and its body's claims and built-in goals."""

    reason: str
    place: str | None
    premises: tuple[Claim | Explanation, ...] = ()


Trace = tuple[Claim | Term, ...]
"""The goals that a solution passed through: a claim for each call, and a term for any other."""


def why(
    session: Session, goal: str | Term, details: Mapping[str, Detail] | None = None
) -> Iterator[tuple[Answer, Explanation]]:
    """Each answer to a goal, with a proof of least height.

    >>> from groundo.relations import Program
    >>> program = Program("(man socrates) (<- (mortal ?x) (man ?x))")
    >>> for answer, proof in why(program.session(), "(mortal ?who)"):
    ...     print(proof)
    (mortal socrates)  rule, <text>:1
    └─ (man socrates)  fact, <text>:1
    """
    body, prover = parse_goal(goal), Prover(session, details or {})
    named, machine = named_variables(body), prover.machine()
    scope: Scope = {}
    template, seen = thaw(named, scope), set()
    for trace in prover.traces(machine, body, scope):
        if (answer := machine.store.freeze(template)) not in seen:
            seen.add(answer)
            proofs = [prover.prove(premise) for premise in prover.premises(trace, scope)]
            whole = Explanation("all of", True, children=tuple(proofs))
            yield answer_of(named, answer), proofs[0] if len(proofs) == 1 else whole
        if not named:
            return


class Prover:
    """Finds proofs in one session, and remembers the derivations that it has seen."""

    def __init__(self, session: Session, details: Mapping[str, Detail]) -> None:
        self._session = session
        self._details = details
        self._graph: dict[Claim, list[Derivation]] = {}
        self._cut: set[Claim] = set()
        self._fact_places: dict[Term, dict[Term, Clause]] = {}

    def machine(self) -> Machine:
        return Machine(self._session.database, self._session.state, lazy=True)

    def traces(self, machine: Machine, body: Body, scope: Scope) -> Iterator[Trace]:
        """Each solution of `body`, with its bindings in place, as the goals that it took."""
        if not body:
            yield ()
            return
        for first in self._goal_traces(machine, body[0], scope):
            for others in self.traces(machine, body[1:], scope):
                yield first + others

    def _goal_traces(self, machine: Machine, goal: Goal, scope: Scope) -> Iterator[Trace]:
        store, mark = machine.store, len(machine.store.trail)
        if goal.op == "or":
            for branch in goal.blocks:
                yield from self.traces(machine, branch, scope)
        elif goal.op == "once":
            if (trace := next(self.traces(machine, goal.blocks[0], scope), None)) is not None:
                yield trace
        elif goal.op == "if":
            condition, then, otherwise = goal.blocks
            failing = failing_start(machine, condition, scope)
            absent = Goal("not", ("not", *written(failing)), goal.form, (), (failing,))
            yield from self.traces(
                machine, (absent, *otherwise) if failing else condition + then, scope
            )
        else:
            term, negated = thaw(goal.term, scope), goal.op == "not"
            call = freeze(term, names_in(scope) if negated else {})
            is_claim = goal.op == "call" and self._session.database.defines(goal.key)
            counted = () if negated else self._counted(machine, goal, scope)
            for _ in machine.solve((goal,), scope):
                step = Claim(call, freeze(term, {})) if is_claim else call if negated else term
                yield (*counted, step)
        store.undo(mark)

    def _counted(self, machine: Machine, goal: Goal, scope: Scope) -> Trace:
        """The claims behind the first few solutions of an aggregate."""
        mark = len(machine.store.trail)
        traces = (t for block in goal.blocks for t in self.traces(machine, block, scope))
        steps = [step for trace in islice(traces, _COUNTED) for step in trace]
        machine.store.undo(mark)
        return tuple(dict.fromkeys(step for step in steps if type(step) is Claim))

    def premises(self, trace: Trace, scope: Scope) -> tuple[Claim | Explanation, ...]:
        """A trace as it now stands, less the unifications, which its other goals show."""
        names = names_in(scope)
        return tuple(
            step
            if type(step) is Claim
            else Explanation(show(freeze(step, names)), True, "built in")
            for step in trace
            if type(step) is Claim or step[0] != "=" or len(trace) == 1
        )

    def prove(self, root: Claim | Explanation) -> Explanation:
        if isinstance(root, Explanation):
            return root
        depth, allowance = 1, ALLOWANCE
        while True:
            claims, exhausted = self._explore(root, depth, allowance)
            best = self._lowest(claims)
            if root in best and (exhausted or best[root][0] <= depth):
                return self._tree(root, best, set(), MAX_HEIGHT)
            if not exhausted:
                depth *= 2
            elif cut := self._cut.intersection(claims):
                allowance *= 8
                self._cut -= cut
                self._graph = {c: found for c, found in self._graph.items() if c not in cut}
            else:
                return Explanation(show(root.answer), True, "unproved")

    def _explore(self, root: Claim, depth: int, allowance: int) -> tuple[list[Claim], bool]:
        """The claims within `depth` steps of the root, expanded, and whether those are all."""
        claims, seen, level = [], {root}, [root]
        for _ in range(depth):
            claims += level
            for claim in level:
                if claim not in self._graph:
                    self._graph[claim] = self._derivations(claim, allowance)
            below = (p for claim in level for d in self._graph[claim] for p in d.premises)
            level = [p for p in dict.fromkeys(below) if isinstance(p, Claim) and p not in seen]
            seen.update(level)
            if not level:
                break
        return claims, not level

    def _derivations(self, claim: Claim, allowance: int) -> list[Derivation]:
        """How the call derives its answer. In a recursion, the answer is a quicker call."""
        state, database, key = self._session.state, self._session.database, key_of(claim.answer)
        calls = [claim.answer, claim.call] if database.component(key) else [claim.call]
        found: dict[Derivation, None] = {}
        endless, reserve = database.may_be_endless(key), 0
        try:
            for call in dict.fromkeys(calls):
                for derivation in self._derive(call, claim.answer):
                    found[derivation] = None
                    if not any(isinstance(premise, Claim) for premise in derivation.premises):
                        return [derivation]
                    if endless and not reserve:
                        reserve = max(state.left - allowance, 0)
                        state.left -= reserve
                if found:
                    break
        except BudgetExceeded:
            if not reserve:
                raise
            self._cut.add(claim)
        finally:
            state.left += reserve
        return list(found)

    def _derive(self, call: Term, answer: Term) -> Iterator[Derivation]:
        key, database = key_of(call), self._session.database
        if database.function(key):
            detail = self._details.get(key[0])
            yield Derivation("in Python", None, tuple(detail(answer[1:], True) if detail else ()))
            return
        sources = database.sources(key)
        for source in sorted(sources, key=lambda s: isinstance(s, Clause) and bool(s.body)):
            machine, term = self.machine(), thaw(call, {})
            store = machine.store
            if isinstance(source, Clause):
                scope: Scope = {}
                reason = "rule" if source.body else "fact"
                if store.unify(thaw(source.head, scope), term):
                    for trace in self.traces(machine, source.body, scope):
                        if freeze(term, {}) == answer:
                            premises = self.premises(trace, scope)
                            yield Derivation(reason, cite(source.form.place), premises)
            elif source is None or isinstance(source, FactTable):
                for row in (source or self._session.state.facts[key]).matching(answer[1:]):
                    if store.unify(term[1:], row) and freeze(term, {}) == answer:
                        yield self._fact((key[0], *row)) if source else Derivation("given", None)
                    store.undo(0)

    def _fact(self, head: Term) -> Derivation:
        key = key_of(head)
        if key not in self._fact_places:
            clauses = self._session.database.clauses[key]
            self._fact_places[key] = {clause.head: clause for clause in reversed(clauses)}
        return Derivation("fact", cite(self._fact_places[key][head].form.place))

    def _lowest(self, claims: list[Claim]) -> dict[Claim, tuple[int, int, Derivation]]:
        """Each provable claim's least height, with a size and derivation, by Knuth's algorithm."""
        ways = [(claim, derivation) for claim in claims for derivation in self._graph[claim]]
        needs = [{p for p in way.premises if isinstance(p, Claim)} for _, way in ways]
        waiting, users = [len(premises) for premises in needs], defaultdict(list)
        for number, premises in enumerate(needs):
            for premise in premises:
                users[premise].append(number)
        ready = [(1, 1, number) for number, count in enumerate(waiting) if not count]
        best: dict[Claim, tuple[int, int, Derivation]] = {}
        while ready:
            height, size, number = heappop(ready)
            claim, derivation = ways[number]
            if claim in best:
                continue
            best[claim] = height, size, derivation
            for user in users[claim]:
                waiting[user] -= 1
                if not waiting[user]:
                    heappush(ready, (height + 1, 1 + sum(best[p][1] for p in needs[user]), user))
        return best

    def _tree(
        self,
        claim: Claim,
        best: Mapping[Claim, tuple[int, int, Derivation]],
        shown: set[Term],
        room: int,
    ) -> Explanation:
        (reason, place, premises), text = best[claim][2], show(claim.answer)
        if premises and (claim.answer in shown or not room):
            return Explanation(text, True, "as above" if room else "ask why to see more")
        shown.add(claim.answer)
        children = [
            self._tree(p, best, shown, room - 1) if isinstance(p, Claim) else p for p in premises
        ]
        return Explanation(text, True, reason, place, tuple(children))


def holds(machine: Machine, body: Body, scope: Scope) -> bool:
    """Whether `body` has a solution. Nothing is left bound."""
    mark = len(machine.store.trail)
    found = any(True for _ in machine.solve(body, scope))
    machine.store.undo(mark)
    return found


def failing_start(machine: Machine, body: Body, scope: Scope) -> Body:
    """The shortest start of `body` that has no solution; nothing, if all of it has one."""
    starts = (body[: length + 1] for length in range(len(body)))
    return next((start for start in starts if not holds(machine, start, scope)), ())


def written(body: Body) -> tuple[Term, ...]:
    """The goals of a conjunction as terms."""
    return tuple(goal.term for goal in body)
