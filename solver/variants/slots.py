"""Which numerals of a solved problem may change, and within what bounds."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from groundo.arithmetic.equations import unknowns
from groundo.grammar import Word
from groundo.solver.expressions import conversion_factor, numeric
from groundo.solver.proof import Proof
from groundo.solver.variants.agreement import article, counted, other_number
from groundo.solver.variants.model import related_asides
from groundo.solver.variants.passage import Edit, Passage, Sentence, is_in
from groundo.solver.variants.styles import Style

# Under these laws one thing is counted just as many are. "One box holds 6" is another matter.
_ADDITIVE = ("conservation", "part-whole")


@dataclass(frozen=True)
class Slot:
    """A numeral that gives `value` to the proof's `amount`.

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


def slots_of(passage: Passage, proof: Proof) -> tuple[Slot, ...]:
    """The numerals that the proof uses and that may be written with another value."""
    return tuple(_slots(passage, proof))


def _slots(passage: Passage, proof: Proof) -> Iterator[Slot]:
    givens = {a.claim["numeral"][2:]: a for a in proof.amounts if a.claim and "value" in a.claim}
    unused = list(related_asides(proof).values())
    for sentence, word in passage.words:
        amount, number = givens.get(word.span), word.number
        if not amount or not number or number.canonical != amount.value:
            continue
        style, noun = Style.of(number), counted(sentence, word)
        if style is None or is_in("fixed-count", noun) or _is_denomination(sentence, word):
            continue
        additive = all(
            law.law in _ADDITIVE
            for law in proof.laws
            if amount.name in unknowns((numeric(law.left), numeric(law.right)))
        )
        whole = not style.places and not style.suffix and style.form != "ratio"
        recount = other_number(passage, sentence, word) if additive and whole else None
        landmarks = [*unused, *_unit_sizes(passage, noun)]
        if recount is None:
            landmarks.append(Fraction(1))
        yield Slot(amount.name, amount.value, style, sentence, word, tuple(landmarks), recount)


def _is_denomination(sentence: Sentence, numeral: Word) -> bool:
    """Whether it is the value of a note or a coin, as in "a $20 bill"."""
    following = sentence.words[numeral.index + 1 : numeral.index + 4]
    money = numeral.number is not None and numeral.number.surface_kind == "money"
    return any(is_in("currency", word) for word in following) and (
        money or any(is_in("money-unit", word) for word in following)
    )


def _unit_sizes(passage: Passage, noun: Word | None) -> Iterator[Fraction]:
    """How many of this unit make each larger one in the text: a day has only 24 hours."""
    for lemma in sorted({word.lemma for _, word in passage.words}) if noun else ():
        with suppress(ValueError):
            if noun and (size := conversion_factor(lemma, noun.lemma)) > 1:
                yield size


def _side(value: Fraction, mark: Fraction) -> int:
    return (value > mark) - (value < mark)
