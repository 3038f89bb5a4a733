"""Operations on ground terms, for compiled code to call."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from groundo.relations.terms import Cons, Features, Term, Var, has_features, leaves, split

Row = tuple[Term, ...]


class Unground(Exception):
    """The call must run on the machine: a variable would stay unbound, or a list gain features."""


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


def plain_rows(rows: Iterable[Row], session: Any, steps: int = 1) -> Iterator[Row]:
    """The rows of a Python relation, at so many steps each."""
    for row in rows:
        session.spend(steps)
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


def same(left: Term, right: Term) -> bool:
    """Whether ground terms unify, provided that neither would gain features by it."""
    return bool(left == right) or (type(left) is tuple and agree(left, right) and give_up())


def give_up() -> bool:
    """`raise Unground`, as a test."""
    raise Unground


def items(term: Term) -> Row:
    """The positional items of a list. Anything else has none."""
    if type(term) is not tuple:
        return ()
    return term[:-1] if term and type(term[-1]) is Features else term


def contains(term: Term, item: Term) -> bool:
    """Whether `item` unifies with an item of the list `term`."""
    if type(term) is not tuple:
        return False
    if type(item) is tuple and (has_features(item) or has_features(term)):
        return any([same(item, other) for other in term])  # noqa: C419 - any of them may give up
    return item in term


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
    """Whether a call or a fact has this value for a feature, or leaves the feature out."""
    return same(split(term)[1].get(key, value), value)


def lacks(keys: frozenset[str], term: Row) -> bool:
    """Whether a list has some feature that is not one of these."""
    return bool(term) and type(term[-1]) is Features and not keys.issuperset(term[-1])


def integers(low: Term, high: Term, session: Any) -> range:
    """The values of `between`, at one step each."""
    if type(low) is not int or type(high) is not int:
        raise Unground
    session.spend(max(high - low + 1, 0))
    return range(low, high + 1)


def is_between(low: Term, high: Term, value: Term) -> bool:
    if type(low) is not int or type(high) is not int:
        raise Unground
    return type(value) is int and low <= value <= high


def is_absent(atom: Term, term: Term) -> bool:
    if type(atom) is tuple:
        raise Unground
    return atom not in leaves(term, type(atom))


def are_distinct(term: Term) -> bool:
    if has_features(term):
        raise Unground
    return type(term) is tuple and len(set(term)) == len(term)
