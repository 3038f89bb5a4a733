"""Refusals, and the events that lead to an answer or a refusal."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from groundo.arithmetic.lexeme import Span

REASONS = (
    "limit",
    "no_question",
    "several_questions",
    "no_antecedent_ambiguous",
    "verb_class_unknown",
    "scalar_hazard",
    "inconsistent",
    "unread",
    "ambiguous",
    "underdetermined",
)
"""Why a problem may be refused. Where several apply, the first is given."""


@dataclass(frozen=True)
class Refusal:
    """Why there is no answer: one of `REASONS`, a sentence for a person, and the words at fault."""

    reason: str
    message: str
    span: Span | None = None

    def to_json(self) -> dict[str, Any]:
        """The `refusal` of a JSON row."""
        return {"reason": self.reason, "message": self.message, "span": _listed(self.span)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Refusal:
        """The inverse of `to_json`."""
        return cls(data["reason"], data["message"], _span(data["span"]))


@dataclass(frozen=True)
class TraceEvent:
    """Something that a layer of the solver found. An outcome among `REASONS` blocks the answer."""

    layer: str
    outcome: str
    message: str
    span: Span | None = None
    items: tuple[tuple[str, str], ...] = ()

    @property
    def details(self) -> dict[str, str]:
        """What else is known: the `verb` that has no class, the `word` that was not read."""
        return dict(self.items)

    @property
    def verb(self) -> str | None:
        """The lemma, where the outcome is `verb_class_unknown`."""
        return self.details.get("verb")

    def to_json(self) -> dict[str, Any]:
        """One entry of a JSON row's `trace`. The details stand beside the other keys."""
        own = {"layer": self.layer, "outcome": self.outcome, "message": self.message}
        return own | {"span": _listed(self.span)} | self.details

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> TraceEvent:
        """The inverse of `to_json`."""
        rest = {k: v for k, v in data.items() if k not in ("layer", "outcome", "message", "span")}
        return event(data["layer"], data["outcome"], data["message"], _span(data["span"]), **rest)


def event(layer: str, outcome: str, message: str, span: Span | None, **details: str) -> TraceEvent:
    """A `TraceEvent`, with its details by name."""
    return TraceEvent(layer, outcome, message, span, tuple(sorted(details.items())))


def refusal_for(events: tuple[TraceEvent, ...]) -> Refusal | None:
    """The refusal that the weightiest blocking event calls for, if there is one."""
    blocking = [found for found in events if found.outcome in REASONS]
    if not blocking:
        return None
    worst = min(blocking, key=lambda found: REASONS.index(found.outcome))
    return Refusal(worst.outcome, worst.message, worst.span)


def _listed(span: Span | None) -> list[int] | None:
    return None if span is None else list(span)


def _span(listed: list[int] | None) -> Span | None:
    return None if listed is None else (listed[0], listed[1])
