"""Systems of one quadratic equation and some linear ones, solved by substitution."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from math import isqrt, prod
from typing import Any, TypeAlias

Polynomial: TypeAlias = dict[tuple[str, ...], Fraction]
"""The coefficient, which is never zero, of each sorted product of unknowns."""

Root: TypeAlias = dict[str, Fraction]

_ONE = Fraction(1)


def rational_roots(zeros: Sequence[Any], values: Mapping[str, Fraction]) -> list[Root] | None:
    """The roots of polynomial expressions, if they are few and all rational, and otherwise none.

    It is None if substitution does not tell.

    >>> rational_roots([("+", ("*", "x", "y"), Fraction(-9)), ("+", "x", ("-", "y"))], {})
    [{'x': Fraction(-3, 1), 'y': Fraction(-3, 1)}, {'x': Fraction(3, 1), 'y': Fraction(3, 1)}]
    """
    try:
        system = [_expanded(zero, values) for zero in zeros]
    except ZeroDivisionError:
        return None
    names = {name for polynomial in system for term in polynomial for name in term}
    if len(system) < len(names):
        return []
    if len(system) > len(names) or names != _unknowns(zeros) - values.keys():
        return None
    eliminated: dict[str, Polynomial] = {}
    while linear := next((it for it in system if _degree(it) == 1), None):
        system.remove(linear)
        (name,) = pivot = max(linear)
        value = {term: -n / linear[pivot] for term, n in linear.items() if term != pivot}
        system = [_substituted(it, name, value) for it in system]
        eliminated[name] = value
    if len(system) != 1 or _degree(system[0]) != 2:
        return None
    (last,) = names - eliminated.keys()
    roots = [{last: x} for x in _solved(*(system[0].get((last,) * n, 0) for n in (2, 1, 0)))]
    for root in roots:
        for name, value in reversed(eliminated.items()):
            terms = (n * prod(root[it] for it in term) for term, n in value.items())
            root[name] = sum(terms, Fraction(0))
    return [dict(sorted(root.items())) for root in roots]


def _solved(a: Fraction | int, b: Fraction | int, c: Fraction | int) -> list[Fraction]:
    """The rational roots of a quadratic."""
    square = Fraction(b * b - 4 * a * c)
    root = Fraction(isqrt(abs(square.numerator)), isqrt(square.denominator))
    return sorted({(it - b) / (2 * a) for it in (root, -root)}) if root * root == square else []


def _unknowns(expressions: Sequence[Any]) -> set[str]:
    names = {it for it in expressions if isinstance(it, str)}
    return names.union(*(_unknowns(it[1:]) for it in expressions if isinstance(it, tuple)))


def _expanded(expression: Any, values: Mapping[str, Fraction]) -> Polynomial:
    if not isinstance(expression, tuple):
        known = values.get(expression, expression)
        return {(known,): _ONE} if isinstance(known, str) else _sum([{(): known}])
    parts = [_expanded(part, values) for part in expression[1:]]
    match expression[0]:
        case "+":
            return _sum(parts)
        case "-":
            return _times(parts[0], {(): -_ONE})
        case "/":
            return _times(parts[0], {(): _ONE / parts[1].get((), 0)})
    return reduce(_times, parts, {(): _ONE})


def _substituted(polynomial: Polynomial, name: str, value: Polynomial) -> Polynomial:
    def factor(unknown: str) -> Polynomial:
        return value if unknown == name else {(unknown,): _ONE}

    return _sum(reduce(_times, map(factor, term), {(): n}) for term, n in polynomial.items())


def _degree(polynomial: Polynomial) -> int:
    return max(map(len, polynomial), default=0)


def _times(left: Polynomial, right: Polynomial) -> Polynomial:
    return _sum({tuple(sorted(a + b)): m * n} for a, m in left.items() for b, n in right.items())


def _sum(polynomials: Iterable[Polynomial]) -> Polynomial:
    total: Polynomial = {}
    for polynomial in polynomials:
        for term, n in polynomial.items():
            total[term] = total.get(term, 0) + n
    return {term: n for term, n in total.items() if n}
