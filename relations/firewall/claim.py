"""A candidate term, opened up: its source, its slots, and which slots its kind takes."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from groundo.relations.errors import InstantiationError
from groundo.relations.firewall.goals import isvar
from groundo.relations.firewall.registry import COMPARISONS
from groundo.relations.firewall.source import Source, Span, source_of
from groundo.relations.goals import fresh
from groundo.relations.terms import Features, Term

_SLOTS = ("verb", "particle", "numeral", "unit", "actor", "target", "reference", "denominator")
_KEYS = frozenset(("source", "within", "kind", "value", "direction", "operand", "labels", *_SLOTS))
_SPANNED = ("words", "antecedent", "carried")

#: The features that only some kinds take.
_OWNERS = {
    "target": ("transfer",),
    "reference": COMPARISONS,
    "direction": COMPARISONS,
    "denominator": ("apply_rate",),
}


class Slot(NamedTuple):
    """How a slot is said to ground. `way` is "plain" for a bare string, which has no span."""

    way: str
    words: Term = None
    start: Term = None
    end: Term = None


@dataclass(frozen=True)
class Claim:
    """A candidate of one definite kind. Its slots may hold kanren variables.

    `faults` names what is wrong with its shape; a slot at fault is not in `slots`.
    """

    source: Source
    within: Span
    kind: str
    slots: dict[str, Slot]
    features: dict[str, Term]
    faults: tuple[str, ...]


def features_of(candidate: Term) -> Features:
    """The features of a `(candidate ...)` term, whose source must be given."""
    if isvar(candidate):
        raise InstantiationError("the firewall needs a candidate with its :source bound")
    shaped = type(candidate) is tuple and len(candidate) == 2 and candidate[0] == "candidate"
    if not (shaped and isinstance(features := candidate[1], Features)):
        raise ValueError("expected a CandidateOperation or a (candidate :source ...) term")
    source = features.get("source")
    if source is None or isvar(source):
        raise InstantiationError("the firewall needs the candidate's :source bound")
    for key in ("source", "verb", "actor"):
        if isinstance(features.get(key), str) and not features[key].strip():
            raise ValueError(f"the candidate's :{key} is empty")
    if not isinstance(source, str):
        raise ValueError("the candidate's :source must be a string")
    return features


def open_claim(given: Features, kind: str) -> Claim:
    """The claim that some features make, taken as being of this kind.

    With `:within`, a claim is complete and a slot that it needs must be there. Without, a feature
    that is left out is unconstrained: some words of the source must be able to fill it.
    """
    source = source_of(given["source"])
    features = dict(given)
    faults = [] if _KEYS.issuperset(features) else ["shape"]
    within = features.get("within", (0, len(source.text)))
    if not _is_span(within, len(source.text)):
        faults.append("shape")
        within = (0, len(source.text))
    for key, kinds in _OWNERS.items():
        if kind not in kinds and features.pop(key, None) is not None:
            faults.append(key)
    for key in _needed(kind):
        if key not in features and "within" in given:
            faults.append("value" if key == "numeral" else key)
        elif key not in features:
            features[key] = fresh()
    slots = {}
    for role in _SLOTS:
        if role in features and (slot := _slot(features[role])):
            slots[role] = slot
        elif role in features:
            faults.append("value" if role == "numeral" else role)
    if "within" not in given and slots.get("numeral") != Slot("unknown"):
        features.setdefault("value", fresh())
    if "value" in features and not _is_number(features["value"]):
        faults.append("value")
        del features["value"]
    return Claim(source, within, kind, slots, features, tuple(faults))


def _needed(kind: str) -> list[str]:
    needed = ["verb", "numeral"]
    needed += [key for key in ("target", "reference", "denominator") if kind in _OWNERS[key]]
    if kind not in ("state", "event", "apply_rate"):
        needed.append("actor")
    if kind not in COMPARISONS:
        needed.append("unit")
    if kind == "compare_additive":
        needed.append("direction")
    return needed


def _slot(term: Term) -> Slot | None:
    if type(term) is str or isvar(term):
        return Slot("plain", term)
    if term in (("unknown",), ("unspoken",)):
        return Slot(term[0])
    if type(term) is tuple and len(term) == 4 and term[0] in _SPANNED:
        types = (str, int, int)
        if all(
            type(part) is kind or isvar(part) for part, kind in zip(term[1:], types, strict=True)
        ):
            return Slot(*term)
    return None


def _is_number(value: Term) -> bool:
    return type(value) in (int, Fraction) or isvar(value)


def _is_span(span: Term, length: int) -> bool:
    if type(span) is not tuple or [type(edge) for edge in span] != [int, int]:
        return False
    return bool(0 <= span[0] <= span[1] <= length)
