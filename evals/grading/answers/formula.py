"""A parser for simple formulas, plain or in LaTeX. It reads as far as the formula goes.

sum     = product (("+" | "-") product)*
product = signed (("*" | "/") signed | power)*
signed  = ("-" | "+")? power
power   = primary ("^" signed)? "%"?
primary = numeral | letter | pi | "(" sum ")" | frac primary primary | sqrt primary
"""

import re
import unicodedata
from collections.abc import Callable, Collection
from fractions import Fraction
from typing import NamedTuple

from groundo.arithmetic import canonicalize_scalar_surface
from groundo.evals.grading.answers import algebra
from groundo.evals.grading.answers.algebra import Refused, Value

_MAX_DEPTH = 30
_MAX_PRIMARIES = 200

_NUMERAL = re.compile(
    r"\d+ \d+/\d+|(?:\d+ ?)?[¼-¾⅐-⅞]"
    r"|(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)*(?:[eE][-+]?\d+)?"
)
_MIXED = re.compile(r"(\d+) ?\\[dtc]?frac(?:\{(\d+)\}|(\d))(?:\{(\d+)\}|(\d))")
_PLUS = re.compile(r"\s*(?:(\+)|[-−–])")
_TIMES = re.compile(r"\s*(?:(/|÷|\\div\b)|\*(?!\*)|[×·⋅]|\\times|\\cdot|(?<=\s)x(?=\s+[\d(]))")
_CARET = re.compile(r"\s*(?:\^|\*\*)")
_SUPERSCRIPT = re.compile(r"⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_PERCENT = re.compile(r" ?%")
_FRAC = re.compile(r"\\[dtc]?frac(?![a-z])")
_SQRT = re.compile(r"√|\\?sqrt(?![a-z])(?:\[(\d\d?)\])?")
_PI = re.compile(r"π|\\pi(?![a-z])|pi\b")
_LETTERS = re.compile(r"[A-Za-z]+(?!['’])")
_SPACE = re.compile(r"\s*")
_CLOSERS = {"(": ")", "{": "}"}


class Formula(NamedTuple):
    """A formula that ends before `end`. With no `value`, `refusal` says why."""

    value: Value | None
    end: int
    refusal: str = ""


class _Mismatch(Exception):
    """No formula of the wanted sort starts here."""


def read_formula(text: str, start: int, variables: Collection[str]) -> Formula | None:
    """The longest formula at `start`. Letters that are not among `variables` end it."""
    parser = _Parser(text, start, variables)
    try:
        return Formula(parser.sum(), parser.place)
    except Refused as refusal:
        return Formula(None, max(parser.place, start + 1), str(refusal))
    except _Mismatch:
        return None


class _Parser:
    def __init__(self, text: str, place: int, variables: Collection[str]) -> None:
        self.text, self.place, self.variables = text, place, variables
        self.depth = self.primaries = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self.place)
        if match:
            self.place = match.end()
        return match

    def attempt(self, back: int, parse: Callable[[], Value]) -> Value | None:
        """What `parse` reads; or nothing, and the parser is at `back` again."""
        depth = self.depth
        try:
            return parse()
        except _Mismatch:
            self.place, self.depth = back, depth
            return None

    def sum(self) -> Value:
        total = self.product()
        while (sign := self.take(_PLUS)) and (term := self.attempt(sign.start(), self.product)):
            total = algebra.add(total, term if sign[1] else algebra.negate(term))
        return total

    def product(self) -> Value:
        total = self.signed()
        while True:
            operator = self.take(_TIMES)
            if operator:
                factor = self.attempt(operator.start(), self.signed)
            else:
                factor = self.attempt(self.place, self.juxtaposed)
            if factor is None:
                return total
            divides = operator and operator[1]
            total = algebra.divide(total, factor) if divides else algebra.multiply(total, factor)

    def juxtaposed(self) -> Value:
        """A factor with no sign of multiplication: "2x", "3(x+1)"; not "2 3" or "18 (9 x 2)"."""
        rest = self.text[self.place : self.place + 8]
        if not rest.strip() or rest.lstrip()[0] in ".0123456789" or rest[:2] == " (":
            raise _Mismatch
        return self.power()

    def signed(self) -> Value:
        sign = self.take(_PLUS)
        value = self.power()
        return algebra.negate(value) if sign and not sign[1] else value

    def power(self) -> Value:
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise Refused("too_large")
        value = self.primary()
        if raised := self.take(_SUPERSCRIPT):
            digits = unicodedata.normalize("NFKC", raised[0])
            value = algebra.power(value, _numeral(digits))
        elif (caret := self.take(_CARET)) and (
            exponent := self.attempt(caret.start(), self.signed)
        ):
            value = algebra.power(value, exponent)
        self.depth -= 1
        if self.take(_PERCENT):
            return algebra.multiply(value, algebra.number(Fraction(1, 100)))
        return value

    def primary(self) -> Value:
        self.primaries += 1
        if self.primaries > _MAX_PRIMARIES:
            raise Refused("too_large")
        self.take(_SPACE)
        if mixed := self.take(_MIXED):
            whole, top, bottom = (_numeral(part) for part in mixed.groups() if part)
            combine = algebra.add if top.exact < bottom.exact else algebra.multiply
            return combine(whole, algebra.divide(top, bottom))
        if numeral := self.take(_NUMERAL):
            return _numeral(numeral[0])
        if closer := _CLOSERS.get(self.text[self.place : self.place + 1]):
            return self.bracketed(closer)
        if self.take(_FRAC):
            return algebra.divide(self.argument(), self.argument())
        if root := self.take(_SQRT):
            index = algebra.divide(_numeral("1"), _numeral(root[1] or "2"))
            return algebra.power(self.primary(), index)
        return algebra.symbol("pi") if self.take(_PI) else self.variable()

    def bracketed(self, closer: str) -> Value:
        self.place += 1
        value = self.sum()
        self.take(_SPACE)
        if not self.text.startswith(closer, self.place):
            raise _Mismatch
        self.place += 1
        return value

    def argument(self) -> Value:
        """An argument of a LaTeX command: a group, or the single digits of "\\frac12"."""
        self.take(_SPACE)
        first = self.text[self.place : self.place + 1]
        if first.isdecimal():
            self.place += 1
            return _numeral(first)
        if first != "{":
            raise _Mismatch
        return self.bracketed("}")

    def variable(self) -> Value:
        """One letter of a short run of variables, as in "2xy"."""
        letters = _LETTERS.match(self.text, self.place)
        if not letters or len(letters[0]) > 3 or not set(letters[0]) <= set(self.variables):
            raise _Mismatch
        self.place += 1
        return algebra.symbol(letters[0][0])


def _numeral(surface: str) -> Value:
    value = canonicalize_scalar_surface(surface)
    if value is None:
        raise Refused("too_large" if len(surface) > 100 or "e" in surface.lower() else "undefined")
    return algebra.number(value)
