"""What a session opens with: tables of its facts, and the calls that an earlier one finished."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Final, TypeAlias

from groundo.relations.clauses import Key, key_of, label
from groundo.relations.engine.analysis.predicates import Predicates
from groundo.relations.engine.facts import FactTable
from groundo.relations.engine.ground import is_plain
from groundo.relations.engine.running.state import Calls, State
from groundo.relations.engine.running.tables import Procedure
from groundo.relations.errors import RuleError, did_you_mean
from groundo.relations.sexp import show
from groundo.relations.terms import Term, has_features, to_term

Facts: TypeAlias = Mapping[str, Iterable[Sequence[Term]]]
"""Rows for each dynamic predicate, by its name."""

_NO_FACTS: Final = FactTable((), True)


def fact_tables(predicates: Predicates, facts: Facts) -> dict[Key, FactTable]:
    """A table for each dynamic predicate, from rows that are checked to fit one."""
    dynamic, bare = predicates.dynamic, True
    found: dict[Key, list[Term]] = {}
    for name, given in facts.items():
        if name not in (names := predicates.dynamic_names):
            raise RuleError(f"{name} is not declared dynamic{did_you_mean(name, names)}")
        rows: list[Any] = list(given)
        if rows and _are_ready(rows) and (key := (name, len(rows[0]))) in dynamic:
            found[key] = rows
            continue
        for written in rows:
            row = to_term(written)
            if type(row) is not tuple or not is_plain(row):
                message = f"a fact of {name} must be a tuple of ground terms, not {written!r}"
                raise RuleError(message)
            if (key := key_of((name, *row))) not in dynamic:
                raise RuleError(f"{label(key)} is not declared dynamic: {show((name, *row))}")
            found.setdefault(key, []).append(row)
            bare = bare and not has_features(row)
    tables = dict.fromkeys(dynamic, _NO_FACTS)
    for key, rows in found.items():
        tables[key] = FactTable(rows, bare)
    return tables


def _are_ready(rows: list[Any]) -> bool:
    """Whether these are tuples of one length, with no features, that `to_term` would not change."""
    if any(type(row) is not tuple or len(row) != len(rows[0]) for row in rows):
        return False
    lists: list[tuple[Term, ...]] = rows.copy()
    for items in lists:  # It grows meanwhile.
        for item in items:
            if type(item) is tuple:
                lists.append(item)
            elif type(item) is not str and type(item) is not int and not _is_fraction(item):
                return False
    return True


def _is_fraction(term: Term) -> bool:
    return type(term) is Fraction and term.denominator != 1


def extended_tables(
    tables: dict[Key, FactTable], more: dict[Key, FactTable]
) -> dict[Key, FactTable]:
    """Each table, with the rows of `more` after its own."""
    return {key: table.extended(more[key]) for key, table in tables.items()}


def unaffected(state: State, touched: int) -> dict[Procedure, Calls]:
    """Copies of the tables of those procedures that lead to no `touched` call of a fact."""
    tables: dict[Procedure, Calls] = state.tables
    return {it: calls.copy() for it, calls in tables.items() if not touched & it.reached()}
