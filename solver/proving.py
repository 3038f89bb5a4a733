"""From a derivation to the proof that records it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, product
from string import ascii_lowercase

from groundo.arithmetic import extract_numbers
from groundo.relations.terms import Term, order_key
from groundo.solver.derivation import ROUNDED, Derivation
from groundo.solver.expressions import renamed
from groundo.solver.proof import Amount, Aside, Law, Proof
from groundo.solver.story import Story, head_of
from groundo.solver.wording import describe, phrase_span, unit_of


def prove(derivation: Derivation) -> Proof:
    """The proof of a derivation that has an answer, with amounts lettered in the text's order."""

    def place(variable: str) -> tuple[object, ...]:
        amount = derivation.amounts[variable]
        return (
            amount not in derivation.admitted,
            variable == ROUNDED,
            head_of(amount),
            order_key(amount),
        )

    story, goal = derivation.story, derivation.goal
    names = dict(zip(sorted(derivation.amounts, key=place), _letters(), strict=False))
    amounts = tuple(_amount(derivation, variable, name) for variable, name in names.items())
    laws = tuple(
        Law(
            s.law,
            renamed(s.left, names.__getitem__),
            renamed(s.right, names.__getitem__),
            s.assumptions,
        )
        for s in derivation.statements
        if s.law != "given"
    )
    taken = tuple(str(name) for (name,) in story.session.rows("assumed-throughout", None))
    laws = (replace(laws[0], assumptions=(*laws[0].assumptions, *taken)), *laws[1:])
    verbs = {
        (
            " ".join(str(claim[r][1]).lower() for r in ("verb", "particle") if r in claim),
            claim["kind"],
        )
        for amount in amounts
        if (claim := amount.claim) and claim["kind"] != "event" and claim["verb"] != ("unspoken",)
    }
    unit = unit_of(story, derivation.amounts[goal])
    asides = tuple(_asides(story, amounts))
    answer = derivation.values[goal]
    return Proof(story.text, answer, unit, names[goal], amounts, laws, asides, tuple(sorted(verbs)))


def _letters() -> Iterator[str]:
    return ("".join(name) for size in count(1) for name in product(ascii_lowercase, repeat=size))


def _amount(derivation: Derivation, variable: str, name: str) -> Amount:
    story, amount = derivation.story, derivation.amounts[variable]
    description, value = describe(story, amount), derivation.values.get(variable)
    span = phrase_span(story, amount)
    if variable == ROUNDED:
        return Amount(name, f"whole {description}", value, span)
    admission = derivation.admitted.get(amount)
    notes = tuple(
        f"hazard {hazard} discharged: {why}"
        for hazard, why in story.all(story.the(amount, "numeral"), "discharged")
    )
    return Amount(name, description, value, span, admission.claim if admission else None, notes)


def _asides(story: Story, amounts: tuple[Amount, ...]) -> Iterator[Aside]:
    claimed = [a.claim["numeral"][2:] for a in amounts if a.claim and "value" in a.claim]
    reasons: dict[Term, str] = {}
    for amount, reason in story.session.rows("set-aside", None, None):
        reasons.setdefault(story.the(amount, "numeral"), reason)
    for number in extract_numbers(story.text):
        start, end = number.source_span
        if number.surface_kind != "ordinal" and not any(start <= at < end for at, _ in claimed):
            yield Aside((start, end), number.source_surface, reasons.get(start, "label"))
