"""The neighbouring words that decide what a numeral is, as `cues.rules` lists them."""

import re
from pathlib import Path

CUE_FILE = Path(__file__).with_name("cues.rules")


def words(listed: str) -> frozenset[str]:
    """A set of words, from one string."""
    return frozenset(listed.split())


# The reader of rules is built on this package, so the file keeps to one flat form.
_FACT = re.compile(r"^\(number-cues (\S+)\s+\(([^()]*)\)\)", re.MULTILINE)
CUES = {group: words(listed) for group, listed in _FACT.findall(CUE_FILE.read_text("utf-8"))}

INDEFINITE_ARTICLES = CUES["indefinite-article"]
ARTICLES = INDEFINITE_ARTICLES | {"the"}
POSSESSIVES = CUES["possessive"]
DETERMINERS = ARTICLES | POSSESSIVES | CUES["determiner"]
FUNCTION_WORDS = DETERMINERS | CUES["function-word"]
VAGUE = CUES["vague"]

CURRENCY_SIGNS = CUES["currency-sign"]
CURRENCY_WORDS = CUES["currency"]
COINS = CUES["coin"]
TIME_UNITS = CUES["time-unit"]
MEASURES = CUES["measure"]
MONTHS = CUES["month"]


def is_content_word(word: str) -> bool:
    """Whether a token could be a noun, adjective or main verb."""
    return word.isalpha() and word not in FUNCTION_WORDS


def looks_plural(word: str) -> bool:
    """Whether a token has the shape of a plural noun."""
    irregular = word in CUES["irregular-plural"]
    return irregular or (is_content_word(word) and word.endswith("s") and len(word) > 3)
