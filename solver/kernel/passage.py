"""A text as the kernel sees it: words and numerals at their places, with no parse."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from groundo.arithmetic import alternative_readings
from groundo.arithmetic.lexeme import Span
from groundo.relations.firewall.source import Source, tokens


class Numeral(NamedTuple):
    """Words that give a number. `value` is None if they are unsafe, and `kind` then says why.

    `whole` is the span of the numeral that it is a reading of: "three" in "three quarters".
    """

    span: Span
    value: Fraction | None
    kind: str
    whole: Span


class Passage(Source):
    """A text's words, and the numerals that a story must account for."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        lexemes, unsafe = self.lexemes, self.unsafe
        self._line = f" {' '.join(self.words)} "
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

    def occurrences(self, quote: str) -> Iterator[Span]:
        """Where a quote stands, as whole words, whatever its case and spacing."""
        wanted = tokens(quote)
        line, spelt = self._line, f" {' '.join(wanted)} "
        place = before = 0
        found = line.find(spelt) if wanted else -1
        while found >= 0:
            place += line.count(" ", before, found)
            yield self.spans[place][0], self.spans[place + len(wanted) - 1][1]
            before, found = found, line.find(spelt, found + 1)

    def touching(self, span: Span) -> list[Numeral]:
        """The numerals that overlap a span."""
        first = bisect_right(self.numerals, span[0], key=lambda numeral: numeral.span[1])
        return list(takewhile(lambda n: n.span[0] < span[1], self.numerals[first:]))

    def widened(self, place: int) -> Span:
        """The span of the word at a place, or of the whole numeral that it is part of."""
        span = self.spans[place]
        return next((numeral.span for numeral in self.touching(span)), span)

    def must_be_used(self, numeral: Numeral) -> bool:
        """All numerals must, but "one", a group that is a unit, and digits that end a word."""
        start = numeral.span[0]
        in_word = numeral.kind == "identifier" and self.text[start - 1 : start].isalpha()
        asked = self.words[self.place(start) - 1] == "many" and numeral.value is None
        return not (in_word or asked or self[numeral.span].casefold() == "one")


def within(span: Span, outer: Span) -> bool:
    return outer[0] <= span[0] and span[1] <= outer[1]


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]
