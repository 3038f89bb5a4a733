"""Correcting a text: each sentence is passed through the tiers until nothing more changes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import chain
from typing import Any, NamedTuple

from groundo.grammar.correction.draft import ALONE, Setting, is_closed
from groundo.grammar.correction.drafting import lattice_draft, sentence_drafts
from groundo.grammar.correction.lexical.glossary import Glossary
from groundo.grammar.correction.markdown import markdown_prose
from groundo.grammar.correction.prose import is_technical, plain_prose
from groundo.grammar.correction.ranking import Plausibility, Ranker
from groundo.grammar.correction.results import Alternative, Correction, Edit, apply_edits
from groundo.grammar.correction.revision import Revision
from groundo.grammar.correction.rule import Rule
from groundo.grammar.correction.rulebook import Bits, RuleSource, bits, book_with
from groundo.grammar.correction.speller import Speller
from groundo.grammar.correction.switches import switched_off, without
from groundo.grammar.correction.tiers import READINGS, Outcome, Tiers
from groundo.grammar.sentences import split_sentences
from groundo.relations.program import Program
from groundo.relations.terms import Term

PASSES = 12
"""The most passes over a paragraph. Rules that have not come to rest by then are not applied."""


_Pass = list[tuple[int, Outcome]]
"""The outcome of each sentence of a paragraph, with its offset."""


class _Settled(NamedTuple):
    """What was found in a paragraph, and the edits of each rival reading with its excess."""

    edits: list[Edit]
    suggestions: list[Edit]
    reports: list[Edit]
    rivals: list[tuple[Fraction, list[Edit]]]


class Corrector:
    """A choice of rules and settings, to call on texts. It remembers the sentences it has seen.

    `rules` are more rules, compiled or in files. `only`, `ignore` and `enable` name rules or
    categories. No edit is dearer than `max_cost`. `dialect` is `american` or `british`, and
    `words` are never changed. A doubtful word gets so many `candidates`.
    """

    def __init__(
        self,
        *,
        rules: RuleSource | Iterable[RuleSource] = (),
        only: str | Iterable[str] = (),
        ignore: str | Iterable[str] = (),
        enable: str | Iterable[str] = (),
        max_cost: Bits | None = None,
        dialect: str | None = None,
        words: str | Iterable[str] = (),
        candidates: int = 5,
        ranker: Ranker | None = None,
    ) -> None:
        rules = [rules] if isinstance(rules, Rule | Program | str | os.PathLike) else rules
        book = book_with(rules)
        ceiling = None if max_cost is None else bits(max_cost)
        chosen = book.select(_several(only), _several(ignore), _several(enable))
        self.rules = tuple(rule for rule in chosen if ceiling is None or rule.cost <= ceiling)
        speller = Speller(self.rules, book.program, _several(words), dialect, candidates, ceiling)
        self._tiers = Tiers(speller, self.rules, ranker or Plausibility())
        self._outcomes = lru_cache(maxsize=1 << 14)(self._run)

    def __call__(self, text: str | Sequence[Term], *, markdown: bool = False) -> Correction:
        """The correction of a text, or of a lattice of `("edge", from, to, label, weight)`."""
        if isinstance(text, list | tuple):
            return self.lattice(text)
        if not isinstance(text, str):
            raise TypeError(f"expected a text or a list of edges, not {type(text).__name__}")
        found = markdown_prose(text) if markdown else plain_prose(text)
        passages = list(without(found, switched_off(text)))
        glossary = Glossary(text, [passage.text for passage in passages])
        technical, document = is_technical(text), markdown or len(passages) > 1
        settled = []
        for start, words, dependent in passages:
            setting = Setting(technical, document, dependent)
            settled.append((start, _settle(words, partial(self._pass, setting, glossary))))
        return _gather(text, settled)

    def lattice(self, edges: str | Sequence[Term]) -> Correction:
        """The correction of a lattice, whose lightest path is taken for the text."""
        draft = lattice_draft(edges)
        later = partial(self._pass, ALONE, Glossary(draft.text, [draft.text]))
        return _gather(draft.text, [(0, _settle(draft.text, later, [(0, self._tiers.run(draft))]))])

    @property
    def checked(self) -> int:
        """How many sentences it has had to parse, and did not remember."""
        return self._outcomes.cache_info().misses

    def _run(self, sentence: str, setting: Setting) -> tuple[Outcome, ...]:
        return tuple(map(self._tiers.run, sentence_drafts(sentence, setting)))

    def _pass(self, setting: Setting, glossary: Glossary, text: str) -> _Pass:
        """One pass over a paragraph. Its `setting` holds for each sentence that bears it out."""
        outcomes: _Pass = []
        for place, (start, end) in enumerate(split_sentences(text)):
            sentence = text[start:end]
            own = setting._replace(
                terse=setting.terse and not is_closed(sentence) and not sentence.endswith(":"),
                dependent=setting.dependent and not place,
                usages=glossary.usages(sentence),
            )
            outcomes += [(start, outcome) for outcome in self._outcomes(sentence, own)]
        return outcomes


def _settle(text: str, run: Callable[[str], _Pass], first: _Pass | None = None) -> _Settled:
    """Edit a paragraph until a pass changes nothing, so that to correct it again is idle."""
    revision, outcomes = Revision(text), first or run(text)
    rivals = []
    for _ in range(PASSES):
        best = [list(_moved(outcome.edits, start)) for start, outcome in outcomes]
        for place, (start, outcome) in enumerate(outcomes):
            rivals += [(excess, revision, best, place, start, it) for excess, it in outcome.rivals]
        if not any(best):
            break
        revision = revision.then(_in_turn(best))
        outcomes = run(revision.text)
    else:
        return _Settled([], [], [], [])
    reports = [
        replace(report, span=revision.source(report.span))
        for start, outcome in outcomes
        for report in _moved(outcome.reports, start)
    ]
    suggested = (each for start, outcome in outcomes for each in _moved(outcome.suggestions, start))
    rivals.sort(key=lambda rival: rival[0])
    others = []
    for excess, earlier, best, place, start, rival in rivals[: 2 * READINGS]:
        groups = [*best[:place], list(_moved(rival, start)), *best[place + 1 :]]
        others.append((excess, list(earlier.then(_in_turn(groups)).edits)))
    return _Settled(list(revision.edits), list(map(revision.restated, suggested)), reports, others)


def _in_turn(groups: Iterable[Iterable[Edit]]) -> list[Edit]:
    """The edits of some drafts, but for any that must wait because it overlaps the one before."""
    kept: list[Edit] = []
    for edit in chain.from_iterable(groups):
        if not kept or kept[-1].span[1] <= edit.span[0]:
            kept.append(edit)
    return kept


def correct(text: str | Sequence[Term], *, markdown: bool = False, **options: Any) -> Correction:
    """Correct the spelling and grammar of a text. The `options` are those of `Corrector`.

    >>> correct("He eat a aple.").corrected
    'He eats an apple.'
    """
    return (Corrector(**options) if options else _default())(text, markdown=markdown)


@cache
def _default() -> Corrector:
    return Corrector()


def _several(names: str | Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _moved(edits: Iterable[Edit], offset: int) -> Iterator[Edit]:
    for edit in edits:
        yield replace(edit, span=(edit.span[0] + offset, edit.span[1] + offset)) if offset else edit


def _apart(report: Edit, edits: Sequence[Edit], text: str) -> Edit:
    """A report that changes nothing if it is applied: it shrinks to a point if it holds an edit."""
    start, end = report.span
    if any(start <= edit.span[0] and edit.span[1] <= end for edit in edits):
        end = start
    return replace(report, span=(start, end), replacement=text[start:end])


def _gather(text: str, paragraphs: Sequence[tuple[int, _Settled]]) -> Correction:
    """One correction from those of the paragraphs, each of which comes with its offset."""
    edits = [list(_moved(settled.edits, start)) for start, settled in paragraphs]
    made = [edit for group in edits for edit in group]
    corrected, total = apply_edits(text, made), sum((edit.cost for edit in made), Fraction(0))
    rivals = [
        (excess, place, list(_moved(rival, start)))
        for place, (start, settled) in enumerate(paragraphs)
        for excess, rival in settled.rivals
    ]
    costs = {corrected: total}
    for excess, place, rival in sorted(rivals, key=lambda each: each[0]):
        if len(costs) < READINGS:
            groups = [*edits[:place], rival, *edits[place + 1 :]]
            costs.setdefault(apply_edits(text, (e for g in groups for e in g)), total + excess)
    reports = [
        _apart(report, made, text)
        for start, settled in paragraphs
        for report in _moved(settled.reports, start)
    ]
    ordered = tuple(sorted(made + reports, key=lambda edit: edit.span))
    suggestions = (each for start, found in paragraphs for each in _moved(found.suggestions, start))
    alternatives = tuple(Alternative(*pair) for pair in costs.items())
    return Correction(text, corrected, ordered, alternatives, tuple(suggestions))
