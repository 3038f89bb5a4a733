"""The words that a misspelling may stand for, and how likely each slip is."""

from __future__ import annotations

from bisect import bisect_left
from functools import cache, lru_cache, partial
from itertools import pairwise, permutations
from pathlib import Path
from typing import Final, NamedTuple

import jellyfish
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from groundo.grammar.correction.lexical import CODE, FOLDER
from groundo.grammar.correction.lexical.buckets import Buckets
from groundo.grammar.correction.lexical.frequencies import rarity, word_counts
from groundo.grammar.correction.lexical.sieve import Sieve, sieve_of
from groundo.grammar.costs import BIT
from groundo.relations.cache import shelf, sources
from groundo.relations.sexp import read_file

_VOWELS: Final = "aeiouy"
_SHORTLIST = 40

_Place = tuple[str, int, list[tuple[int, str, int]]]


class Slips:
    """An edit distance weighted by `slips.rules`. `costs` has the price of each kind of slip."""

    def __init__(self) -> None:
        self.costs: dict[str, int] = {}
        self._written: dict[str, dict[str, int]] = {}
        self._last: tuple[str, list[_Place]] = "", []
        for form in read_file(FOLDER / "slips.rules"):
            match list(form.term):
                case ("cost", name, bits):
                    self.costs[name] = int(bits * BIT)
                case ("alike", bits, *spellings):
                    self._confuse(spellings, int(bits * BIT))
                case ("keyboard", *rows):
                    beside = [pair for row in rows for pair in pairwise(row)]
                    above = [pair for two in pairwise(rows) for pair in zip(*two, strict=False)]
                    for pair in beside + above:
                        self._confuse(list(pair), self.costs["neighbouring-key"])
        self._confuse(list("aeiou"), self.costs["vowel-for-vowel"])

    def _confuse(self, spellings: list[str], cost: int) -> None:
        for typed, meant in permutations(spellings, 2):
            known = self._written.setdefault(typed, {})
            known[meant] = min(cost, known.get(meant, cost))

    def _lone_letters(self, word: str, slip: str) -> list[int]:
        """What it costs for each letter of a word to have no counterpart in the other."""
        vowel, consonant = self.costs[f"{slip}-vowel"], self.costs[f"{slip}-consonant"]
        costs, before = [], ""
        for letter in word:
            usual = vowel if letter in _VOWELS else consonant
            costs.append(self.costs["doubling"] if letter == before else usual)
            before = letter
        return costs

    def _places(self, typed: str) -> list[_Place]:
        """Each letter, its cost if it was added, and the slips that may end in it.

        Such a slip is how many letters it typed, what was meant by them, and its cost.
        """
        last, places = self._last
        if last == typed:
            return places
        places = []
        for i, added in enumerate(self._lone_letters(typed, "added"), 1):
            choices = [
                (size, spelling, cost)
                for size in range(1, min(i, 4) + 1)
                for spelling, cost in self._written.get(typed[i - size : i], {}).items()
            ]
            swaps = [(2, typed[i - 2 : i][::-1], self.costs["swap"])] if i > 1 else []
            places.append((typed[i - 1], added, choices + swaps))
        self._last = typed, places
        return places

    def distance(self, typed: str, meant: str) -> int:
        """The cost of the likeliest slips that turn `meant` into `typed`.

        >>> slips().distance("fone", "phone") < slips().distance("fone", "bone")
        True
        """
        dropped, other = self._lone_letters(meant, "dropped"), self.costs["other-letter"]
        letters, table = list(meant), [[0]]
        for cost in dropped:
            table[0].append(table[0][-1] + cost)
        for letter, added, choices in self._places(typed):
            above = table[-1]
            row = [cost + added for cost in above]
            for size, spelling, cost in choices:
                start = meant.find(spelling)
                while start >= 0:
                    end = start + len(spelling)
                    row[end] = min(row[end], table[-size][start] + cost)
                    start = meant.find(spelling, start + 1)
            least = row[0]
            for j, wanted in enumerate(letters):
                least += dropped[j]
                if (cost := above[j] if letter == wanted else above[j] + other) < least:
                    least = cost
                if row[j + 1] < least:
                    least = row[j + 1]
                row[j + 1] = least
            table.append(row)
        alike = sound_of(typed) == sound_of(meant)
        first = typed[0] != meant[0] and not alike
        return table[-1][-1] + first * self.costs["first-letter"] + alike * self.costs["same-sound"]


