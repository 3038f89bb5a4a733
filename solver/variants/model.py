"""The arithmetic of a solved problem, which new numbers must fit."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations, permutations

from groundo.arithmetic import extract_numbers
from groundo.arithmetic.equations import Equation, Expression, evaluate, solve_equations
from groundo.solver.expressions import numeric
from groundo.solver.findings import Span
from groundo.solver.proof import Proof

Values = Mapping[str, Fraction]
"""A value for each of some of a proof's amounts."""

_UNRELATED = ("article", "label", "other-kind")
_LOSSES = ("subtract", "transfer")


class Model:
    """A proof's equations, with the given values left open."""

    def __init__(self, proof: Proof) -> None:
        self._goal = proof.goal
        self._laws = [(numeric(law.left), numeric(law.right)) for law in proof.laws]
        self._old = {a.name: a.value for a in proof.amounts if a.value is not None}
        self._given = {
            a.name: self._old[a.name] for a in proof.amounts if a.claim and "value" in a.claim
        }
        self._laws += _ties(list(related_asides(proof).values()), self._given)
        self._stocks = list(_stocks(proof))

    def answer(self, changes: Values) -> Fraction | None:
        """The answer after these changes; None if any amount would be unlike what it was."""
        given = {**self._given, **changes}
        if any(given[taken] > given[held] for taken, held in self._stocks):
            return None
        if len(set(given.values())) < len(set(self._given.values())):
            return None  # A ratio of 3:3 makes a poor problem.
        solved = solve_equations([*given.items(), *self._laws])
        alike = all(_alike(old, solved.values.get(name)) for name, old in self._old.items())
        return solved.values[self._goal] if alike and not solved.conflicts else None


def related_asides(proof: Proof) -> dict[Span, Fraction]:
    """The unused numbers that the story may relate to the used ones."""
    spans = {aside.span for aside in proof.asides if aside.reason not in _UNRELATED}
    numbers = extract_numbers(proof.text)
    return {n.source_span: n.canonical for n in numbers if n.source_span in spans}


def _stocks(proof: Proof) -> Iterator[tuple[str, str]]:
    """Each loss, with an amount of the same things that covered it and must still do so.

    The proof of a total does not see that 8 of 7 kittens were sold.
    """
    counts = [
        (a, a.claim["kind"] in _LOSSES, str(a.claim["unit"][1]).lower().removesuffix("s"))
        for a in proof.amounts
        if a.claim and "value" in a.claim and len(a.claim.get("unit", ())) > 1
    ]
    for (taken, lost, noun), (held, gone, other) in permutations(counts, 2):
        if lost and not gone and noun == other and (taken.value or 0) <= (held.value or 0):
            yield taken.name, held.name


def _ties(unused: list[Fraction], given: Values) -> Iterator[Equation]:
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
