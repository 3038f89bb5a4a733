"""Why a reading gives no answer, in terms that an author can act on."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from groundo.arithmetic.equations import Solved, unknowns
from groundo.relations.terms import Term
from groundo.solver.descriptions import describe, phrase_span, quoted
from groundo.solver.expressions import decimal
from groundo.solver.findings import TraceEvent, event
from groundo.solver.glossary import gloss
from groundo.solver.story import Story
from groundo.solver.system import System


def missing(story: Story, question: Term, system: System, solved: Solved) -> Iterator[TraceEvent]:
    """What keeps the question open: a verb without a class, a doubt, or an amount never given."""
    open_amounts = _open_amounts(system, solved, system.variable(question))
    doubts = [row for a in open_amounts for row in story.session.rows("doubt", a, None, None)]
    for _, amount, why in doubts:
        verbs = story.session.rows("unclassed-verb", amount, None) if why == "effect" else []
        if verbs:
            yield _unknown_verb(story, amount, verbs[0][1])
        else:
            message = f"{quoted(story, amount)} {gloss('doubt', why)}."
            outcome = "underdetermined" if why in ("start", "price") else "unread"
            yield event("laws", outcome, message, phrase_span(story, amount), construction=why)
    if not doubts:
        subjects = {statement.subject for statement in system.statements}
        lacking = next((a for a in open_amounts if a not in subjects), open_amounts[-1])
        what = describe(story, lacking)
        message = f"Nothing gives the number of {what}."
        yield event(
            "decision", "underdetermined", message, phrase_span(story, lacking), missing=what
        )


def unaccounted(story: Story) -> Iterator[TraceEvent]:
    """The amounts that a derivation leaves out, and that might bear on its answer."""
    for relation, layer, construction in (
        ("unaccounted", "accounting", "unused"),
        ("cautioned", "caution", "caution"),
    ):
        for (amount,) in story.session.rows(relation, None):
            for _, verb in story.session.rows("unclassed-verb", amount, None):
                yield _unknown_verb(story, amount, verb)
            message = f"{quoted(story, amount)} may bear on the answer, and no law says how."
            span = phrase_span(story, amount)
            yield event(layer, "unread", message, span, construction=construction)
    for relation, layer in (("cautioned-word", "caution"), ("unaccounted-word", "accounting")):
        for at, construction in story.session.rows(relation, None, None):
            word = story.words[at]
            message = f'"{word.text}" may bear on the answer, and is not read ({construction}).'
            yield event(
                layer, "unread", message, word.span, word=word.text, construction=construction
            )


def understood(story: Story) -> Iterator[TraceEvent]:
    """The amounts that were read, which a refusal shows so that it is still of use."""
    for owner, name, how in story.facts:
        if name == "count" and how in ("known", "asked") and story.the(owner, "kind"):
            value = "asked" if how == "asked" else decimal(Fraction(story.the(owner, "value")))
            message = f"{describe(story, owner)}: {value}"
            yield event("reading", "understood", message, phrase_span(story, owner))


def _unknown_verb(story: Story, amount: Term, verb: str) -> TraceEvent:
    clause = story.the(amount, "clause")
    span = phrase_span(story, amount) if clause is None else story.words[clause].span
    message = (
        f'The verb "{verb}" has no class, so its effect on {quoted(story, amount)} is unknown.'
    )
    return event("laws", "verb_class_unknown", message, span, verb=verb)


def _open_amounts(system: System, solved: Solved, goal: str) -> list[Term]:
    """The question, and the unknowns that equations tie it to."""
    groups = [unknowns(statement.equation) for statement in system.statements]
    found = [goal]
    for name in found:
        for group in groups:
            if name in group:
                found += [n for n in group if n not in found and n not in solved.values]
    return [system.amounts[name] for name in found]
