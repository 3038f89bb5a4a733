"""What one set of laws makes of all the readings of a problem: one answer, or why there is none."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TypeAlias

from groundo.relations import Firewall, Program
from groundo.solver.derivation import Derivation, derive
from groundo.solver.descriptions import named
from groundo.solver.expressions import decimal
from groundo.solver.findings import TraceEvent, event
from groundo.solver.limits import Limits, OverLimit
from groundo.solver.sentences import SentenceReading
from groundo.solver.story import Story

FALLBACK = 20
"""If the cheapest reading of a problem gives no answer, one at most this much dearer may."""

AGREEMENT = 40
"""Every reading that answers, and is at most this much dearer than the cheapest, must agree."""


@dataclass(frozen=True)
class Decision:
    """The events of a run, and the reading that it settled on or got furthest with."""

    events: tuple[TraceEvent, ...]
    derivation: Derivation | None = None
    story: Story | None = None

    @property
    def answered(self) -> bool:
        """Whether it has a derivation, and nothing stands in that one's way."""
        harmless = ("admitted", "warning")
        return bool(self.derivation) and all(e.outcome in harmless for e in self.events)


Laws: TypeAlias = Callable[[Story], Story]
"""Hands a story from the discourse rules to one set of laws."""


def own_laws(story: Story) -> Story:
    """The laws that a story's own rules hold."""
    return story


@dataclass(frozen=True)
class Telling:
    """One analysis of each sentence, and what they cost above the cheapest.

    It keeps what the discourse rules make of them, which both sets of laws start from.
    """

    cost: int
    story: Story
    limits: Limits

    @cached_property
    def resolutions(self) -> list[Story]:
        """Its resolutions: one more than the limit allows, if there are too many."""
        return list(islice(self.story.resolutions(), self.limits.readings + 1))

    @cached_property
    def filled(self) -> list[Story]:
        """The resolutions that the limit allows, each with its ellipses filled in."""
        return [story.filled() for story in self.resolutions[: self.limits.readings]]


def tellings(
    text: str, sentences: list[list[SentenceReading]], rules: Program, limits: Limits
) -> Iterator[Telling]:
    """Each choice of one reading a sentence, cheapest first."""
    queue = [(0, (0,) * len(sentences), 0)]
    while queue:
        cost, choice, position = heapq.heappop(queue)
        chosen = tuple(options[index] for options, index in zip(sentences, choice, strict=True))
        yield Telling(cost, Story.told(text, chosen, rules, limits.steps), limits)
        for at in range(position, len(sentences)):
            if (index := choice[at] + 1) < len(sentences[at]):
                step = sentences[at][index].analysis.cost - chosen[at].analysis.cost
                heapq.heappush(queue, (cost + step, (*choice[:at], index, *choice[at + 1 :]), at))


def compare(
    readings: Iterable[Telling], laws: Laws, firewall: Firewall, limits: Limits
) -> Decision:
    """The answer of the readings within the margins, if they agree. They come cheapest first."""
    answers: list[Decision] = []
    failure: Decision | None = None
    left = limits.readings
    for telling in readings:
        if telling.cost > (AGREEMENT if answers else FALLBACK):
            break
        if (left := left - len(telling.resolutions)) < 0:
            if answers or failure is None:
                raise OverLimit(f"The problem has more than {limits.readings:,} readings.")
            return failure
        decision = resolve(telling, laws, firewall)
        if decision.answered:
            answers.append(decision)
        elif not answers and _final(decision):
            return decision
        else:
            failure = failure or decision
    derivations = [decision.derivation for decision in answers if decision.derivation]
    if len({derivation.answer for derivation in derivations}) > 1:
        return Decision(
            _disagreement("decision", "ambiguous", derivations, None), None, derivations[0].story
        )
    return answers[0] if answers else failure or Decision(())


def _final(decision: Decision) -> bool:
    """A dearer analysis is no way out of a plain contradiction or ambiguity."""
    ends = ("inconsistent", "ambiguous", "no_antecedent_ambiguous", "verb_class_unknown")
    return any(found.outcome in ends for found in decision.events)


def resolve(telling: Telling, laws: Laws, firewall: Firewall) -> Decision:
    """The verdict of all the ways to resolve one set of analyses."""
    story = telling.story
    questions = story.session.rows("question", None)
    if len(questions) != 1:
        message = "There is more than one question." if questions else "The question is not read."
        span = story.sentences[-1].span if story.sentences else None
        return Decision((event("reading", "unread", message, span, construction="question"),))
    antecedents = story.antecedents()
    for pronoun, referents in antecedents.items():
        if not referents:
            word = story.words[pronoun]
            message = f'"{word.text}" has no antecedent.'
            return Decision((event("lookback", "no_antecedent_ambiguous", message, word.span),))
    derivations = [derive(laws(filled).rated(), firewall) for filled in telling.filled]
    possible = [d for d in derivations if "inconsistent" not in d.reasons] or derivations[:1]
    first = next((d for d in possible if d.answer is not None), possible[0])
    if len({_upshot(derivation) for derivation in possible}) == 1:
        return Decision((*_lookbacks(first.story, antecedents), *first.events), first, first.story)
    for pronoun, referents in antecedents.items():
        if len(referents) > 1:
            events = _disagreement("lookback", "no_antecedent_ambiguous", possible, pronoun)
            return Decision((*events, *first.events), None, first.story)
    return Decision(_disagreement("decision", "ambiguous", possible, None), None, first.story)


def _upshot(derivation: Derivation) -> object:
    """The answer; where an unknown verb withholds it, the known changes that bear on it."""
    if "verb_class_unknown" not in derivation.reasons:
        return derivation.answer
    session = derivation.story.session
    return frozenset(
        change
        for (topic,) in session.rows("topic", None)
        for change in session.rows("counts", topic, None, None)
    )


def _lookbacks(story: Story, antecedents: dict[int, list[object]]) -> Iterator[TraceEvent]:
    for pronoun, referents in antecedents.items():
        word, names = story.words[pronoun], " or ".join(named(story, ref) for ref in referents)
        note = "" if len(referents) == 1 else "; no possible choice gives another answer"
        message = f'"{word.text}" means {names}{note}.'
        yield event("lookback", "admitted", message, word.span, antecedent=names)


def _disagreement(
    layer: str, outcome: str, derivations: Sequence[Derivation], pronoun: int | None
) -> tuple[TraceEvent, ...]:
    """A blocking event, and after it one for each reading, with its answer."""
    readings = {}
    for derivation in derivations:
        story, answer = derivation.story, derivation.answer
        choices = [
            f'"{story.words[owner].text}" is {named(story, value)}'
            if name == "antecedent"
            else f"the standard is {value}"
            for owner, name, value in story.facts
            if name in ("antecedent", "reading")
        ]
        result = "no answer" if answer is None else decimal(answer)
        how = f"If {' and '.join(choices)}" if choices else "On one reading"
        readings[how, result] = event(layer, "reading", f"{how}: {result}.", None, answer=result)
    results = " or ".join(dict.fromkeys(result for _, result in readings))
    word = None if pronoun is None else derivations[0].story.words[pronoun]
    cause = f'"{word.text}" has several antecedents' if word else "The text has several readings"
    blocking = event(layer, outcome, f"{cause}, which give {results}.", word.span if word else None)
    return (blocking, *readings.values())
