"""A problem's text with its cheapest analysis, and edits to it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from groundo.arithmetic.lexeme import Span
from groundo.grammar import Word, analyse, split_sentences
from groundo.relations import Program
from groundo.relations.terms import Term

Edit = tuple[Span, str]
"""A span of the text, and what takes its place."""


@dataclass(frozen=True)
class Sentence:
    """The words of a sentence, with the ways to move between them."""

    span: Span
    words: tuple[Word, ...]

    def head(self, word: Word) -> Word | None:
        """The word that this one depends on."""
        return self.words[word.head] if word.head >= 0 else None

    def dependents(self, word: Word, *relations: str) -> list[Word]:
        """The words that depend on this one, in any of `relations` if those are given."""
        found = [other for other in self.words if other.head == word.index]
        return [other for other in found if not relations or other.relation in relations]

    def beside(self, word: Word, offset: int) -> Word | None:
        """The word that stands `offset` places after this one."""
        place = word.index + offset
        return self.words[place] if 0 <= place < len(self.words) else None


@dataclass(frozen=True)
class Passage:
    """A text and its sentences."""

    text: str
    sentences: tuple[Sentence, ...]

    @classmethod
    def of(cls, text: str) -> Passage:
        """Analyse a text."""
        analysed = ((span, analyse(text, span, limit=1)) for span in split_sentences(text))
        return cls(text, tuple(Sentence(span, best[0].words) for span, best in analysed if best))

    @property
    def words(self) -> list[tuple[Sentence, Word]]:
        """Every word, with its sentence."""
        return [(sentence, word) for sentence in self.sentences for word in sentence.words]

    def says(self, group: str, start: int = 0) -> bool:
        """Whether a word of a group in words.rules occurs at or after `start`."""
        return any(is_in(group, word) and word.span[0] >= start for _, word in self.words)

    def edited(self, edits: Iterable[Edit]) -> str:
        """The text with the edits made. Their spans must not overlap."""
        text = self.text
        for (start, end), replacement in sorted(edits, reverse=True):
            text = text[:start] + replacement + text[end:]
        return text


def respell(word: Word, spelling: str) -> Edit:
    """An edit that replaces a word and keeps its capital."""
    return word.span, spelling[:1].upper() + spelling[1:] if word.text[0].isupper() else spelling


@cache
def _rules() -> Program:
    return Program.from_files(Path(__file__).with_name("words.rules"))


@cache
def facts(name: str, arity: int) -> tuple[tuple[Term, ...], ...]:
    """The rows of a relation in words.rules, in the file's order."""
    return tuple(_rules().session().rows(name, *[None] * arity))


@cache
def listed(group: str) -> tuple[str, ...]:
    """The words of `(words GROUP (WORD ...))`."""
    return tuple(word for name, words in facts("words", 2) if name == group for word in words)


def is_in(group: str, word: Word | None) -> bool:
    """Whether the word or its lemma is in a group."""
    return word is not None and not {word.text.lower(), word.lemma}.isdisjoint(listed(group))
