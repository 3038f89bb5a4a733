"""Numbers in a table that may have been saved with decimal commas."""

import re
from collections.abc import Collection, Iterable, Iterator

from groundo.files.tables import Record

_CELL = re.compile(r"([^\w.,({\[]*)(\d[\d.,'\s]*(?<=\d))((?:[eE][-+]?\d+)?[^\d.,]*)")


def readings(cell: str) -> dict[str, str]:
    """What a cell that is one number says, under each decimal mark that it could have.

    >>> readings("2,5 km"), readings("1.200"), readings("7")
    ({',': '2.5 km'}, {'.': '1.200', ',': '1200'}, {})
    """
    found = {}
    if (match := _CELL.fullmatch(cell)) and re.search("[.,]", match[2]):
        for point, group in (".,", ",."):
            whole = rf"\d+|[1-9]\d{{0,2}}(?:[{group}'\s]\d{{3}})+"
            if re.fullmatch(rf"(?:{whole})(?:[{point}]\d+)?", match[2]):
                digits = re.sub(rf"[{group}'\s]", "", match[2]).replace(point, ".")
                found[point] = match[1] + digits + match[3]
    return found


def with_points(records: Iterable[Record], columns: Collection[str]) -> Iterator[Record]:
    """Records whose numbers in `columns` have decimal points.

    A number such as 1.200 has the mark that the rest of those columns agree on, or is an error.
    """
    rows = [
        (line, row, {name: readings(row.get(name, "")) for name in columns})
        if isinstance(row, dict)
        else (line, row, {})
        for line, row in records
    ]
    marks = {
        mark for *_, cells in rows for ways in cells.values() if len(ways) == 1 for mark in ways
    }
    for line, row, cells in rows:
        for name, ways in cells.items():
            if len(ways) == 2 and len(marks) != 1:
                row = ValueError(
                    f"the {name} {row[name]} could be {ways['.']} or {ways[',']}, as a table with"
                    " semicolons may have decimal commas; write it without a thousands mark,"
                    " or with a fourth decimal place"
                )
                break
            if ways:
                row[name] = ways[min(marks if len(ways) == 2 else ways)]
        yield line, row
