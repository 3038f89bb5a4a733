"""The word edits between two texts, each with a category that follows from its form alone.

The corrector's edits and the references' edits are found and classed in the same way, so that
recall, too, can be given by category.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import NamedTuple

from groundo.grammar.correction.lexical.dictionary import dictionary
from groundo.grammar.correction.predicates import word_tag
from groundo.relations.sexp import read_file

_WORDS = Path(__file__).with_name("edits.rules")


class WordEdit(NamedTuple):
    """Replace the tokens from `start` up to `end` with `words`."""

    start: int
    end: int
    words: tuple[str, ...]


def tokens(text: str) -> list[re.Match[str]]:
    """Words and single marks of punctuation. Spacing and the shape of apostrophes do not count."""
    return list(re.finditer(r"\w+|[^\w\s]", text.replace("’", "'")))


def word_edits(source: str, target: str) -> set[WordEdit]:
    """What turns `source` into `target`. A replacement of equal length counts word by word.

    >>> sorted(word_edits("He go to the home", "He goes home!"))
    [WordEdit(start=1, end=4, words=('goes',)), WordEdit(start=5, end=5, words=('!',))]
    """
    old, new = ([token[0] for token in tokens(text)] for text in (source, target))
    edits = set()
    for action, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if action == "replace" and j - i == m - k:
            edits |= {WordEdit(i + n, i + n + 1, (new[k + n],)) for n in range(j - i)}
        elif action != "equal":
            edits.add(WordEdit(i, j, tuple(new[k:m])))
    return edits


def category(old: Sequence[str], new: Sequence[str]) -> str:
    """The kind of change from the words `old` to the words `new`.

    >>> category(["go"], ["went"]), category([], ["the"]), category(["freind"], ["friend"])
    ('inflection', 'article', 'spelling')
    """
    old, new = [word.lower() for word in old], [word.lower() for word in new]
    changed = {*old, *new}
    if not any(word.isalnum() for word in changed):
        return "punctuation"
    if "".join(old) == "".join(new):
        return "case" if old == new else "spacing"
    if changed <= _listed("article"):
        return "article"
    if changed <= _listed("preposition"):
        return "preposition"
    if sorted(old) == sorted(new):
        return "word order"
    if len(old) == len(new) == 1:
        if _lemmas(old[0]) & _lemmas(new[0]):
            return "inflection"
        alike = SequenceMatcher(None, old[0], new[0]).ratio() > 0.6
        return "spelling" if alike and not _lemmas(old[0]) else "word choice"
    return "rewording" if old and new else "missing word" if new else "extra word"


def cause(old: Sequence[str], new: Sequence[str]) -> str:
    """A finer kind than `category`, which says what a rule would have to find.

    >>> cause([], [","]), cause(["the"], []), cause(["dog"], ["dogs"]), cause(["ran"], ["runs"])
    ('missing comma', 'extra article', 'noun number', 'verb tense or form')
    """
    kind = category(old, new)
    old, new = [word.lower() for word in old], [word.lower() for word in new]
    action = "wrong" if old and new else "missing" if new else "extra"
    if kind == "punctuation":
        return f"{action} {'comma' if {*old, *new} == {','} else kind}"
    if kind in ("article", "preposition"):
        return f"{action} {kind}"
    if kind == "inflection":
        return _inflection(old[0], new[0])
    if kind in ("spelling", "word choice") and len(old) == 1:
        return "word choice" if old[0] in dictionary() else "spelling"
    return kind


def _inflection(old: str, new: str) -> str:
    changes = {(a, b) for a, one in word_tag(old) for b, other in word_tag(new) if one == other}
    for name, tags in (("noun number", ("NN", "NNS")), ("verb agreement", ("VBP", "VBZ"))):
        if tags in changes or tags[::-1] in changes:
            return name
    if {old, new} == {"was", "were"}:
        return "verb agreement"
    verbal = any(tag[0] in "VM" for change in changes for tag in change)
    return "verb tense or form" if verbal else "other inflection"


def _lemmas(word: str) -> set[str]:
    return {lemma for _, lemma in word_tag(word)}


@cache
def _listed(name: str) -> set[str]:
    return {word for form in read_file(_WORDS) if form.term[1] == name for word in form.term[2]}
