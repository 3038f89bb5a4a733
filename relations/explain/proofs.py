"""Shortest proofs.

The engine keeps no derivations, so a proof is found afterwards. Starting from an answer, each
claim is expanded into the ways in which one clause derives it from other claims. The proof of
least height is then picked from that graph, which is deepened until it holds one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from heapq import heappop, heappush
from typing import NamedTuple

from groundo.relations.clauses import CONSTRAINTS, Clause, key_of
from groundo.relations.engine.cells import Cell, freeze, names_in, thaw
from groundo.relations.engine.constraints.answers import answer
from groundo.relations.engine.constraints.store import Store
from groundo.relations.engine.facts import FactTable
from groundo.relations.engine.running.search import Scope
from groundo.relations.errors import BudgetExceeded
from groundo.relations.explain.explanation import Detail, Explanation, cite
from groundo.relations.explain.paths import Claim, Path, Walker
from groundo.relations.explain.unknowns import pinned, shown, unpinned
from groundo.relations.session import (
    Answer,
    Session,
    answer_of,
    merging_if_need_be,
    named_variables,
)
from groundo.relations.terms import Term, Var, is_ground

MAX_HEIGHT = 100
"""The most levels that a proof shows."""

ALLOWANCE = 2000
"""Steps spent at first on further derivations of a claim that may have endlessly many."""


class Derivation(NamedTuple):
    """A clause's place, and its body's claims and built-in goals."""

    reason: str
    place: str | None
    premises: tuple[Claim | Explanation, ...] = ()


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
    body, seen = session.parse(goal), set()
    named, doubts = named_variables(body), session.database.meets_features(body)

    def attempt(merging: bool) -> Iterator[tuple[Answer, Explanation]]:
        prover = Prover(session, details or {}, merging, doubts)
        walker = prover.walker()
        scope: Scope = {}
        template = thaw(named, scope)
        for path in walker.paths(body, scope):
            if (found := answer(walker.store, template)) and found not in seen:
                names: dict[Cell, Var] = {}
                freeze(template, names)
                names = names_in(scope) | names | names_in({it: scope[it] for it in named})
                proofs = [prover.prove(premise) for premise in premises(walker, path, names)]
                whole = Explanation("all of", True, children=tuple(proofs))
                seen.add(found)
                yield answer_of(named, found), proofs[0] if len(proofs) == 1 else whole
                if not named and not found.constraints:
                    return

    return merging_if_need_be(attempt)


def premises(walker: Walker, path: Path, names: dict[Cell, Var]) -> tuple[Claim | Explanation, ...]:
    """A path as it now stands, less the unifications, which its other goals show."""

    def built_in(term: Term) -> Explanation:
        reason = "built in"
        if key_of(term) in CONSTRAINTS:
            reason = "constraint" if is_ground(unpinned(term)) else "constraint, still waiting"
        return Explanation(shown(term), True, reason)

    with pinned(walker.store, tuple(it.term for it in path), names):
        return tuple(
            walker.claim(it) if it.claim else built_in(freeze(it.term, names))
            for it in path
            if it.claim or it.term[0] != "=" or len(path) == 1
        )


class Prover:
    """Finds proofs in one session, and remembers the derivations that it has seen."""

    def __init__(
        self, session: Session, details: Mapping[str, Detail], merging: bool, doubts: bool
    ) -> None:
        self.walker = partial(Walker, session, merging, doubts)
        self._session = session
        self._details = details
        self._graph: dict[Claim, list[Derivation]] = {}
        self._cut: set[Claim] = set()
        self._fact_places: dict[Term, dict[Term, Clause]] = {}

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
                return Explanation(shown(root.answer), True, "unproved")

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
        calls = (
            [claim.answer, claim.call] if claim.loose or database.component(key) else [claim.call]
        )
        found: dict[Derivation, None] = {}
        endless, reserve = database.may_be_endless(key), 0
        try:
            for call in dict.fromkeys(calls):
                for derivation in self._derive(call, claim):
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

    def _derive(self, call: Term, claim: Claim) -> Iterator[Derivation]:
        key, database = key_of(call), self._session.database
        if database.function(key):
            detail = self._details.get(key[0])
            inside = detail(claim.answer[1:], True) if detail else ()
            yield Derivation("in Python", None, tuple(inside))
            return
        sources = database.sources(key)
        for source in sorted(sources, key=lambda s: isinstance(s, Clause) and bool(s.body)):
            walker, term = self.walker(), thaw(call, {})
            store = walker.store
            if isinstance(source, Clause):
                scope: Scope = {}
                reason = "rule" if source.body else "fact"
                if store.unify_lists(thaw(source.head, scope), term):
                    for path in walker.paths(source.body, scope):
                        if _gives(store, term, claim):
                            found = premises(walker, path, names_in(scope))
                            yield Derivation(reason, cite(source.form.place), found)
            elif source is None or isinstance(source, FactTable):
                for row in (source or self._session.state.facts[key]).matching(claim.answer[1:]):
                    if store.unify_lists(term[1:], row) and _gives(store, term, claim):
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
        told: set[Term],
        room: int,
    ) -> Explanation:
        (reason, place, premises), text = best[claim][2], shown(claim.answer)
        if premises and (claim.answer in told or not room):
            return Explanation(text, True, "as above" if room else "ask why to see more")
        told.add(claim.answer)
        children = [
            self._tree(p, best, told, room - 1) if isinstance(p, Claim) else p for p in premises
        ]
        return Explanation(text, True, reason, place, tuple(children))


def _gives(store: Store, term: Term, claim: Claim) -> bool:
    """Whether a call has come to a claim's answer or, for a loose one, to a more general one."""
    if not claim.loose:
        return bool(freeze(term, {}) == claim.answer)
    fits = store.unify_lists(term, wanted := thaw(claim.answer, {})) and store.settle()
    return fits and freeze(wanted, {}) == claim.answer
