"""A text as the firewall sees it: tokens in clauses and sentences, and numerals."""

import re
from bisect import bisect_left
from functools import cache, cached_property

from groundo.arithmetic import alternative_readings
from groundo.arithmetic.lexeme import Span
from groundo.arithmetic.numbers import read_numerals
from groundo.relations.lexicon import lexicon_program
from groundo.relations.terms import Term, exact

Rows = dict[str, list[tuple[Term, ...]]]

_TOKEN = re.compile(r"[^\W\d_]+|\d+|\S")
_STRAIGHT = str.maketrans("’‘“”", "''\"\"")


def tokens(text: str) -> tuple[str, ...]:
    """Runs of letters, runs of digits and single marks, in lower case and with straight quotes."""
    return tuple(token.casefold() for token in _TOKEN.findall(text.translate(_STRAIGHT)))


class Source:
    """The tokens of a text and its numerals. A token's index is its place."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words = tokens(text)
        self.spans = [match.span() for match in _TOKEN.finditer(text)]
        self.lexemes, self.unsafe = read_numerals(text)

    def __getitem__(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    def place(self, offset: int) -> int:
        """The place of the first token that starts at or after an offset."""
        return bisect_left(self.spans, (offset, 0))

    def run(self, span: Span) -> tuple[int, int]:
        """The places of the first and the last token of a span."""
        return self.place(span[0]), self.place(span[1]) - 1

    @cached_property
    def facts(self) -> Rows:
        """The rows of the relations that `text.rules` declares."""
        spans = [n.source_span for n in self.lexemes] + [n.source_span for n in self.unsafe]
        numerals = map(self.run, spans)
        numeric = {place for first, last in numerals for place in range(first, last + 1)}
        capitals = [i for i, (start, _) in enumerate(self.spans) if self.text[start].isupper()]
        return {
            "word": list(enumerate(self.words)),
            "span": [(place, *span) for place, span in enumerate(self.spans)],
            "capital": [(place,) for place in capitals],
            "numeric": [(place,) for place in sorted(numeric)],
            "numeral": [
                (*self.run(n.source_span), exact(n.canonical), "main" if n is lexeme else "other")
                for lexeme in self.lexemes
                for n in (lexeme, *alternative_readings(lexeme))
                if n.surface_kind != "ordinal"
            ],
            **self._segments(numeric, set(capitals)),
        }

    def _segments(self, numeric: set[int], capitals: set[int]) -> Rows:
        """Each place with the first of its clause and of its sentence."""
        rows: Rows = {"clause": [], "sentence": []}
        clause = sentence = 0
        counted = False
        for place, word in enumerate(self.words):
            before = self.words[place - 1] if place and place - 1 not in numeric else ""
            titled = before == "." and self.words[place - 2] in _group("title")
            names = word == "and" and {place - 1, place + 1} <= capitals and not counted
            if (before in (".", "?", "!") and not titled) or (word == "how" and place in capitals):
                clause = sentence = place
            elif before in (",", ";", ":", "(", ")") or (
                word in _group("opener") and place not in numeric and not names
            ):
                clause = place
            counted = place in numeric or (counted and clause < place)
            rows["clause"].append((place, clause))
            rows["sentence"].append((place, sentence))
        return rows | {"backwards": rows["clause"][::-1]}


@cache
def _group(name: str) -> frozenset[str]:
    return frozenset(word for word, _ in lexicon_program().session().rows("small-word", None, name))
