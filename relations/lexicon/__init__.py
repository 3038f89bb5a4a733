"""What everyday English words mean for counting: verb classes, units and kinds of things.

Nouns are lower-case singular lemmas, with a space between the words of a compound.
"""

from functools import cache, lru_cache
from pathlib import Path

from groundo.relations.lexicon.facts import Facts
from groundo.relations.lexicon.overlap import Overlap
from groundo.relations.lexicon.taxonomy import Taxonomy
from groundo.relations.sexp import read_file

RULE_FILES = tuple(
    Path(__file__).with_name(f"{name}.rules")
    for name in ("verbs", "paraphrases", "units", "times", "kinds", "overlaps")
)


@cache
def _nouns() -> tuple[Taxonomy, Overlap]:
    facts = Facts(form for path in RULE_FILES for form in read_file(path))
    taxonomy = Taxonomy(facts)
    return taxonomy, Overlap(facts, taxonomy)


@lru_cache(maxsize=16384)
def kind_of(specific: str, general: str) -> bool:
    """Whether a `specific` is surely a `general`. A noun is a kind of itself and its synonyms.

    >>> kind_of("tulip", "flower"), kind_of("photo", "picture"), kind_of("girl", "student")
    (True, True, False)
    """
    return _nouns()[0].kind_of(specific, general)


@lru_cache(maxsize=16384)
def may_be(first: str, second: str) -> bool:
    """Whether the nouns could name the same things: false only if they surely differ.

    >>> may_be("girl", "student"), may_be("girl", "boy")
    (True, False)
    """
    return _nouns()[1].may_be(first, second)


def general_noun(noun: str) -> bool:
    """Whether the noun covers several kinds.

    >>> general_noun("fruit"), general_noun("plum")
    (True, False)
    """
    return _nouns()[1].is_general(noun)


@lru_cache(maxsize=4096)
def noun_classes(noun: str) -> tuple[str, ...]:
    """The broad classes of the noun's main senses.

    >>> noun_classes("chicken")
    ('animal', 'food')
    """
    return _nouns()[0].classes(noun)


def noun_class(noun: str, name: str) -> bool:
    """Whether `name` is one of `noun_classes(noun)`."""
    return name in noun_classes(noun)
