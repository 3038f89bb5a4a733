"""Answers as JSON and as text for a person."""

from __future__ import annotations

from typing import Any

from groundo.relations import Answer, Features
from groundo.relations.sexp import show
from groundo.relations.terms import Cons, Term, split

WAITING = "(constraints)"
"""A key that no variable can have as its name."""

WIDTH = 160
"""A value that would be longer than this is shortened."""


def answer_json(answer: Answer) -> dict[str, Any]:
    """Each variable's name and value, and what those that are unbound must still meet.

    Pairs that must stay different are under `!=`, and any other constraints under `WAITING`.

    >>> from groundo.relations import Program
    >>> answer_json(next(Program().query("(= ?x (pie 3/4 :with (cream)))")))
    {'x': ['pie', '3/4', {'with': ['cream']}]}
    """
    row = {name: _json(value) for name, value in answer.bindings}
    for constraint in answer.constraints:
        if constraint[0] == "!=":
            row.setdefault("!=", []).append(_json(constraint[1:]))
        else:
            row.setdefault(WAITING, []).append(_json(constraint))
    return row


def _json(term: Term) -> Any:
    if type(term) is tuple:
        return [_json(item) for item in term]
    if type(term) is Features:
        return {key: _json(value) for key, value in term.items()}
    return term if type(term) is str else show(term)


def answer_text(answer: Answer, *, full: bool = False) -> str:
    """An answer on one line, with long values shortened unless it is wanted in `full`."""
    bindings = [(name, value if full else shortened(value)) for name, value in answer.bindings]
    return str(Answer(tuple(bindings), answer.constraints))


def shortened(term: Term) -> Term:
    """`term`, with `...` for as few of its later and deeper parts as make it fit a line.

    >>> show(shortened(tuple(range(100))))
    '(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 ...)'
    """
    short = term
    for room in (20, 12, 8, 6, 5, 4, 3, 2):
        if len(show(short)) <= WIDTH:
            break
        short = _cut(term, room, room)
    return short


def _cut(term: Term, depth: int, length: int) -> Term:
    if type(term) is str and len(term) > 8 * length:
        return term[: 8 * length] + "..."
    if type(term) not in (tuple, Cons):
        return term
    if not depth:
        return "..."
    if type(term) is Cons:
        return Cons(_cut(term.head, depth - 1, length), _cut(term.tail, depth - 1, length))
    items, features = split(term)
    kept = [_cut(item, depth - 1, length) for item in items[:length]]
    kept += ["..."] if len(items) > length else []
    return (*kept, features.map(lambda value: _cut(value, depth - 1, length)))
