"""Number words in their other senses: the pronoun "one", the unit "second", the adverb "once"."""

from groundo.arithmetic.number_words import ORDINALS, SCALES, SMALL
from groundo.arithmetic.reading.cues import (
    ARTICLES,
    CUES,
    DETERMINERS,
    INDEFINITE_ARTICLES,
    MEASURES,
    TIME_UNITS,
    is_content_word,
)
from groundo.arithmetic.reading.tokens import Tokens

_SELECTORS = CUES["selector"]
_GIVING = CUES["giving"]
_GENERIC_VERBS = CUES["generic-verb"]


def is_homonym(tokens: Tokens, i: int, j: int) -> bool:
    """Whether tokens ``i`` up to ``j``, which could be a numeral, are none here."""
    if tokens[j - 1] == "second":
        return _is_unit_of_time(tokens, i, j)
    if j > i + 1:
        return False
    if tokens[i] == "once":
        frequency = tokens[j] in CUES["after-once"]
        idiom = tokens[i - 1] == "at" or (tokens[j] == "a" and tokens[j + 1] not in TIME_UNITS)
        return idiom or not (frequency or tokens[j] in ("", ".", "and"))
    return tokens[i] == "one" and _is_pronoun(tokens, i)


def _is_unit_of_time(tokens: Tokens, i: int, j: int) -> bool:
    before = tokens[i - 2] if tokens.hyphenated(i - 1) else tokens[i - 1]
    counted = before[-1:].isdecimal() or before in SMALL or before in SCALES
    if j > i + 1:  # "a thirty-second advert"
        return counted or before in INDEFINITE_ARTICLES
    if counted:
        return not tokens[tokens.onward(j)].startswith(("grade", "place", "hand"))
    if before in ("a", "each", "every"):
        return not (is_content_word(tokens[j]) or tokens.hyphenated(j))
    return before in ("per", "/")


def _is_pronoun(tokens: Tokens, i: int) -> bool:
    before, after = tokens[i - 1], tokens[i + 1]
    if after in ("'", "’") and tokens[i + 2] == "s":
        return True
    if after == "another" or after in _GENERIC_VERBS:
        return True
    if tokens.hyphenated(i + 1) or after in TIME_UNITS or after in MEASURES:
        return False
    if before in _SELECTORS or (before in ORDINALS and tokens[i - 2] in DETERMINERS):
        return True
    heads_phrase = not is_content_word(after) or after.endswith(("s", "ed"))
    if before in ("the", "every"):
        return heads_phrase
    if after in ("of", "more", "less", "fewer", "each"):
        return False
    if before == "that":
        return heads_phrase
    if tokens[i - 3] in _GIVING and tokens[i - 2] == "the" and after not in ("to", "away"):
        return False  # "gave the boy one"
    # "a new one", "the larger one costs"
    return heads_phrase and is_content_word(before) and tokens[i - 2] in ARTICLES
