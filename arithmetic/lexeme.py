"""What the number reader returns."""

from dataclasses import dataclass
from fractions import Fraction

Span = tuple[int, int]

SCALAR_KINDS = ("digit_fraction", "decimal", "percent", "word_fraction", "unicode_fraction")


@dataclass(frozen=True)
class ScalarLexeme:
    """A number as a text wrote it: ``text[start:end] == source_surface``.

    ``surface_kind`` is one of the five scalar kinds or, from `extract_numbers`, also "cardinal",
    "money", "ordinal" or "multiplier". ``hazards`` names each way in which ``canonical`` may not
    be what the words mean. A value made by arithmetic is never a lexeme, so ``provenance`` is
    always "problem_text".
    """

    canonical: Fraction
    source_surface: str
    source_span: Span
    surface_kind: str
    provenance: str = "problem_text"
    hazards: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.provenance != "problem_text":
            raise ValueError(f"a lexeme's provenance is 'problem_text', not {self.provenance!r}")


@dataclass(frozen=True)
class UnsafeNumeral:
    """Something numeric that is no quantity.

    ``reason`` is "time", "date", "version", "identifier", "power", "indefinite", "malformed",
    "zero_denominator" or "too_long".
    """

    source_surface: str
    source_span: Span
    reason: str
