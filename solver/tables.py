"""The entries of a price list, a timetable or a small table: each is a name and its value."""

from __future__ import annotations

import re
from collections.abc import Iterator

from groundo.arithmetic.lexeme import Span
from groundo.relations.lexicon.vocabulary import vocabulary

Entry = tuple[Span, Span]

_MOST_NAME_WORDS = 4
_MONEY = r"(?:[$£€₹¥]|Rs\.?) ?\d+(?:,\d+)*(?:\.\d+)?|\d+(?:\.\d+)? ?(?:p|c|¢|cents)"
_TIME = r"\d\d?:\d\d(?: ?[ap]m)?"
_AMOUNT = r"\d+(?:,\d+)*(?:\.\d+)?(?: ?(?:°[CF]|[a-z]+))?"
_LINE = re.compile(
    r"^[ \t]*+(?P<name>[^\W\d_][^\d\n$£€₹¥:]{0,60}?(?:\d(?=:\s))?)(?P<gap>[ \t]*+[-:–.]*+[ \t]*+)"
    rf"(?P<value>(?P<price>{_MONEY})(?: per [a-z]+)?|{_TIME}|{_AMOUNT})(?: each)?[ \t\r]*$",
    re.MULTILINE,
)
_NAME = r"[^\W\d_]{1,30}(?: [^\W\d_]{1,30})?"
_PRICED = re.compile(rf"(?P<name>{_NAME}) (?P<value>{_MONEY})")
_RUN = re.compile(
    rf"(?:^[ \t]*+|(?<=: ))(?:{_NAME} (?:{_MONEY}), ){{2,20}}{_NAME} (?:{_MONEY})"
    r"(?=\.?(?:\s+[A-Z]|$))",
    re.MULTILINE,
)


def entries(prose: str) -> list[Entry]:
    """The names and values of a text's table, whether it has a line each or runs on.

    >>> text = "Pen: $2\\nInk pot: $5"
    >>> [(text[slice(*name)], text[slice(*value)]) for name, value in entries(text)]
    [('Pen', '$2'), ('Ink pot', '$5')]
    """
    found = [line for line in _LINE.finditer(prose) if _is_entry(line)] or list(_run(prose))
    return [(it.span("name"), it.span("value")) for it in found] if len(found) > 1 else []


def _is_entry(line: re.Match[str]) -> bool:
    """Prose that is wrapped after a numeral is none: its words make a clause, and no name."""
    words = line["name"].split()
    named = len(line["gap"]) > 1 or line["name"].istitle()
    return len(words) <= _MOST_NAME_WORDS and bool(line["price"] or (named and _is_name(words)))


def _run(prose: str) -> Iterator[re.Match[str]]:
    if run := _RUN.search(prose):
        priced = list(_PRICED.finditer(prose, *run.span()))
        if all(_is_name(it["name"].split()) for it in priced):
            yield from priced


def _is_name(words: list[str]) -> bool:
    return not vocabulary().is_function_word(words[-1].lower())
