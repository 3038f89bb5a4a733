"""The chart: every phrase over every stretch of a lattice, packed, with its cheapest cost.

The work grows with the lattice's arcs and the cube of its length, never with its paths.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from groundo.grammar.automaton import TOP, Automaton, State, Step, Use
from groundo.grammar.categories import Category
from groundo.grammar.lattice import Leaf
from groundo.grammar.neighbours import ANYTHING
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


_Cell = tuple[dict[Category, Item], dict[State, Item], int]
"""The phrases and the beginnings of phrases over one stretch, and the places allowed there."""

_Sequels = list[tuple[Step, list[Item]]]
"""Phrases of one category, after the state that they lead to and the phrases that they complete."""


class Beam(NamedTuple):
    """What a chart keeps if it is to be covered by `fragments`, which prices their names.

    A phrase may cost `rivals` more than the cheapest over its stretch. Followed by the cheapest
    cover of the words after it, it may cost `detour` more than the best cover found from its start.
    A fragment of the name `final` stands only at the end.
    """

    fragments: Mapping[str, int]
    rivals: int
    detour: int
    final: str | None = None


_ENDLESS = 1 << 28
_NO_BEAM = Beam({}, _ENDLESS, _ENDLESS)


class Chart:
    """The phrases over some leaves. A way dearer than its item's best by `margin` is dropped.

    With `whole`, so are most phrases that can be no part of a sentence over all the leaves. With a
    `beam`, so are the phrases outside it, which now and then loses the cheapest reading. `rest` is
    then the cost of the cheapest cover from each node to the last.
    """

    def __init__(
        self,
        leaves: Iterable[Leaf],
        automaton: Automaton,
        margin: int,
        *,
        whole: bool = False,
        beam: Beam | None = None,
    ) -> None:
        self._automaton, self.margin, self.beam = automaton, margin, beam
        neighbours = automaton.neighbours
        first, last = neighbours.edges([TOP])
        opening = closing = 0 if whole else ANYTHING
        if beam:
            opening, final = neighbours.edges(beam.fragments)
            closing, last = neighbours.edges(beam.fragments.keys() - {beam.final})[1], last | final
        leaving: dict[int, list[Leaf]] = {}
        self._starting: dict[int, int] = defaultdict(lambda: opening)
        self._ending: dict[int, int] = defaultdict(lambda: closing)
        for leaf in leaves:
            leaving.setdefault(leaf.start, []).append(leaf)
            before, after = neighbours.beside(automaton.opening(leaf.category).places)
            self._ending[leaf.start] |= before
            self._starting[leaf.end] |= after
        self.first = min(leaving, default=0)
        self.last = max(self._starting, default=0)
        self._starting[self.first] |= first
        self._ending[self.last] |= last
        self._phrases: dict[int, dict[str, dict[Category, list[Item]]]] = {}
        self._fits: dict[int, int] = defaultdict(int)
        self._sequels: dict[int, dict[State, _Sequels]] = defaultdict(dict)
        self.rest: dict[int, int] = defaultdict(lambda: _ENDLESS if beam else 0, {self.last: 0})
        for start in sorted(leaving, reverse=True):
            self._fill(start, self._words(start, leaving[start]))

    def phrases(self, start: int, name: str | None = None) -> list[Item]:
        """The phrases and words that begin at `start`, or those of one category name."""
        named = self._phrases.get(start, {})
        groups = named.values() if name is None else [named.get(name, {})]
        return [item for group in groups for items in group.values() for item in items]

    def _words(self, start: int, leaves: list[Leaf]) -> dict[int, _Cell]:
        """The cells of the leaves that begin at `start`, by their ends."""
        cells: dict[int, _Cell] = {}
        starting, openings = self._starting[start], self._automaton.openings
        for leaf in leaves:
            _, end, _, category, _, _, cost = leaf
            if end not in cells:
                cells[end] = {}, {}, starting & self._ending[end]
            phrases, _, allowed = cells[end]
            if self.beam or openings[category].places & allowed:
                if category in phrases:
                    self._also(phrases[category], (cost, leaf, None, None))
                else:
                    phrases[category] = Item(category, start, end, (cost, leaf, None, None))
        return cells

    def _fill(self, start: int, cells: dict[int, _Cell]) -> None:
        """Find all that begins at `start`, shortest first. All that begins later is known."""
        named = self._phrases[start] = {}
        groups: dict[Category, list[Item]] = {}
        uses, rest, fits = self._automaton.uses, self.rest, 0
        fragments, rivals, detour, _ = self.beam or _NO_BEAM
        while cells:
            end = min(cells)
            phrases, beginnings, _ = cell = cells.pop(end)
            limit = _ENDLESS
            if fragments:
                limit = rest[start] + detour - rest[end]
                for item in phrases.values():
                    if item.cost + rivals < limit:
                        limit = item.cost + rivals
            if phrases:
                self._close(cell, start, end, limit)
            if fragments:
                self._prune(phrases, start, end, limit)
            for category, item in phrases.items():
                if category in groups:
                    groups[category].append(item)
                else:
                    groups[category] = named.setdefault(category.name, {})[category] = [item]
                    fits |= uses[category][1]
            if beginnings:
                self._extend(beginnings, start, end, cells, limit)
        self._fits[start] = fits

    def _prune(self, phrases: dict[Category, Item], start: int, end: int, limit: int) -> None:
        """Drop the phrases dearer than `limit`, and note the cheapest cover that another begins."""
        fragments, cheapest = (self.beam or _NO_BEAM).fragments, _ENDLESS
        for category, item in list(phrases.items()):
            if item.cost > limit and item.ways[0][3]:  # A word stays, so that a cover does.
                del phrases[category]
            elif category.name in fragments and item.cost + fragments[category.name] < cheapest:
                cheapest = item.cost + fragments[category.name]
        if cheapest + self.rest[end] < self.rest[start]:
            self.rest[start] = cheapest + self.rest[end]

    def _also(self, item: Item, way: Way) -> None:
        """Record another way to make a phrase, or the beginning of one."""
        if way[0] <= item.cost + self.margin:
            item.ways.append(way)
            if way[0] < item.cost:
                item.cost = way[0]

    def _close(self, cell: _Cell, start: int, end: int, limit: int) -> None:
        """Use each phrase of a cell as a first or only child, once all below it have been."""
        uses, sequels = self._automaton.uses, self._sequels[end]
        starting, fits = self._starting[start], self._fits[end]
        phrases, beginnings, allowed = cell
        agenda: list[tuple[int, Item, Use]] = []
        for category, item in phrases.items():
            use = uses[category]
            if use[3] or (use[2] and use[2].patterns & fits):
                heappush(agenda, (use[0] + len(agenda), item, use))
        while agenda:
            _, item, (_, _, state, parents) = heappop(agenda)
            if (cost := item.cost) > limit:
                continue
            for production, parent, own, places in parents:
                if cost + own <= limit and places & allowed:
                    way: Way = (cost + own, production, None, item)
                    if parent in phrases:
                        self._also(phrases[parent], way)
                    else:
                        made, use = Item(parent, start, end, way), uses[parent]
                        if use[3] or (use[2] and use[2].patterns & fits):
                            heappush(agenda, (use[0] + len(phrases), made, use))
                        phrases[parent] = made
            if state is None or not (state.patterns & fits and state.made & starting):
                continue
            if sequels[state] if state in sequels else self._following(state, end):
                if state in beginnings:
                    self._also(beginnings[state], (cost, None, None, item))
                else:
                    beginnings[state] = Item(None, start, end, (cost, None, None, item))

    def _following(self, state: State, node: int) -> _Sequels:
        """The phrases that begin at `node` and can come next in `state`, with where they lead."""
        found = self._sequels[node][state] = []
        if named := self._phrases.get(node):
            steps, wanted, uses = state.steps, state.patterns, self._automaton.uses
            for group in filter(None, map(named.get, state.wanted)):
                for category, items in group.items():
                    if wanted & uses[category][1]:
                        step = steps.get(category) or self._automaton.step(state, category)
                        if step.phrases or step.state:
                            found.append((step, items))
        return found

    def _extend(
        self, lefts: dict[State, Item], start: int, middle: int, cells: dict[int, _Cell], limit: int
    ) -> None:
        """Join each beginning of a phrase to each phrase that can follow it."""
        starting, ending, sequels = self._starting[start], self._ending, self._sequels
        farthest, fits, rest, margin = start + LONGEST_PHRASE, self._fits, self.rest, self.margin
        dearest = rest[start] + self.beam.detour if self.beam else _ENDLESS
        for so_far, left in lefts.items():
            if left.cost > limit:
                continue
            for (state, parents), items in sequels[middle][so_far]:
                for right in items:
                    end = right.end
                    if end > farthest:
                        break
                    cost = left.cost + right.cost
                    if (spare := dearest - rest[end] - cost) < 0:
                        continue
                    if end not in cells:
                        cells[end] = {}, {}, starting & ending[end]
                    phrases, beginnings, allowed = cells[end]
                    for production, parent, own, places in parents:
                        if own <= spare and places & allowed:
                            if parent not in phrases:
                                way: Way = (cost + own, production, left, right)
                                phrases[parent] = Item(parent, start, end, way)
                            elif cost + own <= phrases[parent].cost + margin:  # Most are too dear.
                                self._also(phrases[parent], (cost + own, production, left, right))
                    if state is None or not (state.patterns & fits[end] and state.made & starting):
                        continue
                    known = sequels[end]
                    if known[state] if state in known else self._following(state, end):
                        if state in beginnings:
                            self._also(beginnings[state], (cost, None, left, right))
                        else:
                            beginnings[state] = Item(None, start, end, (cost, None, left, right))
