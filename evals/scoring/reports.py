"""What the reports on solving and on correction share: their stored form, and their pairing.

format, version, task       "groundo-report", 1, and "solve" or "correct"
totals, sources             counts, and shares with `count`, `of`, `percent` and `interval`
reasons, blockers           refusals, grouped; `alone` counts the rows with no other blocker
categories, rules, missed   edits, grouped; a category comes from an edit's form alone
rows                        each row's text and outcome; for a wrong answer, its proof
changes                     the comparison with a baseline; printed, never saved
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

FORMAT = "groundo-report"
VERSION = 1

Json: TypeAlias = dict[str, Any]
T = TypeVar("T")


def header(task: str) -> Json:
    """The keys by which a stored report is known."""
    return {"format": FORMAT, "version": VERSION, "task": task}


def stored_rows(report: object, task: str, keys: Mapping[str, type]) -> list[Json]:
    """The rows of a stored report on `task`, each checked to have `keys` of those types."""
    if not isinstance(report, dict) or report.get("format") != FORMAT:
        raise ValueError("not a report of groundo eval")
    if report.get("version") != VERSION:
        raise ValueError(f"the report has version {report.get('version')}; this reads {VERSION}")
    if report.get("task") != task:
        raise ValueError(f"the report is on the task {report.get('task')}, not {task}")
    rows = report.get("rows")
    if not isinstance(rows, list) or not all(
        isinstance(row, dict) and all(isinstance(row.get(key), kind) for key, kind in keys.items())
        for row in rows
    ):
        raise ValueError("the report's rows are damaged")
    return rows


def paired(earlier: Iterable[Json], rows: Iterable[Json]) -> list[tuple[Json, Json]]:
    """Each row with its earlier self: the row that had the same id and the same text."""
    before = {(row["id"], row["text"]): row for row in earlier}
    return [(before[key], row) for row in rows if (key := (row["id"], row["text"])) in before]


def grouped(items: Iterable[T], keys: Callable[[T], Iterable[str]]) -> dict[str, list[T]]:
    """The items under each of their keys, largest group first."""
    groups: dict[str, list[T]] = {}
    for item in items:
        for key in keys(item):
            groups.setdefault(key, []).append(item)
    return dict(sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])))
