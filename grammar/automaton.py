"""The productions compiled to an automaton over categories, built as far as it is used.

A state stands for every production that the children so far could begin. Unification runs once
for each pair of a state and a category, and the chart then needs only a dictionary look-up.
Features are finite, so the automaton is too.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from groundo.grammar.categories import Category, Signature, Values
from groundo.grammar.costs import Costs
from groundo.grammar.productions import Bindings, Production


class Dotted(NamedTuple):
    """A production with `done` children found, its cost so far, and its head's features."""

    production: Production
    done: int
    cost: int
    bindings: Bindings
    inherited: Bindings


class Step(NamedTuple):
    """What one more child leads to: a state, if any production goes on, and whole phrases.

    Each phrase comes with what its production adds to the cost of its children.
    """

    state: State | None
    phrases: tuple[tuple[Production, Category, int], ...]


class State:
    """Dotted productions by the name of the category they want next, and the steps taken."""

    __slots__ = ("steps", "wanted")

    def __init__(self, members: Sequence[Dotted]) -> None:
        self.steps: dict[Category, Step] = {}
        self.wanted: dict[str, list[Dotted]] = {}
        for member in members:
            name = member.production.children[member.done].pattern.name
            self.wanted.setdefault(name, []).append(member)


class Automaton:
    """The states of a set of productions. `start` is the state before any child."""

    def __init__(
        self, productions: Sequence[Production], signature: Signature, costs: Costs
    ) -> None:
        priced = costs.productions(productions).items()
        self.start = State([Dotted(production, 0, cost, (), ()) for production, cost in priced])
        self._costs = costs
        self._heights: dict[Category, int] = {}
        self._signature = signature
        self._states: dict[tuple[Dotted, ...], State] = {}

    def step(self, state: State, category: Category) -> Step:
        """Where a child of this category leads from `state`."""
        return state.steps.get(category) or state.steps.setdefault(
            category, self._advance(state, category)
        )

    def height(self, category: Category) -> int:
        """The length of the longest chain of one-child productions above a category."""
        if category not in self._heights:
            parents = self.step(self.start, category).phrases
            self._heights[category] = max((self.height(p) + 1 for _, p, _ in parents), default=0)
        return self._heights[category]

    def _advance(self, state: State, category: Category) -> Step:
        members, phrases = [], []
        for production, done, cost, bindings, inherited in state.wanted.get(category.name, ()):
            child = production.children[done]
            bound = child.pattern.match(category, bindings)
            if bound is None:
                continue
            if child.relation == "head":
                inherited = self._inherit(production, done, category)
            cost += self._costs.fit(child, category, self._signature)
            member = Dotted(production, done + 1, cost, bound, inherited)
            if member.done < len(production.children):
                members.append(member)
            else:
                phrases.append((production, self._parent(member, category), cost))
        key = tuple(members)
        if key and key not in self._states:
            self._states.setdefault(key, State(key))
        return Step(self._states.get(key), tuple(phrases))

    def _inherit(self, production: Production, place: int, head: Category) -> Bindings:
        parent = production.parent
        given = {key for key, _ in (*parent.required, *parent.variables)}
        required = dict(production.children[place].pattern.required)
        return tuple(
            (key, head.features[key] & required.get(key, head.features[key]))
            for key in self._signature.carried[parent.name]
            if key in head.features
            and key not in given
            and not self._signature.features[key].trailing
        )

    def _parent(self, member: Dotted, last: Category) -> Category:
        parent = member.production.parent
        features: dict[str, Values] = dict(member.inherited)
        for key, values in last.features.items():
            if self._signature.features[key].trailing:
                features[key] = values
        bound = dict(member.bindings)
        features.update(parent.required)
        features.update((key, bound[variable]) for key, variable in parent.variables)
        return self._signature.category(parent.name, features)
