"""Proofs as data: what is stored, and what the checker reads back."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from groundo.display import Viewable
from groundo.display.views import View
from groundo.relations import Features
from groundo.relations.terms import Term, exact
from groundo.solver.expressions import Written
from groundo.solver.findings import Span
from groundo.solver.proof_view import proof_view

FORMAT = "groundo-proof"
VERSION = 1

_NUMBER = re.compile(r"-?\d{1,4000}(/[1-9]\d{0,4000})?")


@dataclass(frozen=True)
class Amount:
    """A variable of the proof: what it means, and the value that it turns out to have.

    `claim` is the candidate that the firewall admitted, less its source; an amount that only a law
    speaks of has none. `value` is None if it cancels out.
    `notes` say how each hazard of its numeral was discharged.
    """

    name: str
    description: str
    value: Fraction | None
    span: Span
    claim: Features | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Law:
    """An equation between amounts, the law that gives it, and what the law takes for granted."""

    law: str
    left: Written
    right: Written
    assumptions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Aside:
    """A numeral that the answer does not use, and why it need not."""

    span: Span
    words: str
    reason: str


@dataclass(frozen=True)
class Proof(Viewable):
    """Why `answer` follows from `text`. `goal` names the amount that is asked for.

    `verbs` are the registrations that its claims rely on, as `(words, kind)`.
    """

    text: str
    answer: Fraction
    unit: str
    goal: str
    amounts: tuple[Amount, ...]
    laws: tuple[Law, ...]
    asides: tuple[Aside, ...]
    verbs: tuple[tuple[str, str], ...]

    @property
    def assumptions(self) -> tuple[str, ...]:
        """The names of the conventions that it relies on."""
        return tuple(dict.fromkeys(name for law in self.laws for name in law.assumptions))

    def view(self) -> View:
        """The words, the claims, the equations and the assumptions."""
        return proof_view(self)

    def to_json(self) -> dict[str, Any]:
        """The stored form. Its `digest` covers all the rest, the wording too."""
        body = {
            "format": FORMAT,
            "version": VERSION,
            "text": self.text,
            "answer": str(self.answer),
            "unit": self.unit,
            "goal": self.goal,
            "amounts": [_amount_json(amount) for amount in self.amounts],
            "laws": [_law_json(law) for law in self.laws],
            "asides": [
                {"span": list(a.span), "words": a.words, "reason": a.reason} for a in self.asides
            ],
            "verbs": [{"verb": verb, "kind": kind} for verb, kind in self.verbs],
        }
        return body | {"digest": hashlib.sha256(canonical(body).encode()).hexdigest()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any] | str) -> Proof:
        """Read a stored proof, without checking it. Raises ValueError if it is not one."""
        try:
            stored = json.loads(data) if isinstance(data, str) else data
            if stored["format"] != FORMAT:
                raise ValueError(f"its format is not {FORMAT!r}")
            if stored["version"] != VERSION:
                raise ValueError(
                    f"it has version {stored['version']}; this release reads {VERSION}"
                )
            return cls(
                _text(stored["text"]),
                _number(stored["answer"]),
                _text(stored["unit"]),
                _text(stored["goal"]),
                tuple(map(_amount, stored["amounts"])),
                tuple(map(_law, stored["laws"])),
                tuple(
                    Aside(_span(a["span"]), _text(a["words"]), _text(a["reason"]))
                    for a in stored["asides"]
                ),
                tuple((_text(v["verb"]), _text(v["kind"])) for v in stored["verbs"]),
            )
        except KeyError as error:
            raise ValueError(f"not a proof: it lacks {error}") from None
        except (ValueError, TypeError, AttributeError, IndexError, RecursionError) as error:
            raise ValueError(f"not a proof: {error}") from None


def canonical(data: object) -> str:
    """JSON with one spelling for each value."""
    return json.dumps(data, sort_keys=True, separators=(",", ":"))


def _amount_json(amount: Amount) -> dict[str, Any]:
    claim = amount.claim and {
        role: str(slot) if role == "value" else list(slot) if isinstance(slot, tuple) else slot
        for role, slot in amount.claim.items()
    }
    return {
        "name": amount.name,
        "description": amount.description,
        "value": None if amount.value is None else str(amount.value),
        "span": list(amount.span),
        "claim": claim,
        "notes": list(amount.notes),
    }


def _amount(data: Mapping[str, Any]) -> Amount:
    claim = data["claim"]
    if claim is not None:
        claim = Features({_text(role): _slot(role, slot) for role, slot in claim.items()})
    name, description = _text(data["name"]), _text(data["description"])
    notes = tuple(map(_text, data["notes"]))
    value = None if data["value"] is None else _number(data["value"])
    return Amount(name, description, value, _span(data["span"]), claim, notes)


def _slot(role: str, slot: object) -> Term:
    if role == "value":
        return exact(_number(slot))
    if isinstance(slot, list):
        return tuple(part if type(part) is int else _text(part) for part in slot)
    return _text(slot)


def _law_json(law: Law) -> dict[str, Any]:
    equation = [_written_json(law.left), _written_json(law.right)]
    return {"law": law.law, "equation": equation, "assumptions": list(law.assumptions)}


def _law(data: Mapping[str, Any]) -> Law:
    left, right = map(_written, data["equation"])
    return Law(_text(data["law"]), left, right, tuple(map(_text, data["assumptions"])))


def _written_json(written: Written) -> object:
    return list(map(_written_json, written)) if isinstance(written, tuple) else str(written)


def _written(data: object) -> Written:
    if isinstance(data, list):
        return (_text(data[0]), *map(_written, data[1:]))
    return _number(data) if _NUMBER.fullmatch(_text(data)) else _text(data)


def _text(data: object) -> str:
    if not isinstance(data, str):
        raise TypeError(f"{type(data).__name__} stands where text should")
    return data


def _number(data: object) -> Fraction:
    if not _NUMBER.fullmatch(_text(data)):
        raise ValueError("a value is not a whole number or a fraction")
    return Fraction(_text(data))


def _span(data: Any) -> Span:
    start, end = data
    if type(start) is not int or type(end) is not int:
        raise TypeError("a span is two whole numbers")
    return start, end
