"""What the benchmarks of reading and grading share: their rows, a clock, and a report of rates."""

import json
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from importlib import resources
from typing import Any

from groundo.display import Line, Section, Table, View, Viewable

Rows = Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class Rate:
    """So many units a second on one workload. `peer` is None where the peer did not run."""

    workload: str
    groundo: float
    peer: float | None = None


@dataclass(frozen=True)
class RateReport(Viewable):
    """Rates of groundo and of one peer."""

    title: str
    unit: str
    peer: str
    rates: tuple[Rate, ...]

    def to_json(self) -> dict[str, object]:
        return {"unit": self.unit, "peer": self.peer, "rates": [asdict(r) for r in self.rates]}

    def view(self) -> View:
        rows = [
            [rate.workload, f"{rate.groundo:,.0f}"]
            + ([f"{rate.peer:,.0f}", f"{rate.groundo / rate.peer:.1f}"] if rate.peer else ["", ""])
            for rate in self.rates
        ]
        note = f"Figures are {self.unit} per second of processor time."
        if not any(rate.peer for rate in self.rates):
            note += f" {self.peer} is not installed."
        table = Table(["workload", "groundo", self.peer, "ratio"], rows)
        return Section([table, Line(note, "quiet")], self.title)


def per_second(work: Callable[[Any], object], items: Sequence[Any], units: int) -> float:
    """The rate of the best of three passes over `items`, which hold `units`."""
    times = []
    for _ in range(3):
        start = time.process_time()
        for item in items:
            work(item)
        times.append(time.process_time() - start)
    return units / max(min(times), 1e-9)


def bundled_rows() -> Rows:
    """The word problems that come with groundo."""
    lines = (resources.files("groundo.evals") / "problems.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def column(rows: Rows, *names: str) -> list[str]:
    """The first of these fields that each row has."""
    values = [next((row[name] for name in names if row.get(name)), None) for row in rows]
    if not any(values):
        raise ValueError(f"the rows need a field named {' or '.join(names)}")
    return [str(value) for value in values if value]
