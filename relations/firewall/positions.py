"""What the place of a word in its sentence shows about its role.

The firewall has no parser, so these tests turn a claim away only where the words plainly say
otherwise. Passives, questions and fronted phrases all pass.
"""

from groundo.relations.firewall.source import Source, Span
from groundo.relations.firewall.words import WORDS

PRONOUNS = WORDS["pronoun"]
_BEFORE_NOUN = WORDS["before-noun"]
_BE = WORDS["before-passive"]
_FUNCTION_WORDS = _BEFORE_NOUN | _BE | WORDS["other-function-word"]
_BREAKS = frozenset(".,;:?!")

#: For each kind of event, the prepositions that mark someone other than its actor.
_NOT_THE_ACTOR = {"add": ("from",), "subtract": ("to",), "transfer": ("to",)}


def marker(source: Source, span: Span) -> str:
    """The word that governs a noun phrase: "to", for "friend" in "to his friend"."""
    place = source.first(span) - 1
    while source.token(place) in _BEFORE_NOUN:
        place -= 1
    return source.token(place)


def in_event_order(
    source: Source, kind: str, verb: Span, actor: Span | None, target: Span | None
) -> bool:
    """Whether giver and receiver may stand where they do. None stands for a role with no place."""
    if actor is not None and actor == target:
        return False
    passive = source.token(source.first(verb) - 1) in _BE and not source[verb].lower().endswith(
        "ing"
    )
    subject_end = source.first(verb) - passive
    if actor is not None and actor > verb and kind in _NOT_THE_ACTOR:
        governor = marker(source, actor)
        if governor in _NOT_THE_ACTOR[kind]:
            return False
        if kind != "add" and governor == source[verb].casefold() and _is_receiver(source, actor):
            return False
        if kind == "transfer" and governor not in ("by", "from", "of"):
            return False
    if actor is not None and kind == "transfer":
        if passive and source.beyond(actor) == subject_end:
            return False
        if marker(source, actor) == "to" and source.token(source.beyond(actor)) == ",":
            return False
    if target is None:
        return True
    if marker(source, target) in ("from", "by"):
        return False
    return passive or source.beyond(target) != subject_end


def _is_receiver(source: Source, span: Span) -> bool:
    """Whether a numeral follows at once, as after "Tom" in "gives Tom 3 apples"."""
    place = source.beyond(span)
    return place < len(source.spans) and source.numeral_around(source.spans[place]) is not None


def standard_marker(source: Source, anchor: Span, within: Span) -> int | None:
    """The place of the "than", or the second "as", that brings in a comparison's reference."""
    opened = source[anchor].casefold() == "as"
    for place in range(source.beyond(anchor), source.beyond(within)):
        token = source.tokens[place]
        if token == "than" or (token == "as" and opened):
            return place
        if token in _BREAKS or source.numeral_around(source.spans[place]):
            return None
        opened = opened or token == "as"
    return None


def in_comparison_order(
    source: Source, within: Span, anchor: Span, actor: Span | None, reference: Span | None
) -> bool:
    """Whether the two sides of a comparison may stand where they do."""
    place = standard_marker(source, anchor, within)
    if place is None:  # "twice Tom's age"
        return not (actor and reference and reference < anchor < actor)
    if actor and source.first(actor) > place and marker(source, actor) == source.tokens[place]:
        return False
    # In "he ran 2 more miles today than yesterday" the same words are on both sides.
    return reference is None or reference == actor or source.first(reference) > place


def proposals(source: Source, role: str) -> list[Span]:
    """The single words that stand where a role can, for a slot that is unbound."""
    counted = _counted(source)
    if role == "unit":
        return [source.spans[place] for place in counted]
    return [
        span
        for place, span in enumerate(source.spans)
        if _is_nominal(source, place) and place not in counted and _suits(source, role, span)
    ]


def _is_nominal(source: Source, place: int) -> bool:
    token = source.token(place)
    if token in PRONOUNS:
        return True
    clitic = source.token(place - 1) in ("'", "’")
    word = token.isalpha() and token not in _FUNCTION_WORDS and not clitic
    return word and not source.numeral_around(source.spans[place])


def _counted(source: Source) -> list[int]:
    """The places of the words that a numeral counts, and of currency signs."""
    places: dict[int, None] = {}
    for numeral in source.numerals:
        sign = source.first(numeral.span) - 1
        if source.token(sign) in WORDS["before-numeral"]:
            places[sign] = None
            continue
        place = source.beyond(numeral.span)
        for link in (("times",), ("as",), ("many", "much"), ("of",), _BEFORE_NOUN):
            place += source.token(place) in link
        while _is_nominal(source, place) and source.token(place) not in PRONOUNS:
            places[place] = None
            place += 1
    return list(places)


def _suits(source: Source, role: str, span: Span) -> bool:
    if role == "target":
        return marker(source, span) == "to" or _is_receiver(source, span)
    if role == "denominator":
        return source.token(source.first(span) - 1) in WORDS["before-denominator"]
    return True
