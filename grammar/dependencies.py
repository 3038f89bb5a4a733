"""From a derivation to words that depend on one another."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from groundo.arithmetic import ScalarLexeme
from groundo.grammar.categories import Category
from groundo.grammar.derivations import Derivation, Node
from groundo.grammar.lattice import Leaf, Span
from groundo.relations.lexicon.vocabulary import fold


@dataclass(frozen=True, slots=True)
class Word:
    """A word of a sentence. It has `relation` to the word whose index is `head`, or -1.

    `tag` is a Penn tag, `span` is in the whole text, and `number` is a numeral's lexeme.
    """

    index: int
    text: str
    lemma: str
    tag: str
    span: Span
    head: int
    relation: str
    number: ScalarLexeme | None


class _Gap(NamedTuple):
    """The leaf that lacks a dependent, its relation, and the dependents that it left behind."""

    governor: int
    relation: str
    stranded: tuple[int, ...]


_Loose = tuple[int, str, str | None]
"""A leaf that waits for a head, its relation, and the `on` of its place in the production."""

_Phrase = tuple[int | None, list[_Loose], list[_Gap]]
"""A phrase's head leaf, its dependents that wait for one, and its gaps."""


def dependencies(derivation: Derivation) -> tuple[Word, ...]:
    """The words of a derivation. Each fragment of a cover has a root of its own."""
    linker = _Linker()
    for part in derivation.parts:
        linker.visit(part)
    linker.raise_standards()
    starts = [0]
    for leaf in linker.leaves:
        starts.append(starts[-1] + len(leaf.arcs))
    words: list[Word] = []
    for leaf, (governor, relation) in zip(linker.leaves, linker.links, strict=True):
        head = starts[governor + 1] - 1 if governor >= 0 else -1
        last = len(words) + len(leaf.arcs) - 1
        for arc in leaf.arcs:
            lemma = leaf.lemma if len(leaf.arcs) == 1 else fold(arc.text)
            link = (last, "dep") if head < 0 and len(words) < last else (head, relation)
            words.append(Word(len(words), arc.text, lemma, leaf.tag, arc.span, *link, arc.number))
    return tuple(words)


class _Linker:
    """The leaves met so far, and each one's governor and relation."""

    def __init__(self) -> None:
        self.leaves: list[Leaf] = []
        self.links: list[tuple[int, str]] = []

    def visit(self, part: Node | Leaf) -> _Phrase:
        while not isinstance(part, Leaf):
            places = part.production.children
            if len(places) > 1 or places[0].relation != "head" or part.production.gap:
                return self._join(part, list(map(self.visit, part.children)))
            (part,) = part.children
        self.leaves.append(part)
        self.links.append((-1, "root"))
        return len(self.leaves) - 1, [], []

    def _join(self, part: Node, phrases: list[_Phrase]) -> _Phrase:
        head = filler = None
        loose: list[_Loose] = []
        gaps: list[_Gap] = []
        for number, place in enumerate(part.production.children):
            child, waiting, missing = phrases[number]
            gaps += missing
            loose += waiting
            if child is None:
                continue
            if place.relation == "head":
                head = child
            elif place.relation == "filler":
                filler = child
            elif place.on == "next" and (following := phrases[number + 1][0]) is not None:
                self.links[child] = following, place.relation
            else:
                loose.append((child, place.relation, place.on))
                if place.flat:
                    loose += [(leaf, relation, None) for leaf, relation in self._under(child)]
        if head is None:
            return None, loose, gaps
        for leaf, relation, on in loose:
            self.links[leaf] = (
                self._object(head, on) if on in ("object", "count") else head,
                relation,
            )
        if part.production.gap:
            stranded = tuple(leaf for leaf, _, on in loose if on == "gap")
            gaps = [_Gap(head, part.production.gap, stranded)]
        if filler is not None:
            self.links[filler] = gaps[0][:2] if gaps else (head, "dep")
            for leaf in gaps[0].stranded if gaps else ():
                self.links[leaf] = filler, self.links[leaf][1]
        return head, [], gaps if gaps and _has_gap(part) else []

    def _under(self, head: int) -> list[tuple[int, str]]:
        return [(leaf, link[1]) for leaf, link in enumerate(self.links) if link[0] == head]

    def _object(self, verb: int, on: str) -> int:
        """What follows a verb as its object, or the nearest thing to one, or its first count."""
        after = [(leaf, relation) for leaf, relation in self._under(verb) if leaf > verb]
        for leaf, _ in after if on == "count" else ():
            if self.leaves[leaf].tag == "CD" or any(r == "nummod" for _, r in self._under(leaf)):
                return leaf
        for wanted in (("obj", "pred", "nsubj"), ("npadv",), ("obl",)):
            for leaf, relation in after:
                if relation in wanted:
                    return leaf
        return verb

    def raise_standards(self) -> None:
        """Move each standard of comparison up to the verb whose clause holds the comparative."""
        standards = [leaf for leaf, link in enumerate(self.links) if link[1] == "than"]
        for standard in standards:
            verbs = self._verbs_above(standard)
            comparing = [
                self._verbs_above(leaf)[:1]
                for leaf in range(standard)
                if _compares(self.leaves[leaf].category)
            ]
            for verb in [*(verb for verb in verbs if [verb] in comparing), *verbs][:1]:
                self.links[standard] = verb, "than"

    def _verbs_above(self, leaf: int) -> list[int]:
        verbs = []
        while (leaf := self.links[leaf][0]) >= 0:
            if self.leaves[leaf].category.name in ("v", "aux"):
                verbs.append(leaf)
        return verbs


def _compares(category: Category) -> bool:
    return category.name in ("more", "as") or category.has("degree", "comparative")


def _has_gap(node: Node) -> bool:
    return "gap" in node.category.features and not node.category.has("gap", "none")
