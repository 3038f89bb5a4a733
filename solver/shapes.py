"""The form that each of the core laws must have in a proof."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from groundo.relations import Features
from groundo.solver.expressions import Written
from groundo.solver.proof import Law

_SUMS = ("part-whole", "conservation", "remainder", "shortfall", "exhaustion")


def check_shape(law: Law, claims: Mapping[str, Features | None]) -> None:
    """Raise ValueError unless a law of addition is a sum in which each amount stands once.

    Parts are never subtracted from their whole, nor holdings in a law of conservation. What the
    holder is claimed to lose there is subtracted.
    """
    if law.law not in _SUMS:
        return
    left, right = list(_terms(law.left, 1)), list(_terms(law.right, 1))
    if len(left) != 1 or len(dict(left + right)) != len(left + right):
        raise ValueError("an amount stands in it twice, or its left side is not one amount")
    if law.law == "part-whole" and any(sign < 0 for _, sign in right):
        raise ValueError("it subtracts a part")
    if law.law == "conservation":
        holder = _actor(claims.get(left[0][0]))
        for name, sign in right:
            claim = claims.get(name) or Features()
            own = holder is not None and _actor(claim) == holder and "particle" not in claim
            expected = 1 if claim.get("kind") == "state" else None
            if own and claim.get("kind") == "subtract":
                expected = -1
            if expected not in (None, sign):
                raise ValueError(f"{name} has the wrong sign for its claim")


def _actor(claim: Features | None) -> str | None:
    slot = claim.get("actor") if claim else None
    return str(slot[1]).lower() if isinstance(slot, tuple) and len(slot) > 1 else None


def _terms(written: Written, sign: int) -> Iterator[tuple[str, int]]:
    """The amounts of a sum with their signs, passing over changes of unit."""
    if isinstance(written, str):
        yield written, sign
        return
    operator, *operands = written if isinstance(written, tuple) else ("constant",)
    if operator == "*":
        operands = [o for o in operands if not (isinstance(o, tuple) and o[0] == "convert")]
    if operator not in ("+", "-") and (operator != "*" or len(operands) != 1):
        raise ValueError("it is not a sum of amounts")
    for operand in operands:
        yield from _terms(operand, -sign if operator == "-" else sign)
