"""Running a rule backwards: the rows of words that its pattern may have been, given its result.

These are guesses, since constraints and contexts are not consulted. The caller checks each one
by running the rule forwards.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from groundo.grammar.correction.patterns import Pattern
from groundo.grammar.correction.predicates import word_tag
from groundo.grammar.correction.rule import Rule
from groundo.grammar.correction.spacing import in_case_of
from groundo.grammar.inflections import paradigm
from groundo.grammar.lexicon import fold
from groundo.grammar.vocabulary import vocabulary
from groundo.relations.terms import Term, Var, split

Words = tuple[str, ...]

_LONGEST = 4
"""The most words that one variable of a template is taken to stand for."""


def spoilt(rule: Rule, words: Words) -> Iterator[Words]:
    """Sentences that the rule might correct to `words`."""
    rows: list[tuple[int, Words]]
    for start in range(len(words)):
        if rule.pattern is None:
            rows = [(start + 1, (slip,)) for slip in _slips(rule, fold(words[start]))]
        elif rule.template is None:
            return
        else:
            rows = [
                (end, row)
                for end, bound in _read(_slots(rule.filled), words, start, {})
                for row in _rows(rule.patterns["pattern"], bound, words[max(start - 1, 0) : end])
            ]
        for end, row in rows:
            yield (*words[:start], *row, *words[end:])
            if start == 0 and row:
                yield (in_case_of(words[0], row[0]), *row[1:], *words[end:])


def _slots(template: Term) -> list[Term]:
    if not isinstance(template, tuple):
        return [template]
    return [slot for part in split(template)[0][1:] for slot in _slots(part)]


def _read(
    slots: Sequence[Term], words: Words, place: int, bound: Mapping[Var, Words]
) -> Iterator[tuple[int, Mapping[Var, Words]]]:
    """Each way in which the words from `place` on fill a template's slots."""
    if not slots:
        yield place, bound
    elif isinstance(slot := slots[0], Var):
        for end in range(place + 1, min(place + (1 if slot.serial else _LONGEST), len(words)) + 1):
            yield from _read(slots[1:], words, end, {**bound, slot: words[place:end]})
    elif place < len(words) and fold(words[place]) == fold(str(slot)):
        yield from _read(slots[1:], words, place + 1, bound)


def _rows(pattern: Pattern, bound: Mapping[Var, Words], near: Words) -> list[Words]:
    """The rows of words that a pattern may match. A free word is akin to one of those `near`."""
    if pattern.variable is not None and pattern.variable in bound:
        value = bound[pattern.variable]
        return [value] if len(value) == 1 or pattern.kind != "word" else []
    if pattern.kind == "literal":
        return [(pattern.name,)]
    choices = [_rows(part, bound, near) for part in pattern.parts]
    if pattern.kind == "or":
        return [row for rows in choices for row in rows]
    if pattern.parts or pattern.kind in ("seq", "start", "end"):
        return [sum(rows, ()) for rows in product(*choices)]
    for key, test in pattern.features:
        if key in ("head", "text") and isinstance(test, tuple) and test[:1] != ("not",):
            return [(word,) for word in test]
    closed = [
        w for w, group in vocabulary().entries.items() if any(e.name == pattern.name for e in group)
    ]
    akin = [form for word in near for form in _forms(fold(word))]
    return [(word,) for word in dict.fromkeys(akin + closed)]


def _forms(word: str) -> Iterator[str]:
    """A word, its plural by rule, and the other forms of its lemmas."""
    yield from (word, word + "s")
    for _, lemma in word_tag(word):
        yield from (form for forms in paradigm(lemma).values() for form in forms)
        yield from (
            w for w, group in vocabulary().entries.items() if any(e.lemma == lemma for e in group)
        )


def _slips(rule: Rule, word: str) -> list[str]:
    """What is listed as a slip for a word; and, for a misspelling, swapped and dropped letters."""
    slips = [row[1] for row in rule.program.session().rows("stands-for", rule.id, None, word, None)]
    if rule.id == "misspelling" and word.isalpha():
        for cut in range(1, len(word) - 1):
            front, back = word[:cut], word[cut + 2 :]
            slips += [front + word[cut + 1] + word[cut] + back, front + word[cut + 1] + back]
    return slips
