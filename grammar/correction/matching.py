"""The fast way to run `rewriting.rules` on a forest. A property test holds the two equal.

A pattern is matched from a node, forwards or backwards, and each of its parts takes one phrase
whole. So the work grows with the phrases of the chart, and never with the paths of the lattice.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import Final, NamedTuple

from groundo.grammar.correction.draft import Lattice
from groundo.grammar.correction.forest import WORD, Forest, Phrase, value_of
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


class _Plan:
    """A rule, ready for matching. Its sets of signs are known by their numbers in a `Finder`."""

    def __init__(self, rule: Rule, number: Callable[[Signs | None], int]) -> None:
        self.rule = rule
        self.after, self.pattern, self.before = rule.sides
        self.not_after = rule.patterns.get("not-after")
        self.not_before = rule.patterns.get("not-before")
        self.reach: int = rule.reaches["pattern"]
        self.bar: int = rule.reaches["not-after"]
        self.inputs: list[Var] = rule.inputs
        self.constraint_first: bool = rule.constraint_first
        self.anchored = self.after.openers == _AT_THE_START and not self.after.unbounded
        self.needs = [number(choices) for choices in rule.needs]
        self.start = number(self.after.closers), number(self.pattern.openers)
        self.end = number(self.pattern.closers), number(self.before.openers)

    def admits(self, bindings: Bindings) -> bool:
        """Whether the constraint holds."""
        return bool(self.rule.rows(tuple([bindings.get(name, ()) for name in self.inputs])))


class Finder:
    """Some rules, indexed by the signs that they look for."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._numbers: dict[Signs | None, int] = {None: 0}
        self._sets_with: dict[str, list[int]] = {}
        self._plans = [_Plan(rule, self._number) for rule in rules]

    def _number(self, signs: Signs | None) -> int:
        if signs not in self._numbers:
            for sign in signs or ():
                self._sets_with.setdefault(sign, []).append(len(self._numbers))
            self._numbers[signs] = len(self._numbers)
        return self._numbers[signs]

    def __call__(self, lattice: Lattice, forest: Forest) -> list[Finding]:
        """Every match of every rule whose contexts and constraint hold."""
        index = Index(forest, lattice.edges)
        found: list[Finding] = []
        for plan, starts, ends in self._chances(index):
            for arcs, way in _matches(plan, index, starts, ends):
                for solution in plan.rule.solutions(way.bindings):
                    if not _is_barred(plan, index, arcs, solution):
                        result = substitute(plan.rule.result, solution)
                        found.append(
                            Finding(plan.rule, arcs, way.arcs, way.phrases, solution, result)
                        )
        return found

    def likely(self, lattice: Lattice, forest: Forest) -> list[Rule]:
        """The rules whose signs are there, without which they cannot match."""
        return [plan.rule for plan, _, _ in self._chances(Index(forest, lattice.edges))]

    def _chances(self, index: Index) -> list[tuple[_Plan, int, int]]:
        """Each rule that has its words, with the nodes at which its pattern may start and end.

        Those are where it may meet its contexts. For most rules, in most sentences, there are none.
        """
        anywhere = index.marks[ANYTHING].starts | index.marks[ANYTHING].ends
        marks = [_NOWHERE] * len(self._numbers)
        marks[0] = _Mark(anywhere, anywhere)
        for sign, mark in index.marks.items():
            if (numbers := self._sets_with.get(sign)) is not None:
                for number in numbers:
                    marks[number] = marks[number].joined(mark)
        found: list[tuple[_Plan, int, int]] = []
        for plan in self._plans:
            starts = marks[plan.start[0]].ends & marks[plan.start[1]].starts
            ends = starts and marks[plan.end[0]].ends & marks[plan.end[1]].starts
            if ends and all(marks[number] is not _NOWHERE for number in plan.needs):
                found.append((plan, starts, ends))
        return found


def _is_barred(plan: _Plan, index: Index, arcs: tuple[Arc, ...], solution: Bindings) -> bool:
    matcher, left, right = Matcher(index, plan.bar), plan.not_after, plan.not_before
    return bool(
        (left and matcher.advance(left, [_Way(arcs[0].start, solution)], False))
        or (right and matcher.advance(right, [_Way(arcs[-1].end, solution)], True))
    )


def _matches(
    plan: _Plan, index: Index, starts: int, ends: int
) -> list[tuple[tuple[Arc, ...], _Way]]:
    """The words of each match between such nodes, with the match of its contexts."""
    found: list[tuple[tuple[Arc, ...], _Way]] = []
    matcher, nodes = Matcher(index, plan.reach), index.nodes
    if plan.anchored and starts & (starts - 1):
        reached = 0  # One pass from the start finds the few nodes at which such a context can end.
        for way in matcher.advance(plan.after, nodes[:1], True):
            reached |= 1 << way.node
        starts &= reached
    for way in matcher.advance(plan.pattern, [it for it in nodes if starts >> it.node & 1], True):
        if not (way.arcs and ends >> way.node & 1):
            continue
        if plan.constraint_first and not plan.admits(way.bindings):
            continue
        if lefts := matcher.advance(plan.after, [_Way(way.arcs[0].start, way.bindings)], False):
            rights = [_Way(way.node, left.bindings, left.arcs, left.phrases) for left in lefts]
            for around in matcher.advance(plan.before, rights, True):
                if plan.admits(around.bindings):
                    found.append((way.arcs, around))
    return found


