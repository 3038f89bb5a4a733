"""The proof checker. It knows the firewall, numbers and arithmetic, and no reading rule."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

from groundo.arithmetic import extract_numbers
from groundo.arithmetic.equations import OPERATORS, Equation, evaluate, solve_equations, unknowns
from groundo.relations import Features, built_in_firewall
from groundo.solver.expressions import Written, conversions, names_unit, numeric
from groundo.solver.findings import Span
from groundo.solver.glossary import entries
from groundo.solver.numerals import hazardous_numerals
from groundo.solver.proof import Amount, Law, Proof, canonical
from groundo.solver.shapes import check_shape

_OPERANDS = {"-": 1, "floor": 1, "ceiling": 1, "abs": 1, "/": 2, "mod": 2}


@dataclass(frozen=True)
class Verdict:
    """True if the proof holds. Otherwise `step` names the first that fails, and `message` says why.

    `foreign_verbs` are the registrations, as `(words, kind)`, that the proof needs and that are
    not built in. It holds only for someone who accepts them.
    """

    step: str | None
    message: str
    foreign_verbs: tuple[tuple[str, str], ...] = ()

    def __bool__(self) -> bool:
        return self.step is None


class _Failure(Exception):
    """Its arguments are the step and what is wrong with it."""


def verify(text: str, proof: Proof | Mapping[str, Any] | str | None) -> Verdict:
    """Replay a proof, or its JSON, against a text. It certifies grounding and arithmetic."""
    try:
        read = proof if isinstance(proof, Proof) else Proof.from_json(proof or "null")
    except ValueError as error:
        return Verdict("format", str(error))
    try:
        if read.text != text:
            raise _Failure("text", "the proof is about another text")
        foreign = sorted({verb for amount in read.amounts for verb in _ground(read, amount)})
        _account(read)
        _conclude(read, [_equation(read, n, law) for n, law in enumerate(read.laws, 1)])
        if not isinstance(proof, Proof):
            _compare(read, json.loads(proof) if isinstance(proof, str) else proof)
    except _Failure as failure:
        return Verdict(*failure.args)
    return Verdict(None, "the proof holds", tuple(foreign))


def _ground(proof: Proof, amount: Amount) -> Iterator[tuple[str, str]]:
    """Put a claim to the firewall. Yield its verb if only the proof's registration admits it."""
    step, claim = f"amount {amount.name}", amount.claim
    if not 0 <= amount.span[0] < amount.span[1] <= len(proof.text):
        raise _Failure(step, "its span is not in the text")
    if claim is None:
        return
    if not all(isinstance(claim.get(slot), tuple) for slot in ("within", "numeral", "verb")):
        raise _Failure(step, "its claim has no spans")
    if claim.get("value", amount.value) != amount.value:
        raise _Failure(step, "its value is not the one that its words give")
    try:
        failed = built_in_firewall().violations(("candidate", Features(claim, source=proof.text)))
    except (ValueError, TypeError) as error:
        raise _Failure(step, f"its claim is malformed: {error}") from None
    if not failed and not all(
        map(partial(_whole_words, proof.text), (amount.span, claim["within"]))
    ):
        raise _Failure(step, "its span cuts a word")
    if failed == ("verb_kind",):
        words = " ".join(
            str(claim[role][1]).lower() for role in ("verb", "particle") if role in claim
        )
        if (words, claim["kind"]) in proof.verbs:
            yield words, claim["kind"]
            return
    if failed:
        raise _Failure(step, f"the firewall rejects its {', '.join(failed)}")


def _whole_words(text: str, span: Span) -> bool:
    start, end = span
    cut = any(0 < at < len(text) and text[at - 1 : at + 1].isalpha() for at in span)
    return not cut and text[start:end] == text[start:end].strip()


def _account(proof: Proof) -> None:
    """Each numeral of the text is claimed once, or set aside."""
    claimed = [a.claim["numeral"][2] for a in proof.amounts if a.claim and "value" in a.claim]
    if len(set(claimed)) < len(claimed):
        raise _Failure("amounts", "two amounts claim the same numeral")
    if unsafe := hazardous_numerals(proof.text):
        raise _Failure("asides", f'"{unsafe[0].source_surface}" is no safe quantity')
    unclaimed = [
        (number.source_span, number.source_surface)
        for number in extract_numbers(proof.text)
        if number.surface_kind != "ordinal" and not set(range(*number.source_span)) & set(claimed)
    ]
    if unclaimed != [(aside.span, aside.words) for aside in proof.asides]:
        raise _Failure("asides", "they are not the numerals that the proof leaves unused")
    if any(aside.reason not in entries("aside") for aside in proof.asides):
        raise _Failure("asides", "one gives no known reason")


def _equation(proof: Proof, number: int, law: Law) -> Equation:
    """A law's equation, if it is well formed and true of the proof's values."""
    step, values = f"law {number}", {amount.name: amount.value for amount in proof.amounts}
    if law.law not in entries("law") or set(law.assumptions) - set(entries("assumption")):
        raise _Failure(step, "it names an unknown law or assumption")
    allowed = entries("law")[law.law][1]
    try:
        for leaf in (*_leaves(law.left), *_leaves(law.right)):
            if leaf not in values and (isinstance(leaf, str) or abs(leaf) not in allowed):
                raise ValueError(f"{leaf} comes neither from the text nor from the law")
        equation = numeric(law.left), numeric(law.right)
        for units in (*conversions(law.left), *conversions(law.right)):
            if not any(names_unit(proof.text, unit) for unit in units if unit != "one"):
                raise ValueError("it converts between units that the text does not name")
        check_shape(law, {amount.name: amount.claim for amount in proof.amounts})
    except (ValueError, TypeError, RecursionError) as error:
        raise _Failure(step, str(error)) from None
    known = {name: value for name, value in values.items() if value is not None}
    left, right = (evaluate(side, known) for side in equation)
    if set(unknowns(equation)) <= set(known) and (left is None or left != right):
        raise _Failure(step, "its two sides are not equal")
    return equation


def _leaves(written: Written) -> Iterator[Fraction | str]:
    if not isinstance(written, tuple):
        yield written
    elif written[0] != "convert":
        operator, *operands = written
        if operator not in OPERATORS or len(operands) != _OPERANDS.get(
            str(operator), len(operands)
        ):
            raise ValueError(f"{operator} is not an operation on {len(operands)} values")
        for operand in operands:
            yield from _leaves(operand)


def _conclude(proof: Proof, equations: list[Equation]) -> None:
    """The given values and the equations force every value, and the answer is the goal's."""
    given = [
        (a.name, Fraction(a.claim["value"]))
        for a in proof.amounts
        if a.claim and "value" in a.claim
    ]
    solved = solve_equations([*given, *equations])
    forced = solved.values
    if solved.conflicts:
        raise _Failure("laws", "they contradict each other")
    if proof.goal in dict(given):
        raise _Failure("answer", "the goal is one of the given amounts")
    for amount in proof.amounts:
        if forced.get(amount.name) != amount.value:
            raise _Failure(f"amount {amount.name}", "the equations do not force its value")
    if forced.get(proof.goal) != proof.answer:
        raise _Failure("answer", "it is not the value of the goal")
    mentioned = {name for equation in equations for name in unknowns(equation)}
    for name, _ in given:
        if name not in mentioned:
            raise _Failure(f"amount {name}", "it is claimed, and no law uses it")


def _compare(proof: Proof, stored: object) -> None:
    try:
        same = canonical(stored) == canonical(proof.to_json())
    except (TypeError, ValueError):
        same = False
    if not same:
        raise _Failure("digest", "the proof was altered after it was written")
