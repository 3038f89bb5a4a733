"""The chart: every phrase over every stretch of a lattice, packed, with its cheapest cost.

The work grows with the lattice's arcs and the cube of its length, never with its paths.
"""

from __future__ import annotations

from collections.abc import Iterable
from heapq import heappop, heappush
from typing import NamedTuple, TypeVar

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


_Key = TypeVar("_Key", Category, State)


class _Cell(NamedTuple):
    phrases: dict[Category, Item]
    beginnings: dict[State, Item]


class Chart:
    """The phrases over some leaves. A way dearer than its item's best by `margin` is dropped."""

    def __init__(self, leaves: Iterable[Leaf], automaton: Automaton, margin: int) -> None:
        self._automaton = automaton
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

    def _add(self, items: dict[_Key, Item], key: _Key, start: int, end: int, way: Way) -> None:
        """Record a way to make a phrase, or the beginning of one."""
        item = items.get(key)
        if item is None:
            items[key] = Item(key if isinstance(key, Category) else None, start, end, way)
        elif way[0] <= item.cost + self.margin:
            item.ways.append(way)
            if way[0] < item.cost:
                item.cost = way[0]

    def _close(
        self, phrases: dict[Category, Item], beginnings: dict[State, Item], start: int, end: int
    ) -> None:
        """Use each phrase of a cell as a first or only child, once all below it have been."""
        automaton = self._automaton
        agenda = sorted((-automaton.height(key), n, key) for n, key in enumerate(phrases))
        while agenda:
            category = heappop(agenda)[2]
            item = phrases[category]
            state, parents = automaton.step(automaton.start, category)
            for production, parent, cost in parents:
                if parent not in phrases:
                    heappush(agenda, (-automaton.height(parent), len(phrases), parent))
                self._add(phrases, parent, start, end, (item.cost + cost, production, None, item))
            if state is not None and self._following(state, end):
                self._add(beginnings, state, start, end, (item.cost, None, None, item))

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
        start = left.start
        for (after, parents), items in self._following(state, left.end):
            for right in items:
                end = right.end
                if end - start > LONGEST_PHRASE:
                    break
                cost = left.cost + right.cost
                phrases, beginnings = cells.get(end) or cells.setdefault(end, _Cell({}, {}))
                for production, parent, own in parents:
                    self._add(phrases, parent, start, end, (cost + own, production, left, right))
                if after is not None and self._following(after, end):
                    self._add(beginnings, after, start, end, (cost, None, left, right))
