"""Exact arithmetic that knows what each step will cost before it takes it.

Rational values stay `Fraction`s. SymPy is imported for the first value that is not one, and is
only ever handed objects: no text reaches its parser.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Any

from groundo.arithmetic import canonicalize, to_sympy

_MAX_BITS = 20_000
_MAX_TERMS = 300
_MAX_RADICAND_BITS = 128
_MAX_ROOT = 12
_MAX_IN_EXPONENT = 100


class Refused(ValueError):
    """A value that is undefined, or too large to work out. The message is the reason."""


@dataclass(frozen=True)
class Value:
    """A `Fraction` or a SymPy expression, with bounds on its size once multiplied out."""

    exact: Any
    bits: int = 1
    terms: int = 1

    @property
    def rational(self) -> bool:
        """Whether `exact` is a `Fraction`."""
        return isinstance(self.exact, Fraction)


def number(value: Fraction) -> Value:
    """A rational value."""
    bits = max(value.numerator.bit_length(), value.denominator.bit_length())
    _afford(bits, 1)
    return Value(value, bits)


def symbol(name: str) -> Value:
    """A variable, or one of the constants "pi" and "i"."""
    import sympy

    return Value({"pi": sympy.pi, "i": sympy.I}.get(name) or sympy.Symbol(name))


def add(left: Value, right: Value) -> Value:
    """The sum."""
    if left.rational and right.rational:
        return number(left.exact + right.exact)
    # Fractions go over a common denominator, which multiplies their terms.
    fractional = any(_has_denominator(value) for value in (left, right))
    terms = 2 * left.terms * right.terms if fractional else left.terms + right.terms
    _afford(bits := left.bits + right.bits, terms)
    return settled(as_sympy(left) + as_sympy(right), bits, terms)


def multiply(left: Value, right: Value) -> Value:
    """The product."""
    if left.rational and right.rational:
        return number(left.exact * right.exact)
    _afford(bits := left.bits + right.bits, terms := left.terms * right.terms)
    return settled(as_sympy(left) * as_sympy(right), bits, terms)


def negate(value: Value) -> Value:
    """The same size with the other sign."""
    return Value(-value.exact, value.bits, value.terms)


def divide(left: Value, right: Value) -> Value:
    """The quotient."""
    return multiply(left, power(right, number(Fraction(-1))))


def power(base: Value, exponent: Value) -> Value:
    """`base` to the `exponent`."""
    if not exponent.rational:
        return _symbolic_power(base, exponent)
    times, root = abs(exponent.exact.numerator), exponent.exact.denominator
    if exponent.exact <= 0 and _is_zero(base.exact):
        raise Refused("undefined")
    _afford(bits := base.bits * times, 1)
    if base.rational and root == 1:
        return number(base.exact**exponent.exact.numerator)
    if root > 1 and base.rational and base.exact < 0:
        if root % 2 == 0:
            raise Refused("undefined")
        size = power(negate(base), exponent)
        return negate(size) if times % 2 else size
    if root > _MAX_ROOT or (root > 1 and base.bits > _MAX_RADICAND_BITS):
        raise Refused("too_large")
    _afford(bits, terms := max(base.terms, comb(times + base.terms - 1, times)))
    return settled(as_sympy(base) ** as_sympy(exponent), bits, terms)


def same(left: Value, right: Value) -> bool:
    """Whether two values are equal: their difference multiplies out to zero."""
    if left.rational and right.rational:
        return bool(left.exact == right.exact)
    return _is_zero(as_sympy(left) - as_sympy(right))


def subtract(left: Value, right: Value) -> Value:
    """The difference."""
    return add(left, negate(right))


def variables(value: Value) -> set[str]:
    """The names of the variables in a value."""
    return set() if value.rational else {symbol.name for symbol in value.exact.free_symbols}


def magnitude(value: Value) -> Fraction | None:
    """A real constant, to 40 digits: enough to order or round it, and never used to equate it."""
    if value.rational:
        return Fraction(value.exact)
    if variables(value) or value.bits > _MAX_RADICAND_BITS:
        return None
    import sympy

    size = value.exact.evalf(40)
    return canonicalize(sympy.Rational(size)) if size.is_Float else None


def coefficients(value: Value) -> dict[Any, Any]:
    """The constant factor of each product of variables, once the numerator is multiplied out."""
    import sympy

    found: dict[Any, Any] = {}
    numerator = as_sympy(value).as_numer_denom()[0].expand()
    for term in sympy.Add.make_args(numerator):
        constant, rest = term.as_independent(sympy.Symbol, as_Add=False)
        found[rest] = found.get(rest, 0) + constant
    return {rest: constant for rest, constant in found.items() if constant != 0}


def multiple(left: Value, right: Value) -> Value | None:
    """The constant by which `right` becomes `left`, their denominators aside, if there is one."""
    ours, theirs = coefficients(left), coefficients(right)
    if not ours or ours.keys() != theirs.keys():
        return None
    first = next(iter(ours))
    if all(_is_zero(ours[key] * theirs[first] - theirs[key] * ours[first]) for key in ours):
        return settled(ours[first] / theirs[first], left.bits + right.bits, 1)
    return None


def _symbolic_power(base: Value, exponent: Value) -> Value:
    """ "2^n" and "x^(n+1)", but no tower, and nothing that multiplies out to a huge number."""
    import sympy

    numbers = exponent.exact.atoms(sympy.Rational)
    large = any(max(abs(part.p), part.q) > _MAX_IN_EXPONENT for part in numbers)
    if large or exponent.terms > 3 or base.terms > 1 or exponent.exact.has(sympy.Pow):
        raise Refused("too_large")
    if base.rational and base.exact <= 0:
        raise Refused("undefined")
    _afford(bits := base.bits * 2 ** min(exponent.bits, 20), 1)
    return settled(as_sympy(base) ** exponent.exact, bits, 1)


def _afford(bits: int, terms: int) -> None:
    if bits > _MAX_BITS or terms > _MAX_TERMS:
        raise Refused("too_large")


def as_sympy(value: Value) -> Any:
    """The value as a SymPy object."""
    return to_sympy(value.exact) if value.rational else value.exact


def settled(expression: Any, bits: int, terms: int) -> Value:
    """A SymPy object of at most this size, as a value."""
    if expression.is_Rational:
        return number(canonicalize(expression))
    return Value(expression, bits, terms)


def _has_denominator(value: Value) -> bool:
    return not value.rational and not value.exact.as_numer_denom()[1].is_Atom


def _is_zero(exact: Any) -> bool:
    if isinstance(exact, Fraction):
        return not exact
    return bool(exact.as_numer_denom()[0].expand() == 0)
