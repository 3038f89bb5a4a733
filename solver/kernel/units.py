"""Typed units: measures convert exactly, and counts and currencies never do."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from groundo.relations import Program
from groundo.relations.lexicon import POWERS_OF_LENGTH

Dimension = frozenset[tuple[str, int]]
"""The power of each base. A measure's base is its dimension, and a count's is its own noun."""

MOST_FACTORS = 12
"""The most that the powers in a unit may add up to."""

_FACTOR = re.compile(r"([^/^]+?)(?:\^([23]))?")
_SCALES = {"1": Fraction(1), "percent": Fraction(1, 100), "number": Fraction(1)}


class Factor(NamedTuple):
    """One noun of a unit, to a `power` that is negative in a divisor.

    One of it is `size` times `base` to the `degree`. A pure factor has no base.
    """

    noun: str
    power: int
    base: str = ""
    degree: int = 1
    size: Fraction = Fraction(1)
    is_measure: bool = False


@dataclass(frozen=True)
class Unit:
    """A head and its divisors, or what comes of multiplying such units."""

    factors: tuple[Factor, ...] = ()

    @property
    def dimension(self) -> Dimension:
        powers: Counter[str] = Counter()
        for factor in self.factors:
            powers[factor.base] += factor.power * factor.degree
        return frozenset((base, power) for base, power in powers.items() if base and power)

    @property
    def size(self) -> Fraction:
        size = Fraction(1)
        for factor in self.factors:
            if factor.size != 1:
                size *= factor.size**factor.power
        return size

    @property
    def is_pure(self) -> bool:
        """Whether it is that of a fraction or a percentage. A `number` is not: it can be added."""
        return all(factor.noun in ("1", "percent") for factor in self.factors)

    @property
    def is_small(self) -> bool:
        return sum(abs(factor.power) for factor in self.factors) <= MOST_FACTORS

    @property
    def counted(self) -> str | None:
        """The noun, if it is a count with no divisor."""
        match self.factors:
            case (Factor(noun, 1, base, is_measure=False),) if base:
                return noun
        return None

    def __mul__(self, other: Unit) -> Unit:
        """A divisor cancels a factor of the other unit: hour/day times week is hours."""
        factors = [factor for factor in self.factors if factor.base]
        for new in (factor for factor in other.factors if factor.base):
            alike = [old for old in factors if (old.base, old.degree) == (new.base, new.degree)]
            old = next((old for old in alike if old.power * new.power < 0), None)
            old = old or next((old for old in alike if old.power > 0 < new.power), None)
            if old:
                factors.remove(old)
                new = old._replace(power=old.power + new.power)
            factors += [new] if new.power else []
        return Unit(tuple(sorted(factors, key=lambda factor: factor.power < 0)))

    def __invert__(self) -> Unit:
        return Unit(tuple(factor._replace(power=-factor.power) for factor in self.factors))

    def root(self, degree: int) -> Unit | None:
        """The unit that gives this one when it is a factor `degree` times, if there is one."""
        if any(power % degree for _, power in self.dimension):
            return None
        if any(factor.power % degree for factor in self.factors):
            return Unit(
                tuple(Factor(b, p // degree, b, is_measure=True) for b, p in self.dimension)
            )
        return Unit(tuple(f._replace(power=f.power // degree) for f in self.factors))

    def __str__(self) -> str:
        above = "*".join(_written(f) for f in self.factors if f.power > 0) or "1"
        return "/".join([above, *(_written(f) for f in self.factors if f.power < 0)])


def _written(factor: Factor) -> str:
    return factor.noun.replace(" ", "-") + (f"^{abs(factor.power)}" * (abs(factor.power) > 1))


class Measures:
    """The lexicon's measures, by every name that they have."""

    def __init__(self, lexicon: Program) -> None:
        session = lexicon.session()
        self._units = {
            name: (dimension, Fraction(size))
            for name, dimension, size in session.rows("unit", None, None, None)
        }
        self._names = {name: name for name in self._units}
        self._names |= dict(session.rows("unit-name", None, None))
        self._local: dict[str, list[tuple[str, str]]] = {}
        for currency, word, name in session.rows("local-name", None, None, None):
            self._local.setdefault(word, []).append((currency, name))
        self.rates = {row[0]: row[1:] for row in session.rows("rate-name", None, None, None)}
        self._signs = session.rows("currency-mark", None, None)

    def currencies(self, words: Iterable[str]) -> frozenset[str]:
        """The currencies that some words, in lower case, show a text to use."""
        present = set(words)
        return frozenset(currency for currency, mark in self._signs if mark in present)

    def named(self, word: str, currencies: frozenset[str] = frozenset()) -> str | None:
        """The measure that a word names in a text with these currencies: a pound may be £1."""
        word = word.casefold()
        for currency, name in self._local.get(word, ()):
            if currency in currencies and "money" not in currencies:
                return str(name)
        return self._names.get(word) or self._names.get(word.replace("-", " "))

    def unit(self, written: str, currencies: frozenset[str] = frozenset()) -> Unit | None:
        """A unit as a story writes it, or None if it is malformed.

        >>> from groundo.relations.lexicon import lexicon_program
        >>> speed = Measures(lexicon_program()).unit("km/hour")
        >>> str(speed), sorted(speed.dimension), speed.size
        ('kilometer/hour', [('length', 1), ('time', -1)], Fraction(5, 18))
        """
        factors = []
        for place, part in enumerate(written.split("/")):
            if not (match := _FACTOR.fullmatch(part.strip())):
                return None
            power = int(match[2] or 1) * (-1 if place else 1)
            noun, *divisors = self.rates.get(match[1].casefold(), [match[1].casefold()])
            factors.append(self._factor(noun, power, currencies))
            factors += [self._factor(divisor, -power, currencies) for divisor in divisors]
        unit = Unit(tuple(factors))
        return unit if unit.is_small else None

    def _factor(self, noun: str, power: int, currencies: frozenset[str]) -> Factor:
        if noun in _SCALES:
            return Factor(noun, power, size=_SCALES[noun])
        name = self.named(noun, currencies)
        if name is None:
            return Factor(noun, power, f"#{noun}")
        dimension, size = self._units[name]
        if dimension in POWERS_OF_LENGTH:
            degree, scale = POWERS_OF_LENGTH[dimension]
            return Factor(name, power, "length", degree, size * scale, True)
        return Factor(name, power, dimension, 1, size, True)
