"""The chart: every phrase over every stretch of a lattice, packed, with its cheapest cost.

The work grows with the lattice's arcs and the cube of its length, never with its paths.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from heapq import heapify, heappop, heappush

from groundo.grammar.automaton import DEAD_END, Automaton, State, Step
from groundo.grammar.categories import Category
from groundo.grammar.lattice import Leaf
from groundo.grammar.neighbours import ANYTHING, EDGE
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


_Cell = tuple[dict[Category, Item], dict[State, Item]]
"""The phrases, and the beginnings of phrases, over one stretch."""

_Sequels = list[tuple[Step, list[Item]]]


class Chart:
    """The phrases over some leaves. A way dearer than its item's best by `margin` is dropped.

    With `whole`, so are most phrases that can be no part of a sentence over all the leaves.
    """

    def __init__(
        self, leaves: Iterable[Leaf], automaton: Automaton, margin: int, *, whole: bool = False
    ) -> None:
        self._automaton = automaton
        self.margin = margin
        leaving: dict[int, list[Leaf]] = {}
        self._before: dict[int, int] = defaultdict(int if whole else lambda: ANYTHING)
        self._after: dict[int, int] = defaultdict(int if whole else lambda: ANYTHING)
        for leaf in leaves:
            leaving.setdefault(leaf.start, []).append(leaf)
            self._before[leaf.end] |= (bit := automaton.neighbours.bits[leaf.category.name])
            self._after[leaf.start] |= bit
        self.first = min(leaving, default=0)
        self.last = max(self._before, default=0)
        self._before[self.first] |= EDGE
        self._after[self.last] |= EDGE
        self._phrases: dict[int, dict[str, dict[Category, list[Item]]]] = {}
        self._fits: dict[int, int] = defaultdict(int)
        self._sequels: dict[int, dict[State, _Sequels]] = defaultdict(dict)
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
            _, before, after, _, _ = self._automaton.opening(leaf.category)
            if before & self._before[start] and after & self._after[leaf.end]:
                phrases, way = (
                    cells.setdefault(leaf.end, ({}, {}))[0],
                    (leaf.cost, leaf, None, None),
                )
                if leaf.category in phrases:
                    self._also(phrases[leaf.category], way)
                else:
                    phrases[leaf.category] = Item(leaf.category, start, leaf.end, way)
        named = self._phrases[start] = {}
        openings, fits = self._automaton.openings, 0
        while cells:
            end = min(cells)
            phrases, beginnings = cells.pop(end)
            self._close(phrases, beginnings, start, end)
            for category, item in phrases.items():
                if category.name not in named:
                    named[category.name] = {}
                if category in (group := named[category.name]):
                    group[category].append(item)
                else:
                    group[category] = [item]
                    fits |= openings[category][3]
            if beginnings:
                self._extend(beginnings, start, end, cells)
        self._fits[start] = fits

    def _also(self, item: Item, way: Way) -> None:
        """Record another way to make a phrase, or the beginning of one."""
        if way[0] <= item.cost + self.margin:
            item.ways.append(way)
            if way[0] < item.cost:
                item.cost = way[0]

    def _close(
        self, phrases: dict[Category, Item], beginnings: dict[State, Item], start: int, end: int
    ) -> None:
        """Use each phrase of a cell as a first or only child, once all below it have been."""
        openings, sequels = self._automaton.openings, self._sequels[end]
        preceding, following, fits = self._before[start], self._after[end], self._fits[end]
        agenda = [(openings[key][0], n, key) for n, key in enumerate(phrases)]
        heapify(agenda)
        while agenda:
            category = heappop(agenda)[2]
            item = phrases[category]
            state, parents = openings[category][4]
            for production, parent, cost, before, after in parents:
                if before & preceding and after & following:
                    way: Way = (item.cost + cost, production, None, item)
                    if parent in phrases:
                        self._also(phrases[parent], way)
                    else:
                        heappush(agenda, (openings[parent][0], len(phrases), parent))
                        phrases[parent] = Item(parent, start, end, way)
            if state is None or not (state.patterns & fits and state.before & preceding):
                continue
            if sequels[state] if state in sequels else self._following(state, end):
                way = (item.cost, None, None, item)
                if state in beginnings:
                    self._also(beginnings[state], way)
                else:
                    beginnings[state] = Item(None, start, end, way)

    def _following(self, state: State, node: int) -> _Sequels:
        """The phrases that begin at `node` and can come next in `state`, with where they lead."""
        found = self._sequels[node][state] = []
        if named := self._phrases.get(node):
            steps, wanted, openings = state.steps, state.patterns, self._automaton.openings
            for name in state.wanted:
                if name in named:
                    for category, items in named[name].items():
                        if wanted & openings[category][3]:
                            step = steps.get(category) or self._automaton.step(state, category)
                            if step is not DEAD_END:
                                found.append((step, items))
        return found

    def _extend(
        self, lefts: dict[State, Item], start: int, middle: int, cells: dict[int, _Cell]
    ) -> None:
        """Join each beginning of a phrase to each phrase that can follow it."""
        preceding, followers, sequels = self._before[start], self._after, self._sequels
        farthest, fits = start + LONGEST_PHRASE, self._fits
        for so_far, left in lefts.items():
            for (state, parents), items in sequels[middle][so_far]:
                for right in items:
                    end = right.end
                    if end > farthest:
                        break
                    cost = left.cost + right.cost
                    phrases, beginnings = cells.get(end) or cells.setdefault(end, ({}, {}))
                    for production, parent, own, before, after in parents:
                        if before & preceding and after & followers[end]:
                            way: Way = (cost + own, production, left, right)
                            if parent in phrases:
                                self._also(phrases[parent], way)
                            else:
                                phrases[parent] = Item(parent, start, end, way)
                    if state is None or not (
                        state.patterns & fits[end] and state.before & preceding
                    ):
                        continue
                    known = sequels[end]
                    if known[state] if state in known else self._following(state, end):
                        if state in beginnings:
                            self._also(beginnings[state], (cost, None, left, right))
                        else:
                            beginnings[state] = Item(None, start, end, (cost, None, left, right))
