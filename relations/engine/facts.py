"""Tables of ground facts, and their indexes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from operator import itemgetter

from groundo.relations.engine.ground import Row, agree, is_plain
from groundo.relations.terms import Features, Term, split

Positions = tuple[int, ...]
Projection = dict[Term, list[Term]]
"""From the values at some positions to those at all the others. One value is not in a tuple."""

ATOMIC = frozenset({str, int, Fraction})

_SHORT = 64
"""The most rows for one key in a projection. Loops over a projection cost no steps."""


class FactTable:
    """Ground facts, indexed on demand by whichever arguments a call binds."""

    __slots__ = ("_indexes", "_projections", "rows")

    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = tuple(dict.fromkeys(rows))
        self._indexes: dict[Positions, dict[Term, list[Row]] | None] = {}
        self._projections: dict[Positions, Projection | None] = {}

    def lookup(self, positions: Positions, key: Term) -> Sequence[Row]:
        """The rows that unify with `key` at `positions`. For one position, `key` is its value."""
        if not positions:
            return self.rows
        try:
            index = self._indexes[positions]
        except KeyError:
            index = self._indexes[positions] = self._index(positions)
        if index is not None and ((rows := index.get(key)) or not _has_features(key)):
            return rows or ()
        select = itemgetter(*positions)
        return [row for row in self.rows if agree(select(row), key)]

    def matching(self, args: Row) -> Sequence[Row]:
        """The rows that unify with those of `args` that are ground."""
        given = tuple(i for i, arg in enumerate(split(args)[0]) if is_plain(arg))
        return self.lookup(given, _selector(given)(args))

    def projection(self, given: Positions, wanted: Positions) -> Projection | None:
        """Every call's answers in one dict, if the keys are atoms and none has many answers."""
        if given not in self._projections:
            self._projections[given] = self._project(given, wanted)
        return self._projections[given]

    def _project(self, given: Positions, wanted: Positions) -> Projection | None:
        rows, width = self.rows, len(given) + len(wanted)
        if any(not ATOMIC.issuperset(map(type, map(itemgetter(i), rows))) for i in given):
            return None
        if max(map(len, rows), default=width) > width:  # Rows may differ only in their features.
            return None
        key, answer = _selector(given), _selector(wanted)
        projection: Projection = {}
        for row in rows:
            projection.setdefault(key(row), []).append(answer(row))
        if len(rows) > _SHORT and max(map(len, projection.values())) > _SHORT:
            return None
        return projection

    def _index(self, positions: Positions) -> dict[Term, list[Row]] | None:
        """Rows by key; or None if a key has features, since unequal terms may then unify."""
        index: dict[Term, list[Row]] = {}
        select = itemgetter(*positions)
        for row in self.rows:
            index.setdefault(select(row), []).append(row)
        return None if any(map(_has_features, index)) else index


def _selector(positions: Positions) -> Callable[[Row], Term]:
    return itemgetter(*positions) if positions else itemgetter(slice(0))


def _has_features(term: Term) -> bool:
    if type(term) is not tuple:
        return type(term) is Features
    return not ATOMIC.issuperset(map(type, term)) and any(map(_has_features, term))
