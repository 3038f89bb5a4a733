"""A problem that was made from another."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from groundo.display import Folded, Line, Section, View, Viewable
from groundo.solver.proof import Answerable, Proof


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
            **self._answer_json(),
            "proof": self.proof and self.proof.to_json(),
            "twin": self.twin and self.twin.to_json(),
            "answer_text": self.answer_text,
        }

    def view(self) -> View:
        """The problem and its answer."""
        if self.proof is None:
            return Section(
                (Line(self.text), Line("none; a number is missing", "warning", "Answer"))
            )
        answer = f"Answer: {self.answer_text}"
        return Section((Line(self.text), Folded(answer, self.proof.view())))
