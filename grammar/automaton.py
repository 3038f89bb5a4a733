"""The productions compiled to an automaton over categories, built as far as it is used.

A state stands for every production that the children so far could begin. Unification runs once
for each pair of a state and a category, and the chart then needs only a dictionary look-up.
Features are finite, so the automaton is too.
"""

from __future__ import annotations

from collections.abc import Sequence

from groundo.grammar.categories import Category, Signature, Values
from groundo.grammar.costs import Costs
from groundo.grammar.neighbours import Neighbours
from groundo.grammar.productions import Bindings, Production
from groundo.grammar.states import Completion, Dotted, Opening, State, Step

TOP = "sentence"
"""The category of a whole sentence."""


class Automaton:
    """The states of a set of productions. `start` is the state before any child."""

    def __init__(
        self, productions: Sequence[Production], signature: Signature, costs: Costs
    ) -> None:
        priced = costs.productions(productions).items()
        self.neighbours = Neighbours(productions, signature)
        self.start = self._state([(it, 0, cost, (), ()) for it, cost in priced])
        self.openings: dict[Category, Opening] = {}
        self._costs = costs
        self._parents: dict[tuple[object, ...], tuple[Category, int]] = {}
        self._trailing = [key for key, it in signature.features.items() if it.trailing]
        self._heritable: dict[Production, list[tuple[str, Values | None]]] = {}
        self._signature = signature
        self._states: dict[tuple[Dotted, ...], State] = {}
        self._completions: dict[tuple[Production, Category, int], Completion] = {}
        self._steps: dict[tuple[State | None, tuple[Completion, ...]], Step] = {}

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
                places |= phrase.places
            depth = min((self.opening(it.category).depth - 1 for it in step.phrases), default=0)
            self.openings[category] = Opening(category.name, depth, fits, places, step)
        return self.openings[category]

    def height(self, category: Category) -> int:
        """The length of the longest chain of one-child productions above a category."""
        return -self.opening(category).depth

    def _state(self, members: Sequence[Dotted]) -> State:
        wanted: dict[str, list[tuple[int, Dotted]]] = {}
        made = patterns = 0
        for member in members:
            production, done = member[:2]
            bit = self.neighbours.wanted[production][done]
            wanted.setdefault(production.children[done].pattern.name, []).append((bit, member))
            if done:
                patterns |= bit
            made |= self.neighbours.made[production]
        return State(wanted, made, patterns, {})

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
            if not (phrase := self._completions.get(whole := (production, known[0], cost))):
                phrase = self._completions[whole] = Completion(*whole, known[1])
            phrases.append(phrase)
        after = None
        if key := tuple(members):
            after = self._states.get(key) or self._states.setdefault(key, self._state(key))
        step = after, tuple(phrases)
        return self._steps.get(step) or self._steps.setdefault(step, Step(*step))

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
