"""What a document teaches about its own words: one that it codes, links or repeats is a term."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from groundo.grammar.correction.lexical.dictionary import dictionary
from groundo.grammar.costs import BIT

CODED, LINKED, REPEATED = 100 * BIT, 6 * BIT, 6 * BIT
"""What speaks for a word in code or an address; in a link's text; and if it is repeated.

A slip may be made twice, but seldom more often, so the last grows as the square of the repeats.
"""

_WORD = re.compile(r"[^\W\d_]+")
_LINK = re.compile(r"\[([^\[\]]{1,200})\][(\[]")


class Usage(NamedTuple):
    """An unlisted word, the `credit` that its use earns it, and the document's words `near` it."""

    word: str
    credit: int
    near: tuple[str, ...]


class Glossary:
    """The words of a text, given its `prose`. Whatever else it has counts as code."""

    def __init__(self, text: str, prose: Iterable[str]) -> None:
        self._counts = Counter(word for passage in prose for word in _words(passage))
        self._coded = Counter(_words(text)) - self._counts
        self._linked = {word for link in _LINK.findall(text) for word in _words(link)}
        self._usage = cache(self._usage_of)

    def usages(self, sentence: str) -> tuple[Usage, ...]:
        """All that the rest of the text has to say about a sentence's unlisted words."""
        words = dict.fromkeys(_words(sentence))
        return tuple(self._usage(w) for w in words if w.isascii() and w not in dictionary())

    def _usage_of(self, word: str) -> Usage:
        found = extract(word, list(self._counts), scorer=OSA.distance, score_cutoff=1, limit=None)
        near = [
            other
            for other, edits, _ in found
            if edits and (other in dictionary() or self._credit(other) > REPEATED)
        ]
        return Usage(word, self._credit(word), tuple(sorted(near)))

    def _credit(self, word: str) -> int:
        if word in self._coded or word + "s" in self._coded:
            return CODED
        stem = word.removesuffix("s")
        forms = [word] if stem in dictionary() else [stem, stem + "s"]
        if forms[0] in self._coded:
            return CODED
        repeats = max(sum(self._counts[form] for form in forms) - 1, 0)
        return min(REPEATED * repeats**2, CODED) + LINKED * (word in self._linked)


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())
