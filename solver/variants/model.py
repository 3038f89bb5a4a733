"""The arithmetic of a solved problem, which new numbers must fit."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations

from groundo.arithmetic.equations import Equation, Expression, evaluate
from groundo.solver.kernel import Judgement
from groundo.solver.kernel.laws import solve

Values = Mapping[str, Fraction]
"""For some of a story's givens, the value of the numeral that states each."""


class Model:
    """A story's laws, with the values of its numerals left open.

    `unused` are the numbers set aside that the text may relate to the used ones. `nouns` tells what
    the numeral of each given counts.
    """

    def __init__(
        self, found: Judgement, unused: Sequence[Fraction], nouns: Mapping[str, str]
    ) -> None:
        self._found = found
        self._given = numerals_of(found)
        self._stated = {
            form.name: found.values[form.name] * found.units[form.name].size
            for form in found.story.declarations
            if form.name in self._given or form.kind == "known"
        }
        self._ties = list(_ties(unused, self._given))
        self._stocks = list(_stocks(found, self._given, nouns))

    def answer(self, changes: Values) -> Fraction | None:
        """The answer after these changes; None if any amount would be unlike what it was."""
        found, given = self._found, {**self._given, **changes}
        if any(given[taken] > given[held] for taken, held in self._stocks):
            return None
        if len(set(given.values())) < len(set(self._given.values())):
            return None  # A ratio of 3:3 makes a poor problem.
        if any(evaluate(whole, given) != evaluate(parts, given) for whole, parts in self._ties):
            return None
        scaled = {name: self._stated[name] * changes[name] / self._given[name] for name in changes}
        goal = found.story.ask.name
        solved = solve(found.story.laws, found.units, self._stated | scaled, goal)
        values = {
            n: solved.values[n] / found.units[n].size for n in found.values if n in solved.values
        }
        alike = all(_alike(old, values.get(name)) for name, old in found.values.items())
        return values[goal] if alike and not solved.conflicts else None


def numerals_of(found: Judgement) -> dict[str, Fraction]:
    """The value of each quantity's numeral, as the text writes it."""
    return {
        form.name: quote.numeral.value
        for form, quote in found.quotes.items()
        if form.name and quote.numeral and quote.numeral.value is not None
    }


def _stocks(found: Judgement, given: Values, nouns: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each loss, with an amount of the same things that covered it and must still do so.

    The story of a total does not see that 8 of 7 kittens were sold.
    """
    laws = found.story.laws
    lost = {
        term for law in laws for term, sign in zip(law.terms, law.signs, strict=False) if sign < 0
    }
    lost |= {term for law in laws if law.kind == "sum" and law.result in lost for term in law.terms}
    for taken in nouns:
        for held in nouns if taken in lost else ():
            if held not in lost and nouns[taken] == nouns[held] and given[taken] <= given[held]:
                yield taken, held


def _ties(unused: Sequence[Fraction], given: Values) -> Iterator[Equation]:
    """Each sum or product that links used numbers with unused ones. The story may rely on it."""
    terms: list[Expression] = [*given, *(value for value in unused if value != 1)]
    for trio in combinations(terms, 3):
        if isinstance(trio[0], str) and not isinstance(trio[2], str):
            for place, whole in enumerate(trio):
                for operator in "+*":
                    parts = (operator, *trio[:place], *trio[place + 1 :])
                    if evaluate(parts, given) == evaluate(whole, given):
                        yield whole, parts


def _alike(old: Fraction, new: Fraction | None) -> bool:
    """It keeps its sign. What was whole stays whole, and whole cents stay whole cents."""
    if new is None or (old > 0, old < 0) != (new > 0, new < 0):
        return False
    return all((new * n).denominator == 1 for n in (1, 100) if (old * n).denominator == 1)
