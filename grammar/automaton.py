"""The productions compiled to an automaton over categories, built as far as it is used.

A state stands for every production that the children so far could begin. Unification runs once
for each pair of a state and a category, and the chart then needs only a dictionary look-up.
Features are finite, so the automaton is too.
"""

from __future__ import annotations

from collections.abc import Sequence

from mypy_extensions import mypyc_attr

from groundo.grammar.categories import Category, Signature, Values
from groundo.grammar.costs import Costs
from groundo.grammar.neighbours import Neighbours
from groundo.grammar.productions import Bindings, Production
from groundo.grammar.states import Completion, Dotted, Opening, State, States, Step

TOP = "sentence"
"""The category of a whole sentence."""


@mypyc_attr(serializable=True)
class Automaton:
    """The states of a set of productions."""

    def __init__(
        self, productions: Sequence[Production], signature: Signature, costs: Costs
    ) -> None:
        self.neighbours = Neighbours(productions, signature)
        self.openings: dict[Category, Opening] = {}
        self._firsts: dict[str, list[Dotted]] = {}
        for production, cost in costs.productions(productions).items():
            name = production.children[0].pattern.name
            self._firsts.setdefault(name, []).append((production, 0, cost, (), ()))
        self._costs = costs
        self._parents: dict[tuple[object, ...], Opening] = {}
        self._trailing = [key for key, it in signature.features.items() if it.trailing]
        self._heritable: dict[Production, list[tuple[str, Values | None]]] = {}
        self._signature = signature
        self._states = States(())
        self._completions: dict[tuple[Production, Opening, int], Completion] = {}
        self._steps: dict[tuple[State | None, tuple[Completion, ...]], Step] = {}

    def price(self) -> None:
        """Do now the counting that the first step into each place of a production would."""
        for production in self.neighbours.wanted:
            for child in production.children:
                self._costs.allowed(child, self._signature)

    def step(self, state: State, child: Opening) -> Step:
        """Where a child leads from `state`, which then has it among its `steps`."""
        step = self._advance(state.members, child.category, child.later)
        return state.steps.setdefault(child, step)

    def opening(self, category: Category) -> Opening:
        """What a phrase of this category may begin."""
        if (known := self.openings.get(category)) is not None:
            return known
        fits = self.neighbours.fits(category)
        step = self._advance(self._firsts.get(category.name, ()), category, fits)
        places, depth = fits & self.neighbours.places, 0
        for phrase in step.phrases:
            places, depth = places | phrase.opening.places, min(depth, phrase.opening.depth - 1)
        opening = Opening(category, depth, fits & self.neighbours.later, places, step)
        return self.openings.setdefault(category, opening)

    def _state(self, members: tuple[Dotted, ...]) -> State:
        names: dict[str, None] = {}
        made = patterns = 0
        for production, done, _, _, _ in members:
            names[production.children[done].pattern.name] = None
            patterns |= self.neighbours.wanted[production][done]
            made |= self.neighbours.made[production]
        return State(members, tuple(names), made, patterns)

    def _advance(self, given: Sequence[Dotted], category: Category, fits: int) -> Step:
        members, phrases, wanted = [], [], self.neighbours.wanted
        for production, done, cost, bindings, inherited in given:
            if not wanted[production][done] & fits:
                continue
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
            made = production, bound, inherited, *map(category.features.get, self._trailing)
            if not (parent := self._parents.get(made)):
                parent = self.opening(self._parent(production, bound, inherited, category))
                self._parents[made] = parent
            if not (phrase := self._completions.get(whole := (production, parent, cost))):
                phrase = self._completions[whole] = Completion(*whole)
            phrases.append(phrase)
        after, states = None, self._states.by_members
        if key := tuple(members):
            after = states.get(key) or states.setdefault(key, self._state(key))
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
