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
from groundo.grammar.neighbours import Neighbours
from groundo.grammar.productions import Bindings, Production

TOP = "sentence"
"""The category of a whole sentence."""


Dotted = tuple[Production, int, int, Bindings, Bindings]
"""A production, how many children are found, their cost and bindings, and the head's features."""


Completions = tuple[tuple[Production, Category, int, int], ...]


class Step(NamedTuple):
    """What one more child leads to: a state, if any production goes on, and whole phrases.

    Each phrase comes with what its production adds to the cost of its children, and with the
    `places` of its `Opening`.
    """

    state: State | None
    phrases: Completions


class Opening(NamedTuple):
    """A category as a first or only child.

    `depth` is less than that of every category that one-child productions make of it. It `fits`
    the patterns with these bits. `places` are where it, or a category made of it alone, may stand.
    """

    depth: int
    fits: int
    places: int
    step: Step


class State:
    """Dotted productions by the name they want next, with its pattern's bit, and the steps taken.

    `made` has the bits of the patterns that their phrases may fit, and `patterns` those of the
    later children that they want next.
    """

    __slots__ = ("made", "patterns", "steps", "wanted")

    def __init__(self, members: Sequence[Dotted], neighbours: Neighbours) -> None:
        self.steps: dict[Category, Step] = {}
        self.wanted: dict[str, list[tuple[int, Dotted]]] = {}
        self.made = self.patterns = 0
        for member in members:
            production, done = member[:2]
            bit = neighbours.wanted[production][done]
            self.wanted.setdefault(production.children[done].pattern.name, []).append((bit, member))
            if done:
                self.patterns |= bit
            self.made |= neighbours.made[production]


Use = tuple[int, int, State | None, Completions]
"""An `Opening` as a plain tuple, which is quicker to read: its turn, what it fits, and its step.

Turns are in the order of depths, with room between them to number the phrases of a cell.
"""


class Automaton:
    """The states of a set of productions. `start` is the state before any child."""

    def __init__(
        self, productions: Sequence[Production], signature: Signature, costs: Costs
    ) -> None:
        priced = costs.productions(productions).items()
        self.neighbours = Neighbours(productions, signature)
        self.start = State([(it, 0, cost, (), ()) for it, cost in priced], self.neighbours)
        self.openings: dict[Category, Opening] = {}
        self.uses: dict[Category, Use] = {}
        self._costs = costs
        self._parents: dict[tuple[object, ...], tuple[Category, int]] = {}
        self._trailing = [key for key, it in signature.features.items() if it.trailing]
        self._heritable: dict[Production, list[tuple[str, Values | None]]] = {}
        self._signature = signature
        self._states: dict[tuple[Dotted, ...], State] = {}
        self._steps: dict[Step, Step] = {}

    def price(self) -> None:
        """Do now the counting that the first step into each place of a production would."""
        for members in self.start.wanted.values():
            for child in (child for _, member in members for child in member[0].children):
                self._costs.allowed(child, self._signature)

    def step(self, state: State, category: Category) -> Step:
        """Where a child of this category leads from `state`."""
        return state.steps.get(category) or state.steps.setdefault(
            category, self._advance(state, category, self.opening(category).fits)
        )

    def opening(self, category: Category) -> Opening:
        """What a phrase of this category may begin."""
        if category not in self.openings:
            fits = self.neighbours.fits(category)
            step = self._advance(self.start, category, fits)
            places = fits & self.neighbours.places
            for phrase in step.phrases:
                places |= phrase[3]
            depth = min((self.opening(phrase[1]).depth - 1 for phrase in step.phrases), default=0)
            self.uses[category] = depth << 20, fits, *step
            self.openings[category] = Opening(depth, fits, places, step)
        return self.openings[category]

    def height(self, category: Category) -> int:
        """The length of the longest chain of one-child productions above a category."""
        return -self.opening(category).depth

    def _advance(self, state: State, category: Category, fits: int) -> Step:
        members, phrases = [], []
        trailing = tuple(map(category.features.get, self._trailing))
        for bit, member in state.wanted.get(category.name, ()):
            if not bit & fits:
                continue
            production, done, cost, bindings, inherited = member
            child = production.children[done]
            bound = child.pattern.bind(category, bindings) if child.pattern.variables else bindings
            if bound is None:
                continue
            if child.relation == "head":
                inherited = self._inherit(production, done, category)
            cost += self._costs.fit(child, category, self._signature)
            if done + 1 < len(production.children):
                members.append((production, done + 1, cost, bound, inherited))
                continue
            if not (known := self._parents.get(made := (production, bound, inherited, trailing))):
                parent = self._parent(production, bound, inherited, category)
                known = self._parents[made] = parent, self.opening(parent).places
            phrases.append((production, known[0], cost, known[1]))
        after = None
        if key := tuple(members):
            after = self._states.get(key) or self._states.setdefault(
                key, State(key, self.neighbours)
            )
        step = Step(after, tuple(phrases))
        return self._steps.setdefault(step, step)

    def _inherit(self, production: Production, place: int, head: Category) -> Bindings:
        if production not in self._heritable:
            parent, declared = production.parent, self._signature.features
            given = {key for key, _ in (*parent.required, *parent.variables)}
            required = dict(production.children[place].pattern.required)
            self._heritable[production] = [
                (key, required.get(key))
                for key in self._signature.carried[parent.name]
                if key in head.features and key not in given and not declared[key].trailing
            ]
        return tuple(
            [
                (key, head.features[key] if only is None else head.features[key] & only)
                for key, only in self._heritable[production]
            ]
        )

    def _parent(
        self, production: Production, bindings: Bindings, inherited: Bindings, last: Category
    ) -> Category:
        parent, features, bound = production.parent, dict(inherited), dict(bindings)
        for key in self._trailing:
            if key in last.features:
                features[key] = last.features[key]
        features.update(parent.required)
        features.update((key, bound[variable]) for key, variable in parent.variables)
        return self._signature.category(parent.name, features)
