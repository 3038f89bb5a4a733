"""Non-linear equations in unknowns that cannot be negative. SymPy is loaded only for hard ones."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from groundo.arithmetic.quadratics import rational_roots

MAX_EQUATIONS = 12
MAX_ROOTS = 4
"""The most that the degrees of the equations may multiply to, which bounds the work."""


def sole_root(
    zeros: Sequence[Any], values: Mapping[str, Fraction], unsigned: set[str]
) -> dict[str, Fraction]:
    """The values that make each expression zero, if there is just one way and it is rational.

    Roots that are not real are impossible, and so are those where one of `unsigned` is negative.

    >>> sole_root([("+", ("*", "x", "x"), Fraction(-49))], {}, {"x"})
    {'x': Fraction(7, 1)}
    >>> sole_root([("+", ("*", "x", "x"), Fraction(-49))], {}, set())
    {}
    """
    degrees = [_degree(zero, values) for zero in zeros]
    bound = 1
    for degree in degrees:
        bound *= MAX_ROOTS + 1 if degree is None else max(degree, 1)
    if len(zeros) > MAX_EQUATIONS or not 1 < bound <= MAX_ROOTS:
        return {}

    if (roots := rational_roots(zeros, values)) is None:
        return _by_sympy(zeros, values, unsigned)
    possible = [root for root in roots if all(root.get(name, 0) >= 0 for name in unsigned)]
    return possible[0] if len(possible) == 1 else {}


def _by_sympy(
    zeros: Sequence[Any], values: Mapping[str, Fraction], unsigned: set[str]
) -> dict[str, Fraction]:
    import sympy

    def built(expression: Any) -> Any:
        if isinstance(expression, tuple):
            operator, parts = expression[0], [built(part) for part in expression[1:]]
            if operator in ("+", "*"):
                return (sympy.Add if operator == "+" else sympy.Mul)(*parts)
            return -parts[0] if operator == "-" else parts[0] / parts[1]
        known = values.get(expression, expression)
        return sympy.Symbol(known) if isinstance(known, str) else sympy.Rational(known)

    system = [built(zero) for zero in zeros]
    symbols = sorted(set().union(*(zero.free_symbols for zero in system)), key=str)
    try:
        roots = sympy.solve_poly_system(system, *symbols, strict=True) or []
    except (NotImplementedError, sympy.polys.polyerrors.BasePolynomialError):
        return {}
    named = [dict(zip(map(str, symbols), root, strict=True)) for root in roots]
    possible = [
        root
        for root in named
        if not any(v.is_real is False or (n in unsigned and v.is_negative) for n, v in root.items())
    ]
    if len(possible) != 1 or not all(value.is_Rational for value in possible[0].values()):
        return {}
    return {name: Fraction(int(value.p), int(value.q)) for name, value in possible[0].items()}


def _degree(expression: Any, values: Mapping[str, Fraction]) -> int | None:
    """The degree of an expression in its unknowns; None if it is no polynomial."""
    if not isinstance(expression, tuple):
        return int(isinstance(expression, str) and expression not in values)
    operator, found = expression[0], [_degree(part, values) for part in expression[1:]]
    degrees = [degree for degree in found if degree is not None]
    if len(degrees) < len(found) or operator not in ("+", "-", "*", "/"):
        return None
    if operator == "/" and degrees[1]:
        return None
    return sum(degrees) if operator == "*" else max(degrees, default=0)
