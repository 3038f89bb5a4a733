"""From a sentence to the distinct sets of claims that its analyses make."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from groundo.grammar import Analysis, Word, analyse
from groundo.relations import Program
from groundo.relations.terms import Term, exact
from groundo.solver.rulebook import Fact

Span = tuple[int, int]

MARGIN = 80
"""How much dearer than the cheapest, in tenths of a bit, a surviving reading may be."""

ANALYSES = 10
"""How many of a sentence's cheapest analyses are read."""

# Facts about the stage and its words, in which two analyses may differ without claiming otherwise.
_SCENERY = (
    "word",
    "grammar",
    "subject",
    "party",
    "not-subject",
    "actor-word",
    "pronoun",
    "loose",
    "bare",
    "break",
    "listed",
)


@dataclass(frozen=True)
class SentenceReading:
    """What one analysis says, and the words in it that no rule read, each with its construction."""

    span: Span
    analysis: Analysis
    facts: tuple[Fact, ...]
    unread: tuple[tuple[Word, str], ...]

    @cached_property
    def words(self) -> Mapping[int, Word]:
        """Each word, by the offset that names it in the facts."""
        return {word.span[0]: word for word in self.analysis.words}

    @cached_property
    def quantified(self) -> bool:
        """Whether it says, asks or leaves open how many of anything there are."""
        return any(name == "count" and how not in ("one", "vague") for _, name, how in self.facts)


def read_sentence(
    text: str, span: Span, rules: Program, steps: int, within: int = MARGIN
) -> list[SentenceReading]:
    """The readings with nothing unread, cheapest first; failing that, the cheapest of all.

    None is dearer than the first by more than `within`.
    """
    return read_sentences(text, [span], rules, steps, within)[0]


def read_sentences(
    text: str, spans: Sequence[Span], rules: Program, steps: int, within: int = MARGIN
) -> list[list[SentenceReading]]:
    """`read_sentence` of each span. All are parsed first, which suits the processor's cache."""
    parsed = [analyse(text, span, margin=MARGIN, limit=ANALYSES, remember=True) for span in spans]
    return [_readings(*pair, rules, steps, within) for pair in zip(spans, parsed, strict=True)]


def _readings(
    span: Span, analyses: Sequence[Analysis], rules: Program, steps: int, within: int
) -> list[SentenceReading]:
    readings: dict[frozenset[Fact], SentenceReading] = {}
    failed = []
    for analysis in analyses:
        if readings and analysis.cost > next(iter(readings.values())).analysis.cost + within:
            break
        reading = _read(span, analysis, rules, steps)
        if reading.unread:
            failed.append(reading)
        elif reading.quantified:
            claims = frozenset(fact for fact in reading.facts if fact[1] not in _SCENERY)
            readings.setdefault(claims, reading)
        elif not readings and not any(other.quantified for other in failed):
            return [reading]
    return list(readings.values()) or failed[:1]


def analysis_facts(analysis: Analysis) -> dict[str, list[tuple[Term, ...]]]:
    """An analysis as the dynamic relations of rules/reading/syntax.rules."""
    words = [(word.span[0], word) for word in analysis.words]
    numbers = [(at, word.number) for at, word in words if word.number and word.tag != "NN"]
    return {
        "form": [(at, word.text.lower()) for at, word in words],
        "lemma": [(at, word.lemma) for at, word in words],
        "tag": [(at, word.tag) for at, word in words],
        "dep": [(words[word.head][0], word.relation, at) for at, word in words if word.head >= 0],
        "root": [(at,) for at, word in words if word.head < 0],
        "numeral": [(at, exact(number.canonical), number.surface_kind) for at, number in numbers],
        "hazard": [(at, hazard) for at, number in numbers for hazard in number.hazards],
    }


def _read(span: Span, analysis: Analysis, rules: Program, steps: int) -> SentenceReading:
    session = rules.session(analysis_facts(analysis), steps)
    words = {word.span[0]: word for word in analysis.words}
    facts = session.rows("says", None, None, None)
    for owner in [owner for owner, name, _ in facts if name == "type"]:
        facts += [(owner, "sentence", span[0]), (owner, "sentence-end", span[1])]
    unread = [(words[at], why) for at, why in sorted(session.rows("unread", None, None))]
    return SentenceReading(span, analysis, tuple([(a, b, c) for a, b, c in facts]), tuple(unread))
