"""Tell which format a file has, and read its records with their line numbers."""

import csv
import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias

from groundo.files.decoding import open_lines


@dataclass(frozen=True)
class Fault:
    """Why a record could not be read."""

    message: str


Record: TypeAlias = tuple[int, Any]
"""A line number, and a JSON value, a table's row as a dict, a line of text or a `Fault`."""

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_DELIMITERS = ",\t;|"
_TITLE_LINES = 20
"""How far down a table's header may be."""
_FENCE = re.compile(r"\s*```\w*\s*")
_FILLER = re.compile(r"(?:[\s\x1a]++|```\w*|(?://|#).*)*+")
"""What people leave between JSON values: space, Markdown's code fences and comment lines."""


def _no_constant(name: str) -> None:
    """NaN and Infinity, which Python and pandas write for a missing value, are not JSON."""


_DECODER = json.JSONDecoder(parse_constant=_no_constant, strict=False)


def key(name: str) -> str:
    """A column's name without its case and outer spaces."""
    return name.strip().casefold()


def records(path: Path | str, columns: Collection[str], *, plain: bool) -> Iterator[Record]:
    """The records of a file. A table's header is the first line that has one of `columns`.

    The content decides between JSON, a table and, if `plain` allows it, one text a line.
    """
    suffix = Path(str(path).lower().removesuffix(".gz")).suffix
    lines = open_lines(path)
    head: list[str] = []
    for line in lines:
        head.append(line)
        if not _FILLER.fullmatch(line):
            break
    if not "".join(head).strip():
        return
    if re.match(r'\s*(\{\s*("|\}|$)|\[\s*([{"\]]|$))', head[-1]) or suffix in _JSON_SUFFIXES:
        yield from _json(head, lines, path)
        return
    start = next(index for index, line in enumerate(head) if line.strip())
    head += [line for _, line in zip(range(_TITLE_LINES), lines, strict=False)]
    tabular = suffix in _TABLE_SUFFIXES or not plain
    if header := _find_header(head, start, columns, tabular):
        yield from _table(chain(head[header[0] :], lines), *header, path)
    elif tabular:
        wanted = " or ".join(map(repr, columns)) or "in a header"
        raise ValueError(
            f"{path}: no column is named {wanted}; the first line is {head[start].strip()[:200]!r}."
            " Name the column with --column, or add a header"
        )
    else:
        for number, line in enumerate(chain(head, lines), 1):
            if line.strip(" \t\n\x1a\xa0") and not _FENCE.fullmatch(line):
                yield number, line.removesuffix("\n")


def _json(head: list[str], lines: Iterator[str], path: Path | str) -> Iterator[Record]:
    """JSON Lines, streamed; or an array, or values that are spread over several lines."""
    first = head[-1].strip()
    if first.startswith("[") or first == "{":
        yield from _json_document("".join(chain(head, lines)), path)
        return
    for number, line in enumerate(chain(head, lines), 1):
        if not _FILLER.fullmatch(line):
            try:
                yield number, _DECODER.decode(line.strip())
            except (ValueError, RecursionError) as error:
                yield number, Fault(_json_fault(error))


def _json_document(text: str, path: Path | str) -> Iterator[Record]:
    at, line, counted, in_array = 0, 1, 0, False
    while (at := _skip(text, at)) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        if text[at] == ("]" if in_array else "["):
            at, in_array = at + 1, not in_array
            continue
        try:
            value, at = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            where = getattr(error, "lineno", line)
            raise ValueError(f"{path}: line {where}: {_json_fault(error)}") from None
        yield line, value
        at = _skip(text, at)
        at += in_array and text.startswith(",", at)
    if in_array:
        raise ValueError(f"{path}: the JSON array is never closed; is the file cut short?")


def _skip(text: str, at: int) -> int:
    space = _FILLER.match(text, at)
    return space.end() if space else at


def _json_fault(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
    return "the JSON is nested too deeply, or has a number that is too long"


def _find_header(
    head: list[str], start: int, columns: Collection[str], tabular: bool
) -> tuple[int, str] | None:
    """The index of the header among the first lines, and its delimiter."""
    splits = [
        (index, delimiter, [key(cell) for cell in _cells(head[index], delimiter)])
        for index in range(start, len(head))
        for delimiter in _DELIMITERS
        if not head[index].lower().startswith("sep=")
    ]
    if not columns:
        # With no name to look for, the header is the first line that fills the most cells.
        best = max(splits, key=lambda split: sum(map(bool, split[2])), default=None)
        return best[:2] if best else None
    named = [split for split in splits if any(key(name) in split[2] for name in columns)]
    if not tabular:
        # Prose may have "problem" between two commas, or on a line of its own as a heading.
        named = [
            (index, delimiter, cells)
            for index, delimiter, cells in named
            if not head[index].rstrip().endswith((".", "?", "!"))
            and max(len(cell.split()) for cell in cells) <= 4
            and len(cells) > 1
        ]
    # A title may itself be the word "Problem", so a line with several cells comes first.
    best = min(named, key=lambda split: (sum(map(bool, split[2])) < 2, split[0]), default=None)
    return best[:2] if best else None


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])


def _table(lines: Iterator[str], above: int, delimiter: str, path: Path | str) -> Iterator[Record]:
    first = next(lines)
    header = [name.strip() for name in _cells(first, delimiter)]
    names = [key(name) for name in header]
    if twice := [name for name in header if name and names.count(key(name)) > 1]:
        raise ValueError(f"{path}: line {above + 1}: two columns are named {twice[0]!r}")
    for line, cells in _rows(lines, above + 2, delimiter):
        if isinstance(cells, Fault):
            yield line, cells
        elif "".join(cells).strip(" \t\x1a\xa0") in ("", "```") or [*map(key, cells)] == names:
            continue
        elif len(header) == 1 and delimiter not in first:
            yield line, {header[0]: delimiter.join(cells)}
        elif any(cell.strip() for cell in cells[len(header) :]):
            advice = f"put quotes around a cell that has {delimiter!r} in it"
            yield line, Fault(f"{len(cells)} cells under {len(header)} columns; {advice}")
        else:
            yield line, {name: cell for name, cell in zip(header, cells, strict=False) if name}


def _rows(
    lines: Iterator[str], line: int, delimiter: str
) -> Iterator[tuple[int, list[str] | Fault]]:
    """Split rows into cells. After a stray quote, the lines that it swallowed are read again.

    `csv.reader` cannot do that, and its limit on a cell's size is global to the process.
    """
    gap = re.escape(delimiter)
    quoted = re.compile(rf' *"((?:[^"]++|"")*+)(?:" *(?={gap}|\n?\Z)|(?P<open>\Z))')
    bare = re.compile(rf"[^{gap}\n]*")
    again: list[str] = []

    def take() -> str | None:
        return again.pop() if again else next(lines, None)

    while (text := take()) is not None:
        cells: list[str] | Fault = []
        more: list[str] = []
        at = 0
        while isinstance(cells, list) and at <= len(text.removesuffix("\n")):
            match = quoted.match(text, at)
            if match and match["open"] is not None:
                known = len(more)
                while (following := take()) is not None:
                    more.append(following)
                    if '"' in following.replace('""', ""):
                        break
                text += "".join(more[known:])
                if following is None or not quoted.match(text, at):
                    again += reversed(more)
                    cells, more = Fault("a quote is opened and never closed"), []
            elif cell := match or bare.match(text, at):
                cells.append(cell[1].replace('""', '"') if match else cell[0])
                at = cell.end() + 1
        yield line, cells
        line += 1 + len(more)
