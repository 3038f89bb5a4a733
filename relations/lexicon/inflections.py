"""Open-class words and their forms, from the tables that ship with lemminflect."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from groundo.relations.lexicon.word_tables import after, lemminflect_table

_COLUMNS = {
    "noun": (("NN",), ("NNS",)),
    "verb": (("VB", "VBP"), ("VBD",), ("VBN",), ("VBG",), ("VBZ",)),
    "adj": (("JJ",), ("JJR",), ("JJS",)),
    "adv": (("RB",), ("RBR",), ("RBS",)),
}
_ERRATA = {"run": {"VBN": ("run",)}}


def _rows(name: str, word: str) -> Iterator[list[str]]:
    return (f"{word},{row}".split(",")[1:] for row in after(lemminflect_table(name), f"{word},"))


@lru_cache(maxsize=1 << 14)
def paradigm(lemma: str) -> dict[str, tuple[str, ...]]:
    """The spellings of a lemma for each Penn tag, the usual one first. Do not alter the result.

    >>> paradigm("eat")["VBN"]
    ('eaten',)
    """
    forms: dict[str, tuple[str, ...]] = {}
    for part, *cells in _rows("infl", lemma):
        for tags, cell in zip(_COLUMNS.get(part, ()), [lemma, *cells], strict=False):
            if cell:
                forms.update(dict.fromkeys(tags, tuple(cell.split("/"))))
    if "VBD" in forms:
        regular = [form for form in forms["VBD"] if form.endswith("ed")]
        forms["VBN"] = tuple(dict.fromkeys([*forms.get("VBN", forms["VBD"]), *regular]))
    return forms | _ERRATA.get(lemma, {})


def lemmas(word: str) -> list[tuple[str, str]]:
    """Each Penn tag that a word may have, with its lemma under that tag.

    >>> lemmas("geese")
    [('NNS', 'goose')]
    """
    return list(_lemmas(word))


@lru_cache(maxsize=1 << 13)
def _lemmas(word: str) -> tuple[tuple[str, str], ...]:
    found: dict[str, str] = {}
    for part, cell in _rows("lemma", word):
        # Of two lemmas, one in -f is meant by a plural in -ves: "leaves" is from "leaf".
        for lemma in sorted(cell.split("/"), key=lambda lemma: not lemma.endswith("f")):
            for tags in _COLUMNS.get(part, ()):
                for tag in tags:
                    if word in paradigm(lemma).get(tag, ()):
                        found.setdefault(tag, lemma)
    return tuple(found.items())


def verb_forms(lemma: str) -> tuple[str, ...]:
    """A verb and its inflections, which are regular if the tables lack it. In a phrasal verb, the
    first word is inflected.

    >>> verb_forms("give away")
    ('give away', 'gave away', 'given away', 'giving away', 'gives away')
    """
    head, space, particle = lemma.partition(" ")
    listed = [form for tag, forms in paradigm(head).items() if tag[0] == "V" for form in forms]
    forms = (head, *(listed or _regular(head)))
    return tuple(dict.fromkeys(form + space + particle for form in forms))


def singulars(word: str) -> tuple[str, ...]:
    """The nouns of which a word may be the plural. They are guessed if the tables lack it.

    >>> singulars("feet"), singulars("wugs"), singulars("foot")
    (('foot',), ('wug',), ())
    """
    if listed := [lemma for tag, lemma in _lemmas(word) if tag.startswith("N")]:
        return tuple(lemma for lemma in dict.fromkeys(listed) if lemma != word)
    guesses = (word[:-1], word[:-2], word[:-3] + "y")
    return tuple(guess for guess in guesses if len(guess) > 1 and _with_s(guess) == word)


def _with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _regular(verb: str) -> list[str]:
    stem = verb.removesuffix("e")
    if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", verb):
        stem += verb[-1]
    past = verb[:-1] + "ied" if re.search("[^aeiou]y$", verb) else stem + "ed"
    return [past, (verb if verb.endswith("ee") else stem) + "ing", _with_s(verb)]
