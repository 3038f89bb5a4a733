"""A source text, indexed for the questions that the firewall asks of it."""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import NamedTuple

from groundo.arithmetic import alternative_readings
from groundo.arithmetic.numbers import read_numerals
from groundo.relations.terms import Term, exact

Span = tuple[int, int]

_TOKEN = re.compile(r"[^\W\d_]+|\d+|\S")


class Numeral(NamedTuple):
    """A quantity in the text. An `alternative` is a second reading of a hazardous one."""

    span: Span
    value: Term
    alternative: bool


class Source:
    """The tokens of a text, in lower case, and its numerals. A word boundary is a token's edge."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.spans = [match.span() for match in _TOKEN.finditer(text)]
        self.tokens = [text[start:end].casefold() for start, end in self.spans]
        self._starts = [start for start, _ in self.spans]
        self._ends = [end for _, end in self.spans]
        lexemes, unsafe = read_numerals(text)
        self.numerals = [
            Numeral(reading.source_span, exact(reading.canonical), reading is not lexeme)
            for lexeme in lexemes
            for reading in (lexeme, *alternative_readings(lexeme))
            if reading.surface_kind != "ordinal"
        ]
        self._numeric = sorted(
            [lexeme.source_span for lexeme in lexemes] + [numeral.source_span for numeral in unsafe]
        )

    def __getitem__(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    def on_boundaries(self, span: Span) -> bool:
        """Whether a span is a whole number of tokens."""
        first, last = self.first(span), self.beyond(span) - 1
        return first <= last and (self._starts[first], self._ends[last]) == span

    def first(self, span: Span) -> int:
        """The place of the first token of a span."""
        return bisect_left(self._starts, span[0])

    def beyond(self, span: Span) -> int:
        """The place of the first token after a span."""
        return bisect_right(self._ends, span[1])

    def token(self, place: int) -> str:
        """The token at a place, or nothing beyond either end."""
        return self.tokens[place] if 0 <= place < len(self.tokens) else ""

    def find(self, words: str) -> list[Span]:
        """Where some words occur, on word boundaries and in any case."""
        wanted = [token.casefold() for token in _TOKEN.findall(words)]
        size = len(wanted)
        return [
            (self._starts[place], self._ends[place + size - 1])
            for place, token in enumerate(self.tokens if wanted else ())
            if token == wanted[0] and self.tokens[place : place + size] == wanted
        ]

    def numeral_around(self, span: Span) -> Span | None:
        """The numeral, safe or not, in which a span starts."""
        place = bisect_right(self._numeric, (span[0], len(self.text))) - 1
        return self._numeric[place] if place >= 0 and span[0] < self._numeric[place][1] else None


@lru_cache(maxsize=64)
def source_of(text: str) -> Source:
    """The index of a text. The claims of one problem share it."""
    return Source(text)


def inside(span: Span, outer: Span) -> bool:
    """Whether `span` lies within `outer`."""
    return outer[0] <= span[0] and span[1] <= outer[1]
