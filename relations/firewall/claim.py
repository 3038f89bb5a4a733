"""A candidate term as rows for `admissible.rules`, and the rules' answers as terms again."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from groundo.arithmetic import canonicalize_scalar_surface
from groundo.relations.errors import InstantiationError
from groundo.relations.firewall.goals import isvar
from groundo.relations.firewall.source import Rows, Source, tokens
from groundo.relations.terms import Features, Term, exact

ROLES = ("verb", "particle", "numeral", "unit", "actor", "target", "reference", "denominator")

_TYPES = {"value": (int, Fraction), "direction": (str,), "operand": (str,)}
_FEATURES = frozenset(("source", "within", "kind", "labels", *_TYPES, *ROLES))
_PARTS = {"words": str, "start": int, "end": int}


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


def is_well_formed(features: Features) -> bool:
    """Whether every feature is known, and `:within` is a span of the source."""
    return _FEATURES.issuperset(features) and ("within" not in features or _has_span(features))


def _has_span(features: Features) -> bool:
    span = features.get("within")
    if type(span) is not tuple or [type(edge) for edge in span] != [int, int]:
        return False
    return bool(0 <= span[0] <= span[1] <= len(features["source"]))


def claim_rows(features: Features) -> Rows:
    """What is bound of a candidate. A part of the wrong type is `malformed`, and fits nothing."""
    rows: Rows = defaultdict(list)
    if _has_span(features):
        rows["claims"].append(("within", features["within"]))
    for key, types in _TYPES.items():
        if key in features:
            rows["states"].append((key,))
            if not isvar(it := features[key]):
                rows["claims"].append((key, it if type(it) in types else "malformed"))
    for role in ROLES:
        if role in features:
            way, parts = _opened(features[role])
            rows["way"].append((role, way))
            rows["quotes"] += [(role, *row) for row in _bound(parts)]
    labels = features.get("labels")
    for label in labels if type(labels) is tuple else ():
        match label:
            case (str(role), str(name)):
                rows["label"].append((role, tokens(name)))
    return rows


def _opened(slot: Term) -> tuple[str, dict[str, Term]]:
    if type(slot) is str or isvar(slot):
        return "plain", {"words": slot}
    match slot:
        case ("unknown" | "unspoken" as way,):
            return way, {}
        case ("words" | "antecedent" | "carried" as way, _, _, _):
            parts = dict(zip(_PARTS, slot[1:], strict=True))
            if all(type(part) is _PARTS[key] or isvar(part) for key, part in parts.items()):
                return way, parts
    return "malformed", {}


def _bound(parts: dict[str, Term]) -> Iterator[tuple[str, Term]]:
    for key, part in parts.items():
        if type(part) is int:
            yield key, part
        elif type(part) is str:
            yield key, tokens(part)
            if (value := canonicalize_scalar_surface(part.strip().lstrip("$€£¥₹"))) is not None:
                yield "value", exact(value)


def unbound_parts(slot: Term, source: Source, run: Term) -> Iterator[tuple[Term, Term]]:
    """Each variable of a slot, with what it stands for if these tokens fill the slot."""
    if type(run) is tuple:
        start, end = source.spans[run[0]][0], source.spans[run[1]][1]
        found = {"words": source[start, end], "start": start, "end": end}
        yield from ((part, found[key]) for key, part in _opened(slot)[1].items() if isvar(part))
