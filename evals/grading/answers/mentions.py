"""The answers that a stretch of undressed text mentions. The gold's kind says what to look for."""

import re
from typing import NamedTuple, Protocol

from groundo.evals.grading.answers.algebra import Refused
from groundo.evals.grading.answers.kinds import Answer, Choice
from groundo.evals.grading.answers.structures import folded, read_answer
from groundo.evals.grading.answers.words import ANY

_PROSE = re.compile(
    r"\\(?:begin|end)\{\w+\}(?:\{[lcr| ]+\})?|\\[A-Za-z]+|_\{[^{}]*\}|[ap]\.m\b\.?|o['’]clock"
    rf"|{ANY['reals']}|{ANY['nothing']}"
    r"|(?<![^\W\d_])(?:and|or|[apAP][mM]|noon|midnight|pi|sqrt|sin|cos|tan|ln|log|inf(?:inity)?"
    r"|[xyz]{2,3}|(?<=[\d)+*/^-])[a-z]{2}|[a-z]{2}(?=[(^*/]| ?[+=]))(?![^\W\d_])"
    r"|(?P<word>[^\W\d_]+['’][a-z]+|[^\W\d_]{2,}|\b[AaI](?= [a-z]{3})(?! and)"
    r"|[.!?:](?:\s|$)|\s\((?=[A-Za-z]{2,} ))"
)
_EDGES = re.compile(r"(?:[\s,;:=≈\"]|(?:and|or)\b)*+(.*?)(?:[\s,;:(\"]|\b(?:and|or))*", re.DOTALL)
_MATHS = re.compile(r"[\d=<>≤≥≠∅ℝ∞\\^+]|\w,|noon|midnight|real|solution|empty")
_OPTION = re.compile(
    r"\(([A-Ja-j])\)"
    r"|(?<![\w'’\\°-])([B-HJ]|[AI](?!['’]| (?!or\b|and\b|is\b|because\b)[a-z]))(?![\w'’])"
    r"|(?:^|(?<=[Oo]ption )|(?<=[Cc]hoice )|(?<=\bor ))([a-j])(?=\s*(?:[.),]|or\b|$))"
)
_CLAUSE = re.compile(
    r"(?:[^,;.!?()]*(?:\b(?:is|are|was|were|be|on)\b|['’]s\b|:)(?= *\w))? *(?:or )?"
    r"(?P<words>(?:(?! (?:or|because|since)\b)[^,;.!?()])+)",
    re.IGNORECASE,
)


class Mention(NamedTuple):
    """An answer at ``text[start:end]``. With no `answer`, `refusal` says why it has none."""

    start: int
    end: int
    answer: Answer | None
    refusal: str = ""


class Finder(Protocol):
    """What finds answers of one kind."""

    def mentions(self, text: str) -> list[Mention]:
        """The mentions in prose, in order."""

    def whole(self, text: str) -> Mention | None:
        """The mention of a text that should be an answer and no more, as in a box."""


class Structures:
    """Finds equations, intervals, tuples and the like: each run of signs between words."""

    def mentions(self, text: str) -> list[Mention]:
        """A run counts only if it has a digit or a sign."""
        words = [match.span() for match in _PROSE.finditer(text) if match["word"]]
        starts, ends = [0, *(end for _, end in words)], [*(at for at, _ in words), len(text)]
        runs = (_EDGES.fullmatch(text, *gap) for gap in zip(starts, ends, strict=True))
        spans = [run.span(1) for run in runs if run and _MATHS.search(run[1])]
        return [_read(text, *span) for span in spans[:10] + spans[10:][-10:]]

    def whole(self, text: str) -> Mention | None:
        """Whatever the text is."""
        start = len(text) - len(text.lstrip())
        return _read(text, start, len(text.rstrip())) if text.strip() else None


class Choices:
    """Finds the letters of options: "(c)", "C", but not the article or the pronoun."""

    def mentions(self, text: str) -> list[Mention]:
        """A small letter counts in brackets, or where no word could stand."""
        return [
            Mention(*match.span(), Choice(match[match.lastindex or 0].upper()))
            for match in _OPTION.finditer(text)
        ]

    def whole(self, text: str) -> Mention | None:
        """One letter, with or without the text of its option."""
        found = self.mentions(text)
        if len({mention.answer for mention in found}) > 1:
            return found[0]._replace(refusal="hedged")
        return found[0] if found else Structures().whole(text)


class Verbatim:
    """Takes each sentence or box as it is written."""

    def mentions(self, text: str) -> list[Mention]:
        """All the text."""
        return [whole] if (whole := self.whole(text)) else []

    def whole(self, text: str) -> Mention | None:
        """All the text, as words."""
        start = len(text) - len(text.lstrip())
        return Mention(start, len(text.rstrip()), folded(text)) if text.strip() else None


class Phrases(Verbatim):
    """Finds answers in words: what each clause says after its "is", or else all of it."""

    def mentions(self, text: str) -> list[Mention]:
        """Reasons are not the answer, so only the first clause and its rivals count."""
        found: list[Mention] = []
        for match in _CLAUSE.finditer(text):
            words = match["words"].strip()
            opening = re.fullmatch(rf"so|hence|well|{ANY['filler']}", words, re.IGNORECASE)
            offered = re.search(rf"\b{ANY['doubt']}\b", match[0], re.IGNORECASE)
            listed = len(words.split()) == 1
            if words and not opening and (not found or offered or listed):
                start = match.start("words") + match["words"].index(words)
                found.append(Mention(start, start + len(words), folded(words)))
        return found


def _read(text: str, start: int, end: int) -> Mention:
    try:
        return Mention(start, end, read_answer(text[start:end]))
    except Refused as refusal:
        return Mention(start, end, None, str(refusal))
