"""How a numeral is written, so that another value can be written in the same way."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction

from groundo.arithmetic import ScalarLexeme, spell_number
from groundo.arithmetic.number_words import SCALES
from groundo.solver.variants.chance import Chance

_SUFFIX = re.compile(r"\s*(%|per ?cent|dozen|hundred|thousand|[mb]illion)$", re.IGNORECASE)
_ROUND = (1000, 100, 10, 5)
_LARGEST = 10**12
_PLACES = 4  # A longer decimal is a fraction that has been cut short.


@dataclass(frozen=True)
class Style:
    """A numeral is a figure, in some `form`, and then a `suffix` that multiplies it by `scale`.

    The forms are "digits" (with `places` after the point, and perhaps `commas`), "ratio" ("3/4")
    and "words".
    """

    form: str
    suffix: str = ""
    scale: Fraction = Fraction(1)
    places: int = 0
    commas: bool = False
    capital: bool = False

    @classmethod
    def of(cls, number: ScalarLexeme) -> Style | None:
        """The numeral's style, if that writes the numeral back. "Twice" and "a third" have none.

        >>> from groundo.arithmetic import extract_numbers
        >>> [Style.of(n).write(Fraction(36)) for n in extract_numbers("Two dozen cost $1.50.")]
        ['Three dozen', '36.00']
        """
        surface, value = number.source_surface, number.canonical
        ending = _SUFFIX.search(surface)
        suffix = ending[0] if ending else ""
        scale = Fraction(SCALES.get(ending[1].lower(), Fraction(1, 100)) if ending else 1)
        figure = surface.removesuffix(suffix)
        if not 0 < value < _LARGEST:
            return None
        if re.fullmatch(r"[0-9]+/[0-9]+", surface) and value < 1:
            style = cls("ratio")
        elif figure[:1].isdigit():
            style = cls("digits", suffix, scale, len(figure.partition(".")[2]), "," in figure)
        else:
            style = cls("words", suffix, scale, capital=surface[0].isupper())
        if style.places > _PLACES:
            return None
        fits = style.form == "ratio" or (value / scale * 10**style.places).denominator == 1
        return style if fits and style.write(value) == surface else None

    def write(self, value: Fraction) -> str:
        """A value in this style."""
        if self.form == "ratio":
            return str(value)
        if self.form == "words":
            words = spell_number(value / self.scale) + self.suffix
            return words[0].upper() + words[1:] if self.capital else words
        whole, part = divmod(int(value / self.scale * 10**self.places), 10**self.places)
        digits = f"{whole:,}" if self.commas else str(whole)
        return digits + (f".{part:0{self.places}}" if self.places else "") + self.suffix

    def near(self, value: Fraction, chance: Chance, rounded: bool = True) -> Fraction:
        """A value from about half to about twice this one, and about as round if `rounded`."""
        if self.form == "ratio":
            parts = 2 + chance.below(max(value.denominator, 8) - 1)
            return Fraction(1 + chance.below(parts - 1), parts)
        tick = self.scale / 10**self.places
        ticks = int(value / tick)
        sizes = _ROUND if rounded else ()
        step = next((size for size in sizes if ticks % size == 0 and ticks >= 4 * size), 1)
        steps = ticks // step
        least, most = max(steps // 2, 1), max(2 * steps, steps + 6)
        return Fraction((least + chance.below(most - least + 1)) * step * tick)
