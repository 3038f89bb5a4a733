"""What a word may stand for, out of context.

A candidate's weight is the cost of the slip, plus its own rarity, less that of what was written.
The chart and the ranker then add how well it fits.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import OSA

from groundo.grammar.correction.draft import SURE, path_friction
from groundo.grammar.correction.lexical import evidence
from groundo.grammar.correction.lexical.dictionary import dictionary
from groundo.grammar.correction.lexical.formation import Formation, is_compound
from groundo.grammar.correction.lexical.frequencies import pair_count, rarity, word_counts
from groundo.grammar.correction.lexical.slips import (
    commoner_neighbours,
    neighbours,
    slips,
    sound_of,
)
from groundo.grammar.correction.spacing import tokens_of
from groundo.grammar.costs import BIT
from groundo.relations.lexicon.inflections import lemmas, paradigm
from groundo.relations.lexicon.vocabulary import fold, vocabulary
from groundo.relations.program import Program

SLIP, RARITY = 3, 2
"""How many times a misspelling's slips and its candidate's rarity count.

The chart and the ranker both price the context, so these must count more than once.
"""

OBSCURE = 4 * BIT
"""What is added for a candidate that only large dictionaries have."""

REAL_WORD = 6 * BIT
"""What a slip costs more if it makes a word; twice that, if the word is not obscure."""

_COMMON_PAIR = 600_000
_SHORT_NAME, _LONGEST = 5, 30


class Candidate(NamedTuple):
    """The rule that proposes a text, the cost of the slip, and the whole weight.

    Where the string may be a new word, `evidence` says how far it is from being one.
    """

    rule: str
    text: str
    cost: int
    weight: int
    evidence: int | None = None


class Sources:
    """Candidates from the dictionary, a program's facts, a user's `own` words and a dialect."""

    def __init__(self, program: Program, own: frozenset[str], dialect: Mapping[str, str]) -> None:
        session = program.session()
        self.listed: dict[str, list[Candidate]] = {}
        for rule, written, meant, bits in session.rows("stands-for", None, None, None, None):
            cost = int(bits * BIT)
            gain = _rarity(meant) - _rarity(written) if rule == "confusion" else SURE
            self.listed.setdefault(written, []).append(Candidate(rule, meant, cost, cost + gain))
        self._accepted = {word for (word,) in session.rows("accepted", None)}
        affixes = ([row[0] for row in session.rows(name, None)] for name in ("prefix", "suffix"))
        self._formation = Formation(*affixes)
        self._own, self._dialect, self._program = sorted(own), dialect, program

    def candidates(
        self, word: str, named: bool, clitic: bool, near: tuple[str, ...]
    ) -> tuple[Candidate, ...]:
        """Those of a word, which may be `named` by a capital, or have a `clitic` after it.

        `near` are words of the same document that it may be a slip for.
        """
        if word in self._dialect:
            return (Candidate("dialect", self._dialect[word], BIT, SURE),)
        listed = () if clitic else tuple(self.listed.get(word, ()))
        if any(each.rule != "confusion" for each in listed) or len(word) > _LONGEST:
            return listed
        if word in dictionary() or word in self._accepted:
            return listed if named or clitic else (*listed, *_real_word_slips(word))
        return listed if len(word) < 3 + clitic else self._misspelt(word, named, near)

    def _misspelt(self, word: str, named: bool, near: tuple[str, ...]) -> tuple[Candidate, ...]:
        """Candidates for a string that no list has."""
        found, stems = [], self._formation.stems(word)
        doubt = evidence.FORMED * (bool(stems) or is_compound(word))
        doubt += evidence.OBSCURE * dictionary().is_obscure(word)
        for rule, meant, cost in self._respellings(word, named, near):
            if _are_other_plurals(word, meant):
                continue
            if not named or len(word) > _SHORT_NAME or vocabulary().is_function_word(meant):
                rare = self._unlikelihood(meant, near)
                shown = evidence.LETTER * min(len(word), evidence.LETTERS) - cost - rare
                shown -= named * evidence.NAME * (" " not in meant)
                if rule == "irregular-form":
                    shown += evidence.FORMED
                else:
                    shown += self._likeness(word, stems, rule, meant) - doubt
                found.append((rule, meant, cost, SLIP * cost + RARITY * rare, shown))
        least = min([weight for _, _, _, weight, _ in found], default=0)
        return tuple(
            Candidate(rule, meant, cost, weight - least + 2 * SURE, shown)
            for rule, meant, cost, weight, shown in found
        )

    def _likeness(self, word: str, stems: set[str], rule: str, meant: str) -> int:
        """What speaks for a slip in the two spellings alone. The `stems` are those of the word."""
        shown = 0
        if stems and rule == "joined-words":
            shown -= evidence.KIN
        elif stems and _undoubled(word) != _undoubled(meant):
            shown -= evidence.KIN * (not stems.isdisjoint({meant, *self._formation.stems(meant)}))
        elif meant not in word_counts() and (word.startswith(meant) or meant.startswith(word)):
            shown -= evidence.KIN
        return (
            shown
            + evidence.SAME_SOUND * (rule == "misspelling" and sound_of(word) == sound_of(meant))
            - evidence.SECOND_SLIP * (OSA.distance(word, meant) > 1)
        )

    def _unlikelihood(self, text: str, near: tuple[str, ...]) -> int:
        rare = _rarity(text) + path_friction(text.split())
        if text in near or text in self._own:
            return min(rare, evidence.FAMILIAR)
        return rare + OBSCURE * (text in dictionary().rare)

    def _respellings(
        self, word: str, named: bool, near: tuple[str, ...]
    ) -> Iterator[tuple[str, str, int]]:
        """Each rule, text and cost of a slip that would explain a string."""
        costs, names = slips().costs, dictionary().names
        for meant, cost in neighbours(word, 2 if len(word) < 7 else 3):
            if meant not in names:
                yield "misspelling", meant, cost
            elif not named and names[meant].istitle():
                yield "misspelling", names[meant], cost + costs["first-letter"]
        for meant in near:
            if meant not in names:
                yield "misspelling", meant, slips().distance(word, meant)
        for own in self._own:
            if own[:2] == word[:2] and abs(len(own) - len(word)) < 3:
                yield "misspelling", own, max(slips().distance(word, own) + costs["own-word"], BIT)
        for meant in _irregular_forms(word):
            yield "irregular-form", meant, costs["regular-ending"]
        for cut in range(1, len(word)):
            if _may_be_apart(word[:cut], word[cut:]):
                yield "joined-words", f"{word[:cut]} {word[cut:]}", costs["dropped-space"]

    def joined(self, first: str, second: str) -> Iterator[Candidate]:
        """The one common word that two may be, unless they are a phrase or a common pair."""
        both = first + second
        if (
            min(len(first), len(second)) < 2
            or both not in word_counts()
            or both in dictionary().names
            or rarity(both) > 17 * BIT
        ):
            return
        usual = 4 * pair_count(first, second) > word_counts()[both]
        if not usual and not self._program.session().rows("two-words", first, second):
            cost = slips().costs["added-space"]
            gain = rarity(both) - _rarity(f"{first} {second}")
            yield Candidate("split-word", both, cost, cost + gain)


def _rarity(text: str) -> int:
    return sum(rarity(fold(word)) for word in tokens_of(text))


def _may_be_apart(first: str, second: str) -> bool:
    """Whether two words are so common a pair that to write them as one is no coinage."""
    if not (count := pair_count(first, second)):
        return False
    usual = all(len(word) > 2 or rarity(word) < 11 * BIT for word in (first, second))
    small = any(map(vocabulary().is_function_word, (first, second)))
    return usual and (small or count > _COMMON_PAIR)


def _are_other_plurals(word: str, meant: str) -> bool:
    """Whether a string is the plural of a listed word, and `meant` that of a different one."""
    both = word.endswith("s") and meant.endswith("s") and not meant.startswith(word[:-2])
    return both and len(word) > 5 and word[:-1] in word_counts() and word[-2] != "s"


def _undoubled(word: str) -> str:
    return "".join(letter for letter, _ in groupby(word))


def _irregular_forms(word: str) -> Iterator[str]:
    """The true forms of a word that was inflected by rule: "teached", "childs", "childrens"."""
    for ending, tags in (("ed", ("VBD", "VBN")), ("d", ("VBD", "VBN")), ("s", ("NNS",))):
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            for lemma in [stem, stem[:-1]] if stem[-2:-1] == stem[-1:] else [stem]:
                usual = [form for tag in tags for form in paradigm(lemma).get(tag, ())[:1]]
                uncounted = ending == "s" and lemma not in vocabulary().listed("own-plurals")
                yield from (
                    form
                    for form in usual
                    if not (form.endswith(ending) or (uncounted and form == lemma))
                )
    if word.endswith("s") and [tag for tag, lemma in lemmas(word[:-1]) if lemma != word[:-1]] == [
        "NNS"
    ]:
        yield word[:-1]


def _real_word_slips(word: str) -> Iterator[Candidate]:
    """Far commoner words that are one slip from an uncommon one, and are no form of it."""
    if len(word) < 3 or word not in word_counts() or (own := rarity(word)) < 14 * BIT:
        return
    family = {word, *(lemma for _, lemma in lemmas(word))}
    doubt = REAL_WORD * (1 if word in dictionary().rare else 2)
    for meant in commoner_neighbours(word, own - 5 * BIT):
        usual = meant not in dictionary().rare and meant not in dictionary().names
        if usual and family.isdisjoint(lemma for _, lemma in lemmas(meant)):
            cost = slips().distance(word, meant) + doubt
            yield Candidate("wrong-word", meant, cost, cost + rarity(meant) - own)
