"""Words that no list has, but that English makes freely from those it has."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from groundo.grammar.correction.lexical.dictionary import dictionary
from groundo.grammar.correction.lexical.frequencies import rarity, word_counts
from groundo.grammar.costs import BIT

_SHORTEST_STEM = 4
_COMMON = 18 * BIT
_MISJOINED = re.compile(r"e\+(?:[eiy]|a(?!ble))|[^aeiou]y\+(?:e|s$|l|ness)|s\+s$|[^hosxz]\+es$")


class Formation:
    """Derivation by some `prefixes` and `suffixes`, with the spelling changes that they bring."""

    def __init__(self, prefixes: Sequence[str], suffixes: Sequence[str]) -> None:
        self._prefixes, self._suffixes = tuple(prefixes), tuple(suffixes)

    def stems(self, word: str, affixes: int = 2) -> set[str]:
        """The listed words of which a word is made with at most so many affixes.

        >>> sorted(Formation(["un"], ["able", "er", "s"]).stems("unshippable"))
        ['ship', 'shippable']
        """
        found: set[str] = set()
        for stem in self._peeled(word) if affixes else ():
            if len(stem) >= _SHORTEST_STEM:
                listed = stem in word_counts() or stem in dictionary().terms
                found |= {stem} if listed else self.stems(stem, affixes - 1)
        return found

    def _peeled(self, word: str) -> Iterator[str]:
        if word.startswith(self._prefixes):
            yield from map(word.removeprefix, filter(word.startswith, self._prefixes))
        for suffix in filter(word.endswith, self._suffixes):
            base = word.removesuffix(suffix)
            if not _MISJOINED.search(f"{base}+{suffix}"):
                yield base
            if base.endswith("i") and suffix != "s":
                yield base[:-1] + "y"
            if suffix[0] in "aeiy":
                yield base[:-1] if base[-2:-1] == base[-1:] else base + "e"


def is_compound(word: str) -> bool:
    """Whether a word is two common ones.

    >>> is_compound("logfile"), is_compound("recieve")
    (True, False)
    """
    halves = ((word[:cut], word[cut:]) for cut in range(3, len(word) - 2))
    return any(all(map(_may_compound, two)) for two in halves) and len(word) > 6


def _may_compound(word: str) -> bool:
    """A short word must be very common, since most long strings hold some short word."""
    return rarity(word) < (_COMMON if len(word) > 3 else _COMMON - 3 * BIT)
