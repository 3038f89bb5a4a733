"""Setting aside, many at a time, words that have too few of a string's letters to be near it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence


class Sieve:
    """Words of one length. A set of them is a number, whose highest bit is the first word."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = tuple(words)
        self._length = len(words[0])
        self._all = (1 << len(words)) - 1
        letters = "".join(words).encode("ascii", "replace")
        self._columns = [letters[place :: self._length] for place in range(self._length)]
        self._having: dict[int, list[int]] = {}

    def near(self, typed: str, reach: int) -> list[str]:
        """In their order, the words that may be within `reach` edits. No such word is left out.

        An edit loses one letter at most, and a swap none.

        >>> Sieve(["cart", "dove", "trap", "care"]).near("crat", 1)
        ['cart', 'trap', 'care']
        """
        spare = reach - max(self._length - len(typed), 0)
        lacking = [self._all] * (spare + 1)  # those that lack at most 0, 1, ... of the letters
        for letter, count in Counter(typed.encode("ascii", "replace")).items():
            at_least = self._at_least(letter)
            for having in (at_least[n] if n < len(at_least) else 0 for n in range(1, count + 1)):
                fewer = [0, *lacking]
                lacking = [fewer[n] | these & having for n, these in enumerate(lacking)]
        bits = f"{lacking[-1]:0{len(self._words)}b}" if lacking else ""
        found, place = [], -1
        while (place := bits.find("1", place + 1)) >= 0:
            found.append(self._words[place])
        return found

    def _at_least(self, letter: int) -> list[int]:
        """The words that have a letter at least 0, 1, ... times."""
        if letter not in self._having:
            digits = b"0" * letter + b"1" + b"0" * (255 - letter)
            sets = [self._all]
            for column in self._columns:
                here = int(column.translate(digits), 2)
                pairs = zip([*sets, 0], [0, *sets], strict=True)
                sets = [words for had, fewer in pairs if (words := had | fewer & here)]
            self._having[letter] = sets
        return self._having[letter]
