"""Choices that depend on a seed alone. `random` does not promise that across releases."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """A stream of choices: SHA-256 of the key and a counter.

    >>> Chance("key").shuffled("abcd") == Chance("key").shuffled("abcd")
    True
    """

    def __init__(self, key: str) -> None:
        self._key = hashlib.sha256(key.encode(errors="surrogatepass")).digest()
        self._drawn = 0

    def below(self, bound: int) -> int:
        """A whole number from 0 up to, but not including, `bound`."""
        self._drawn += 1
        digest = hashlib.sha256(self._key + self._drawn.to_bytes(8, "big")).digest()
        return int.from_bytes(digest, "big") % bound

    def pick(self, options: Sequence[T]) -> T:
        """One of the options."""
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items, in some order."""
        return sorted(items, key=lambda _: self.below(1 << 64))
