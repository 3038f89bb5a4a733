"""The second tier: each match of an error production in a forest proposes a repair."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from groundo.grammar.correction.charts import HELD
from groundo.grammar.correction.draft import SURE, Lattice, Place, Proposal, Witness, places
from groundo.grammar.correction.lexical.dictionary import dictionary
from groundo.grammar.correction.matching import Finding
from groundo.grammar.correction.spacing import in_case_of, shared_ends, tokens_of
from groundo.grammar.costs import BIT
from groundo.grammar.lattice import Arc
from groundo.relations.lexicon.vocabulary import fold
from groundo.relations.terms import Term, split

_AFTER_A_WORD = re.compile(r"[\w,]\s+$")


class _Exact(str):
    """A word whose capitals the template dictates."""


def repairs(found: Iterable[Finding], lattice: Lattice) -> list[Proposal]:
    """What the findings propose. Of those with the same effect, the lightest stands for all."""
    merged: dict[tuple[object, ...], Proposal] = {}
    for finding in found:
        if (new := _repair(finding, lattice)) is None:
            continue
        key = new.start, new.end, new.words
        old = merged.setdefault(key, new)
        if new.rank < old.rank:
            merged[key] = new
        elif new.rank == old.rank and new.witnesses[0] not in old.witnesses:
            merged[key] = replace(old, witnesses=old.witnesses + new.witnesses)
    return list(merged.values())


def spell_out(result: Term) -> tuple[list[str], list[tuple[str, int, int]]]:
    """The words of a rule's result, and the name and extent of each outermost phrase in it."""
    words: list[str] = []
    phrases: list[tuple[str, int, int]] = []

    def add(term: Term, outermost: bool, exact: bool) -> None:
        if isinstance(term, tuple) and term[0] != HELD:
            (name, *parts), start = split(term)[0], len(words)
            named = name not in ("seq", "exactly", "word")
            for part in parts:
                add(part, outermost and not named, exact or name == "exactly")
            if named and outermost and len(words) > start:
                phrases.append((name, start, len(words)))
            return
        value = term[1] if isinstance(term, tuple) else term
        for word in map(str, value if isinstance(value, tuple) else (value,)):
            words.append(_Exact(word) if exact else word)

    add(result, True, False)
    return words, phrases


def _repair(finding: Finding, lattice: Lattice) -> Proposal | None:
    rule, old = finding.rule, list(finding.arcs)
    words, phrases = spell_out(finding.result)
    if not words:  # An arc cannot be empty, so a deletion takes in a neighbour.
        beside = [arc for arc in lattice.own if arc.start == old[-1].end or arc.end == old[0].start]
        if not beside:
            return None
        old = sorted([*old, beside[-1]])
        words = [_Exact(beside[-1].text)]
        inside = (0, 0) if old[-1] is beside[-1] else (1, 1)
    else:
        inside = 0, len(words)
    words, cuts = _written(words, old, old[0].start == lattice.edges.get("start"))
    front, back = shared_ends([arc.text for arc in old], words)
    if front == len(old) == len(words):
        return None
    if front + back in (len(old), len(words)):
        front, back = (front, back - 1) if back else (front - 1, back)
    changed, new = old[front : len(old) - back], tuple(words[front : len(words) - back])
    if any(arc not in lattice.own for arc in changed):
        return None
    if any(_is_name(arc, lattice) and fold(arc.text) not in map(fold, new) for arc in changed):
        return None
    start, end = lattice.own[changed[0]].start, lattice.own[changed[-1]].end
    named = lattice.places
    bounds = [
        *(named[arc.start] for arc in old[:front]),
        *places(start, end, new),
        *(named[arc.end] for arc in old[len(old) - back :]),
    ]
    first, last = (bounds[cuts[offset]] for offset in inside)

    def moved(node: int, opening: bool) -> Place:
        if opening:
            return last if node == finding.arcs[-1].end else named[node]
        return first if node == finding.arcs[0].start else named[node]

    witnesses = [Witness(name, bounds[cuts[i]], bounds[cuts[j]]) for name, i, j in phrases]
    witnesses += [
        Witness(phrase.name, moved(phrase.start, True), moved(phrase.end, False))
        for phrase in finding.phrases_beside
    ]
    leans_on = [arc for arc in finding.arcs + finding.words_beside if arc not in lattice.own]
    witnesses += [Witness(f'"{arc.text}"', named[arc.start], named[arc.end]) for arc in leans_on]
    weight = int(rule.cost * BIT) + (0 if rule.weighed else SURE)
    bindings = rule.named(finding.bindings)
    # A repair that rests on another proposal waits until that one is made.
    sure = not leans_on and (
        rule.sure == "yes" or (rule.sure != "no" and lattice.draft.setting.plain)
    )
    return Proposal(start, end, new, weight, rule, rule.cost, bindings, (tuple(witnesses),), sure)


def _is_name(arc: Arc, lattice: Lattice) -> bool:
    """Whether a word has capitals that its place does not explain: "US", or a word of a title."""
    text = lattice.draft.text
    if arc.text.isupper():
        return len(arc.text) > 1 and not text.isupper()
    return arc.text.istitle() and bool(_AFTER_A_WORD.search(text[: arc.span[0]]))


def _written(
    words: Sequence[str], old: Sequence[Arc], opening: bool
) -> tuple[list[str], list[int]]:
    """A template's words as tokens with the capitals of the old ones, and where each begins."""
    spelt = {fold(arc.text): arc.text for arc in reversed(old)}
    lead = old[0].text
    recase = opening and lead[:1].isupper() and fold(words[0]) != fold(lead)
    if recase and lead != "I" and lead.istitle() and fold(lead) not in dictionary().names:
        spelt[fold(lead)] = lead.lower()
    shouted = all(arc.text.isupper() for arc in old) and len(lead) > 1
    tokens: list[str] = []
    cuts = [0]
    for place, word in enumerate(words):
        if isinstance(word, _Exact):
            text = str(word)
        elif len(words) == len(old) and fold(old[place].text) == word:
            text = old[place].text
        elif word in spelt:
            text = spelt[word]
        else:
            text = word.upper() if shouted or word == "i" else word
        if place == 0 and lead != "I" and not isinstance(word, _Exact) and word not in spelt:
            text = in_case_of(lead, text) if len(words) == len(old) else text
        if place == 0 and recase:
            text = text[:1].upper() + text[1:]
        tokens += [text] if word in spelt else tokens_of(text)
        cuts.append(len(tokens))
    return tokens, cuts
