"""The equations of a record as the laws of a story, each one operation on named quantities."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from groundo.arithmetic.equations import evaluate
from groundo.solver.migration.glossary import CONSTANTS
from groundo.solver.migration.record import Equation, Record, Written, names_in

_WHOLES = {"floor": "down", "ceiling": "up", "gcd": "gcd", "lcm": "lcm"}
_PICKS = {"max": "greatest", "min": "least", "median": "median"}
_CONVENTIONS = {
    ("year", "day"): 365,
    ("year", "week"): 52,
    ("month", "week"): 4,
    ("month", "day"): 30,
}
GROUPS = {
    "pair": 2,
    "couple": 2,
    "duo": 2,
    "trio": 3,
    "quartet": 4,
    "quintet": 5,
    "sextet": 6,
    "half-dozen": 6,
    "octet": 8,
    "dozen": 12,
    "baker's dozen": 13,
    "one": 1,
}
"""The sizes of groups, which version 1 converted as if they were measures."""


class Untold(Exception):
    """No story says what the record says."""


class Law(NamedTuple):
    """`(kind result how term ...)`. In a change, `losses` are the terms that are taken away."""

    kind: str
    result: str
    terms: tuple[str, ...]
    how: str = ""
    losses: tuple[str, ...] = ()


class Known(NamedTuple):
    """A number that the record's laws supplied. With no `unit`, the laws must give it one."""

    value: Fraction
    why: str
    unit: tuple[str, ...] = ()


