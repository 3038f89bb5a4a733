"""Goals that tie one slot to the words of the source."""

from collections.abc import Iterator

from groundo.arithmetic import canonicalize_scalar_surface
from groundo.relations.firewall.claim import Claim, Slot
from groundo.relations.firewall.goals import Goal, allo, amongo, holds, isvar, project
from groundo.relations.firewall.positions import proposals
from groundo.relations.firewall.registry import Registry
from groundo.relations.firewall.source import Numeral, Span, inside
from groundo.relations.terms import Term


def places(claim: Claim, slot: Slot) -> list[Span]:
    """Where a slot's words stand. There is no place for words that are unbound or not there."""
    source = claim.source
    if type(slot.words) is not str:
        return []
    if type(slot.start) is int and type(slot.end) is int:
        span = slot.start, slot.end
        fits = source.on_boundaries(span) and source[span].casefold() == slot.words.casefold()
        found = [span] if fits else []
    else:
        found = source.find(slot.words)
    return [span for span in found if slot.way == "antecedent" or inside(span, claim.within)]


def wordso(registry: Registry, claim: Claim, role: str, slot: Slot) -> Goal:
    """The slot's words are in the source, where its way of grounding says that they are."""

    def goal(*parts: Term) -> Goal:
        now = Slot(*parts)
        if now.way == "carried":
            return holds(False)
        if not isvar(now.words):
            return _spano(now, places(claim, now))
        if type(now.start) is int and type(now.end) is int:
            spans = [(now.start, now.end)]
        else:
            spans = _proposals(registry, claim, role)
        chosen = amongo(now.words, [claim.source[span] for span in spans])
        return allo(chosen, wordso(registry, claim, role, slot))

    return project(goal, *slot)


def _spano(slot: Slot, spans: list[Span]) -> Goal:
    if isvar(slot.start) or isvar(slot.end):
        return amongo((slot.start, slot.end), spans)
    return holds(spans)


def _proposals(registry: Registry, claim: Claim, role: str) -> list[Span]:
    source = claim.source
    if role == "particle" or (role == "verb" and claim.kind == "event"):
        return [span for span in source.spans if source[span].isalpha()]
    if role == "verb":
        return source.spans
    spans = proposals(source, role)
    # "Bill" may be a name and "drinks" a unit, but "gives" is neither an actor nor a target.
    return [
        span
        for span in spans
        if source[span] not in (registry.anchors if role == "unit" else registry.kinds)
        or role == "denominator"
    ]


def numeralo(registry: Registry, claim: Claim, slot: Slot, value: Term) -> Goal:
    """The slot is a whole numeral, or a word that carries a value, and `value` is what it says."""
    if slot.words is None or value is None:
        return holds(slot.way == "unknown" and value is None)

    def readings(*parts: Term) -> Goal:
        now = Slot(*parts)
        if isvar(now.words):
            rows = [(claim.source[n.span], n.value) for n in _numerals(registry, claim, now)]
            return allo(amongo((now.words, value), rows), numeralo(registry, claim, slot, value))
        if now.way == "plain":
            return amongo(value, _plain_values(registry, claim, now.words))
        spans = places(claim, now)
        found = [n for n in _numerals(registry, claim, now) if n.span in spans]
        return amongo((now.start, now.end, value), [(*n.span, n.value) for n in found])

    return project(readings, *slot)


def _numerals(registry: Registry, claim: Claim, slot: Slot) -> Iterator[Numeral]:
    """Everything in reach that has a value, for this way of grounding."""
    source = claim.source
    found = [n for n in source.numerals if not (n.alternative and slot.way == "plain")]
    if slot.way == "carried" or (slot.way == "plain" and not isvar(slot.words)):
        found += _carriers(
            registry, claim, source.spans if isvar(slot.words) else places(claim, slot)
        )
    elif slot.way == "plain":  # of the carriers, only "doubled" and its like are proposed
        verbs = [span for span in source.spans if _scales(registry, claim, source[span])]
        found += _carriers(registry, claim, verbs)
    return (n for n in found if slot.way == "antecedent" or inside(n.span, claim.within))


def _scales(registry: Registry, claim: Claim, word: str) -> bool:
    scaling = claim.kind in ("multiply", "divide")
    return scaling and claim.kind in registry.kinds.get(word.casefold(), ())


def _carriers(registry: Registry, claim: Claim, spans: list[Span]) -> Iterator[Numeral]:
    """The "a" of "a dozen" or "a few" carries nothing; the "half" of "a half" carries 1/2."""
    source = claim.source
    for span in spans:
        word, around = source[span].casefold(), source.numeral_around(span)
        if around:
            said = canonicalize_scalar_surface(word)
            same = [n for n in source.numerals if n.span == around and n.value == said]
            yield from (n._replace(span=span) for n in same)
        elif word != "a" or source.token(source.beyond(span)) not in ("few", "lot", "couple"):
            yield from (Numeral(span, value, False) for value in registry.carriers.get(word, ()))


def _plain_values(registry: Registry, claim: Claim, words: str) -> list[Term]:
    """Digits and number words ground each other, so a plain numeral is matched by its value."""
    said = canonicalize_scalar_surface(words.strip().lstrip("$€£¥₹"))
    spans = places(claim, Slot("plain", words))
    numerals = _numerals(registry, claim, Slot("plain", words))
    return [n.value for n in numerals if n.value == said or n.span in spans]
