"""Finding the prose of a text, and hiding the rest without moving a character."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

MARKUP = "\x1f"
"""Stands for each character of markup. It reads as a space, and no edit may touch it."""

OPAQUE = "Ⴔ"
"""Stands for each character of code or an address. A run of it reads as a name."""

CODE_SPAN = r"(?<!`)(`++)(?:(?!\n\s*\n).){1,2000}?(?<!`)\1(?!`)"

_OPAQUE = re.compile(
    CODE_SPAN
    + r"""
      | \b(?:[a-z][a-z0-9+]{1,15}://|www\.|mailto:)[^\s<>\x1f]*[\w/=]         # addresses
      | (?<![\w.+-])[\w.+-]{1,64}@\w[\w.-]*\w | (?<!\w)[@\#]\w+
      | (?<![\w.-])\w[\w-]*(?:\.[a-z0-9][\w-]+)+(?<![\d])(?:/\S*[\w/])?       # hosts and files
      | (?<![\w/.~])[~.]{0,2}/[\w.-]+(?:/[\w.-]*\w)* | (?<![\w\\])\w?:?\\[\w\\]+
      | (?<![\w-])--?[a-z][\w-]+ | \b[^\W_]+(?:_+[^\W_]+)+ | \b\w+\(\)        # options, identifiers
      | \b[A-Z]+/[A-Z\d][A-Z\d.]*\b | \b[A-Z]{2,}-\d+\b                       # I/O, UTF-8
      | \b\w*+(?:[\u00ad\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff]\w*+
          | [\u200b-\u200d\u2060\ud800-\udfff\ufffd]\w*+)+    # combining or unseen characters
    """,
    re.VERBOSE | re.DOTALL,
)
_HYPHENATED = re.compile(r"\b(\w++-)([ \t]*[\r\n][\s\x1f]*)(\w+)")
_CODE = re.compile(r"`[^`]+`|~~~|<code|[^\W_]_[^\W_]|\w\(\)|(?<![\w-])--[a-z]")
_FENCE = re.compile(r"^[ \t]*(```|~~~).*?(?:^[ \t]*\1[`~]*[ \t\r]*$|\Z)", re.MULTILINE | re.DOTALL)
_ITEM = r"[ \t]*(?:[-*•]|\d+[.)])[ \t]"
_BREAK = re.compile(rf"(?:\r\n?+|\n)(?:[ \t]*(?:\r\n?+|\n)|(?={_ITEM}))")


class Passage(NamedTuple):
    """A block of prose from `start` on, with all else hidden.

    It is `dependent` if it need not begin a sentence: an item, a cell, or what follows code.
    """

    start: int
    text: str
    dependent: bool = False


def hide(text: str, pattern: re.Pattern[str], filler: str) -> str:
    """The text with each character of each match replaced by `filler`."""
    return pattern.sub(lambda found: filler * len(found[0]), text)


def hide_code(text: str) -> str:
    """The text with its code spans, addresses, identifiers and broken words made opaque."""
    text = _HYPHENATED.sub(lambda two: OPAQUE * len(two[1]) + two[2] + OPAQUE * len(two[3]), text)
    return hide(text, _OPAQUE, OPAQUE)


def hide_fences(text: str) -> str:
    """The text with nothing but line breaks for its fenced code."""
    return hide(text, _FENCE, "\n")


def is_technical(text: str) -> bool:
    """Whether a text has code in it."""
    return bool(_CODE.search(text))


def plain_prose(text: str) -> Iterator[Passage]:
    """Each paragraph or list item of a plain text."""
    hidden = hide_fences(text).replace("\ufeff", MARKUP)
    cuts = [0, *(found.end() for found in _BREAK.finditer(hidden)), len(text)]
    for start, end in pairwise(cuts):
        if hidden[start:end].strip():
            item = bool(re.match(_ITEM, hidden[start:end]))
            yield Passage(start, hide_code(hidden[start:end]), item)
