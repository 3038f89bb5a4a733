"""Whether two nouns could name the same things, by the taxonomy and overlaps.rules."""

from collections import defaultdict
from itertools import permutations

from groundo.relations.lexicon import wordnet
from groundo.relations.lexicon.facts import Facts
from groundo.relations.lexicon.taxonomy import Taxonomy

# Species and foods have one name each, so neighbours in WordNet differ. Other things have several.
_SHARPLY_NAMED = frozenset(["animal", "plant", "food"])

# Here WordNet's general nouns are not the everyday ones: its gardenia is a shrub and no flower.
_CLASSED_BY_USE = ({"plant", "food"}, {"artifact"}, {"substance"}, {"place"})

# One person, happening, text, container or place has many names, far apart in WordNet.
_LOOSELY_NAMED = ("person", "event", "communication.2", "group", "money", "container", "place")


class Overlap:
    """Errs towards overlap, since a quantity that is wrongly set aside gives a wrong answer."""

    def __init__(self, facts: Facts, taxonomy: Taxonomy) -> None:
        self._taxonomy = taxonomy
        self._catch_alls = frozenset().union(*facts.sets("catch-alls"))
        self._contrasts = facts.sets("contrast")
        self._roles: dict[str, list[str]] = defaultdict(list)
        for noun, kinds in facts.headed("role"):
            self._roles[noun] += kinds
        self._general = self._catch_alls.union(self._roles, *facts.sets("general-nouns"))
        self._aliases: dict[str, list[str]] = defaultdict(list)
        for nouns in facts.sets("overlap"):
            for noun, other in permutations(nouns, 2):
                self._aliases[noun].append(other)
        self._dimensions = {
            unit: "time" if dimension == "calendar" else dimension
            for unit, dimension in facts.dimensions().items()
            if dimension != "money"  # coins are counted apart
        }

    def is_general(self, noun: str) -> bool:
        """Whether the noun covers several kinds."""
        if not self._general.isdisjoint(self._taxonomy.synonyms(noun)):
            return True
        return not self._taxonomy.is_listed(noun) and wordnet.entry(noun).general

    def may_be(self, first: str, second: str) -> bool:
        """False only if the two nouns surely name different things."""
        taxonomy = self._taxonomy
        a, b = self._head(first), self._head(second)
        if a in self._catch_alls or b in self._catch_alls:
            return True
        if taxonomy.kind_of(a, b) or taxonomy.kind_of(b, a):
            return True
        if not (self._is_known(a) and self._is_known(b)):
            return self._may_be_unknown(a, b)
        if (
            self._nested(a, b)
            or self._may_be_likeness(first, b)
            or self._may_be_likeness(second, a)
        ):
            return True
        if self._contrasted(a, b):
            return False
        return (
            self._covers(a, b)
            or self._covers(b, a)
            or taxonomy.share_a_kind(a, b)
            or any(self._nested(x, y) for x in self._range(a) for y in self._range(b))
            or self._dimensions.get(a, 0) == self._dimensions.get(b, 1)
            or self._near(a, b)
        )

    def _is_known(self, noun: str) -> bool:
        named = noun in self._general or noun in self._aliases or noun in self._dimensions
        return named or self._taxonomy.is_known(noun)

    def _head(self, noun: str) -> str:
        return noun if self._is_known(noun) else self._taxonomy.head(noun)

    def _may_be_unknown(self, a: str, b: str) -> bool:
        """An unknown noun may be anything general, a misspelling, or a compound of the other."""
        return (
            self.is_general(a)
            or self.is_general(b)
            or _compound(a, b)
            or _edits(a, b) * 4 <= max(len(a), len(b))
        )

    def _may_be_likeness(self, noun: str, other: str) -> bool:
        """A gummy worm may be a gummy, or anything general."""
        return self._taxonomy.is_likeness(noun) and (
            self.is_general(other) or other in noun.split()
        )

    def _contrasted(self, a: str, b: str) -> bool:
        for nouns in self._contrasts:
            of_a = {noun for noun in nouns if self._taxonomy.kind_of(a, noun)}
            of_b = {noun for noun in nouns if of_a and self._taxonomy.kind_of(b, noun)}
            if of_b and of_a.isdisjoint(of_b):
                return True
        return False

    def _within(self, specific: str, general: str) -> bool:
        """Whether some common sense of `specific` is a `general`, in some common sense of that."""
        taxonomy = self._taxonomy
        if specific == general or general in taxonomy.possible_kinds(specific):
            return True
        if taxonomy.is_listed(specific) and taxonomy.is_listed(general):
            return False
        senses = wordnet.entry(specific).senses
        kinds = taxonomy.possible_kinds(specific).union(*map(wordnet.above, senses))
        return not kinds.isdisjoint(wordnet.entry(general).senses)

    def _nested(self, a: str, b: str) -> bool:
        return self._within(a, b) or self._within(b, a)

    def _range(self, noun: str) -> list[str]:
        """The noun, and the kinds of thing that can play it if it is a role."""
        synonyms = self._taxonomy.synonyms(noun)
        return [noun, *(kind for each in synonyms for kind in self._roles.get(each, ()))]

    def _covers(self, a: str, b: str) -> bool:
        """Whether `b` is by another name an `a`."""
        taxonomy = self._taxonomy
        aliases = (alias for each in taxonomy.synonyms(a) for alias in self._aliases.get(each, ()))
        return any(self._nested(alias, b) for alias in aliases)

    def _near(self, a: str, b: str) -> bool:
        """Whether the nouns are too alike to tell apart, where the taxonomy has not done so."""
        taxonomy = self._taxonomy
        of_a, of_b = (frozenset().union(*taxonomy.readings(noun)) for noun in (a, b))
        if taxonomy.is_listed(a) and taxonomy.is_listed(b):
            return "person" in of_a & of_b
        if _compound(a, b) or not (of_a & of_b).isdisjoint(_LOOSELY_NAMED):
            return True
        if self.is_general(a) or self.is_general(b):
            return any(of_a & realm and of_b & realm for realm in _CLASSED_BY_USE)
        if of_a & _SHARPLY_NAMED and of_b & _SHARPLY_NAMED:
            return False
        return not _parents(a).isdisjoint(_parents(b))


def _compound(a: str, b: str) -> bool:
    """Whether one noun ends in the other, as "snowball" does in "ball"."""
    short, long = sorted([a, b], key=len)
    return 3 <= len(short) <= len(long) - 3 and long.endswith(short)


def _parents(noun: str) -> set[str]:
    return {parent for sense in wordnet.entry(noun).main for parent in wordnet.parents(sense)}


def _edits(first: str, second: str) -> int:
    from rapidfuzz.distance import OSA  # It is slow to import, and few problems need it.

    return OSA.distance(first, second)
