"""The scalar facade: fractions, decimals and percentages, as a view of the number reader."""

import re
from dataclasses import replace
from fractions import Fraction

from groundo.arithmetic.lexeme import SCALAR_KINDS, ScalarLexeme
from groundo.arithmetic.numbers import alternative_readings, extract_numbers
from groundo.arithmetic.reading.hazards import HAZARDS


def extract_scalar_lexemes(text: str) -> tuple[ScalarLexeme, ...]:
    """The scalars of a text, in order.

    A price with decimals, and "third" as an ordinal, have the form of scalars. They are shown as
    such, each with the hazard that says what else it is.

    >>> [(s.source_surface, str(s.canonical)) for s in extract_scalar_lexemes("25% of 8 is 2.0")]
    [('25%', '1/4'), ('2.0', '2')]
    """
    scalars: list[ScalarLexeme] = []
    for lexeme in extract_numbers(text):
        if lexeme.surface_kind == "ordinal":
            scalars += alternative_readings(lexeme)
        elif lexeme.surface_kind in SCALAR_KINDS:
            scalars.append(lexeme)
        elif lexeme.surface_kind == "money" and _has_decimals(lexeme):
            hazards = ("currency_context", *lexeme.hazards)
            scalars.append(replace(lexeme, surface_kind="decimal", hazards=hazards))
    return tuple(scalars)


def _has_decimals(price: ScalarLexeme) -> bool:
    """ "4.00" has; "2.5 million" is a whole number."""
    return price.canonical.denominator > 1 or bool(re.search(r"\.\d+$", price.source_surface))


def canonicalize_scalar_surface(surface: str) -> Fraction | None:
    """The value of a surface that is one whole number phrase, and no ordinal; otherwise None.

    >>> canonicalize_scalar_surface("1 1/2"), canonicalize_scalar_surface("1 / 2")
    (Fraction(3, 2), None)
    """
    for lexeme in extract_numbers(surface)[:1]:
        if lexeme.source_surface == surface.strip() and lexeme.surface_kind != "ordinal":
            return lexeme.canonical
    return None


def hazards_for_scalar_surface(surface: str, *, context: str | None = None) -> tuple[str, ...]:
    """The hazards of a surface, alone or where it stands in ``context``.

    A context that does not hold the surface is taken as the words after it. Where the surface
    occurs more than once, the hazards of every occurrence are given.

    >>> hazards_for_scalar_surface("half"), hazards_for_scalar_surface("half", context="half of 8")
    (('unbound_base_quantity',), ())
    """
    scalars = extract_scalar_lexemes(surface)
    if context is not None and scalars:
        wanted = f" {surface.strip().lower()} "
        scalars = tuple(
            scalar
            for scalar in extract_scalar_lexemes(context)
            if wanted in f" {scalar.source_surface.lower().replace('-', ' ')} "
            or wanted in f" {scalar.source_surface.lower()} "
        ) or tuple(
            scalar
            for scalar in extract_scalar_lexemes(f"{surface} {context}")
            if scalar.source_span[0] < len(surface)
        )
    return tuple(name for name in HAZARDS if any(name in scalar.hazards for scalar in scalars))
