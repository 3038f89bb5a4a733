"""Forests and trees as the facts that `rewriting.rules` reads."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from groundo.grammar.correction.forest import WORD, Forest, Phrase, arcs_of, value_of
from groundo.grammar.correction.patterns import Pattern
from groundo.grammar.correction.rule import HELD, Rule
from groundo.grammar.lattice import Arc
from groundo.relations.terms import Term, split

Trail = Sequence[Sequence[Term]]
"""Some items in a row. Each is a list of its number and the trail of its parts."""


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


class ForestChart(Chart):
    """A forest, with those categories and features that a rule asks about."""

    def __init__(self, forest: Forest, edges: Mapping[str, int], rule: Rule) -> None:
        super().__init__()
        self.facts["chart-edge"] += edges.items()
        self._sources: list[Phrase | tuple[Arc, ...]] = []
        asked = [part for side in rule.patterns.values() for part in _parts(side)]
        wanted = {part.category for part in asked}
        keys = sorted({"head", *(key for part in asked for key in part.keys)})
        for phrase in forest.phrases + forest.unread:
            place = phrase.start, phrase.end, phrase.excess
            if phrase.category.name in wanted:
                self._add_phrase(phrase, phrase.category.name, keys)
                self._sources.append(phrase)
            if WORD in wanted and phrase.leaf:
                self._add_phrase(phrase, WORD, keys)
                self._sources.append(phrase.arcs)
            if "constituent" in wanted:
                self._add_words(["constituent"], place, phrase.arcs, keys)
        for arc, excess in forest.excess.items():
            self._add_words(["token", "anything"], (arc.start, arc.end, excess), (arc,), keys)
        path = arcs_of(*forest.best.parts) if "words" in wanted else ()
        for first, arc in enumerate(path):
            for last in range(first, len(path)):
                place = arc.start, path[last].end, 0
                self._add_words(["words"], place, path[first : last + 1], keys)

    def _add_phrase(self, phrase: Phrase, category: str, keys: Sequence[str]) -> None:
        nodes, features = (phrase.start, phrase.end), {key: phrase.values(key) for key in keys}
        self._add([category], (*nodes, phrase.excess), value_of(phrase.arcs), features, nodes)

    def _add_words(
        self, names: list[str], place: tuple[int, int, int], arcs: tuple[Arc, ...], keys: list[str]
    ) -> None:
        value = value_of(arcs)
        self._add(names, place, value, {k: [arcs[0].text if k == "text" else value] for k in keys})
        self._sources.append(arcs)

    def arcs(self, trail: Trail) -> tuple[Arc, ...]:
        """The words that a trail takes."""
        taken: tuple[Arc, ...] = ()
        for item, *parts in trail:
            source = self._sources[item]
            taken += self.arcs(parts) or (source.arcs if isinstance(source, Phrase) else source)
        return taken

    def phrases(self, trail: Trail) -> tuple[Phrase, ...]:
        """The outermost phrases of a trail."""
        sources = (self._sources[item] for item, *_ in trail)
        return tuple(source for source in sources if isinstance(source, Phrase))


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


def _parts(pattern: Pattern) -> Iterator[Pattern]:
    yield pattern
    for part in pattern.parts:
        yield from _parts(part)


def _as_one(row: Sequence[Term]) -> Term:
    return row[0] if len(row) == 1 else ("seq", *row)


def _trees(result: Term) -> tuple[Term, ...]:
    """A rule's result as a row of trees, with each `seq` opened."""
    if not isinstance(result, tuple):
        return (result,)
    children = tuple(tree for item in result[1:] for tree in _trees(item))
    opened = result[:1] in ((), ("seq",), ("exactly",), (HELD,))
    return children if opened else ((result[0], *children),)
