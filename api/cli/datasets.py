"""Load the labelled examples that `groundo eval` is pointed at."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from groundo.cli import console
from groundo.evals.scoring import datasets
from groundo.evals.scoring.datasets import Passage, Problem
from groundo.files import BadRow, Layout, Row, Source, read_records
from groundo.files.source import lines_of

_TABLES = (Layout.CSV, Layout.TSV)


def load(files: Sequence[Source]) -> tuple[list[Problem | Passage], int]:
    """The examples in the files, and how many rows were bad. Each row left out is reported."""
    examples: dict[str, Problem | Passage] = {}
    bad = 0
    for file in files:
        path = file.path
        source, unscorable = "input" if str(path) == "-" else path.name.partition(".")[0], []
        for row in _rows(file):
            try:
                if isinstance(row, BadRow):
                    raise ValueError(row.message)
                example = datasets.example(row.fields, row.id, source)
                if example.id in examples:
                    raise ValueError(f"an earlier row has the id {example.id!r} too")
                examples[example.id] = example
            except datasets.Unscorable as error:
                if isinstance(error, datasets.DecimalComma) and file.layout in _TABLES:
                    advice = "save the table with decimal points, not decimal commas"
                    raise ValueError(f"{path}: {_place(row)}: {error}; {advice}") from None
                unscorable.append(f"{_place(row)}: {error}")
            except ValueError as error:
                console.warn(f"{path}: {_place(row)}: {error}")
                bad += 1
        if unscorable:
            console.warn(f"{path}: {len(unscorable)} rows are left out, such as {unscorable[0]}")
    if not examples:
        raise ValueError("there is no labelled row to score")
    return list(examples.values()), bad


def sample(examples: list[Problem | Passage], size: int) -> list[Problem | Passage]:
    """The same `size` examples on every run, in their order. A larger sample holds a smaller."""
    ranked = sorted(examples, key=lambda it: hashlib.sha256(ascii(it.id).encode()).digest())
    chosen = {example.id for example in ranked[:size]}
    return [example for example in examples if example.id in chosen]


def label_errors(path: Path) -> dict[str, str]:
    """The reason for each `id`, and each `fingerprint` of a text, in a table of label errors."""
    reasons = {}
    for row in read_records(Source(path), [["id"]]):
        if isinstance(row, BadRow):
            raise ValueError(f"{path}: {row}")
        for name in filter(None, (str(row.id), row.fields.get("fingerprint"))):
            reasons[name] = str(row.fields.get("reason", ""))
    return reasons


def _rows(path: Source) -> Iterator[Row | BadRow]:
    if path.format or path.suffix not in ("xml", "m2"):
        yield from read_records(path, [datasets.TEXT_FIELDS], numbers=["answer"])
        return
    with path.open() as stream:
        lines = lines_of(stream, path.encoding)
        if path.suffix == "xml":
            records = datasets.asdiv_records("".join(lines))
        else:
            records = datasets.m2_records(lines)
        for number, record in enumerate(records, 1):
            yield Row(record.get("id") or number, 0, "", record)


def _place(row: Row | BadRow) -> str:
    return f"line {row.line}" if row.line else f"row {row.id}"
