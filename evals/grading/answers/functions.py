"""Named functions of values. Each is worked out where that is cheap, and else left as it is."""

from fractions import Fraction
from math import comb, factorial, prod
from typing import Any

from groundo.evals.grading.answers import algebra
from groundo.evals.grading.answers.algebra import Refused, Value

_MAX_FACTORIAL = 1000
_MAX_TERMS = 20
_SMALL_PRIMES = [n for n in range(2, 200) if all(n % d for d in range(2, n))]
#: Each as a quotient of sine and cosine.
_RATIOS = {"tan": ("sin", "cos"), "cot": ("cos", "sin"), "sec": ("", "cos"), "csc": ("", "sin")}

ONE = algebra.number(Fraction(1))


def apply(name: str, value: Value) -> Value:
    """The function of this name. `log` is to base 10."""
    if name in _RATIOS:
        top, bottom = (apply(part, value) if part else ONE for part in _RATIOS[name])
        return algebra.divide(top, bottom)
    if name == "exp":
        return algebra.power(algebra.symbol("e"), value)
    if name == "log":
        return algebra.divide(apply("ln", value), apply("ln", algebra.number(Fraction(10))))
    if name == "ln" and value.rational:
        return _logarithm(value.exact)
    if name == "ln" and value.exact == algebra.symbol("e").exact:
        return ONE
    if name == "abs" and (size := algebra.magnitude(value)) is not None:
        return algebra.negate(value) if size < 0 else value
    if name == "factorial" and value.rational:
        return algebra.number(Fraction(factorial(_count(value))))
    if name == "double factorial" and value.rational:
        return algebra.number(Fraction(prod(range(_count(value), 0, -2))))
    if name in ("sin", "cos") and (known := _of_a_plain_angle(name, value)):
        return known
    return _unevaluated(name, value)


def choose(total: Value, chosen: Value) -> Value:
    """The binomial coefficient."""
    if total.rational and chosen.rational:
        return algebra.number(Fraction(comb(_count(total), _count(chosen))))
    return _unevaluated("choose", total, chosen)


def _count(value: Value) -> int:
    if value.exact.denominator != 1 or value.exact < 0:
        raise Refused("undefined")
    if value.exact > _MAX_FACTORIAL:
        raise Refused("too_large")
    return int(value.exact)


def _logarithm(value: Fraction) -> Value:
    """A sum over small prime factors, so that ln 8 is 3 ln 2."""
    if value <= 0:
        raise Refused("undefined")
    total = algebra.number(Fraction(0))
    for sign, rest in ((1, value.numerator), (-1, value.denominator)):
        for prime in (*_SMALL_PRIMES, 0):
            factor, times = prime or rest, 0
            while factor > 1 and rest % factor == 0:
                rest, times = rest // factor, times + 1
            if times:
                term = _unevaluated("ln", algebra.number(Fraction(factor)))
                total = algebra.add(
                    total, algebra.multiply(algebra.number(Fraction(sign * times)), term)
                )
    return total


def _of_a_plain_angle(name: str, angle: Value) -> Value | None:
    """The sine or cosine of a multiple of 15 degrees."""
    import sympy

    steps = algebra.as_sympy(angle) * 12 / sympy.pi
    if not steps.is_Integer:
        return None
    return algebra.settled(getattr(sympy, name)(steps % 24 * sympy.pi / 12), 4, 2)


def _unevaluated(name: str, *values: Value) -> Value:
    """A new variable, named for the call. SymPy never sees inside it, so it cannot work on it."""
    import sympy

    if any(value.terms > _MAX_TERMS or value.bits > 200 for value in values):
        raise Refused("too_large")
    arguments: list[Any] = [algebra.as_sympy(value).expand() for value in values]
    if name in ("abs", "cos", "sin") and arguments[0].could_extract_minus_sign():
        mirrored = Value(sympy.Symbol(f"{name}{[-arguments[0]]}"))
        return algebra.negate(mirrored) if name == "sin" else mirrored
    if len(call := f"{name}{arguments}") > 500:
        raise Refused("too_large")
    return Value(sympy.Symbol(call))
