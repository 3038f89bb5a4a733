"""Trees and lattices, drawn for a terminal, a notebook or a page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from groundo.display import Highlight, Mark, Section, Table, Tree, View, Viewable
from groundo.grammar.dependencies import Word
from groundo.grammar.lattice import Leaf, Span
from groundo.relations.sexp import show
from groundo.relations.terms import Term


def tree_view(tree: Term) -> Tree:
    """A constituent tree. A word stands on one line with its category."""
    if type(tree) is not tuple or not tree:
        return Tree(show(tree))
    if all(type(child) is str for child in tree[1:]):
        return Tree(" ".join(tree[1:]), note=str(tree[0]), tone="good")
    return Tree(str(tree[0]), [tree_view(child) for child in tree[1:]])


def dependency_view(words: Sequence[Word]) -> Table:
    """Each word, with its relation to its head."""
    rows = [
        [word.text, word.lemma, word.tag, word.relation, words[word.head].text * (word.head >= 0)]
        for word in words
    ]
    return Table(["word", "lemma", "tag", "relation", "head"], rows)


@dataclass(frozen=True)
class Lattice(Viewable):
    """Every reading that the lexicon offers for the words of a text."""

    text: str
    leaves: tuple[Leaf, ...]

    def readings(self) -> dict[Span, dict[tuple[str, str, str], int]]:
        """For each span, the least cost of each `(word, lemma, tag)`, cheapest first."""
        found: dict[Span, dict[tuple[str, str, str], int]] = {}
        for leaf in sorted(self.leaves, key=lambda leaf: leaf.cost):
            reading = " ".join(arc.text for arc in leaf.arcs), leaf.lemma, leaf.tag
            span = leaf.arcs[0].span[0], leaf.arcs[-1].span[1]
            found.setdefault(span, {}).setdefault(reading, leaf.cost)
        return dict(sorted(found.items()))

    def view(self) -> View:
        marks, rows = [], []
        for (start, end), readings in self.readings().items():
            tags = dict.fromkeys(tag for _, _, tag in readings)
            marks.append(
                Mark((start, end), " | ".join(tags), "warning" if len(tags) > 1 else "plain")
            )
            rows += [
                [str(start), str(end), *reading, str(cost)] for reading, cost in readings.items()
            ]
        table = Table(["from", "to", "word", "lemma", "tag", "cost"], rows)
        return Section([Highlight(self.text, marks), table])
