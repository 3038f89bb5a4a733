"""The relations about words that rules may call. Words are in lower case, unless said otherwise."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from groundo.grammar.correction.charts import words_of
from groundo.grammar.correction.lexical.classes import class_doubt
from groundo.grammar.correction.lexical.dictionary import dictionary
from groundo.grammar.correction.lexical.frequencies import friction, pair_count, word_counts
from groundo.grammar.correction.lexical.sounds import first_sound
from groundo.grammar.costs import BIT
from groundo.grammar.grammar import english
from groundo.relations.foreign import FunctionRelation, function_relation
from groundo.relations.lexicon.inflections import lemmas, paradigm
from groundo.relations.lexicon.vocabulary import vocabulary
from groundo.relations.terms import Term

PREDICATES: dict[str, FunctionRelation] = {}


def _relation(function: Callable[..., Any]) -> Callable[..., Any]:
    name = function.__name__.replace("_", "-")
    PREDICATES[name] = function_relation(function, inputs=function.__code__.co_argcount)
    return function


def _first(value: Term) -> str:
    """The first word of a word, a list of words or a tree."""
    if isinstance(value, tuple) and value and all(isinstance(word, str) for word in value):
        return str(value[value[0] in english().signature.carried and len(value) == 2])
    return next(iter(words_of(value)), "")


@_relation
def vowel_sound(word: Term) -> bool:
    """`(vowel-sound ?word)`: the word, as it is written, surely begins with a vowel sound."""
    return first_sound(_first(word)) == "vowel"


@_relation
def consonant_sound(word: Term) -> bool:
    """`(consonant-sound ?word)`: it surely begins with a consonant sound."""
    return first_sound(_first(word)) == "consonant"


@_relation
def word_tag(word: Term) -> list[tuple[str, str]]:
    """`(word-tag ?word ?tag ?lemma)`: a Penn tag that the word is known to have."""
    if not isinstance(word, str):
        return []
    closed = [(entry.tag, entry.lemma) for entry in vocabulary().entries.get(word, ())]
    listed = [] if vocabulary().is_function_word(word) else lemmas(word)
    return list(dict.fromkeys(closed + [(t, m) for t, m in listed if (t, m) != ("NNS", word)]))


@_relation
def usual_tag(word: Term, tag: Term) -> bool:
    """`(usual-tag ?word ?tag)`: the word's company in a large corpus does not belie the tag."""
    return isinstance(word, str) and class_doubt(word, tag) <= BIT


@_relation
def word_form(lemma: Term, tag: Term) -> list[tuple[str]]:
    """`(word-form ?lemma ?tag ?word)`: the usual spelling of a form of a lemma."""
    forms = paradigm(lemma).get(tag, ()) if isinstance(lemma, str) else ()
    if tag == "NNS":
        forms = tuple(form for form in forms if form != lemma)
    counted = [form for form in forms if form in word_counts()]
    return [(form,) for form in counted[:1]]


@_relation
def frequency(word: Term) -> list[tuple[int]]:
    """`(frequency ?word ?n)`: the word is about `n` of every billion."""
    return [(word_counts().get(word, 0) // 540,)]


@_relation
def pair_frequency(first: Term, second: Term) -> list[tuple[int]]:
    """`(pair-frequency ?first ?second ?n)`: so is the pair. It is 0 below about 240."""
    return [(pair_count(first, second) // 540,)]


@_relation
def attraction(first: Term, second: Term) -> list[tuple[int]]:
    """`(attraction ?first ?second ?bits)`: how much commoner the pair is than by chance."""
    both = isinstance(first, str) and isinstance(second, str)
    return [(-friction(first, second) // BIT if both else 0,)]


@_relation
def word_list(name: Term, word: Term) -> bool:
    """`(word-list ?name ?word)`: the word is in one of the grammar's lists, such as `mass`."""
    return word in vocabulary().lists.get(name, ())


@_relation
def verb_frame(lemma: Term) -> list[tuple[str]]:
    """`(verb-frame ?lemma ?frame)`: the verb takes this kind of complement."""
    return [(frame,) for frame in vocabulary().frames.get(lemma, ())]


@_relation
def noun_class(noun: Term) -> list[tuple[str]]:
    """`(noun-class ?noun ?class)`: a broad class of the noun, such as `person` or `food`."""
    from groundo.relations.lexicon import noun_classes  # WordNet is slow to load

    return [(name,) for name in noun_classes(noun)] if isinstance(noun, str) else []


@_relation
def known_word(word: Term) -> bool:
    """`(known-word ?word)`: the dictionary has it."""
    return isinstance(word, str) and word in dictionary()


@_relation
def proper_name(word: Term) -> Iterator[tuple[str]]:
    """`(proper-name ?word ?name)`: the word is only ever a name, and is written so."""
    if word in dictionary().names:
        yield (dictionary().names[word],)


@_relation
def capitalize(word: Term) -> list[tuple[str]]:
    """`(capitalize ?word ?capitalized)`"""
    return [(word[:1].upper() + word[1:],)] if isinstance(word, str) else []


@_relation
def letter_case(text: Term) -> list[tuple[str]]:
    """`(letter-case ?text ?case)`: a word of Latin letters is `lower`, `title` or `other`."""
    if not (isinstance(text, str) and text.isascii() and text.replace("-", "").isalpha()):
        return []
    return [("lower" if text.islower() else "title" if text == text.capitalize() else "other",)]


@_relation
def word_length(word: Term) -> list[tuple[int]]:
    """`(word-length ?word ?letters)`"""
    return [(len(word),)] if isinstance(word, str) else []


@_relation
def ends_with(word: Term, ending: Term) -> bool:
    """`(ends-with ?word ?ending)`"""
    return isinstance(word, str) and word.endswith(str(ending))


@_relation
def without_ending(word: Term, ending: Term) -> list[tuple[str]]:
    """`(without-ending ?word ?ending ?stem)`"""
    return [(word.removesuffix(str(ending)),)] if ends_with(word, ending) else []


@_relation
def join_words(first: Term, second: Term) -> list[tuple[str]]:
    """`(join-words ?first ?second ?both)`: the two, with nothing between."""
    return [(f"{first}{second}",)]


@_relation
def numeral_value(word: Term) -> list[tuple[int]]:
    """`(numeral-value ?word ?n)`: the word is the digits of a whole number."""
    digits = isinstance(word, str) and word.isascii() and word.isdigit() and len(word) < 10
    return [(int(word),)] if digits else []
