"""The phrases of a chart that take part in a good reading of the whole lattice.

The `excess` of a phrase or an arc is how much dearer than the cheapest reading is the cheapest
one that has it. One pass from the top finds it for all of them, however many paths there are.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from heapq import heappop, heappush
from operator import itemgetter

from groundo.grammar.automaton import TOP
from groundo.grammar.chart import Beam, Chart, Item, Way
from groundo.grammar.correction.lexical.classes import class_doubt
from groundo.grammar.costs import BIT, read_counts, surprise
from groundo.grammar.derivations import Derivation, Node, built_along, cover, subtrees
from groundo.grammar.grammar import FRAGMENT, english
from groundo.grammar.lattice import Arc, Leaf
from groundo.grammar.lexicon import fold
from groundo.grammar.vocabulary import vocabulary
from groundo.relations.lexicon.inflections import lemmas
from groundo.relations.terms import Term

MARGIN = 12 * BIT
"""The largest excess that is still worth a look."""

BEYOND = MARGIN + BIT
"""The excess of a listed class of a word that no good reading has, as an error often makes it."""

WORD = "word"
"""The name under which every word is found, whatever its category."""


_RIVALS, _DETOUR = 22 * BIT, 20 * BIT
"""The widths of the chart's `Beam`. A narrower one drops the faulty phrases that rules look for."""

_PIECES = {"subject": FRAGMENT}
"""A subject that lacks its verb is a fragment too, since rules look for it."""


class Phrase:
    """A word of one category, or a phrase in its cheapest form."""

    def __init__(self, source: Item | Leaf, excess: int) -> None:
        assert source.category is not None
        self.source, self.category, self.excess = source, source.category, excess
        self.start, self.end = source.start, source.end

    @cached_property
    def _part(self) -> Node | Leaf:
        return self.source if isinstance(self.source, Leaf) else _build(self.source, {})[0]

    @cached_property
    def arcs(self) -> tuple[Arc, ...]:
        """Its words."""
        return arcs_of(self._part)

    @cached_property
    def head(self) -> Leaf:
        """The word that heads it, or its last word if it has no head."""
        part = self._part
        while isinstance(part, Node):
            relations = [child.relation for child in part.production.children]
            part = part.children[relations.index("head") if "head" in relations else -1]
        return part

    def values(self, key: str) -> Sequence[Term]:
        """The values that a feature may have: one of the grammar's, or one of its words."""
        match key:
            case "head":
                return (" ".join(fold(arc.text) for arc in self.head.arcs),)
            case "text":
                return (self.head.arcs[0].text,)
            case "lemma":
                return (self.head.lemma,)
            case "tag":
                return (self.head.tag,)
            case "first" | "last":
                return (fold(self.arcs[0 if key == "first" else -1].text),)
        return sorted(self.category.features.get(key, ()))


