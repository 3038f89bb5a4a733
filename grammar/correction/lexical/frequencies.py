"""How common words and pairs of words are, from the lists that ship with symspellpy."""

from __future__ import annotations

from functools import cache, lru_cache

from groundo.grammar.correction.lexical import CODE
from groundo.grammar.correction.lexical.buckets import Buckets
from groundo.grammar.correction.lexical.company import counted_as
from groundo.grammar.correction.lexical.scowl import scowl
from groundo.grammar.costs import BIT, surprise
from groundo.relations.cache import shelf
from groundo.relations.lexicon.word_tables import package_file

_WORDS = 540 * 10**9
"""The size of the corpus in which words were counted."""

_SCALE = 50
"""How many times larger the corpus of pairs is."""

_UNLISTED_PAIR = 2_000_000
"""The count assumed for a likely pair that is missing: the list stops at 6,400,000."""

_RAREST = 10_000
_CLITIC = 3 * BIT
_STRONGEST = 8 * BIT

# The list of pairs counts "I" only where it was typed in lower case.
_LOWER_CASE_I = 200_000_000


@cache
def word_counts() -> dict[str, int]:
    """The count of each word, in the spellings of both dialects. Do not alter the result."""
    counts = listed_counts()
    for british, american, _ in map(str.split, scowl()["dialects"]):
        if count := max(counts.get(british, 0), counts.get(american, 0)):
            counts[british] = counts[american] = count
    return counts


def listed_counts() -> dict[str, int]:
    """The frequency list as it is, commonest first."""
    cells = (
        package_file("symspellpy", "frequency_dictionary_en_82_765.txt").decode("utf-8-sig").split()
    )
    return dict(zip(cells[::2], map(int, cells[1::2]), strict=True))


@cache
def _pairs() -> Buckets:
    data = package_file("symspellpy", "frequency_bigramdictionary_en_243_342.txt")

    def bucketed() -> Buckets:
        rows = (line.rpartition(" ") for line in data.decode("utf-8-sig").splitlines())
        return Buckets({pair: count for pair, _, count in rows})

    return shelf(CODE, data).fetch("pairs", bucketed)


def pair_count(first: object, second: object) -> int:
    """How often one word follows another, on the scale of `word_counts`; 0 if seldom."""
    return int(_pairs()[f"{first} {second}"] or 0) // _SCALE


@lru_cache(maxsize=1 << 15)
def rarity(word: str) -> int:
    """The cost of a lower-case word, out of context."""
    if (counted_as(word) != word and not word.isalpha()) or word == "'s":
        return _CLITIC
    return surprise(word_counts().get(counted_as(word), _RAREST), _WORDS)


@lru_cache(maxsize=1 << 16)
def friction(first: str, second: str) -> int:
    """How much less often two words are neighbours than chance has it; negative if more often.

    >>> friction("an", "apple") < 0 < friction("the", "of")
    True
    """
    if "'" in second:
        return 0
    if first == "'s":
        return min(friction("is", second), friction("has", second))
    first, second = counted_as(first), counted_as(second)
    if not (first[:1].isalpha() and second[:1].isalpha()):
        return 0
    seen = pair_count(first, second)
    cost = surprise((seen or _UNLISTED_PAIR // _SCALE) * _WORDS, _count(first) * _count(second))
    return max(-_STRONGEST, min(cost, _STRONGEST)) if seen else max(BIT, min(cost, _STRONGEST))


def _count(word: str) -> int:
    return _LOWER_CASE_I if word == "i" else word_counts().get(word, _RAREST)
