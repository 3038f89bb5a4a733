"""Tables: finding the header, and giving each row under it its fields."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeAlias

Columns: TypeAlias = Sequence[Sequence[str]]
"""The columns that a command needs, each given by the names that it may have."""
Record: TypeAlias = tuple[int, Any]
"""A line number, and what was read there or the `ValueError` that says why nothing was."""

TITLE = 100
"""How many lines may stand above a header."""
_NO_SEPARATOR = "\0"
_BLANK = re.compile(r"[\s\x1a]*|```\w*")
_RULE = re.compile(r"[\s:]*(-{3}[-\s:]*)")


def key(name: object) -> str:
    """A column's name as a program would write it: " Ground Truth" is `ground_truth`."""
    return "_".join(str(name).casefold().split())


def names_all(cells: Iterable[str], columns: Columns) -> bool:
    """Whether these cells are a header that has every wanted column."""
    found = set(map(key, cells)) - {""}
    return bool(found) and all(found.intersection(map(key, names)) for names in columns)


def split_header(line: str, columns: Columns) -> tuple[str, list[str]]:
    """The separator under which a line names the columns, and its cells; or no cells."""
    splits = (
        (mark, next(csv.reader([line[:20_000]], delimiter=mark, skipinitialspace=True), []))
        for mark in _NO_SEPARATOR + ",\t;|"
    )
    named = [split for split in splits if names_all(split[1], columns)]
    return max(named, key=lambda split: len(split[1]), default=("", []))


def find_header(candidates: Iterable[Sequence[str]]) -> int | None:
    """The place of the header, given the cells of each top row that could be one.

    A title may itself be the word "Problem", so a lone name yields to a row of several.
    """
    sizes = [min(sum(bool(cell.strip()) for cell in cells), 2) for cells in candidates]
    first = next((place for place, size in enumerate(sizes) if size), None)
    if first is not None and sizes[first] == 1:
        rows = enumerate(candidates)
        return next((at for at, cells in rows if sizes[at] == 2 and is_terse(cells)), first)
    return first


def is_terse(cells: Iterable[str]) -> bool:
    """Whether cells are names, and not the pieces of a sentence that has "text" between commas."""
    return all(len(cell.split()) <= 2 and not cell.endswith(("!", "?")) for cell in cells)


def no_header(columns: Columns, first: str) -> ValueError:
    """The error for a table that lacks a wanted column."""
    wanted = ", and ".join(" or ".join(map(repr, names)) for names in columns)
    return ValueError(
        f"no row names the columns {wanted}; the first is {first.strip()[:200]!r}."
        " Add a header, or name the column of texts with --column"
    )


def delimited(lines: Iterator[str], columns: Columns) -> tuple[str, Iterator[Record]]:
    """The separator of a CSV or TSV file, and its records."""
    head: list[str] = []
    splits = []
    for line in islice(lines, TITLE):
        head.append(line)
        splits.append(split_header(line, columns))
        if sum(map(bool, splits[-1][1])) > 1:
            break
    at = find_header([cells for _, cells in splits])
    if at is None:
        if first := next((line for line in head if line.strip()), ""):
            raise no_header(columns, first)
        return "", iter(())
    separator = splits[at][0]
    rows = _split(chain(head[at:], lines), at + 1, separator, spaced=separator + " " in head[at])
    return separator, under_header(rows, columns)


def under_header(rows: Iterator[Record], columns: Columns) -> Iterator[Record]:
    """The fields of each row of cells after the first, which is the header."""
    line, header = next(rows)
    if isinstance(header, ValueError):
        raise ValueError(f"line {line}: {header}")
    names = [key(name) for name in header]
    for name in map(key, chain(["id"], *columns)):
        if names.count(name) > 1:
            raise ValueError(f"line {line}: two columns are named {name!r}")
    for line, cells in rows:
        if isinstance(cells, ValueError):
            yield line, cells
        elif all(map(_BLANK.fullmatch, cells)) or (cells[1:] and [*map(key, cells)] == names):
            continue
        elif any(cell.strip() for cell in cells[len(names) :]):
            advice = "put quotes around a cell that has the separator in it"
            yield line, ValueError(f"{len(cells)} cells under {len(names)} columns; {advice}")
        else:
            yield line, {name: cell for name, cell in zip(names, cells, strict=False) if name}


def _split(lines: Iterator[str], line: int, separator: str, spaced: bool) -> Iterator[Record]:
    """Rows of cells. A stray quote costs its own row: the lines that it took are read again."""
    csv.field_size_limit(2**31 - 1)
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (text := again.popleft() if again else next(lines, None)) is not None:
            taken.append(text)
            yield text

    while True:
        taken.clear()
        cells: list[str] | None
        try:
            cells = next(
                csv.reader(feed(), delimiter=separator, skipinitialspace=spaced, strict=True)
            )
        except StopIteration:
            return
        except csv.Error:
            # Paired quotes that do not enclose a whole cell are part of its text.
            cells = None if taken[0].count('"') % 2 else taken[0].rstrip("\n").split(separator)
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
        if cells and len(taken) > 1 and _holds_rows(cells, separator):
            cells = None
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
        if cells is None:
            yield line, ValueError("a quote is opened and never closed")
        elif not (separator == "|" and _RULE.fullmatch("".join(cells))):
            yield line, cells
        line += len(taken)


def _holds_rows(cells: list[str], separator: str) -> bool:
    """Whether a cell is really several rows, between a stray quote and an inch mark.

    It is if it has prose on each line, and around each line break cells like those beside it.
    """
    mark = re.escape(separator)

    def like(cell: str) -> str:
        if re.fullmatch(r"[-+$]?[\d.]+", cell.strip()):
            return r" *[-+$]?[\d.]+"
        return rf"[^{mark}\n]*" if " " in cell.strip() else rf" *[^{mark}\s]*"

    for at, cell in enumerate(cells):
        after = "".join(mark + like(each) for each in cells[at + 1 :])
        before = "".join(like(each) + mark for each in cells[:at])
        if "\n" in cell and after + before:
            parts = re.split(
                rf"(?<!\d){after}\n+{before}(?=\w)" if after else rf"\n+{before}", cell
            )
            if all("\n" not in part and re.match(r"[^\W\d].* \S", part) for part in parts):
                return True
    return False
