"""The records of a file in each format, with their line numbers."""

import io
import json
import re
from collections.abc import Collection, Iterator
from datetime import date
from decimal import Decimal
from importlib import import_module
from itertools import chain, islice
from typing import Any

from groundo.files import tables
from groundo.files.decimals import with_points
from groundo.files.source import Layout, Source
from groundo.files.tables import Columns, Record

_FENCE = re.compile(r"[\s\x1a]*(```\w*\s*)?")
_FILLER = re.compile(r"(?:[\s\x1a]++|```\w*|(?://|#).*)*+")
"""What people leave between JSON values: space, Markdown's code fences and comment lines."""


def _number(text: str) -> float | str:
    """A JSON number as a float, or as its text if a float would lose some of it."""
    value = float(text)
    return value if len(text) < 40 and abs(value) < 1e99 and _same(value, text) else text


def _same(value: float, text: str) -> bool:
    return not re.search(r"[eE][-+]?\d{4}", text) and Decimal(repr(value)) == Decimal(text)


# NaN and Infinity are not JSON, but Python and pandas write them for a missing value.
_JSON = json.JSONDecoder(parse_float=_number, parse_constant=lambda _: None, strict=False)


def records(
    source: Source, columns: Columns, numbers: Collection[str], *, plain: bool
) -> Iterator[Record]:
    """JSON values, the rows of a table as dicts or, if `plain` allows them, lines of text."""
    layout = source.layout
    if layout is Layout.PARQUET:
        return _parquet(source)
    if layout is Layout.XLSX:
        return _workbook(source, columns, numbers)
    lines = source.lines()
    if layout is None:
        head: list[str] = []
        layout = _unnamed(lines, head, columns, plain)
        lines = chain(head, lines)
    if layout in (Layout.JSON, Layout.JSONL):
        return _json(lines)
    if layout is not Layout.TXT:
        separator, rows = tables.delimited(lines, columns)
        return with_points(rows, numbers) if numbers and separator == ";" else rows
    if not plain:
        raise ValueError("plain text has no columns; if this is a table or JSON, give its --format")
    return (
        (number, line.removesuffix("\n"))
        for number, line in enumerate(lines, 1)
        if not _FENCE.fullmatch(line)
    )


def _unnamed(lines: Iterator[str], head: list[str], columns: Columns, plain: bool) -> Layout:
    """The format of a stream that nothing names, from its first lines, which go into `head`."""
    opening = True
    for line in islice(lines, tables.TITLE):
        head.append(line)
        if _FILLER.fullmatch(line):
            continue
        if opening and re.match(r'\s*(\{\s*("|\}|$)|\[\s*([{"\]]|$))', line):
            return Layout.JSON
        opening = False
        separator, cells = tables.split_header(line, columns)
        if not plain or (cells[1:] and (separator + " " not in line or tables.is_terse(cells))):
            return Layout.CSV
        if re.search(r"[.?!]\W*$", line):
            break  # A sentence is no title.
    return Layout.TXT if plain else Layout.JSON


def _json(lines: Iterator[str]) -> Iterator[Record]:
    """JSON Lines, streamed; or an array, or values that are spread over several lines."""
    rows = ((n, line.strip()) for n, line in enumerate(lines, 1) if not _FILLER.fullmatch(line))
    for place, (number, text) in enumerate(rows):
        try:
            value = _JSON.decode(text)
        except (ValueError, RecursionError) as error:
            value = _json_fault(error)
        cut = isinstance(value, ValueError) and re.search(r"[{,\[]$", text)
        if place == 0 and (text.startswith("[") or (cut and text.startswith("{"))):
            yield from _json_document("".join(chain(["\n" * (number - 1), text, "\n"], lines)))
            return
        yield number, value


def _json_document(text: str) -> Iterator[Record]:
    at, line, counted, in_array = 0, 1, 0, False
    while (at := _skip(text, at)) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        if text[at] in ("]," if in_array else "["):
            at, in_array = at + 1, text[at] != "]"
            continue
        try:
            value, at = _JSON.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            where = getattr(error, "lineno", line)
            raise ValueError(f"line {where}: {_json_fault(error)}") from None
        yield line, value
    if in_array:
        raise ValueError(f"line {line}: the JSON array is never closed; is the file cut short?")


def _skip(text: str, at: int) -> int:
    space = _FILLER.match(text, at)
    return space.end() if space else at


def _json_fault(error: Exception) -> ValueError:
    if isinstance(error, json.JSONDecodeError):
        return ValueError(
            f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
        )
    return ValueError("the JSON is nested too deeply, or has a number that is too long")


def _workbook(source: Source, columns: Columns, numbers: Collection[str]) -> Iterator[Record]:
    """The rows of each sheet that has the columns."""
    calamine = _extra("python_calamine", "xlsx")
    try:
        with source.open() as stream:
            book = calamine.load_workbook(io.BytesIO(stream.read()))
        sheets = [
            book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            for name in book.sheet_names
        ]
    except calamine.CalamineError as error:
        raise ValueError(f"this is not a workbook that can be read ({error})") from None
    found, first = False, ""
    for sheet in sheets:
        rows = [[_cell(value) for value in row] for row in sheet]
        first = first or next((", ".join(row) for row in rows if any(row)), "")
        top = [row if tables.names_all(row, columns) else [] for row in rows[: tables.TITLE]]
        if (at := tables.find_header(top)) is None:
            continue
        found, names = True, [*map(tables.key, rows[at])]
        for line, row in tables.under_header(enumerate(rows[at:], at + 1), columns):
            for name, value in zip(names, sheet[line - 1], strict=True):
                if name in numbers and isinstance(value, date):
                    row = ValueError(f"the {name} was saved as the date {value}; enter it as text")
            yield line, row
    if first and not found:
        raise tables.no_header(columns, first)


def _cell(value: object) -> str:
    """A cell as a spreadsheet shows it, to 15 digits."""
    return f"{Decimal(f'{value:.15g}'):f}" if isinstance(value, float) else str(value)


def _parquet(source: Source) -> Iterator[Record]:
    arrow, parquet = _extra("pyarrow", "parquet"), _extra("pyarrow.parquet", "parquet")
    with source.open() as stream:
        try:
            file = parquet.ParquetFile(stream if stream.seekable() else io.BytesIO(stream.read()))
            batches = (batch.to_pylist() for batch in file.iter_batches(1024, use_threads=False))
            yield from enumerate(chain.from_iterable(batches), 1)
        except (arrow.ArrowException, OSError) as error:
            raise ValueError(f"this is not a Parquet file that can be read ({error})") from None


def _extra(module: str, name: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise ValueError(f"this format needs an extra: pip install 'groundo[{name}]'") from None
