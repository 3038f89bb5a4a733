"""Variables at run time, and the ways between terms that hold them and plain terms.

Any list may gain features when it is unified. Most searches never see that happen, and leave
lists as they are written. In one that does, each list that a variable holds is *opened*: its
features end, under the key `MORE`, in a cell that stands for those still to come.
"""

from __future__ import annotations

from typing import Any

from groundo.relations.terms import Cons, Features, Term, Var, split

MORE = ""
"""The key of an opened list's further features. No rule can write it."""


class Cell:
    """A variable. While it is unbound its value is itself, and `limits` are its constraints."""

    __slots__ = ("limits", "value")

    def __init__(self) -> None:
        self.value: Term = self
        self.limits: Any = None


def deref(term: Term) -> Term:
    while type(term) is Cell and term.value is not term:
        term = term.value
    return term


def spine(term: Term) -> tuple[list[Term], Term]:
    """The items of a list, and how it ends: an empty list (with any features), or else a tail."""
    heads = []
    while type(term := deref(term)) is Cons:
        heads.append(term.head)
        term = term.tail
    if type(term) is tuple:
        positional = split(term)[0]
        return [*heads, *positional], term[len(positional) :]
    return heads, term


def chain(items: list[Term], tail: Term) -> Term:
    """The list that begins with `items` and goes on as `tail`."""
    if type(tail := deref(tail)) is tuple:
        return (*items, *tail)
    for item in reversed(items):
        tail = Cons(item, tail)
    return tail


def opened(term: Term) -> Term:
    """`term`, with room in each of its lists for more features."""
    kind = type(term)
    if kind is tuple:
        positional, features = split(term)
        if MORE in features:
            return term
        return (*map(opened, positional), Features({**features.map(opened), MORE: Cell()}))
    if kind is Cons:
        heads, tail = spine(term)
        return chain(list(map(opened, heads)), opened(tail))
    return term.map(opened) if kind is Features else term


def gathered(features: Features) -> tuple[dict[str, Term], Cell | None]:
    """All the features that a list has so far and, if it is opened, the cell for any more."""
    found = dict(features.items())
    while type(more := deref(found.pop(MORE, None))) is Features:
        found.update(more.items())
    return found, more


def freeze(term: Term, names: dict[Cell, Var], keep_open: bool = False) -> Term:
    """The present value of `term`. Unbound cells become the variables in `names`, or new ones."""
    while (kind := type(term)) is Cell:
        if term.value is term:
            return names.get(term) or names.setdefault(term, Var(f"_{len(names)}"))
        term = term.value
    if kind is tuple:
        items = [item if type(item) is str else freeze(item, names, keep_open) for item in term]
        if items and type(items[-1]) is Features and not items[-1] and term[-1]:
            items.pop()
        return tuple(items)
    if kind is Cons:
        heads, tail = spine(term)
        return chain([freeze(h, names, keep_open) for h in heads], freeze(tail, names, keep_open))
    if kind is Features:
        found, more = gathered(term)
        found |= {MORE: more} if more and keep_open else {}
        return Features({key: freeze(found[key], names, keep_open) for key in sorted(found)})
    return term


def thaw(term: Term, cells: dict[Var, Term]) -> Term:
    """`term` with its variables replaced as `cells` says, or by new cells."""
    kind = type(term)
    if kind is tuple:
        return tuple([item if type(item) is str else thaw(item, cells) for item in term])
    if kind is Var:
        return cells[term] if term in cells else cells.setdefault(term, Cell())
    if kind is Cons:
        heads, tail = spine(term)
        return chain([thaw(head, cells) for head in heads], thaw(tail, cells))
    return term.map(lambda value: thaw(value, cells)) if kind is Features else term


def names_in(scope: dict[Var, Term]) -> dict[Cell, Var]:
    """What a clause or a query calls each of its unbound cells."""
    pairs = reversed(scope.items())
    return {cell: name for name, value in pairs if type(cell := deref(value)) is Cell}