class Forest:
    """The readings of a lattice within `MARGIN` of the cheapest, whole or in fragments."""

    def __init__(self, arcs: Sequence[Arc]) -> None:
        grammar = english()
        leaves = list(map(_repriced, grammar.lexicon.leaves(arcs)))
        read = {leaf.arcs for leaf in leaves if leaf.category.name in grammar.fragments}
        noun = grammar.signature.make("n")
        leaves += [
            Leaf(arc.start, arc.end, (arc,), noun, "SYM", fold(arc.text), arc.cost + FRAGMENT)
            for arc in arcs
            if (arc,) not in read
        ]
        beam = Beam(grammar.fragments | _PIECES, _RIVALS, _DETOUR, TOP)
        top = cover(Chart(leaves, grammar.automaton, MARGIN, beam=beam), beam.fragments)
        assert top is not None, "every word is at least a fragment"
        self._top = top
        self._parents: dict[Item, tuple[Item, Way] | None] = {}
        self._through: dict[Arc, tuple[Item, Way]] = {}
        self.excess: dict[Arc, int] = {}
        self.phrases: list[Phrase] = []
        self._leaves = leaves
        self._descend()

    @cached_property
    def unread(self) -> list[Phrase]:
        """The words, in each class that the tables list and that none of the `phrases` has."""
        leaves = (each.source for each in self.phrases if isinstance(each.source, Leaf))
        seen, found = {(leaf.arcs, leaf.tag, leaf.category.name) for leaf in leaves}, []
        for leaf in self._leaves:
            key, arc = (leaf.arcs, leaf.tag, leaf.category.name), leaf.arcs[0]
            if key not in seen and arc in self.excess and _is_listed(arc.text, leaf.tag):
                seen.add(key)
                found.append(Phrase(leaf, BEYOND))
        return found

    def _descend(self) -> None:
        """Visit each item by the cheapest way down to it from the top."""
        agenda: list[tuple[int, int, Item, tuple[Item, Way] | None]] = [(0, 0, self._top, None)]
        pushed = 0
        while agenda:
            excess, _, item, parent = heappop(agenda)
            if item in self._parents:
                continue
            self._parents[item] = parent
            built = False
            for way in item.ways:
                dearer = excess + way[0] - item.cost
                if dearer > MARGIN:
                    continue
                if isinstance(way[1], Leaf):
                    self._meet(way[1], dearer, (item, way))
                    continue
                built = True
                for child in way[2:]:
                    if child is not None and child not in self._parents:
                        pushed += 1
                        heappush(agenda, (dearer, pushed, child, (item, way)))
            if built and item.category is not None:
                self.phrases.append(Phrase(item, excess))

    def _meet(self, leaf: Leaf, excess: int, place: tuple[Item, Way]) -> None:
        self.phrases.append(Phrase(leaf, excess))
        for arc in leaf.arcs:
            if excess < self.excess.get(arc, MARGIN + 1):
                self.excess[arc], self._through[arc] = excess, place

    @cached_property
    def best(self) -> Derivation:
        """The cheapest reading."""
        return Derivation(self._top.cost, _build(self._top, {}))

    def readings(self) -> Iterator[Derivation]:
        """The cheapest reading, then the cheapest through each arc left out, by rising cost."""
        yield self.best
        seen = set(arcs_of(*self.best.parts))
        for arc in sorted(self.excess, key=self.excess.__getitem__):
            if arc not in seen:
                chosen: dict[Item, Way] = {}
                place: tuple[Item, Way] | None = self._through[arc]
                while place is not None:
                    chosen[place[0]] = place[1]
                    place = self._parents[place[0]]
                parts = _build(self._top, chosen)
                seen.update(arcs_of(*parts))
                yield Derivation(self._top.cost + self.excess[arc], parts)


def arcs_of(*parts: Node | Leaf) -> tuple[Arc, ...]:
    """The words under some phrases."""
    return tuple(arc for part in subtrees(*parts) if isinstance(part, Leaf) for arc in part.arcs)


def value_of(arcs: Sequence[Arc]) -> Term:
    """What a variable holds for these words: one word in lower case, or a list of them."""
    return fold(arcs[0].text) if len(arcs) == 1 else tuple([fold(arc.text) for arc in arcs])


def tree_of(derivation: Derivation) -> Term:
    """A reading as a term, as `analyse` gives it."""
    trees = [tree for part in derivation.parts for tree in english().trees(part)]
    return trees[0] if len(trees) == 1 else ("fragments", *trees)


def _build(top: Item, chosen: Mapping[Item, Way]) -> tuple[Node | Leaf, ...]:
    """The phrases under an item, by the `chosen` ways and otherwise the cheapest."""
    walk, waiting = [], [top]
    while waiting:
        item = waiting.pop()
        way = item.ways[0]
        if len(item.ways) > 1:
            way = chosen.get(item) or min(item.ways, key=itemgetter(0))
        walk.append((item, way))
        waiting += filter(None, (way[3], way[2]))
    return built_along(walk)


@lru_cache(maxsize=1 << 15)
def _is_listed(text: str, tag: str) -> bool:
    word = fold(text)
    return tag == "CD" or word in vocabulary().entries or tag in dict(lemmas(word))


def _repriced(leaf: Leaf) -> Leaf:
    start, end, arcs, category, tag, lemma, cost = leaf
    cost += _surcharge(arcs[0].text, tag)
    for arc in arcs[1:]:
        cost -= _rarity(fold(arc.text))
    return Leaf(start, end, arcs, category, tag, lemma, cost)


@lru_cache(maxsize=1 << 15)
def _surcharge(text: str, tag: str) -> int:
    return class_doubt(fold(text), tag) - _rarity(fold(text))


@cache
def _class_costs() -> dict[str, int]:
    totals: dict[str, int] = {}
    for (table, name, _), count in read_counts().items():
        if table == "tag":
            totals[name] = totals.get(name, 0) + count
    everything = sum(totals.values())
    return {name: surprise(count, everything) for name, count in totals.items()}


@lru_cache(maxsize=1 << 14)
def _rarity(word: str) -> int:
    """What the grammar charges for a word, wherever it stands.

    It is given back, so that paths with different words compete only on how well they fit.
    """
    readings = english().lexicon.readings(word, False, False)
    costs = _class_costs()
    return min(
        (each.cost + costs.get(each.category.name, 12 * BIT) for each in readings), default=0
    )
