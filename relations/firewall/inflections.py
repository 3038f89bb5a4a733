"""The inflections of a word, from lemminflect's tables."""

import re
from functools import cache

from groundo.relations.firewall.words import AUXILIARIES
from groundo.relations.word_tables import after, lemminflect_table, package_file


def verb_forms(lemma: str) -> tuple[str, ...]:
    """A verb and its inflections. Of a phrasal verb, the first word is inflected.

    >>> verb_forms("give away")
    ('give away', 'gave away', 'given away', 'giving away', 'gives away')
    """
    head, space, particle = lemma.partition(" ")
    forms = AUXILIARIES[head] if head in AUXILIARIES else _listed(head, "verb") or _regular(head)
    return tuple(dict.fromkeys(form + space + particle for form in (head, *forms)))


def are_forms_of_one_noun(first: str, second: str) -> bool:
    """Whether two nouns differ in number at most."""
    return any(
        plural == singular or plural in (_with_s(singular), *_listed(singular, "noun"))
        for singular, plural in ((first, second), (second, first))
    )


def _listed(word: str, category: str) -> list[str]:
    rows = list(after(lemminflect_table("infl"), f"{word},{category},"))
    return re.findall("[^,/]+", ",".join(rows and rows + _overrides().get((word, category), [])))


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


@cache
def _overrides() -> dict[tuple[str, str], list[str]]:
    forms: dict[tuple[str, str], list[str]] = {}
    for line in (
        package_file("lemminflect", "resources", "infl_overrides.csv").decode().splitlines()
    ):
        if line.count(",") == 2 and not line.startswith("#"):
            lemma, tag, form = line.split(",")
            forms.setdefault((lemma, "verb" if tag.startswith("V") else "noun"), []).append(form)
    return forms
