"""Reading the numbers of a text."""

from dataclasses import dataclass
from typing import Any

from groundo.arithmetic import (
    ScalarLexeme,
    UnsafeNumeral,
    extract_numbers,
    extract_scalar_lexemes,
    unsafe_numerals,
)
from groundo.display import Highlight, Mark, View


@dataclass(frozen=True)
class _Reading:
    text: str
    scalars: tuple[ScalarLexeme, ...]
    unsafe: tuple[UnsafeNumeral, ...]

    def to_json(self) -> dict[str, Any]:
        scalars = [
            {
                "canonical": str(scalar.canonical),
                "source_surface": scalar.source_surface,
                "source_span": list(scalar.source_span),
                "surface_kind": scalar.surface_kind,
                "hazards": list(scalar.hazards),
            }
            for scalar in self.scalars
        ]
        unsafe = [vars(each) | {"source_span": list(each.source_span)} for each in self.unsafe]
        return {"scalars": scalars, "unsafe": unsafe}

    def view(self) -> View:
        marks = [
            Mark(
                scalar.source_span,
                ", ".join((f"{scalar.canonical} {scalar.surface_kind}", *scalar.hazards)),
                "warning" if scalar.hazards else "good",
            )
            for scalar in self.scalars
        ]
        marks += [Mark(each.source_span, f"not read: {each.reason}", "bad") for each in self.unsafe]
        return Highlight(self.text, sorted(marks, key=lambda mark: mark.span))


def read_scalars(every: bool, text: str) -> _Reading:
    """The scalars of a text, or `every` number in it."""
    scalars = extract_numbers(text) if every else extract_scalar_lexemes(text)
    return _Reading(text, scalars, unsafe_numerals(text))
