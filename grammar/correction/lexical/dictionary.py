"""Which strings are English words, which are names, and how the dialects spell them."""

from __future__ import annotations

from bisect import bisect_left
from functools import cache
from pathlib import Path

from groundo.grammar.correction.lexical.frequencies import word_counts
from groundo.grammar.correction.lexical.scowl import scowl
from groundo.relations.lexicon.vocabulary import vocabulary

DIALECTS = ("american", "british")


class Dictionary:
    """The counted words, and what `scowl.txt` and the technical `terms` add. All are in lower case.

    `names` gives the spelling of each word that always has a capital. `rare` words are in large
    dictionaries only. `spellings` gives, for each dialect, its form of the other's words.
    """

    def __init__(self) -> None:
        sections = scowl()
        self._uncounted = frozenset(sections["words"])
        self._obscure = sections["obscure"]
        listed = Path(__file__).with_name("terms.txt").read_text(encoding="utf-8")
        self.terms = frozenset(listed.splitlines()[1:])
        self.names = {name.lower(): name for name in sections["names"]}
        self.rare = frozenset(sections["rare"])
        pairs = [line.split() for line in sections["dialects"]]
        self.spellings = {
            "american": {british: american for british, american, _ in pairs},
            "british": {american: british for british, american, use in pairs if use == "apart"},
        }

    def __contains__(self, word: str) -> bool:
        listed = word in word_counts() or word in self._uncounted
        return listed or word in self.terms or word in vocabulary().entries

    def is_obscure(self, word: str) -> bool:
        """Whether only the largest lists have a word, which is then as often a slip as not."""
        forms, listed = (word, word.removesuffix("s")), self._obscure
        return any(listed[bisect_left(listed, form) % len(listed)] == form for form in forms)


@cache
def dictionary() -> Dictionary:
    """The dictionary, loaded on first use."""
    return Dictionary()
