"""`groundo scalars`: the numbers of a text, with their spans and hazards."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

import typer

from groundo.arithmetic import (
    ScalarLexeme,
    UnsafeNumeral,
    extract_numbers,
    extract_scalar_lexemes,
    unsafe_numerals,
)
from groundo.cli.batch import Batch, batch_command
from groundo.display import Highlight, Mark, View


@batch_command
def command(
    batch: Batch,
    every: Annotated[
        bool, typer.Option("--all", help="Also show whole numbers, ordinals and multipliers.")
    ] = False,
) -> None:
    """Read the fractions, decimals and percentages of a text, and flag the ambiguous ones."""
    batch.run(partial(_read, every), settings=[every], keys=("scalars", "unsafe"))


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


def _read(every: bool, text: str) -> _Reading:
    scalars = extract_numbers(text) if every else extract_scalar_lexemes(text)
    return _Reading(text, scalars, unsafe_numerals(text))
