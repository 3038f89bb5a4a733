"""The phrases of a chart that take part in a good reading of the whole lattice.

The `excess` of a phrase or an arc is how much dearer than the cheapest reading is the cheapest
one that has it. One pass from the top finds it for all of them, however many paths there are.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final, cast

from groundo.grammar.automaton import TOP
from groundo.grammar.chart import Beam, Chart
from groundo.grammar.correction.lexical.classes import class_doubt
from groundo.grammar.correction.patterns import WORD_FEATURES
from groundo.grammar.costs import BIT
from groundo.grammar.derivations import Derivation, Node, built_along, cover
from groundo.grammar.grammar import FRAGMENT, english
from groundo.grammar.items import Item, Way
from groundo.grammar.lattice import Arc, Leaf
from groundo.grammar.productions import Production
from groundo.relations.lexicon.inflections import lemmas
from groundo.relations.lexicon.vocabulary import fold, vocabulary
from groundo.relations.terms import Term

MARGIN: Final = 12 * BIT
"""The largest excess that is still worth a look."""

BEYOND: Final = MARGIN + BIT
"""The excess of a listed class of a word that no good reading has, as an error often makes it."""

WORD: Final = "word"
"""The name under which every word is found, whatever its category."""


_RIVALS, _DETOUR = 22 * BIT, 20 * BIT
"""The widths of the chart's `Beam`. A narrower one drops the faulty phrases that rules look for."""

_PIECES = {"subject": FRAGMENT}
"""A subject that lacks its verb is a fragment too, since rules look for it."""


class Phrase:
    """A word of one category, or a phrase in its cheapest form."""

    __slots__ = ("_arcs", "_head", "end", "excess", "features", "item", "leaf", "name", "start")

    def __init__(self, item: Item, leaf: Leaf | None, excess: int) -> None:
        assert item.opening is not None
        self.item = item
        self.leaf = leaf
        self.name = item.opening.name
        self.features = item.opening.category.features
        self.excess = excess
        self.start = item.start
        self.end = item.end
        self._head = leaf
        self._arcs = None if leaf is None else leaf.arcs

    @property
    def arcs(self) -> tuple[Arc, ...]:
        """Its words."""
        if self._arcs is None:
            arcs: list[Arc] = []
            waiting = [self.item]
            while waiting:
                item = waiting.pop()
                if item.right is None:
                    arcs.extend(_leaf_of(item).arcs)
                else:
                    waiting.append(item.right)
                    if item.left is not None:
                        waiting.append(item.left)
            self._arcs = tuple(arcs)
        return self._arcs

    @property
    def head(self) -> Leaf:
        """The word that heads it, or its last word if it has no head."""
        if self._head is None:
            item = self.item
            while item.right is not None:
                for _ in range(cast(Production, item.source).after_head):
                    item = cast(Item, item.left)
                item = cast(Item, item.right)
            self._head = _leaf_of(item)
        return self._head

    def word(self, key: str) -> str:
        """The value of one of the `WORD_FEATURES`."""
        if key == "head":
            arcs = self.head.arcs
            return (
                fold(arcs[0].text) if len(arcs) == 1 else " ".join([fold(it.text) for it in arcs])
            )
        if key == "lemma":
            return self.head.lemma
        if key == "tag":
            return self.head.tag
        if key == "text":
            return self.head.arcs[0].text
        return fold(self.arcs[0 if key == "first" else -1].text)

    def values(self, key: str) -> list[Term]:
        """The values that a feature may have: one of the grammar's, or one of its words."""
        if key in WORD_FEATURES:
            return [self.word(key)]
        return sorted(self.features.get(key, ()))


class _Visit:
    """An item, as it is reached from the top: through a `way` of the item that is `above` it."""

    __slots__ = ("above", "item", "way")

    def __init__(self, item: Item, above: _Visit | None, way: int) -> None:
        self.item = item
        self.above = above
        self.way = way


