"""The units of a story as they are written. Counts that a law joins must share one noun."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from groundo.relations.lexicon import kind_of
from groundo.solver.kernel.units import Measures
from groundo.solver.reader.derivation import Classes, Derivation

_PURE = ("1", "percent")


def written_units(found: Derivation, coins: Collection[str], measures: Measures) -> dict[str, str]:
    """The unit of each name that has one. `coins` are those that are counted, and are no money."""
    units = {key: [str(noun) for noun in unit] for key, unit in found.units.items()}
    # The side of an area or a volume is in that one's own unit of length.
    powers = [noun.partition(" ") for unit in units.values() for noun in unit]
    for side in [side for power, _, side in powers if power in ("square", "cubic") and side][:1]:
        units |= {key: [side] for key, unit in units.items() if unit == ["length"]}
    factors = {key for law in found.laws if law.kind == "product" for key in law.terms[1:]}
    numbers = {key for key in {*factors, *found.known} if units.get(key) == ["number"]}
    nouns = Classes()

    def counted(noun: str) -> bool:
        return noun not in _PURE and (noun in coins or not measures.named(noun.partition("^")[0]))

    def join(first: Sequence[str], second: Sequence[str]) -> None:
        for one, other in zip(first, second, strict=False):
            if counted(one) and counted(other):
                nouns.join(one, other)

    for _ in found.laws:
        for law in found.laws:
            product = law.kind == "product"
            alike = law.names[:2] if product or law.how == "times" else law.names
            stated = [units[key] for key in alike if key in units and units[key][0] not in _PURE]
            for unit in stated[1:]:
                join(stated[0][:1] if product else stated[0], unit)
            if stated and not product:
                units |= {key: stated[0] for key in alike if key not in units}
            if product and law.terms[0] in units and law.terms[-1] in units:
                join(units[law.terms[0]][1:2], units[law.terms[-1]])
    classes: dict[str, list[str]] = {}
    for noun in dict.fromkeys(noun for unit in units.values() for noun in unit if counted(noun)):
        classes.setdefault(nouns[noun], []).append(noun)
    asked = units.get(found.goal, [""])[0]
    common = {noun: _common(alike, asked) for alike in classes.values() for noun in alike}
    return {
        key: "number"
        if key in numbers
        else "/".join(common.get(n, n) for n in unit).replace(" ", "-")
        for key, unit in units.items()
    }


def _common(nouns: list[str], asked: str) -> str:
    """A noun for all of these: the asked one, or one of them, if the others are kinds of it."""
    nouns = [noun for noun in nouns if noun != "number"] or nouns
    candidates = sorted(nouns, key=lambda noun: noun != asked)
    return next((c for c in candidates if all(n == c or kind_of(n, c) for n in nouns)), "thing")
