"""From a text to the one value that its readings agree on, or to the reason there is none.

Two sets of laws read the same amounts. The strict laws go first. The ledger must second their
answer to a long problem, and takes up a problem that they leave open.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import tee

from groundo.grammar import split_sentences
from groundo.relations import BudgetExceeded, RuleError
from groundo.solver.agreement import (
    AGREEMENT,
    FALLBACK,
    Decision,
    Telling,
    compare,
    own_laws,
    resolve,
    tellings,
)
from groundo.solver.descriptions import phrase_span
from groundo.solver.findings import TraceEvent, event
from groundo.solver.formulas import by_formula
from groundo.solver.limits import Limits, OverLimit, has_more_tokens
from groundo.solver.obstacles import obstacles
from groundo.solver.rulebook import Fact, Rulebook
from groundo.solver.sentences import SentenceReading, read_sentences
from groundo.solver.story import Story

__all__ = ["AGREEMENT", "FALLBACK", "Decision", "decide"]

_Sentences = list[list[SentenceReading]]

_WEIGHTIER = ("no_antecedent_ambiguous", "verb_class_unknown")


def decide(text: str, rules: Rulebook, limits: Limits) -> Decision:
    """Read the text in every way that the margins allow, and compare the results."""
    try:
        sentences = _read(text, rules, limits)
        blocking = tuple(obstacles(text, sentences))
        stated = by_formula(text, [first for first, *_ in sentences], rules, limits)
        if stated and (stated.answer is not None or blocking):
            return Decision(stated.events, stated, stated.story)
        if blocking:
            return _obstructed(text, sentences, blocking, rules, limits)
        told, retold = tee(tellings(text, sentences, rules.story, limits))
        strict = compare(told, own_laws, rules.firewall, limits)
        if strict.answered:
            return _seconded(strict, retold, rules, limits)
        if _left_open(strict) and (ledger := _by_ledger(retold, rules, limits)).answered:
            return ledger
        return strict
    except BudgetExceeded:
        message = f"The rules need more than {limits.steps:,} steps."
    except OverLimit as error:
        message = str(error)
    except RuleError as error:
        if rules.extended:
            raise
        message = f"A built-in rule cannot handle this text: {error.message}"
        return Decision((event("rules", "unread", message, None, construction="rule fault"),))
    return Decision((event("limits", "limit", message, None),))


def _read(text: str, rules: Rulebook, limits: Limits) -> _Sentences:
    if len(text) > limits.characters:
        raise OverLimit(f"The problem has more than {limits.characters:,} characters.")
    spans = split_sentences(text)
    if any(has_more_tokens(text, span, limits.tokens) for span in spans):
        raise OverLimit(f"A sentence has more than {limits.tokens:,} tokens.")
    readings = read_sentences(text, spans, rules.sentence, limits.steps, AGREEMENT)
    return [options for options in readings if options]


def _obstructed(
    text: str,
    sentences: _Sentences,
    blocking: tuple[TraceEvent, ...],
    rules: Rulebook,
    limits: Limits,
) -> Decision:
    """A refusal that shows what the other sentences say. The ledger may do with fragments."""
    if all(found.details.get("construction") == "fragments" for found in blocking):
        told = tellings(text, sentences, rules.story, limits)
        pieced = _by_ledger(told, rules, limits, [("story", "pieced", "yes")])
        if pieced.answered:
            return pieced
    read = tuple(first for first, *_ in sentences if not first.unread)
    story = Story.told(text, read, rules.story, limits.steps)
    rest = resolve(Telling(0, story, limits), own_laws, rules.firewall)
    also = (found for found in rest.events if found.outcome in _WEIGHTIER)
    return Decision((*blocking, *also), None, rest.story or story.elaborated())


def _left_open(decision: Decision) -> bool:
    """Whether the strict laws failed to link the amounts, and found no second meaning."""
    events = decision.events
    answers = {found.details["answer"] for found in events if found.outcome == "reading"}
    cautious = any(found.layer == "caution" or found.outcome == "ambiguous" for found in events)
    return not cautious and len(answers - {"no answer"}) < 2


def _seconded(
    decision: Decision, told: Iterable[Telling], rules: Rulebook, limits: Limits
) -> Decision:
    """The strict answer, unless it needs the ledger to reach it too and the ledger does not."""
    assert decision.derivation and decision.story
    story = decision.story
    grounds = {ground for (ground,) in story.session.rows("needs-second", None)}
    if not grounds or (rules.ledger is None and "leap" not in grounds):
        return decision
    second = _by_ledger(told, rules, limits, [("story", "seconded", "yes")])
    reached = second.derivation and second.derivation.values.get(second.derivation.goal)
    if reached == decision.derivation.answer and (second.answered or "numerals" not in grounds):
        return decision
    ((question,),) = story.session.rows("question", None)
    message = "The problem is long, and a second set of laws does not confirm how it was read."
    span = phrase_span(story, question)
    doubt = event("accounting", "unread", message, span, construction="leaps")
    return Decision((*decision.events, doubt), None, story)


def _by_ledger(
    told: Iterable[Telling], rules: Rulebook, limits: Limits, facts: Sequence[Fact] = ()
) -> Decision:
    """The ledger's decision. Past a limit it has none, and what the strict laws found stands."""
    if rules.ledger is not None:
        laws = partial(Story.under, rules=rules.ledger, facts=facts)
        with suppress(BudgetExceeded, OverLimit):
            return compare(told, laws, rules.firewall, limits)
    return Decision(())
