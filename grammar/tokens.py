"""Cutting a sentence into the arcs of a lattice. Each numeral is one arc, however it is written."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from groundo.arithmetic import ScalarLexeme, extract_numbers
from groundo.grammar.lattice import Arc, Span
from groundo.relations.lexicon.vocabulary import vocabulary

_TOKEN = re.compile(
    r"""(?:https?://|www\.)\S*[\w/] | [\w.+-]{1,64}+@\w[\w-]*(?:\.\w+)+  # addresses
      | (?:[^\W\d_]\.){2,} | [ap]\.m\b                                    # U.S., p.m.
      | (?=\w++['’])\w+?(?=n['’]t\b) | n['’]t\b | can(?=not\b)
      | (?<=[\w.\s])['’](?:s|re|ve|ll|d|m)\b
      | \b[^\W\d_]\ -\ [^\W\d_]+                                          # t - shirt
      | \d+(?::\d\d)+ | °[CF]\b | \bper\ cent\b
      | \w+(?:(?:[-&]|['’](?!(?:s|re|ve|ll|d|m|t)\b))\w+)*
      | [.?!]+ | -+ | ([^\w\s])\1*""",
    re.VERBOSE | re.IGNORECASE,
)


def tokenize(text: str, span: Span | None = None) -> tuple[Arc, ...]:
    """The lattice of the sentence at `span`, whose nodes are numbered from 0.

    >>> [arc.text for arc in tokenize("Al didn't pay $2 for twenty-one t-shirts.")]
    ['Al', 'did', "n't", 'pay', '$', '2', 'for', 'twenty-one', 't-shirts', '.']
    """
    offset, stop = span or (0, len(text))
    sentence = text[offset:stop]
    arcs: list[Arc] = []

    def add(start: int, end: int, place: Span, number: ScalarLexeme | None) -> None:
        where = (place[0] + offset, place[1] + offset)
        lexeme = number and _moved(number, offset)
        arcs.append(Arc(start, end, sentence[place[0] : place[1]], 0, where, lexeme))

    node = 0
    for place, number in _tokens(sentence):
        parts = list(_other_reading(sentence, place)) if number else []
        add(node, node + max(len(parts), 1), place, number)
        for step, (part, value) in enumerate(parts):
            add(node + step, node + step + 1, part, value)
        node += max(len(parts), 1)
    return tuple(arcs)


def plain_lattice(words: Sequence[str]) -> tuple[Arc, ...]:
    """The lattice with one path, through words that are already cut."""
    return tuple(
        Arc(node, node + 1, word, number=_whole_numeral(word, (0, len(word))))
        for node, word in enumerate(words)
    )


def _moved(number: ScalarLexeme, offset: int) -> ScalarLexeme:
    start, end = number.source_span
    return replace(number, source_span=(start + offset, end + offset))


def _tokens(sentence: str) -> Iterator[tuple[Span, ScalarLexeme | None]]:
    done = 0
    for number in extract_numbers(sentence):
        start, end = number.source_span
        yield from ((place, None) for place in _words(sentence, done, start))
        yield (start, end), number
        done = end
    yield from ((place, None) for place in _words(sentence, done, len(sentence)))


def _words(sentence: str, start: int, stop: int) -> Iterator[Span]:
    words = vocabulary()
    last = len(sentence.rstrip())
    while match := _TOKEN.search(sentence, start, stop):
        start, word = match.end(), match[0]
        if sentence[start : start + 1] == "." and start + 1 < last:
            listed = words.listed("titles") | words.listed("abbreviations")
            start += word.lower() in listed or (len(word) == 1 and word.isupper())
        after_numeral = sentence[match.start() - 1 : match.start()] == "-" and "-" in word[1:]
        if after_numeral:  # 5-year-old
            for piece in re.finditer(r"[^-]+|-", word):
                yield match.start() + piece.start(), match.start() + piece.end()
        else:
            yield match.start(), start


def _other_reading(sentence: str, place: Span) -> Iterator[tuple[Span, ScalarLexeme | None]]:
    """A numeral's words, where its last is also an ordinary word: "three quarters", "a third"."""
    start, end = place
    first, _, last = sentence[start:end].rpartition(" ")
    if first.strip() and last.lower() in vocabulary().listed("split-numerals"):
        front, back = (start, start + len(first.rstrip())), (end - len(last), end)
        count = _whole_numeral(sentence, front)
        if count or first.isalpha():
            ordinal = _whole_numeral(sentence, back)
            yield front, count
            yield back, ordinal if ordinal and ordinal.surface_kind == "ordinal" else None


def _whole_numeral(sentence: str, place: Span) -> ScalarLexeme | None:
    numbers = [_moved(number, place[0]) for number in extract_numbers(sentence[slice(*place)])]
    return numbers[0] if [number.source_span for number in numbers] == [place] else None
