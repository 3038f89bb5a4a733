"""Times the engine against stock kanren and SWI-Prolog.

Each time is the least processor time of several runs, after one that compiles and builds indexes.
Every run starts with empty tables, and the systems must agree on the number of answers.
"""

import gc
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from itertools import islice

from groundo.display import Line, Section, Table, View, Viewable
from groundo.evals.bench.peers import on_kanren, on_prolog
from groundo.evals.bench.workloads import Workload, workloads
from groundo.relations import Program, Var
from groundo.relations.sexp import read


@dataclass(frozen=True)
class Timing:
    """Seconds on each system, or None where it did not run."""

    workload: str
    answers: int
    groundo: float
    kanren: float | None
    swi_prolog: float | None


@dataclass(frozen=True)
class EngineReport(Viewable):
    timings: tuple[Timing, ...]

    def to_json(self) -> dict[str, object]:
        return {"timings": [asdict(timing) for timing in self.timings]}

    def view(self) -> View:
        def peer(seconds: float | None, ours: float) -> list[str]:
            return (
                ["", ""] if seconds is None else [f"{seconds * 1e3:,.2f}", f"{seconds / ours:.2f}"]
            )

        header = ["workload", "groundo ms", "kanren ms", "ratio", "SWI-Prolog ms", "ratio"]
        rows = [
            [
                t.workload,
                f"{t.groundo * 1e3:,.2f}",
                *peer(t.kanren, t.groundo),
                *peer(t.swi_prolog, t.groundo),
            ]
            for t in self.timings
        ]
        note = "A ratio above 1 means that groundo is faster. A blank is what a peer cannot run."
        if all(timing.swi_prolog is None for timing in self.timings):
            note += " SWI-Prolog (swipl) is not installed."
        return Section([Table(header, rows), Line(note, "quiet")], "The clause engine")


def run(*, quick: bool = False) -> EngineReport:
    """Time every workload; or, if `quick`, small ones that only show that all of this works."""
    return EngineReport(tuple(measure(w, 2 if quick else 20) for w in workloads(quick=quick)))


def measure(workload: Workload, repeats: int) -> Timing:
    program, query = Program(workload.rules), read(workload.query)
    args = [None if isinstance(arg, Var) else arg for arg in query[1:]]

    def count() -> int:
        if workload.limit:
            return len(list(islice(program.query(query), workload.limit)))
        return len(program.session().rows(query[0], *args))

    answers, ours = _best(count, repeats)
    peers = [
        _best(on_kanren(program, query, workload.limit), 2) if "kanren" in workload.peers else None,
        on_prolog(program, query, workload.tabled, repeats) if "prolog" in workload.peers else None,
    ]
    if any(peer and peer[0] != answers for peer in peers):
        raise AssertionError(f"the systems disagree on {workload.name}: {answers}, {peers}")
    return Timing(workload.name, answers, ours, *(peer and peer[1] for peer in peers))


def _best(count: Callable[[], int], repeats: int) -> tuple[int, float]:
    answers, times = count(), []
    gc.collect()
    for _ in range(repeats):
        start = time.process_time()
        count()
        times.append(time.process_time() - start)
    return answers, max(min(times), 1e-6)
