"""Phrase rules: clauses over a run of words, written without their positions.

`(--> (NAME ARG ...) ITEM ...)` defines `(NAME ARG ... FROM TO)`, as a definite clause grammar
does. An item is a word, a variable that takes a word, another phrase, or one of these:

    (one-of WORD ...)    any one of the words
    (either ITEM ...)    any one of the items
    (then ITEM ...)      the items in a row
    (maybe ITEM ...)     the items in a row, or nothing
    (at ?place)          no word; the place is that of the next one
    (where GOAL ...)     no word; the goals hold
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from groundo.relations import Program
from groundo.relations.cache import sources
from groundo.relations.clauses import parse_statement
from groundo.relations.sexp import read_file
from groundo.relations.terms import Term, Var

EXPANDER = sources(Path(__file__))
"""What the clauses of a phrase rule depend on, besides its text."""


def phrase_program(paths: Iterable[Path]) -> Program:
    """The clauses and phrase rules of these files. They read `(word FORM FROM TO)`."""
    forms = (form for path in paths for form in read_file(path))
    return Program.from_statements(
        parse_statement(replace(form, term=expanded(form.term))) for form in forms
    )


def expanded(rule: Term) -> Term:
    """A phrase rule as a clause. Any other form stays as it is.

    >>> from groundo.relations.sexp import read, show
    >>> print(show(expanded(read("(--> (half ?x) half (term ?x))"))))
    (<- (half ?x ?@0 ?@2) (word half ?@0 ?@1) (term ?x ?@1 ?@2))
    """
    if rule[0] != "-->":
        return rule
    fresh = (Var(f"@{number}") for number in count())
    start = next(fresh)
    goals, end = _row(rule[2:], start, fresh)
    return ("<-", (*rule[1], start, end), *goals)


def _row(items: Iterable[Term], at: Var, fresh: Iterator[Var]) -> tuple[list[Term], Var]:
    goals: list[Term] = []
    for item in items:
        more, at = _item(item, at, fresh)
        goals += more
    return goals, at


def _item(item: Term, at: Var, fresh: Iterator[Var]) -> tuple[list[Term], Var]:
    name, *rest = item if isinstance(item, tuple) else ("word", item)
    if name == "where":
        return rest, at
    if name == "at":
        return [("=", rest[0], at)], at
    if name == "then":
        return _row(rest, at, fresh)
    end = next(fresh)
    if name == "one-of":
        form = next(fresh)
        return [("word", form, at, end), ("member", form, tuple(rest))], end
    if name in ("either", "maybe"):
        options = rest if name == "either" else [("then", *rest), ("then",)]
        branches = (_item(option, at, fresh) for option in options)
        return [("or", *(("and", *goals, ("=", end, last)) for goals, last in branches))], end
    return [(name, *rest, at, end)], end
