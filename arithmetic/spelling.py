"""Ways to write a number, each of which the reader gives back exactly."""

from collections.abc import Iterator
from fractions import Fraction

from groundo.arithmetic.number_words import (
    BELOW_TWENTY,
    SHORT_SCALE,
    TENS,
    VULGAR_FRACTIONS,
    ordinal_of,
)
from groundo.arithmetic.reading.digits import MAX_DIGITS
from groundo.arithmetic.scalars import canonicalize_scalar_surface

_BEYOND_WORDS = 10**15
_BEYOND_DIGITS = 10**MAX_DIGITS
_TENS_WORDS = {value: word for word, value in TENS.items()}


def spell_number(value: int | Fraction) -> str:
    """A number in words. It raises `ValueError` beyond the trillions.

    >>> spell_number(2741), spell_number(Fraction(-7, 2))
    ('two thousand seven hundred forty-one', 'negative three and a half')
    """
    exact = Fraction(value)
    if max(abs(exact.numerator), exact.denominator) < _BEYOND_WORDS:
        for surface in _in_words(abs(exact)):
            signed = "negative " + surface if exact < 0 else surface
            if canonicalize_scalar_surface(signed) == exact:
                return signed
    raise ValueError("numbers beyond the trillions have no spelling in words")


def spellings(value: int | Fraction) -> tuple[str, ...]:
    """The usual ways to write a number, in digits and then in words.

    >>> spellings(Fraction(1, 2))[:6]
    ('1/2', '0.5', '.5', '½', '50%', '50 percent')
    """
    exact = Fraction(value)
    size = abs(exact)
    if max(size.numerator, size.denominator) >= _BEYOND_DIGITS:
        return ()
    surfaces = ["-" * (exact < 0) + surface for surface in _in_digits(size)]
    if max(size.numerator, size.denominator) < _BEYOND_WORDS:
        surfaces += ["negative " * (exact < 0) + surface for surface in _in_words(size)]
    # Some word fractions divide two ways ("twenty one hundredths"), so each is read back.
    return tuple(s for s in dict.fromkeys(surfaces) if canonicalize_scalar_surface(s) == exact)


def _in_digits(value: Fraction) -> Iterator[str]:
    whole, part = divmod(value, 1)
    yield str(value)
    if not part:
        yield f"{whole:,}"
    elif whole:
        yield f"{whole} {part}"
    if part and (decimal := _decimal(value)):
        yield from (decimal, decimal.removeprefix("0"))
    for sign in VULGAR_FRACTIONS if part and part.denominator <= 10 else "":
        if canonicalize_scalar_surface(sign) == part:
            yield f"{whole or ''}{sign}"
    if percent := _decimal(value * 100):
        yield from (f"{percent}%", f"{percent} percent")


def _decimal(value: Fraction) -> str | None:
    """The decimal expansion, if it ends."""
    places = value.denominator.bit_length()
    scaled = value * 10**places
    if scaled.denominator != 1 or places > MAX_DIGITS:
        return None
    digits = str(scaled.numerator).rjust(places + 1, "0")
    return f"{digits[:-places]}.{digits[-places:]}".rstrip("0").rstrip(".")


def _in_words(value: Fraction) -> Iterator[str]:
    whole, part = divmod(value, 1)
    if not part:
        yield _cardinal(whole)
        return
    for words in _fraction(part):
        if not whole:
            yield words
        elif " " in words:
            yield f"{_cardinal(whole)} and {words}"
    if (decimal := _decimal(value)) is not None:
        places = (BELOW_TWENTY[int(digit)] for digit in decimal.partition(".")[2])
        yield f"{_cardinal(whole)} point {' '.join(places)}"
    percent = value * 100
    if percent.denominator == 1 and percent < _BEYOND_WORDS:
        yield f"{_cardinal(percent.numerator)} percent"
    yield f"{_cardinal(value.numerator)} over {_cardinal(value.denominator)}"


def _fraction(part: Fraction) -> Iterator[str]:
    count, size = part.numerator, part.denominator
    named = {2: ["half"], 4: ["quarter", "fourth"]}
    for name in named.get(size, [_ordinal(size).removeprefix("one ").replace(" ", "-")]):
        name += "s" * (count > 1)
        if count == 1 and size <= 4:
            yield f"a {name}"
        yield f"{_cardinal(count)} {name}"
        if count < 20 and "-" not in name:
            yield f"{_cardinal(count)}-{name}"
    if count == 1 and size <= 4:
        yield named.get(size, ["third"])[0]


def _ordinal(number: int) -> str:
    words = _cardinal(number)
    cut = max(words.rfind(" "), words.rfind("-")) + 1
    return words[:cut] + ordinal_of(words[cut:])


def _cardinal(number: int) -> str:
    for word, scale in reversed(SHORT_SCALE.items()):
        if number >= scale:
            count, rest = divmod(number, scale)
            return f"{_cardinal(count)} {word}" + (f" {_cardinal(rest)}" if rest else "")
    if number < 20:
        return BELOW_TWENTY[number]
    unit = number % 10
    return _TENS_WORDS[number - unit] + (f"-{BELOW_TWENTY[unit]}" if unit else "")
