"""The third tier: how plausible a reading is, apart from its grammar."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Protocol

from groundo.grammar.correction.draft import path_friction
from groundo.grammar.correction.rulebook import built_in
from groundo.grammar.costs import BIT
from groundo.grammar.dependencies import Word
from groundo.relations.terms import Term

ODD_ARGUMENT = 3
"""The bits that a verb's argument costs if it is of no class that the verb prefers."""


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to correct a sentence: its text, its words with their heads, and its tree."""

    text: str
    words: tuple[Word, ...]
    tree: Term


class Ranker(Protocol):
    """Anything that can price readings, such as a language model."""

    def cost(self, reading: Reading) -> int | float | Fraction:
        """How implausible a reading is, in bits. Only differences within a sentence count."""


@dataclass(frozen=True)
class Plausibility:
    """The built-in ranker: do neighbouring words go together, and verbs with their arguments?"""

    def cost(self, reading: Reading) -> Fraction:
        odd = sum(
            _is_odd(reading.words[word.head].lemma, word.relation, word.lemma)
            for word in reading.words
            if word.relation in ("nsubj", "obj") and word.tag in ("NN", "NNS")
        )
        return (
            Fraction(path_friction(word.text for word in reading.words), BIT) + odd * ODD_ARGUMENT
        )


@lru_cache(maxsize=1 << 12)
def _is_odd(verb: str, relation: str, noun: str) -> bool:
    return bool(built_in().program.session().rows("odd-argument", verb, relation, noun))
