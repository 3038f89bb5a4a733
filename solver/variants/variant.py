"""A problem that was made from another."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from groundo.display import Folded, Line, Section, View, Viewable
from groundo.solver.expressions import decimal
from groundo.solver.proof import Proof
from groundo.solver.solution import Answerable


@dataclass(frozen=True)
class Variant(Answerable, Viewable):
    """A new problem and its proof.

    An unanswerable variant has no proof. It has a `twin` instead: the same problem, with the
    missing number in its place.
    """

    text: str
    proof: Proof | None
    twin: Variant | None = None

    def to_json(self) -> dict[str, Any]:
        """A row of `groundo vary --json`, less its id and source."""
        return {
            "text": self.text,
            "answer": None if self.answer is None else str(self.answer),
            "unit": self.unit,
            "proof": self.proof and self.proof.to_json(),
            "twin": self.twin and self.twin.to_json(),
        }

    def view(self) -> View:
        """The problem and its answer."""
        if self.proof is None:
            return Section(
                (Line(self.text), Line("none; a number is missing", "warning", "Answer"))
            )
        answer = f"Answer: {decimal(self.proof.answer)} {self.proof.unit}".strip()
        return Section((Line(self.text), Folded(answer, self.proof.view())))
