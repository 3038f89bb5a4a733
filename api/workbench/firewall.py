"""Opens up the firewall for `why` and `why-not`, by asking it further questions."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from groundo.relations import Features, Firewall, Program, Var
from groundo.relations.explain import Explanation
from groundo.relations.firewall.claim import ROLES
from groundo.relations.firewall.registry import KINDS
from groundo.relations.scalars import scalaro
from groundo.relations.session import parse_goal
from groundo.relations.sexp import show
from groundo.relations.terms import Term, is_ground

_FAULTS = {
    "verb_kind": "the verb is not registered for this kind",
    "value": "the text does not give this value",
    "direction": "the anchor says otherwise",
    "order": "the words do not stand in these roles",
    "operand": "the operand does not fit the kind",
    "shape": "this is not a well-formed candidate",
    "kind": "this is not a kind of claim",
}
_UNKNOWN = Var("unknown", -1)


def firewall_program(firewall: Firewall) -> Program:
    """A firewall's relations, by the names that rules use."""
    return Program().with_functions(
        {
            "admissible": firewall.admissibleo,
            "violation": firewall.violationo,
            "verb-kind": firewall.verb_kindo,
            "anchor": firewall.anchoro,
            "scalar": scalaro,
        }
    )


class FirewallDetail:
    """What a candidate's admission rests on, or which checks it fails and what would pass."""

    def __init__(self, firewall: Firewall) -> None:
        self._program = firewall_program(firewall)

    def __call__(self, args: tuple[Term, ...], holds: bool) -> list[Explanation]:
        features = args[0][-1]
        if holds:
            return list(self._grounds(features))
        if is_ground(features.get("kind", _UNKNOWN)):
            return list(self._violations(features))
        registered = self._values("verb-kind", features.get("verb", Var("_")), _UNKNOWN)
        return [
            Explanation(
                f":kind {kind}", False, children=(*self._violations(Features(features, kind=kind)),)
            )
            for kind in registered or KINDS[:-1]
        ]

    def _values(self, *goal: Term) -> list[Term]:
        """The first few values that a goal gives the unknown."""
        found = self._program.session().solve(_UNKNOWN, parse_goal(goal), lazy=True)
        return [answer.term for answer in islice(found, len(KINDS))]

    def _admitted(self, features: Features, **changes: Term) -> list[Term]:
        return self._values("admissible", ("candidate", Features(features, **changes)))

    def _grounds(self, features: Features) -> Iterator[Explanation]:
        if "kind" not in features:
            features = Features(features, kind=self._admitted(features, kind=_UNKNOWN)[0])
        for role in ROLES:
            if role not in features:
                continue
            slot = features[role]
            if type(slot) is str:
                starts = self._admitted(features, **{role: ("words", slot, _UNKNOWN, Var("_"))})
                slot = ("words", slot, *[(at, at + len(slot)) for at in starts][:1])
                where = f"at {slot[2][0]}-{slot[2][1]}" if slot[2:] else "in the source"
            else:
                where = f"{slot[0]} at {slot[2]}-{slot[3]}" if len(slot) == 4 else slot[0]
            yield Explanation(f":{role} {show(features[role])}", True, f"grounded: {where}")
            if role == "verb" and len(slot) > 1 and features["kind"] != "event":
                yield Explanation(
                    show(("verb-kind", slot[1], features["kind"])), True, "registered"
                )
        if "value" in features:
            words = [w for w in self._admitted(features, numeral=_UNKNOWN) if type(w) is str]
            reason = f"written as {show(words[0])}" if words else "given by the words"
            yield Explanation(f":value {show(features['value'])}", True, reason)

    def _violations(self, features: Features) -> Iterator[Explanation]:
        for check in self._values("violation", ("candidate", features), _UNKNOWN):
            reason = _FAULTS.get(check, "it does not ground in the source")
            role = "kind" if check == "verb_kind" else check
            if check == "verb_kind" and type(features.get("verb")) is str:
                instead = self._values("verb-kind", features["verb"], _UNKNOWN)
            elif role in features:
                stated = {
                    key: features[key] for key in ("source", "kind", "within") if key in features
                }
                instead = self._admitted(features, **{role: _UNKNOWN})
                if not instead and role == "value":
                    instead = self._admitted(Features(stated), kind="event", value=_UNKNOWN)
            else:
                instead = []
            if instead:
                reason += f"; :{role} could be {' or '.join(map(show, instead[:4]))}"
            yield Explanation(f"check {check}", False, reason)
