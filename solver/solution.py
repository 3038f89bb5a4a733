"""The result of solving: an answer with its proof, or a refusal with its reason."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from groundo.display import Highlight, Line, Mark, Section, View, Viewable
from groundo.solver.expressions import decimal
from groundo.solver.findings import REASONS, Refusal, TraceEvent
from groundo.solver.proof import Proof


class Answerable:
    """A problem whose answer is that of its `proof`, if it has one."""

    proof: Proof | None

    @property
    def answer(self) -> Fraction | None:
        """The exact answer, or None if there is no proof."""
        return self.proof.answer if self.proof else None

    @property
    def unit(self) -> str | None:
        """What the answer counts, in the plural."""
        return self.proof.unit or None if self.proof else None


@dataclass(frozen=True)
class Solution(Answerable, Viewable):
    """Exactly one of `proof` and `refusal` is None. `trace` tells what was found on the way."""

    text: str
    proof: Proof | None
    refusal: Refusal | None
    trace: tuple[TraceEvent, ...] = ()

    @property
    def warnings(self) -> tuple[str, ...]:
        """Impossible details that the answer does not depend on."""
        return tuple(found.message for found in self.trace if found.outcome == "warning")

    def to_json(self) -> dict[str, Any]:
        """A row of `groundo solve --json`, less its id."""
        return {
            "answer": None if self.answer is None else str(self.answer),
            "unit": self.unit,
            "refusal": self.refusal and self.refusal.to_json(),
            "trace": [found.to_json() for found in self.trace],
            "proof": self.proof and self.proof.to_json(),
            "text": self.text,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Solution:
        """The inverse of `to_json`."""
        proof, refusal = data["proof"], data["refusal"]
        trace = tuple(map(TraceEvent.from_json, data["trace"]))
        return cls(
            data["text"],
            proof and Proof.from_json(proof),
            refusal and Refusal.from_json(refusal),
            trace,
        )

    def view(self) -> View:
        """The answer and its proof; or the refusal, the words at fault and what was understood."""
        labels = {"understood": "Understood", "reading": "Reading", "warning": "Warning"}
        notes = [
            Line(found.message, "warning" if found.outcome == "warning" else "plain", label)
            for found in self.trace
            if (label := labels.get(found.outcome))
        ]
        if self.proof:
            answer = f"{decimal(self.proof.answer)} {self.proof.unit}".strip()
            return Section((Line(answer, "good", "Answer"), self.proof.view(), *notes))
        blocking = [found for found in self.trace if found.outcome in REASONS]
        marks = dict.fromkeys(Mark(e.span, e.outcome, "bad") for e in blocking if e.span)
        reason, message = (self.refusal.reason, self.refusal.message) if self.refusal else ("", "")
        others = dict.fromkeys(
            Line(e.message, label="Also") for e in blocking if e.message != message
        )
        headline = Line(message, "bad", f"Refused ({reason})")
        return Section((headline, Highlight(self.text, tuple(marks)), *others, *notes))
