"""A problem that was made from another."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from groundo.display import Folded, Line, Section, View, Viewable
from groundo.solver.expressions import decimal
from groundo.solver.proof import Proof


@dataclass(frozen=True)
class Variant(Viewable):
    """A new problem and its proof.

    An unanswerable variant has no proof. It has a `twin` instead: the same problem, with the
    missing number in its place.
    """

    text: str
    proof: Proof | None
    twin: Variant | None = None

    @property
    def answer(self) -> Fraction | None:
        """The exact answer, or None if the problem has none."""
        return self.proof.answer if self.proof else None

    @property
    def unit(self) -> str | None:
        """What the answer counts, in the plural."""
        return self.proof.unit or None if self.proof else None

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
