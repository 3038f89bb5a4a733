"""Exact solution of systems of equations, with the equations that each value rests on.

An expression is a `Fraction`, the name of a variable, or a tuple `(OPERATOR, operand, ...)`.
Products are allowed, and become linear as their factors are found. Other non-linear equations
are solved only beside an equation `x = abs(x)`, which says that `x` is not negative.
"""

from __future__ import annotations

import math
import statistics
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from typing import TypeAlias

from groundo.arithmetic.roots import sole_root

Expression: TypeAlias = "Fraction | str | tuple[Expression, ...]"
Equation: TypeAlias = tuple[Expression, Expression]

# A linear form: the coefficient of each variable, with the constant under the empty name.
_Linear: TypeAlias = dict[str, Fraction]
_ZERO, _ONE = Fraction(0), Fraction(1)


MOST_BITS = 13_000
"""The size of the largest numerator or denominator that is solved for: about 3,900 digits."""

MOST_STEPS = 200_000
"""The most terms that elimination may work on, in solving one system."""


class TooLarge(OverflowError):
    """A value is past `MOST_BITS`, or a system past `MOST_STEPS`."""


def _on_whole(function: Callable[..., int]) -> Callable[..., Fraction]:
    def apply(*values: Fraction) -> Fraction:
        if any(value.denominator != 1 or value <= 0 for value in values):
            raise ArithmeticError("factors and multiples are for positive whole numbers")
        return Fraction(function(*map(int, values)))

    return apply


_FUNCTIONS: dict[str, Callable[..., Fraction]] = {
    "floor": lambda value: Fraction(math.floor(value)),
    "ceiling": lambda value: Fraction(math.ceil(value)),
    "mod": lambda value, size: value % size,
    "abs": lambda value: abs(value),
    "gcd": _on_whole(math.gcd),
    "lcm": _on_whole(math.lcm),
    "max": lambda *values: max(values),
    "min": lambda *values: min(values),
    "median": lambda *values: statistics.median(values),
}
OPERATORS = ("+", "-", "*", "/", "mean", *_FUNCTIONS)
"""`-` negates its one operand; `+` and `*` take any number."""


@dataclass
class Solved:
    """What a system determines.

    `values` are in the order in which they were found. `support` gives, for each, the indices of
    the equations that it follows from. Each of `conflicts` is a set that cannot all hold.
    """

    values: dict[str, Fraction] = field(default_factory=dict)
    support: dict[str, frozenset[int]] = field(default_factory=dict)
    conflicts: list[frozenset[int]] = field(default_factory=list)
    steps: int = field(default=0, compare=False, repr=False)


def variables(expression: Expression) -> Iterator[str]:
    """The variables of an expression, from left to right."""
    if isinstance(expression, str):
        yield expression
    elif isinstance(expression, tuple):
        for operand in expression[1:]:
            yield from variables(operand)


def unknowns(equation: Equation) -> list[str]:
    """The variables of an equation, once each."""
    return list(dict.fromkeys([*variables(equation[0]), *variables(equation[1])]))


def evaluate(expression: Expression, values: Mapping[str, Fraction]) -> Fraction | None:
    """The value of an expression, or None if it has an unknown or is undefined."""
    form = _linear(expression, values)
    return None if form is None or set(form) - {""} else form.get("", _ZERO)


def solve_equations(equations: Sequence[Equation]) -> Solved:
    """Every value that the equations force.

    >>> solved = solve_equations([(("+", "a", "b"), Fraction(50)), ("a", ("+", "b", Fraction(12)))])
    >>> solved.values["b"], sorted(solved.support["b"])
    (Fraction(19, 1), [0, 1])
    """
    solved, waiting = Solved(), dict(enumerate(equations))
    while waiting:
        rows, settled = [], len(waiting)
        for index, equation in list(waiting.items()):
            form = _difference(equation, solved.values)
            if form is None:
                continue
            known = (solved.support[name] for name in unknowns(equation) if name in solved.values)
            support = frozenset({index}).union(*known)
            if _settle(form, support, solved):
                del waiting[index]
            else:
                rows.append((form, support))
        if len(waiting) == settled and not _eliminate(rows, solved) and not _root(waiting, solved):
            break
    return solved


