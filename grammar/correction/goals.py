"""Correction as a kanren goal."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from groundo.grammar.correction.corrector import Corrector
from groundo.grammar.correction.drafting import sentence_drafts
from groundo.grammar.correction.results import apply_edits
from groundo.grammar.correction.rule import Rule
from groundo.grammar.correction.rulebook import built_in
from groundo.grammar.correction.spacing import join
from groundo.grammar.correction.spoiling import spoilt
from groundo.relations.errors import InstantiationError
from groundo.relations.terms import Term, is_ground


def correctiono(wrong: Any, right: Any, rule: Any) -> Callable[[Any], Iterator[Any]]:
    """One edit by `rule` turns `wrong` into `right`. At least one of those two must be known.

    Both are texts, or both tuples of words. `rule` is a built-in rule's id, or a compiled rule.

    >>> from kanren import run, var
    >>> x, rule = var(), var()
    >>> run(1, (x, rule), correctiono("She ate a egg.", x, rule))
    (('She ate an egg.', 'a-before-vowel'),)
    >>> run(0, x, correctiono(x, ("he", "goes"), "singular-subject"))
    (('he', 'go'),)
    """
    from groundo.relations.goals import Translation, eq  # kanren is slow to import

    def goal(state: Any) -> Iterator[Any]:
        before, after, named = Translation().inward((wrong, right, rule), state)
        if not is_ground(before) and not is_ground(after):
            raise InstantiationError(
                "correctiono needs the wrong or the right sentence to be known"
            )
        given = before if is_ground(before) else after
        text = _text(given)
        for each in [named] if isinstance(named, Rule) else built_in().rules:
            name = each if each is named else each.id
            if is_ground(named) and name != named:
                continue
            found = _corrections(each, text) if given is before else _errors(each, text)
            for other in found:
                shaped = other if isinstance(given, str) else _words(other)
                pair = (given, shaped) if given is before else (shaped, given)
                yield from eq((wrong, right, rule), (*pair, name))(state)

    return goal


def _text(sentence: Term) -> str:
    if isinstance(sentence, str):
        return sentence
    if isinstance(sentence, tuple) and all(isinstance(word, str) for word in sentence):
        return join(sentence)
    raise ValueError(f"correctiono takes a text or a tuple of words, not {sentence!r}")


def _words(text: str) -> tuple[str, ...]:
    return tuple(arc.text for draft in sentence_drafts(text) for arc in draft.words)


@lru_cache(maxsize=256)
def _alone(rule: Rule) -> Corrector:
    return Corrector(rules=() if rule in built_in().rules else rule, only=rule.id)


def _corrections(rule: Rule, text: str) -> list[str]:
    made = (apply_edits(text, [edit]) for edit in _alone(rule)(text).edits)
    return [corrected for corrected in made if corrected != text]


def _errors(rule: Rule, text: str) -> Iterator[str]:
    words = _words(text)
    for guess in dict.fromkeys(map(join, spoilt(rule, words))):
        if guess != text and words in map(_words, _corrections(rule, guess)):
            yield guess
