"""What a check can find: a fault, or a note of something that is confirmed or assumed."""

from __future__ import annotations

from dataclasses import dataclass

from groundo.arithmetic.lexeme import Span

FAULTS = (
    *("limit", "syntax", "name", "quote", "numeral", "unit", "ask", "owner", "anchor", "sides"),
    *("sign", "dimension", "inconsistent", "undetermined", "unused", "negative", "count"),
)
"""The names of faults. Of several, the first in this order is reported first."""


@dataclass(frozen=True)
class Fault:
    """Why a story is rejected: the `form` as it was written, and the words that it is about."""

    name: str
    form: str | None
    message: str
    span: Span | None = None


@dataclass(frozen=True)
class Note:
    """Something about a form that the words confirm, or that they leave to be assumed."""

    kind: str
    form: str
    message: str
    span: Span | None = None
