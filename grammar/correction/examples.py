"""Running the examples that rules carry."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from groundo.grammar.correction.corrector import Corrector
from groundo.grammar.correction.results import apply_edits
from groundo.grammar.correction.rule import Rule
from groundo.grammar.correction.rulebook import RuleSource


class Trial(NamedTuple):
    """One example of a rule, what the rule alone made of it, and whether that is right."""

    rule: Rule
    text: str
    expected: str
    corrected: str
    passed: bool


def trials(rule: Rule, sources: Iterable[RuleSource] = ()) -> Iterator[Trial]:
    """Try a rule by itself: it must make or suggest its `fixes`, and pass what it `allows`."""
    corrector = Corrector(rules=sources, only=rule.id)
    examples = [(*pair, True) for pair in rule.fixes] + [(t, t, False) for t in rule.allows]
    for text, expected, faulty in examples:
        result = corrector(text)
        found = result.edits + result.suggestions
        corrected = result.corrected if result.edits else apply_edits(text, result.suggestions)
        yield Trial(
            rule, text, expected, corrected, corrected == expected and bool(found) == faulty
        )
