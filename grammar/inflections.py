"""Open-class words and their forms, from the tables that ship with lemminflect."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from groundo.relations.word_tables import after, lemminflect_table
from groundo.relations.word_tables import package_file as package_file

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


@lru_cache(maxsize=1 << 10)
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