class Forest:
    """The readings of a lattice within `MARGIN` of the `best`, whole or in fragments.

    `path` has the words of the best.
    """

    def __init__(self, arcs: Sequence[Arc]) -> None:
        grammar = english()
        leaves = grammar.tagger.leaves(arcs, surcharge=_surcharge)
        fragments = grammar.fragments
        read = {
            id(it.arcs[0]) for it in leaves if len(it.arcs) == 1 and it.category.name in fragments
        }
        noun = grammar.signature.make("n")
        leaves += [
            Leaf(arc.start, arc.end, (arc,), noun, "SYM", fold(arc.text), arc.cost + FRAGMENT)
            for arc in arcs
            if id(arc) not in read
        ]
        beam = Beam(grammar.fragments | _PIECES, _RIVALS, _DETOUR, TOP)
        top = cover(Chart(leaves, grammar.automaton, MARGIN, beam=beam), beam.fragments)
        assert top is not None, "every word is at least a fragment"
        self._top = top
        self._through: dict[Arc, tuple[_Visit, int]] = {}
        self.excess: dict[Arc, int] = {}
        self.phrases: list[Phrase] = []
        self._leaves = leaves
        self._unread: list[Phrase] | None = None
        self.best = Derivation(top.cost, _build(top, {}))
        self.path = arcs_of(*self.best.parts)
        self._descend()

    @property
    def unread(self) -> list[Phrase]:
        """The words, in each class that the tables list and that none of the `phrases` has."""
        if self._unread is None:
            seen = {_class_of(each.leaf) for each in self.phrases if each.leaf is not None}
            self._unread = []
            for leaf in self._leaves:
                key, arc = _class_of(leaf), leaf.arcs[0]
                if key not in seen and arc in self.excess and _is_listed(arc.text, leaf.tag):
                    seen.add(key)
                    opening = english().automaton.opening(leaf.category)
                    item = Item(opening, leaf.start, leaf.end, leaf.cost, leaf, None, None)
                    self._unread.append(Phrase(item, leaf, BEYOND))
        return self._unread

    def stretches(self) -> dict[tuple[str, int, int], int]:
        """The least excess of each name of a phrase, and each word in quotes, between two nodes."""
        least: dict[tuple[str, int, int], int] = {}
        for phrase in self.phrases:
            key = phrase.name, phrase.start, phrase.end
            least[key] = min(phrase.excess, least.get(key, MARGIN))
        for arc, excess in self.excess.items():
            least[f'"{arc.text}"', arc.start, arc.end] = excess
        return least

    def _descend(self) -> None:
        """Visit each item by the cheapest way down to it from the top."""
        agenda: list[list[_Visit]] = [[] for _ in range(MARGIN + 1)]
        agenda[0].append(_Visit(self._top, None, 0))
        seen: set[Item] = set()
        for excess, visits in enumerate(agenda):
            for visit in visits:  # It grows meanwhile.
                item, built = visit.item, False
                if item in seen:
                    continue
                seen.add(item)
                for number, (cost, source, left, right) in enumerate(item.ways()):
                    dearer = excess + cost - item.cost
                    if dearer > MARGIN:
                        continue
                    if right is None:
                        self._meet(cast(Leaf, source), dearer, visit, number)
                        continue
                    built = True
                    if left is not None and left not in seen:
                        agenda[dearer].append(_Visit(left, visit, number))
                    if right not in seen:
                        agenda[dearer].append(_Visit(right, visit, number))
                if built and item.opening is not None:
                    self.phrases.append(Phrase(item, None, excess))

    def _meet(self, leaf: Leaf, excess: int, visit: _Visit, way: int) -> None:
        self.phrases.append(Phrase(visit.item, leaf, excess))
        for arc in leaf.arcs:
            if excess < self.excess.get(arc, MARGIN + 1):
                self.excess[arc], self._through[arc] = excess, (visit, way)

    def readings(self) -> Iterator[Derivation]:
        """The cheapest reading, then the cheapest through each arc left out, by rising cost."""
        yield self.best
        seen = set(self.path)
        for arc in sorted(self.excess, key=self.excess.__getitem__):
            if arc not in seen:
                parts = _build(self._top, _chosen(*self._through[arc]))
                seen.update(arcs_of(*parts))
                yield Derivation(self._top.cost + self.excess[arc], parts)


def _chosen(visit: _Visit | None, way: int) -> dict[Item, Way]:
    """The ways that lead from the top to a visit, and the way on from there."""
    chosen: dict[Item, Way] = {}
    while visit is not None:
        chosen[visit.item] = visit.item.ways()[way]
        way = visit.way
        visit = visit.above
    return chosen


def _leaf_of(word: Item) -> Leaf:
    return cast(Leaf, word.source)


def _class_of(leaf: Leaf) -> object:
    return leaf.arcs, leaf.tag, leaf.category.name


def arcs_of(*parts: Node | Leaf) -> tuple[Arc, ...]:
    """The words under some phrases."""
    arcs: list[Arc] = []
    _gather(parts, arcs)
    return tuple(arcs)


def _gather(parts: tuple[Node | Leaf, ...], arcs: list[Arc]) -> None:
    for part in parts:
        if type(part) is Leaf:
            arcs += part.arcs
        else:
            _gather(cast(Node, part).children, arcs)


def value_of(arcs: tuple[Arc, ...]) -> Term:
    """What a variable holds for these words: one word in lower case, or a list of them."""
    return fold(arcs[0].text) if len(arcs) == 1 else tuple([fold(arc.text) for arc in arcs])


def tree_of(derivation: Derivation) -> Term:
    """A reading as a term, as `analyse` gives it."""
    trees = [tree for part in derivation.parts for tree in english().trees(part)]
    return trees[0] if len(trees) == 1 else ("fragments", *trees)


def _build(top: Item, chosen: dict[Item, Way]) -> tuple[Node | Leaf, ...]:
    """The phrases under an item, by the `chosen` ways and otherwise the cheapest."""
    walk: list[tuple[Item, Way]] = []
    waiting = [top]
    while waiting:
        item = waiting.pop()
        way = chosen.get(item) or (item.cost, item.source, item.left, item.right)
        walk.append((item, way))
        if way[3] is not None:
            waiting.append(way[3])
            if way[2] is not None:
                waiting.append(way[2])
    return built_along(walk)


@lru_cache(maxsize=1 << 15)
def _is_listed(text: str, tag: str) -> bool:
    word = fold(text)
    return tag == "CD" or word in vocabulary().entries or tag in dict(lemmas(word))


def _surcharge(arcs: tuple[Arc, ...], tag: str) -> int:
    cost = _word_surcharge(arcs[0].text, tag)
    for place in range(1, len(arcs)):
        cost -= _rarity(fold(arcs[place].text))
    return cost


@lru_cache(maxsize=1 << 15)
def _word_surcharge(text: str, tag: str) -> int:
    return class_doubt(fold(text), tag) - _rarity(fold(text))


@lru_cache(maxsize=1 << 14)
def _rarity(word: str) -> int:
    """What the grammar charges for a word, wherever it stands.

    It is given back, so that paths with different words compete only on how well they fit.
    """
    readings = english().tagger.readings(word, False, False)
    costs = english().class_costs
    return min(
        (each.cost + costs.get(each.category.name, 12 * BIT) for each in readings), default=0
    )
