"""Which nouns are kinds of which: the everyday taxonomy of kinds.rules, with WordNet behind it.

A noun is *listed* if the taxonomy places it. Each listed noun has a *home*, the WordNet sense that
agrees with its place, so a noun that only WordNet has climbs to a home and goes on from there.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from pathlib import Path

from groundo.relations.cache import RELATIONS, shelf, sources
from groundo.relations.lexicon import wordnet
from groundo.relations.lexicon.facts import Facts

NOUN_CLASSES = (
    "person", "animal", "plant", "food", "substance", "artifact", "container", "vehicle", "place",
    "group", "organization", "time", "event", "money", "attribute",
)  # fmt: skip

_CODE = RELATIONS + sources(*Path(__file__).parent.glob("*.py"))

Reading = frozenset[str]
"""One sense of a noun, as all the listed nouns and WordNet senses that it is a kind of."""


def _reachable(start: str, edges: Mapping[str, list[str]]) -> list[str]:
    """`start` and all that `edges` lead to from it, nearest first."""
    found, seen = [start], {start}
    for noun in found:
        for neighbour in edges.get(noun, ()):
            if neighbour not in seen:
                seen.add(neighbour)
                found.append(neighbour)
    return found


class Taxonomy:
    """What a noun surely is, and what it is in some sense."""

    def __init__(self, facts: Facts, cached: bool = False) -> None:
        """If it is `cached`, its homes are kept in the user's cache."""
        self._cached = cached
        self._parents: dict[str, list[str]] = defaultdict(list)
        self._sometimes: dict[str, list[str]] = defaultdict(list)
        self._synonyms: dict[str, list[str]] = defaultdict(list)
        self._given_homes = dict(facts.headed("wordnet-senses"))
        self._likenesses = frozenset().union(*facts.sets("likenesses"))
        self._listed = set(self._given_homes)
        for name, edges in (("kinds", self._parents), ("senses", self._sometimes)):
            for general, nouns in facts.headed(name):
                self._listed.update(nouns, [general])
                for noun in nouns:
                    edges[noun].append(general)
        for nouns in facts.sets("synonyms"):
            self._listed.update(nouns)
            for noun in nouns:
                self._parents[noun] += nouns
                self._synonyms[noun] += nouns
        self._children: dict[str, list[str]] = defaultdict(list)
        for noun, parents in self._parents.items():
            for parent in parents:
                self._children[parent].append(noun)
        self.readings = lru_cache(maxsize=4096)(self._readings)
        self._listed_reading = lru_cache(maxsize=4096)(self._reading_of_listed)
        self._wordnet_reading = lru_cache(maxsize=4096)(self._reading_of_sense)
        self.possible_kinds = lru_cache(maxsize=4096)(self._possible_kinds)

    def is_listed(self, noun: str) -> bool:
        return noun in self._listed

    def is_known(self, noun: str) -> bool:
        return noun in self._listed or bool(wordnet.entry(noun).main)

    def synonyms(self, noun: str) -> list[str]:
        """The noun and the listed nouns that mean the same."""
        return _reachable(noun, self._synonyms)

    def head(self, noun: str) -> str:
        """The noun, or the longest known ending of an unknown compound: "tart" for "fig tart"."""
        if noun in self._listed:
            return noun
        words = noun.replace("-", " ").split()
        endings = (" ".join(words[start:]) for start in range(len(words)))
        return next(filter(self.is_known, (noun, *endings)), noun)

    def is_likeness(self, noun: str) -> bool:
        """Whether an unknown compound may be only a likeness of its head, as a toy boat is."""
        return noun != self.head(noun) and not self._likenesses.isdisjoint(noun.split()[:-1])

    def names(self, noun: str) -> frozenset[str]:
        """What a reading must hold to be a kind of this noun."""
        return frozenset([noun] if noun in self._listed else wordnet.entry(noun).main)

    def kind_of(self, specific: str, general: str) -> bool:
        """Whether every main sense of `specific` is a `general`."""
        head = self.head(specific)
        if general in (specific, head):
            return True
        if head != specific:
            return not self.is_likeness(specific) and self.kind_of(head, general)
        names = self.names(general)
        if specific in self._parents:
            return bool(names & self._listed_reading(specific))
        readings = self.readings(specific)
        return bool(readings) and all(names & reading for reading in readings)

    def share_a_kind(self, a: str, b: str) -> bool:
        """Whether some listed noun is a kind of both, as a dog is a pet and a mammal."""
        return not set(_reachable(a, self._children)).isdisjoint(_reachable(b, self._children))

    def classes(self, noun: str) -> tuple[str, ...]:
        """Those of `NOUN_CLASSES` that a main sense of the noun belongs to."""
        readings = () if self.is_likeness(noun) else self.readings(self.head(noun))
        return tuple(name for name in NOUN_CLASSES if any(name in each for each in readings))

    def _readings(self, noun: str) -> tuple[Reading, ...]:
        """The noun's main senses."""
        if noun not in self._listed:
            return tuple(map(self._wordnet_reading, wordnet.entry(noun).main))
        senses = [self._listed_reading(kind) | {noun} for kind in self._sometimes.get(noun, ())]
        placed = noun in self._parents or not senses
        return (self._listed_reading(noun), *senses) if placed else tuple(senses)

    def _possible_kinds(self, noun: str) -> Reading:
        """All that the noun is in any common sense."""
        if noun in self._listed:
            return frozenset().union(*self.readings(noun))
        return frozenset().union(*map(self._wordnet_reading, wordnet.entry(noun).senses))

    def _reading_of_listed(self, noun: str) -> Reading:
        nouns = _reachable(noun, self._parents)
        return frozenset(nouns).union(*map(wordnet.above, self._homes_of(nouns)))

    def _reading_of_sense(self, sense: str) -> Reading:
        """The climb through WordNet stops at each home, where the taxonomy knows better."""
        if sense in self._residents:
            return frozenset([sense]).union(*map(self._listed_reading, self._residents[sense]))
        return frozenset([sense]).union(*map(self._wordnet_reading, wordnet.parents(sense)))

    def _homes_of(self, nouns: Iterable[str]) -> list[str]:
        return [sense for noun in nouns for sense in self._home_table.get(noun, ())]

    @cached_property
    def _home_table(self) -> dict[str, tuple[str, ...]]:
        """Each listed noun's WordNet senses."""
        if not self._cached:
            return self._find_homes()
        nouns = repr((sorted(self._listed), self._parents, self._given_homes))
        return shelf(_CODE, sources(wordnet.TABLE), nouns).fetch("homes", self._find_homes)

    def _find_homes(self) -> dict[str, tuple[str, ...]]:
        """Work from the top of the taxonomy down."""
        table = dict(self._given_homes)
        lineages = {noun: _reachable(noun, self._parents) for noun in sorted(self._listed)}
        for noun in sorted(lineages, key=lambda noun: len(lineages[noun])):
            candidates = (
                sense
                for ancestor in lineages[noun][1:]
                for sense in wordnet.entry(noun).senses
                if not wordnet.above(sense).isdisjoint(table.get(ancestor, ()))
            )
            if noun not in table and (found := next(candidates, None)):
                table[noun] = (found,)
        return table

    @cached_property
    def _residents(self) -> dict[str, list[str]]:
        """For each home, what all the nouns that stand there are kinds of."""
        sharing = defaultdict(list)
        for noun, senses in self._home_table.items():
            for sense in senses:
                sharing[sense].append(noun)
        residents = {}
        for sense, nouns in sharing.items():
            lineages = [_reachable(noun, self._parents) for noun in nouns]
            residents[sense] = [each for each in lineages[0] if all(each in up for up in lineages)]
        return residents
