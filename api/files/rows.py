"""The rows of an input file, each with its id and its fields."""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from groundo.files.formats import records
from groundo.files.source import Source
from groundo.files.tables import Columns, key

TEXT_COLUMNS = ("text", "question", "problem")


@dataclass(frozen=True)
class Row:
    """One input row. `id` is its own, or its number from 1; `fields` have lower-case names."""

    id: Any
    line: int
    text: str
    fields: Mapping[str, Any]


@dataclass(frozen=True)
class BadRow:
    """A row that cannot be used, and why."""

    id: Any
    line: int
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


def read_rows(
    source: Source, column: str | None = None, also: Collection[str] = ()
) -> Iterator[Row | BadRow]:
    """Stream rows that have a text, and text in each of the `fields` named by `also`.

    The text is in `column`, or else in the first of `text`, `question` and `problem` that the
    row has, in any case. A file that cannot be read at all raises `ValueError` or `OSError`.
    """
    names = (key(column),) if column else TEXT_COLUMNS
    columns = [names, *((name,) for name in also)]
    for row in _rows(source, columns, (), bare=None if column or also else "text"):
        yield row if isinstance(row, BadRow) else _with_text(row, columns)


def read_records(
    source: Source, columns: Columns = (), numbers: Collection[str] = ()
) -> Iterator[Row | BadRow]:
    """Stream rows that need have no text. A table's header is the row that names the `columns`.

    The cells of `numbers` get decimal points, in a table that was saved with decimal commas.
    """
    return _rows(source, columns, numbers, bare=None)


def _rows(
    source: Source, columns: Columns, numbers: Collection[str], bare: str | None
) -> Iterator[Row | BadRow]:
    """`bare` is the field that a record stands for if it is just a text."""
    number = 0
    try:
        for number, (line, record) in enumerate(
            records(source, columns, numbers, plain=bool(bare)), 1
        ):
            yield _row(number, line, {bare: record} if bare and isinstance(record, str) else record)
    except ValueError as error:
        raise ValueError(f"{source}: {str(error).removeprefix(f'{source}: ')}") from None
    if not number:
        raise ValueError(f"{source}: there are no rows")


def _row(number: int, line: int, record: object) -> Row | BadRow:
    if isinstance(record, ValueError):
        return BadRow(number, line, str(record))
    if not isinstance(record, dict):
        return BadRow(number, line, f"expected an object with named fields, not {record!r:.40}")
    fields = {key(name): value for name, value in record.items()}
    fields |= {name: record[name] for name in fields if name in record}
    return Row(_id(fields.get("id"), number), line, "", fields)


def _id(own: object, number: int) -> object:
    """A row's own id as JSON can write it, or else its number."""
    if own is None or (isinstance(own, float) and not math.isfinite(own)):
        return number
    return own if isinstance(own, int | float | list | dict) else str(own).strip() or number


def _with_text(row: Row, columns: Columns) -> Row | BadRow:
    found: list[str] = []
    for names in columns:
        name = next((name for name in names if name in row.fields), None)
        if name is None:
            wanted, has = " or ".join(map(repr, names)), ", ".join(row.fields) or "nothing"
            advice = "" if found else "; name one with --column"
            return BadRow(
                row.id, row.line, f"no field is named {wanted} (found {has:.200}){advice}"
            )
        if not isinstance(value := row.fields[name], str):
            return BadRow(row.id, row.line, f"{name!r} must be text, not {value!r:.40}")
        found.append(name)
    text, body = row.fields[found[0]], row.fields.get("body")
    if columns[0] == TEXT_COLUMNS and found[0] == "question" and isinstance(body, str):
        # SVAMP and ASDiv keep the story apart from its question.
        text = f"{body.strip()} {text.strip()}"
    return replace(row, text=text)
