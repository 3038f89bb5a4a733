"""The chart: every phrase over every stretch of a lattice, packed, with its cheapest cost.

The work grows with the lattice's arcs and the cube of its length, never with its paths.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from groundo.grammar.automaton import Automaton, State, Step
from groundo.grammar.categories import Category
from groundo.grammar.lattice import Leaf
from groundo.grammar.productions import Production

LONGEST_PHRASE = 80
"""The most lattice nodes that one phrase spans. Longer sentences are covered by fragments."""


class Item:
    """A phrase of `category` from `start` to `end`, or (with no category) a phrase's beginning.

    `ways` are the ways to make it, and `cost` is that of the cheapest.
    """

    __slots__ = ("category", "cost", "end", "start", "ways")

    def __init__(self, category: Category | None, start: int, end: int, way: Way) -> None:
        self.category = category
        self.start = start
        self.end = end
        self.cost = way[0]
        self.ways = [way]


Way = tuple[int, Production | Leaf | None, Item | None, Item | None]
"""The least cost, the production or word completed, the earlier children, and the last child."""


class _Cell(NamedTuple):
    phrases: dict[Category, Item]
    beginnings: dict[State, Item]


class Chart:
    """The phrases over some leaves. A way dearer than its item's best by `margin` is dropped."""

    def __init__(
        self,
        leaves: Iterable[Leaf],
        automaton: Automaton,
        costs: Mapping[Production, int],
        margin: int,
    ) -> None:
        self._automaton = automaton
        self._costs = costs
        self.margin = margin
        leaving: dict[int, list[Leaf]] = {}
        for leaf in leaves:
            leaving.setdefault(leaf.start, []).append(leaf)
        self.first = min(leaving, default=0)
        self.last = max((leaf.end for group in leaving.values() for leaf in group), default=0)
        self._phrases: dict[int, dict[str, dict[Category, list[Item]]]] = {}
        self._sequels: dict[tuple[State, int], list[tuple[Step, list[Item]]]] = {}
        for start in sorted(leaving, reverse=True):
            self._fill(start, leaving[start])

    def phrases(self, start: int, name: str | None = None) -> list[Item]:
        """The phrases and words that begin at `start`, or those of one category name."""
        named = self._phrases.get(start, {})
        groups = named.values() if name is None else [named.get(name, {})]
        return [item for group in groups for items in group.values() for item in items]

    def _fill(self, start: int, leaves: list[Leaf]) -> None:
        """Find all that begins at `start`, shortest first. All that begins later is known."""
        cells: dict[int, _Cell] = {}
        for leaf in leaves:
            cell = cells.setdefault(leaf.end, _Cell({}, {}))
            self._add(cell.phrases, leaf.category, start, leaf.end, (leaf.cost, leaf, None, None))
        named = self._phrases[start] = {}
        while cells:
            end = min(cells)
            phrases, beginnings = cells.pop(end)
            self._close(phrases, beginnings, start, end)
            for category, item in phrases.items():
                named.setdefault(category.name, {}).setdefault(category, []).append(item)
            for state, item in beginnings.items():
                self._extend(state, item, cells)

    def _add(
        self, phrases: dict[Category, Item], category: Category, start: int, end: int, way: Way
    ) -> bool:
        """Record a way to make a phrase, and say whether it is the cheapest so far."""
        item = phrases.get(category)
        if item is None:
            phrases[category] = Item(category, start, end, way)
            return True
        if way[0] <= item.cost + self.margin:
            item.ways.append(way)
        cheapest = way[0] < item.cost
        if cheapest:
            item.cost = way[0]
        return cheapest

    def _close(
        self, phrases: dict[Category, Item], beginnings: dict[State, Item], start: int, end: int
    ) -> None:
        """Use each phrase of a cell, cheapest first, as the first or only child of another."""
        automaton, costs = self._automaton, self._costs
        agenda = sorted((item.cost, n, key) for n, (key, item) in enumerate(phrases.items()))
        serial = len(agenda)
        while agenda:
            cost, _, category = heappop(agenda)
            item = phrases[category]
            if cost > item.cost:
                continue
            state, parents = automaton.step(automaton.start, category)
            for production, parent in parents:
                way: Way = (cost + costs[production], production, None, item)
                if self._add(phrases, parent, start, end, way):
                    serial += 1
                    heappush(agenda, (way[0], serial, parent))
            if state is not None and self._following(state, end):
                way = (cost, None, None, item)
                if state in beginnings:
                    beginnings[state].ways.append(way)
                else:
                    beginnings[state] = Item(None, start, end, way)

    def _following(self, state: State, node: int) -> list[tuple[Step, list[Item]]]:
        """The phrases that begin at `node` and can come next in `state`, with where they lead."""
        found = self._sequels.get((state, node))
        if found is None:
            found = self._sequels[state, node] = []
            named = self._phrases.get(node, {})
            for name in state.wanted:
                if name in named:
                    for category, items in named[name].items():
                        step = state.steps.get(category) or self._automaton.step(state, category)
                        if step.state or step.phrases:
                            found.append((step, items))
        return found

    def _extend(self, state: State, left: Item, cells: dict[int, _Cell]) -> None:
        """Join a phrase's beginning to each phrase that can follow it."""
        start, costs, margin = left.start, self._costs, self.margin
        for (after, parents), items in self._following(state, left.end):
            for right in items:
                end = right.end
                if end - start > LONGEST_PHRASE:
                    break
                cost = left.cost + right.cost
                phrases, beginnings = cells.get(end) or cells.setdefault(end, _Cell({}, {}))
                for production, parent in parents:
                    way = (cost + costs[production], production, left, right)
                    self._add(phrases, parent, start, end, way)
                if after is None or not self._following(after, end):
                    continue
                item = beginnings.get(after)
                if item is None:
                    beginnings[after] = Item(None, start, end, (cost, None, left, right))
                elif cost <= item.cost + margin:
                    item.ways.append((cost, None, left, right))
                    item.cost = min(cost, item.cost)
