"""Unification on mutable cells, with a trail to undo it, an occurs check and disequality."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from groundo.relations.terms import (
    Cons,
    Features,
    Term,
    Var,
    map_leaves,
    split,
)

Pair = tuple[Term, Term]


class Cell:
    """A variable at run time. While it is unbound, its value is itself."""

    __slots__ = ("value",)

    def __init__(self) -> None:
        self.value: Term = self


class Frozen(NamedTuple):
    """A term taken out of the cells, and the pairs of terms that must never become equal.

    Its variables are numbered in order of appearance, so variants are equal.
    """

    term: Term
    differences: tuple[Pair, ...] = ()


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


def freeze(term: Term, names: dict[Cell, Var]) -> Term:
    """The present value of `term`. Unbound cells become the variables in `names`, or new ones."""
    term = deref(term)
    kind = type(term)
    if kind is tuple:
        return tuple([item if type(item) is str else freeze(item, names) for item in term])
    if kind is Cell:
        return names.get(term) or names.setdefault(term, Var(f"_{len(names)}"))
    if kind is Cons:
        heads, tail = spine(term)
        frozen, tail = freeze(tuple(heads), names), freeze(tail, names)
        if type(tail) is tuple:
            return frozen + tail
        for head in reversed(frozen):
            tail = Cons(head, tail)
        return tail
    return term.map(lambda value: freeze(value, names)) if kind is Features else term


def thaw(term: Term, cells: dict[Var, Term]) -> Term:
    """`term` with its variables replaced as `cells` says, or by new cells."""

    def cell(leaf: Term) -> Term:
        return cells.setdefault(leaf, Cell()) if type(leaf) is Var else leaf

    return map_leaves(cell, term)


def names_in(scope: dict[Var, Term]) -> dict[Cell, Var]:
    """What a clause or a query calls each of its unbound cells."""
    pairs = reversed(scope.items())
    return {cell: name for name, value in pairs if type(cell := deref(value)) is Cell}


def occurs(cell: Cell | None, term: Term) -> bool:
    """Whether the unbound `cell` is in `term`; given None, whether any unbound cell is."""
    stack = [term]
    for item in stack:
        kind = type(item)
        if kind is Cell:
            if item.value is not item:
                stack.append(item.value)
            elif item is cell or cell is None:
                return True
        elif kind is tuple:
            stack += item
        elif kind is Cons:
            stack += item.head, item.tail
        elif kind is Features:
            stack += item.values()
    return False


class Store:
    """The bindings and disequalities of one search.

    Disequalities form a linked list that ends in an unbound cell, so the trail undoes them too.
    """

    __slots__ = ("constraints", "trail")

    def __init__(self) -> None:
        self.trail: list[Cell] = []
        self.constraints = Cell()

    def undo(self, mark: int) -> None:
        """Unbind every cell bound since the trail was `mark` long."""
        trail = self.trail
        while len(trail) > mark:
            cell = trail.pop()
            cell.value = cell

    def bind(self, cell: Cell, value: Term) -> None:
        cell.value = value
        self.trail.append(cell)

    def unify(self, left: Term, right: Term) -> bool:
        """Make two terms equal. After a failure, the caller undoes the bindings made."""
        while True:
            while type(left) is Cell and left.value is not left:
                left = left.value
            while type(right) is Cell and right.value is not right:
                right = right.value
            if left is right:
                return True
            if type(right) is Cell or (type(right) is Cons and type(left) is not Cell):
                left, right = right, left
            kind, other = type(left), type(right)
            if kind is Cell:
                if (other is tuple or other is Cons) and occurs(left, right):
                    return False
                left.value = right
                self.trail.append(left)
                return True
            if kind is tuple:
                return other is tuple and self._unify_lists(left, right)
            if kind is not Cons:
                return bool(left == right)
            if other is Cons:
                head, tail = right.head, right.tail
            elif other is tuple and right and type(right[0]) is not Features:
                head, tail = right[0], right[1:]
            else:
                return False
            if not self.unify(left.head, head):
                return False
            left, right = left.tail, tail

    def _unify_lists(self, left: tuple[Term, ...], right: tuple[Term, ...]) -> bool:
        if (left and type(left[-1]) is Features) or (right and type(right[-1]) is Features):
            (left, ours), (right, theirs) = split(left), split(right)
            return self._unify_lists(left, right) and all(
                self.unify(ours[key], theirs[key]) for key in ours if key in theirs
            )
        if len(left) != len(right):
            return False
        # This is the machine's inner loop, so the cases of a symbol are spelled out.
        for a, b in zip(left, right):  # noqa: B905
            if type(a) is Cell:
                a = a.value
            if type(b) is Cell:
                b = b.value
            if a is b:
                continue
            if type(a) is str and type(b) is str:
                if a != b:
                    return False
            elif type(a) is Cell and a.value is a and type(b) is str:
                a.value = b
                self.trail.append(a)
            elif not self.unify(a, b):
                return False
        return True

    def uncons(self, term: Term) -> Pair | None:
        """The head and tail of a list, which an unbound cell becomes. None if it has none."""
        while type(term) is Cell:
            if term.value is term:
                self.bind(term, Cons(Cell(), Cell()))
            term = term.value
        if type(term) is tuple:
            return (term[0], term[1:]) if term and type(term[0]) is not Features else None
        return (term.head, term.tail) if type(term) is Cons else None

    def _differences(self) -> Iterator[Pair]:
        link = self.constraints
        while link.value is not link:
            left, right, link = link.value
            yield left, right

    def _unifier(self, left: Term, right: Term) -> list[Pair] | None:
        """The bindings that would make two terms equal, or None if none could."""
        mark = len(self.trail)
        unifies = self.unify(left, right)
        bindings = [(cell, cell.value) for cell in self.trail[mark:]]
        self.undo(mark)
        return bindings if unifies else None

    def forbid(self, left: Term, right: Term) -> bool:
        """Require two terms never to unify. False if they already do."""
        bindings = self._unifier(left, right)
        if bindings:
            link = self.constraints
            while link.value is not link:
                link = link.value[2]
            self.bind(link, (left, right, Cell()))
        return bindings != []

    def consistent(self) -> bool:
        """Whether every disequality can still hold."""
        return all(self._unifier(left, right) != [] for left, right in self._differences())

    def freeze(self, term: Term, names: dict[Cell, Var] | None = None) -> Frozen:
        """`term` and the disequalities on its variables.

        One that also involves some other variable can always be met, and is dropped.
        """
        names = {} if names is None else names
        frozen = freeze(term, names)
        differences: dict[Term, None] = {}
        for left, right in self._differences():
            if bindings := self._unifier(left, right):
                wider = dict(names)
                pairs = [_oriented(*freeze(pair, wider)) for pair in bindings]
                if len(wider) == len(names):
                    pairs.sort(key=lambda pair: pair[0].name)
                    differences[pairs[0] if len(pairs) == 1 else (*zip(*pairs, strict=True),)] = (
                        None
                    )
        return Frozen(frozen, tuple(sorted(differences, key=repr)))

    def accept(self, term: Term, answer: Frozen) -> bool:
        """Unify `term` with a fresh copy of `answer`, and take on its disequalities."""
        cells: dict[Var, Cell] = {}
        return self.unify(term, thaw(answer.term, cells)) and all(
            self.forbid(*thaw(pair, cells)) for pair in answer.differences
        )


def _oriented(variable: Var, value: Term) -> Pair:
    """A binding, written the same way whichever of two variables was bound to the other."""
    if type(value) is Var and value.name < variable.name:
        return value, variable
    return variable, value
