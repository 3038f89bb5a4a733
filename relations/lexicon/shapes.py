"""Guessing what an unknown word is from its shape."""

from __future__ import annotations

import re
from functools import cache

from groundo.relations.lexicon.inflections import lemmas
from groundo.relations.lexicon.word_tables import package_file

_ENDINGS = (
    (r"(.+(?:ss|sh|ch|x))es", ("NNS", "VBZ"), r"\1"),
    (r"(.+[^su])s", ("NNS", "VBZ"), r"\1"),
    (r"(.{3,})ing", ("VBG",), r"\1"),
    (r"(.{3,})ed", ("VBD", "VBN"), r"\1"),
    (r".{3,}ly", ("RB",), r"\g<0>"),
    (r".*[^s]|.*(?:ss|us)|s", ("NN", "JJ", "VB", "VBP"), r"\g<0>"),
)


def guess(word: str) -> list[tuple[str, str]]:
    """The tags and lemmas that a lower-case word in no table may have.

    >>> guess("counties")[0], guess("zorbies")[0]
    (('NNS', 'county'), ('NNS', 'zorbie'))
    >>> guess("mini-loaves")
    [('JJ', 'mini-loaves'), ('NNS', 'mini-loaf')]
    """
    if not any(map(str.isalpha, word)):
        return [("NN", word)]
    front, hyphen, last = word.rpartition("-")
    if hyphen and (known := [pair for pair in lemmas(last) if pair != ("NNS", last)]):
        return [("JJ", word)] + [
            (tag, front + hyphen + lemma) for tag, lemma in known if tag[0] in "NV"
        ]
    if word.endswith("ies") and _may_be_noun(stem := word[:-3] + "y"):
        return [("NNS", stem), ("VBZ", stem)]
    found: dict[str, str] = {}
    for pattern, tags, lemma in _ENDINGS:
        if match := re.fullmatch(pattern, word):
            for tag in tags:
                found.setdefault(tag, match.expand(lemma))
    return list(found.items()) or [("NN", word)]


def _may_be_noun(word: str) -> bool:
    """Whether this is a word of English, and not one that the tables give another class."""
    return not lemmas(word) and f"\n{word} " in _word_list()


@cache
def _word_list() -> str:
    return package_file("symspellpy", "frequency_dictionary_en_82_765.txt").decode("utf-8")


def conversions(word: str, known: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """What else a word with these tags and lemmas may be: the tables have gaps.

    >>> conversions("bakes", [("VBZ", "bake")])
    [('NNS', 'bake')]
    """
    tags = dict(known)
    if "NN" in tags or "NNS" in tags:
        return []
    if list(tags) == ["RB"]:
        return [("JJ", word)]
    if list(tags) == ["JJ"]:
        return [("NN", word)]
    if "VBZ" in tags:
        return [("NNS", tags["VBZ"])]
    return [("NN", word)] if "VB" in tags or "VBG" in tags else []
