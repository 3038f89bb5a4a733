"""Tables of ground facts, and their indexes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import chain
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

    __slots__ = ("answer", "atom", "column", "fixed", "given", "key", "select", "table")
    column: int | None
    atom: Term

    def __init__(self, key: Key, table: FactTable | None, fixed: Fixed, given: Positions) -> None:
        self.key, self.table, self.fixed, self.given = key, table, fixed, given
        self.column, self.atom = fixed[0] if fixed else (None, None)
        taken = {*given, *dict(fixed)}
        self.select = _selector(given)
        self.answer = _selector(tuple(i for i in range(key[1]) if i not in taken))


class FactTable:
    """Ground facts, indexed on demand by whichever arguments a call binds.

    It is `bare` if it is known to have no features anywhere, which saves looking for them.
    """

    __slots__ = ("_columns", "_distinct", "_indexes", "_readers", "bare", "rows")

    def __init__(self, rows: Iterable[Row], bare: bool = False) -> None:
        self.bare = bare
        self._distinct = dict.fromkeys(rows)  # From a dict, it need not hash them again.
        self.rows = tuple(self._distinct)
        self._columns: dict[int, dict[Term, list[Row]]] = {}
        self._indexes: dict[Positions, dict[Term, list[Row]] | None] = {}
        self._readers: dict[View, tuple[Reader, bool]] = {}

    def extended(self, more: FactTable) -> FactTable:
        """A table of these rows and then `more`, which keeps the indexes that still hold."""
        if not more.rows:
            return self
        table = FactTable(self._distinct | more._distinct, self.bare and more.bare)
        for position, column in self._columns.items():
            added = _grouped(table.rows[len(self.rows) :], itemgetter(position))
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
        select = itemgetter(*positions)
        return [row for row in self.rows if fits(select(row), key)]

    def matching(self, args: Row) -> Sequence[Row]:
        """The rows that unify with those of `args` that are ground."""
        given = tuple(i for i, arg in enumerate(split(args)[0]) if is_plain(arg))
        return self.lookup(given, _selector(given)(args), agree)

    def values(self, positions: Positions) -> Iterable[Term]:
        """What the rows have at some positions, perhaps more than once."""
        return map(itemgetter(*positions), self.rows) if positions else [()][: len(self.rows)]

    def having(self, fixed: Fixed) -> Sequence[Row]:
        """The rows with these atoms."""
        if not fixed or not self.rows:
            return self.rows
        position, atom = fixed[0]
        column = self._columns.get(position)
        if column is None:
            column = self._columns[position] = _grouped(self.rows, itemgetter(position))
        rows: Sequence[Row] = column.get(atom, ())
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
            rows = self.having(view.fixed) if view.fixed else self.rows
            if not rows:
                found = _EMPTY
            elif not view.given and self.bare:
                found = {(): list(map(view.answer, rows))}.get, len(rows) > _SHORT
            elif len(rows) == 1 and type(key := view.select(rows[0])) in ATOMIC:
                found = {key: (view.answer(rows[0]),)}.get, False
            else:
                found = self._read(view, rows)
            self._readers[view] = found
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

    def _read(self, view: View, rows: Sequence[Row]) -> tuple[Reader, bool]:
        select, answer = view.select, view.answer
        answers: dict[Term, list[Term]] = {}
        for row in rows:
            if (key := select(row)) in answers:
                answers[key].append(answer(row))
            else:
                answers[key] = [answer(row)]
        if not self.bare and max(map(len, rows)) > view.key[1]:  # Some may differ only in features.
            answers = {key: list(dict.fromkeys(found)) for key, found in answers.items()}
        keys = answers if len(view.given) == 1 else chain.from_iterable(answers)
        if not view.given or ATOMIC.issuperset(map(type, keys)):
            return answers.get, len(rows) > _SHORT and max(map(len, answers.values())) > _SHORT
        exact = self.bare or not any(map(has_features, answers))

        def read(key: Term, nothing: tuple[()]) -> Sequence[Term]:
            if exact and ((found := answers.get(key)) or type(key) is int or not has_features(key)):
                return found or nothing
            return list(dict.fromkeys(answer(row) for row in rows if same(select(row), key)))

        return read, len(rows) > _SHORT

    def _index(self, positions: Positions) -> dict[Term, list[Row]] | None:
        """Rows by key; or None if a key has features, since unequal terms may then unify."""
        index = _grouped(self.rows, itemgetter(*positions))
        return None if any(map(has_features, index)) else index


def _grouped(rows: Iterable[Row], select: Callable[[Row], Term]) -> dict[Term, list[Row]]:
    groups: dict[Term, list[Row]] = {}
    for row in rows:
        if (key := select(row)) in groups:
            groups[key].append(row)
        else:
            groups[key] = [row]
    return groups


def _selector(positions: Positions) -> Callable[[Row], Term]:
    return itemgetter(*positions) if positions else itemgetter(slice(0))