def _settle(form: _Linear, support: frozenset[int], solved: Solved) -> bool:
    """Use `form = 0` if it has at most one variable."""
    names = [name for name in form if name]
    if len(names) > 1:
        return False
    if not names:
        if form and support not in solved.conflicts:
            solved.conflicts.append(support)
    elif names[0] not in solved.values:
        solved.values[names[0]] = _bounded(-form.get("", _ZERO) / form[names[0]])
        solved.support[names[0]] = support
    return True


def _bounded(value: Fraction) -> Fraction:
    if _bits(value) > MOST_BITS:
        raise TooLarge(f"A value has more than {MOST_BITS * 3 // 10} digits")
    return value


def _bits(value: Fraction) -> int:
    return max(abs(value.numerator), value.denominator).bit_length()


def _eliminate(rows: list[tuple[_Linear, frozenset[int]]], solved: Solved) -> bool:
    """Gauss-Jordan elimination on the linear rows. True if it finds a new value."""
    for position in range(len(rows)):
        pivot, support = rows[position]
        name = next((name for name in pivot if name), None)
        for other, (form, used) in enumerate(rows):
            if name in form and other != position and name is not None:
                factor = _bounded(-form[name] / pivot[name])
                solved.steps += (len(form) + len(pivot)) * (1 + _bits(factor) // 256)
                if solved.steps > MOST_STEPS:
                    raise TooLarge("Too many equations must be solved together")
                rows[other] = _add(form, _scale(pivot, factor)), used | support
    before = len(solved.values)
    for form, support in sorted(rows, key=lambda row: len(row[1])):
        _settle(form, support, solved)
    return len(solved.values) > before


def _root(waiting: Mapping[int, Equation], solved: Solved) -> bool:
    """Try what is left as a non-linear system, if `x = abs(x)` rules out some negative root."""
    signs = {index: left for index, (left, right) in waiting.items() if right == ("abs", left)}
    unsigned = {name for name in signs.values() if isinstance(name, str)}
    if not unsigned:
        return False
    zeros = [("+", a, ("-", b)) for index, (a, b) in waiting.items() if index not in signs]
    known = (solved.support.get(name, ()) for eq in waiting.values() for name in unknowns(eq))
    support = frozenset(waiting).union(*known)
    root = sole_root(zeros, solved.values, unsigned)
    solved.values |= root
    solved.support |= dict.fromkeys(root, support)
    return bool(root)


def _difference(equation: Equation, values: Mapping[str, Fraction]) -> _Linear | None:
    """Left less right. A quotient by an unknown is multiplied out."""
    left, right = equation
    if isinstance(right, tuple) and right[0] == "/" and evaluate(right[2], values) is None:
        if evaluate(right[1], values) == 0:
            return None
        left, right = ("*", left, right[2]), right[1]
    return _linear(("+", left, ("-", right)), values)


def _linear(expression: Expression, values: Mapping[str, Fraction]) -> _Linear | None:
    if isinstance(expression, str):
        return _constant(values[expression]) if expression in values else {expression: _ONE}
    if not isinstance(expression, tuple):
        return _constant(expression)
    operator = expression[0]
    forms = [form for e in expression[1:] if (form := _linear(e, values)) is not None]
    if len(forms) < len(expression) - 1:
        return None
    if operator == "+":
        return reduce(_add, forms, _constant(_ZERO))
    if operator == "mean" and forms:
        return _scale(reduce(_add, forms), Fraction(1, len(forms)))
    if operator == "-":
        return {name: -value for name, value in forms[0].items()}
    varying = [form for form in forms if set(form) - {""}]
    constants = [form.get("", _ZERO) for form in forms if not set(form) - {""}]
    try:
        if operator == "*" and len(varying) <= 1:
            factor = reduce(lambda a, b: _bounded(a * b), constants, _ONE)
            return _scale(varying[0], factor) if varying else _constant(factor)
        if operator == "/" and not set(forms[1]) - {""}:
            return _scale(forms[0], 1 / constants[-1])
        if isinstance(operator, str) and operator in _FUNCTIONS and not varying:
            return _constant(_FUNCTIONS[operator](*constants))
    except TooLarge:
        raise
    except (ArithmeticError, ValueError):
        pass
    return None


def _constant(value: Fraction) -> _Linear:
    return {"": value} if value else {}


def _scale(form: _Linear, factor: Fraction) -> _Linear:
    return {name: value * factor for name, value in form.items()} if factor else {}


def _add(first: _Linear, second: _Linear) -> _Linear:
    total = dict(first)
    for name, value in second.items():
        total[name] = total[name] + value if name in total else value
    return {name: value for name, value in total.items() if value}
