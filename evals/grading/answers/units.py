"""The unit that follows a value, and how two such units compare."""

import re
from collections import defaultdict
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from groundo.evals.grading.answers.words import FACTS
from groundo.relations import lexicon
from groundo.relations.sexp import read_file

_POWERS = {"square": 2, "sq": 2, "squared": 2, "²": 2, "2": 2}
_POWERS |= {"cubic": 3, "cu": 3, "cubed": 3, "³": 3, "3": 3}
_TOKEN = re.compile(r"[²³]|[^\W\d_²³]+|°[CF]\b|[^\s.^{}]")
_PER = ("/", "per", "a", "an", "each", "every")
_SKIPPED = ("more", "extra", "additional", "total", "whole", "full", "fewer", "-")


class Measure(NamedTuple):
    """`size` times a dimension to a power."""

    dimension: str
    power: int
    size: Fraction

    def raised(self, power: int) -> "Measure":
        return Measure(self.dimension, self.power * power, self.size**power)


class Unit(NamedTuple):
    """A measure, perhaps per another. In "5 miles a day" that is `loose`: it may go unsaid."""

    top: Measure
    bottom: Measure | None = None
    loose: bool = False


@cache
def _names() -> dict[str, list[Unit]]:
    """What each name may mean: a pound is a weight or money."""
    path = next(path for path in lexicon.RULE_FILES if path.stem == "units")
    facts = [*(form.term for form in read_file(path)), *FACTS]
    measures = {}
    for _, name, dimension, size in (fact for fact in facts if fact[0] == "unit"):
        power, scale = lexicon.POWERS_OF_LENGTH.get(dimension, (1, Fraction(1)))
        measures[name] = Measure("length" if power > 1 else dimension, power, size * scale)
    names = defaultdict(list, {name: [Unit(measure)] for name, measure in measures.items()})
    for kind, name, *rest in facts:
        if kind == "unit-names":
            for word in rest[0]:
                names[word].append(Unit(measures[name]))
        elif kind == "rate-name":
            names[name].append(Unit(measures[rest[0]], measures[rest[1]]))
    return dict(names)


def _singulars(word: str) -> list[str]:
    if len(word) < 4:
        return [word]
    return [word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)]


def _simple(words: list[str]) -> tuple[list[Unit], list[str]]:
    """The meanings of the unit that some words open with, and the words that are left."""
    power = _POWERS.get(words[0].lower(), 1) if words else 1
    words = words[power > 1 :]
    for length in (2, 1):
        forms = product(*(_singulars(word.lower()) for word in words[:length]))
        spellings = [" ".join(words[:length]), *map(" ".join, forms)]
        units = next(filter(None, map(_names().get, spellings)), [])
        if units and len(words) >= length:
            rest = words[length:]
            if rest and rest[0] in _POWERS and power == 1:
                power, rest = _POWERS[rest[0]], rest[1:]
            if words[0] == "in" and rest and rest[0] not in _PER[:2]:
                break  # "5 in all"
            return [unit._replace(top=unit.top.raised(power)) for unit in units], rest
    return [], words


def _words(text: str) -> list[str]:
    words = _TOKEN.findall(text)
    return words[1:] if words and words[0] in _SKIPPED else words


@lru_cache(maxsize=1024)
def meanings(text: str) -> tuple[Unit, ...]:
    """What the unit at the start of a text may be. There is none if it is no unit of measure.

    >>> meanings("km/h") == meanings("kph"), meanings("cm^2 of it") == meanings("sq. cm")
    (True, True)
    """
    tops, rest = _simple(_words(text))
    bottoms = _simple(rest[1:])[0] if rest and rest[0] in _PER else []
    rates = (
        Unit(top.top, bottom.top, rest[0] != "/" or top.top.dimension == "money")
        for top, bottom in product(tops, bottoms)
    )
    return tuple(rates if bottoms else tops)


def is_unit(text: str) -> bool:
    """Whether a text is a unit of measure and nothing more."""
    tops, rest = _simple(_words(text))
    if tops and rest and rest[0] in _PER:
        tops, rest = _simple(rest[1:])
    return bool(tops) and not rest


def factors(wanted: str, given: str) -> list[Fraction]:
    """Each number by which a value in the `given` unit may become one in the `wanted` unit.

    A side that names no unit takes the other's. Things that are counted must not surely differ.

    >>> factors("km", "meters away"), factors("km", "kg"), factors("km", "")
    ([Fraction(1, 1000)], [], [Fraction(1, 1)])
    """
    if not wanted or not given or wanted == given:
        return [Fraction(1)]
    if not (meanings(wanted) and meanings(given)):
        return [Fraction(1)] if _may_agree(wanted, given) else []
    found = []
    for ours, theirs in product(meanings(wanted), meanings(given)):
        if ours.top[:2] != theirs.top[:2]:
            continue
        factor = theirs.top.size / ours.top.size
        if ours.bottom and theirs.bottom:
            if ours.bottom[:2] == theirs.bottom[:2]:
                found.append(factor * ours.bottom.size / theirs.bottom.size)
        elif all(unit.loose or not unit.bottom for unit in (ours, theirs)):
            found.append(factor)
    return found


def _may_agree(*texts: str) -> bool:
    """False only if both texts open with a plural noun or a unit, and those cannot be the same."""
    nouns = []
    for text in texts:
        words = [word.lower() for word in _words(text)]
        plural = words and words[0].endswith("s") and len(words[0]) > 3
        known = [n for n in _singulars(words[0])[1:] if lexicon.noun_classes(n)] if plural else []
        if not known and not meanings(text):
            return True
        nouns.append([] if meanings(text) and not known else known)
    if not all(nouns):
        return any(lexicon.general_noun(noun) for known in nouns for noun in known)
    return any(lexicon.may_be(*pair) for pair in product(*nouns))
