"""The fast way to run `rewriting.rules` on a forest. A property test holds the two equal.

A pattern is matched from a node, forwards or backwards, and each of its parts takes one phrase
whole. So the work grows with the phrases of the chart, and never with the paths of the lattice.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Final, NamedTuple

from groundo.grammar.correction.draft import Lattice
from groundo.grammar.correction.forest import WORD, Forest, Phrase, arcs_of, value_of
from groundo.grammar.correction.patterns import ANYTHING, Pattern, Signs
from groundo.grammar.correction.rule import Rule
from groundo.grammar.lattice import Arc
from groundo.relations.lexicon.vocabulary import fold
from groundo.relations.terms import Term, Var, substitute

Bindings = dict[Var, Term]

_AT_THE_START: Final = frozenset(["@start"])


class _Way:
    """How far a match has come: its node, its bindings, its words, and its outermost phrases."""

    __slots__ = ("arcs", "bindings", "node", "phrases")

    def __init__(
        self,
        node: int,
        bindings: Bindings,
        arcs: tuple[Arc, ...] = (),
        phrases: tuple[Phrase, ...] = (),
    ) -> None:
        self.node = node
        self.bindings = bindings
        self.arcs = arcs
        self.phrases = phrases

    def past(
        self, arcs: tuple[Arc, ...], bindings: Bindings, seen: Phrase | None, forward: bool
    ) -> _Way:
        phrases = self.phrases if seen is None else self.phrases + (seen,)  # noqa: RUF005
        if forward:
            return _Way(arcs[-1].end, bindings, self.arcs + arcs, phrases)
        return _Way(arcs[0].start, bindings, arcs + self.arcs, phrases)


class Finding(NamedTuple):
    """A rule rewrites some `arcs` to a `result`. Its contexts took the words and phrases beside."""

    rule: Rule
    arcs: tuple[Arc, ...]
    words_beside: tuple[Arc, ...]
    phrases_beside: tuple[Phrase, ...]
    bindings: Bindings
    result: Term


def findings(rules: Iterable[Rule], lattice: Lattice, forest: Forest) -> list[Finding]:
    """Every match of every rule whose contexts and constraint hold."""
    index = Index(forest, lattice.edges)
    found: list[Finding] = []
    for rule in rules:
        for arcs, way in _matches(rule, index) if index.may_hold(rule) else []:
            for solution in rule.solutions(way.bindings):
                if not (
                    _bars(rule, "not-after", index, _Way(arcs[0].start, solution))
                    or _bars(rule, "not-before", index, _Way(arcs[-1].end, solution))
                ):
                    result = substitute(rule.result, solution)
                    found.append(Finding(rule, arcs, way.arcs, way.phrases, solution, result))
    return found


def _bars(rule: Rule, side: str, index: Index, way: _Way) -> bool:
    pattern, matcher = rule.patterns.get(side), Matcher(index, rule.reaches[side])
    return pattern is not None and bool(matcher.advance(pattern, [way], side == "not-before"))


def _matches(rule: Rule, index: Index) -> list[tuple[tuple[Arc, ...], _Way]]:
    """The words of each match of the pattern, with the match of its contexts.

    It is tried only between nodes at which it may meet those contexts. For most rules, in most
    sentences, there are none.
    """
    found: list[tuple[tuple[Arc, ...], _Way]] = []
    after, pattern, before = rule.sides
    starts = index.junctions(after, pattern)
    if not (ends := starts and index.junctions(pattern, before)):
        return found
    matcher = Matcher(index, rule.reaches["pattern"])
    if after.openers == _AT_THE_START and not after.unbounded and starts & (starts - 1):
        reached = 0  # One pass from the start finds the few nodes at which such a context can end.
        for way in matcher.advance(after, [_Way(0, {})], True):
            reached |= 1 << way.node
        starts &= reached
    opening = [_Way(node, {}) for node in range(len(index.after)) if starts >> node & 1]
    for way in matcher.advance(pattern, opening, True):
        if not (way.arcs and ends >> way.node & 1) or rule.surely_fails(way.bindings):
            continue
        if lefts := matcher.advance(after, [_Way(way.arcs[0].start, way.bindings)], False):
            rights = [_Way(way.node, left.bindings, left.arcs, left.phrases) for left in lefts]
            for around in matcher.advance(before, rights, True):
                found.append((way.arcs, around))
    return found


class _Beside:
    """What lies on one side of a node, the least excess first.

    Each of the `arcs` has its excess and its word, and `path` is that of the best reading.
    """

    __slots__ = ("arcs", "path", "phrases")

    def __init__(self) -> None:
        self.phrases: dict[str, list[Phrase]] = {}
        self.arcs: list[tuple[int, str, Arc]] = []
        self.path: Arc | None = None

    def add(self, name: str, phrase: Phrase) -> None:
        if (named := self.phrases.get(name)) is None:
            self.phrases[name] = [phrase]
        else:
            named.append(phrase)


class Index:
    """The phrases and arcs of a forest, `after` and `before` each node.

    `edges` are the nodes at which the sentence starts and ends, where the lattice has them, and
    `words` are all its words and their lemmas. `starts` and `ends` give the nodes at which each
    sign does, as the bits of a number.
    """

    def __init__(self, forest: Forest, edges: Mapping[str, int]) -> None:
        self.edges = dict(edges)
        self.words: set[str] = set()
        self.starts = {f"@{name}": 1 << node for name, node in edges.items()}
        self.ends = dict(self.starts)
        nodes = range(max([*edges.values(), *[arc.end for arc in forest.excess]]) + 1)
        self.after = [_Beside() for _ in nodes]
        self.before = [_Beside() for _ in nodes]
        for phrase in sorted(forest.phrases, key=attrgetter("excess")) + forest.unread:
            self._add(phrase.category.name, phrase)
            if (leaf := phrase.leaf) is not None:
                self.after[phrase.start].add(WORD, phrase)
                self.before[phrase.end].add(WORD, phrase)
                self.words.add(leaf.lemma)
                self._mark(":" + leaf.tag, phrase.start, phrase.end)
                self._mark('"' + leaf.lemma, phrase.start, phrase.end)
                if len(leaf.arcs) > 1:
                    self._mark('"' + fold(leaf.arcs[0].text), phrase.start, phrase.end)
        for arc, excess in forest.excess.items():
            self.words.add(word := fold(arc.text))
            self.after[arc.start].arcs.append((excess, word, arc))
            self.before[arc.end].arcs.append((excess, word, arc))
            self._mark('"' + word, arc.start, arc.end)
            self._mark(ANYTHING, arc.start, arc.end)
        for arc in arcs_of(*forest.best.parts):
            self.after[arc.start].path = self.before[arc.end].path = arc
        self._signs = frozenset(self.starts)
        self._nodes = self.starts[ANYTHING] | self.ends[ANYTHING]

    def _add(self, name: str, phrase: Phrase) -> None:
        self._mark(name, phrase.start, phrase.end)
        self.after[phrase.start].add(name, phrase)
        self.before[phrase.end].add(name, phrase)

    def _mark(self, sign: str, start: int, end: int) -> None:
        self.starts[sign] = self.starts.get(sign, 0) | 1 << start
        self.ends[sign] = self.ends.get(sign, 0) | 1 << end

    def may_hold(self, rule: Rule) -> bool:
        """Whether the words that a rule needs are here at all."""
        return not any(map(self.words.isdisjoint, rule.needs))

    def junctions(self, left: Pattern, right: Pattern) -> int:
        """The nodes at which a match of one pattern may meet a match of the next, as bits."""
        nodes = self._marked(right.openers, self.starts)
        return nodes and nodes & self._marked(left.closers, self.ends)

    def _marked(self, signs: Signs | None, marks: dict[str, int]) -> int:
        if signs is None:
            return self._nodes
        nodes = 0
        for sign in signs & self._signs:
            nodes |= marks[sign]
        return nodes


class Matcher:
    """Finds patterns among the phrases and arcs whose excess is at most `within`."""

    __slots__ = ("_index", "_within")

    def __init__(self, index: Index, within: int) -> None:
        self._index = index
        self._within = within

    def advance(self, pattern: Pattern, ways: list[_Way], forward: bool) -> list[_Way]:
        """Each way to go on through a pattern from each of some `ways`."""
        kind = pattern.kind
        if kind == "seq":
            return self._row(pattern.parts, ways, forward)
        further: list[_Way] = []
        beside = self._index.after if forward else self._index.before
        if kind == "phrase":
            for way in ways:
                if (phrases := beside[way.node].phrases.get(pattern.name)) is not None:
                    for phrase in phrases:
                        if phrase.excess > self._within:
                            break
                        self._phrase(pattern, phrase, way, forward, further)
        elif kind == "or":
            for part in pattern.parts:
                further.extend(self.advance(part, ways, forward))
        elif kind == "word" or kind == "literal":
            listed = pattern.listed
            for way in ways:
                for excess, word, arc in beside[way.node].arcs:
                    if excess <= self._within and (listed is None or word in listed):
                        _words(pattern, (arc,), way, forward, further)
        elif kind == "start" or kind == "end":
            edge = self._index.edges.get(kind, -1)
            return [way for way in ways if way.node == edge]
        else:
            for way in ways:
                for arcs in self._runs(kind, beside, way.node, forward):
                    _words(pattern, arcs, way, forward, further)
        return further

    def _row(self, parts: tuple[Pattern, ...], ways: list[_Way], forward: bool) -> list[_Way]:
        for place in range(len(parts)):
            if not (ways := self.advance(parts[place if forward else ~place], ways, forward)):
                break
        return ways

    def _runs(
        self, kind: str, beside: list[_Beside], node: int, forward: bool
    ) -> list[tuple[Arc, ...]]:
        """The runs of words from a node that a `constituent`, or else `words`, may take."""
        if kind == "constituent":
            groups = beside[node].phrases.values()
            return [each.arcs for group in groups for each in group if each.excess <= self._within]
        runs: list[tuple[Arc, ...]] = [()]
        while (step := beside[node].path) is not None:
            runs.append((*runs[-1], step) if forward else (step, *runs[-1]))
            node = step.end if forward else step.start
        return runs[1:]

    def _phrase(
        self, pattern: Pattern, phrase: Phrase, at: _Way, forward: bool, further: list[_Way]
    ) -> None:
        """Add each way past a phrase."""
        for test in pattern.tests:
            if test.variable is not None:
                continue
            if test.of_word:
                if (phrase.word(test.key) in test.values) == test.negated:
                    return
            elif test.values.isdisjoint(phrase.category.features.get(test.key, ())) != test.negated:
                return
        found = [at.bindings]
        for test in pattern.tests:
            if test.variable is not None:
                found = _bound(test.variable, phrase.values(test.key), found)
        seen = None if pattern.name == WORD else phrase
        if pattern.parts:
            for way in self._row(pattern.parts, [_Way(phrase.start, it) for it in found], True):
                if way.node == phrase.end:
                    further.append(at.past(way.arcs, way.bindings, seen, forward))
            return
        if pattern.variable is not None:
            found = _bound(pattern.variable, [value_of(phrase.arcs)], found)
        for bindings in found:
            further.append(at.past(phrase.arcs, bindings, seen, forward))


def _words(
    pattern: Pattern, arcs: tuple[Arc, ...], at: _Way, forward: bool, further: list[_Way]
) -> None:
    """Add the way past some words, if they pass the tests of a pattern without a category."""
    found = [at.bindings]
    if pattern.variable is not None:
        found = _bound(pattern.variable, [value_of(arcs)], found)
    for test in pattern.tests:
        value = arcs[0].text if test.key == "text" else value_of(arcs)
        if test.variable is not None:
            found = _bound(test.variable, [value], found)
        elif (value in test.values) == test.negated:
            return
    if found:
        further.append(at.past(arcs, found[0], None, forward))


def _bound(variable: Var, values: list[Term], given: list[Bindings]) -> list[Bindings]:
    """Each of some bindings, with each value that they allow a variable."""
    found: list[Bindings] = []
    for bindings in given:
        for value in values:
            if variable not in bindings:
                found.append(more := bindings.copy())
                more[variable] = value
            elif bindings[variable] == value:
                found.append(bindings)
    return found
