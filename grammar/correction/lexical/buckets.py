"""A large table of texts that is quick to load and to search, since it is few objects."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final
from zlib import crc32

from mypy_extensions import mypyc_attr

_LINES: Final = 8
"""How many keys share a bucket, on average."""


@mypyc_attr(serializable=True)
class Buckets:
    """Each bucket is one string, with a line for each key whose checksum leads there.

    >>> table = Buckets({"of the": "177", "of": "13"})
    >>> table["of"], table["the"]
    ('13', '')
    """

    def __init__(self, values: Mapping[str, str]) -> None:
        self._buckets = ["\n"] * (len(values) // _LINES + 1)
        for key, value in values.items():
            self._buckets[self._place(key)] += f"{key}\t{value}\n"

    def _place(self, key: str) -> int:
        return crc32(key.encode("ascii", "replace")) % len(self._buckets)

    def __getitem__(self, key: str) -> str:
        """The text of a key, which is empty if there is none."""
        bucket = self._buckets[self._place(key)]
        if (line := bucket.find(f"\n{key}\t")) < 0:
            return ""
        return bucket[line + len(key) + 2 : bucket.find("\n", line + 1)]
