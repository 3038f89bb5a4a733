"""The rows of an input file, each with its id and its fields."""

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


def read_records(
    source: Source, columns: Columns = (), numbers: Collection[str] = (), *, plain: bool = False
) -> Iterator[Row | BadRow]:
    """Stream the rows. A file that cannot be read at all raises `ValueError` or `OSError`.

    A table's header is the row that names the `columns`, and its `numbers` may have decimal commas.
    If rows may be `plain`, a line or a JSON string is one, with the field `text`.
    """
    number = 0
    for number, (line, record) in enumerate(records(source, columns, numbers, plain), 1):
        record = {"text": record} if plain and isinstance(record, str) else record
        if isinstance(record, dict):
            fields = {key(name): record.get(key(name), value) for name, value in record.items()}
            own = fields.get("id")
            if not isinstance(own, int | float | list | dict) or str(own) in ("nan", "inf", "-inf"):
                own = ("" if own is None or type(own) is float else str(own).strip()) or number
            fault = next((cell for cell in fields.values() if isinstance(cell, ValueError)), None)
            yield BadRow(own, line, str(fault)) if fault else Row(own, line, "", fields)
        else:
            wanted = f"expected an object with named fields, not {record!r:.40}"
            yield BadRow(number, line, str(record) if isinstance(record, ValueError) else wanted)
    if not number:
        raise ValueError(f"{source.path}: there are no rows")


def read_rows(
    source: Source, column: str | None = None, also: Collection[str] = ()
) -> Iterator[Row | BadRow]:
    """Stream rows with a text, in `column` or one of `TEXT_COLUMNS`, and in each of `also`."""
    columns = [(key(column),) if column else TEXT_COLUMNS, *((name,) for name in also)]
    for row in read_records(source, columns, plain=not (column or also)):
        yield row if isinstance(row, BadRow) else _with_text(row, columns)


def _with_text(row: Row, columns: Columns) -> Row | BadRow:
    found = [next((name for name in names if name in row.fields), "") for names in columns]
    for name, names in zip(found, columns, strict=True):
        if not name:
            wanted, has = " or ".join(map(repr, names)), ", ".join(row.fields) or "nothing"
            advice = "" if found[0] else "; name one with --column"
            return BadRow(
                row.id, row.line, f"no field is named {wanted} (found {has:.200}){advice}"
            )
        if not isinstance(row.fields[name], str):
            return BadRow(row.id, row.line, f"{name!r} must be text, not {row.fields[name]!r:.40}")
    text, body = row.fields[found[0]], row.fields.get("body")
    if columns[0] == TEXT_COLUMNS and found[0] == "question" and isinstance(body, str):
        text = f"{body.strip()} {text.strip()}"  # SVAMP and ASDiv keep the two apart.
    return replace(row, text=text)
