"""The ranked analyses of a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from groundo.display import Folded, Line, Section, View, Viewable
from groundo.grammar.costs import BIT
from groundo.grammar.dependencies import Word, dependencies
from groundo.grammar.derivations import Derivation, Node, derivations
from groundo.grammar.grammar import Grammar, english
from groundo.grammar.lattice import Leaf, Span
from groundo.grammar.pictures import Lattice, dependency_view, tree_view
from groundo.grammar.sentences import split_sentences
from groundo.grammar.tokens import tokenize
from groundo.relations.terms import Term

MARGIN = 10 * BIT
"""How much dearer than the cheapest an analysis may be and still be worth reading."""

_DERIVATIONS_EACH = 12
_ALIKE = {"compound": "amod", "xcomp": "advcl"}
_CONTEXT = 2000
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+")


@dataclass(frozen=True, slots=True)
class Analysis(Viewable):
    """One reading of a sentence, as dependencies and as a constituent tree.

    It is `complete` unless it is a row of fragments, each with a root of its own.
    """

    cost: int
    complete: bool
    words: tuple[Word, ...]
    tree: Term

    def __str__(self) -> str:
        """The words, each as `text/TAG<relation:head`."""
        return " ".join(
            f"{word.text}/{word.tag}"
            + (f"<{word.relation}:{self.words[word.head].text}" if word.head >= 0 else "")
            for word in self.words
        )

    def view(self) -> View:
        return Section([tree_view(self.tree), dependency_view(self.words)])


class Analyses(tuple[Analysis, ...], Viewable):
    """Analyses, cheapest first. `cut` is the cost of the first one left out, if any was."""

    cut: int | None

    def __new__(cls, analyses: Iterable[Analysis] = (), cut: int | None = None) -> Analyses:
        self = super().__new__(cls, analyses)
        self.cut = cut
        return self

    def view(self) -> View:
        """The cheapest analysis, and the others folded away."""
        if not self:
            return Line("No words.", "quiet")
        others = [
            Folded(
                f"Analysis {rank}, {(other.cost - self[0].cost) / BIT:.1f} bits dearer",
                other.view(),
            )
            for rank, other in enumerate(self[1:], 2)
        ]
        return Section([self[0].view(), *others], " ".join(word.text for word in self[0].words))


def analyse(
    text: str,
    span: Span | None = None,
    *,
    margin: int = MARGIN,
    limit: int = 8,
    grammar: Grammar | None = None,
    remember: bool = False,
) -> Analyses:
    """The distinct analyses of the sentence at `span`, within `margin` of the cheapest.

    With `remember`, a recent sentence's parse serves one whose words have the same categories and
    costs, as when only its numbers differ.

    >>> print(analyse("Ann has 5 pears.")[0])
    Ann/NNP<nsubj:has has/VBZ 5/CD<nummod:pears pears/NNS<obj:has ./.<punct:has
    """
    start, end = span or (0, len(text))
    if not 0 <= start <= end <= len(text):
        raise ValueError(f"the span {span} is not within a text of length {len(text)}")
    if margin < 0 or limit < 1:
        raise ValueError("the margin must be at least 0 and the limit at least 1")
    grammar = grammar or english()
    leaves = grammar.tagger.leaves(tokenize(text, (start, end)), names_near(text, (start, end)))
    outline = tuple(
        [(it.start, it.end, len(it.arcs), it.category, it.tag, it.cost) for it in leaves]
    )
    known = _outlines(grammar, margin, limit, outline) if remember else []
    if known:
        places, chosen, complete, cut = known[0]
        own = dict(zip(map(id, places), leaves, strict=True))
        again = [it._replace(parts=_with_leaves(it.parts, own)) for it in chosen]
        found = [(it, dependencies(it)) for it in again]
    else:
        top, complete = grammar.parse(leaves, margin)
        found, cut = _distinct(derivations(top, margin), limit) if top else ([], None)
        known.append((leaves, [derivation for derivation, _ in found], complete, cut))
    return Analyses(
        [Analysis(it.cost, complete, words, _tree(grammar, it, complete)) for it, words in found],
        cut,
    )


@lru_cache(maxsize=512)
def _outlines(*_: object) -> list[tuple[list[Leaf], list[Derivation], bool, int | None]]:
    """A place for the leaves, derivations, completeness and cut of sentences of one outline."""
    return []


def _with_leaves(parts: tuple[Node | Leaf, ...], own: dict[int, Leaf]) -> tuple[Node | Leaf, ...]:
    return tuple(
        [
            own[id(it)]
            if isinstance(it, Leaf)
            else Node(it.category, it.production, _with_leaves(it.children, own), it.start, it.end)
            for it in parts
        ]
    )


def _distinct(
    ranked: Iterator[Derivation], limit: int
) -> tuple[list[tuple[Derivation, tuple[Word, ...]]], int | None]:
    """The first derivations that link their words differently, and the cost of the next."""
    found: dict[object, tuple[Derivation, tuple[Word, ...]]] = {}
    for derivation in islice(ranked, _DERIVATIONS_EACH * limit):
        words = dependencies(derivation)
        key = tuple([_identity(word) for word in words if word.relation != "punct"])
        if key in found:
            continue
        if len(found) == limit:
            return list(found.values()), derivation.cost
        found[key] = derivation, words
    return list(found.values()), next((derivation.cost for derivation in ranked), None)


def lattice_of(text: str) -> Lattice:
    """The readings that the chart starts from, for each sentence of a text."""
    leaves = english().tagger.leaves
    found = [leaves(tokenize(text, span), names_near(text, span)) for span in split_sentences(text)]
    return Lattice(text, tuple(leaf for sentence in found for leaf in sentence))


def names_near(text: str, span: Span) -> set[str]:
    """The words that have a capital somewhere near a sentence, and so may be names in it."""
    nearby = _CAPITALISED.findall(text, max(span[0] - _CONTEXT, 0), span[1] + _CONTEXT)
    return {word.lower() for word in nearby}


def _identity(word: Word) -> tuple[object, ...]:
    """What tells two analyses of a word apart. Whether "orange" is a noun does not."""
    return word.span, word.head, _ALIKE.get(word.relation, word.relation)


def _tree(grammar: Grammar, derivation: Derivation, complete: bool) -> Term:
    trees = [tree for part in derivation.parts for tree in grammar.trees(part)]
    return trees[0] if complete else ("fragments", *trees)
