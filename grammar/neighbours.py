"""Which phrases may stand just before, and just after, each word in a whole sentence.

A chart that is after whole sentences, or fragments of some names, leaves out a phrase whose
neighbours rule it out. Phrases are told apart by the patterns of children that they fit, and a set
of patterns is the bits of an integer.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from operator import or_

from mypy_extensions import mypyc_attr

from groundo.grammar.categories import Category, Signature, Values
from groundo.grammar.productions import Pattern, Production

ANYTHING = -1


@mypyc_attr(serializable=True)
class Neighbours:
    """What the productions allow beside a phrase. It may allow more.

    For each production, `wanted` has the bit of each child's pattern, and `made` those of the
    patterns that its phrase may fit. Each name also has a bit for a phrase that is no child.
    `places` are those bits, and the patterns of the children that have a sibling. The `later` are
    the patterns of those that have one before them.
    """

    def __init__(self, productions: Sequence[Production], signature: Signature) -> None:
        self._plain = {name: 1 << place for place, name in enumerate(signature.carried)}
        bits: dict[Pattern, int] = {}
        self.wanted = {
            production: [
                bits.setdefault(
                    replace(child.pattern, variables=()), 1 << len(self._plain) + len(bits)
                )
                for child in production.children
            ]
            for production in productions
        }
        joined = {bit for children in self.wanted.values() if len(children) > 1 for bit in children}
        self.places = sum(joined) + sum(self._plain.values())
        self.later = sum({bit for children in self.wanted.values() for bit in children[1:]})
        self._named = {name: [bit] for name, bit in self._plain.items()}
        self._tests: dict[tuple[str, str], list[tuple[int, Values]]] = defaultdict(list)
        self._clashes: dict[tuple[str, str, Values], int] = {}
        self._edges: dict[frozenset[str], tuple[int, int]] = {}
        self._beside: dict[int, tuple[int, int]] = {}
        for pattern, bit in bits.items():
            self._named[pattern.name].append(bit)
            for key, values in pattern.required:
                self._tests[pattern.name, key].append((bit, values))
        self._all = {name: sum(named) for name, named in self._named.items()}
        self.made = {
            it: self._fitting(it.parent.name, _bounds(it, signature)) for it in productions
        }

        rows = [
            (parent, children)
            for production, children in self.wanted.items()
            for parent in self._named[production.parent.name]
            if parent & self.made[production]
        ]
        leftmost = {(children[0], parent) for parent, children in rows}
        rightmost = {(children[-1], parent) for parent, children in rows}
        own = {bit: bit for bit in (*self._plain.values(), *bits.values())}
        self._firsts, self._lasts = _spread(own, leftmost), _spread(own, rightmost)
        before, after = dict.fromkeys(own, 0), dict.fromkeys(own, 0)
        for children in self.wanted.values():
            for earlier, later in pairwise(children):
                before[later] |= self._lasts[earlier]
                after[earlier] |= self._firsts[later]
        self._before = _spread(before, [(parent, child) for child, parent in leftmost])
        self._after = _spread(after, [(parent, child) for child, parent in rightmost])

    def fits(self, category: Category) -> int:
        """The patterns that a category matches."""
        return self._fitting(category.name, category.features)

    def edges(self, names: Iterable[str]) -> tuple[int, int]:
        """What may start where a phrase with one of these names does, and what may end with it."""
        if (key := frozenset(names)) not in self._edges:
            plain = [self._plain[name] for name in key]
            self._edges[key] = _union(self._firsts, plain), _union(self._lasts, plain)
        return self._edges[key]

    def beside(self, places: int) -> tuple[int, int]:
        """What may end just before a word in one of these places, and what may start after it."""
        if (known := self._beside.get(places)) is None:
            bits = [bit for bit in self._before if bit & places]
            known = self._beside[places] = _union(self._before, bits), _union(self._after, bits)
        return known

    def _fitting(self, name: str, features: Mapping[str, Values]) -> int:
        fits = self._all[name]
        for key, values in features.items():
            if (feature := (name, key, values)) not in self._clashes:
                tests = self._tests.get((name, key), ())
                self._clashes[feature] = sum(bit for bit, its in tests if its.isdisjoint(values))
            fits &= ~self._clashes[feature]
        return fits


def _bounds(production: Production, signature: Signature) -> dict[str, Values]:
    """For those features of a production's phrase that it limits, the values that they may have."""
    parent, last = production.parent, production.children[-1].pattern
    head = next((child.pattern for child in production.children if child.relation == "head"), None)
    bounds = dict(parent.required)
    for key in signature.carried[parent.name]:
        feature = signature.features[key]
        source = last if feature.trailing else head
        if key in bounds or key in dict(parent.variables):
            continue
        if source is None or key not in signature.carried[source.name]:
            bounds[key] = feature.default
        elif not feature.trailing:
            bounds[key] = dict(source.required).get(key, feature.values)
    return bounds


def _union(sets: Mapping[int, int], bits: Iterable[int]) -> int:
    return reduce(or_, map(sets.__getitem__, bits), 0)


def _spread(own: Mapping[int, int], edges: Collection[tuple[int, int]]) -> dict[int, int]:
    """Each pattern's set, joined by those of every pattern that has a path to it."""
    sets, changed = dict(own), True
    while changed:
        changed = False
        for source, target in edges:
            if sets[source] & ~sets[target]:
                sets[target] |= sets[source]
                changed = True
    return sets
