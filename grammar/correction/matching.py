"""Matching a rule's patterns against the phrases of a forest.

A pattern is matched from a node, forwards or backwards, and each of its parts takes one phrase
whole. So the work grows with the phrases of the chart, and never with the paths of the lattice.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from groundo.grammar.correction.forest import WORD, Forest, Phrase, arcs_of
from groundo.grammar.correction.patterns import Pattern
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


def value_of(arcs: Sequence[Arc]) -> Term:
    """What a variable holds for these words: one word in lower case, or a list of them."""
    return fold(arcs[0].text) if len(arcs) == 1 else tuple([fold(arc.text) for arc in arcs])


class Index:
    """The phrases and arcs of a forest by the nodes at their ends, the least excess first.

    `edges` are the nodes at which the sentence starts and ends, where the lattice has them, and
    `words` are all its words and their lemmas.
    """

    def __init__(self, forest: Forest, edges: Mapping[str, int]) -> None:
        self.edges = edges
        self.words = {fold(arc.text) for arc in forest.excess}
        self.phrases: dict[tuple[str, int, bool], list[Phrase]] = {}
        self.arcs: dict[tuple[int, bool], list[tuple[int, Arc]]] = {}
        self.starts = {("edge", name): {node} for name, node in edges.items()}
        self.path: dict[tuple[int, bool], Arc] = {}
        for phrase in sorted(forest.phrases, key=attrgetter("excess")):
            names = [phrase.category.name]
            if isinstance(phrase.source, Leaf):
                names.append(WORD)
                self.words.add(phrase.source.lemma)
            for name in names:
                self.phrases.setdefault((name, phrase.start, True), []).append(phrase)
                self.phrases.setdefault((name, phrase.end, False), []).append(phrase)
                self.starts.setdefault(("phrase", name), set()).add(phrase.start)
        for arc, excess in forest.excess.items():
            self.arcs.setdefault((arc.start, True), []).append((excess, arc))
            self.arcs.setdefault((arc.end, False), []).append((excess, arc))
            self.starts.setdefault(("literal", fold(arc.text)), set()).add(arc.start)
        for arc in arcs_of(*forest.best.parts):
            self.path[arc.start, True] = self.path[arc.end, False] = arc

    def may_hold(self, pattern: Pattern) -> bool:
        """Whether the words that a pattern needs are here at all."""
        return not any(self.words.isdisjoint(choices) for choices in pattern.needs)

    def openings(self, pattern: Pattern) -> list[int]:
        """The nodes from which a pattern may match."""
        if pattern.openers is None:
            return sorted(node for node, forward in self.arcs if forward)
        return sorted({node for key in pattern.openers for node in self.starts.get(key, ())})


class Matcher:
    """Finds patterns among the phrases and arcs whose excess is at most `within`."""

    def __init__(self, index: Index, within: int) -> None:
        self._index, self._within = index, within

    def match(self, pattern: Pattern, at: Match, forward: bool) -> Iterator[Match]:
        """Each way to go on from `at` through a pattern."""
        index = self._index
        match pattern.kind:
            case "phrase":
                for phrase in index.phrases.get((pattern.name, at.node, forward), ()):
                    if phrase.excess > self._within:
                        break
                    yield from self._phrase(pattern, phrase, at, forward)
            case "literal" | "word":
                for excess, arc in index.arcs.get((at.node, forward), ()):
                    if excess <= self._within and pattern.admits(fold(arc.text)):
                        yield from self._words(pattern, (arc,), at, forward)
            case "words":
                arcs: tuple[Arc, ...] = ()
                node = at.node
                while step := index.path.get((node, forward)):
                    arcs = (*arcs, step) if forward else (step, *arcs)
                    node = step.end if forward else step.start
                    yield from self._words(pattern, arcs, at, forward)
            case "constituent":
                for (_, node, way), phrases in index.phrases.items():
                    if (node, way) == (at.node, forward):
                        for phrase in (each for each in phrases if each.excess <= self._within):
                            yield from self._words(pattern, phrase.arcs, at, forward)
            case "seq":
                yield from self._row(pattern.parts[:: 1 if forward else -1], at, forward)
            case "or":
                for part in pattern.parts:
                    yield from self.match(part, at, forward)
            case edge:
                if index.edges.get(edge) == at.node:
                    yield at

    def _row(self, parts: Sequence[Pattern], at: Match, forward: bool) -> Iterator[Match]:
        if not parts:
            yield at
            return
        for further in self.match(parts[0], at, forward):
            yield from self._row(parts[1:], further, forward)

    def _words(
        self, pattern: Pattern, arcs: tuple[Arc, ...], at: Match, forward: bool
    ) -> Iterator[Match]:
        bindings = _bind_words(pattern.variable, arcs, at.bindings)
        for key, test in pattern.features:
            if bindings is not None:
                value = arcs[0].text if key == "text" else value_of(arcs)
                bindings = next(_test(test, (value,), bindings), None)
        if bindings is not None:
            yield _past(at, arcs, bindings, forward)

    def _phrase(
        self, pattern: Pattern, phrase: Phrase, at: Match, forward: bool
    ) -> Iterator[Match]:
        found = [at.bindings]
        for key, test in pattern.features:
            values = _feature(phrase, key)
            found = [more for bindings in found for more in _test(test, values, bindings)]
            if not found:
                return
        seen = at if pattern.name == WORD else at._replace(phrases=(*at.phrases, phrase))
        for bindings in found:
            if pattern.parts:
                for inner in self._row(pattern.parts, Match(phrase.start, bindings), True):
                    if inner.node == phrase.end:
                        yield _past(seen, inner.arcs, inner.bindings, forward)
            elif (bound := _bind_words(pattern.variable, phrase.arcs, bindings)) is not None:
                yield _past(seen, phrase.arcs, bound, forward)


def _past(at: Match, arcs: tuple[Arc, ...], bindings: Bindings, forward: bool) -> Match:
    if forward:
        return Match(arcs[-1].end, bindings, at.arcs + arcs, at.phrases)
    return Match(arcs[0].start, bindings, arcs + at.arcs, at.phrases)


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


def _test(test: Term, values: Sequence[Term], bindings: Bindings) -> Iterator[Bindings]:
    """The bindings under which one of `values` passes a feature's test."""
    if isinstance(test, Var):
        yield from (bound for v in values if (bound := _bind(test, v, bindings)) is not None)
    elif test[:1] == ("not",):
        if not any(value in test[1:] for value in values):
            yield bindings
    elif any(value in test for value in values):
        yield bindings


def _bind_words(variable: Var | None, arcs: Sequence[Arc], bindings: Bindings) -> Bindings | None:
    return bindings if variable is None else _bind(variable, value_of(arcs), bindings)


def _bind(variable: Var, value: Term, bindings: Bindings) -> Bindings | None:
    return {**bindings, variable: value} if bindings.get(variable, value) == value else None
