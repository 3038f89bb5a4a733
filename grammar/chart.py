"""The chart: every phrase over every stretch of a lattice, packed, with its cheapest cost.

The work grows with the lattice's arcs and the cube of its length, never with its paths.
"""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable, Mapping
from typing import Final, NamedTuple

from groundo.grammar.automaton import TOP, Automaton
from groundo.grammar.categories import Category
from groundo.grammar.items import Item
from groundo.grammar.lattice import Leaf
from groundo.grammar.neighbours import ANYTHING
from groundo.grammar.states import Opening, State, Step

LONGEST_PHRASE: Final = 80
"""The most lattice nodes that one phrase spans. Longer sentences are covered by fragments."""

_ENDLESS: Final = 1 << 28
_TURNS: Final = 1 << 20
"""Room to number the phrases of one depth in a cell."""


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


class _Cell:
    """The phrases and the beginnings of phrases over one stretch, and the places allowed there."""

    __slots__ = ("allowed", "beginnings", "phrases")

    def __init__(self, allowed: int) -> None:
        self.phrases: dict[Category, Item] = {}
        self.beginnings: dict[State, Item] = {}
        self.allowed = allowed


class _Group:
    """The phrases of one category that begin at one node, shortest first."""

    __slots__ = ("category", "fits", "items")

    def __init__(self, category: Category, fits: int, item: Item) -> None:
        self.category = category
        self.fits = fits
        self.items = [item]


_Sequels = list[tuple[Step, list[Item]]]
"""Each group of phrases that can come next in some state, after the step that it takes."""


class _Node:
    """What is known of a node of the lattice.

    `starting` and `ending` are the places that the words beside it allow, and `fits` the patterns
    of the phrases in its `groups`. `cell` is the stretch to here from the node being filled.
    """

    __slots__ = (
        "cell",
        "ending",
        "fits",
        "groups",
        "leaves",
        "number",
        "rest",
        "sequels",
        "starting",
    )

    def __init__(self, number: int, starting: int, ending: int, rest: int) -> None:
        self.number = number
        self.starting = starting
        self.ending = ending
        self.rest = rest
        self.fits = 0
        self.leaves: list[Leaf] = []
        self.groups: dict[str, list[_Group]] = {}
        self.sequels: dict[State, _Sequels] = {}
        self.cell: _Cell | None = None