class _Mark:
    """The nodes at which some sign starts, and those at which it ends, as the bits of numbers."""

    __slots__ = ("ends", "starts")

    def __init__(self, starts: int, ends: int) -> None:
        self.starts = starts
        self.ends = ends

    def joined(self, other: _Mark) -> _Mark:
        return _Mark(self.starts | other.starts, self.ends | other.ends) if self.starts else other


_NOWHERE: Final = _Mark(0, 0)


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

    `edges` are the nodes at which the sentence starts and ends, where the lattice has them.
    `marks` tell where each sign is, and `nodes` are the matches that have yet to leave each node.
    """

    def __init__(self, forest: Forest, edges: Mapping[str, int]) -> None:
        self.edges = dict(edges)
        self.marks = {f"@{name}": _Mark(1 << node, 1 << node) for name, node in edges.items()}
        last = max([*edges.values(), *[arc.end for arc in forest.excess]])
        self.nodes = [_Way(node, {}) for node in range(last + 1)]
        self.after = [_Beside() for _ in self.nodes]
        self.before = [_Beside() for _ in self.nodes]
        for phrase in sorted(forest.phrases, key=attrgetter("excess")) + forest.unread:
            start, end = phrase.start, phrase.end
            self._add(phrase.name, phrase)
            if (leaf := phrase.leaf) is not None:
                self.after[start].add(WORD, phrase)
                self.before[end].add(WORD, phrase)
                self._mark(leaf.tag, start, end)
                self._mark(leaf.lemma, start, end)
                if len(leaf.arcs) > 1:
                    self._mark(fold(leaf.arcs[0].text), start, end)
        for arc, excess in forest.excess.items():
            token = excess, fold(arc.text), arc
            self.after[arc.start].arcs.append(token)
            self.before[arc.end].arcs.append(token)
            self._mark(token[1], arc.start, arc.end)
            self._mark(ANYTHING, arc.start, arc.end)
        for arc in forest.path:
            self.after[arc.start].path = self.before[arc.end].path = arc

    def _add(self, name: str, phrase: Phrase) -> None:
        self._mark(name, phrase.start, phrase.end)
        self.after[phrase.start].add(name, phrase)
        self.before[phrase.end].add(name, phrase)

    def _mark(self, sign: str, start: int, end: int) -> None:
        if (mark := self.marks.get(sign)) is None:
            self.marks[sign] = _Mark(1 << start, 1 << end)
        else:
            mark.starts |= 1 << start
            mark.ends |= 1 << end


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
                        _words(pattern, (arc,), word, way, forward, further)
        elif kind == "start" or kind == "end":
            edge = self._index.edges.get(kind, -1)
            return [way for way in ways if way.node == edge]
        else:
            for way in ways:
                for arcs in self._runs(kind, beside, way.node, forward):
                    _words(pattern, arcs, None, way, forward, further)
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
            elif test.values.isdisjoint(phrase.features.get(test.key, ())) != test.negated:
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
    pattern: Pattern,
    arcs: tuple[Arc, ...],
    words: Term,
    at: _Way,
    forward: bool,
    further: list[_Way],
) -> None:
    """Add the way past some arcs, if they pass the tests of a pattern without a category.

    `words` is their value, if it is known.
    """
    if words is None and (pattern.variable is not None or pattern.tests):
        words = value_of(arcs)
    found = _with(pattern.variable, words, at.bindings)
    for test in pattern.tests:
        value = arcs[0].text if test.key == "text" else words
        if found is None or (test.variable is None and (value in test.values) == test.negated):
            return
        found = _with(test.variable, value, found)
    if found is not None:
        further.append(at.past(arcs, found, None, forward))


def _with(variable: Var | None, value: Term, bindings: Bindings) -> Bindings | None:
    """The bindings, with a value for the variable if there is one. None if it has another."""
    if variable is None:
        return bindings
    if variable in bindings:
        return bindings if bindings[variable] == value else None
    more = bindings.copy()
    more[variable] = value
    return more


def _bound(variable: Var, values: list[Term], given: list[Bindings]) -> list[Bindings]:
    """Each of some bindings, with each value that they allow a variable."""
    found: list[Bindings] = []
    for bindings in given:
        for value in values:
            if (more := _with(variable, value, bindings)) is not None:
                found.append(more)
    return found
