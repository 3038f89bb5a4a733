"""Which leaf of a derivation governs which."""

from __future__ import annotations

from typing import NamedTuple

from groundo.grammar.categories import Category
from groundo.grammar.derivations import Node
from groundo.grammar.lattice import Leaf


class _Gap(NamedTuple):
    """The leaf that lacks a dependent, its relation, and the dependents that it left behind."""

    governor: int
    relation: str
    stranded: tuple[int, ...]


_Loose = tuple[int, str, str | None]
"""A leaf that waits for a head, its relation, and the `on` of its place in the production."""

_Phrase = tuple[int | None, list[_Loose], list[_Gap]]
"""A phrase's head leaf, its dependents that wait for one, and its gaps."""


class Linker:
    """The leaves met so far, and each one's governor and relation."""

    def __init__(self) -> None:
        self.leaves: list[Leaf] = []
        self.links: list[tuple[int, str]] = []

    def visit(self, part: Node | Leaf) -> _Phrase:
        while not isinstance(part, Leaf):
            places = part.production.children
            if len(places) > 1 or places[0].relation != "head" or part.production.gap:
                return self._join(part, [self.visit(child) for child in part.children])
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
