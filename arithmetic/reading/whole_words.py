"""Whole numbers in words alone, as the two halves of a fraction and as ordinals need them."""

from collections.abc import Iterator

from groundo.arithmetic.number_words import ORDINALS, SHORT_SCALE, SMALL, TENS
from groundo.arithmetic.reading.tokens import Tokens

_ANY_SCALE = 10**15


def cardinals(tokens: Tokens, i: int) -> Iterator[tuple[int, int]]:
    """The value and the end of each cardinal that starts at token ``i``."""
    return ((value, end) for value, end in _prefixes(tokens, i) if not _stem(tokens[end - 1]))


def ordinals(tokens: Tokens, i: int) -> Iterator[tuple[int, int, bool]]:
    """The value and the end of the ordinal that starts at ``i``, and whether it is plural."""
    for value, end in _prefixes(tokens, i):
        if _stem(tokens[end - 1]):
            yield value, end, tokens[end - 1].endswith("s")


def _stem(word: str) -> str | None:
    """The cardinal word inside an ordinal: "fifths" gives "five"."""
    return ORDINALS.get(word.removesuffix("s"))


def _prefixes(tokens: Tokens, i: int) -> Iterator[tuple[int, int]]:
    """Each well-formed number that the words from ``i`` on begin with. An ordinal ends it."""
    done = group = 0  # the thousands already read, and the part below them
    ceiling, last = _ANY_SCALE, ""
    place = i + (tokens[i] == "a" and tokens[i + 1] in SHORT_SCALE)
    while True:
        word = _stem(tokens[place]) or tokens[place]
        if word in SMALL:
            follows = last in SHORT_SCALE or (last in TENS and SMALL[word] < 10)
            if last and not (follows and SMALL[word]):
                return
            group += SMALL[word]
        elif word == "hundred" and group < 100 and (group or not last):
            group = (group or 1) * 100
        elif 100 < SHORT_SCALE.get(word, 0) < ceiling and (group or not last):
            ceiling = SHORT_SCALE[word]
            done, group = done + (group or 1) * ceiling, 0
        else:
            return
        yield done + group, place + 1
        if word != tokens[place]:
            return
        last, place = word, tokens.onward(place + 1)
        if tokens[place] == "and" and last in SHORT_SCALE:
            place = tokens.onward(place + 1)
            if (_stem(tokens[place]) or tokens[place]) not in SMALL:
                return
