"""Matching a rule's patterns against the phrases of a forest.

A pattern is matched from a node, forwards or backwards, and each of its parts takes one phrase
whole. So the work grows with the phrases of the chart, and never with the paths of the lattice.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import attrgetter, or_
from typing import NamedTuple

from groundo.grammar.correction.forest import WORD, Forest, Phrase, arcs_of
from groundo.grammar.correction.patterns import ANYTHING, Pattern, Sign
from groundo.grammar.correction.rule import Rule
from groundo.grammar.lattice import Arc, Leaf
from groundo.grammar.lexicon import fold
from groundo.relations.terms import Term, Var

Bindings = Mapping[Var, Term]


class Match(NamedTuple):
    """How far a match has come: its node, its bindings, its words, and its outermost phrases."""

    node: int
    bindings: Bindings
    arcs: tuple[Arc, ...] = ()
    phrases: tuple[Phrase, ...] = ()


Way = tuple[int, Bindings, tuple[Arc, ...], tuple[Phrase, ...]]
"""A `Match` as a plain tuple, which is several times quicker to make."""


def value_of(arcs: Sequence[Arc]) -> Term:
    """What a variable holds for these words: one word in lower case, or a list of them."""
    return fold(arcs[0].text) if len(arcs) == 1 else tuple([fold(arc.text) for arc in arcs])


class Index:
    """The phrases and arcs of a forest by the nodes at their ends, the least excess first.

    `edges` are the nodes at which the sentence starts and ends, where the lattice has them, and
    `words` are all its words and their lemmas. `starts` and `ends` give the nodes at which each
    sign does, as the bits of a number.
    """

    def __init__(self, forest: Forest, edges: Mapping[str, int]) -> None:
        self.edges = edges
        self.words: set[str] = set()
        self.phrases: dict[tuple[str, int, bool], list[Phrase]] = {}
        self.arcs: dict[tuple[int, bool], list[tuple[int, str, Arc]]] = {}
        self.starts: dict[Sign, int] = {("edge", name): 1 << node for name, node in edges.items()}
        self.ends = dict(self.starts)
        self.path: dict[tuple[int, bool], Arc] = {}
        for phrase in sorted(forest.phrases, key=attrgetter("excess")):
            start, end, leaf = phrase.start, phrase.end, phrase.source
            names = [phrase.category.name]
            if isinstance(leaf, Leaf):
                names.append(WORD)
                self.words.add(leaf.lemma)
                self._mark(("tag", leaf.tag), start, end)
                self._mark(("word", leaf.lemma), start, end)
                if len(leaf.arcs) > 1:
                    self._mark(("word", fold(leaf.arcs[0].text)), start, end)
            self._mark(("phrase", names[0]), start, end)
            for name in names:
                self.phrases.setdefault((name, start, True), []).append(phrase)
                self.phrases.setdefault((name, end, False), []).append(phrase)
        for arc, excess in forest.excess.items():
            self.words.add(word := fold(arc.text))
            self.arcs.setdefault((arc.start, True), []).append((excess, word, arc))
            self.arcs.setdefault((arc.end, False), []).append((excess, word, arc))
            self._mark(("word", word), arc.start, arc.end)
            self._mark(ANYTHING, arc.start, arc.end)
        for arc in arcs_of(*forest.best.parts):
            self.path[arc.start, True] = self.path[arc.end, False] = arc

    def _mark(self, sign: Sign, start: int, end: int) -> None:
        self.starts[sign] = self.starts.get(sign, 0) | 1 << start
        self.ends[sign] = self.ends.get(sign, 0) | 1 << end

    def may_hold(self, pattern: Pattern | Rule) -> bool:
        """Whether the words that a pattern or a rule needs are here at all."""
        return not any(map(self.words.isdisjoint, pattern.needs))

    def junctions(self, left: Pattern, right: Pattern) -> int:
        """The nodes at which a match of one pattern may meet a match of the next, as bits."""
        nodes = self.starts[ANYTHING] | self.ends[ANYTHING]
        for signs, marked in ((left.closers, self.ends), (right.openers, self.starts)):
            if nodes and signs is not None:
                nodes &= reduce(or_, filter(None, map(marked.get, signs)), 0)
        return nodes


class Matcher:
    """Finds patterns among the phrases and arcs whose excess is at most `within`."""

    def __init__(self, index: Index, within: int) -> None:
        self._index, self._within = index, within

    def match(self, pattern: Pattern, at: Match, forward: bool) -> list[Match]:
        """Each way to go on from `at` through a pattern."""
        return list(map(Match._make, self.advance(pattern, [at], forward)))

    def advance(self, pattern: Pattern, ways: list[Way], forward: bool) -> list[Way]:
        """Each way to go on through a pattern from each of some `ways`."""
        if pattern.kind == "seq":
            return self._row(pattern.parts if forward else pattern.parts[::-1], ways, forward)
        if pattern.kind == "or":
            return [way for part in pattern.parts for way in self.advance(part, ways, forward)]
        if pattern.kind in ("start", "end"):
            edge = self._index.edges.get(pattern.kind)
            return [way for way in ways if way[0] == edge]
        further: list[Way] = []
        for way in ways:
            if pattern.kind == "phrase":
                for phrase in self._index.phrases.get((pattern.name, way[0], forward), ()):
                    if phrase.excess > self._within:
                        break
                    further += self._phrase(pattern, phrase, way, forward)
            else:
                for arcs in self._runs(pattern, way[0], forward):
                    if (bindings := _fit_words(pattern, arcs, way[1])) is not None:
                        further.append(_past(way, arcs, bindings, (), forward))
        return further

    def _row(self, parts: Sequence[Pattern], ways: list[Way], forward: bool) -> list[Way]:
        for part in parts:
            if not (ways := self.advance(part, ways, forward)):
                break
        return ways

    def _runs(self, pattern: Pattern, node: int, forward: bool) -> list[tuple[Arc, ...]]:
        """The runs of words from a node that a pattern without a category may take."""
        index = self._index
        if pattern.kind == "constituent":
            groups = (group for key, group in index.phrases.items() if key[1:] == (node, forward))
            return [each.arcs for group in groups for each in group if each.excess <= self._within]
        if pattern.kind != "words":
            return [
                (arc,)
                for excess, word, arc in index.arcs.get((node, forward), ())
                if excess <= self._within and (pattern.listed is None or word in pattern.listed)
            ]
        runs: list[tuple[Arc, ...]] = [()]
        while step := index.path.get((node, forward)):
            runs.append((*runs[-1], step) if forward else (step, *runs[-1]))
            node = step.end if forward else step.start
        return runs[1:]

    def _phrase(self, pattern: Pattern, phrase: Phrase, at: Way, forward: bool) -> list[Way]:
        found = [at[1]]
        for key, test in pattern.features:
            values = _feature(phrase, key)
            if isinstance(test, Var):
                bound = (_bind(test, value, bindings) for bindings in found for value in values)
                found = [bindings for bindings in bound if bindings is not None]
            elif not _passes(test, values):
                return []
        seen = () if pattern.name == WORD else (phrase,)
        if pattern.parts:
            inner = self._row(pattern.parts, [(phrase.start, each, (), ()) for each in found], True)
            return [
                _past(at, way[2], way[1], seen, forward) for way in inner if way[0] == phrase.end
            ]
        bound = (_bind_words(pattern.variable, phrase.arcs, bindings) for bindings in found)
        return [_past(at, phrase.arcs, each, seen, forward) for each in bound if each is not None]


def _past(
    at: Way, arcs: tuple[Arc, ...], bindings: Bindings, seen: tuple[Phrase, ...], forward: bool
) -> Way:
    if forward:
        return arcs[-1].end, bindings, at[2] + arcs, at[3] + seen
    return arcs[0].start, bindings, arcs + at[2], at[3] + seen


def _fit_words(pattern: Pattern, arcs: tuple[Arc, ...], given: Bindings) -> Bindings | None:
    """The bindings under which some words pass the tests of a pattern without a category."""
    bindings = _bind_words(pattern.variable, arcs, given)
    for key, test in pattern.features:
        if bindings is not None:
            value = arcs[0].text if key == "text" else value_of(arcs)
            if isinstance(test, Var):
                bindings = _bind(test, value, bindings)
            elif not _passes(test, (value,)):
                return None
    return bindings


def _feature(phrase: Phrase, key: str) -> Sequence[Term]:
    """The values that a feature of a phrase may have."""
    match key:
        case "head":
            return (" ".join(fold(arc.text) for arc in phrase.head.arcs),)
        case "text":
            return (phrase.head.arcs[0].text,)
        case "lemma":
            return (phrase.head.lemma,)
        case "tag":
            return (phrase.head.tag,)
        case "first" | "last":
            return (fold(phrase.arcs[0 if key == "first" else -1].text),)
    return sorted(phrase.category.features.get(key, ()))


def _passes(test: tuple[Term, ...], values: Sequence[Term]) -> bool:
    """Whether a feature with these values passes `(VALUE...)` or `(not VALUE...)`."""
    if test[:1] == ("not",):
        return not any(map(test[1:].__contains__, values))
    return any(map(test.__contains__, values))


def _bind_words(variable: Var | None, arcs: Sequence[Arc], bindings: Bindings) -> Bindings | None:
    return bindings if variable is None else _bind(variable, value_of(arcs), bindings)


def _bind(variable: Var, value: Term, bindings: Bindings) -> Bindings | None:
    return {**bindings, variable: value} if bindings.get(variable, value) == value else None
