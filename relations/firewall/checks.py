"""The checks that a claim must pass, each a named kanren goal."""

from collections.abc import Iterator, Sequence
from itertools import product

from kanren import conde, eq

from groundo.relations.firewall.claim import Claim, Slot
from groundo.relations.firewall.goals import Goal, allo, amongo, holds, isvar, project
from groundo.relations.firewall.grounding import numeralo, places, wordso
from groundo.relations.firewall.inflections import are_forms_of_one_noun
from groundo.relations.firewall.positions import PRONOUNS, in_comparison_order, in_event_order
from groundo.relations.firewall.registry import COMPARISONS, Registry
from groundo.relations.firewall.source import Span
from groundo.relations.firewall.words import CURRENCIES
from groundo.relations.goals import fresh
from groundo.relations.terms import Term

_OPERANDS = {
    "apply_rate": "rate",
    "compare_additive": "difference",
    "compare_multiplicative": "factor",
}
_VERBLESS_KINDS = ("state", "event", "apply_rate")


def checks(registry: Registry, claim: Claim) -> Iterator[tuple[str, Goal]]:
    """Each check that applies to a claim. A claim is admissible if all hold together."""
    slots, features = claim.slots, claim.features
    for fault in claim.faults:
        yield fault, holds(False)
    if "operand" in features:
        yield "operand", eq(features["operand"], _OPERANDS.get(claim.kind, "quantity"))
    verb = slots.get("verb")
    if verb and verb.words is None:
        yield "verb", holds(verb.way == "unspoken" and claim.kind in _VERBLESS_KINDS)
        verb = None
    for role, slot in slots.items():
        if role != "numeral" and slot.words is not None:
            yield role, wordso(registry, claim, role, slot)
    if "numeral" in slots:
        yield "value", numeralo(registry, claim, slots["numeral"], features.get("value"))
    if verb:
        particle = slots.get("particle", Slot("unspoken")).words
        yield "verb_kind", project(_registeredo(registry, claim.kind), verb.words, particle)
        yield "value", project(_factoro(registry, claim), verb.words)
        if claim.kind in COMPARISONS:
            yield "direction", project(_directiono(registry, claim), verb.words)
        yield "order", _ordero(claim)
    for role, name in _labels(claim):
        yield role, project(_labelo, role, name, slots[role].words)


def _registeredo(registry: Registry, kind: str) -> Term:
    def goal(verb: Term, particle: Term) -> Goal:
        words = verb if particle is None else f"{verb} {particle}"
        return holds(kind == "event" or kind in registry.kinds.get(key(words), ()))

    return goal


def key(words: Term) -> str:
    """Words as the registry spells them."""
    return " ".join(str(words).casefold().split())


def _meanings(registry: Registry, claim: Claim, verb: Term) -> list[Term]:
    return [meaning for kind, meaning in registry.anchors.get(key(verb), ()) if kind == claim.kind]


def _factoro(registry: Registry, claim: Claim) -> Term:
    """A verb or anchor that carries a factor admits no other; "times" takes the one before it."""
    value = claim.features.get("value")

    def goal(verb: Term) -> Goal:
        if claim.kind in ("multiply", "divide") and key(verb) in registry.carriers:
            return amongo(value, registry.carriers[key(verb)])
        meanings = _meanings(registry, claim, verb)
        if claim.kind != "compare_multiplicative" or not meanings:
            return holds(True)
        if "stated" not in meanings:
            return amongo(value, meanings)
        if value is None:
            return holds(True)
        return project(lambda slot: amongo(value, _stated(claim, slot)), tuple(claim.slots["verb"]))

    return goal


def _stated(claim: Claim, verb: tuple[Term, ...]) -> Iterator[Term]:
    """The numeral just before an anchor. With none, "as many as" has the factor 1."""
    source = claim.source
    for anchor in places(claim, Slot(*verb)):
        place = source.first(anchor)
        place -= source.token(place - 1) == "times"
        found = [n.value for n in source.numerals if source.beyond(n.span) == place]
        equal = source.token(source.beyond(anchor)) not in ("a", "an", "the")
        yield from found or ([1] if key(source[anchor]) == "as" and equal else [])


def _directiono(registry: Registry, claim: Claim) -> Term:
    """The direction is the one that the anchor's meaning gives."""
    direction = claim.features.get("direction", fresh())

    def goal(verb: Term) -> Goal:
        meanings, meaning = _meanings(registry, claim, verb), fresh()
        if not meanings:
            return holds(True)  # the check verb_kind reports this
        if claim.kind == "compare_additive":
            return allo(
                amongo(meaning, meanings),
                conde(
                    [eq(meaning, 1), eq(direction, "more")],
                    [eq(meaning, -1), eq(direction, "fewer")],
                ),
                project(
                    lambda slot: holds(_is_difference(claim, slot)), tuple(claim.slots["verb"])
                ),
            )
        if key(verb) == "times":
            return amongo(direction, ["times"])
        factor = claim.features.get("value") if "stated" in meanings else meanings[0]
        return project(lambda known: amongo(direction, _factor_directions(known)), factor)

    return goal


def _is_difference(claim: Claim, verb: tuple[Term, ...]) -> bool:
    """ "3 times more" is not 3 more."""
    anchors = places(claim, Slot(*verb))
    before = (claim.source.token(claim.source.first(anchor) - 1) for anchor in anchors)
    return not anchors or any(word not in ("times", "twice", "thrice") for word in before)


def _factor_directions(factor: Term) -> list[str]:
    if factor is None or isvar(factor):
        return ["times", "fraction"]
    return ["fraction" if factor < 1 else "times"]


def _ordero(claim: Claim) -> Goal:
    """Some occurrence of the verb, the actor and the other party shows them in their roles."""
    compares = claim.kind in COMPARISONS
    absent = Slot("unspoken")
    roles = ("verb", "actor", "reference" if compares else "target")

    def goal(*terms: tuple[Term, ...]) -> Goal:
        verb, actor, other = (Slot(*term) for term in terms)
        if verb.way == "antecedent" or not places(claim, verb):
            return holds(True)
        choices: Iterator[tuple[Span, Span | None, Span | None]]
        choices = product(places(claim, verb), _telling(claim, actor), _telling(claim, other))
        if not compares:
            return holds(any(in_event_order(claim.source, claim.kind, *c) for c in choices))
        if other.way == "plain":  # only spans can show that the two sides share their words
            choices = (c for c in choices if c[1] is None or c[1] != c[2])
        return holds(any(in_comparison_order(claim.source, claim.within, *c) for c in choices))

    return project(goal, *(tuple(claim.slots.get(role, absent)) for role in roles))


def _telling(claim: Claim, slot: Slot) -> Sequence[Span | None]:
    """An antecedent stands in another clause, where its place shows nothing about this one."""
    found: Sequence[Span | None] = [] if slot.way == "antecedent" else places(claim, slot)
    return found or [None]


def _labels(claim: Claim) -> Iterator[tuple[str, Term]]:
    labels = claim.features.get("labels", ())
    for label in labels if type(labels) is tuple else ():
        if type(label) is tuple and len(label) == 2 and label[0] in claim.slots:
            yield label


def _labelo(role: str, name: Term, words: Term) -> Goal:
    """An operation names what its matched words do, give or take number, a title or a pronoun."""
    if role == "unit":
        heads = (CURRENCIES.get(text, text).rpartition(" ")[2] for text in (key(name), key(words)))
        return holds(are_forms_of_one_noun(*heads))
    shorter, longer = sorted((f" {key(name)} ", f" {key(words)} "), key=len)
    return holds(key(words) in PRONOUNS or (key(name) and shorter in longer))
