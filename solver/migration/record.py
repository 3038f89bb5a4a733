"""A proof of version 1 as it was stored, and as it was shown."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeAlias

from groundo.arithmetic.lexeme import Span
from groundo.display import Line, Section, Step, Steps, View
from groundo.solver.migration.glossary import ASIDES, ASSUMPTIONS, LAWS
from groundo.solver.wording import decimal

Written: TypeAlias = "Fraction | str | tuple[Written, ...]"
"""A number, an amount's name, `(OPERATOR, operand, ...)` or `("convert", FROM, TO)`."""

_NUMBER = re.compile(r"-?\d{1,4000}(/[1-9]\d{0,4000})?")
_DEEPEST = 60


@dataclass(frozen=True)
class Amount:
    """A variable. `value` is None if it cancels out.

    An amount with words of its own has a `kind`, such as "state" or "transfer", and the spans of
    its `roles`: its numeral, verb, actor, unit and so on. It is `given` if its numeral has a value.
    """

    name: str
    description: str
    value: Fraction | None
    span: Span
    notes: tuple[str, ...] = ()
    kind: str = ""
    given: bool = False
    roles: Mapping[str, Span] = field(default_factory=dict)


@dataclass(frozen=True)
class Equation:
    """`left = right`, by a named law that takes some things for granted."""

    law: str
    left: Written
    right: Written
    assumptions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Record:
    """`goal` names the amount that is asked for, and `asides` give each unused numeral's reason.

    `stored` is the whole of its JSON, by which records are compared.
    """

    stored: str
    text: str = field(compare=False)
    unit: str = field(compare=False)
    goal: str = field(compare=False)
    amounts: Mapping[str, Amount] = field(compare=False)
    equations: tuple[Equation, ...] = field(compare=False)
    asides: Mapping[Span, str] = field(compare=False)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Record:
        """Read it. What is malformed raises KeyError, TypeError, ValueError or the like."""
        return cls(
            json.dumps(dict(data)),
            stored_text(data["text"]),
            stored_text(data["unit"]),
            stored_text(data["goal"]),
            {amount.name: amount for amount in map(_amount, data["amounts"])},
            tuple(map(_equation, data["laws"])),
            {_span(aside["span"]): stored_text(aside["reason"]) for aside in data["asides"]},
        )

    def to_json(self) -> dict[str, Any]:
        """The stored form, unchanged."""
        return dict(json.loads(self.stored))

    @property
    def is_intact(self) -> bool:
        """Whether it matches its digest. That shows damage, and is no defence against forgery."""
        body = self.to_json()
        digest = body.pop("digest", None)
        spelled = json.dumps(body, sort_keys=True, separators=(",", ":"))
        return bool(digest == hashlib.sha256(spelled.encode()).hexdigest())

    def view(self) -> View:
        """One step for each amount and each equation, then what was assumed and set aside."""
        steps = [*map(self._amount_step, self.amounts.values()), *map(self._step, self.equations)]
        assumed = dict.fromkeys(name for each in self.equations for name in each.assumptions)
        notes = [Line(ASSUMPTIONS.get(name, name), label="Assumed") for name in assumed]
        notes += [
            Line(f'"{self.text[start:end]}": {ASIDES.get(reason, reason)}', "quiet", "Not used")
            for (start, end), reason in self.asides.items()
        ]
        return Section((Steps(self.text, steps), *notes))

    def _amount_step(self, amount: Amount) -> Step:
        statement = f"{amount.name}: {amount.description}"
        if not amount.kind:
            return Step(statement, details=amount.notes)
        given = f" = {decimal(amount.value)}" if amount.given and amount.value is not None else ""
        asked = " (asked)" if amount.name == self.goal else ""
        spans = sorted({amount.span, amount.roles.get("verb", amount.span)})
        kind = amount.kind.replace("_", " ")
        return Step(f"{statement}{given}{asked} [{kind}]", spans, amount.notes)

    def _step(self, equation: Equation) -> Step:
        sides = equation.left, equation.right
        values = {a.name: decimal(a.value) for a in self.amounts.values() if a.value is not None}
        named = set(names_in(("=", *sides)))
        return Step(
            f"{' = '.join(_spelled(side, {}) for side in sides)},"
            f" since {LAWS.get(equation.law, equation.law)}",
            details=(" = ".join(_spelled(side, values) for side in sides),),
            uses=[number for number, name in enumerate(self.amounts, 1) if name in named],
        )


def names_in(written: Written) -> list[str]:
    """The amounts of an expression, from left to right."""
    if not isinstance(written, tuple):
        return [written] if isinstance(written, str) else []
    return [] if written[0] == "convert" else [n for part in written[1:] for n in names_in(part)]


def _spelled(written: Written, values: Mapping[str, str], nested: bool = False) -> str:
    if not isinstance(written, tuple):
        return values.get(written, written) if isinstance(written, str) else decimal(written)
    operator, *operands = written
    if operator == "convert":
        return f"[{' per '.join(map(str, operands[::-1]))}]"
    tight = operator in ("-", "*", "/")
    parts = [_spelled(operand, values, tight) for operand in operands]
    if operator == "-":
        return f"-{''.join(parts)}"
    if operator not in ("+", "*", "/"):
        return f"{operator}({', '.join(parts)})"
    text = {"+": " + ", "*": " × ", "/": " ÷ "}[str(operator)].join(parts).replace(
        "+ -", "- "
    ) or "0"
    return f"({text})" if nested else text


def stored_text(data: object) -> str:
    """A string of stored JSON."""
    if not isinstance(data, str):
        raise TypeError(f"{type(data).__name__} stands where text should")
    return data


def stored_number(data: object) -> Fraction:
    """An exact value of stored JSON."""
    if not _NUMBER.fullmatch(stored_text(data)):
        raise ValueError("a value is not a whole number or a fraction")
    return Fraction(stored_text(data))


def _amount(data: Mapping[str, Any]) -> Amount:
    claim = data["claim"] or {}
    slots = {role: slot for role, slot in claim.items() if isinstance(slot, list)}
    return Amount(
        stored_text(data["name"]),
        stored_text(data["description"]),
        None if data["value"] is None else stored_number(data["value"]),
        _span(data["span"]),
        tuple(map(stored_text, data["notes"])),
        stored_text(claim["kind"]) if claim else "",
        "value" in claim,
        {role: _span(slot[-2:]) for role, slot in slots.items() if len(slot) > 1},
    )


def _equation(data: Mapping[str, Any]) -> Equation:
    left, right = map(_written, data["equation"])
    assumptions = tuple(map(stored_text, data["assumptions"]))
    return Equation(stored_text(data["law"]), left, right, assumptions)


def _written(data: object, depth: int = 0) -> Written:
    if depth > _DEEPEST:
        raise ValueError("an equation is nested too deeply")
    if isinstance(data, list):
        return (stored_text(data[0]), *(_written(part, depth + 1) for part in data[1:]))
    return stored_number(data) if _NUMBER.fullmatch(stored_text(data)) else stored_text(data)


def _span(data: Any) -> Span:
    start, end = data
    if type(start) is not int or type(end) is not int:
        raise TypeError("a span is two whole numbers")
    return start, end