@cache
def slips() -> Slips:
    """The weighted edit distance, loaded on first use."""
    return Slips()


@lru_cache(maxsize=1 << 10)
def sound_of(word: str) -> str:
    """A key that words share if they are said alike."""
    return jellyfish.metaphone(word)


class _Index(NamedTuple):
    """The counted words by their sound, and by their length: sieved, and the commonest first."""

    sounds: Buckets
    sieves: dict[int, Sieve]
    commonest: dict[int, str]


@cache
def _index() -> _Index:
    counts, speller = word_counts(), sources(*Path(jellyfish.__file__).parent.glob("*.*"))
    stored = shelf(CODE, speller, " ".join(counts), str(sum(counts.values())))
    return stored.fetch("index", _indexed)


def _indexed() -> _Index:
    by_length: dict[int, list[str]] = {}
    by_sound: dict[str, list[str]] = {}
    for word in word_counts():
        by_length.setdefault(len(word), []).append(word)
        if word.isalpha():
            by_sound.setdefault(sound_of(word), []).append(word)
    plain = {length: list(filter(str.isalpha, words)) for length, words in by_length.items()}
    return _Index(
        Buckets({sound: " ".join(words) for sound, words in by_sound.items()}),
        {length: sieve_of(words) for length, words in plain.items() if words},
        {length: " ".join(sorted(words, key=rarity)) for length, words in by_length.items()},
    )


def commoner_neighbours(word: str, bar: int) -> list[str]:
    """The words whose rarity is below `bar` and that are one slip of a letter away, in order.

    >>> commoner_neighbours("fro", 9 * BIT)
    ['for', 'from']
    """
    words: list[str] = []
    for length in range(len(word) - 1, len(word) + 2):
        row, step = _index().commonest.get(length, ""), length + 1
        starts = range(0, len(row), step)
        count = bisect_left(starts, bar, key=partial(_rarity_at, row, length))
        words += row[: count * step].split()
    near = extract(word, words, scorer=OSA.distance, score_cutoff=1, limit=None)
    return sorted([it for it, edits, _ in near if edits and it.count("'") <= word.count("'")])


def _rarity_at(row: str, length: int, start: int) -> int:
    return rarity(row[start : start + length])


@lru_cache(maxsize=1 << 12)
def neighbours(typed: str, reach: int) -> tuple[tuple[str, int], ...]:
    """Words within `reach` edits, or that sound the same, each with the cost of its slips.

    The likeliest comes first, by that cost and its rarity together.

    >>> neighbours("recieve", 2)[0][0]
    'receive'
    """
    sounds, sieves, _ = _index()
    alike = sounds[sound_of(typed)].split()
    edits = {word: OSA.distance(typed, word) - 1 for word in alike}
    for length in range(len(typed) - reach, len(typed) + reach + 1):
        words = sieves[length].near(typed, reach) if length in sieves else []
        for word, count, _ in extract(
            typed, words, scorer=OSA.distance, score_cutoff=reach, limit=_SHORTLIST
        ):
            edits.setdefault(word, int(count))
    edits.pop(typed, None)
    rough = sorted(edits, key=lambda word: (6 * BIT * edits[word] + rarity(word), word))
    priced = [(word, slips().distance(typed, word)) for word in rough[:_SHORTLIST]]
    return tuple(sorted(priced, key=lambda pair: pair[1] + rarity(pair[0])))
