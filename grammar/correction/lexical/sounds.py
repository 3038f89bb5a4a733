"""Whether a word begins with a vowel sound, by the patterns of `sounds.rules`."""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from pathlib import Path

from groundo.relations.sexp import read_file


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    forms = read_file(Path(__file__).with_name("sounds.rules"))
    return [(re.compile(pattern), form.term[0]) for form in forms for pattern in form.term[1:]]


def first_sound(word: str) -> str:
    """`vowel` or `consonant`; or `either`, where speakers differ or the spelling does not tell.

    >>> [first_sound(word) for word in ("hour", "unit", "FTP", "SQL")]
    ['vowel', 'consonant', 'vowel', 'either']
    """
    word = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    if not re.match(r"[A-Z][A-Z0-9]", word):
        word = word.lower()
    return next((sound for pattern, sound in _patterns() if pattern.match(word)), "either")
