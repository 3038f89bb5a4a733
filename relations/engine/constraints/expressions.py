"""Arithmetic expressions whose variables are cells: their linear forms, values and bounds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import TypeAlias

from groundo.relations.engine.cells import Cell, deref, spine
from groundo.relations.evaluation import POWERS, NoValue, apply, takes
from groundo.relations.terms import Cons, Term

Number: TypeAlias = int | Fraction
Interval: TypeAlias = tuple[Number, Number]

Form: TypeAlias = dict[Cell | None, Number]
"""The coefficient of each cell, with the constant under None."""

_MONOTONE = frozenset({"+", "min", "max", "floor", "ceiling"})


def parsed(term: Term, cells: dict[Cell, None]) -> Term:
    """A term as an expression of numbers, tuples and unbound cells, which are added to `cells`."""
    kind = type(term := deref(term))
    if kind is Cell:
        cells[term] = None
    if kind is Cell or kind is int or kind is Fraction:
        return term
    items, end = spine(term) if kind is tuple or kind is Cons else ([], None)
    if not items or type(end) is not tuple or not takes(name := deref(items[0]), len(items) - 1):
        raise NoValue
    return (name, *[parsed(item, cells) for item in items[1:]])


def linear(expression: Term) -> Form | None:
    """An expression as a sum of multiples, if it is one under the present bindings."""
    kind = type(expression := deref(expression))
    if kind is not tuple:
        return {expression: 1} if kind is Cell else {None: expression}
    name, found = expression[0], [linear(operand) for operand in expression[1:]]
    forms = [form for form in found if form is not None]
    if len(forms) < len(found):
        return None
    if name == "+":
        return weighted(forms, [1] * len(forms))
    if name == "-":
        return weighted(forms, [1] * (len(forms) > 1) + [-1] * max(len(forms) - 1, 1))
    varying = [form for form in forms if any(form)]
    constants = [form.get(None, 0) for form in forms if not any(form)]
    if not varying:
        return {None: apply(name, constants)}
    if name == "*" and len(varying) == 1:
        return weighted(varying, [prod(constants)])
    if name == "/" and len(varying) == 1 and varying[0] is forms[0]:
        return weighted(varying, [apply("/", [1, *constants])])
    return None


def weighted(forms: list[Form], factors: Sequence[Number]) -> Form:
    """The sum of multiples of some forms."""
    total: Form = {}
    for form, factor in zip(forms, factors, strict=True):
        for cell, coefficient in form.items():
            total[cell] = total.get(cell, 0) + coefficient * factor
    return {cell: coefficient for cell, coefficient in total.items() if coefficient}


def value_of(expression: Term, unknown: Number) -> Number:
    """The value of an expression, were its one unbound cell to be `unknown`."""
    if type(expression) is tuple:
        return apply(expression[0], [value_of(operand, unknown) for operand in expression[1:]])
    return unknown if type(value := deref(expression)) is Cell else value


def is_whole(expression: Term) -> bool:
    """Whether an expression can only have whole values."""
    kind = type(expression := deref(expression))
    if kind is not tuple:
        return kind is int or (kind is Cell and expression.limits.domain is not None)
    name, *operands = expression
    if name in POWERS and (bounds(operands[1], {}) or (-1,))[0] < 0:
        return False
    return name in ("floor", "ceiling") or (name != "/" and all(map(is_whole, operands)))


def bounds(expression: Term, trying: Mapping[Cell, Interval]) -> Interval | None:
    """An interval that holds every value of an expression, if a finite one is known."""
    kind = type(expression := deref(expression))
    if kind is Cell:
        low, high = trying.get(expression) or (expression.limits.domain or (None, None))[:2]
        return None if low is None or high is None else (low, high)
    if kind is not tuple:
        return expression, expression
    found = [bounds(operand, trying) for operand in expression[1:]]
    operands = [interval for interval in found if interval]
    try:
        return _image(expression[0], operands) if len(operands) == len(found) else None
    except NoValue:
        return None


def _image(name: str, operands: list[Interval]) -> Interval | None:
    lows, highs = [low for low, _ in operands], [high for _, high in operands]
    if name in _MONOTONE or lows == highs:
        return apply(name, lows), apply(name, highs)
    if len(operands) > 2:
        start = _image(name, operands[:-1])
        return start and _image(name, [start, operands[-1]])
    (low, high), (least, most) = operands[0], operands[-1]
    if name == "mod":
        return min(least, 0), max(most, 0)
    if name == "/" and least <= 0 <= most:
        return None
    if name in POWERS and (least < 0 or most > 4096 or (low < 1 and least != most)):
        return None
    if name == "abs" or name in POWERS:
        operands = [(low, high, *[0] * (low < 0 < high)), *operands[1:]]  # type: ignore[list-item]
    corners = [apply(name, list(values)) for values in product(*operands)]
    return min(corners), max(corners)
