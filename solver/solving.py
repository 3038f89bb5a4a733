"""The solver's front door."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from groundo.relations import Program
from groundo.solver.asking import Instructions, Part, option_for, parts, take_instructions
from groundo.solver.decision import decide
from groundo.solver.diagnosis import understood
from groundo.solver.findings import Span, TraceEvent, event, refusal_for
from groundo.solver.kernel.passage import Passage, overlap
from groundo.solver.kernels import kernel_for
from groundo.solver.limits import MOST_QUESTIONS, Limits
from groundo.solver.migration import Record, story_of
from groundo.solver.page import Page, read_page
from groundo.solver.proving import prove
from groundo.solver.rulebook import RuleSource, rulebook
from groundo.solver.solution import Solution
from groundo.solver.wording import singular

_ASK = re.compile(r"^(\(ask \S+ )[^\s/]+", re.MULTILINE)


class Solver:
    """Solves word problems with the built-in rules and those of `rules`. Safe across threads."""

    def __init__(
        self, rules: RuleSource | Iterable[RuleSource] = (), limits: Limits | None = None
    ) -> None:
        sources = [rules] if isinstance(rules, str | os.PathLike | Program) else list(rules)
        self.rulebook = rulebook(sources)
        self.kernel = kernel_for(sources)
        self.limits = limits or Limits()

    def solve(self, text: str) -> Solution:
        """An answer whose proof the kernel has accepted, or a refusal."""
        if not isinstance(text, str):
            raise TypeError(f"a problem is text, not {type(text).__name__}")
        if len(text) > self.limits.characters:
            return self._answer(text, Part(Page(text)), Instructions())
        page = read_page(text)
        wanted = take_instructions(page)
        whole = self._answer(text, Part(page), wanted)
        if not whole.refusal or whole.refusal.reason == "limit":
            return whole
        asked = list(islice(parts(page), MOST_QUESTIONS + 1))
        if not 1 < len(asked) <= MOST_QUESTIONS:
            return whole
        return Solution.of_parts(text, [self._answer(text, part, wanted) for part in asked])

    def _answer(self, text: str, part: Part, wanted: Instructions) -> Solution:
        decision = decide(part.page.prose, self.rulebook, self.limits)
        trace = (*decision.events, *_unsettled(part, wanted))
        if not decision.derivation or refusal_for(trace):
            trace += tuple(understood(decision.story)) if decision.story else ()
            return Solution.of(text, "", None, trace, label=part.label)
        story = story_of(
            _on_page(prove(decision.derivation), text, part.page), self.kernel.measures
        )
        judgement = self.kernel.judge(text, story)
        if judgement.answer not in (None, decision.derivation.answer) or not story:
            message = "No story gives the answer that the laws do."
            trace += (event("kernel", "unread", message, None, construction="kernel"),)
        elif judgement.answer is not None and (word := _unit_word(part.page, wanted)):
            currencies = self.kernel.measures.currencies(judgement.passage.words)
            if unit := self.kernel.measures.named(singular(word), currencies):
                story = _ASK.sub(lambda ask: ask[1] + unit.replace(" ", "-"), story)
                judgement = self.kernel.judge(text, story)
            elif wanted.unit:
                trace += (_unread(wanted.unit[1]),)
        option = None
        if judgement.answer is not None:
            in_percent = judgement.story.ask.unit == "percent"
            option = option_for(text, part.page, judgement.answer, in_percent=in_percent)
        return Solution.of(text, story, judgement, trace, option=option, label=part.label)


def _on_page(record: Record, text: str, page: Page) -> Record:
    """The record of what the prose says, as one of the text with its layout."""
    layout = {
        numeral.span: f"layout: {what}" if what != "another question" else f"belongs to {what}"
        for numeral in Passage(text).numerals
        for span, what in page.layout.items()
        if overlap(span, numeral.span)
    }
    return replace(record, text=text, asides={**record.asides, **layout})


def _unit_word(page: Page, wanted: Instructions) -> str | None:
    return wanted.unit[0] if wanted.unit else page.unit


def _unsettled(part: Part, wanted: Instructions) -> Iterator[TraceEvent]:
    yield from map(_unread, wanted.unread)
    if part.supposed:
        message = "The question may or may not build on what an earlier one supposes."
        yield event("page", "ambiguous", message, part.supposed)


def _unread(instruction: Span) -> TraceEvent:
    message = "An instruction may change the answer, and is not read."
    return event("page", "unread", message, instruction, construction="instruction")


def solve(text: str, *, rules: RuleSource | Iterable[RuleSource] = ()) -> Solution:
    """Answer a word problem with a proof, or refuse and say why.

    >>> solve("Ida had 9 pears. She ate 2. How many pears does she have left?").answer
    Fraction(7, 1)
    """
    return Solver(rules).solve(text)
