"""The statements of a rule file. Those of groundo's own files are read only when they are used.

A process runs few of the thousands of clauses that it loads, and has their code in the cache. So
the cache also says where each statement of a file is, once the whole has been read without fault.
"""

from __future__ import annotations

import os
from pathlib import Path

from groundo.relations.cache import RELATIONS, shelf
from groundo.relations.clauses import Body, Clause, Key, Statement, parse_statement
from groundo.relations.errors import Place
from groundo.relations.sexp import PACKAGE, Form, read_forms, read_text
from groundo.relations.terms import Term


class StoredClause(Clause):
    """A clause of which only the predicate and the place are known, until more is asked."""

    def __init__(self, key: Key, place: Place, end: int) -> None:
        self.__dict__.update(key=key, place=place, end=end)

    def _read(self) -> Clause:
        known = self.__dict__
        read: Clause = known.get("read") or known.setdefault(
            "read", _statement(self.place, known["end"])
        )
        return read

    @property
    def head(self) -> tuple[Term, ...]:
        return self._read().head

    @property
    def body(self) -> Body:
        return self._read().body

    @property
    def form(self) -> Form:  # type: ignore[override]
        return self._read().form


def statements_of(path: str | os.PathLike[str]) -> list[Statement]:
    """What a file says, in order."""
    text, file = read_text(path), str(path)
    read: list[Statement] = []

    def contents() -> list[tuple[Key | None, int, int]]:
        read.extend(map(parse_statement, read_forms(text, file)))
        return [
            (it.key if isinstance(it, Clause) else None, it.place.offset, it.form.end)
            for it in read
        ]

    listed = (
        shelf(RELATIONS).fetch(text, contents) if Path(path).is_relative_to(PACKAGE) else contents()
    )
    return read or [
        StoredClause(key, Place(file, text, start), end)
        if key
        else _statement(Place(file, text, start), end)
        for key, start, end in listed
    ]


def _statement(place: Place, end: int) -> Statement:
    return parse_statement(read_forms(place.text, place.file, place.offset, end)[0])
