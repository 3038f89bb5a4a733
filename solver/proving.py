"""From a derivation to the record that is migrated to its story."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, product
from string import ascii_lowercase

from groundo.arithmetic import extract_numbers
from groundo.relations.terms import Term, order_key
from groundo.solver.derivation import ROUNDED, Derivation
from groundo.solver.descriptions import describe, phrase_span, unit_of
from groundo.solver.expressions import renamed
from groundo.solver.migration.record import Amount, Equation, Record, Span
from groundo.solver.story import Story, head_of


def prove(derivation: Derivation) -> Record:
    """The record of a derivation that has an answer, with amounts lettered in the text's order."""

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
        Equation(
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
    unit = unit_of(story, derivation.amounts[goal])
    named = {amount.name: amount for amount in amounts}
    return Record("", story.text, unit, names[goal], named, laws, dict(_asides(story, amounts)))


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
    if admission is None:
        return Amount(name, description, value, span, notes)
    claim = admission.claim
    slots = {role: slot for role, slot in claim.items() if isinstance(slot, tuple)}
    roles = {role: slot[-2:] for role, slot in slots.items() if len(slot) > 1}
    return Amount(name, description, value, span, notes, claim["kind"], "value" in claim, roles)


def _asides(story: Story, amounts: tuple[Amount, ...]) -> Iterator[tuple[Span, str]]:
    claimed = [amount.roles["numeral"] for amount in amounts if amount.given]
    reasons: dict[Term, str] = {}
    for amount, reason in story.session.rows("set-aside", None, None):
        reasons.setdefault(story.the(amount, "numeral"), reason)
    for number in extract_numbers(story.text):
        start, end = number.source_span
        if number.surface_kind != "ordinal" and not any(start <= at < end for at, _ in claimed):
            yield (start, end), reasons.get(start, "label")
