"""Costs: how surprising a word or a production is, in tenths of a bit, from counts.

It is exact, so a cost is the same on every machine.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import floor, log2
from pathlib import Path
from sys import intern
from typing import Final

from mypy_extensions import mypyc_attr

from groundo.grammar import __file__ as _PACKAGE
from groundo.grammar.categories import Category, Signature, Values
from groundo.grammar.productions import Child, Production

BIT: Final = 10
"""The cost of one bit of surprise."""

PENALTIES = {"plain": 0, "marked": 4 * BIT, "lax": 8 * BIT}
"""What a production's usage adds to the cost that its count gives it."""

OPEN_WORDS = 20_000
"""How many words share the chance that an open class shows a word not yet counted."""

_DOUBT = {"slot": 3, "frame": 2}
"""How many times Witten and Bell's share the unseen gets, in tables that parses alone fill."""

_TRUST = 8
"""One part in so many of a place's chance follows the whole grammar's counts and not its own."""

COUNTS = Path(_PACKAGE).with_name("counts.tsv")  # A compiled module's own `__file__` is unsound.

Counts = Mapping[tuple[str, str, str], int]
"""How often each outcome was seen, by table and context:

    production  category name    production name
    slot        production/place profile of the category that fills it
    profile     category name    profile
    tag         category name    tag
    word        name/tag         word, in lower case
    lemma       category name    lemma
    frame       verb lemma       frame
    case        name or other    upper or lower, for a word that does not begin its sentence
"""


@lru_cache(maxsize=1 << 13)
def surprise(part: int, total: int) -> int:
    """The cost of the probability `part / total`.

    >>> surprise(1, 8)
    30
    """
    estimate = BIT * (log2(total) - log2(part))
    if 1e-6 < estimate % 1 < 1 - 1e-6 and estimate > -200:  # No rounding error can then matter.
        return floor(estimate)
    return int.bit_length((total**BIT << 200) // part**BIT) - 201


def read_counts(path: Path = COUNTS) -> Counts:
    """The counts of a file whose lines are table, context, outcome and count."""
    lines = path.read_text(encoding="utf-8").split("\n")
    rows = (line.split("\t") for line in lines if line and not line.startswith("#"))
    return {(table, context, outcome): int(count) for table, context, outcome, count in rows}


@mypyc_attr(serializable=True)
class _Table:
    """The counts of one table in one context. An unseen outcome gets Witten and Bell's share."""

    def __init__(self, counts: dict[str, int], doubt: int) -> None:
        self.counts = counts
        self.novel = (len(counts) + 1) * doubt
        self.total = sum(counts.values())

    def chance(self, outcome: str, part: int, whole: int) -> tuple[int, int]:
        """The chance of an outcome as a ratio, if it was `part / whole` before any count."""
        seen = self.counts.get(outcome, 0)
        return seen * whole + self.novel * part, (self.total + self.novel) * whole


@mypyc_attr(serializable=True)
class Costs:
    """Smoothed estimates from counts."""

    def __init__(self, counts: Counts) -> None:
        self._counts: dict[tuple[str, str], dict[str, int]] = {}
        self._tables: dict[tuple[str, str], _Table] = {}
        self._counted: dict[str, list[tuple[dict[str, Values], int]]] = {}
        self._fitting: dict[str, int] = {}
        self._fits: dict[tuple[str, str], int] = {}
        for (table, context, outcome), count in counts.items():
            self._counts.setdefault((intern(table), context), {})[intern(outcome)] = count
        self._cases = {
            of: [surprise(*self._table("case", of).chance(it, 1, 2)) for it in ("lower", "upper")]
            for of in ("name", "other")
        }

    def count(self, table: str, context: str, outcome: str) -> int:
        """How often the outcome was seen."""
        return self._table(table, context).counts.get(outcome, 0)

    def _table(self, table: str, context: str) -> _Table:
        if (known := self._tables.get(key := (table, context))) is None:
            known = _Table(self._counts.get(key, {}), _DOUBT.get(table, 1))
            if known.counts:  # There is no end to the others.
                self._tables[key] = known
        return known

    def productions(self, productions: Sequence[Production]) -> dict[Production, int]:
        """The cost of each production, among those that make the same kind of phrase."""
        rivals = Counter(parent for parent, _ in {(p.parent.name, p.name) for p in productions})
        costs = {}
        for production in productions:
            parent = production.parent.name
            chance = self._table("production", parent).chance(production.name, 1, rivals[parent])
            costs[production] = surprise(*chance) + PENALTIES[production.usage]
        return costs

    def fit(self, child: Child, category: Category, signature: Signature) -> int:
        """How much rarer a category is in this place than elsewhere; negative if commoner."""
        name, profile = category.name, category.profile
        if (cost := self._fits.get((child.slot, profile))) is None:
            anywhere = self.count("profile", name, profile) + 1
            allowed = max(self.allowed(child, signature), anywhere)
            part, total = self._table("slot", child.slot).chance(profile, anywhere, allowed)
            part, total = (_TRUST - 1) * part * allowed + anywhere * total, _TRUST * total * allowed
            everything = self._table("profile", name).total + 1
            cost = self._fits[child.slot, profile] = surprise(part * everything, total * anywhere)
        return cost

    def allowed(self, child: Child, signature: Signature) -> int:
        """How many of all the phrases counted could have stood in this place."""
        if child.slot not in self._fitting:
            name, count = child.pattern.name, 1
            if name not in self._counted:
                self._counted[name] = [
                    (signature.from_profile(name, profile), seen)
                    for profile, seen in self._table("profile", name).counts.items()
                ]
            for features, seen in self._counted[name]:
                if all(
                    features.get(key, values) & values for key, values in child.pattern.required
                ):
                    count += seen
            self._fitting[child.slot] = count
        return self._fitting[child.slot]

    def word(self, name: str, tag: str, word: str, lemma: str, rivals: int = OPEN_WORDS) -> int:
        """The cost of a word given its class, which has about `rivals` members."""
        prior = self._table("lemma", name).chance(lemma, 1, rivals)
        inflection = surprise(*self._table("tag", name).chance(tag, 1, 2))
        return inflection + surprise(*self._table("word", f"{name}/{tag}").chance(word, *prior))

    def classes(self) -> dict[str, int]:
        """The cost of each class of words, among all words."""
        totals = {name: sum(it.values()) for (of, name), it in self._counts.items() if of == "tag"}
        return {name: surprise(count, sum(totals.values())) for name, count in totals.items()}

    def frame(self, lemma: str, frame: str, frames: int) -> int:
        """The cost of a frame, for a verb that has so many `frames`."""
        return surprise(*self._table("frame", lemma).chance(frame, 1, frames))

    def case(self, name: str, upper: bool) -> int:
        """The cost of a capital, or of its absence, inside a sentence."""
        return self._cases["name" if name in ("name", "title", "letter") else "other"][upper]
