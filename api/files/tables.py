"""Tables, which `csv` and calamine split: finding the header, and naming the cells under it."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeAlias

Columns: TypeAlias = Sequence[Sequence[str]]
"""The columns that a command needs, each given by the names that it may have."""
Records: TypeAlias = Iterator[tuple[int, Any]]
"""Line numbers, each with what was read there. A `ValueError` stands for a bad row or cell."""

TITLE = 100  # How many lines may stand above a header.
_BLANK = re.compile(r"\x1a*(```\w*|:?-{3,}:?)?")
_NUMBER = re.compile(r"([^\w.,({\[]*)(\d[\d.,'\s]*(?<=\d))((?:[eE][-+]?\d+)?[^\d.,]*)")


def key(name: object) -> str:
    """A column's name as a program would write it: " Ground Truth" is `ground_truth`."""
    return "_".join(str(name).casefold().split())


def named(cells: Iterable[object], columns: Columns) -> int:
    """How many names a row has, if the wanted columns are among them; else 0."""
    names = set(map(key, cells)) - {""}
    return len(names) * all(names.intersection(map(key, wanted)) for wanted in columns)


def split(line: str, columns: Columns) -> tuple[str, list[str]]:
    """The separator under which a line is most like a header, and its cells."""
    readers = (csv.reader([line[:20_000]], delimiter=m, skipinitialspace=True) for m in "\0,\t;|")
    splits = ((reader.dialect.delimiter, next(reader, [])) for reader in readers)
    return max(splits, key=lambda each: (named(each[1], columns), len(each[1])))


def find_header(top: Sequence[Sequence[object]], columns: Columns) -> int | None:
    """The first row that names the columns. A lone "Problem" just above another is a title."""
    sizes = [(at, named(row, columns)) for at, row in enumerate(top) if any(map(key, row))]
    pairs = zip(sizes, [*sizes[1:], (0, 0)], strict=False)
    return next((at for (at, size), (_, below) in pairs if size > (below > 1)), None)


def delimited(lines: Iterator[str], columns: Columns, numbers: Collection[str]) -> Records:
    """The records of a CSV or TSV file, whose header gives the separator."""
    top = list(islice(lines, TITLE))
    at = find_header([split(line, columns)[1] for line in top], columns)
    if at is None:
        raise no_header(columns, next(filter(str.strip, top), ""))
    mark = split(top[at], columns)[0]
    rows = under_header(_cells(chain(top[at:], lines), at + 1, mark, top[at]), columns)
    return _with_points(rows, numbers) if numbers and mark == ";" else rows


def no_header(columns: Columns, first: str) -> ValueError:
    """The error for a table that lacks a wanted column."""
    wanted = ", and ".join(" or ".join(map(repr, names)) for names in columns)
    advice = "Add a header, rename a column, or give --column if the command has it"
    lack = f"no row names {wanted}; the first is {first.strip()[:200]!r}. {advice}"
    return ValueError(lack if first else "there are no rows")


def under_header(rows: Records, columns: Columns) -> Records:
    """The fields of each row of cells after the first, which is the header."""
    line, header = next(rows)
    if isinstance(header, ValueError):
        raise ValueError(f"line {line}: {header}")
    names = [*map(key, header)]
    for name in ("id", *(key(name) for wanted in columns for name in wanted)):
        if names.count(name) > 1:
            raise ValueError(f"line {line}: two columns are named {name!r}")
    for line, cells in rows:
        if isinstance(cells, ValueError):
            yield line, cells
        elif any((keys := [*map(key, cells)])[len(names) :]):
            advice = "put quotes around a cell that has the separator in it"
            yield line, ValueError(f"{len(cells)} cells under {len(names)} columns; {advice}")
        elif not (all(map(_BLANK.fullmatch, keys)) or (keys[1:] and keys == names)):
            yield line, {name: cell for name, cell in zip(names, cells, strict=False) if name}


def _cells(source: Iterator[str], line: int, mark: str, header: str) -> Records:
    """Rows of cells. A stray quote costs its own row: the lines that it took are read again."""
    from more_itertools import peekable, side_effect

    csv.field_size_limit(2**31 - 1)
    lines, spaced = peekable(source), f"{mark} " in header
    while lines:
        taken: list[str] = []
        noted = side_effect(taken.append, lines)
        try:
            cells = next(csv.reader(noted, delimiter=mark, skipinitialspace=spaced, strict=True))
        except csv.Error:  # Paired quotes that do not enclose a whole cell are part of its text.
            cells = None
        if cells is None or (taken[1:] and _are_rows(taken, mark, len(cells))):
            lines.prepend(*taken[1:])
            del taken[1:]
            cells = None if taken[0].count('"') % 2 else taken[0].rstrip("\n").split(mark)
        yield line, ValueError("a quote is opened and never closed") if cells is None else cells
        line += len(taken)


def _are_rows(lines: list[str], mark: str, width: int) -> bool:
    """Whether the lines from a quote to an inch mark are whole rows alike, of prose and labels."""
    joint = rf"{re.escape(mark)}(?! |(?<=\d,)\d{{3}}(?!\d))"
    rows = (re.split(joint, line.replace('"', "")) for line in lines if line.strip())
    shape, *others = {tuple(" " in cell.strip() for cell in row) for row in rows}
    return not others and len(shape) == width and len(set(shape)) == 2


def readings(cell: str) -> dict[str, str]:
    """What a cell that is one number says, under each decimal mark that it could have.

    >>> readings("2,5 km"), readings("1.200"), readings("7")
    ({',': '2.5 km'}, {'.': '1.200', ',': '1200'}, {})
    """
    match = _NUMBER.fullmatch(cell)
    return {
        point: match[1] + re.sub(rf"[{group}'\s]", "", match[2]).replace(point, ".") + match[3]
        for point, group in (".,", ",.")
        if match and not match[2].isdecimal()
        if re.fullmatch(rf"(\d+|[1-9]\d?\d?([{group}'\s]\d{{3}})+)([{point}]\d+)?", match[2])
    }


def _with_points(records: Records, numbers: Collection[str]) -> Records:
    """Numbers get decimal points. 1.200 has the mark that the others agree on, or is an error."""
    rows = list(records)
    good = (row for _, row in rows if isinstance(row, dict))
    cells = [(row, n, ways) for row in good for n in numbers if (ways := readings(row.get(n, "")))]
    marks = {mark for *_, ways in cells if len(ways) == 1 for mark in ways}
    for row, name, ways in cells:
        if len(set(ways.values())) == 2 and len(marks) != 1:
            row[name] = ValueError(
                f"the {name} {row[name]} could be {ways['.']} or {ways[',']}, as this table may"
                " have decimal commas; leave out a thousands mark, or add a fourth decimal place"
            )
        else:
            row[name] = ways[min(marks & set(ways) or ways)]
    return iter(rows)
