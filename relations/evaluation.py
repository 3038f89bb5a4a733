"""Exact arithmetic for `is` and the comparisons."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any

from groundo.relations.clauses import Goal
from groundo.relations.errors import (
    BudgetExceeded,
    InstantiationError,
    RuleError,
    did_you_mean,
)
from groundo.relations.sexp import show
from groundo.relations.terms import Term, Var, exact, is_ground, order_key

MAX_BITS = 100_000
"""Squaring doubles a number's length at each step, so steps alone cannot bound the work."""

_UNARY: dict[str, Callable[[Any], Any]] = {
    "-": operator.neg,
    "abs": abs,
    "floor": math.floor,
    "ceiling": math.ceil,
}
_FOLDED: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "mod": operator.mod,
    "min": min,
    "max": max,
}
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_TESTS |= {"=": operator.eq, "!=": operator.ne}
POWERS = ("^", "**")
OPERATORS = frozenset({*_UNARY, *_FOLDED, *POWERS})


class NoValue(Exception):
    """An expression has no exact value: it divides by zero, or takes an irrational root."""


def takes(name: Term, count: int) -> bool:
    """Whether `name` is an operator that can have so many operands."""
    if type(name) is not str or name in POWERS:
        return type(name) is str and count == 2
    least = 0 if name in ("+", "*") else 1 if name in ("min", "max") else 2
    return (count == 1 and name in _UNARY) or (name in _FOLDED and count >= least)


def apply(name: str, values: list[int | Fraction]) -> int | Fraction:
    """The value of an operator that `takes` these operands."""
    try:
        if len(values) == 1 and name in _UNARY:
            return exact(_UNARY[name](values[0]))
        if name in POWERS:
            return _power(*values)
        return limited(exact(reduce(_FOLDED[name], values or [int(name == "*")])))
    except ZeroDivisionError:
        raise NoValue from None


def limited(number: int | Fraction) -> int | Fraction:
    """The same number, unless it is too large to go on with."""
    if number.numerator.bit_length() + number.denominator.bit_length() > MAX_BITS:
        raise _too_large()
    return number


def _too_large() -> BudgetExceeded:
    return BudgetExceeded(f"a number grew past {MAX_BITS:,} bits")


def _power(base: int | Fraction, exponent: int | Fraction) -> int | Fraction:
    top, bottom = (_root(part, exponent.denominator) for part in base.as_integer_ratio())
    if (max(abs(top), bottom).bit_length() - 1) * abs(exponent.numerator) > MAX_BITS:
        raise _too_large()
    return limited(exact(Fraction(top, bottom) ** exponent.numerator))


def _root(number: int, degree: int) -> int:
    """The whole root of a whole number, by Newton's method from above."""
    if degree == 1 or number in (0, 1):
        return number
    if number < 0 and degree % 2:
        return -_root(-number, degree)
    if number < 0 or degree > number.bit_length():
        raise NoValue
    root = 1 << -(-number.bit_length() // degree)
    while (lower := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = lower
    if root**degree != number:
        raise NoValue
    return root


def evaluate(expression: Term, goal: Goal) -> int | Fraction | None:
    """The value of an expression in `goal`, or None where it has none."""
    try:
        return _value(expression, goal)
    except NoValue:
        return None
    except BudgetExceeded as error:
        raise BudgetExceeded(f"{goal.place}: {error}") from None


def compare(left: Term, right: Term, goal: Goal) -> bool:
    """Whether two expressions have values, and these stand as the comparison `goal` says."""
    a, b = evaluate(left, goal), evaluate(right, goal)
    return a is not None and b is not None and _TESTS[goal.op](a, b)


def solved(expression: Term, goal: Goal) -> int | Fraction | None:
    """The value of one side of a constraint. What is no number has none, if it is not a typo."""
    try:
        return evaluate(expression, goal)
    except RuleError:
        for written in goal.args[:2]:
            check_written(written, goal)
        return None


def related(left: Term, right: Term, goal: Goal) -> bool:
    """Whether two ground expressions have values that meet the constraint `goal`."""
    a, b = solved(left, goal), solved(right, goal)
    return a is not None and b is not None and _TESTS[goal.term[0][1:]](a, b)


def reduced(found: list[Term], goal: Goal) -> Term:
    """What a `sum`, `min` or `max` makes of the terms that it found; None if that is nothing."""
    written = goal.args[0]
    if goal.op == "sum" or (type(written) is tuple and written[:1] and written[0] in OPERATORS):
        found = [term if type(term) is int else evaluate(term, goal) for term in found]
        if None in found:
            return None
    if goal.op == "sum":
        return exact(sum(found))
    if not all(map(is_ground, found)):
        raise InstantiationError(f"{show(goal.term)} needs a value for {show(written)}", goal.place)
    return (min if goal.op == "min" else max)(found, key=order_key, default=None)


def check_written(expression: Term, goal: Goal) -> None:
    """Raise the error for an expression that is malformed whatever its variables are."""
    if type(expression) not in (Var, int, Fraction):
        for operand in _operands(expression, goal):
            check_written(operand, goal)


def _value(term: Term, goal: Goal) -> int | Fraction:
    if isinstance(term, int) or type(term) is Fraction:
        return term
    if type(term) is Var:
        raise InstantiationError(f"{show(goal.term)} needs a value for {term}", goal.place)
    values = [_value(operand, goal) for operand in _operands(term, goal)]
    return apply(term[0], values)


def _operands(term: Term, goal: Goal) -> tuple[Term, ...]:
    if type(term) is not tuple or not term or type(term[0]) is not str:
        raise RuleError(f"{show(goal.term)} needs a number, not {show(term)}", goal.place)
    name = term[0]
    if name not in OPERATORS:
        raise RuleError(f"{name} is not an operator{did_you_mean(name, OPERATORS)}", goal.place)
    if not takes(name, len(term) - 1):
        raise RuleError(f"{name} cannot take {len(term) - 1} arguments", goal.place)
    return term[1:]
