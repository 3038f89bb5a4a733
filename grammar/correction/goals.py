"""Correction as a kanren goal."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from groundo.grammar.correction.draft import Lattice
from groundo.grammar.correction.drafting import sentence_drafts
from groundo.grammar.correction.forest import Forest
from groundo.grammar.correction.inversion import is_invertible, spoilt
from groundo.grammar.correction.matching import Finder, Finding
from groundo.grammar.correction.prose import hide_code
from groundo.grammar.correction.ranking import Plausibility
from groundo.grammar.correction.rewriting import related
from groundo.grammar.correction.rule import Rule
from groundo.grammar.correction.rulebook import built_in
from groundo.grammar.correction.spacing import join
from groundo.grammar.correction.speller import Speller
from groundo.grammar.correction.tiers import Tiers
from groundo.grammar.correction.why_not import steps
from groundo.grammar.sentences import split_sentences
from groundo.relations.errors import InstantiationError
from groundo.relations.explain import Explanation
from groundo.relations.explain.explanation import cite
from groundo.relations.program import Program
from groundo.relations.sexp import show
from groundo.relations.terms import Term, is_ground

Goal = Callable[[Any], Iterator[Any]]


class IncompleteWarning(UserWarning):
    """A rule whose template cannot be inverted was run backwards, so answers may be missing."""


def correctiono(wrong: Any, right: Any, rule: Any) -> Goal:
    """One edit by `rule` turns `wrong` into `right`. At least one of those two must be known.

    Both are texts, or both tuples of words. `rule` is a built-in rule's id, or a compiled rule.
    Backwards, it gives every answer, up to spacing and capitals, or an `IncompleteWarning`.

    >>> from kanren import run, var
    >>> x = var()
    >>> run(0, x, correctiono("She ate a egg.", x, "a-before-vowel"))
    ('She ate an egg.',)
    >>> run(0, x, correctiono(x, ("he", "goes"), "singular-subject"))
    (('he', 'go'),)
    """
    return correction_among(built_in().rules, wrong, right, rule)


def correction_among(rules: Sequence[Rule], wrong: Any, right: Any, rule: Any) -> Goal:
    """`correctiono`, where an id is that of one of some `rules`."""
    from groundo.relations.goals import Translation, eq  # kanren is slow to import

    def goal(state: Any) -> Iterator[Any]:
        before, after, named = Translation().inward((wrong, right, rule), state)
        if not is_ground(before) and not is_ground(after):
            raise InstantiationError(
                "correctiono needs the wrong or the right sentence to be known"
            )
        given, chosen = before if is_ground(before) else after, _named(rules, named)
        text = _text(given)
        if given is not before and (guessed := [it.id for it in chosen if not is_invertible(it)]):
            message = f"some answers may be missing: cannot invert {', '.join(guessed)}"
            warnings.warn(message, IncompleteWarning, stacklevel=2)
        for each in chosen:
            for other in _corrections(each, text) if given is before else _errors(each, text):
                shaped = other if isinstance(given, str) else _words(other)
                pair = (given, shaped) if given is before else (shaped, given)
                name = each if each is named else each.id
                yield from eq((wrong, right, rule), (*pair, name))(state)

    return goal


def explanations(rules: Sequence[Rule], wrong: Term, named: Term) -> Iterator[Explanation]:
    """For each rule that is meant, what it makes of a text, or the part of it that fails.

    Where no rule is named, those whose pattern is nowhere in the text are left out.
    """
    text = _text(wrong)
    for rule in _named(rules, named):
        sentences = (hide_code(text)[i:j] for i, j in split_sentences(text))
        drafts = [draft for each in sentences for draft in sentence_drafts(each) if rule.pattern]
        tried = [tuple(steps(rule, draft)) for draft in drafts]
        furthest = max(tried, key=lambda row: sum(step.holds for step in row), default=())
        made = _corrections(rule, text)
        if made:
            furthest += (Explanation(f"it gives {' or '.join(map(show, made))}", True),)
        elif all(step.holds for step in furthest):
            furthest += (Explanation("the edit", False, _rejection(rule)),)
        if is_ground(named) or furthest[0].holds:
            yield Explanation(rule.id, bool(made), "rule", cite(rule.form.place), furthest)


def _rejection(rule: Rule) -> str:
    if rule.pattern is None:
        return "no word has such a candidate that fits better"
    if rule.template is None:
        return "the rule only reports"
    weighed = f", or does not read better by {rule.cost} bits" if rule.weighed else ""
    return f"its result lacks the phrases that the rule names{weighed}"


def _named(rules: Sequence[Rule], named: Term) -> list[Rule]:
    if isinstance(named, Rule):
        return [named]
    return [rule for rule in rules if rule.id == named or not is_ground(named)]


def _text(sentence: Term) -> str:
    if isinstance(sentence, str):
        return sentence
    if isinstance(sentence, tuple) and all(isinstance(word, str) for word in sentence):
        return join(sentence)
    raise ValueError(f"correctiono takes a text or a tuple of words, not {sentence!r}")


def _words(text: str) -> tuple[str, ...]:
    arcs = (a for d in sentence_drafts(text) for a in d.words if d.attends(a.span[0]))
    return tuple(arc.text for arc in arcs)


@lru_cache(maxsize=256)
def _alone(rule: Rule) -> Tiers:
    """The tiers with one rule, which is run by its relation."""
    lexical = () if rule.pattern else (rule,)
    return Tiers(_speller(lexical, rule.program), [rule], Plausibility(), _related)


@lru_cache(maxsize=32)
def _speller(rules: tuple[Rule, ...], program: Program) -> Speller:
    return Speller(rules, program, (), None, 5, None)


def _related(rules: Sequence[Rule]) -> Callable[[Lattice, Forest], Iterator[Finding]]:
    """A rule is not compiled for a sentence that lacks the words that it names."""
    likely = Finder(rules).likely
    return lambda lattice, forest: related(likely(lattice, forest), lattice, forest)


def _corrections(rule: Rule, text: str) -> list[str]:
    """The text after each edit that a rule makes or suggests."""
    found, hidden = [], hide_code(text)
    for start, end in split_sentences(hidden):
        for outcome in map(_alone(rule).run, sentence_drafts(hidden[start:end])):
            for edit in outcome.edits + outcome.suggestions:
                first, last = (start + offset for offset in edit.span)
                found.append(text[:first] + edit.replacement + text[last:])
    return found


def _errors(rule: Rule, text: str) -> Iterator[str]:
    words = _words(text)
    for guess in dict.fromkeys(map(join, spoilt(rule, words))):
        if guess != text and words in map(_words, _corrections(rule, guess)):
            yield guess
