"""The questions of a page, each with the sentences that it is to be answered from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from groundo.arithmetic.lexeme import Span
from groundo.relations.terms import Term
from groundo.solver.limits import Limits, OverLimit, has_more_tokens
from groundo.solver.page import Page
from groundo.solver.reader.lists import priced_line
from groundo.solver.reader.meaning import Meaning, analyses, meanings
from groundo.solver.reader.rulebook import Rulebook

Sentence = Sequence[Meaning]
"""The meanings of one sentence, cheapest first."""


@dataclass(frozen=True)
class Question:
    """`sentences` ask one thing. `unseen` are the spans of what belongs to other questions.

    A later question may or may not build on what an earlier one supposed. `carried` is the same
    question with those suppositions kept, where there are any and it does not say "then".
    """

    sentences: tuple[Sentence, ...]
    label: str | None = None
    unseen: tuple[Span, ...] = ()
    carried: Question | None = None


def sentences_of(text: str, page: Page, rules: Rulebook, limits: Limits) -> list[Sentence]:
    """The meanings of each sentence and of each line of a price list, in order."""
    spans = page.sentences
    if any(has_more_tokens(page.prose, span, limits.tokens) for span in spans):
        raise OverLimit(f"A sentence has more than {limits.tokens} tokens.")
    parsed = {span: analyses(page.prose, span, rules.grammar) for span in spans}
    parsed |= {(item[0], price[1]): [priced_line(text, item, price)] for item, price in page.rows}
    passage = rules.kernel.words.passage(text)
    return [
        meanings(passage, span, parsed[span], rules.meaning, limits.steps)
        for span in sorted(parsed)
        if parsed[span]
    ]


def questions(page: Page, sentences: Sequence[Sentence]) -> Iterator[Question]:
    """A question for each word that asks."""
    asks = [
        (index, word)
        for index, sentence in enumerate(sentences)
        for word in sorted({word for _, word in sentence[0].saying("ask")})
    ]
    if len(asks) == 1:
        yield Question(tuple(sentences))
        return
    parts = [max((at for at in page.labels if at <= s[0].span[0]), default=None) for s in sentences]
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
        if supposed and _follows_on([s[0] for s in sentences[max(earlier) + 1 : index + 1]]):
            yield _question(sentences, word, kept, label)
        else:
            carried = _question(sentences, word, kept) if supposed else None
            yield _question(sentences, word, earlier | later, label, carried)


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
    label: str | None = None,
    carried: Question | None = None,
) -> Question:
    seen = tuple(
        [meaning.asking(word) for meaning in sentence]
        for place, sentence in enumerate(sentences)
        if place not in hidden
    )
    return Question(
        seen, label, tuple(sentences[place][0].span for place in sorted(hidden)), carried
    )
