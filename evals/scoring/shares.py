"""Percentages, and how far a sample of that size can be trusted."""

from fractions import Fraction
from math import sqrt
from typing import Any

_Z = 1.959964
"""The normal quantile for 95% confidence."""


def percent(part: float, whole: float) -> float | None:
    """To one decimal place; None where there is no whole."""
    return round(100 * part / whole, 1) if whole else None


def share(part: int, whole: int) -> dict[str, Any]:
    """A proportion with its 95% Wilson interval, which stays honest near 0% and 100%.

    >>> share(0, 100)
    {'count': 0, 'of': 100, 'percent': 0.0, 'interval': [0.0, 3.7]}
    """
    interval = None
    if whole:
        centre = part + _Z * _Z / 2
        spread = _Z * sqrt(part * (whole - part) / whole + _Z * _Z / 4)
        ends = max(centre - spread, 0), centre + spread
        interval = [percent(end, whole + _Z * _Z) for end in ends]
    return {"count": part, "of": whole, "percent": percent(part, whole), "interval": interval}


def describe(share: dict[str, Any]) -> str:
    """A share in words.

    >>> describe(share(3, 12))
    '3 of 12, 25.0% (8.9 to 53.2)'
    """
    if not share["of"]:
        return "0 of 0"
    low, high = share["interval"]
    return f"{share['count']} of {share['of']}, {share['percent']}% ({low} to {high})"


def figure(value: float | None) -> str:
    """A figure for a table's cell."""
    return "-" if value is None else str(value)


def bound(text: str, whole: int) -> Fraction:
    """A gate's bound, as a count.

    >>> bound("3", 200), bound("1.5%", 200)
    (Fraction(3, 1), Fraction(3, 1))
    """
    text = text.strip()
    if text.isdecimal():
        return Fraction(text)
    if text.endswith("%") and text[:-1].replace(".", "", 1).isdecimal():
        return Fraction(text[:-1]) * whole / 100
    raise ValueError(f"a gate is a whole count such as 3, or a share such as 1.5%, not {text!r}")
