"""From a text to the one value that all its readings agree on, or to the reason there is none."""

from __future__ import annotations

import heapq
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from groundo.grammar import split_sentences
from groundo.relations import BudgetExceeded, RuleError
from groundo.solver.derivation import Derivation, derive
from groundo.solver.expressions import decimal
from groundo.solver.findings import TraceEvent, event
from groundo.solver.formulas import by_formula
from groundo.solver.limits import Limits
from groundo.solver.numerals import hazardous_numerals
from groundo.solver.rulebook import Rulebook
from groundo.solver.sentences import SentenceReading, read_sentence
from groundo.solver.story import Story
from groundo.solver.wording import named

FALLBACK = 20
"""If the cheapest reading of a problem gives no answer, one at most this much dearer may."""

AGREEMENT = 40
"""Every reading that answers, and is at most this much dearer than the cheapest, must agree."""

_WEIGHTIER = ("no_antecedent_ambiguous", "verb_class_unknown")
_TOKEN = re.compile(r"\w+|[^\w\s]")
_ASKING = re.compile(r"\?|\b(how (many|much|long|far|old)|what|find|calculate)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Decision:
    """The events of a run, and the reading that it settled on or got furthest with."""

    events: tuple[TraceEvent, ...]
    derivation: Derivation | None = None
    story: Story | None = None


class _OverLimit(Exception):
    """The message says which limit."""


def decide(text: str, rules: Rulebook, limits: Limits) -> Decision:
    """Read the text in every way that the margins allow, and compare the results."""
    try:
        sentences = _read(text, rules, limits)
        stated = by_formula(text, [first for first, *_ in sentences], rules, limits)
        if stated and (stated.answer is not None or any(_obstacles(text, sentences))):
            return Decision(stated.events, stated, stated.story)
        if blocking := tuple(_obstacles(text, sentences)):
            read = tuple(first for first, *_ in sentences if not first.unread)
            story = Story.told(text, read, rules.story, limits.steps)
            partial = _resolve(story, list(islice(story.resolutions(), limits.readings)), rules)
            also = (found for found in partial.events if found.outcome in _WEIGHTIER)
            return Decision((*blocking, *also), None, partial.story or story.elaborated())
        return _compare(_stories(text, sentences, rules, limits), rules, limits)
    except BudgetExceeded:
        message = f"The rules need more than {limits.steps:,} steps."
    except _OverLimit as error:
        message = str(error)
    except RuleError as error:
        if rules.extended:
            raise
        message = f"A built-in rule cannot handle this text: {error.message}"
        return Decision((event("rules", "unread", message, None, construction="rule fault"),))
    return Decision((event("limits", "limit", message, None),))


def _read(text: str, rules: Rulebook, limits: Limits) -> list[list[SentenceReading]]:
    if len(text) > limits.characters:
        raise _OverLimit(f"The problem has more than {limits.characters:,} characters.")
    spans = split_sentences(text)
    if any(len(_TOKEN.findall(text, *span)) > limits.tokens for span in spans):
        raise _OverLimit(f"A sentence has more than {limits.tokens:,} tokens.")
    readings = (read_sentence(text, span, rules.sentence, limits.steps) for span in spans)
    return [options for options in readings if options]


def _obstacles(text: str, sentences: list[list[SentenceReading]]) -> Iterator[TraceEvent]:
    """What rules out every reading, before any law is tried."""
    if not _ASKING.search(text):
        yield event("reading", "no_question", "The text asks no question.", None)
    for unsafe in hazardous_numerals(text):
        message = f'"{unsafe.source_surface[:40]}" is no safe quantity ({unsafe.reason}).'
        yield event(
            "scalars", "scalar_hazard", message, unsafe.source_span, construction=unsafe.reason
        )
    for reading, *_ in sentences:
        for word, construction in reading.unread:
            hazard = construction == "scalar-hazard"
            problem = "has more than one reading" if hazard else f"is not read ({construction})"
            yield event(
                "reading",
                "scalar_hazard" if hazard else "unread",
                f'"{word.text}" {problem}.',
                word.span,
                word=word.text if word.number is None else "",
                construction=construction,
            )


def _stories(
    text: str, sentences: list[list[SentenceReading]], rules: Rulebook, limits: Limits
) -> Iterator[tuple[int, Story]]:
    """Each choice of one reading a sentence, cheapest first, with what it costs above the first."""
    queue = [(0, (0,) * len(sentences), 0)]
    while queue:
        cost, choice, position = heapq.heappop(queue)
        chosen = tuple(options[index] for options, index in zip(sentences, choice, strict=True))
        yield cost, Story.told(text, chosen, rules.story, limits.steps)
        for at in range(position, len(sentences)):
            if (index := choice[at] + 1) < len(sentences[at]):
                step = sentences[at][index].analysis.cost - chosen[at].analysis.cost
                heapq.heappush(queue, (cost + step, (*choice[:at], index, *choice[at + 1 :]), at))


def _compare(stories: Iterator[tuple[int, Story]], rules: Rulebook, limits: Limits) -> Decision:
    answers: list[Decision] = []
    failure: Decision | None = None
    left = limits.readings
    for cost, story in stories:
        if cost > (AGREEMENT if answers else FALLBACK):
            break
        resolutions = []
        for resolved in story.resolutions():
            if (left := left - 1) < 0:
                if answers or failure is None:
                    raise _OverLimit(f"The problem has more than {limits.readings:,} readings.")
                return failure
            resolutions.append(resolved)
        decision = _resolve(story, resolutions, rules)
        if decision.derivation and not any(
            e.outcome != "admitted" and e.outcome != "warning" for e in decision.events
        ):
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


def _resolve(story: Story, resolutions: Sequence[Story], rules: Rulebook) -> Decision:
    """The verdict of all the ways to resolve one set of analyses."""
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
    derivations = [_derive(resolved, rules) for resolved in resolutions]
    possible = [d for d in derivations if "inconsistent" not in d.reasons] or derivations[:1]
    first = next((d for d in possible if d.answer is not None), possible[0])
    if len({_upshot(derivation) for derivation in possible}) == 1:
        return Decision((*_lookbacks(first.story, antecedents), *first.events), first, first.story)
    for pronoun, referents in antecedents.items():
        if len(referents) > 1:
            events = _disagreement("lookback", "no_antecedent_ambiguous", possible, pronoun)
            return Decision((*events, *first.events), None, first.story)
    return Decision(_disagreement("decision", "ambiguous", possible, None), None, first.story)


def _derive(story: Story, rules: Rulebook) -> Derivation:
    """The strict reading; or, where that leaves a short problem open, the lenient one."""
    strict = derive(story.elaborated(), rules.firewall)
    left_open = strict.reasons and strict.reasons <= {
        "underdetermined",
        "unread",
        "verb_class_unknown",
    }
    if not left_open or not strict.story.session.rows("may-be-lenient"):
        return strict
    lenient = derive(story.knowing([("story", "reading", "lenient")]).elaborated(), rules.firewall)
    return strict if lenient.answer is None else lenient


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
            if name in ("antecedent", "reading") and owner != "story"
        ]
        result = "no answer" if answer is None else decimal(answer)
        how = f"If {' and '.join(choices)}" if choices else "On one reading"
        readings[how, result] = event(layer, "reading", f"{how}: {result}.", None, answer=result)
    results = " or ".join(dict.fromkeys(result for _, result in readings))
    word = None if pronoun is None else derivations[0].story.words[pronoun]
    cause = f'"{word.text}" has several antecedents' if word else "The text has several readings"
    blocking = event(layer, outcome, f"{cause}, which give {results}.", word.span if word else None)
    return (blocking, *readings.values())
