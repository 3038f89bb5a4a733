"""Tables of ground facts, and their indexes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from operator import itemgetter
from typing import Final, TypeAlias

from groundo.relations.clauses import Key
from groundo.relations.engine.ground import Row, agree, is_plain, items, same
from groundo.relations.terms import Term, has_features, split

Positions = tuple[int, ...]
Fixed = tuple[tuple[int, Term], ...]
"""Positions, each with the atom that a call has written there."""

Reader: TypeAlias = Callable[[Term, tuple[()]], Sequence[Term]]
"""Like a dict's `get`: from the values at some positions to those at all the others.

One value is not in a tuple.
"""

ATOMIC: Final = frozenset({str, int, Fraction})

_SHORT: Final = 64
"""The most rows for one key that a loop may read without spending steps."""

_EMPTY: Final[tuple[Reader, bool]] = (dict[Term, Sequence[Term]]().get, False)


class View:
    """One way to call a predicate of facts: with `fixed` atoms, and values at the `given` places.

    Its `table` is None if each session has its own. `column` and `atom` are the first of `fixed`.
    """

    def __init__(self, key: Key, table: FactTable | None, fixed: Fixed, given: Positions) -> None:
        self.key = key
        self.table = table
        self.fixed = fixed
        self.arity = key[1]
        self.column = fixed[0][0] if fixed else None
        self.atom = fixed[0][1] if fixed else None
        taken = {*given, *dict(fixed)}
        self.given = Selector(given)
        self.answer = Selector(tuple([i for i in range(self.arity) if i not in taken]))


class Selector:
    """Takes the values at some positions of a row. One value is not in a tuple."""

    def __init__(self, positions: Positions) -> None:
        self.width = len(positions)
        self._first = positions[0] if positions else 0
        self._several = itemgetter(*positions) if len(positions) > 1 else None

    def of(self, row: Row) -> Term:
        if (several := self._several) is not None:
            return several(row)
        return row[self._first] if self.width else row[:0]


class FactTable:
    """Ground facts, indexed on demand by whichever arguments a call binds.

    It is `bare` if it is known to have no features anywhere, which saves looking for them.
    """

    def __init__(self, rows: Iterable[Row], bare: bool = False) -> None:
        self.bare = bare
        self._distinct = dict.fromkeys(rows)  # From a dict, it need not hash them again.
        self.rows: list[Row] = list(self._distinct)
        self._columns: dict[int, dict[Term, list[Row]]] = {}
        self._indexes: dict[Positions, dict[Term, list[Row]] | None] = {}
        self._readers: dict[View, tuple[Reader, bool]] = {}

    def extended(self, more: FactTable) -> FactTable:
        """A table of these rows and then `more`, which keeps the indexes that still hold."""
        if not more.rows:
            return self
        table = FactTable(self._distinct | more._distinct, self.bare and more.bare)
        for position, column in self._columns.items():
            added = _grouped(table.rows[len(self.rows) :], Selector((position,)))
            table._columns[position] = column | {x: column.get(x, []) + added[x] for x in added}
            table._readers |= {
                view: reader
                for view, reader in self._readers.items()
                if view.column == position and view.atom not in added
            }
        return table

    def lookup(
        self, positions: Positions, key: Term, fits: Callable[[Term, Term], bool] = same
    ) -> Sequence[Row]:
        """The rows that unify with `key` at `positions`. For one position, `key` is its value."""
        if not positions or not self.rows:
            return self.rows
        try:
            index = self._indexes[positions]
        except KeyError:
            index = self._indexes[positions] = self._index(positions)
        if index is not None and ((rows := index.get(key)) or not has_features(key)):
            return rows or ()
        selector = Selector(positions)
        return [row for row in self.rows if fits(selector.of(row), key)]

    def matching(self, args: Row) -> Sequence[Row]:
        """The rows that unify with those of `args` that are ground."""
        given = tuple(i for i, arg in enumerate(split(args)[0]) if is_plain(arg))
        return self.lookup(given, Selector(given).of(args), agree)

    def values(self, positions: Positions) -> list[Term]:
        """What the rows have at some positions, perhaps more than once."""
        selector = Selector(positions)
        return [selector.of(row) for row in (self.rows if positions else self.rows[:1])]

    def having(self, fixed: Fixed) -> list[Row]:
        """The rows with these atoms."""
        if not fixed or not self.rows:
            return self.rows
        position, atom = fixed[0]
        column = self._columns.get(position)
        if column is None:
            column = self._columns[position] = _grouped(self.rows, Selector((position,)))
        rows = column.get(atom, [])
        if rows and len(fixed) > 1:
            for position, atom in fixed[1:]:
                rows = [row for row in rows if row[position] == atom]
        return rows

    def reader(self, view: View) -> tuple[Reader, bool]:
        """The answers to every call of a view, and whether any call has many."""
        if not self.rows:
            return _EMPTY
        found = self._readers.get(view)
        if found is None:
            rows = self.having(view.fixed)
            found = self._readers[view] = self._read(view, rows) if rows else _EMPTY
        return found

    def holding(self, view: View, place: int | None) -> Callable[[Term], Sequence[Term]]:
        """For a view that is given nothing, those of its answers whose list may hold an item.

        The list is at this `place` of an answer, or with None it is the answer.
        """
        answers = self.reader(view)[0]((), ())
        holders: dict[Term, list[Term]] = {}
        for answer in answers:
            for item in dict.fromkeys(items(answer if place is None else answer[place])):
                holders.setdefault(item, []).append(answer)
        return lambda item: holders.get(item, ()) if type(item) in ATOMIC else answers

    def _read(self, view: View, rows: list[Row]) -> tuple[Reader, bool]:
        answers: dict[Term, list[Term]] = {}
        nested = many = False
        for row in rows:
            key, answer = view.given.of(row), view.answer.of(row)
            if (found := answers.get(key)) is None:
                answers[key] = [answer]
                nested = nested or not (_is_atom(key) if view.given.width == 1 else _is_flat(key))
            else:
                found.append(answer)
        if not self.bare and any(len(row) > view.arity for row in rows):
            # Some may differ only in features.
            answers = {key: list(dict.fromkeys(it)) for key, it in answers.items()}
        if nested:
            exact = self.bare or not any(map(has_features, answers))
            return _Unifier(view, rows, answers if exact else None).read, len(rows) > _SHORT
        if len(rows) > _SHORT:
            many = any(len(it) > _SHORT for it in answers.values())
        return answers.get, many

    def _index(self, positions: Positions) -> dict[Term, list[Row]] | None:
        """Rows by key; or None if a key has features, since unequal terms may then unify."""
        index = _grouped(self.rows, Selector(positions))
        return None if any(map(has_features, index)) else index


class _Unifier:
    """Reads rows whose keys have lists, which may unify without being equal.

    The `answers` by key are given if none of the keys has features.
    """

    def __init__(self, view: View, rows: list[Row], answers: dict[Term, list[Term]] | None) -> None:
        self._view = view
        self._rows = rows
        self._answers = answers

    def read(self, key: Term, nothing: object) -> Sequence[Term]:
        if self._answers is not None:
            if (found := self._answers.get(key)) is not None:
                return found
            if _is_atom(key) or not has_features(key):
                return ()
        view = self._view
        fitting = [row for row in self._rows if same(view.given.of(row), key)]
        return list(dict.fromkeys([view.answer.of(row) for row in fitting]))


def _is_atom(term: Term) -> bool:
    return type(term) is int or type(term) is str or type(term) is Fraction


def _is_flat(terms: Row) -> bool:
    return all(_is_atom(term) for term in terms)


def _grouped(rows: list[Row], selector: Selector) -> dict[Term, list[Row]]:
    groups: dict[Term, list[Row]] = {}
    for row in rows:
        if (group := groups.get(key := selector.of(row))) is None:
            groups[key] = [row]
        else:
            group.append(row)
    return groups
