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
from groundo.relations.terms import Term, Var, exact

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
OPERATORS = frozenset({*_UNARY, *_FOLDED})


def evaluate(expression: Term, goal: Goal) -> int | Fraction | None:
    """The value of an expression in `goal`, or None where it divides by zero."""
    try:
        return _value(expression, goal)
    except ZeroDivisionError:
        return None


def compare(left: Term, right: Term, goal: Goal) -> bool:
    """Whether two expressions have values, and these stand as the comparison `goal` says."""
    a, b = evaluate(left, goal), evaluate(right, goal)
    return a is not None and b is not None and _TESTS[goal.op](a, b)


def _value(term: Term, goal: Goal) -> int | Fraction:
    if isinstance(term, int) or type(term) is Fraction:
        return term
    if type(term) is Var:
        raise InstantiationError(f"{show(goal.term)} needs a value for {term}", goal.place)
    if type(term) is not tuple or not term or type(term[0]) is not str:
        raise RuleError(f"{show(goal.term)} needs a number, not {show(term)}", goal.place)
    name = term[0]
    if name not in OPERATORS:
        raise RuleError(f"{name} is not an operator{did_you_mean(name, OPERATORS)}", goal.place)
    values = [_value(argument, goal) for argument in term[1:]]
    if len(values) == 1 and name in _UNARY:
        return exact(_UNARY[name](values[0]))
    if name in ("+", "*"):
        values.insert(0, int(name == "*"))
    elif name not in _FOLDED or len(values) < (1 if name in ("min", "max") else 2):
        raise RuleError(f"{name} cannot take {len(values)} arguments", goal.place)
    result = exact(reduce(_FOLDED[name], values))
    if result.numerator.bit_length() + result.denominator.bit_length() > MAX_BITS:
        raise BudgetExceeded(f"{goal.place}: a number grew past {MAX_BITS:,} bits")
    return result
