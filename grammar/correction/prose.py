"""Finding the prose of a text, and hiding the rest without moving a character."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from groundo.grammar.lattice import Span

MARKUP = "\x1f"
"""Stands for each character of markup. It reads as a space, and no edit may touch it."""

OPAQUE = "Ⴔ"
"""Stands for each character of code or an address. A run of it reads as a name."""

_OPAQUE = re.compile(
    r"""(?<!`)(`+)(?!`)(?:(?!\n\s*\n).){1,2000}?(?<!`)\1(?!`)                 # code
      | \b(?:[a-z][a-z0-9+]{1,15}://|www\.|mailto:)[^\s<>\x1f]*[\w/=]         # addresses
      | (?<![\w.+-])[\w.+-]{1,64}@\w[\w.-]*\w | (?<!\w)[@\#]\w+
      | (?<![\w.-])\w[\w-]*(?:\.[a-z0-9][\w-]+)+(?<![\d])(?:/\S*[\w/])?       # hosts and files
      | (?<![\w/.~])[~.]{0,2}/[\w.-]+(?:/[\w.-]*\w)* | (?<![\w\\])\w?:?\\[\w\\]+
      | (?<![\w-])--?[a-z][\w-]+ | \b[^\W_]+(?:_+[^\W_]+)+ | \b\w+\(\)        # options, identifiers
    """,
    re.VERBOSE | re.DOTALL,
)
_FENCE = re.compile(r"^[ \t]*(```|~~~).*?(?:^[ \t]*\1[`~]*[ \t\r]*$|\Z)", re.MULTILINE | re.DOTALL)
_BREAK = re.compile(r"\n[ \t\r]*\n|\n(?=[ \t]*(?:[-*•]|\d+[.)])[ \t])")


def hide(text: str, pattern: re.Pattern[str], filler: str) -> str:
    """The text with each character of each match replaced by `filler`."""
    return pattern.sub(lambda found: filler * len(found[0]), text)


def hide_code(text: str) -> str:
    """The text with its code spans, addresses, paths and identifiers made opaque."""
    return hide(text, _OPAQUE, OPAQUE)


def plain_prose(text: str) -> Iterator[tuple[Span, str]]:
    """The span of each paragraph or list item of a plain text, and its words."""
    hidden = hide(text, _FENCE, "\n").replace("\ufeff", MARKUP)
    cuts = [0, *(found.end() for found in _BREAK.finditer(hidden)), len(text)]
    for start, end in pairwise(cuts):
        if hidden[start:end].strip():
            yield (start, end), hide_code(hidden[start:end])
