"""Times correcting, solving and starting up beside Harper, a grammar checker written in Rust.

Each system has a new process for each workload, and sees each text once. They take turns on some
texts at a time, so that a busy machine slows both alike. An untimed run first fills the rule cache.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import IO

from groundo.display import Line, Section, Table, View, Viewable
from groundo.evals.bench.rates import bundled_rows, column
from groundo.grammar import split_sentences

PROBLEM = "Mia has 12 apples. She gives 5 apples to Tom. How many apples does Mia have now?"
"""The text of a timed process, and the one that each system gets before its clock starts."""

_TURN = 100
_STARTS = 5
_STOPWATCH = Path(__file__).with_name("stopwatch.py")
_CHECK = "import sys, harper; harper.Linter().lint(sys.argv[1], language='plaintext')"


@dataclass(frozen=True)
class Figure:
    """One measure of both systems. `harper` is None where it did not run."""

    name: str
    workload: str
    unit: str
    groundo: float
    harper: float | None = None

    @property
    def ratio(self) -> float | None:
        """groundo's figure over Harper's."""
        return self.groundo / self.harper if self.harper else None


@dataclass(frozen=True)
class HarperReport(Viewable):
    """The figures `correct`, `solve`, `start-up` and `memory`."""

    figures: tuple[Figure, ...]

    def to_json(self) -> dict[str, object]:
        return {"figures": [asdict(it) | {"ratio": it.ratio} for it in self.figures]}

    def view(self) -> View:
        rows = [
            [it.workload, it.unit]
            + ["" if n is None else f"{n:,.2f}" for n in (it.groundo, it.harper, it.ratio)]
            for it in self.figures
        ]
        note = (
            "Texts are timed by the processor. A whole process is timed by the clock, at its best."
        )
        if self.figures[0].harper is None:
            note += " Harper is not installed: install harper-py, or give --harper."
        table = Table(["workload", "unit", "groundo", "Harper", "ratio"], rows)
        return Section([table, Line(note, "quiet")], "Beside Harper")


def run(
    *,
    quick: bool = False,
    problems: Sequence[str] | None = None,
    sentences: Sequence[str] | None = None,
    python: str | None = None,
) -> HarperReport:
    """Solve `problems` and correct `sentences`, or else the bundled problems and their sentences.

    `python` is an interpreter that has `harper-py`. By default it is this one, if it has.
    """
    bundled = column(bundled_rows(), "text")
    if sentences is None:
        sentences = list(dict.fromkeys(t[i:j] for t in bundled for i, j in split_sentences(t)))
    size = 2 if quick else None
    problems, sentences = (bundled if problems is None else problems)[:size], sentences[:size]
    if not problems or not sentences:
        raise ValueError("there are no texts to time")
    peer = _peer(python)
    commands = [[sys.executable, "-m", "groundo", "solve", PROBLEM]]
    commands += [[peer, "-c", _CHECK, PROBLEM]] if peer else []
    starts = [[_whole(command) for command in commands] for _ in range(1 if quick else _STARTS + 1)]
    runs = list(zip(*starts[-_STARTS:], strict=True))
    rates = [len(sentences) / it for it in _seconds("correct", sentences, peer, quick)]
    times = [1000 * it / len(problems) for it in _seconds("solve", problems, peer, quick)]
    clock = [min(seconds for seconds, _ in each) for each in runs]
    peaks = [max(peak for _, peak in each) / 1e6 for each in runs]
    return HarperReport(
        (
            Figure("correct", f"correct {len(sentences):,} sentences", "sentences/s", *rates),
            Figure("solve", f"solve {len(problems):,} problems", "ms each", *times),
            Figure("start-up", "a process that solves one", "seconds", *clock),
            Figure("memory", "its peak memory", "MB", *peaks),
        )
    )


def _peer(python: str | None) -> str | None:
    if python is None:
        return sys.executable if find_spec("harper") else None
    if (found := shutil.which(python)) is None:
        raise ValueError(f"{python} is not a program; give a Python that has harper-py")
    return found


def _seconds(task: str, texts: Sequence[str], peer: str | None, quick: bool) -> list[float]:
    """The processor time of groundo's task on the texts, and then Harper's."""
    ours = (sys.executable, task)
    if not quick:
        _in_turns([ours], texts)
    return _in_turns([ours, (peer, "harper")] if peer else [ours], texts)


def _in_turns(systems: Sequence[tuple[str, str]], texts: Sequence[str]) -> list[float]:
    turns = [[PROBLEM], *(texts[start : start + _TURN] for start in range(0, len(texts), _TURN))]
    with ExitStack() as stack:
        children = [stack.enter_context(_child(python, "texts", task)) for python, task in systems]
        times = [[float(child.ask(json.dumps(turn))) for child in children] for turn in turns]
    return [max(sum(each), 1e-9) for each in zip(*times[1:], strict=True)]


def _whole(command: list[str]) -> tuple[float, int]:
    """The seconds and the peak bytes of a process."""
    with _child(sys.executable, "process", *command) as child:
        seconds, peak = child.ask("").split()
        if child.process.wait():
            raise child.failure(command[0])
    return float(seconds), int(peak)


@dataclass(frozen=True)
class _Child:
    """A running stopwatch, and the file that takes its standard error."""

    python: str
    process: subprocess.Popen[bytes]
    errors: IO[bytes]

    def ask(self, line: str) -> bytes:
        assert self.process.stdin and self.process.stdout
        with suppress(BrokenPipeError):
            unsent = f"{line}\n".encode()
            while unsent:
                unsent = unsent[self.process.stdin.write(unsent) :]
        if not (reply := self.process.stdout.readline()):
            raise self.failure(self.python)
        return reply

    def failure(self, python: str) -> ChildProcessError:
        self.process.wait()
        self.errors.seek(0)
        lines = self.errors.read().decode(errors="replace").strip().splitlines()
        return ChildProcessError(f"{python} failed: {lines[-1] if lines else 'it gave no reason'}")


@contextmanager
def _child(python: str, *arguments: str) -> Iterator[_Child]:
    command, pipe = [python, "-c", _STOPWATCH.read_text("utf-8"), *arguments], subprocess.PIPE
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(command, bufsize=0, stdin=pipe, stdout=pipe, stderr=errors) as process,
    ):
        yield _Child(python, process, errors)
