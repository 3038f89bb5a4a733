"""The records of a file in each format, with their line numbers."""

import io
import json
import re
from collections.abc import Collection, Iterator
from datetime import date
from decimal import Decimal
from itertools import chain, islice, tee
from typing import Any

from groundo.files import tables
from groundo.files.source import Layout, Source, lines_of
from groundo.files.tables import TITLE, Columns, Records

_FENCE = re.compile(r"[\s\x1a]*(```\w*\s*)?")
_FILLER = re.compile(r"(?:[\s\x1a]++|```\w*|(?://|#).*)*+")  # What people leave between values.
# A number that a float would change keeps its text. NaN is what pandas writes for no value.
_JSON = json.JSONDecoder(
    parse_float=lambda text: float(text) if repr(float(text)) == text else text,
    parse_constant=lambda _: None,
    strict=False,
)


def records(source: Source, columns: Columns, numbers: Collection[str], plain: bool) -> Records:
    """JSON values, the rows of a table as dicts or, if `plain` allows them, lines of text."""
    with source.open() as stream:
        lines, ahead = tee(lines_of(stream, source.encoding))
        layout = source.layout or _unnamed(ahead, columns, plain)
        del ahead
        if layout in (Layout.JSON, Layout.JSONL):
            yield from _json(lines)
        elif layout in (Layout.CSV, Layout.TSV):
            yield from tables.delimited(lines, columns, numbers)
        elif layout is Layout.XLSX:
            yield from _workbook(stream, columns, numbers)
        elif layout is Layout.PARQUET:
            yield from _parquet(stream)
        elif plain:
            texts = (line.removesuffix("\n") for line in lines)
            yield from (each for each in enumerate(texts, 1) if not _FENCE.fullmatch(each[1]))
        else:
            raise ValueError("plain text has no columns; for a table or JSON, give its --format")


def _unnamed(lines: Iterator[str], columns: Columns, plain: bool) -> Layout:
    """The format of standard input. A table's header comes before any sentence, and is none."""
    for at, line in enumerate(each for each in islice(lines, TITLE) if not _FILLER.fullmatch(each)):
        if at == 0 and re.match(r'\s*(\{\s*("|\}|$)|\[\s*([{"\]]|$))', line):
            return Layout.JSON
        header = tables.named(tables.split(line, columns)[1], columns) > 1
        if not plain or (header and not re.search(r", (\w+ \w+ \w|.*[.?!]$)", line)):
            return Layout.CSV
        if re.search(r"[.?!]\W*$", line):
            break
    return Layout.TXT if plain else Layout.JSON


def _json(lines: Iterator[str]) -> Records:
    """JSON Lines, streamed; or an array, or values that are spread over several lines."""
    rows = ((n, line.strip()) for n, line in enumerate(lines, 1) if not _FILLER.fullmatch(line))
    for at, (line, text) in enumerate(rows):
        if at == 0 and re.match(r"\[|\{(.*[{,\[](?<!\},))?$", text):
            yield from _document("".join(chain(["\n" * (line - 1), text, "\n"], lines)))
            return
        try:
            yield line, _JSON.decode(text)
        except (ValueError, RecursionError) as error:
            yield line, ValueError(_fault(error))


def _document(text: str) -> Records:
    at, line, counted, in_array = 0, 1, 0, False
    while (at := next(_FILLER.finditer(text, at)).end()) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        if text[at] in ("]," if in_array else "["):
            at, in_array = at + 1, text[at] != "]"
            continue
        try:
            value, at = _JSON.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"line {getattr(error, 'lineno', line)}: {_fault(error)}") from None
        yield line, value
    if in_array:
        raise ValueError(f"line {line}: the JSON array is never closed; is the file cut short?")


def _fault(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
    return "the JSON is nested too deeply, or has a number that is too long"


def _workbook(stream: io.BufferedReader, columns: Columns, numbers: Collection[str]) -> Records:
    """The rows of each sheet that has the columns."""
    import python_calamine as calamine

    try:
        book = calamine.load_workbook(io.BytesIO(stream.read()))
        tabs = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
        sheets = [tab.to_python(skip_empty_area=False) for tab in tabs]
    except calamine.CalamineError as error:
        raise ValueError(f"this is not a workbook that can be read ({error})") from None
    found = [(s, at) for s in sheets if (at := tables.find_header(s[:TITLE], columns)) is not None]
    if not found:
        raise tables.no_header(columns, ", ".join(map(str, next(filter(any, chain(*sheets)), ()))))
    for sheet, at in found:
        for line, row in tables.under_header(enumerate(sheet[at:], at + 1), columns):
            yield line, {name: _shown(name, cell, numbers) for name, cell in row.items()}


def _shown(name: str, cell: object, numbers: Collection[str]) -> str | ValueError:
    if name in numbers and isinstance(cell, date):
        return ValueError(f"the {name} was saved as the date {cell}; enter it as text")
    return f"{Decimal(f'{cell:.15g}'):f}" if isinstance(cell, float) else str(cell)


def _parquet(stream: io.BufferedReader) -> Records:
    """The rows. A 32-bit float is widened by way of its digits, so that 0.1 stays 0.1."""
    from pyarrow import ArrowException, parquet

    def values(column: Any) -> Any:
        return (column.cast("string").cast("f8") if column.type == "f4" else column).to_pylist()

    try:
        file = parquet.ParquetFile(stream if stream.seekable() else io.BytesIO(stream.read()))
        batches = file.iter_batches(1024, use_threads=False)
        rows = (row for batch in batches for row in zip(*map(values, batch.columns), strict=True))
        names = file.schema_arrow.names
        yield from enumerate((dict(zip(names, row, strict=True)) for row in rows), 1)
    except (ArrowException, OSError) as error:
        raise ValueError(f"this is not a Parquet file that can be read ({error})") from None
