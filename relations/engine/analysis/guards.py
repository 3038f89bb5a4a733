"""Conditions on a session's facts, in a form that lets all of a program's be decided at once.

A guard is a few demands, each for some fact out of a set. Every demand of every guard has a bit in
one integer, and every fact has the mask of the demands that it meets. So a session takes one `|`
for each of its facts that a rule mentions, however many guards there are.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from struct import unpack
from typing import TypeAlias

from mypy_extensions import mypyc_attr

from groundo.relations.clauses import Key
from groundo.relations.engine.facts import FactTable, Positions
from groundo.relations.terms import Term

Sign: TypeAlias = tuple[Key, Positions, Term]
"""That some fact of a predicate has these atoms at these positions."""

Need: TypeAlias = tuple[int, ...]
"""Demands that must all be met. Each has a bit for every sign that would meet it."""

ALWAYS: Need = ()
NEVER: Need = (0,)

_PLANES = 2
"""How many bytes of demands a guard has. A need with more keeps only the narrowest."""

_IS_FULL = bytes(255) + b"\1"


def all_of(needs: Iterable[Need]) -> Need:
    """What these needs demand together."""
    return _narrowest({demand for need in needs for demand in need})


def any_of(needs: Iterable[Need]) -> Need:
    """What is demanded whichever of these needs is met."""
    return reduce(_either, sorted(set(needs), key=lambda need: (len(need), need)), NEVER)


def _either(left: Need, right: Need) -> Need:
    return _narrowest({ours | theirs for ours in left for theirs in right})


def _narrowest(demands: set[int]) -> Need:
    """The demands that fewest signs meet, without those that follow from another."""
    kept: list[int] = []
    for demand in sorted(sorted(demands), key=int.bit_count):
        for other in kept:
            if other & demand == other:
                break
        else:
            kept.append(demand)
            if len(kept) == 8 * _PLANES:
                break
    return tuple(kept)


@mypyc_attr(serializable=True)
class Guards:
    """A row of needs, over numbered signs. With the longest needs first, masks are shortest.

    Byte `i` of each plane has eight demands of need `i`. Bits that stand for none are idle.
    """

    def __init__(self, needs: Sequence[Need], signs: Iterable[Sign]) -> None:
        self._count = len(needs)
        places: dict[int, int] = {}
        self._idle = (1 << 8 * _PLANES * self._count) - 1
        for place, need in enumerate(needs):
            for rank, demand in enumerate(need):
                bit = 1 << 8 * (rank // 8 * self._count + place) + rank % 8
                places[demand] = places.get(demand, 0) | bit
                self._idle ^= bit
        masks: dict[int, int] = {}
        for demand, bits in places.items():
            for number in _ones(demand):
                masks[number] = masks.get(number, 0) | bits
        distinct: dict[int, int] = {}
        self._signs: dict[tuple[Key, Positions], dict[Term, int]] = {}
        for number, (key, positions, atoms) in enumerate(signs):
            if number in masks:
                index = distinct.setdefault(masks[number], len(distinct))
                self._signs.setdefault((key, positions), {})[atoms] = index
        self._masks = list(distinct)

    def met(self, facts: Mapping[Key, FactTable], already: int = 0) -> int:
        """The bits of the demands that these facts meet, or that are met `already`."""
        found: set[int] = set()
        for (key, positions), signs in self._signs.items():
            if (table := facts[key]).rows:
                for atoms in table.values(positions):
                    if (index := signs.get(atoms)) is not None and index not in found:
                        found.add(index)
                        already |= self._masks[index]
        return already

    def possible(self, met: int) -> Sequence[bool]:
        """For each guard, whether all its demands are `met`."""
        size = self._count
        whole = met = met | self._idle
        for plane in range(1, _PLANES):
            whole &= met >> 8 * size * plane
        return unpack(f"{size}?", whole.to_bytes(size, "little").translate(_IS_FULL))


def _ones(bits: int) -> Iterator[int]:
    while bits:
        yield (highest := bits.bit_length() - 1)
        bits ^= 1 << highest
