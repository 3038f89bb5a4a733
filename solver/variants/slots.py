"""Which numerals of a solved problem may change, and within what bounds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from groundo.grammar import Word
from groundo.relations.lexicon import may_be
from groundo.solver.kernel import Judgement
from groundo.solver.kernel.units import Measures
from groundo.solver.variants.agreement import article, counted, other_number
from groundo.solver.variants.passage import Edit, Passage, Sentence, is_in
from groundo.solver.variants.styles import Style

# Under these laws one thing is counted just as many are. "One box holds 6" is another matter.
_ADDITIVE = ("change", "sum")


@dataclass(frozen=True)
class Slot:
    """A numeral that gives `value` to the story's `amount`.

    A new value stays on the same side of each of the `landmarks`. `recount` holds the edits that
    go with a change between one and many, and is None if there must be no such change.
    """

    amount: str
    value: Fraction
    style: Style
    sentence: Sentence
    word: Word
    landmarks: tuple[Fraction, ...]
    recount: tuple[Edit, ...] | None

    def allows(self, value: Fraction) -> bool:
        """Whether the numeral may take this value."""
        return all(_side(value, mark) == _side(self.value, mark) for mark in self.landmarks)

    def edits(self, value: Fraction) -> list[Edit]:
        """The edits that write another value here."""
        surface = self.style.write(value)
        recount = self.recount if (value == 1) != (self.value == 1) else None
        agreeing = article(self.sentence, self.word, surface)
        return [(self.word.span, surface), *agreeing, *(recount or ())]


def slots_of(
    passage: Passage, found: Judgement, unused: Sequence[Fraction], measures: Measures
) -> Iterator[Slot]:
    """The numerals that the story uses and that may be written with another value."""
    givens = {q.place: (f.name, q.numeral) for f, q in found.quotes.items() if f.name and q.numeral}
    for sentence, word in passage.words:
        if word.span not in givens or not word.number:
            continue
        (name, numeral), value = givens[word.span], word.number.canonical
        style, noun = Style.of(word.number), counted(sentence, word)
        fixed = is_in("fixed-count", noun) or _is_denomination(sentence, word)
        if style is None or fixed or numeral.value != value:
            continue
        additive = all(law.kind in _ADDITIVE for law in found.story.laws if name in law.names)
        whole = not style.places and not style.suffix and style.form != "ratio"
        recount = other_number(passage, sentence, word) if additive and whole else None
        landmarks = [*unused, *_unit_sizes(passage, noun, measures)]
        if recount is None:
            landmarks.append(Fraction(1))
        yield Slot(name, value, style, sentence, word, tuple(landmarks), recount)


def counted_nouns(passage: Passage, found: Judgement) -> dict[str, str]:
    """For each given, the noun that its numeral counts, or else the head of its unit."""
    nouns = {word.span: counted(sentence, word) for sentence, word in passage.words}
    return {
        form.name: noun.lemma if (noun := nouns.get(quote.place)) else form.unit
        for form, quote in found.quotes.items()
        if form.kind == "given"
    }


def related_asides(passage: Passage, found: Judgement) -> Iterator[Fraction]:
    """The unused numbers that the text may relate to the used: all but counts of other things."""
    used = {quote.place for form, quote in found.quotes.items() if form.kind != "aside"}
    kinds = set(counted_nouns(passage, found).values())
    for sentence, word in passage.words:
        number, noun = word.number, counted(sentence, word)
        if not number or word.span in used or number.surface_kind == "ordinal":
            continue
        other = noun is not None and not any(may_be(noun.lemma, kind) for kind in kinds)
        if not other and word.text.lower() != "one":
            yield number.canonical


def _is_denomination(sentence: Sentence, numeral: Word) -> bool:
    """Whether it is the value of a note or a coin, as in "a $20 bill"."""
    following = sentence.words[numeral.index + 1 : numeral.index + 4]
    money = numeral.number is not None and numeral.number.surface_kind == "money"
    return any(is_in("currency", word) for word in following) and (
        money or any(is_in("money-unit", word) for word in following)
    )


def _unit_sizes(passage: Passage, noun: Word | None, measures: Measures) -> Iterator[Fraction]:
    """How many of this unit make each larger one in the text: a day has only 24 hours."""
    own = measures.unit(noun.lemma) if noun and measures.named(noun.lemma) else None
    for lemma in sorted({word.lemma for _, word in passage.words if measures.named(word.lemma)}):
        unit = measures.unit(lemma)
        if own and unit and unit.dimension == own.dimension and unit.size > own.size:
            yield unit.size / own.size


def _side(value: Fraction, mark: Fraction) -> int:
    return (value > mark) - (value < mark)
