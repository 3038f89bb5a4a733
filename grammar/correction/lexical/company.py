"""The facts of `company.rules`."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from groundo.relations.sexp import read_file


@cache
def _facts(name: str) -> dict[str, list[str]]:
    terms = (form.term for form in read_file(Path(__file__).with_name("company.rules")))
    return {key: words for kind, key, *words in terms if kind == name}


def company(place: str) -> list[str]:
    """The words that mark a class by standing in a place, such as `before-noun`."""
    return _facts("company")[place]


def counted_as(token: str) -> str:
    """The word under which a token is counted: itself, unless it is a part of a contraction.

    >>> counted_as("n't"), counted_as("net")
    ('not', 'net')
    """
    return words[0] if (words := _facts("counted-as").get(token)) else token
