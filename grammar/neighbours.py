"""Which words may stand just before, and just after, each kind of phrase in a whole sentence.

A chart that is after whole sentences, or fragments of some names, leaves out a phrase whose
neighbours rule it out. A set of category names is the bits of an integer.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from groundo.grammar.categories import Category, Values
from groundo.grammar.productions import Pattern, Production

EDGE = 1
"""The start or the end of the sentence."""

ANYTHING = -1

_ALONE = 2
"""No word: it is around every phrase, so that `ANYTHING` allows even one that has no use."""


class Neighbours:
    """What the productions allow around a phrase that is part of a `top`. It may allow more."""

    def __init__(self, productions: Sequence[Production], names: Iterable[str], top: str) -> None:
        self.bits = {name: EDGE << place for place, name in enumerate(names, 2)}
        self._top = top
        rows = [(p.parent.name, [child.pattern.name for child in p.children]) for p in productions]
        firsts = _spread(self.bits, [(children[0], parent) for parent, children in rows])
        lasts = _spread(self.bits, [(children[-1], parent) for parent, children in rows])
        phrasal = enumerate(dict.fromkeys(parent for parent, _ in rows), len(self.bits) + 2)
        self._breaks = {name: EDGE << place for place, name in phrasal}
        before: dict[str, int] = defaultdict(int, self._breaks)
        before[top] |= EDGE
        after = before.copy()
        for _, children in rows:
            for earlier, later in pairwise(children):
                before[later] |= lasts[earlier]
                after[earlier] |= firsts[later]
        before = _spread(before, [(parent, children[0]) for parent, children in rows])
        after = _spread(after, [(parent, children[-1]) for parent, children in rows])
        self.before = {name: before[name] | _ALONE for name in self.bits}
        patterns: dict[Pattern, int] = {}
        self.wanted: dict[Production, list[int]] = defaultdict(list)
        """For each production, the bit of each child's pattern."""
        self._places: dict[str, dict[int, tuple[int, int]]] = defaultdict(dict)
        for production, (parent, children) in zip(productions, rows, strict=True):
            lefts = [before[parent], *(lasts[name] for name in children[:-1])]
            rights = [*(firsts[name] for name in children[1:]), after[parent]]
            for child, left, right in zip(production.children, lefts, rights, strict=True):
                pattern = replace(child.pattern, variables=())
                bit = patterns.setdefault(pattern, 1 << len(patterns))
                self.wanted[production].append(bit)
                if len(children) > 1:
                    known = self._places[pattern.name].get(bit, (0, 0))
                    self._places[pattern.name][bit] = known[0] | left, known[1] | right
        self._named = dict.fromkeys(self.bits, 0)
        self._tests: dict[tuple[str, str], list[tuple[int, Values]]] = defaultdict(list)
        self._clashes: dict[tuple[str, str, Values], int] = {}
        for pattern, bit in patterns.items():
            self._named[pattern.name] |= bit
            for key, values in pattern.required:
                self._tests[pattern.name, key].append((bit, values))

    def breaks(self, names: Iterable[str]) -> int:
        """The bits that stand for the start or the end of a fragment with one of these names."""
        return sum(self._breaks.get(name, 0) for name in names)

    def around(self, category: Category) -> tuple[int, int, int]:
        """What may be before and after a phrase as the top, or as one of several children.

        Third are the bits of the children's patterns that it fits.
        """
        before = after = _ALONE | (EDGE if category.name == self._top else 0)
        before = after = before | self._breaks.get(category.name, 0)
        fits = self._fitting(category)
        for bit, (left, right) in self._places.get(category.name, {}).items():
            if bit & fits:
                before, after = before | left, after | right
        return before, after, fits

    def _fitting(self, category: Category) -> int:
        fits = self._named[category.name]
        for key, values in category.features.items():
            if (feature := (category.name, key, values)) not in self._clashes:
                self._clashes[feature] = sum(
                    bit for bit, allowed in self._tests[feature[:2]] if allowed.isdisjoint(values)
                )
            fits &= ~self._clashes[feature]
        return fits


def _spread(own: Mapping[str, int], edges: Iterable[tuple[str, str]]) -> dict[str, int]:
    """Each name's bits, and those of every name that has a path to it."""
    bits, edges, changed = defaultdict(int, own), set(edges), True
    while changed:
        changed = False
        for source, target in edges:
            if bits[source] & ~bits[target]:
                bits[target] |= bits[source]
                changed = True
    return bits
