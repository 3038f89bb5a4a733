"""A sentence under correction: its own words, and the other words proposed for them."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from groundo.grammar.correction.lexical.frequencies import friction
from groundo.grammar.correction.lexical.glossary import Usage
from groundo.grammar.correction.prose import OPAQUE
from groundo.grammar.correction.rule import Rule
from groundo.grammar.costs import BIT
from groundo.grammar.lattice import Arc, Span
from groundo.relations.lexicon.vocabulary import fold
from groundo.relations.terms import Features

SURE = -40 * BIT
"""What is added to the weight of a proposal if the words that are there are surely wrong."""

HANDICAP = 5 * BIT
"""The grammar expects a verb and knows no code, so it misjudges phrases and text about code."""

_SHORT = 3
_CLOSED = re.compile(r"[.?!][^\w.?!]*$")

Place = tuple[int, tuple[object, ...]]
"""A node that keeps its name as the lattice grows: one of the sentence's own, or one after it."""


class Setting(NamedTuple):
    """What the rest of a document says about a sentence.

    The document is `technical` if it has code. A `terse` sentence is a heading, a cell or the
    like, with no closing punctuation. A `dependent` one goes on from what stands before it.
    """

    technical: bool = False
    terse: bool = False
    dependent: bool = False
    usages: tuple[Usage, ...] = ()

    @property
    def plain(self) -> bool:
        """Whether this is running prose."""
        return not (self.technical or self.terse or self.dependent)

    def usage(self, word: str) -> Usage:
        """How the document uses a word."""
        for each in self.usages:
            if each.word == word:
                return each
        return Usage(word, 0, ())


ALONE = Setting()
"""The setting of a sentence that is all there is."""


def is_closed(text: str) -> bool:
    """Whether a text ends as a sentence does."""
    return bool(_CLOSED.search(text))


def is_weighed(weight: int) -> bool:
    """Whether this is the weight of a proposal for words that may well be right."""
    return weight > SURE // 2


class Witness(NamedTuple):
    """A phrase, or a word in quotes, that the corrected reading must have."""

    name: str
    start: Place
    end: Place


@dataclass(frozen=True, eq=False)
class Proposal:
    """Other `words` for those between two of the sentence's nodes.

    `weight` is what taking them adds to a reading's cost, and `cost` is what the edit reports.
    One of the sets of `witnesses` must be found in a reading that takes them. If they are not
    `sure`, they can only be suggested.
    """

    start: int
    end: int
    words: tuple[str, ...]
    weight: int
    rule: Rule
    cost: Fraction
    bindings: Features
    witnesses: tuple[tuple[Witness, ...], ...] = ((),)
    sure: bool = True

    @property
    def weighed(self) -> bool:
        """Whether the words that are there may well be right."""
        return is_weighed(self.weight)

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """Of proposals with the same effect, that of the lowest rank stands for all."""
        return self.weighed, not self.sure, self.weight


def places(start: int, end: int, words: tuple[str, ...]) -> list[Place]:
    """The nodes along a proposal."""
    inner = [(start, (end, words, step)) for step in range(1, len(words))]
    return [(start, ()), *inner, (end, ())]


def path_friction(words: Iterable[str]) -> int:
    """How oddly each word of a row sits beside the next."""
    return _friction(list(map(fold, words)))


def _friction(folded: list[str]) -> int:
    return sum(map(friction, folded, folded[1:]))


