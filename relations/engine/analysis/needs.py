"""Which of a session's facts each conjunction needs, so that a session can skip the hopeless ones.

`(<- (asks-more ?w) (form ?w ?f) (member ?f (more fewer)) (dep ?w than ?_))` cannot hold unless some
`form` fact ends in `more` or `fewer`, and some `dep` fact has `than`. Nor can any conjunction that
calls it. Negations, aggregates and Python relations are taken to need nothing.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from math import prod
from typing import TypeAlias

from groundo.relations.clauses import Body, Clause, Goal, Key, calls
from groundo.relations.engine.analysis.guards import (
    ALWAYS,
    NEVER,
    Guards,
    Need,
    Sign,
    all_of,
    any_of,
)
from groundo.relations.engine.analysis.predicates import Predicates
from groundo.relations.engine.analysis.survey import Survey
from groundo.relations.engine.facts import ATOMIC
from groundo.relations.terms import Term, Var, order_key

Domain: TypeAlias = frozenset[Term] | None
"""The atoms, or lists of atoms, that a term may be. None allows any term."""

Domains: TypeAlias = dict[Var, frozenset[Term]]

_DEEPEST = 50
_MOST_VALUES = 1000


def survey_needs(
    predicates: Predicates, survey: Survey
) -> tuple[Guards, dict[Key, list[int | None]]]:
    """A program's guards, and where each conjunction's is among them.

    The places are in the order of `Predicates.blocks`. One that needs nothing has none.
    """
    needs = _Needs(predicates, survey)
    found = {key: list(map(needs.guard, predicates.blocks(key))) for key in predicates.clauses}
    distinct = dict.fromkeys(need for guards in found.values() for need in guards if need != ALWAYS)
    row = {need: place for place, need in enumerate(sorted(distinct, key=len, reverse=True))}
    places = {key: list(map(row.get, guards)) for key, guards in found.items()}
    return Guards(list(row), needs.signs), places


class _Needs:
    """Works out the need of each call once, and numbers the `signs` that it meets on the way."""

    def __init__(self, predicates: Predicates, survey: Survey) -> None:
        self.signs: dict[Sign, int] = {}
        self._predicates = predicates
        self._survey = survey
        self._calls: dict[tuple[Key, tuple[Domain, ...]], Need] = {}
        self._open: list[tuple[Key, tuple[Domain, ...]]] = []
        self._columns: dict[tuple[Key, int], Domain] = {}

    def guard(self, body: Body) -> Need:
        """What a conjunction needs. One that may call an undefined relation is left to say so."""
        if not body or any(goal.key in self._survey.faulty for goal in calls(body)):
            return ALWAYS
        return self._all(body, {})

    def _all(self, body: Body, domains: Domains) -> Need:
        domains = dict(domains)
        for goal in body:
            for term, domain in self._restrictions(goal, domains):
                if not _restrict(domains, term, domain):
                    return NEVER
        return all_of([self._goal(goal, domains) for goal in body])

    def _restrictions(self, goal: Goal, domains: Domains) -> Iterable[tuple[Term, Domain]]:
        """What a goal tells of its arguments, whatever the session's facts are."""
        args = goal.args
        if goal.op == "=":
            return (args[0], _domain(args[1], domains)), (args[1], _domain(args[0], domains))
        if goal.op != "call":
            return ()
        if self._predicates.defines(goal.key):
            return [(args[i], self._column(goal.key, i)) for i in range(goal.key[1])]
        if goal.key == ("member", 2) and (lists := _domain(args[1], domains)) is not None:
            return [(args[0], frozenset(x for xs in lists if type(xs) is tuple for x in xs))]
        return ()

    def _column(self, key: Key, position: int) -> Domain:
        """The values of one argument, if every clause writes it out."""
        if (key, position) not in self._columns:
            clauses = (
                () if key in self._predicates.dynamic else self._predicates.clauses.get(key, ())
            )
            values = [clause.head[position + 1] for clause in clauses]
            closed = values and all(map(_is_flat, values))
            self._columns[key, position] = frozenset(values) if closed else None
        return self._columns[key, position]

    def _goal(self, goal: Goal, domains: Domains) -> Need:
        match goal.op:
            case "call":
                args = goal.args[: goal.key[1]]
                return self._call(goal.key, tuple([_domain(arg, domains) for arg in args]))
            case "or" | "once":
                return any_of([self._all(block, domains) for block in goal.blocks])
            case "if":
                condition, then, otherwise = goal.blocks
                ways = (condition + then, otherwise)
                return any_of([self._all(way, domains) for way in ways])
        return ALWAYS

    def _call(self, key: Key, args: tuple[Domain, ...]) -> Need:
        call, predicates = (key, args), self._predicates
        if call in self._calls:
            return self._calls[call]
        if self._open[-1:] == [call]:  # A shortest proof of a call does not rest on that call.
            return NEVER
        if key not in self._survey.varying or call in self._open or len(self._open) > _DEEPEST:
            return ALWAYS
        self._open.append(call)
        ways = [self._facts(key, args)] if key in predicates.dynamic else []
        ways += [self._clause(clause, args) for clause in predicates.clauses.get(key, ())]
        self._open.pop()
        return self._calls.setdefault(call, any_of(ways))

    def _clause(self, clause: Clause, args: tuple[Domain, ...]) -> Need:
        domains: Domains = {}
        fits = all(_restrict(domains, *pair) for pair in zip(clause.args, args, strict=False))
        return self._all(clause.body, domains) if fits else NEVER

    def _facts(self, key: Key, args: tuple[Domain, ...]) -> Need:
        """That some fact of the session has, in each place, one of the atoms allowed there."""
        atoms = {
            position: domain
            for position, domain in enumerate(args)
            if domain is not None and ATOMIC.issuperset(map(type, domain))
        }
        if prod(map(len, atoms.values())) > _MOST_VALUES:
            atoms = dict([min(atoms.items(), key=lambda item: len(item[1]))])
        signs = [
            (key, tuple(atoms), row[0] if len(row) == 1 else row)
            for row in product(*(sorted(domain, key=order_key) for domain in atoms.values()))
        ]
        return (sum(1 << self.signs.setdefault(sign, len(self.signs)) for sign in signs),)


def _is_flat(term: Term) -> bool:
    return type(term) in ATOMIC or (type(term) is tuple and ATOMIC.issuperset(map(type, term)))


def _domain(term: Term, domains: Domains) -> Domain:
    if type(term) is Var:
        return domains.get(term)
    return frozenset([term]) if _is_flat(term) else None


def _restrict(domains: Domains, term: Term, domain: Domain) -> bool:
    """Note that `term` is in `domain`. False if it cannot be."""
    if domain is None:
        return True
    if type(term) is Var:
        domains[term] = domains[term] & domain if term in domains else domain
        return bool(domains[term])
    return not _is_flat(term) or term in domain
