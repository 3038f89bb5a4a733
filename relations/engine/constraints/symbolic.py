"""Constraints on the shape of terms: `!=`, `absent` and `distinct`."""

from __future__ import annotations

from itertools import combinations

from groundo.relations.engine.cells import Cell, deref, spine
from groundo.relations.engine.constraints.network import (
    ANY,
    FREE,
    KINDS,
    OTHER,
    Constraint,
    Network,
    domain_of,
    is_finite,
)
from groundo.relations.engine.unification import Merges, Pair
from groundo.relations.terms import Cons, Features, Term

_LISTS = (tuple, Cons)
_COUNTABLE = 256
"""The largest domain whose values `distinct` counts."""


class Differ(Constraint):
    """Two terms never unify. It watches one of the bindings that would make them equal.

    Lists that lack only each other's features might still gain some that clash. If it is `patient`
    it waits for that too, and fails only when an answer is taken.
    """

    __slots__ = ("left", "patient", "right")
    lasting = False

    def __init__(self, left: Term, right: Term, patient: bool = False) -> None:
        self.left, self.right, self.patient = left, right, patient

    def revise(self, network: Network) -> bool:
        return forbid(network, self.left, self.right, self.patient)

    def unifier(self, network: Network) -> list[Pair] | None:
        """The bindings that would break it, or None if none could."""
        bindings = _unifier(network, self.left, self.right)
        return bindings if bindings and all(_fits(*pair) for pair in bindings) else None

    def residue(self, network: Network) -> Term:
        bindings = [it for it in self.unifier(network) or () if type(it[1]) is not Features]
        if not bindings:
            return None
        return ("!=", *(bindings[0] if len(bindings) == 1 else zip(*bindings, strict=True)))


def forbid(network: Network, left: Term, right: Term, patient: bool = False) -> bool:
    """Require two terms never to unify. False if they already do."""
    left, right = deref(left), deref(right)
    if type(left) in KINDS and type(right) in KINDS:
        return bool(left != right)
    bindings = _unifier(network, left, right)
    if not bindings:
        if bindings is not None and patient and type(left) in _LISTS and not network.merging:
            raise Merges
        return bindings is None
    if more := [cell for cell, value in bindings if type(value) is Features]:
        constraint = Differ(left, right, patient)
        for cell in dict.fromkeys(it for it in network.leaves(tuple(bindings)) if type(it) is Cell):
            if not any(_is_same(it, constraint) for it in (cell.limits or FREE).watchers):
                network.watch(cell, constraint)
        return patient or len(more) < len(bindings)
    cell, value = bindings[0]
    if len(bindings) > 1:
        constraint = Differ(tuple(it for it, _ in bindings), tuple(it for _, it in bindings))
    elif type(value) is int and (domain := domain_of(cell)):
        return network.narrow(cell, domain.without(value))
    else:
        constraint = Differ(cell, value)
    if network.merging or patient:  # What else the lists hold may come to differ.
        constraint = Differ(left, right, patient)
    network.watch(cell, constraint)
    if type(value) is Cell:
        network.watch(value, constraint)
    return True


def _is_same(other: Constraint, differ: Differ) -> bool:
    return type(other) is Differ and other.left is differ.left and other.right is differ.right


def _unifier(network: Network, left: Term, right: Term) -> list[Pair] | None:
    mark = len(network.trail)
    unifies = network.unify(left, right)
    bindings = [(cell, cell.value) for cell in network.trail[mark:]]
    network.undo(mark)
    return bindings if unifies else None


def _fits(cell: Cell, value: Term) -> bool:
    """Whether the type, domain and absent atoms of an unbound cell allow it this value."""
    if (limits := cell.limits) is None:
        return True
    if type(value) is Cell:
        return bool(limits.kinds & (value.limits.kinds if value.limits else ANY))
    if not limits.kinds & KINDS.get(type(value), OTHER):
        return False
    if any(type(it) is Absent and deref(it.atom) == value for it in limits.watchers):
        return False
    return not limits.domain or limits.domain.has(value)


class Absent(Constraint):
    """An atom never occurs in what a cell comes to hold."""

    __slots__ = ("atom", "cell")
    lasting = False

    def __init__(self, atom: Term, cell: Cell) -> None:
        self.atom, self.cell = atom, cell

    def revise(self, network: Network) -> bool:
        if self.cell.value is not self.cell:
            return exclude(network, self.atom, self.cell)
        if type(atom := deref(self.atom)) is int and (domain := domain_of(self.cell)):
            return network.narrow(self.cell, domain.without(atom))
        return atom is not self.cell

    def residue(self, network: Network) -> Term:
        atom, cell = deref(self.atom), self.cell
        if cell.value is not cell or (type(atom) is int and cell.limits.domain):
            return None
        if cell.limits.kinds & OTHER:
            return "absent", atom, cell
        return ("!=", cell, atom) if cell.limits.kinds & KINDS.get(type(atom), ANY) else None


def exclude(network: Network, atom: Term, term: Term) -> bool:
    """Require an atom, which may not be known yet, never to occur in a term."""
    atom = deref(atom)
    for leaf in network.leaves(term):
        if type(leaf) is not Cell:
            if not (forbid(network, atom, leaf) if type(atom) is Cell else atom != leaf):
                return False
            continue
        for other in (leaf.limits or FREE).watchers:
            if type(other) is Absent and other.atom == atom:
                break
        else:
            network.watch(leaf, constraint := Absent(atom, leaf))
            if type(atom) is Cell:
                network.watch(atom, Differ(atom, leaf))
                network.watch(leaf, Differ(atom, leaf))
            if type(atom) is not str and not constraint.revise(network):
                return False
    return True


class Distinct(Constraint):
    """No two items of a list are the same, however long it turns out to be."""

    __slots__ = ("items",)

    def __init__(self, items: Term) -> None:
        self.items = items

    def revise(self, network: Network) -> bool:
        items, end = spine(self.items)
        items = list(map(deref, items))
        cells = [item for item in items if type(item) is Cell]
        for cell in [*cells, end] if type(end) is Cell else cells:
            if self not in (cell.limits or FREE).watchers:
                network.watch(cell, self)
        network.spend(len(items) // 4)
        if type(end) is not tuple and type(end) is not Cell:
            return False
        if any(type(item) in _LISTS for item in items):
            return all(forbid(network, *pair) for pair in combinations(items, 2))
        if len(set(items)) < len(items):
            return False
        taken = [item for item in items if type(item) is int]
        for cell in cells:
            if domain := domain_of(cell):
                for value in taken:
                    domain = domain and domain.without(value)
                if not network.narrow(cell, domain):
                    return False
        few = [c.limits.domain for c in cells if is_finite(c) and c.limits.domain.size < _COUNTABLE]
        if all(domain.size >= len(few) for domain in few):
            return True
        return len({value for domain in few for value in domain.values()}) >= len(few)

    def residue(self, network: Network) -> Term:
        items, end = spine(self.items)
        cells = [item for item in map(deref, items) if type(item) is Cell]
        if type(end) is not Cell and (not cells or (len(cells) == 1 and domain_of(cells[0]))):
            return None
        return "distinct", self.items
