"""A parser for simple formulas, plain or in LaTeX. It reads as far as the formula goes.

sum     = product (("+" | "-") product)*
product = signed (("*" | "/") signed | power)*
signed  = ("-" | "+")? power
power   = primary ("!" | "!!")? ("^" signed)? "%"?
primary = numeral | variable | pi | "(" sum ")" | "|" sum "|" | function power
        | (frac | binom) argument argument | sqrt primary

An operator may be a word: "5 times 3", "the square root of 5".
"""

import re
import unicodedata
from collections.abc import Callable, Collection
from fractions import Fraction
from typing import NamedTuple

from groundo.arithmetic import canonicalize_scalar_surface
from groundo.evals.grading.answers import algebra, functions
from groundo.evals.grading.answers.algebra import Refused, Value
from groundo.evals.grading.answers.markup import FACTORIAL

_MAX_DEPTH = 30
_MAX_PRIMARIES = 200

_NUMERAL = re.compile(
    r"\d+ \d+/\d+|(?:\d+ ?)?[¼-¾⅐-⅞]"
    r"|(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)*(?:[eE][-+]?\d+)?"
)
_MIXED = re.compile(r"(\d+) ?\\[dtc]?frac(?:\{(\d+)\}|(\d))(?:\{(\d+)\}|(\d))")
_REPEATING = re.compile(
    r"(\d{0,50})\.(\d{0,50}?)"
    r"(?:\\(?:overline|bar) ?(?:\{(\d{1,50})\}|(\d))|\((\d{1,50})\)|((?:\d\u0305){1,50})"
    r"|\\dot ?\{?(\d\}?(?:\d{0,50}\\dot ?\{?\d\}?)?)"
    r"|(?P<seen>\d{1,6}?)(?P=seen)+(?:\.\.\.|…|\\[lc]?dots)|(\d) (?:repeating|recurring))"
)
_PLUS = re.compile(r"\s*(?:(\+|plus\b)|[-−–]|minus\b)")
_TIMES = re.compile(
    r"\s*(?:(/|÷|\\div(?![a-z])|divided by\b)|\*(?!\*)|[×·⋅]|\\times|\\cdot(?!s)"
    r"|(?:times|multiplied by)(?= \d)|(?<=\s)x(?=\s+[\d(]))"
)
_CARET = re.compile(r"\s*(?:\^|\*\*|to the power(?: of)?\b)")
_WORDED_POWER = re.compile(r" (?:(squared)|cubed)\b")
_FACTORIAL = re.compile(f"[!{FACTORIAL}]{{1,2}}")
_SUPERSCRIPT = re.compile(r"⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_PERCENT = re.compile(r" ?%")
_FRAC = re.compile(r"\\[dtc]?(?:frac|(binom))(?![a-z])")
_SQRT = re.compile(r"√|\\?sqrt(?![a-z])(?:\[(\d\d?)\])?|square root of\b|(∛|cube root of\b)")
_FUNCTION = re.compile(
    r"(?:\\|(?=(?:sin|cos|ln)\b|[a-z]+[(_]))"
    r"((?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|ln|log|exp|abs)(?![a-z])"
)
GREEK = "alpha|beta|gamma|delta|epsilon|theta|lambda|mu|rho|sigma|tau|phi|varphi|psi|omega"
_GREEK = re.compile(rf"\\({GREEK})(?![a-z])|([αβγδεθρστφψω])")
_SUBSCRIPT = re.compile(r"_(?:\{([^{}]{1,20})\}|(\w))")
_CALL = re.compile(r"(?<=[fgA-Z])\( ?(-?\w{1,4}) ?\)")
_DEGREES = re.compile(r" ?°")
_PI = re.compile(r"π|\\pi(?![a-z])|pi\b")
_LETTERS = re.compile(r"[A-Za-z]+(?!['’])")
_SPACE = re.compile(r"\s*")
_CLOSERS = {"(": ")", "{": "}", "[": "]"}


class Formula(NamedTuple):
    """A formula that ends before `end`. With no `value`, `refusal` says why."""

    value: Value | None
    end: int
    refusal: str = ""


class _Mismatch(Exception):
    """No formula of the wanted sort starts here."""


def read_formula(text: str, start: int, variables: Collection[str], prose: bool) -> Formula | None:
    """The longest formula at `start`. Letters that are not among `variables` end it.

    In `prose`, "12!" is an exclamation and "18 (9 x 2)" has an aside.
    """
    parser = _Parser(text, start, variables, prose)
    try:
        return Formula(parser.sum(), parser.place)
    except Refused as refusal:
        return Formula(None, max(parser.place, start + 1), str(refusal))
    except _Mismatch:
        return None


class _Parser:
    def __init__(self, text: str, place: int, variables: Collection[str], prose: bool) -> None:
        self.text, self.place, self.variables, self.prose = text, place, variables, prose
        self.depth = self.primaries = 0
        self.between_bars = False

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
        first = rest.lstrip()[:1]
        aside = rest[:2] in (" (", " [", " {", " |") and self.prose
        if first in ".0123456789" or aside or (first == "|" and self.between_bars):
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
        exclaims = self.prose and not self.text.startswith(FACTORIAL, self.place)
        if not exclaims and (marks := self.take(_FACTORIAL)):
            value = functions.apply("double factorial" if marks[0][1:] else "factorial", value)
        if worded := self.take(_WORDED_POWER):
            value = algebra.power(value, _numeral("2" if worded[1] else "3"))
        elif raised := self.take(_SUPERSCRIPT):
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
        if repeating := self.take(_REPEATING):
            return _repeating(repeating)
        if numeral := self.take(_NUMERAL):
            return _numeral(numeral[0])
        if closer := _CLOSERS.get(self.text[self.place : self.place + 1]):
            return self.bracketed(closer)
        if self.text.startswith("|", self.place) and not self.between_bars:
            return self.absolute()
        if pair := self.take(_FRAC):
            top, bottom = self.argument(), self.argument()
            return functions.choose(top, bottom) if pair[1] else algebra.divide(top, bottom)
        if function := self.take(_FUNCTION):
            return self.call(function[1])
        if root := self.take(_SQRT):
            index = algebra.divide(_numeral("1"), _numeral(root[1] or ("3" if root[2] else "2")))
            return algebra.power(self.primary(), index)
        return algebra.symbol("pi") if self.take(_PI) else self.variable()

    def bracketed(self, closer: str) -> Value:
        self.place += 1
        value = self.sum()
        self.close(closer)
        return value

    def close(self, closer: str) -> None:
        self.take(_SPACE)
        if not self.text.startswith(closer, self.place):
            raise _Mismatch
        self.place += 1

    def absolute(self) -> Value:
        self.between_bars = True
        try:
            return functions.apply("abs", self.bracketed("|"))
        finally:
            self.between_bars = False

    def call(self, name: str) -> Value:
        """What follows a function's name: "(x)", "^2 3x", "_2 8", " 30°"."""
        base = exponent = None
        if name == "log" and self.text.startswith("_", self.place):
            self.place += 1
            base = self.argument()
        if self.take(_CARET):
            exponent = self.argument()
        self.take(_SPACE)
        if self.text.startswith("(", self.place):
            self.place += 1
            value = self.angle(self.sum())
            self.close(")")
        else:
            value = self.power()
            while self.names_a_variable() and (factor := self.attempt(self.place, self.power)):
                value = algebra.multiply(value, factor)
            value = self.angle(value)
        if base:
            value = algebra.divide(functions.apply("ln", value), functions.apply("ln", base))
        elif exponent and exponent.exact == -1:
            return functions.apply(f"arc{name}", value)
        else:
            value = functions.apply(name, value)
        return algebra.power(value, exponent) if exponent else value

    def names_a_variable(self) -> bool:
        place = self.place + self.text.startswith(" ", self.place)
        found = any(pattern.match(self.text, place) for pattern in (_LETTERS, _GREEK, _PI))
        return found and not _FUNCTION.match(self.text, place)

    def angle(self, value: Value) -> Value:
        if not self.take(_DEGREES):
            return value
        return algebra.multiply(value, algebra.divide(algebra.symbol("pi"), _numeral("180")))

    def argument(self) -> Value:
        """An argument of a LaTeX command: a group, or the single digits of "\\frac12"."""
        self.take(_SPACE)
        first = self.text[self.place : self.place + 1]
        if first.isdecimal():
            self.place += 1
            return _numeral(first)
        if first == "{":
            return self.bracketed("}")
        return algebra.symbol("pi") if self.take(_PI) else self.variable()

    def variable(self) -> Value:
        """One letter of a short run of variables, as in "2xy"; or "x_1", "f(2)" or "θ"."""
        if greek := self.take(_GREEK):
            name = greek[1] or unicodedata.name(greek[2]).split()[-1].lower()
        else:
            letters = _LETTERS.match(self.text, self.place)
            if not letters or len(letters[0]) > 3 or not set(letters[0]) <= set(self.variables):
                raise _Mismatch
            self.place += 1
            name = letters[0][0]
        if below := self.take(_SUBSCRIPT):
            name += "_" + (below[1] or below[2]).replace(" ", "")
        elif call := self.take(_CALL):
            name += f"({call[1]})"
        return algebra.symbol(name)


def _repeating(match: re.Match[str]) -> Value:
    whole, fixed, *written = match.groups()
    period = re.sub(r"\D", "", next(filter(None, written)))
    rest = Fraction(int(period), 10 ** len(period) - 1)
    return algebra.number((int(whole + fixed or 0) + rest) / 10 ** len(fixed))


def _numeral(surface: str) -> Value:
    value = canonicalize_scalar_surface(surface)
    if value is None:
        raise Refused("too_large" if len(surface) > 100 or "e" in surface.lower() else "undefined")
    return algebra.number(value)