class Chart:
    """The phrases over some leaves. A way dearer than its item's best by `margin` is dropped.

    With `whole`, so are most phrases that can be no part of a sentence over all the leaves. With a
    `beam`, so are the phrases outside it, which now and then loses the cheapest reading.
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
        self._automaton, self._openings = automaton, automaton.openings
        self.margin, self.beam = margin, beam
        self._fragments = dict(beam.fragments) if beam else {}
        self._rivals = beam.rivals if beam else _ENDLESS
        self._detour = beam.detour if beam else _ENDLESS
        neighbours = automaton.neighbours
        first, last = neighbours.edges([TOP])
        opening = closing = 0 if whole else ANYTHING
        if beam:
            opening, final = neighbours.edges(beam.fragments)
            closing, last = neighbours.edges(beam.fragments.keys() - {beam.final})[1], last | final
        given, rest = list(leaves), _ENDLESS if beam else 0
        self.first = min([leaf.start for leaf in given], default=0)
        self.last = self._reach = max([leaf.end for leaf in given], default=0)
        self._nodes = [_Node(it, opening, closing, rest) for it in range(self.first, self.last + 1)]
        for leaf in given:
            start = self._node(leaf.start)
            start.leaves.append(leaf)
            before, after = neighbours.beside(self._opening(leaf.category).places)
            start.ending |= before
            self._node(leaf.end).starting |= after
        self._nodes[0].starting |= first
        self._nodes[-1].ending |= last
        self._nodes[-1].rest = 0
        for start in reversed(self._nodes):
            self._words(start)
            self._fill(start)

    def phrases(self, start: int, name: str | None = None) -> list[Item]:
        """The phrases and words that begin at `start`, or those of one category name."""
        named = self._node(start).groups if self.first <= start <= self.last else {}
        lists = list(named.values()) if name is None else [named.get(name, [])]
        return [item for groups in lists for group in groups for item in group.items]

    def names(self, start: int) -> list[str]:
        """The names of the phrases and words that begin at `start`."""
        return list(self._node(start).groups)

    def rest(self, node: int) -> int:
        """With a `beam`, the cost of the cheapest cover from a node to the last."""
        return self._node(node).rest

    def _node(self, number: int) -> _Node:
        return self._nodes[number - self.first]

    def _opening(self, category: Category) -> Opening:
        return self._openings.get(category) or self._automaton.opening(category)

    def _new_cell(self, start: _Node, end: _Node) -> _Cell:
        cell = end.cell = _Cell(start.starting & end.ending)
        if end.number > self._reach:
            self._reach = end.number
        return cell

    def _words(self, start: _Node) -> None:
        """Make the cells of the leaves that begin at `start`."""
        self._reach = start.number
        for leaf in start.leaves:
            end, category, cost = self._node(leaf.end), leaf.category, leaf.cost
            cell = end.cell or self._new_cell(start, end)
            if self.beam is not None or self._openings[category].places & cell.allowed:
                if (item := cell.phrases.get(category)) is None:
                    cell.phrases[category] = Item(
                        category, start.number, end.number, cost, leaf, None, None
                    )
                elif cost <= item.cost + self.margin:
                    item.also(cost, leaf, None, None)

    def _fill(self, start: _Node) -> None:
        """Find all that begins at `start`, shortest first. All that begins later is known."""
        groups: dict[Category, _Group] = {}
        end = start
        while end.number < self._reach:
            end = self._nodes[end.number + 1 - self.first]
            if (cell := end.cell) is None:
                continue
            end.cell, limit = None, _ENDLESS
            if self._fragments:
                limit = start.rest + self._detour - end.rest
                for item in cell.phrases.values():
                    if item.cost + self._rivals < limit:
                        limit = item.cost + self._rivals
            if cell.phrases:
                self._close(cell, start, end, limit)
                self._keep(cell, start, end, limit, groups)
            for state, item in cell.beginnings.items():
                if item.cost <= limit:
                    self._extend(start, item, end.sequels[state])

    def _keep(
        self, cell: _Cell, start: _Node, end: _Node, limit: int, groups: dict[Category, _Group]
    ) -> None:
        """File the phrases within `limit`, and note the cheapest cover that one begins."""
        fragments, openings = self._fragments, self._openings
        for category, item in cell.phrases.items():
            if item.cost > limit and not item.is_word():  # A word stays, so that a cover does.
                continue
            opening = openings[category]
            if (group := groups.get(category)) is not None:
                group.items.append(item)
            else:
                group = groups[category] = _Group(category, opening.fits, item)
                if (named := start.groups.get(opening.name)) is None:
                    start.groups[opening.name] = [group]
                else:
                    named.append(group)
                start.fits |= opening.fits
            if opening.name in fragments:
                start.rest = min(start.rest, item.cost + fragments[opening.name] + end.rest)

    def _close(self, cell: _Cell, start: _Node, end: _Node, limit: int) -> None:
        """Use each phrase of a cell as a first or only child, once all below it have been."""
        openings, phrases, allowed, margin = self._openings, cell.phrases, cell.allowed, self.margin
        items = list(phrases.values())
        steps: list[Step] = []
        agenda: list[int] = []
        for category in phrases:
            opening = openings[category]
            agenda.append(opening.depth * _TURNS + len(steps))
            steps.append(opening.step)
        agenda.sort()
        for turn in agenda:  # It grows meanwhile, but only at later turns.
            item, step = items[turn % _TURNS], steps[turn % _TURNS]
            if item.cost > limit:
                continue
            for made in step.phrases:
                cost = item.cost + made.cost
                if cost <= limit and made.places & allowed:
                    if (parent := phrases.get(made.category)) is None:
                        parent = Item(
                            made.category, item.start, item.end, cost, made.production, None, item
                        )
                        phrases[made.category], opening = parent, openings[made.category]
                        insort(agenda, opening.depth * _TURNS + len(items))
                        items.append(parent)
                        steps.append(opening.step)
                    elif cost <= parent.cost + margin:
                        parent.also(cost, made.production, None, item)
            state = step.state
            if state is not None and state.patterns & end.fits and state.made & start.starting:
                self._begin(cell, state, end, item.start, item.cost, None, item)

    def _extend(self, start: _Node, left: Item, sequels: _Sequels) -> None:
        """Join the beginning of a phrase to each phrase that can follow it."""
        nodes, first, farthest = self._nodes, self.first, start.number + LONGEST_PHRASE
        dearest = start.rest + self._detour
        for step, items in sequels:
            for right in items:
                if right.end > farthest:
                    break
                end, cost = nodes[right.end - first], left.cost + right.cost
                if (spare := dearest - end.rest - cost) < 0:
                    continue
                cell = end.cell or self._new_cell(start, end)
                for made in step.phrases:
                    if made.cost <= spare and made.places & cell.allowed:
                        whole = cost + made.cost
                        if (parent := cell.phrases.get(made.category)) is None:
                            cell.phrases[made.category] = Item(
                                made.category,
                                left.start,
                                right.end,
                                whole,
                                made.production,
                                left,
                                right,
                            )
                        elif whole <= parent.cost + self.margin:
                            parent.also(whole, made.production, left, right)
                state = step.state
                if state is not None and state.patterns & end.fits and state.made & start.starting:
                    self._begin(cell, state, end, left.start, cost, left, right)

    def _begin(
        self,
        cell: _Cell,
        state: State,
        end: _Node,
        start: int,
        cost: int,
        left: Item | None,
        right: Item,
    ) -> None:
        """Record the beginning of a phrase, if anything that follows can go on with it."""
        if (item := cell.beginnings.get(state)) is not None:
            if cost <= item.cost + self.margin:
                item.also(cost, None, left, right)
            return
        if (sequels := end.sequels.get(state)) is None:
            sequels = end.sequels[state] = self._following(state, end)
        if sequels:
            cell.beginnings[state] = Item(None, start, end.number, cost, None, left, right)

    def _following(self, state: State, node: _Node) -> _Sequels:
        """The phrases that begin at `node` and can come next in `state`, with where they lead."""
        found: _Sequels = []
        for name in state.names:
            if (groups := node.groups.get(name)) is not None:
                for group in groups:
                    if state.patterns & group.fits:
                        category = group.category
                        step = state.steps.get(category) or self._automaton.step(state, category)
                        if step.phrases or step.state is not None:
                            found.append((step, group.items))
        return found
