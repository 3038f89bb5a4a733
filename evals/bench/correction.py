"""Times correction against the candidates a word, K, and against the length of the sentence.

The paths of a lattice number K to the power of its length. The time must grow only as a small
power of each. The peer is one parse of the plain sentence, in the same run.
"""

import gc
import math
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass

from groundo.display import Line, Section, Table, View, Viewable
from groundo.grammar import Corrector, analyse
from groundo.grammar.correction.lexical.slips import neighbours

_CLAUSES = (
    "the old farmer keeps bees near the river",
    "and his daughter sell honey at the market",
    "but the rain has kept most buyers away",
    "so they stored the jars in a shed",
    "and the bees slept through the long winter",
    "while the snow lay deep on the hives",
)


@dataclass(frozen=True)
class Timing:
    """The seconds to correct a lattice of so many words and candidates, and to parse one path."""

    words: int
    candidates: int
    correct: float
    parse: float


@dataclass(frozen=True)
class CorrectionReport(Viewable):
    by_candidates: tuple[Timing, ...]
    by_length: tuple[Timing, ...]

    @property
    def powers(self) -> dict[str, float]:
        """The power of K, and of the length, by which the time grows from first row to last."""
        (few, *_, many), (short, *_, long) = self.by_candidates, self.by_length
        return {
            "candidates": math.log(many.correct / few.correct, many.candidates / few.candidates),
            "length": math.log(long.correct / short.correct, long.words / short.words),
        }

    def to_json(self) -> dict[str, object]:
        return asdict(self) | {"powers": self.powers}

    def view(self) -> View:
        rows = [
            [
                str(t.words),
                str(t.candidates),
                f"{float(t.candidates**t.words):.0e}" if t.candidates > 1 else "1",
                f"{t.correct * 1e3:,.1f}",
                f"{t.correct / t.parse:.1f}",
            ]
            for t in self.by_candidates + self.by_length
        ]
        note = "Time grows as K to the power {candidates:.1f}, length to the power {length:.1f}."
        table = Table(["words", "K", "paths", "ms", "plain parses"], rows)
        return Section([table, Line(note.format(**self.powers), "quiet")], "Correction")


def run(*, quick: bool = False) -> CorrectionReport:
    """Time every size; or, if `quick`, small ones that only show that all of this works."""
    if quick:
        small = measure(1, 1, 1)
        return CorrectionReport((small, measure(1, 2, 1)), (small, measure(2, 1, 1)))
    return CorrectionReport(
        tuple(measure(2, candidates, 5) for candidates in (1, 2, 4, 8, 16)),
        tuple(measure(clauses, 4, 5) for clauses in (1, 2, 3, 4, 6)),
    )


def lattice(words: list[str], candidates: int) -> list[tuple[str, int, int, str, int]]:
    """Edges with each word, and at a higher weight the words that are spelt most like it."""
    return [
        ("edge", place, place + 1, label, 0 if label == word else 12)
        for place, word in enumerate(words)
        for label in [word, *(other for other, _ in neighbours(word, 2))][:candidates]
    ]


def measure(clauses: int, candidates: int, repeats: int) -> Timing:
    words = " ".join(_CLAUSES[:clauses]).split()
    edges = lattice(words, candidates)
    # Each run has a corrector of its own, since one remembers the sentences that it has seen.
    correctors = [Corrector() for _ in range(repeats + 1)]
    correcting = _best(lambda: correctors.pop().lattice(edges), repeats)
    parsing = _best(lambda: analyse(" ".join(words), limit=1), repeats)
    return Timing(len(words), candidates, correcting, parsing)


def _best(work: Callable[[], object], repeats: int) -> float:
    work()
    times = []
    for _ in range(repeats):
        gc.collect()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return max(min(times), 1e-6)
