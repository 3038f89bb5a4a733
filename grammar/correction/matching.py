"""The fast way to run `rewriting.rules` on a forest. A property test holds the two equal.

A pattern is matched from a node, forwards or backwards, and each of its parts takes one phrase
whole. So the work grows with the phrases of the chart, and never with the paths of the lattice.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import attrgetter, or_
from typing import NamedTuple

from groundo.grammar.correction.draft import Lattice
from groundo.grammar.correction.forest import WORD, Forest, Phrase, arcs_of, value_of
from groundo.grammar.correction.patterns import ANYTHING, Pattern, Sign
from groundo.grammar.correction.rule import Rule
from groundo.grammar.lattice import Arc, Leaf
from groundo.grammar.lexicon import fold
from groundo.relations.terms import Term, Var, substitute

Bindings = Mapping[Var, Term]


Way = tuple[int, Bindings, tuple[Arc, ...], tuple[Phrase, ...]]
"""How far a match has come: its node, its bindings, its words, and its outermost phrases."""


class Finding(NamedTuple):
    """A rule rewrites some `arcs` to a `result`. Its contexts took the words and phrases beside."""

    rule: Rule
    arcs: tuple[Arc, ...]
    words_beside: tuple[Arc, ...]
    phrases_beside: tuple[Phrase, ...]
    bindings: Bindings
    result: Term


def findings(rules: Iterable[Rule], lattice: Lattice, forest: Forest) -> Iterator[Finding]:
    """Every match of every rule whose contexts and constraint hold."""
    index = Index(forest, lattice.edges)
    for rule in filter(index.may_hold, rules):
        patterns = rule.patterns
        matcher = Matcher(index, rule.reach("not-after"))
        for arcs, (_, bindings, words, phrases) in _matches(rule, index):
            bars = [("not-after", arcs[0].start, False), ("not-before", arcs[-1].end, True)]
            for solution in rule.solutions(bindings):
                if not any(
                    matcher.advance(patterns[side], [(node, solution, (), ())], forward)
                    for side, node, forward in bars
                    if side in patterns
                ):
                    result = substitute(rule.result, solution)
                    yield Finding(rule, arcs, words, phrases, solution, result)


def _matches(rule: Rule, index: Index) -> Iterator[tuple[tuple[Arc, ...], Way]]:
    """The words of each match of the pattern, with the match of its contexts.

    It is tried only between nodes at which it may meet those contexts. For most rules, in most
    sentences, there are none.
    """
    after, pattern, before = rule.sides
    starts = index.junctions(after, pattern)
    if not (ends := starts and index.junctions(pattern, before)):
        return
    matcher = Matcher(index, rule.reach("pattern"))
    if after.openers == (("edge", "start"),) and not after.unbounded and starts.bit_count() > 1:
        # One pass from the start finds the few nodes at which such a context can end.
        ways = matcher.advance(after, [(0, {}, (), ())], True)
        starts &= reduce(or_, (1 << way[0] for way in ways), 0)
    opening: list[Way] = [(n, {}, (), ()) for n in range(starts.bit_length()) if starts >> n & 1]
    for end, bindings, arcs, _ in matcher.advance(pattern, opening, True):
        if not (arcs and ends >> end & 1) or rule.surely_fails(bindings):
            continue
        if lefts := matcher.advance(after, [(arcs[0].start, bindings, (), ())], False):
            for around in matcher.advance(before, [(end, *left[1:]) for left in lefts], True):
                yield arcs, around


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
        for phrase in sorted(forest.phrases, key=attrgetter("excess")) + forest.unread:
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
            values = phrase.values(key)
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


def _passes(test: tuple[Term, ...], values: Sequence[Term]) -> bool:
    """Whether a feature with these values passes `(VALUE...)` or `(not VALUE...)`."""
    if test[:1] == ("not",):
        return not any(map(test[1:].__contains__, values))
    return any(map(test.__contains__, values))


def _bind_words(variable: Var | None, arcs: Sequence[Arc], bindings: Bindings) -> Bindings | None:
    return bindings if variable is None else _bind(variable, value_of(arcs), bindings)


def _bind(variable: Var, value: Term, bindings: Bindings) -> Bindings | None:
    return {**bindings, variable: value} if bindings.get(variable, value) == value else None
