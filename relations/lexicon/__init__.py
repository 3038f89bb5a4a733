"""What groundo knows of English words.

    *.rules            what words mean for counting: verb classes, units, times, kinds of things
    parts_of_speech/   closed classes, verbs' frames and word lists, which `vocabulary` reads
    inflections        the forms of open-class words; `shapes` guesses those of unlisted ones
    nouns.tsv          WordNet's nouns, behind the taxonomy of kinds.rules

The taxonomy decides for the nouns that it lists, so a tomato is a vegetable. An unknown compound is
read as its last word, unless it may be a likeness ("toy boat"). An unknown word may be any general
noun, a noun that it nearly spells, or one that it ends in. No sense is chosen from context. The
functions here use the built-in facts alone.

Nouns are lower-case singular lemmas, with a space between the words of a compound.
"""

from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path

from groundo.relations.errors import RuleError
from groundo.relations.foreign import function_relation
from groundo.relations.lexicon.facts import Facts
from groundo.relations.lexicon.nouns import Nouns
from groundo.relations.program import Program

RULE_FILES = tuple(
    Path(__file__).with_name(f"{name}.rules")
    for name in ("verbs", "paraphrases", "units", "times", "kinds", "overlaps", "words")
)

POWERS_OF_LENGTH = {"area": (2, Fraction(1)), "volume": (3, Fraction(1, 1000))}
"""Dimensions that are powers of length, and the size of their own unit in meters to that power."""

_EXTENDED_BY = {
    "kind-of": "(kinds GENERAL (NOUN ...))",
    "may-be": "(overlap (NOUN ...))",
    "general-noun": "(general-nouns (NOUN ...))",
    "noun-class": "(kinds CLASS (NOUN ...))",
}


@cache
def _rules() -> Program:
    return Program.from_files(RULE_FILES)


@cache
def _nouns() -> Nouns:
    return Nouns(Facts(_rules()), cached=True)


@lru_cache(maxsize=16384)
def kind_of(specific: str, general: str) -> bool:
    """Whether a `specific` is surely a `general`. A noun is a kind of itself and its synonyms.

    >>> kind_of("tulip", "flower"), kind_of("photo", "picture"), kind_of("girl", "student")
    (True, True, False)
    """
    return _nouns().kind_of(specific, general)


@lru_cache(maxsize=16384)
def may_be(first: str, second: str) -> bool:
    """Whether the nouns could name the same things: false only if they surely differ.

    >>> may_be("girl", "student"), may_be("girl", "boy")
    (True, False)
    """
    return _nouns().may_be(first, second)


def general_noun(noun: str) -> bool:
    """Whether the noun covers several kinds.

    >>> general_noun("fruit"), general_noun("plum")
    (True, False)
    """
    return _nouns().general_noun(noun)


@lru_cache(maxsize=4096)
def noun_classes(noun: str) -> tuple[str, ...]:
    """The broad classes of the noun's main senses.

    >>> noun_classes("chicken")
    ('animal', 'food')
    """
    return tuple(name for (name,) in _nouns().noun_class(noun))


def noun_class(noun: str, name: str) -> bool:
    """Whether `name` is one of `noun_classes(noun)`."""
    return name in noun_classes(noun)


def _noun_class_rows(noun: str) -> list[tuple[str]]:
    return [(name,) for name in noun_classes(noun)]


LEXICON_FUNCTIONS = {
    "kind-of": function_relation(kind_of, inputs=2),
    "may-be": function_relation(may_be, inputs=2),
    "general-noun": function_relation(general_noun, inputs=1),
    "noun-class": function_relation(_noun_class_rows, inputs=1),
}
"""The relations on nouns, as the built-in rule files define them."""


@lru_cache(maxsize=8)
def lexicon_program(more: Program | None = None) -> Program:
    """All the lexicon's rules, and `more`, whose facts about nouns join the built-in taxonomy.

    >>> mine = lexicon_program(Program("(kinds bird (wug))"))
    >>> list(mine.query("(noun-class wug ?class)"))
    [<?class = animal>]
    """
    if more is None:
        return _rules().with_functions(LEXICON_FUNCTIONS).cached()
    for name, instead in _EXTENDED_BY.items():
        for form in more.facts(name):  # it would hide the whole built-in relation
            raise RuleError(f"{name} is computed; write {instead} instead", form.place)
    program = _rules().extend(more)
    return program.with_functions(Nouns(Facts(program)).relations())
