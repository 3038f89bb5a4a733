"""The chart: every phrase over every stretch of a lattice, packed, with its cheapest cost.

The work grows with the lattice's arcs and the cube of its length, never with its paths.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Final, NamedTuple, cast

from groundo.grammar.automaton import TOP, Automaton
from groundo.grammar.items import Item
from groundo.grammar.lattice import Leaf
from groundo.grammar.neighbours import ANYTHING
from groundo.grammar.states import Opening, State, Step

LONGEST_PHRASE: Final = 80
"""The most lattice nodes that one phrase spans. Longer sentences are covered by fragments."""

_ENDLESS: Final = 1 << 28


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
        self.phrases: dict[Opening, Item] = {}
        self.beginnings: dict[State, Item] = {}
        self.allowed = allowed


class _Node:
    """What is known of a node of the lattice.

    `starting` and `ending` are the places that the words beside it allow. `longest` has, by name,
    the longest phrase of each category that begins here, and `fits` the patterns that they fit as
    later children. `cell` is the stretch to here from the node being filled.
    """

    __slots__ = ("cell", "ending", "fits", "leaves", "longest", "number", "rest", "starting")

    def __init__(self, number: int, starting: int, ending: int, rest: int) -> None:
        self.number = number
        self.starting = starting
        self.ending = ending
        self.rest = rest
        self.fits = 0
        self.leaves: list[tuple[Leaf, Opening]] = []
        self.longest: dict[str, list[Item]] = {}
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
        self._automaton = automaton
        self.margin, self.beam = margin, beam
        self._fragments = dict(beam.fragments) if beam else {}
        self._tops = {*self._fragments} if beam else {TOP} if whole else None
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
            start, word = self._node(leaf.start), automaton.opening(leaf.category)
            start.leaves.append((leaf, word))
            before, after = neighbours.beside(word.places)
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
        named = self._node(start).longest if self.first <= start <= self.last else {}
        found: list[Item] = []
        for longest in named.values() if name is None else [named.get(name, [])]:
            for item in longest:
                place = len(found)
                found.append(item)
                while (shorter := found[place].shorter) is not None:
                    found.insert(place, shorter)
        return found

    def names(self, start: int) -> list[str]:
        """The names of the phrases and words that begin at `start`."""
        return list(self._node(start).longest)

    def rest(self, node: int) -> int:
        """With a `beam`, the cost of the cheapest cover from a node to the last."""
        return self._node(node).rest

    def _node(self, number: int) -> _Node:
        return self._nodes[number - self.first]

    def _new_cell(self, start: _Node, end: _Node) -> _Cell:
        cell = end.cell = _Cell(start.starting & end.ending)
        if end.number > self._reach:
            self._reach = end.number
        return cell

    def _words(self, start: _Node) -> None:
        """Make the cells of the leaves that begin at `start`."""
        self._reach = start.number
        for leaf, opening in start.leaves:
            end, cost = self._node(leaf.end), leaf.cost
            cell = end.cell or self._new_cell(start, end)
            if self.beam is not None or opening.places & cell.allowed:
                if (item := cell.phrases.get(opening)) is None:
                    cell.phrases[opening] = Item(
                        opening, start.number, end.number, cost, leaf, None, None
                    )
                elif cost <= item.cost + self.margin:
                    item.also(cost, leaf, None, None)

    def _fill(self, start: _Node) -> None:
        """Find all that begins at `start`, shortest first. All that begins later is known."""
        longest: dict[Opening, Item] = {}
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
                self._keep(cell, start, end, limit, longest)
            for state, item in cell.beginnings.items():
                if item.cost <= limit:
                    self._extend(start, item, state, end)
        self._file(start, longest)

    def _keep(
        self, cell: _Cell, start: _Node, end: _Node, limit: int, longest: dict[Opening, Item]
    ) -> None:
        """Keep the phrases within `limit`, and note the cheapest cover that one begins."""
        fragments = self._fragments
        for item in cell.phrases.values():
            if item.cost > limit and not item.is_word():  # A word stays, so that a cover does.
                continue
            opening = cast(Opening, item.opening)
            item.shorter = longest.get(opening)
            longest[opening] = item
            if item.cost + end.rest < start.rest and opening.name in fragments:
                start.rest = min(start.rest, item.cost + fragments[opening.name] + end.rest)

    def _file(self, start: _Node, longest: dict[Opening, Item]) -> None:
        """File the phrases that may be a later child there, or a part of what the chart is for."""
        tops = self._tops
        for opening, item in longest.items():
            if tops is None or opening.later & start.starting:
                start.fits |= opening.later
            elif opening.name not in tops:
                continue
            if (named := start.longest.get(opening.name)) is None:
                start.longest[opening.name] = [item]
            else:
                named.append(item)

    def _close(self, cell: _Cell, start: _Node, end: _Node, limit: int) -> None:
        """Use each phrase of a cell as a first or only child, once all below it have been."""
        phrases, allowed, margin = cell.phrases, cell.allowed, self.margin
        agenda: list[Item] = []
        for item in phrases.values():
            _enqueue(agenda, item)
        for item in agenda:  # It grows meanwhile, but only further on.
            if item.cost > limit:
                continue
            step = cast(Opening, item.opening).step
            for made in step.phrases:
                cost = item.cost + made.cost
                if cost <= limit and made.opening.places & allowed:
                    if (parent := phrases.get(made.opening)) is None:
                        parent = phrases[made.opening] = Item(
                            made.opening, item.start, item.end, cost, made.production, None, item
                        )
                        _enqueue(agenda, parent)
                    elif cost <= parent.cost + margin:
                        parent.also(cost, made.production, None, item)
            state = step.state
            if state is not None and state.patterns & end.fits and state.made & start.starting:
                self._begin(cell, state, item.cost, None, item)

    def _extend(self, start: _Node, left: Item, state: State, middle: _Node) -> None:
        """Join the beginning of a phrase to each phrase that can follow it."""
        for name in state.names:
            if (longest := middle.longest.get(name)) is not None:
                for item in longest:
                    if state.patterns & cast(Opening, item.opening).later:
                        self._join(start, left, state, item)

    def _join(self, start: _Node, left: Item, state: State, longest: Item) -> None:
        """Join it to a phrase, and to each shorter one of the same category."""
        nodes, first, farthest = self._nodes, self.first, start.number + LONGEST_PHRASE
        dearest, child = start.rest + self._detour, cast(Opening, longest.opening)
        step: Step | None = None
        following: Item | None = longest
        while (right := following) is not None:
            end, cost, following = nodes[right.end - first], left.cost + right.cost, right.shorter
            if (spare := dearest - end.rest - cost) < 0 or right.end > farthest:
                continue
            if step is None and (step := state.steps.get(child)) is None:
                step = self._automaton.step(state, child)
            cell = end.cell or self._new_cell(start, end)
            for made in step.phrases:
                if made.cost <= spare and (opening := made.opening).places & cell.allowed:
                    whole = cost + made.cost
                    if (parent := cell.phrases.get(opening)) is None:
                        cell.phrases[opening] = Item(
                            opening, left.start, right.end, whole, made.production, left, right
                        )
                    elif whole <= parent.cost + self.margin:
                        parent.also(whole, made.production, left, right)
            after = step.state
            if after is not None and after.patterns & end.fits and after.made & start.starting:
                self._begin(cell, after, cost, left, right)

    def _begin(self, cell: _Cell, state: State, cost: int, left: Item | None, right: Item) -> None:
        """Record the beginning of a phrase."""
        if (item := cell.beginnings.get(state)) is None:
            start = right.start if left is None else left.start
            cell.beginnings[state] = Item(None, start, right.end, cost, None, left, right)
        elif cost <= item.cost + self.margin:
            item.also(cost, None, left, right)


def _enqueue(agenda: list[Item], item: Item) -> None:
    """Put a phrase after all that are no deeper."""
    place, depth = len(agenda), cast(Opening, item.opening).depth
    while place and cast(Opening, agenda[place - 1].opening).depth > depth:
        place -= 1
    agenda.insert(place, item)
