"""Sets of real numbers, as intervals, inequalities and unions give them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from typing import NamedTuple

from groundo.evals.grading.answers import algebra
from groundo.evals.grading.answers.algebra import Value


class Interval(NamedTuple):
    """An end that is None is infinite."""

    low: Value | None
    high: Value | None
    has_low: bool = False
    has_high: bool = False


@dataclass(frozen=True)
class Region:
    """A union of intervals, and the `variable` that ranges over it, if one was named."""

    intervals: tuple[Interval, ...]
    variable: str = ""


REALS = Region((Interval(None, None),))

#: A place on the line: a number, and -1, 0 or 1 for just below it, at it or just above it.
_Place = tuple[Fraction | float, int]


def _ends(interval: Interval) -> tuple[_Place, _Place] | None:
    """The first and last places of an interval, if its ends are constants."""
    low = algebra.magnitude(interval.low) if interval.low else -inf
    high = algebra.magnitude(interval.high) if interval.high else inf
    if low is None or high is None:
        return None
    return (low, 1 - interval.has_low), (high, interval.has_high - 1)


def _placed(intervals: Iterable[Interval]) -> list[tuple[_Place, _Place, Interval]] | None:
    found = []
    for interval in intervals:
        if (ends := _ends(interval)) is None:
            return None
        found.append((*ends, interval))
    return sorted(found, key=lambda each: each[0])


def union(regions: list[Region]) -> Region:
    """All their numbers. Intervals that meet become one, where their ends can be ordered."""
    intervals = [interval for region in regions for interval in region.intervals]
    variable = max(region.variable for region in regions)
    if (placed := _placed(intervals)) is None:
        return Region(tuple(intervals), variable)
    merged: list[Interval] = []
    reach: _Place = (-inf, -1)
    for first, last, interval in placed:
        if first > last:
            continue
        if not merged or first > (reach[0], reach[1] + 1):
            merged.append(interval)
        elif last > reach:
            merged[-1] = merged[-1]._replace(high=interval.high, has_high=interval.has_high)
        reach = max(reach, last)
    return Region(tuple(merged), variable)


def complement(region: Region) -> Region | None:
    """All other numbers; None if the ends cannot be ordered."""
    if _placed(region.intervals) is None:
        return None
    gaps, rest = [], REALS.intervals
    for low, high, has_low, has_high in union([region]).intervals:
        if low:
            gaps.append(rest[0]._replace(high=low, has_high=not has_low))
        rest = (Interval(high, None, not has_high),) if high else ()
    return Region((*gaps, *rest), region.variable)


def intersection(regions: list[Region]) -> Region | None:
    """The numbers that are in each; None if the ends cannot be ordered."""
    outside = [gaps for gaps in map(complement, regions) if gaps]
    return complement(union(outside)) if len(outside) == len(regions) else None


def solved(value: Value, sign: str) -> Region | None:
    """Where `value` stands to zero as `sign` (<, ≤ or ≠) says, if it is linear in x or in |x|."""
    names = algebra.variables(value)
    if len(names) != 1 or not (name := re.fullmatch(r"(\w+)|abs\[(\w+)\]", min(names))):
        return None
    variable = algebra.symbol(name[0]).exact
    terms, below = algebra.coefficients(value), value.exact.as_numer_denom()[1]
    if below.free_symbols or {*terms, 1} != {variable, 1}:
        return None
    slope = algebra.magnitude(algebra.settled(terms[variable] / below, value.bits, value.terms))
    if not slope:
        return None
    bound = algebra.settled(-terms.get(1, 0) / terms[variable], value.bits, value.terms)
    under, over = Interval(None, bound, False, sign == "≤"), Interval(bound, None, sign == "≤")
    region = Region((under, over) if sign == "≠" else (under if slope > 0 else over,), name[0])
    return region if name[1] else _on_both_sides(region, name[2])


def _on_both_sides(sizes: Region, variable: str) -> Region | None:
    """The numbers whose size is in a region."""
    right = intersection([sizes, Region((Interval(algebra.number(Fraction(0)), None, True),))])
    if right is None:
        return None
    left = (
        Interval(high and algebra.negate(high), low and algebra.negate(low), has_high, has_low)
        for low, high, has_low, has_high in right.intervals
    )
    return union([Region((*left, *right.intervals), variable)])
