"""Constants that stand in for constrained variables while a proof is sought.

What holds of a new symbol holds of any that the constraints allow. With one in its place, a call
that could be searched for ever is as finite as a ground one.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from groundo.relations.engine.cells import Cell
from groundo.relations.engine.constraints.network import ANY, SYMBOL
from groundo.relations.engine.constraints.store import Store
from groundo.relations.sexp import show
from groundo.relations.terms import Term, Var, map_leaves

_MARK = "\0?"


@dataclass(frozen=True)
class _Anything:
    """A constant of no type."""

    name: str


@contextmanager
def pinned(store: Store, term: Term, names: Mapping[Cell, Var]) -> Iterator[None]:
    """For a while, each constrained cell of a term that is not a number holds a new constant."""
    mark, found = len(store.trail), list(store.leaves(term, with_more=False))
    taken = {it.name for it in map(_variable, found) if type(it) is Var}
    for cell in found:
        if type(cell) is Cell and cell.value is cell and cell.limits:
            name = names[cell].name if cell in names else "_"
            while name in taken:
                name += "′"
            if cell.limits.kinds in (SYMBOL, ANY):
                taken.add(name)
                store.bind(cell, _MARK + name if cell.limits.kinds == SYMBOL else _Anything(name))
    yield
    store.undo(mark)


def unpinned(term: Term) -> Term:
    """A term with its variables back."""
    return map_leaves(_variable, term)


def shown(term: Term) -> str:
    return show(unpinned(term))


def _variable(leaf: Term) -> Term:
    if type(leaf) is str and leaf.startswith(_MARK):
        return Var(leaf.removeprefix(_MARK))
    return Var(leaf.name) if type(leaf) is _Anything else leaf
