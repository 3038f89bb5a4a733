"""Operations on ground terms, for compiled code to call."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from groundo.relations.terms import Cons, Features, Term, Var, split

Row = tuple[Term, ...]


class Unground(Exception):
    """Compiled code met a term with variables in it, so the call must run on the machine."""


def is_plain(term: Term) -> bool:
    """Whether compiled code can hold `term`: it has no variable and no improper list."""
    kind = type(term)
    if kind is tuple:
        for item in term:
            if type(item) is not str and type(item) is not int and not is_plain(item):
                return False
        return True
    if kind is Features:
        return all(map(is_plain, term.values()))
    return kind is not Var and kind is not Cons


def plain_rows(rows: Iterable[Row], session: Any) -> Iterator[Row]:
    """The rows of a Python relation, at one step each."""
    for row in rows:
        session.spend(1)
        if not is_plain(row):
            raise Unground
        yield row


def agree(left: Term, right: Term) -> bool:
    """Whether ground terms unify: they are equal, but for features that one of them leaves out."""
    if type(left) is not tuple or type(right) is not tuple:
        return bool(left == right)
    if (left and type(left[-1]) is Features) or (right and type(right[-1]) is Features):
        (left, ours), (right, theirs) = split(left), split(right)
        if not all(agree(ours[key], theirs[key]) for key in ours if key in theirs):
            return False
    if len(left) != len(right):
        return False
    for a, b in zip(left, right, strict=True):
        if a != b and not (type(a) is tuple and agree(a, b)):
            return False
    return True


def items(term: Term) -> Row:
    """The positional items of a list. Anything else has none."""
    if type(term) is not tuple:
        return ()
    return term[:-1] if term and type(term[-1]) is Features else term


def contains(term: Term, item: Term) -> bool:
    """Whether `item` unifies with an item of the list `term`."""
    if type(term) is not tuple:
        return False
    return item in term or (type(item) is tuple and any(agree(item, other) for other in term))


def listed(tail: Term) -> Row:
    """`tail`, which compiled code is about to put items in front of."""
    if type(tail) is not tuple:
        raise Unground
    return tail


def splits(term: Term) -> list[tuple[Row, Row]]:
    """Every way to cut a list in two."""
    return [(term[:cut], term[cut:]) for cut in range(len(items(listed(term))) + 1)]


def feature(term: Row, key: str) -> Term:
    """A feature of a list. One that is left out would leave a variable unbound."""
    if term and type(term[-1]) is Features and key in term[-1]:
        return term[-1][key]
    raise Unground


def allows(term: Row, key: str, value: Term) -> bool:
    """Whether a list has this value for a feature, or leaves the feature out."""
    return agree(split(term)[1].get(key, value), value)
