"""The readings of each arc of a lattice, with their costs.

The lexicon has the words: closed classes in its vocabulary, and open classes in its inflection
tables. A word that neither knows is read by its shape.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from mypy_extensions import mypyc_attr

from groundo.arithmetic import ScalarLexeme
from groundo.grammar.categories import Category, Signature
from groundo.grammar.costs import BIT, OPEN_WORDS, Costs
from groundo.grammar.lattice import Arc, Leaf
from groundo.relations.lexicon.inflections import lemmas, paradigm
from groundo.relations.lexicon.shapes import conversions, guess
from groundo.relations.lexicon.vocabulary import Entry, Vocabulary, fold
from groundo.relations.terms import Term

NUMERAL = "<numeral>"
"""The one word under which all numerals are counted."""

GUESS = 3 * BIT
"""What is added to the cost of an open-class reading that no table vouches for."""

_FORMS: dict[str, dict[str, Term]] = {
    "VB": {"form": "base"},
    "VBP": {"form": "present", "number": ("first", "plural")},
    "VBZ": {"form": "present", "number": "singular"},
    "VBD": {"form": "past"},
    "VBG": {"form": "ing"},
    "VBN": {"form": "en"},
}
_DEGREES = {"": "positive", "R": "comparative", "S": "superlative"}
_NAMES = {"N": "n", "V": "v", "J": "adj", "R": "adv"}
_ADJECTIVES = ("dimension", "governing", "colour")
_MEMBERS = {"n": 23_000, "v": 7_000, "adj": 8_000, "adv": 2_000}  # lemmas in the tables
_SORTS = ("period", "date", "unit")


class Reading(NamedTuple):
    """What a word may be. `entry` is its closed-class entry, if it has one."""

    category: Category
    tag: str
    lemma: str
    cost: int
    entry: Entry | None = None


_Path = tuple[tuple[Arc, ...], int, tuple[Reading, ...]]
"""Some arcs in a row, their cost, and their readings as one word."""


@mypyc_attr(serializable=True)
class Tagger:
    """The readings of words, as categories of one signature."""

    def __init__(self, words: Vocabulary, signature: Signature, costs: Costs) -> None:
        self._words, self._make, self._costs = words, signature.make, costs
        self._members = Counter(entry.name for group in words.entries.values() for entry in group)
        phrases = [phrase.split() for phrase in words.entries]
        self._numeral_costs = {
            tag: costs.word(name, tag, NUMERAL, NUMERAL, 1)
            for name, tag in (("ordinal", "JJ"), ("num", "CD"))
        }
        self._prefixes = {" ".join(p[:n]) for p in phrases for n in range(1, len(p))}

    def readings(self, text: str, opening: bool, named: bool) -> tuple[Reading, ...]:
        """The readings of a word, which may open its sentence or be known for a name."""
        return _remembered(self, text, opening, named)

    def leaves(
        self,
        arcs: Sequence[Arc],
        names: Collection[str] = (),
        surcharge: Callable[[tuple[Arc, ...], str], int] | None = None,
    ) -> list[Leaf]:
        """Every reading of every arc. A word in `names` may be a name even in lower case.

        A `surcharge` adds to the cost of some arcs under a tag.
        """
        leaving: dict[int, list[Arc]] = {}
        for arc in arcs:
            leaving.setdefault(arc.start, []).append(arc)
        opening = min((arc.start for arc in arcs if arc.text[:1].isalnum()), default=0)
        leaves = []
        for arc in arcs:
            start, word = arc.start, fold(arc.text)
            readings = self.readings(arc.text, start == opening, word in names)
            if arc.number:
                readings = self._numeral(arc.number, readings)
            paths: list[_Path] = [((arc,), arc.cost, readings)]
            if word in self._prefixes:
                paths += self._expressions((arc,), word, leaving)
            for path, weight, found in paths:
                end = path[-1].end
                for category, tag, lemma, cost, entry in found:
                    if entry is None or _licensed(entry, start, arcs):
                        cost += weight + surcharge(path, tag) if surcharge else weight
                        leaves.append(Leaf(start, end, path, category, tag, lemma, cost))
        return leaves

    def _expressions(
        self, path: tuple[Arc, ...], words: str, leaving: dict[int, list[Arc]]
    ) -> Iterator[_Path]:
        """The fixed expressions that go on from `path`, which spells `words`."""
        for arc in leaving.get(path[-1].end, ()):
            longer, phrase = (*path, arc), f"{words} {fold(arc.text)}"
            if phrase in self._words.entries:
                yield longer, sum(step.cost for step in longer), tuple(self._closed(phrase))
            if phrase in self._prefixes:
                yield from self._expressions(longer, phrase, leaving)

    def _numeral(self, number: ScalarLexeme, others: tuple[Reading, ...]) -> tuple[Reading, ...]:
        word, value = fold(number.source_surface), number.canonical
        if word not in self._words.listed("also-words"):
            others = ()
        if number.surface_kind == "ordinal":
            category, tag = self._make("ordinal"), "JJ"
        elif word in self._words.listed("multipliers"):
            return others
        else:
            share = value.denominator != 1 or "percent" in number.surface_kind
            agreement = ("singular", "plural") if share or value == 0 else "plural"
            category = self._make(
                "num",
                number="singular" if value == 1 and not share else agreement,
                share="yes" if share else "no",
            )
            tag = "CD"
        return (Reading(category, tag, word, self._numeral_costs[tag]), *others)

    def _readings(self, text: str, opening: bool, named: bool) -> tuple[Reading, ...]:
        word, upper = fold(text), text[:1].isupper()
        found = list(self._closed(word))
        closed = self._words.is_function_word(word)
        known = [] if closed else self._known(word)
        for tag, lemma in known:
            found += self._open(word, tag, lemma, 0)
        strange = not found
        for tag, lemma in guess(word) if strange else conversions(word, known):
            seen = self._costs.count("word", f"{_NAMES[tag[0]]}/{tag}", word) > 1
            doubt = 2 * GUESS if tag in ("VB", "VBP") else GUESS
            found += self._open(word, tag, lemma, 0 if seen else doubt)
        if not closed or (text.isupper() and not opening and word != "i"):
            found = self._with_names(text, found, upper or named or strange)
        # Plurals often have capitals without being names: "CDs", "Lemon Drops".
        plural = upper and (text[:-1].isupper() or "NNS" in dict(known))
        if not text[:1].isalpha() or word == "i" or (opening and upper):
            return tuple(found)
        for place, (category, tag, lemma, cost, entry) in enumerate(found):
            if not ((named and not upper) or (plural and tag == "NNS")):
                cost += self._costs.case(category.name, upper)
                found[place] = Reading(category, tag, lemma, cost, entry)
        return tuple(found)

    def _with_names(self, text: str, found: list[Reading], likely: bool) -> list[Reading]:
        """A word's readings, with those as a name if it is `likely` to be one or names a date."""
        word, listed = fold(text), self._words.listed
        lemma, dated = word.rstrip("."), word in listed("calendar")
        if not (likely or dated) or not any(map(str.isalnum, word)):
            return found

        def reading(category: Category, rivals: int = OPEN_WORDS) -> Reading:
            cost = self._costs.word(category.name, "NNP", word, lemma, rivals)
            return Reading(category, "NNP", lemma, cost)

        if lemma in listed("titles"):
            return [reading(self._make("title"))]
        names = [reading(self._make("name", sort="date" if dated else "thing"))]
        if text.isupper() and len(lemma) == 1:
            names.append(reading(self._make("letter"), len(ascii_uppercase)))
        return found + names

    def _known(self, word: str) -> list[tuple[str, str]]:
        """A word's tags and lemmas in the tables. A noun is its own plural only if so listed."""
        invariant = word in self._words.listed("own-plurals")
        tags = {tag: lemma for tag, lemma in lemmas(word) if tag != "NNS" or lemma != word}
        if word in self._words.listed("plurals"):
            tags.pop("NN", None)
            invariant = True
        if invariant:
            tags["NNS"] = word
        elif "NNS" in tags:
            tags.pop("NN", None)
        if word.rstrip(".") in self._words.listed("unit-symbols"):
            tags = {"NN": word.rstrip("."), "NNS": word.rstrip(".")}
        return [(tag, lemma) for tag, lemma in tags.items() if lemma != "be"]

    def _closed(self, word: str) -> Iterator[Reading]:
        for entry in self._words.entries.get(word, ()):
            if entry.name == "v":
                verbs = self._open(word, entry.tag, entry.lemma, 0, **entry.features)
                yield from (verb._replace(entry=entry) for verb in verbs)
                continue
            rivals = self._members[entry.name]
            cost = (
                self._costs.word(entry.name, entry.tag, word, entry.lemma)
                if entry.name in ("n", "adj", "adv")
                else self._costs.word(entry.name, entry.tag, word, entry.lemma, rivals)
            )
            category = self._make(entry.name, **entry.features)
            yield Reading(category, entry.tag, entry.lemma, cost, entry)

    def _open(
        self, word: str, tag: str, lemma: str, extra: int, /, **given: Term
    ) -> Iterator[Reading]:
        listed = self._words.listed
        name = _NAMES[tag[0]]
        cost = self._costs.word(name, tag, word, lemma, _MEMBERS[name]) + extra
        if name == "v":
            frames = list(self._words.frames.get(lemma, ()))
            frames += ["none"] if lemma in listed("intransitive") else ["none", "object"]
            kinds = {key: "yes" for key in ("floats", "static") if lemma in listed(key)}
            for frame in frames:
                category = self._make("v", **_FORMS[tag] | given, frame=frame, **kinds)
                own = self._costs.frame(lemma, frame, len(frames))
                if frame == "none" and lemma in listed("transitive"):
                    own += GUESS
                yield Reading(category, tag, lemma, cost + own)
        elif name == "n":
            group = tag == "NN" and lemma in listed("collectives")
            singular = ("singular", "plural") if group else "singular"
            uncounted = paradigm(lemma).get("NNS", (lemma,))[0] == lemma
            category = self._make(
                "n",
                number="plural" if tag == "NNS" else singular,
                sort=next((sort for sort in _SORTS if lemma in listed(sort)), "thing"),
                group="yes" if group else "no",
                mass="yes" if uncounted or lemma in listed("mass") else "no",
            )
            yield Reading(category, tag, lemma, cost)
        elif not any(entry.name == name for entry in self._words.entries.get(word, ())):
            features = {"degree": _DEGREES[tag[2:]]}
            if name == "adj":
                verbal = any(other in ("VBN", "VBG") for other, _ in lemmas(word))
                features["class"] = next(
                    (kind for kind in _ADJECTIVES if lemma in listed(f"{kind}-adjectives")),
                    "participle" if verbal and word not in listed("true-adjectives") else "plain",
                )
            yield Reading(self._make(name, **features), tag, lemma, cost)


@lru_cache(maxsize=1 << 14)
def _remembered(tagger: Tagger, text: str, opening: bool, named: bool) -> tuple[Reading, ...]:
    return tagger._readings(text, opening, named)


def _licensed(entry: Entry, node: int, arcs: Sequence[Arc]) -> bool:
    """Whether the words before `node` allow this entry."""
    if entry.follows:
        return any(arc.end == node and fold(arc.text).endswith(entry.follows) for arc in arcs)
    if not entry.after and not entry.unless_after:
        return True
    before = {fold(arc.text) for arc in arcs if arc.end <= node}
    return (
        not before.isdisjoint(entry.after) if entry.after else before.isdisjoint(entry.unless_after)
    )
