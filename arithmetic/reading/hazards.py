"""The ways in which a scalar's value may not be what its words mean."""

from collections.abc import Iterator

from groundo.arithmetic.lexeme import SCALAR_KINDS
from groundo.arithmetic.number_words import ORDINAL_SUFFIXES, ORDINALS
from groundo.arithmetic.reading.cues import (
    COINS,
    CUES,
    CURRENCY_SIGNS,
    CURRENCY_WORDS,
    DETERMINERS,
    INDEFINITE_ARTICLES,
    MEASURES,
    TIME_UNITS,
    is_content_word,
)
from groundo.arithmetic.reading.scan import Numeral
from groundo.arithmetic.reading.tokens import Tokens

#: Every hazard, in the order in which a lexeme lists them, with what it warns of.
HAZARDS = {
    "unbound_base_quantity": "the text does not say what this is half of",
    "half_duration": "this half is of a stretch of time",
    "quarter_coin": "a quarter may be a coin",
    "quarter_calendar_period": "a quarter may be three months, or a period of play",
    "quarter_school_term": "a quarter may be a school term",
    "third_ordinal": "the word may give a position, not a part",
    "ordinal_context": "the words around it speak of position",
    "currency_context": "the words around it speak of money",
    "temporal_context": "the words around it speak of time",
    "percent_change_vs_percent_of": "the percentage may be a change, not a share",
    "multiple_scalar_ambiguity": "the text offers more than one value",
}

_REACH = 12  # tokens on each side, within the sentence; a fixed reach keeps reading linear
_BASE_MARKERS = DETERMINERS | CUES["before-base"]
_COMPARATIVES = CUES["comparative"]
_CALENDAR = CUES["calendar"]
_SCHOOL = CUES["school"]
_POSITIONS = CUES["position"]
_MONEY = COINS | CURRENCY_WORDS | CURRENCY_SIGNS
_CHANGE_BEFORE = CUES["before-change"]
_CHANGE_AFTER = _COMPARATIVES | CUES["after-change"]


def hazards_of(tokens: Tokens, numerals: list[Numeral], place: int) -> tuple[str, ...]:
    """The hazards of ``numerals[place]``, among the numerals of one text."""
    start, end, _, kind = numerals[place]
    found: set[str] = set()
    if kind == "word_fraction":
        found.update(_word_fraction(tokens, start, end))
    elif kind == "percent" and _is_change(tokens, start, end):
        found.add("percent_change_vs_percent_of")
    elif kind == "ordinal" and end == start + 1 and tokens[start] == "third":
        found.update(("third_ordinal", "ordinal_context"))
    if kind in SCALAR_KINDS:
        pairs = zip(
            numerals[max(place - 1, 0) : place + 1],
            numerals[max(place, 1) : place + 2],
            strict=False,
        )
        if any(_are_alternatives(tokens, left, right) for left, right in pairs):
            found.add("multiple_scalar_ambiguity")
    elif kind == "cardinal" and _may_be_two_numbers(tokens, start, end):
        found.add("multiple_scalar_ambiguity")
    return tuple(name for name in HAZARDS if name in found) if found else ()


def _word_fraction(tokens: Tokens, i: int, j: int) -> Iterator[str]:
    head, after = tokens[j - 1], tokens[tokens.onward(j)]
    if "and" in tokens.words[i:j]:  # "two and a half hours" is plain
        return
    measured = _measured(tokens, j)
    timed = measured in TIME_UNITS or (tokens[i - 1] == "and" and tokens[i - 2] in TIME_UNITS)
    clock = after == "past" or (after == "to" and head == "quarter" and tokens[j + 2] != "of")
    positioned = j == i + 1 and (
        tokens[i - 1] in ORDINALS or tokens[i - 1] in ORDINAL_SUFFIXES or tokens[i - 1] == "last"
    )
    if head in ("half", "quarter", "quarters"):
        if timed or clock or after == "time":
            yield "temporal_context"
        if measured in CURRENCY_WORDS:
            yield "currency_context"
        if positioned:
            yield "ordinal_context"
    if head == "half":
        if timed:
            yield "half_duration"
        if j == i + 1 and not (timed or after in _BASE_MARKERS or _names_base(tokens, j)):
            yield "unbound_base_quantity"
    elif head in ("quarter", "quarters"):
        yield from _quarter(tokens, i, j, settled=timed or clock or measured in MEASURES)
    elif head in ORDINALS:
        yield from _ordinal(tokens, i, j)


