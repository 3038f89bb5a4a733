"""Times whole `groundo` processes as the work grows, and as it is shared between two jobs."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import cycle, islice
from pathlib import Path

from groundo.display import Line, Section, Table, View, Viewable
from groundo.evals.bench.rates import Rows, bundled_rows, column
from groundo.grammar import split_sentences


@dataclass(frozen=True)
class Run:
    """One process: its time on the clock and on processors, and its largest resident size."""

    workload: str
    seconds: float
    processor_seconds: float
    megabytes: int


@dataclass(frozen=True)
class ScaleReport(Viewable):
    """The runs, and how many times faster the batch was with two jobs."""

    runs: tuple[Run, ...]
    speedup: float

    def to_json(self) -> dict[str, object]:
        return asdict(self)

    def view(self) -> View:
        rows = [
            (it.workload, f"{it.seconds:.1f}", f"{it.processor_seconds:.1f}", str(it.megabytes))
            for it in self.runs
        ]
        table = Table(("workload", "seconds", "processor seconds", "peak MB"), rows)
        return Section(
            [table, Line(f"{self.speedup:.2f} times as fast", label="Two jobs")], "Scale"
        )


def run(*, quick: bool = False, rows: Rows | None = None) -> ScaleReport:
    """Use the texts of `rows`, or of the bundled problems; if `quick`, only a tiny batch."""
    texts = column(bundled_rows() if rows is None else rows, "text", "question")
    batch = list(islice(cycle(texts), 2 if quick else 600))
    runs = [
        _time(f"solve {len(batch)} rows, --jobs {jobs}", batch, "solve", "--jobs", jobs)
        for jobs in "12"
    ]
    if not quick:
        for size in (10, 30, 100):
            runs.append(_time(f"solve a problem of {size} sentences", [_story(size)], "solve"))
        for size in (10_000, 100_000):
            many = list(islice(cycle(texts), size))
            runs.append(_time(f"scalars of {size:,} rows", many, "scalars"))
        for size in (100_000, 1_000_000):
            runs.append(_time(f"correct {size:,} characters", [_document(texts, size)], "correct"))
    return ScaleReport(tuple(runs), runs[0].seconds / runs[1].seconds)


def _story(sentences: int) -> str:
    changes = (f"Ida {('buys', 'eats')[n % 2]} {2 + n % 7} pears." for n in range(sentences - 2))
    return f"Ida has 500 pears. {' '.join(changes)} How many pears does Ida have now?"


def _document(texts: Sequence[str], size: int) -> str:
    """Paragraphs whose sentences each have a new number, so that none is answered from a cache."""
    sentences = cycle(text[i:j] for text in texts for i, j in split_sentences(text))
    paragraphs: list[str] = []
    length = 0
    while length < size:
        paragraphs.append(f"On day {len(paragraphs) + 2} we wrote that {next(sentences)}\n\n")
        length += len(paragraphs[-1])
    return "".join(paragraphs)[:size]


def _time(workload: str, texts: Sequence[str], *arguments: str) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.jsonl")
        with path.open("w", encoding="utf-8") as file:
            file.writelines(json.dumps({"text": text}) + "\n" for text in texts)
        command = [sys.executable, "-m", "groundo", *arguments, "--json", "--input", str(path)]
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        raise ChildProcessError(f"the run failed: {workload}")
    megabytes = usage.ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)
    return Run(workload, seconds, usage.ru_utime + usage.ru_stime, megabytes)