class Draft:
    """A text, the `words` that spell it from end to end, and any `others` of its lattice.

    `opens` and `closes` tell whether it starts and ends a sentence. If it was cut from a long one,
    edits may begin only in its `focus`, and the words around that are context. `index` gives the
    place among the words of each of their nodes.
    """

    def __init__(
        self,
        text: str,
        words: tuple[Arc, ...],
        others: tuple[Arc, ...] = (),
        opens: bool = True,
        closes: bool = True,
        focus: Span | None = None,
        setting: Setting = ALONE,
    ) -> None:
        self.text, self.words, self.others = text, words, others
        self.opens, self.closes, self.focus, self.setting = opens, closes, focus, setting
        self.index = {arc.start: place for place, arc in enumerate(words)}
        self.index[words[-1].end] = len(words)
        self._folded = [fold(arc.text) for arc in words]

    def attends(self, offset: int) -> bool:
        """Whether an edit that begins at an offset is this draft's to make."""
        return self.focus is None or self.focus[0] <= offset < self.focus[1]

    @property
    def handicap(self) -> int:
        """What a doubtful edit costs more here than in a plain, whole sentence."""
        phrase = len(self.words) > _SHORT and not is_closed(self.text)
        return HANDICAP * (phrase + (OPAQUE in self.text))

    def between(self, start: int, end: int) -> tuple[Arc, ...]:
        """The sentence's own words between two nodes."""
        return self.words[self.index[start] : self.index[end]]

    def added_friction(self, start: int, end: int, words: Sequence[str]) -> int:
        """How much more oddly some words sit between two nodes than those that are there."""
        first, last = self.index[start], self.index[end]
        own, front = self._folded, max(first - 1, 0)
        new = [*own[front:first], *map(fold, words), *own[last : last + 1]]
        return _friction(new) - _friction(own[front : last + 1])


class Lattice:
    """A draft and some proposals as arcs between numbered nodes."""

    def __init__(self, draft: Draft, proposals: Sequence[Proposal]) -> None:
        self.draft = draft
        given = draft.words + draft.others
        along = [places(each.start, each.end, each.words) for each in proposals]
        own: list[Place] = [(node, ()) for arc in given for node in (arc.start, arc.end)]
        self.places = sorted({*own, *(place for row in along for place in row)})
        self.nodes = nodes = {place: node for node, place in enumerate(self.places)}
        self.arcs = [
            Arc(nodes[start, ()], nodes[end, ()], text, cost, span, number)
            for start, end, text, cost, span, number in given
        ]
        self.own = dict(zip(self.arcs, draft.words, strict=False))
        self.proposed: dict[Arc, Proposal] = {}
        self.estimates: dict[Arc, int] = {}
        for proposal, row in zip(proposals, along, strict=True):
            self._add(proposal, [nodes[place] for place in row])
        self.edges = {"start": 0} if draft.opens else {}
        self.edges |= {"end": len(self.places) - 1} if draft.closes else {}

    def _add(self, proposal: Proposal, nodes: list[int]) -> None:
        """Lay a proposal's arcs. The first bears its weight and the friction that it adds."""
        replaced = self.draft.between(proposal.start, proposal.end)
        numbers = {arc.text: arc.number for arc in replaced}
        span = replaced[0].span[0], replaced[-1].span[1]
        estimate = self.draft.added_friction(proposal.start, proposal.end, proposal.words)
        weight = proposal.weight + (self.draft.handicap if proposal.weighed else 0)
        for step, word in enumerate(proposal.words):
            cost = 0 if step else weight + estimate
            arc = Arc(nodes[step], nodes[step + 1], word, cost, span, numbers.get(word))
            self.arcs.append(arc)
            self.proposed[arc], self.estimates[arc] = proposal, 0 if step else estimate

    def narrowed(self, alive: Container[Arc]) -> Draft:
        """The draft, with only those of its other arcs that are still `alive` here."""
        draft = self.draft
        laid = zip(self.arcs[len(draft.words) :], draft.others, strict=False)
        others = tuple([other for arc, other in laid if arc in alive])
        return Draft(
            draft.text, draft.words, others, draft.opens, draft.closes, draft.focus, draft.setting
        )

    def detours(self, path: Sequence[Arc]) -> Iterator[tuple[int, int, list[Arc]]]:
        """Each stretch of a path that leaves the sentence's own words, with the nodes it joins."""
        run: list[Arc] = []
        for arc in path:
            run.append(arc)
            end, inner = self.places[arc.end]
            if not inner and end in self.draft.index:
                if run[0] not in self.own:
                    yield self.places[run[0].start][0], end, run
                run = []
