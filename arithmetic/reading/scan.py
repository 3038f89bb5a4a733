"""One pass over a text, from left to right, taking the longest numeral at each place."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from groundo.arithmetic.number_words import (
    MULTIPLIERS,
    ORDINALS,
    PLURAL_SCALES,
    SCALES,
    SMALL,
)
from groundo.arithmetic.reading.cues import CUES, CURRENCY_SIGNS, DETERMINERS, VAGUE
from groundo.arithmetic.reading.homonyms import is_homonym
from groundo.arithmetic.reading.phrases import Phrase, phrases
from groundo.arithmetic.reading.tokens import Tokens
from groundo.arithmetic.reading.unsafe import is_day_in_words, unsafe_at

_FIRST_WORDS = frozenset(
    [
        *SMALL,
        *SCALES,
        *PLURAL_SCALES,
        *ORDINALS,
        *MULTIPLIERS,
        "a",
        "an",
        "half",
        "quarter",
        "point",
    ]
)
_BEFORE_SIGN = frozenset('([{=<>≈:;,*×/÷+$€£¥₹"“|~')
_BEFORE_MINUS = CUES["before-minus"] | {".", ":", "=", "(", ""}
_PERCENT = CUES["percent"]


class Numeral(NamedTuple):
    """Tokens ``start`` up to ``end``. With no ``value`` it is unsafe, and ``kind`` says why."""

    start: int
    end: int
    value: Fraction | None
    kind: str


def scan(tokens: Tokens) -> Iterator[Numeral]:
    """The numerals of a text, in order and without overlap."""
    free = 0
    for i in [i for i, w in enumerate(tokens.words) if w in _FIRST_WORDS or w[-1].isnumeric()]:
        if i >= free and (numeral := _numeral_at(tokens, i)):
            yield _signed(tokens, numeral, free)
            free = numeral.end


def _numeral_at(tokens: Tokens, i: int) -> Numeral | None:
    word = tokens[i]
    if unsafe := unsafe_at(tokens, i):
        return Numeral(i, unsafe[0], None, unsafe[1])
    if word in PLURAL_SCALES or (word in SCALES and tokens[i - 1] in VAGUE):
        return Numeral(i, i + 1, None, "indefinite")
    if word in MULTIPLIERS:
        found = [Phrase(Fraction(MULTIPLIERS[word]), i + 1, "multiplier")]
    else:
        found = phrases(tokens, i)
    found = [phrase for phrase in found if not is_homonym(tokens, i, phrase.end)]
    if not found:
        return None
    if tokens[i - 1] == "between":  # its "and" belongs to no numeral
        found = [phrase for phrase in found if tokens[phrase.end] == "and"] or found
    value, end, kind = max(found, key=lambda phrase: phrase.end)
    if kind == "ordinal":
        if is_day_in_words(tokens, i, end):
            return Numeral(i, end, None, "date")
        if word == "third" and _is_bare_fraction(tokens, i):
            return Numeral(i, end, 1 / value, "word_fraction")
    elif stop := _percent_sign(tokens, end):
        return Numeral(i, stop, value / 100, "percent")
    elif tokens.hyphenated(end) and tokens[end + 1] == "fold":
        return Numeral(i, end + 2, value, "multiplier")
    return Numeral(i, end, value, kind)


def _is_bare_fraction(tokens: Tokens, i: int) -> bool:
    has_base = tokens[i + 1] == "of" or tokens[i + 1] + tokens[i + 2] in ("asmany", "asmuch")
    return len(tokens) == 1 or (has_base and tokens[i - 1] not in DETERMINERS)


def _percent_sign(tokens: Tokens, end: int) -> int | None:
    place = tokens.onward(end)
    place += tokens[place] == "a" and tokens[end - 1] == "half"  # "half a percent"
    if tokens[place] == "per" and tokens[place + 1] == "cent":
        return place + 2
    if tokens[place] == "percentage" and tokens[place + 1] in ("point", "points"):
        return place + 2
    return place + 1 if tokens[place] in _PERCENT else None


def _signed(tokens: Tokens, numeral: Numeral, free: int) -> Numeral:
    """Take in a sign before the numeral. Tokens before ``free`` belong to an earlier one."""
    if numeral.value is None or numeral.kind in ("ordinal", "multiplier"):
        return numeral
    sign = numeral.start - 1
    sign -= tokens[sign] in CURRENCY_SIGNS  # "-$5"
    before = tokens[sign - 1]
    if sign < free:
        return numeral
    if tokens[sign] in ("-", "−", "–"):
        opens = not tokens.touches(sign) or before in _BEFORE_SIGN
        negative = opens and tokens.touches(sign + 1) and not tokens[numeral.start].isalpha()
    elif tokens[sign] == "minus":
        negative = before in _BEFORE_MINUS and tokens[sign - 2] != "plus"
    else:
        negative = tokens[sign] == "negative" and tokens[numeral.end] != "times"
    return numeral._replace(start=sign, value=-numeral.value) if negative else numeral
