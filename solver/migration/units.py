"""Units for a record's amounts. Version 1 had none but in words, and added whatever it linked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from groundo.relations.lexicon import may_be
from groundo.solver.kernel.units import Unit
from groundo.solver.migration.laws import Law

Nouns = tuple[str, ...]
"""A unit's head and its divisors. With no noun at all, the laws are to tell it."""

Dimension = dict[str, int]

_MOST_REPAIRS = 40


class Fitting:
    """Changes units as little as will let each law's terms fit.

    Counts that are added take one noun, and a factor that lacks a divisor gets it.
    """

    def __init__(
        self,
        laws: Sequence[Law],
        units: Mapping[str, Nouns],
        goal: str,
        read: Callable[[str], Unit],
    ) -> None:
        self.units, self._laws, self._goal, self._read = dict(units), laws, goal, read
        for _ in range(_MOST_REPAIRS):
            if not self._repaired():
                break
        self.units = {name: nouns or ("number",) for name, nouns in self.units.items()}

    def _repaired(self) -> bool:
        """Mend the first law that does not fit, or else give a unit to an amount that has none."""
        found = {name: self._dimension(nouns) for name, nouns in self.units.items() if nouns}
        waiting = [balance for law in self._laws for balance in self._balances(law)]
        while ready := [b for b in waiting if len(set(b) - set(found)) <= 1]:
            waiting.remove(balance := ready[0])
            excess = _total(
                (found[name], power) for name, power in balance.items() if name in found
            )
            if missing := [name for name in balance if name not in found]:
                found[missing[0]] = {b: -p // balance[missing[0]] for b, p in excess.items()}
            elif excess:
                return self._mend(balance, excess)
        bare = [name for name, nouns in self.units.items() if not nouns]
        for name in sorted(bare, key=lambda name: name not in found)[:1]:
            self.units[name] = self._nouns(found.get(name, {}))
        return bool(bare)

    def _balances(self, law: Law) -> list[dict[str, int]]:
        """Powers of quantities whose product must have no dimension."""
        if law.kind == "product":
            return [{**Counter(law.terms), law.result: -1}]
        by = self.units.get(law.terms[-1])
        scaled = law.kind == "compare" and (law.how == "times" or by in (("1",), ("percent",)))
        return [{term: 1, law.result: -1} for term in law.terms[: 1 if scaled else None]]

    def _mend(self, balance: Mapping[str, int], excess: Dimension) -> bool:
        counts = [base for base in excess if base.startswith("#")]
        over = [base[1:] for base in counts if excess[base] > 0]
        under = [base[1:] for base in counts if excess[base] < 0]
        if any(self._price(base) for base in excess):
            return True
        if over and under:
            return self._merge(over[0], under[0])
        factors = [name for name, power in balance.items() if power > 0 and self.units.get(name)]
        for base in excess if len(balance) > 2 else ():
            rates = [name for name in factors if base not in self._dimension(self.units[name])]
            if rates and excess[base] > 0:
                self.units[rates[0]] += (self._noun(base),)
                return True
        return self._widen(balance, excess)

    def _price(self, base: str) -> bool:
        """Make a price of the plain sum of money that multiplies a count."""
        for law in self._laws:
            units = [(name, self.units[name]) for name in law.terms if self.units.get(name)]
            prices = [name for name, nouns in units if self._dimension(nouns) == {"money": 1}]
            counts = [nouns for _, nouns in units if self._dimension(nouns) == {base: 1}]
            if law.kind == "product" and prices and counts and base != "money":
                self.units[prices[0]] += counts[0][:1]
                return True
        return False

    def _widen(self, balance: Mapping[str, int], excess: Dimension) -> bool:
        """Give a plain amount the divisor of what it is added to, or drop one that nothing uses."""
        for base, power in excess.items():
            for name, nouns in self.units.items():
                lacks = nouns and base not in self._dimension(nouns)
                if lacks and balance.get(name, 0) * power > 0 and len(balance) == 2:
                    self.units[name] += (self._noun(base),)
                    return True
        for base in excess:
            for name, nouns in self.units.items():
                kept = [noun for noun in nouns[1:] if base not in self._dimension((noun,))]
                if len(kept) < len(nouns[1:]):
                    self.units[name] = (nouns[0], *kept)
                    return True
        return False

    def _merge(self, first: str, second: str) -> bool:
        general = first if first in self.units[self._goal] else second
        return self._rename({first, second}, general if may_be(first, second) else "thing")

    def _rename(self, old: set[str], new: str) -> bool:
        for name, nouns in self.units.items():
            self.units[name] = tuple(new if noun in old else noun for noun in nouns)
        return True

    def _dimension(self, nouns: Nouns) -> Dimension:
        return dict(sorted(self._read("/".join(nouns)).dimension))

    def _noun(self, base: str) -> str:
        """A noun that the story already has for a base dimension."""
        nouns = (noun.partition("^")[0] for unit in self.units.values() for noun in unit)
        return next((noun for noun in nouns if self._dimension((noun,)) == {base: 1}), "thing")

    def _nouns(self, dimension: Dimension) -> Nouns:
        for nouns in self.units.values():
            if dimension and nouns and self._dimension(nouns) == dimension:
                return nouns
        written = {b: self._noun(b) + f"^{abs(p)}" * (abs(p) > 1) for b, p in dimension.items()}
        heads = [written[base] for base, power in dimension.items() if power > 0]
        return (*(heads[:1] or ["number"]), *(written[b] for b, p in dimension.items() if p < 0))


def _total(parts: Iterable[tuple[Dimension, int]]) -> Dimension:
    total: Counter[str] = Counter()
    for dimension, power in parts:
        total.update({base: own * power for base, own in dimension.items()})
    return {base: power for base, power in total.items() if power}
