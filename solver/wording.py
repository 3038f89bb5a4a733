"""Amounts as a problem itself would write them: in its currency, its spelling and its units."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from groundo.relations.lexicon.inflections import paradigm, singulars
from groundo.solver.kernel.units import Factor, Measures, Unit

_WORD = re.compile(r"[¼-¾⅐-⅞]|[^\W\d_]+|\d+|[^\w\s]")
_BRITISH = re.compile(r"metre|litre|gramme|[£€₹]|\bpence\b|\brupee|\bRs\b", re.IGNORECASE)
_COUNTED = re.compile(r"\S+ ([^\W\d]+)$|how many (?:more |fewer |less )?([^\W\d]+)")
_SIGNS = ("$", "£", "€", "₹", "¥", "rs")
_JOINED = ("p", "¢")
_PLAIN_NAMES = {"pound sterling": "pound", "euro cent": "cent"}
_PLURALS = {"pence": "pence", "paisa": "paise", "yen": "yen", "percent": "percent"}
_POWERS = {1: "", 2: "square ", 3: "cubic "}
_LONGEST_SYMBOL = 4


def decimal(value: Fraction, places: int = 0) -> str:
    """A value in decimals where those end, else as a fraction. A broken one has `places` at least.

    >>> decimal(Fraction(31, 4)), decimal(Fraction(1, 3)), decimal(Fraction(9, 2), 2)
    ('7.75', '1/3', '4.50')
    """
    needed = next((n for n in range(7) if (value * 10**n).denominator == 1), 0)
    if not needed:
        return str(value)
    places = max(places, needed)
    digits = str(abs(int(value * 10**places))).zfill(places + 1)
    return f"{'-' if value < 0 else ''}{digits[:-places]}.{digits[-places:]}"


def singular(noun: str) -> str:
    """The singular of a noun, or of the last word of a compound.

    >>> singular("square feet"), singular("glasses"), singular("wugs"), singular("bus")
    ('square foot', 'glass', 'wug', 'bus')
    """
    first, space, last = noun.rpartition(" ")
    return first + space + (*singulars(last), last)[0]


class Wording:
    """Writes values and units in the manner of one text.

    >>> from groundo.solver.kernels import kernel_for
    >>> measures = kernel_for().measures
    >>> wording = Wording("Cord costs £1.35 a metre.", measures)
    >>> [wording.amount(Fraction(9, 2), wording.read(unit)) for unit in ("pound", "m^2", "£/m")]
    ['£4.50', '4.5 square metres', '£4.50 per metre']
    """

    def __init__(self, text: str, measures: Measures) -> None:
        self._text, self._measures = text, measures
        self._words = _WORD.findall(text)
        self._lower = [word.casefold() for word in self._words]
        self._currencies = measures.currencies(self._lower)

    def read(self, unit: str) -> Unit:
        """A unit as a story about this text writes it."""
        return self._measures.unit(unit, self._currencies) or Unit()

    def quoted(self, unit: Unit, quote: str) -> Unit:
        """A count by the noun of its own words: "4 figs" stay figs when they are added as fruit."""
        found = _COUNTED.match(quote.casefold())
        if not found or not unit.counted or (found[2] and unit.counted != "thing"):
            return unit
        word = found[1] or found[2]
        nouns = singulars(word) or [word] * (paradigm(word).get("NNS", ("",))[0] == word)
        listed = re.search(rf"{re.escape(found[0])} (?:and|or) [a-z]+s\b", self._text.casefold())
        return Unit((unit.factors[0]._replace(noun=nouns[0]),)) if nouns and not listed else unit

    def unit(self, unit: Unit) -> str:
        """The unit in full words and in the plural; nothing, for a pure number."""
        return self._phrase(unit, plural=True, short=False)

    def amount(self, value: Fraction, unit: Unit) -> str:
        """A value with its unit, as in "$4.05", "3 metres", "25%" and "1 plum per day"."""
        head = next((factor for factor in unit.factors if factor.power > 0), None)
        symbol = self._symbols.get(head.noun, "") if head and head.power == 1 else ""
        rest = self._phrase(Unit(tuple(f for f in unit.factors if f is not head)), False, True)
        if symbol.casefold() in _SIGNS:
            figure = self._grouped(decimal(abs(value), 2))
            words = f"{'-' * (value < 0)}{symbol}{' ' * symbol.isalpha()}{figure} {rest}"
        elif symbol in _JOINED or (head and head.noun == "percent"):
            words = f"{self._grouped(decimal(value))}{symbol or '%'} {rest}"
        else:
            figure = self._figure(value, unit)
            many = value > 1 or value <= 0 or "." in figure
            words = f"{figure} {self._phrase(unit, many, short=True)}"
        return words.strip()

    def _figure(self, value: Fraction, unit: Unit) -> str:
        """Decimals, but a fraction for a share, where the text has only those, or if need be."""
        whole, part = divmod(abs(value), 1)
        share = unit.is_pure and not whole and not self._has_points
        if part and (self._has_fractions or share or "/" in decimal(value)):
            return f"{'-' * (value < 0)}{f'{whole} ' * bool(whole)}{part}"
        return self._grouped(decimal(value))

    def _grouped(self, figure: str) -> str:
        """Digits in groups, if the text writes its own so: in threes, or in lakhs and crores."""
        whole, point, rest = figure.partition(".")
        if "/" in figure or not re.search(r"\d,\d{3}\b", self._text):
            return figure
        size = 2 if re.search(r"\d,\d\d,\d{3}\b", self._text) else 3
        return re.sub(rf"(?<=\d)(?=(?:\d{{{size}}})*\d{{3}}$)", ",", whole) + point + rest

    @cached_property
    def _has_points(self) -> bool:
        return re.search(r"\d\.\d", self._text) is not None

    @cached_property
    def _has_fractions(self) -> bool:
        return not self._has_points and re.search(r"\d/\d|[¼-¾⅐-⅞]", self._text) is not None

    def _phrase(self, unit: Unit, plural: bool, short: bool) -> str:
        above = [f for f in unit.factors if f.power > 0 and f.noun not in ("1", "number")]
        words = [self._noun(factor, plural and factor is above[-1], short) for factor in above]
        below = [f"per {self._noun(f, False, short)}" for f in unit.factors if f.power < 0]
        below = ["each" * short if phrase == "per thing" else phrase for phrase in below]
        return " ".join(filter(None, ["-".join(words), *below]))

    def _noun(self, factor: Factor, plural: bool, short: bool) -> str:
        power = abs(factor.power)
        symbol = self._symbols.get(factor.noun, "") if short and factor.is_measure else ""
        if symbol and symbol.casefold() not in (*_SIGNS, *_JOINED, "h"):
            return symbol + {1: "", 2: "²", 3: "³"}.get(power, f"^{power}")
        noun = _PLAIN_NAMES.get(factor.noun, factor.noun)
        if not factor.is_measure:
            noun = singular(noun.replace("-", " "))
        elif _BRITISH.search(self._text) and not re.search("meter|liter", self._text):
            noun = re.sub("(met|lit)er$", r"\1re", noun)
        noun = self._plural(noun) if plural else noun
        return _POWERS[power] + noun if power in _POWERS else f"{noun}^{power}"

    def _plural(self, noun: str) -> str:
        first, space, last = noun.rpartition(" ")
        regular = re.sub("(?<=[^aeiou])y$", "ie", last) + "e" * last.endswith(
            ("s", "x", "ch", "sh")
        )
        forms = [*paradigm(last).get("NNS", ()), regular + "s", *["people"] * (last == "person")]
        used = [form for form in forms if form in self._lower and form != last]
        return first + space + _PLURALS.get(last, (used or forms)[0])

    @cached_property
    def _symbols(self) -> dict[str, str]:
        """The sign or abbreviation of each measure that the text writes so."""
        symbols: dict[str, str] = {}
        for before, word in pairwise(["", *self._words]):
            name, lower = self._measures.named(word, self._currencies), word.casefold()
            short = len(word) <= _LONGEST_SYMBOL and lower not in (name, "buck", "kilo", "cent")
            if name and short and (lower in _SIGNS or before.isnumeric() or before == "/"):
                symbols.setdefault(name, word)
        return symbols
