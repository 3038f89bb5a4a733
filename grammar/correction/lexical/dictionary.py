"""Which strings are English words, which are names, and how the dialects spell them."""

from __future__ import annotations

from functools import cache

from groundo.grammar.correction.lexical.frequencies import word_counts
from groundo.grammar.correction.lexical.scowl import scowl
from groundo.grammar.vocabulary import vocabulary

DIALECTS = ("american", "british")


class Dictionary:
    """The counted words, and what `scowl.txt` adds to them. Look-ups are in lower case.

    `names` gives the spelling of each word that always has a capital. `rare` words are in large
    dictionaries only. `spellings` gives, for each dialect, its form of the other's words.
    """

    def __init__(self) -> None:
        sections = scowl()
        self._uncounted = frozenset(sections["words"])
        self.names = {name.lower(): name for name in sections["names"]}
        self.rare = frozenset(sections["rare"])
        pairs = [line.split() for line in sections["dialects"]]
        self.spellings = {
            "american": {british: american for british, american, _ in pairs},
            "british": {american: british for british, american, use in pairs if use == "apart"},
        }

    def __contains__(self, word: str) -> bool:
        return word in word_counts() or word in self._uncounted or word in vocabulary().entries


@cache
def dictionary() -> Dictionary:
    """The dictionary, loaded on first use."""
    return Dictionary()