class Laws:
    """`laws` and `knowns` say what a record's equations do. Amounts that it equates are merged."""

    def __init__(self, record: Record, pure: set[str], differences: set[str]) -> None:
        self.laws: list[Law] = []
        self.knowns: dict[str, Known] = {}
        self._record, self._pure, self._differences = record, pure, differences
        self._fresh = (f"q{number}" for number in count(1))
        self._amounts = record.amounts.values()
        self._merged: dict[str, str] = {}
        equations = [e for e in record.equations if e.right != ("abs", e.left) and self._is_real(e)]
        for self._equation in equations:
            left, right = (
                self._plain(side) for side in (self._equation.left, self._equation.right)
            )
            self._equate(self._named(left), right)

    def name(self, amount: str) -> str:
        """The name under which an amount stands in the laws."""
        while amount in self._merged:
            amount = self._merged[amount]
        return amount

    def _is_real(self, equation: Equation) -> bool:
        """Whether it says more than that two names are one amount. If it does not, merge them."""
        if set(names_in(("=", equation.left, equation.right))) - set(self._record.amounts):
            raise Untold
        sides = [_without_measures(side) for side in (equation.left, equation.right)]
        if not all(isinstance(side, str) for side in sides):
            return True
        kept, gone = sorted((self.name(str(side)) for side in sides), key=self._rank)
        if kept != gone and self._rank(gone) > 1:
            self._merged[gone] = kept
        return kept != gone and gone not in self._merged

    def _rank(self, name: str) -> int:
        amount = self._record.amounts[name]
        return 0 if amount.given else 1 if name == self._record.goal else 2 if amount.kind else 3

    def _plain(self, written: Written) -> Written:
        """The expression with merged names, and with no conversion that the kernel makes itself."""
        written = _without_measures(written)
        if not isinstance(written, tuple):
            return self.name(written) if isinstance(written, str) else written
        if written[0] == "convert":
            return self._converter(*map(str, written[1:]))
        return (written[0], *map(self._plain, written[1:]))

    def _converter(self, source: str, target: str) -> Written:
        for large, small in ((source, target), (target, source)):
            size = GROUPS.get(large) if small == "one" else _CONVENTIONS.get((large, small))
            if size:
                unit = ("thing" if small == "one" else small, large)
                name = self._known(Fraction(size), f"a {large} has {size} {unit[0]}s", unit)
                return name if large == source else ("/", Fraction(1), name)
        raise Untold

    def _known(self, value: Fraction, why: str = "", unit: tuple[str, ...] = ()) -> str:
        name = next(self._fresh)
        self.knowns[name] = Known(value, why or f"the law of {self._equation.law} has it", unit)
        return name

    def _named(self, written: Written) -> str:
        if isinstance(written, Fraction):
            if written != 1 and abs(written) not in CONSTANTS.get(self._equation.law, ()):
                raise Untold
            return self._known(written)
        if isinstance(written, tuple):
            self._equate(name := next(self._fresh), written)
            return name
        return written

    def _add(self, kind: str, result: str, terms: Sequence[Written], how: str = "") -> None:
        names: list[str] = []
        for term in map(self._named, terms):
            repeats = kind != "product" and term in names
            names.append(self._named(("+", term)) if repeats else term)
        self.laws.append(Law(kind, result, tuple(names), how))

    def _equate(self, result: str, written: Written) -> None:
        match written:
            case ("+" | "-", *_):
                self._sum(result, list(_signed(written, 1)))
            case ("*" | "/", *_):
                self._product(result, list(_powers(written, 1)))
            case ("abs", inner):
                values = {self.name(a.name): a.value or Fraction(0) for a in self._amounts}
                self._equate(result, ("-", inner) if (evaluate(inner, values) or 0) < 0 else inner)
            case ("mean", *terms):
                size = self._known(Fraction(len(terms)), "so many values are listed", ("number",))
                self._add("product", self._named(("+", *terms)), (result, size))
            case ("mod", ("-", whole), size):
                whole, size = self._named(whole), self._named(size)
                self._add("sum", self._named(_multiple("ceiling", whole, size)), (whole, result))
            case ("mod", whole, size):
                whole, size = self._named(whole), self._named(size)
                self._add("sum", whole, (_multiple("floor", whole, size), result))
            case (str(operator), *terms) if terms and operator in (*_WHOLES, *_PICKS):
                kind = "whole" if operator in _WHOLES else "pick"
                self._add(kind, result, terms, (_WHOLES | _PICKS)[operator])
            case tuple():
                raise Untold
            case _:
                self._add("sum", result, [written])

    def _sum(self, result: str, signed: list[tuple[Written, int]]) -> None:
        added = [term for term, sign in signed if sign > 0]
        taken = [term for term, sign in signed if sign < 0]
        gaps = [place for place, (term, _) in enumerate(signed) if term in self._differences]
        if not added:
            raise Untold
        if len(signed) == 2 and len(gaps) == 1 and signed[1 - gaps[0]][1] > 0:
            (gap, sign), (base, _) = signed[gaps[0]], signed[1 - gaps[0]]
            self._add("compare", result, (base, gap), "more" if sign > 0 else "less")
        elif result in self._differences and len(added) == len(taken) == 1:
            self._add("compare", self._named(added[0]), (taken[0], result), "more")
        elif self._equation.law == "conservation" and len(signed) > 1:
            self._change(result, [*map(self._named, added)], [*map(self._named, taken)])
        elif not taken:
            self._add("sum", result, added)
        else:
            whole = self._named(added[0] if len(added) == 1 else ("+", *added))
            self._add("sum", whole, (*taken, result))

    def _change(self, end: str, added: list[str], taken: list[str]) -> None:
        """The start is what was held; with nothing held, the first gain stands for it."""
        held = {self.name(a.name) for a in self._amounts if a.kind == "state"}
        start = next((name for name in added if name in held), added[0])
        events = sorted((name for name in (*added, *taken) if name != start), key=self._place)
        self.laws.append(Law("change", end, (start, *events), "", tuple(taken)))

    def _place(self, name: str) -> int:
        amount = self._record.amounts.get(name)
        return amount.span[0] if amount else len(self._record.text)

    def _product(self, result: str, powers: list[tuple[Written, int]]) -> None:
        if self._equation.law == "percentage":  # The unit `percent` takes the place of the 100.
            powers = [(term, power) for term, power in powers if term != 100]
        above = [term for term, power in powers if power > 0 and term != 1]
        below = [term for term, power in powers if power < 0]
        if below:
            whole = self._named(above[0] if len(above) == 1 else ("*", *above))
            if self._equation.law == "percentage" and len(below) == 1:
                return self._add("compare", whole, (below[0], result), "times")
            return self._product(whole, [(term, 1) for term in (result, *below)])
        for factor in above if len(above) > 1 else ():
            rest = list(above)
            rest.remove(factor)
            base = rest[0] if len(rest) == 1 else ("*", *rest)
            match factor:
                case ("+", 1, ("-", by)) if by in self._pure:
                    return self._add("compare", result, (base, by), "less")
                case ("+", 1, by) if by in self._pure:
                    return self._add("compare", result, (base, by), "more")
                case str() if factor in self._pure:
                    return self._add("compare", result, (base, factor), "times")
        return self._add("product", result, above or [Fraction(1)])


def _multiple(rounding: str, whole: str, size: str) -> Written:
    return "*", (rounding, ("/", whole, size)), size


def _without_measures(written: Written) -> Written:
    """A product less its exact conversions."""
    if not isinstance(written, tuple) or written[0] != "*":
        return written
    factors = [_without_measures(f) for f in written[1:] if not _converts_exactly(f)]
    return factors[0] if len(factors) == 1 else ("*", *factors)


def _converts_exactly(written: Written) -> bool:
    if not isinstance(written, tuple) or written[0] != "convert":
        return False
    if len(written) != 3:
        raise Untold
    units = written[1:]
    return "one" not in units and units not in _CONVENTIONS and units[::-1] not in _CONVENTIONS


def _signed(written: Written, sign: int) -> Iterator[tuple[Written, int]]:
    if isinstance(written, tuple) and written[0] in ("+", "-"):
        for term in written[1:]:
            yield from _signed(term, -sign if written[0] == "-" else sign)
    elif isinstance(written, Fraction) and written < 0:
        yield -written, -sign
    else:
        yield written, sign


def _powers(written: Written, power: int) -> Iterator[tuple[Written, int]]:
    if isinstance(written, tuple) and written[0] in ("*", "/"):
        for place, term in enumerate(written[1:]):
            yield from _powers(term, -power if place and written[0] == "/" else power)
    else:
        yield written, power
