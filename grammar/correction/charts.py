"""The facts that `rewriting.rules` reads, and those of a tree."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from groundo.grammar.correction.forest import WORD
from groundo.relations.terms import Term, Var, split

ANSWER = ("rewrites", *map(Var, ("from", "to", "result", "vars", "trails")))

HELD = "held"
"""In a rule's result, `(held VALUE)` is what a variable of its template held."""


class Chart:
    """Facts about items, which are numbered as they are added.

    Beside the grammar's categories there are those of patterns that have none: a `token` is one
    word, `words` are a run of them, and a `constituent` is any phrase. `anything` is what a bare
    variable takes.
    """

    def __init__(self) -> None:
        names = ("item", "content", "inside", "feature", "edge")
        self.facts: dict[str, list[tuple[Term, ...]]] = {f"chart-{name}": [] for name in names}

    def _add(
        self,
        categories: Iterable[str],
        place: tuple[Term, Term, int],
        content: Term,
        features: Mapping[str, Sequence[Term]],
        inside: tuple[Term, Term] | None = None,
    ) -> None:
        """Add an item, whose `place` is its two nodes and its excess."""
        item = len(self.facts["chart-content"])
        self.facts["chart-item"] += [(category, *place, item) for category in categories]
        self.facts["chart-content"].append((item, content))
        self.facts["chart-feature"] += [(item, key, tuple(it)) for key, it in features.items()]
        self.facts["chart-inside"] += [(item, *inside)] if inside else []


class TreeChart(Chart):
    """A tree. A node is a place in a row of sisters: the path to their mother, and an index."""

    def __init__(self, tree: Term) -> None:
        super().__init__()
        self._tree = tree
        self._add_row((tree,), ())

    def _add_row(self, row: Sequence[Term], path: tuple[int, ...]) -> None:
        self.facts["chart-edge"] += [("start", (*path, 0)), ("end", (*path, len(row)))]
        for index, tree in enumerate(row):
            start = (*path, index)
            for last in range(index + 1, len(row) + 1):
                self._add(["words"], (start, (*path, last), 0), _as_one(row[index:last]), {})
            place, words = (start, (*path, index + 1), 0), words_of(tree)
            self._add(["anything", "constituent"], place, tree, {})
            if len(words) == 1:
                self._add(["token"], place, words[0], {"head": [words[0].lower()], "text": words})
            if isinstance(tree, tuple) and tree:
                (label, *children), features = split(tree)
                names = [label, WORD] if words == children else [label]
                values = {key: [value] for key, value in features.items()}
                inside = (*start, 0), (*start, len(children))
                self._add(names, place, _as_one(children), values, inside)
                self._add_row(children, start)

    def with_row(self, start: tuple[int, ...], end: tuple[int, ...], result: Term) -> Term:
        """The tree, with a rule's result in the place of the sisters between two nodes."""

        def replaced(row: tuple[Term, ...], path: tuple[int, ...]) -> tuple[Term, ...]:
            index = path[0]
            if len(path) == 1:
                return (*row[:index], *_trees(result), *row[end[-1] :])
            mother = (row[index][0], *replaced(row[index][1:], path[1:]))
            return (*row[:index], mother, *row[index + 1 :])

        row = replaced((self._tree,), start)
        return row[0] if len(row) == 1 else ("fragments", *row)


def words_of(tree: Term) -> list[str]:
    """The words of a tree, from left to right."""
    if not isinstance(tree, tuple):
        return [str(tree)]
    return [word for child in split(tree)[0][1:] for word in words_of(child)]


def _as_one(row: Sequence[Term]) -> Term:
    return row[0] if len(row) == 1 else ("seq", *row)


def _trees(result: Term) -> tuple[Term, ...]:
    """A rule's result as a row of trees, with each `seq` opened."""
    if not isinstance(result, tuple):
        return (result,)
    children = tuple(tree for item in result[1:] for tree in _trees(item))
    opened = result[:1] in ((), ("seq",), ("exactly",), (HELD,))
    return children if opened else ((result[0], *children),)
