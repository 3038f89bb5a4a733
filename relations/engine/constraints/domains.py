"""Sets of integers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple


class Domain(NamedTuple):
    """The integers from `low` to `high`, less the `holes` between. None is no bound."""

    low: int | None = None
    high: int | None = None
    holes: frozenset[int] = frozenset()

    @property
    def size(self) -> int | None:
        """How many values it has, if that is finite."""
        if self.low is None or self.high is None:
            return None
        return self.high - self.low + 1 - len(self.holes)

    def has(self, value: int) -> bool:
        low, high, holes = self
        return (
            (low is None or low <= value) and (high is None or value <= high) and value not in holes
        )

    def values(self) -> Iterator[int]:
        """Its values in rising order. It must be finite."""
        assert self.low is not None and self.high is not None
        return (value for value in range(self.low, self.high + 1) if value not in self.holes)

    def within(self, low: int | None, high: int | None) -> Domain | None:
        """Those of its values that are within these bounds, or None if there are none."""
        if low is None or (self.low is not None and self.low > low):
            low = self.low
        if high is None or (self.high is not None and self.high < high):
            high = self.high
        if low == self.low and high == self.high:
            return self
        return _trimmed(low, high, self.holes)

    def without(self, value: int) -> Domain | None:
        """The same, less one value."""
        low, high, holes = self
        if (
            value in holes
            or (low is not None and value < low)
            or (high is not None and value > high)
        ):
            return self
        if value != low and value != high:
            return Domain(low, high, holes | {value})
        if low == high:
            return None
        step = 1 if value == low else -1
        while (value := value + step) in holes:
            holes -= {value}
        return Domain(value, high, holes) if step == 1 else Domain(low, value, holes)

    def meet(self, other: Domain) -> Domain | None:
        """The values that are in both."""
        both = self.within(other.low, other.high)
        if both is None or not other.holes:
            return both
        return _trimmed(both.low, both.high, both.holes | other.holes)


INTEGERS = Domain()


def _trimmed(low: int | None, high: int | None, holes: frozenset[int]) -> Domain | None:
    while low is not None and low in holes:
        low += 1
    while high is not None and high in holes:
        high -= 1
    if low is not None and high is not None and low > high:
        return None
    inside = Domain(low, high)
    return Domain(low, high, frozenset(filter(inside.has, holes))) if holes else inside
