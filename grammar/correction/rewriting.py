"""Running `rewriting.rules`, which says what an error production means, on a forest."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from groundo.grammar.correction.charts import ANSWER, Chart
from groundo.grammar.correction.draft import Lattice
from groundo.grammar.correction.forest import WORD, Forest, Phrase, value_of
from groundo.grammar.correction.matching import Finding
from groundo.grammar.correction.patterns import Pattern
from groundo.grammar.correction.rule import Rule
from groundo.grammar.lattice import Arc
from groundo.relations.terms import Term

Trail = Sequence[Sequence[Term]]
"""Some items in a row. Each is a list of its number and the trail of its parts."""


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
            if phrase.name in wanted:
                self._add_phrase(phrase, phrase.name, keys)
                self._sources.append(phrase)
            if WORD in wanted and phrase.leaf:
                self._add_phrase(phrase, WORD, keys)
                self._sources.append(phrase.arcs)
            if "constituent" in wanted:
                self._add_words(["constituent"], place, phrase.arcs, keys)
        for arc, excess in forest.excess.items():
            self._add_words(["token", "anything"], (arc.start, arc.end, excess), (arc,), keys)
        path = forest.path if "words" in wanted else ()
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


def related(rules: Iterable[Rule], lattice: Lattice, forest: Forest) -> Iterator[Finding]:
    """Each stretch of a forest that a rule rewrites. `matching.Finder` is its fast equal."""
    for rule in rules:
        chart = ForestChart(forest, lattice.edges, rule)
        for answer in rule.session_on(chart).query(ANSWER):
            left, own, right = answer["trails"]
            bindings = dict(zip(rule.shared, answer["vars"], strict=True))
            beside = chart.arcs(left + right), chart.phrases(left + right)
            yield Finding(rule, chart.arcs(own), *beside, bindings, answer["result"])


def _parts(pattern: Pattern) -> Iterator[Pattern]:
    yield pattern
    for part in pattern.parts:
        yield from _parts(part)
