"""One exact form for every number: `Fraction`. SymPy is imported only if it is asked for."""

import math
import sys
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

from multipledispatch import Dispatcher

from groundo.arithmetic.numbers import unsafe_numerals
from groundo.arithmetic.reading.digits import MAX_DIGITS
from groundo.arithmetic.scalars import canonicalize_scalar_surface

_exact = Dispatcher("canonicalize")
_TOO_LONG = f"a numeral may have at most {MAX_DIGITS} digits, and an exponent of at most that"


def canonicalize(value: object) -> Fraction:
    """An int, Fraction, Decimal, float, str or SymPy number, as a `Fraction`.

    A float is taken by its shortest decimal spelling. A truth value is a `TypeError`; NaN,
    infinity and text that is not one number are a `ValueError`.

    >>> canonicalize(0.1), canonicalize("two and a half"), canonicalize(Decimal("1.50"))
    (Fraction(1, 10), Fraction(5, 2), Fraction(3, 2))
    """
    result: Fraction = _exact(value)
    return result


def to_sympy(value: object) -> Any:
    """Anything that `canonicalize` takes, as a SymPy `Rational`."""
    import sympy

    exact = canonicalize(value)
    return sympy.Rational(exact.numerator, exact.denominator)


def _from_rational(value: Rational) -> Fraction:
    return Fraction(int(value.numerator), int(value.denominator))


def _from_bool(value: bool) -> Fraction:
    raise TypeError(f"{value} is a truth value, not a number")


def _from_float(value: float) -> Fraction:
    if not math.isfinite(value):
        raise ValueError(f"{value} has no exact value")
    return Fraction(float.__repr__(value))


def _from_decimal(value: Decimal) -> Fraction:
    if not value.is_finite():
        raise ValueError(f"{value} has no exact value")
    if max(len(value.as_tuple().digits), abs(value.adjusted())) > MAX_DIGITS:
        raise ValueError(_TOO_LONG)
    return Fraction(value)


def _from_text(value: str) -> Fraction:
    exact = canonicalize_scalar_surface(value.strip().removeprefix("+"))
    if exact is not None:
        return exact
    reasons = [numeral.reason for numeral in unsafe_numerals(value)]
    if "too_long" in reasons:
        raise ValueError(_TOO_LONG)
    shown = repr(value if len(value) <= 40 else value[:40] + "…")
    because = f" ({reasons[0].replace('_', ' ')})" if reasons else ""
    raise ValueError(f"{shown} is not a number{because}")


def _from_other(value: Any) -> Fraction:
    sympy = sys.modules.get("sympy")  # whoever holds a SymPy value has imported it
    if sympy is None or not isinstance(value, sympy.Expr):
        raise TypeError(f"a {type(value).__name__} is not a number")
    if not value.is_Float:
        raise ValueError(f"{value} is not a rational number")
    nearest = float(value)
    is_double = math.isfinite(nearest) and sympy.Float(nearest) == value
    return _from_float(nearest) if is_double else _from_decimal(Decimal(str(value)))


_exact.add((Rational,), _from_rational)
_exact.add((bool,), _from_bool)
_exact.add((float,), _from_float)
_exact.add((Decimal,), _from_decimal)
_exact.add((str,), _from_text)
_exact.add((object,), _from_other)
