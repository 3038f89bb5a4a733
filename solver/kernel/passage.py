"""A text as the kernel sees it: words and numerals at their places, with no parse."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from groundo.arithmetic import alternative_readings
from groundo.arithmetic.numbers import read_numerals
from groundo.solver.kernel.findings import Span

_WORD = re.compile(r"[^\W\d_]+|\d+|\S")
_STRAIGHT = str.maketrans("’‘“”", "''\"\"")


class Numeral(NamedTuple):
    """Words that give a number. `value` is None if they are unsafe, and `kind` then says why.

    `whole` is the span of the numeral that it is a reading of: "three" in "three quarters".
    """

    span: Span
    value: Fraction | None
    kind: str
    whole: Span


class Passage:
    """The words of a text, in lower case, and its numerals."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.spans = [match.span() for match in _WORD.finditer(text)]
        self.words = [_folded(text[start:end]) for start, end in self.spans]
        lexemes, unsafe = read_numerals(text)
        self.numerals = sorted(
            [
                Numeral(n.source_span, n.canonical, n.surface_kind, n.source_span)
                for n in lexemes
                if n.surface_kind != "ordinal"
            ]
            + [Numeral(n.source_span, None, n.reason, n.source_span) for n in unsafe],
            key=lambda numeral: numeral.span,
        )
        self.other_readings = [
            Numeral(other.source_span, other.canonical, other.surface_kind, n.source_span)
            for n in lexemes
            for other in alternative_readings(n)
            if other.surface_kind != "ordinal"
        ]

    def __getitem__(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    def place(self, offset: int) -> int:
        """The index of the first word that starts at or after an offset."""
        return bisect_left(self.spans, (offset, 0))

    def occurrences(self, quote: str) -> Iterator[Span]:
        """Where a quote stands, as whole words, whatever its case and spacing."""
        wanted = _WORD.findall(_folded(quote))
        for place, word in enumerate(self.words if wanted else ()):
            if word == wanted[0] and self.words[place : place + len(wanted)] == wanted:
                yield self.spans[place][0], self.spans[place + len(wanted) - 1][1]

    def must_be_used(self, numeral: Numeral) -> bool:
        """All numerals must, but "one", a group that is a unit, and digits that end a word."""
        start = numeral.span[0]
        in_word = numeral.kind == "identifier" and self.text[start - 1 : start].isalpha()
        asked = self.words[self.place(start) - 1] == "many" and numeral.value is None
        return not (in_word or asked or self[numeral.span].casefold() == "one")


def _folded(text: str) -> str:
    return text.casefold().translate(_STRAIGHT)


def within(span: Span, outer: Span) -> bool:
    return outer[0] <= span[0] and span[1] <= outer[1]


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]
