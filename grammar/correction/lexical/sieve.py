"""Setting aside, many at a time, words that have too few of a string's letters in their places."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Final

_NOT_ZERO: Final = re.compile(rb"[^\0]")


class Sieve:
    """Words of one length, run together. A set of them is a number, whose top bit is the first.

    For each place in a word, `having` gives the words that have each letter there.
    """

    def __init__(self, letters: str, having: list[dict[int, int]]) -> None:
        self._letters = letters
        self._having = having

    def __reduce__(self) -> tuple[object, ...]:
        return Sieve, (self._letters, self._having)

    def near(self, typed: str, reach: int) -> list[str]:
        """In their order, the words that may be within `reach` edits. No such word is left out.

        An edit loses one letter at most, and moves the others by one place at most.

        >>> sieve_of(["cart", "dove", "trap", "care"]).near("crat", 1)
        ['cart', 'care']
        """
        length, size = len(self._having), len(self._letters) // len(self._having)
        if abs(longer := length - len(typed)) > reach:
            return []
        slack = (reach - abs(longer) + 1) // 2  # A shift beyond the difference must be undone.
        back, on = slack - min(longer, 0), slack + max(longer, 0)
        lacking = [(1 << size) - 1] * (reach - max(longer, 0) + 1)  # at most 0, 1, ... letters
        for place, letter in enumerate(typed.encode("ascii", "replace")):
            having = 0
            for column in self._having[max(place - back, 0) : place + on + 1]:
                having |= column.get(letter, 0)
            for n in range(len(lacking) - 1, 0, -1):
                lacking[n] = lacking[n] & having | lacking[n - 1]
            lacking[0] &= having
        found: list[str] = []
        eights = lacking[-1].to_bytes((size + 7) // 8, "big")
        for byte in _NOT_ZERO.finditer(eights):
            at = byte.start()
            for bit in range(8):
                if eights[at] & 128 >> bit:
                    start = (8 * (at - len(eights)) + size + bit) * length
                    found.append(self._letters[start : start + length])
        return found


def sieve_of(words: Sequence[str]) -> Sieve:
    """The sieve of some words of one length."""
    letters, length = "".join(words), len(words[0])
    columns = [letters[place::length].encode("ascii", "replace") for place in range(length)]
    return Sieve(letters, [{it: _where(it, each) for it in sorted(set(each))} for each in columns])


def _where(letter: int, column: bytes) -> int:
    return int(column.translate(b"0" * letter + b"1" + b"0" * (255 - letter)), 2)
