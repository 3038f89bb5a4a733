"""The rows of an input file, each with its id and its text."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from groundo.files.formats import Fault, key, records

TEXT_COLUMNS = ("text", "question", "problem")


@dataclass(frozen=True)
class Row:
    """One input row. `id` is its own, or its number from 1; `fields` is all that it holds."""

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


def read_rows(path: Path | str, column: str | None = None) -> Iterator[Row | BadRow]:
    """Stream the texts of a JSON Lines, JSON, CSV, TSV or plain text file.

    The text is in `column`, or else in the first of `text`, `question` and `problem` that the
    row has, in any case. A file that cannot be read at all raises `ValueError` or `OSError`.
    """
    columns = (column,) if column else TEXT_COLUMNS
    for number, (line, record) in enumerate(records(path, columns, plain=not column), 1):
        row = _row(number, line, {columns[0]: record} if isinstance(record, str) else record)
        yield row if isinstance(row, BadRow) else _with_text(row, columns)


def read_records(path: Path | str, columns: Collection[str] = ()) -> Iterator[Row | BadRow]:
    """Stream rows that need have no text. A table's header is known by one of `columns`."""
    for number, (line, record) in enumerate(records(path, columns, plain=False), 1):
        yield _row(number, line, record)


def _row(number: int, line: int, record: object) -> Row | BadRow:
    if isinstance(record, Fault):
        return BadRow(number, line, record.message)
    if not isinstance(record, dict):
        return BadRow(number, line, f"expected an object with named fields, not {record!r:.40}")
    own = next((value for name, value in record.items() if key(name) == "id"), None)
    own = own.strip() if isinstance(own, str) else own
    return Row(number if own in (None, "") else own, line, "", record)


def _with_text(row: Row, columns: tuple[str, ...]) -> Row | BadRow:
    fields = {key(name): value for name, value in row.fields.items()}
    name = next((key(name) for name in columns if key(name) in fields), None)
    if name is None:
        wanted, found = " or ".join(map(repr, columns)), ", ".join(row.fields) or "nothing"
        message = f"no field is named {wanted} (found {found:.200}); name one with --column"
        return BadRow(row.id, row.line, message)
    text = fields[name]
    if not isinstance(text, str):
        return BadRow(row.id, row.line, f"{name!r} must be text, not {text!r:.40}")
    if columns == TEXT_COLUMNS and name == "question" and isinstance(fields.get("body"), str):
        # SVAMP and ASDiv keep the story apart from its question.
        text = f"{fields['body'].strip()} {text.strip()}"
    return Row(row.id, row.line, text, row.fields)
