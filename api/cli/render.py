"""From a row to its part of the output, and from those parts to a whole file."""

import csv
import io
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from groundo.display import Line, Section, View, printable
from groundo.files import BadRow, Row
from groundo.tasks import Result

R = TypeVar("R", bound=Result)


class Outcome(NamedTuple):
    """One row's output (a JSON object, unless the format is text), and how the row went."""

    output: str
    failed: bool = False
    error: str = ""
    view: View | None = None

    def entry(self) -> list[Any]:
        """The outcome as a journal keeps it."""
        return list(self)


class Format(Enum):
    """The forms of a batch's output, by file suffix."""

    TEXT = ".txt"
    LINES = ".jsonl"
    ARRAY = ".json"
    CSV = ".csv"
    TSV = ".tsv"

    @classmethod
    def choose(cls, output: Path | None, as_json: bool) -> "Format":
        """--json always means JSON Lines; without it, the name of the file decides."""
        if as_json:
            return cls.LINES
        suffix = output.suffix.lower().replace(".ndjson", ".jsonl") if output else ""
        return next((form for form in cls if form.value == suffix), cls.TEXT)

    def assemble(self, outcomes: Iterable[Outcome]) -> Iterator[str]:
        """The pieces of the whole output, in order."""
        if self in (Format.CSV, Format.TSV):
            yield from _spreadsheet(outcomes, "," if self is Format.CSV else "\t")
        elif self is Format.ARRAY:
            yield "["
            for place, outcome in enumerate(outcomes):
                yield ("," if place else "") + "\n" + outcome.output
            yield "\n]\n"
        else:
            for place, outcome in enumerate(outcomes):
                yield ("\n" if place and self is Format.TEXT else "") + outcome.output + "\n"


@dataclass(frozen=True)
class Renderer(Generic[R]):
    """Does the work for a row and draws the result, so that both happen in the worker."""

    work: Callable[[Row], R]
    failed: Callable[[R], bool] | None
    form: Format
    keys: tuple[str, ...]
    titled: bool
    keep_view: bool
    draw: Callable[[View], str]

    def __call__(self, row: Row | BadRow) -> Outcome:
        """The row's outcome. Whatever goes wrong with one row, the others go on."""
        try:
            return self.outcome(row)
        except Exception as error:
            if os.environ.get("GROUNDO_DEBUG"):
                raise
            message = str(error) if isinstance(error, ValueError) else f"internal error: {error!r}"
            return self.outcome(BadRow(row.id, row.line, message))

    def lost(self, row: Row | BadRow) -> Outcome:
        """The outcome of a row that kills each process that tries it."""
        return self.outcome(BadRow(row.id, row.line, "the worker died on this row, twice"))

    def outcome(self, row: Row | BadRow) -> Outcome:
        """The row's outcome; errors pass through."""
        result: Result
        if isinstance(row, BadRow):
            result, failed, error = _Error(row, self.keys), False, str(row)
        else:
            result = done = self.work(row)
            failed, error = self.failed is not None and self.failed(done), ""
        view = None
        if self.keep_view or self.form is Format.TEXT:
            view = Section([result.view()], f"[{row.id}]") if self.titled else result.view()
        if view is not None and self.form is Format.TEXT:
            output = self.draw(view)
        else:
            output = json.dumps({"id": row.id, **result.to_json()})
        return Outcome(output, failed, error, view if self.keep_view else None)


@dataclass(frozen=True)
class _Error:
    row: BadRow
    keys: tuple[str, ...]

    def to_json(self) -> Mapping[str, Any]:
        return dict.fromkeys(self.keys) | {"error": self.row.message, "line": self.row.line}

    def view(self) -> View:
        return Line(str(self.row), "bad", "Error")


def _spreadsheet(outcomes: Iterable[Outcome], delimiter: str) -> Iterator[str]:
    """A table with the first good row's keys as columns, after the mark that says it is UTF-8."""

    def line(cells: Iterable[str]) -> str:
        buffer = io.StringIO()
        csv.writer(buffer, delimiter=delimiter).writerow(cells)
        return buffer.getvalue()

    columns: list[str] = []
    waiting: list[dict[str, Any]] = []
    for outcome in outcomes:
        row = json.loads(outcome.output)
        waiting.append(row | {"error": outcome.error} if outcome.error else row)
        if not columns and not outcome.error:
            columns = [*dict.fromkeys([*row, "error"])]
            yield "\ufeff" + line(columns)
        if columns:
            yield from (line(cell(row.get(key)) for key in columns) for row in waiting)
            waiting.clear()
    if not columns:
        yield "\ufeff" + line(["id", "error"])
        yield from (line([cell(row["id"]), cell(row["error"])]) for row in waiting)


def cell(value: object) -> str:
    """A JSON value as a spreadsheet cell that cannot start a formula.

    >>> cell("=1+1"), cell("-7"), cell(None), cell([0, 3])
    ("'=1+1", '-7', '', '[0, 3]')
    """
    if value is None:
        return ""
    text = printable(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
    formula = text.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return "'" + text if formula and not re.fullmatch(r"-[0-9]+(\.[0-9]+)?", text) else text
