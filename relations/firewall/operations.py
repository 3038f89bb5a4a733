"""Candidate operations as Python values, and the term that each stands for."""

from dataclasses import dataclass
from fractions import Fraction

from groundo.arithmetic import canonicalize
from groundo.relations.firewall.registry import COMPARISONS, OPERATION_KINDS
from groundo.relations.terms import Features, Term, exact

DIRECTIONS = ("more", "fewer", "times", "fraction")


@dataclass(frozen=True)
class Quantity:
    """So many of a unit. The value may be given in any form that `canonicalize` takes."""

    value: Fraction
    unit: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "value", canonicalize(self.value))


@dataclass(frozen=True)
class Rate:
    """So many of one unit for each of another."""

    value: Fraction
    numerator_unit: str
    denominator_unit: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "value", canonicalize(self.value))


@dataclass(frozen=True)
class Comparison:
    """How the actor's amount stands to another's: by a `delta` or by a `factor`."""

    reference_actor: str
    delta: Quantity | None
    factor: Fraction | None
    direction: str

    def __post_init__(self) -> None:
        if self.direction not in DIRECTIONS:
            raise ValueError(f"direction must be one of {DIRECTIONS}, not {self.direction!r}")
        if (self.delta is None) == (self.factor is None):
            raise ValueError("a comparison has either a delta or a factor")
        if self.factor is not None:
            object.__setattr__(self, "factor", canonicalize(self.factor))
        elif not isinstance(self.delta, Quantity):
            raise TypeError(f"delta must be a Quantity, not {type(self.delta).__name__}")


@dataclass(frozen=True)
class Operation:
    """What an actor is said to do. Only a transfer has a `target`."""

    actor: str
    kind: str
    operand: Quantity | Rate | Comparison
    target: str | None = None

    def __post_init__(self) -> None:
        if self.kind not in OPERATION_KINDS:
            raise ValueError(f"kind must be one of {OPERATION_KINDS}, not {self.kind!r}")
        if not isinstance(self.operand, Quantity | Rate | Comparison):
            raise TypeError("the operand must be a Quantity, a Rate or a Comparison")
        _require("actor", self.actor)
        _require_exactly_if(self.kind == "transfer", "a transfer", "target", self.target)


@dataclass(frozen=True)
class CandidateOperation:
    """An operation, the sentence that it was read from, and the words that fill each slot."""

    op: Operation
    source_span: str
    matched_verb: str
    matched_value_token: str
    matched_unit_token: str
    matched_actor_token: str
    matched_target_token: str | None = None
    matched_reference_actor_token: str | None = None

    def __post_init__(self) -> None:
        for name in ("source_span", "matched_verb", "matched_actor_token"):
            _require(name, getattr(self, name))
        transfer, compares = self.op.kind == "transfer", self.op.kind in COMPARISONS
        target, reference = self.matched_target_token, self.matched_reference_actor_token
        _require_exactly_if(transfer, "a transfer", "matched_target_token", target)
        _require_exactly_if(compares, "a comparison", "matched_reference_actor_token", reference)

    def to_term(self) -> Term:
        """The `(candidate ...)` term that the firewall's goals work on.

        Its `:labels` pair each name in the operation with the words matched for it.
        """
        op, operand = self.op, self.op.operand
        slots: dict[str, Term] = {
            "source": self.source_span,
            "kind": op.kind,
            "verb": self.matched_verb,
            "numeral": self.matched_value_token or "",
            "actor": self.matched_actor_token,
            "target": self.matched_target_token,
            "reference": self.matched_reference_actor_token,
            "unit": self.matched_unit_token or (None if op.kind in COMPARISONS else ""),
        }
        names = {"actor": op.actor, "target": op.target}
        if isinstance(operand, Quantity):
            slots |= {"operand": "quantity", "value": operand.value}
            names["unit"] = operand.unit
        elif isinstance(operand, Rate):
            slots |= {"operand": "rate", "value": operand.value}
            slots["denominator"] = operand.denominator_unit
            names["unit"] = operand.numerator_unit
        else:
            delta = operand.delta
            slots["operand"] = "difference" if delta else "factor"
            slots["value"] = delta.value if delta else operand.factor
            slots["direction"] = operand.direction
            names |= {"reference": operand.reference_actor, "unit": delta.unit if delta else None}
        slots["value"] = exact(slots["value"])
        slots["labels"] = tuple(
            (role, name) for role, name in names.items() if name is not None and slots[role]
        )
        return "candidate", Features({k: v for k, v in slots.items() if v is not None})


def _require(name: str, text: object) -> None:
    if not isinstance(text, str) or not text.strip():
        raise ValueError(f"{name} must be a string that is not empty")


def _require_exactly_if(needed: bool, owner: str, name: str, text: str | None) -> None:
    if needed:
        _require(f"the {name} of {owner}", text)
    elif text is not None:
        raise ValueError(f"only {owner} has a {name}")
