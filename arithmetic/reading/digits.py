"""The value of one run of digits, or the reason that it has none."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from groundo.arithmetic.number_words import VULGAR_FRACTIONS
from groundo.arithmetic.reading.tokens import SUBSCRIPTS

#: The most digits that a numeral may have, and the largest exponent.
MAX_DIGITS = 1000

_WHOLE = r"(?:\d+|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})"
_NUMBER = re.compile(rf"(?P<mantissa>{_WHOLE}|{_WHOLE}?\.\d+)(?:e(?P<exponent>[-+−]?\d+))?")
_CONTINENTAL = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+,\d\d?")  # with both marks, it has one reading
_FRACTION = re.compile(rf"({_WHOLE})[/⁄]({_WHOLE})")
_DATE = re.compile(r"\d\d?([/.])\d\d?\1(?:\d\d|\d{4})|\d{4}([/.])\d\d?\2\d\d?")
_VERSION = re.compile(r"\d+(?:\.\d+){2,}")


class Digits(NamedTuple):
    """The value of a run of digits, and its surface kind."""

    value: Fraction
    kind: str


def is_fraction_sign(token: str) -> bool:
    """Whether a token is a Unicode fraction: "½" or "¹⁄₂"."""
    return bool(token) and (
        token in VULGAR_FRACTIONS or (token[-1] in SUBSCRIPTS and token[1:] > "")
    )


def read_digits(token: str) -> Digits | str:
    """Read a token in lower case. A string in reply is the reason that it is unsafe."""
    if len(token) > MAX_DIGITS and sum(map(str.isdigit, token)) > MAX_DIGITS:
        return "too_long"
    if token.isdecimal():
        return Digits(Fraction(int(token)), "cardinal")
    if _CONTINENTAL.fullmatch(token):
        return Digits(Fraction(token.replace(".", "").replace(",", ".")), "decimal")
    if is_fraction_sign(token):
        return _fraction(unicodedata.normalize("NFKC", token), "unicode_fraction")
    if number := _NUMBER.fullmatch(token):
        exponent = int((number["exponent"] or "0").replace("−", "-"))
        if abs(exponent) > MAX_DIGITS:
            return "too_long"
        whole, _, places = number["mantissa"].replace(",", "").partition(".")
        shift = exponent - len(places)
        value = Fraction(int(whole + places) * 10 ** max(shift, 0), 10 ** max(-shift, 0))
        return Digits(value, "decimal" if "." in token or exponent < 0 else "cardinal")
    if _DATE.fullmatch(token):
        return "date"
    if _VERSION.fullmatch(token):
        return "version"
    return _fraction(token, "unicode_fraction" if "⁄" in token else "digit_fraction")


def _fraction(token: str, kind: str) -> Digits | str:
    parts = _FRACTION.fullmatch(token)
    if not parts:
        return "malformed"
    numerator, denominator = (int(part.replace(",", "")) for part in parts.groups())
    return Digits(Fraction(numerator, denominator), kind) if denominator else "zero_denominator"
