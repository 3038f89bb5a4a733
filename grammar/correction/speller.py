"""The first tier: a few weighted candidates for each doubtful word of a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from groundo.grammar.correction.draft import Draft, Proposal, is_weighed
from groundo.grammar.correction.lexical import evidence
from groundo.grammar.correction.lexical.dictionary import DIALECTS, dictionary
from groundo.grammar.correction.respellings import Candidate, Sources
from groundo.grammar.correction.rule import Rule
from groundo.grammar.correction.spacing import in_case_of, tokens_of
from groundo.grammar.costs import BIT
from groundo.grammar.lattice import Arc
from groundo.relations.lexicon.inflections import lemmas
from groundo.relations.lexicon.vocabulary import fold, vocabulary
from groundo.relations.program import Program
from groundo.relations.terms import Features

SUPPORT = 3 * BIT
"""How much better than a real word its rival must sit with its neighbours.

For a function word it need only sit no worse, since the grammar tells those apart.
"""

HOPELESS = 12 * BIT
"""A candidate that weighs this much with its neighbours is not worth parsing."""

_PLAIN = re.compile(r"[A-Za-z][a-z]*(?:['’][a-z]+)?")
_JOINED_BEFORE = re.compile(r"(?<=[-=*\\<>'’\w])")
_JOINED_AFTER = re.compile(r"[-=*_\\<>\d]|['’]t")


class _Fit(NamedTuple):
    """A candidate for the words up to the `last`, as it is written and weighed among them."""

    weight: int
    evidence: int | None
    last: Arc
    words: tuple[str, ...]
    text: str
    candidate: Candidate


def _judged(fits: Sequence[_Fit], draft: Draft, word: str) -> Iterator[tuple[_Fit, bool]]:
    """The fits that have evidence enough to be suggested, and whether each is sure."""
    technical = draft.setting.technical
    bar = evidence.TECHNICAL if technical else evidence.PROSE
    close = len(fits) > 1 and fits[1].weight - fits[0].weight < evidence.CLOSE
    credit = draft.setting.usage(word).credit
    for place, fit in enumerate(fits):
        if (shown := fit.evidence) is None:
            jargon = credit or (technical and fit.candidate.rule == "text-speak")
            sure = not jargon or fit.candidate.rule == "apostrophe"
            yield fit, sure and not _is_compound(fit)
            continue
        lead = fits[1].weight - fit.weight if len(fits) > 1 else evidence.LEAD
        shown += (0 if place else min(lead, evidence.LEAD)) // 2 - credit
        if shown >= bar.suggested:
            doubtful = (close and technical) or _is_compound(fit)
            yield fit, shown >= bar.made and not doubtful


def _is_compound(fit: _Fit) -> bool:
    """Whether it joins or parts a compound noun, which writers may spell either way."""
    if fit.candidate.rule == "joined-words":
        return not any(vocabulary().is_function_word(fold(word)) for word in fit.words)
    if fit.candidate.rule != "split-word" or fold(fit.words[0]) in vocabulary().entries:
        return False
    tags = {tag[:2] for tag, _ in lemmas(fold(fit.words[0]))}
    return "NN" in tags or not tags


class Speller:
    """Proposes at `most` so many candidates a word, under those of the `rules` that are lexical."""

    def __init__(
        self,
        rules: Sequence[Rule],
        program: Program,
        words: Iterable[str],
        dialect: str | None,
        most: int,
        ceiling: Fraction | None,
    ) -> None:
        if dialect is not None and dialect not in DIALECTS:
            raise ValueError(f"the dialect is {' or '.join(DIALECTS)}, not {dialect!r}")
        if most < 1:
            raise ValueError(f"a word needs at least 1 candidate, not {most}")
        self.rules = {rule.id: rule for rule in rules if rule.pattern is None}
        self._own = frozenset(fold(word) for entry in words for word in entry.split())
        self._dialect = dictionary().spellings[dialect] if dialect else {}
        self._most, self._ceiling = most, ceiling
        sources = Sources(program, self._own, self._dialect)
        self._listed, self._for_word = sources.listed, lru_cache(1 << 14)(sources.candidates)
        self._joined = sources.joined

    def permits(self, proposal: Proposal, draft: Draft) -> bool:
        """Whether a repair keeps each of the user's own words as it is."""
        replaced = draft.between(proposal.start, proposal.end)
        return all(arc.text in proposal.words for arc in replaced if fold(arc.text) in self._own)

    def candidates(self, draft: Draft) -> Iterator[Proposal]:
        """The best few candidates for each word, and for each two that may be one."""
        opening = next((arc for arc in draft.words if arc.text[:1].isalnum()), None)
        plain = [self._is_plain(arc, draft.text) for arc in draft.words]
        for place, arc in enumerate(draft.words):
            following = draft.words[place + 1] if place + 1 < len(plain) else None
            titled = following is not None and following.text.istitle() and following.text != "I"
            if not plain[place] or (arc.text[0].isupper() and (arc is not opening or titled)):
                continue
            if found := self._found(draft, arc, following, any(plain[place + 1 : place + 2])):
                best: dict[object, _Fit] = {}
                for fit in sorted(self._fits(draft, arc, found), key=attrgetter("weight")):
                    best.setdefault((fit.last.end, fit.words), fit)
                judged = _judged(list(best.values()), draft, fold(arc.text))
                for fit, sure in islice(judged, self._most):
                    yield self._proposal(draft, arc, fit, sure)

    def _found(
        self, draft: Draft, arc: Arc, following: Arc | None, plain: bool
    ) -> list[tuple[Arc, Candidate]]:
        """The candidates that begin at an arc, each with the last arc that it replaces.

        It may be joined to the `following` word if that is `plain`.
        """
        word, after = fold(arc.text), fold(following.text) if following else ""
        clitic = following is not None and following.span[0] == arc.span[1] and "'" in after
        own = self._for_word(word, arc.text[0].isupper(), clitic, draft.setting.usage(word).near)
        found = [(arc, each) for each in own]
        if following and clitic:
            found += [(following, each) for each in self._listed.get(word + after, ())]
        elif following and plain and following.text.islower():
            found += [(following, each) for each in self._joined(word, after)]
        return found

    def _fits(self, draft: Draft, arc: Arc, found: list[tuple[Arc, Candidate]]) -> Iterator[_Fit]:
        """The candidates that are allowed and have a chance."""
        support = 0 if vocabulary().is_function_word(fold(arc.text)) else SUPPORT
        for last, candidate in found:
            name, text, cost, weight, shown = candidate
            if name not in self.rules or (self._ceiling is not None and cost > self._ceiling * BIT):
                continue
            text = in_case_of(arc.text, self._dialect.get(text, text))
            words = tokens_of(text)
            friction = draft.added_friction(arc.start, last.end, words)
            supported = not is_weighed(weight) or name == "split-word" or friction <= -support
            if supported and weight + friction < HOPELESS:
                in_context = None if shown is None else shown - friction // 2
                yield _Fit(weight + 2 * friction, in_context, last, words, text, candidate)

    def _proposal(self, draft: Draft, arc: Arc, fit: _Fit, sure: bool) -> Proposal:
        name, _, cost, weight, _ = fit.candidate
        bindings = Features(wrong=draft.text[arc.span[0] : fit.last.span[1]], right=fit.text)
        rule, slip = self.rules[name], Fraction(cost, BIT)
        return Proposal(arc.start, fit.last.end, fit.words, weight, rule, slip, bindings, sure=sure)

    def _is_plain(self, arc: Arc, text: str) -> bool:
        """Whether an arc is an ordinary word, and not a user's own or part of something larger."""
        return (
            (bool(_PLAIN.fullmatch(arc.text)) or arc.text in self._listed)
            and fold(arc.text) not in self._own
            and not _JOINED_BEFORE.match(text, arc.span[0])
            and not _JOINED_AFTER.match(text, arc.span[1])
        )