def _measured(tokens: Tokens, j: int) -> str:
    """The noun that a fraction measures: "hour", after "half" in "half of an hour"."""
    place = tokens.onward(j)
    place += tokens[place] == "of"
    if tokens[place] in ("a", "an", "the"):
        place = tokens.onward(place + 1)
    is_ordinal = tokens[place] == "second" and tokens[place - 1] == "the"
    return "" if is_ordinal else tokens[place]


def _names_base(tokens: Tokens, j: int) -> bool:
    """ "a half-mile", "half price", "half Ann's age"; but in "half went home" a verb follows."""
    word = tokens[j]
    if tokens.hyphenated(j) or word in MEASURES or word in ("price", "size"):
        return True
    return is_content_word(word) and tokens[j + 1] in ("'", "’")


def _quarter(tokens: Tokens, i: int, j: int, settled: bool) -> Iterator[str]:
    nearby = set(tokens.before(i, _REACH) + tokens.after(j, _REACH))
    bare = j == i + 1
    positioned = bare and (tokens[i - 1] in _POSITIONS or tokens[i - 1] in ORDINALS)
    if not bare and (tokens[j] in ("of", "as", "the") or len(tokens) == j - i):
        if tokens[j] == "of" and _measured(tokens, j) == "year":
            yield "quarter_calendar_period"
        return
    if settled and not positioned and _measured(tokens, j) != "year":
        return
    cued = []
    if nearby & _MONEY:
        cued += ["quarter_coin", "currency_context"]
    if positioned or nearby & _CALENDAR:
        cued.append("quarter_calendar_period")
    if nearby & _SCHOOL:
        cued.append("quarter_school_term")
    if not bare:
        yield "quarter_coin"
    elif not cued:
        yield from ("quarter_coin", "quarter_calendar_period", "quarter_school_term")
    yield from cued


def _ordinal(tokens: Tokens, i: int, j: int) -> Iterator[str]:
    """ "a third of it" is a part; "a third car" and "one fifth grader" may not be."""
    after = tokens[j]
    before_noun = tokens.hyphenated(j) or (is_content_word(after) and after not in _COMPARATIVES)
    if j == i + 1:
        yield "third_ordinal"
    elif before_noun and not tokens.hyphenated(i + 1):
        yield "ordinal_context"
        if tokens[j - 1] == "third":
            yield "third_ordinal"
    elif tokens[i] in INDEFINITE_ARTICLES and tokens[j - 1] == "third" and len(tokens) > 2:
        has_base = after in _BASE_MARKERS or after in _COMPARATIVES
        if not has_base:
            yield "third_ordinal"  # "One dog barked, and a third was asleep"


def _is_change(tokens: Tokens, i: int, j: int) -> bool:
    if tokens[j - 1] in ("point", "points"):
        return True
    if tokens[j] == "of":
        return tokens[i - 1] == "by"
    before = [word for word in tokens.before(i, 3) if word not in ("of", "about", "a", "another")]
    following = tokens.after(j, 2)
    if following and not is_content_word(following[0]):
        following = following[:1]
    return bool(_CHANGE_BEFORE.intersection(before[:2]) or _CHANGE_AFTER.intersection(following))


def _are_alternatives(tokens: Tokens, left: Numeral, right: Numeral) -> bool:
    """ "1/2 or 3/4", "10 to 15%", "between 0.5 and 0.7"."""
    if right.start != left.end + 1:
        return False
    link = tokens[left.end]
    if link == "and":
        return tokens[left.start - 1] == "between"
    if link == "to":  # unlike "gave $2.50 to three friends" and "fell from 8 to 7.5"
        return tokens[left.start - 1] not in CURRENCY_SIGNS | {"from"}
    return link in ("or", "–") or tokens.hyphenated(left.end)


def _may_be_two_numbers(tokens: Tokens, i: int, j: int) -> bool:
    """ "12 500", where nothing but an ordinary space joins the groups."""
    spaced = j == i + 2 and tokens.is_digits(i) and tokens.is_digits(i + 1)
    return spaced and tokens.gap(i + 1) == " " and not tokens[i + 1].startswith("0")
