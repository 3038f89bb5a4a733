"""One way to read a whole text: a meaning for each sentence, and a choice for each option."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from groundo.arithmetic.lexeme import Span
from groundo.grammar import Word
from groundo.relations import Program, Session
from groundo.relations.terms import Term, leaves
from groundo.solver.reader.meaning import Facts, Meaning


@dataclass(frozen=True)
class Reading:
    """`session` answers for the linking principles. `choices` pairs each option with its value."""

    meanings: tuple[Meaning, ...]
    session: Session
    choices: tuple[tuple[Term, Term], ...] = ()

    @cached_property
    def words(self) -> Mapping[int, Word]:
        """Each word of the text, by the offset that names it."""
        return {at: word for meaning in self.meanings for at, word in meaning.words.items()}

    def span_of(self, quantity: Term) -> Span:
        """The words of a quantity: from its numeral, or the word that asks, to its noun."""
        head = next(at for at in leaves((quantity,), int) if at in self.words)
        openers = [
            word
            for name in ("value", "ask", "clock")
            for it in (quantity, ("by", head))
            for _, word in self.session.rows(name, it, None)
        ]
        spans = [self.words[at].span for at in (head, *openers[:1])]
        return min(start for start, _ in spans), max(end for _, end in spans)

    def phrase_of(self, quantity: Term) -> Span:
        """The words of a quantity, as a whole phrase: "some ripe plums", "five of the plums"."""
        start, end = self.span_of(quantity)
        meaning = next(it for it in self.meanings if it.span[0] <= start < it.span[1])
        words = meaning.analysis.words
        first = next(word for word in words if word.span[1] > start)
        modifiers = [w for w in words if w.head == first.index and w.relation in ("det", "amod")]
        start = start if first.number else min(word.span[0] for word in (first, *modifiers))
        last, *after = [word for word in words if word.span[1] >= end]
        if last.number and after and after[0].lemma == "of":
            phrase = words[after[0].index : max(after[0].head, 0) + 1]
            if phrase and not any(word.number for word in phrase):
                return start, phrase[-1].span[1]
        return start, end

    def question_of(self, quantity: Term) -> Span:
        """From the word that asks for a quantity to the last word of its sentence."""
        _, start = self.session.rows("ask", quantity, None)[0]
        words = next(meaning.words for meaning in self.meanings if start in meaning.words)
        return start, max(word.span[1] for word in words.values() if word.text.strip(".?!"))


def text_facts(
    meanings: Sequence[Meaning], currencies: frozenset[str], unit: Sequence[str]
) -> Facts:
    """The predications of a text, and the dynamic relations of rules/links/text.rules.

    `unit` is one that the page wants the answer in, followed by its divisor if it has one.
    """
    facts: Facts = defaultdict(list)
    for meaning in meanings:
        for name, *arguments in meaning.predications:
            facts[name].append(tuple(arguments))
        facts["sentence"].append(meaning.span)
        facts["numeral"] += meaning.numerals
        facts["unread"] += meaning.unread
    if unit and not any(form == "unit" for form, _ in facts["wanted"]):
        facts["wanted"] += zip(("unit", "per"), unit, strict=False)
    facts["worded"] = list(dict.fromkeys((at,) for at, _ in facts["set"] if type(at) is int))
    facts["currency"] = [(currency,) for currency in sorted(currencies)]
    return facts


def readings(
    meanings: Sequence[Meaning],
    currencies: frozenset[str],
    unit: Sequence[str],
    rules: Program,
    steps: int,
) -> Iterator[Reading]:
    """A reading for each way to settle the options that these meanings leave."""
    session = rules.session(text_facts(meanings, currencies, unit), steps)
    options = session.rows("option", None, None)
    if not options:
        yield Reading(tuple(meanings), session)
        return
    for values in product(*[values for _, values in options]):
        choices = tuple(zip([key for key, _ in options], values, strict=True))
        yield Reading(tuple(meanings), session.extended({"chosen": list(choices)}), choices)
