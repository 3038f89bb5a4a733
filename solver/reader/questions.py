"""The questions of a page, each with the sentences that it is to be answered from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from groundo.arithmetic.lexeme import Span
from groundo.relations.terms import Term
from groundo.solver.kernel.units import Measures
from groundo.solver.limits import Limits, OverLimit, has_more_tokens
from groundo.solver.page import Page
from groundo.solver.reader.lists import entry_analysis
from groundo.solver.reader.meaning import Meaning, analyses, meanings
from groundo.solver.reader.rulebook import Rulebook

Sentence = Sequence[Meaning]
"""The meanings of one sentence, cheapest first."""


@dataclass(frozen=True)
class Question:
    """`sentences` ask one thing. `unseen` are the spans of what belongs to other questions.

    A later question may or may not build on what an earlier one supposed. `carried` is the same
    question with those suppositions kept, where there are any and it does not say "then". `unit`
    is the word after its answer blank.
    """

    sentences: tuple[Sentence, ...]
    label: str | None = None
    unseen: tuple[Span, ...] = ()
    carried: Question | None = None
    unit: str | None = None

    def wanted_unit(self, measures: Measures, currencies: frozenset[str]) -> list[str]:
        """The measure that its blank names, and then its divisor, as in "km/h"."""
        words = (self.unit or "").split("/")
        return [name for word in words if (name := measures.named(word, currencies))]


def sentences_of(text: str, page: Page, rules: Rulebook, limits: Limits) -> list[Sentence]:
    """The meanings of each sentence and of each entry of a table, in order."""
    spans = page.sentences
    if any(has_more_tokens(page.prose, span, limits.tokens) for span in spans):
        raise OverLimit(f"A sentence has more than {limits.tokens} tokens.")
    parsed = {span: analyses(page.prose, span, rules.grammar) for span in spans}
    parsed |= {(row[0][0], row[1][1]): [entry_analysis(text, row)] for row in page.rows}
    passage = rules.kernel.words.passage(text)
    read = [meanings(passage, at, parsed[at], rules.meaning, limits.steps) for at in sorted(parsed)]
    return [[_heeded(page, meaning) for meaning in sentence] for sentence in read if sentence]


def _heeded(page: Page, meaning: Meaning) -> Meaning:
    """An instruction on the answer is unread, unless a construction says what it wants."""
    if not page.instructs(meaning.span) or meaning.saying("wanted") or meaning.saying("ask"):
        return meaning
    first = next(at for at, word in meaning.words.items() if word.text[0].isalnum())
    return replace(meaning, unread=((first, "instruction"),))


def questions(page: Page, sentences: Sequence[Sentence]) -> Iterator[Question]:
    """A question for each word that asks, and for each lettered part that asks for no amount."""
    parts = [max((at for at in page.labels if at <= s[0].span[0]), default=None) for s in sentences]
    asks = [
        (index, word)
        for index, sentence in enumerate(sentences)
        for word in sorted({word for _, word in sentence[0].saying("ask")})
    ]
    idle = {
        part: (index, end - 1)
        for index, (part, sentence) in enumerate(zip(parts, sentences, strict=True))
        if part is not None and page.prose[(end := sentence[0].span[1]) - 1] == "?"
        if all(parts[other] != part for other, _ in asks)
    }
    asks = sorted([*asks, *idle.values()]) if asks else []
    if len(asks) == 1:
        yield Question(tuple(sentences), unit=next(reversed(page.units.values()), None))
        return
    asking = sorted({index for index, _ in asks})
    for index, word in asks:
        following = next((other for other in asking if other > index), None)
        earlier = {
            place
            for place in range(index)
            if place in asking or parts[place] not in (None, parts[index])
        }
        later = {
            place
            for place in range(index + 1, len(sentences))
            if following is not None
            and (place >= following or parts[place] != parts[index] or sentences[place][0].numerals)
            and (place >= following or not sentences[place][0].saying("wanted"))
        }
        label = page.labels.get(parts[index] or -1) if parts[index] != 0 else page.labels[0]
        supposed = {place for place in earlier if _supposes(sentences[place][0], place in asking)}
        kept = (earlier - supposed) | later
        end = len(page.prose) if following is None else sentences[following][0].span[0]
        unit = next((it for at, it in page.units.items() if word < at < end), None)
        if supposed and _follows_on([s[0] for s in sentences[max(earlier) + 1 : index + 1]]):
            yield _question(sentences, word, kept, unit, label)
        else:
            carried = _question(sentences, word, kept, unit) if supposed else None
            yield _question(sentences, word, earlier | later, unit, label, carried)


def _follows_on(own: Sequence[Meaning]) -> bool:
    """Whether a question's own sentences say "then" before any amount that it could refer to."""
    for word in (word for meaning in own for word in meaning.analysis.words):
        if word.number or word.lemma == "then":
            return not word.number
    return False


def _supposes(meaning: Meaning, asks: bool) -> bool:
    supposed = any(mark == "supposed" for _, mark in meaning.saying("mark"))
    return bool(meaning.numerals) and (supposed or not asks)


def _question(
    sentences: Sequence[Sentence],
    word: Term,
    hidden: set[int],
    unit: str | None,
    label: str | None = None,
    carried: Question | None = None,
) -> Question:
    seen = tuple(
        [meaning.asking(word) for meaning in sentence]
        for place, sentence in enumerate(sentences)
        if place not in hidden
    )
    unseen = tuple(sentences[place][0].span for place in sorted(hidden))
    return Question(seen, label, unseen, carried, unit)
