"""Whether linear inequalities have a solution in exact numbers, by the simplex method.

This is the form of Dutertre and de Moura (2006). Each row has a variable for its sum, only those
variables have bounds, and a strict bound is a weak one less an infinitesimal.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

_Value: TypeAlias = tuple[Fraction, Fraction]
"""A number, and a multiple of the infinitesimal."""

_ZERO = Fraction(0)


class Inequality(NamedTuple):
    """A sum of multiples of variables stands to `bound` as `sign` says: `<`, `<=` or `=`."""

    terms: Mapping[str, int | Fraction]
    bound: int | Fraction
    sign: str = "<="


def tight(
    rows: Sequence[Inequality], spend: Callable[[int], None] = lambda _: None
) -> list[Inequality] | None:
    """The weak inequalities that are equations in every solution, or None if there is no solution.

    >>> x_at_most_3, x_at_least_3 = Inequality({"x": 1}, 3), Inequality({"x": -1}, -3)
    >>> len(tight([x_at_most_3, x_at_least_3, Inequality({"x": 1, "y": 1}, 9)]))
    2
    >>> print(tight([x_at_most_3._replace(sign="<"), x_at_least_3]))
    None
    """
    loose = {number for number, row in enumerate(rows) if row.sign == "<="}
    while True:
        strict = [row._replace(sign="<") if n in loose else row for n, row in enumerate(rows)]
        conflict = _conflict(strict, spend)
        if conflict is None:
            return [row for n, row in enumerate(rows) if row.sign == "<=" and n not in loose]
        # Rows that cannot all be strict, if they can hold at all, can only be equations.
        if loose.isdisjoint(conflict) or _conflict([rows[n] for n in conflict], spend) is not None:
            return None
        loose -= set(conflict)


def _conflict(rows: Sequence[Inequality], spend: Callable[[int], None]) -> list[int] | None:
    """The numbers of some rows that cannot all hold, or None if there is a solution."""
    names = {name: -1 - n for n, name in enumerate(dict.fromkeys(v for r in rows for v in r.terms))}
    tableau = {
        number: {names[name]: Fraction(k) for name, k in row.terms.items() if k}
        for number, row in enumerate(rows)
    }
    bounds = [(Fraction(row.bound), Fraction(-(row.sign == "<"))) for row in rows]
    values = dict.fromkeys([*tableau, *names.values()], (_ZERO, _ZERO))

    def is_off(v: int) -> bool:
        return values[v] > bounds[v] or (rows[v].sign == "=" and values[v] < bounds[v])

    def can_move(v: int, up: bool) -> bool:
        return v < 0 or (rows[v].sign != "=" and (not up or values[v] < bounds[v]))

    # Taking the least variable each time is Bland's rule, which cannot cycle.
    while (basic := min((v for v in tableau if v >= 0 and is_off(v)), default=None)) is not None:
        row, rise = tableau.pop(basic), values[basic] < bounds[basic]
        entering = min((v for v, k in row.items() if can_move(v, (k > 0) == rise)), default=None)
        if entering is None:
            return [basic, *row]
        pivot = row.pop(entering)
        step = _plus((_ZERO, _ZERO), _plus(bounds[basic], values[basic], Fraction(-1)), 1 / pivot)
        values[basic], values[entering] = bounds[basic], _plus(values[entering], step, Fraction(1))
        solved = {basic: 1 / pivot} | {v: -k / pivot for v, k in row.items()}
        for variable, other in tableau.items():
            if factor := other.pop(entering, _ZERO):
                spend(len(solved))
                values[variable] = _plus(values[variable], step, factor)
                for v, k in solved.items():
                    if total := other.pop(v, _ZERO) + factor * k:
                        other[v] = total
        if entering >= 0:  # A variable with no bounds is never off, so its row is not needed.
            tableau[entering] = solved
        spend(1 + len(tableau) // 4)
    return None


def _plus(value: _Value, step: _Value, factor: Fraction) -> _Value:
    return value[0] + factor * step[0], value[1] + factor * step[1]
