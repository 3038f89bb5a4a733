"""Tying the declarations of a story to the words of the text, which give their values."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from groundo.arithmetic.clock import minutes_after_midnight
from groundo.arithmetic.lexeme import Span
from groundo.solver.kernel.findings import Fault
from groundo.solver.kernel.passage import Numeral, Passage, within
from groundo.solver.kernel.story import Declaration

MOST_NUMERALS = 200
"""The most numerals in a text, and so the most occurrences of a quote that are tried."""

ASKING = (
    *("how", "what", "find", "calculate", "work", "determine", "compute", "which"),
    *("convert", "change", "express", "write", "rewrite", "give", "state", "round"),
    *("increase", "decrease", "reduce", "="),
)
"""The words with which the quote of an ask may start."""

Carried = Callable[[str], Fraction | None]
"""The value that a word carries without being a numeral, as "each" does 1."""


@dataclass(frozen=True)
class Quote:
    """Where a declaration's words stand, and the numeral or carrier that they hold, if any."""

    span: Span
    numeral: Numeral | None = None

    @property
    def place(self) -> Span:
        return self.numeral.span if self.numeral else self.span


class Quoting:
    """Locates quotes one after another, so that no numeral is taken twice."""

    def __init__(self, passage: Passage, carried: Carried) -> None:
        self._passage, self._carried = passage, carried
        self._taken: list[Numeral] = []
        self._covered: set[int] = set()

    def take(self, form: Declaration) -> Quote | Fault:
        """Where a form's quote stands. Its numeral is then no longer free."""
        found = self.locate(form)
        if isinstance(found, Quote) and found.numeral:
            self._taken.append(found.numeral)
            self._covered.update(range(*found.numeral.span))
        return found

    def locate(self, form: Declaration) -> Quote | Fault:
        """Where a form's quote would stand, were it taken next."""
        every = self._passage.occurrences(form.quote)
        spans = list(every if form.kind == "ask" else islice(every, MOST_NUMERALS))

        def fault(message: str) -> Fault:
            return Fault("quote", form.source, message, spans[0] if spans else None)

        if not spans:
            return fault(f'"{form.quote}" is not in the text. Copy its words exactly.')
        if form.kind == "unknown":
            return Quote(spans[0])
        if form.kind == "ask":
            if self._passage.words[self._passage.place(spans[-1][0])] not in ASKING:
                return fault(f"The quote of an ask starts with one of: {', '.join(ASKING)}.")
            return Quote(spans[-1])
        for span in spans:
            if len(free := self._free(span, form)) == 1:
                return self._valued(form, span, free[0]) or fault(self._misuse(form, free[0]))
        return fault(self._why_none(form, spans[0]))

    def unused(self) -> Iterator[Numeral]:
        """The numerals of the text that no form has taken."""
        taken = {numeral.whole for numeral in self._taken}
        return (numeral for numeral in self._passage.numerals if numeral.span not in taken)

    def _free(self, span: Span, form: Declaration) -> list[Numeral]:
        """The numerals in a span that are not taken; with no numeral at all, its first carrier."""
        passage = self._passage
        touched = passage.touching(span)
        others = [n for n in passage.other_readings if within(n.span, span)]
        coins = form.unit.partition("/")[0] == "quarter"
        if others and (coins or not touched or not all(within(n.span, span) for n in touched)):
            touched = [n for n in touched if all(n.span != other.whole for other in others)]
            touched += others
        if not all(within(n.span, span) for n in touched):
            return []
        if touched:
            return [n for n in touched if not self._is_taken(n)]
        words = range(passage.place(span[0]), passage.place(span[1]))
        carriers = (
            Numeral(passage.spans[place], value, "carrier", passage.spans[place])
            for place in words
            if (value := self._carried(passage.words[place])) is not None
        )
        return list(islice((n for n in carriers if not self._is_taken(n)), 1))

    def _is_taken(self, numeral: Numeral) -> bool:
        return not self._covered.isdisjoint(range(*numeral.span))

    def _valued(self, form: Declaration, span: Span, numeral: Numeral) -> Quote | None:
        if form.kind == "clock":
            minutes = minutes_after_midnight(self._passage[numeral.span])
            if numeral.kind != "time" or minutes is None:
                return None
            return Quote(span, numeral._replace(value=Fraction(minutes)))
        return Quote(span, numeral) if numeral.value is not None or form.kind == "aside" else None

    def _misuse(self, form: Declaration, numeral: Numeral) -> str:
        words = self._passage[numeral.span]
        if form.kind == "clock":
            return f'"{words}" is no time of day. Use `given` for an amount.'
        advice = "Declare it with `clock`, or set it aside" if numeral.kind == "time" else None
        return f'"{words}" is no quantity ({numeral.kind}). {advice or "Set it aside"}.'

    def _why_none(self, form: Declaration, span: Span) -> str:
        touched = self._passage.touching(span)
        if cut := [n for n in touched if not within(n.span, span)]:
            return (
                f'"{form.quote}" cuts the numeral "{self._passage[cut[0].span]}". Quote it whole.'
            )
        if len(self._free(span, form)) > 1:
            return f'"{form.quote}" holds {len(touched)} numerals. Quote the words of just one.'
        if touched:
            return (
                f'An earlier form took the numeral in "{form.quote}". Use that form\'s name again.'
            )
        return (
            f'"{form.quote}" holds no free numeral. For a number that is not stated, use `known`.'
        )
