"""The constraints by name, labelling, and whether what is left of them can be met."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from groundo.relations.engine.cells import Cell, deref
from groundo.relations.engine.constraints.network import (
    INTEGER,
    NUMBER,
    SYMBOL,
    Change,
    Constraint,
    Network,
    domain_of,
    is_finite,
)
from groundo.relations.engine.constraints.numeric import COMPARISONS, Linear, Nonlinear, within
from groundo.relations.engine.constraints.symbolic import Distinct, exclude, forbid
from groundo.relations.engine.constraints.systems import solve_together
from groundo.relations.terms import Term

POSTS: dict[str, Callable[..., bool]] = {
    "!=": forbid,
    "symbol": lambda network, term: network.restrict(term, SYMBOL),
    "atom": lambda network, term: network.restrict(term, SYMBOL),
    "number": lambda network, term: network.restrict(term, NUMBER),
    "integer": lambda network, term: network.restrict(term, INTEGER),
    "absent": exclude,
    "in": within,
    "distinct": lambda network, items: Distinct(items).revise(network),
    **COMPARISONS,
}

TRIES = 2000
"""How many values are tried, to learn whether finite domains have a solution at all."""


class Store(Network):
    """Bindings and constraints."""

    __slots__ = ()

    def post(self, name: str, args: Sequence[Term]) -> bool:
        """Add a constraint, and all that follows from it. False if it cannot hold."""
        if self.constrained and not self.settle():
            return False
        if not POSTS[name](self, *args):
            return self.abandon()
        return not self.constrained or self.settle()

    def solve(self, constraints: list[Constraint], *, thoroughly: bool) -> bool:
        return solve_together(self, constraints, thoroughly=thoroughly)

    def label(self, cells: Iterable[Cell], *, fewest: bool = False) -> Iterator[bool]:
        """Try values for cells with finite domains. After each, yields whether all now have one.

        It takes the cells in order, or first whichever has the `fewest` values left.
        """
        stack: list[tuple[list[Cell], Cell, Iterator[int], int]] = []
        start, cells, holds = len(self.trail), list(cells), True
        while True:
            left = [c for c in map(deref, cells) if type(c) is Cell] if holds else []
            yield holds and not left
            if left:
                cell = min(left, key=lambda it: it.limits.domain.size) if fewest else left[0]
                stack.append((left, cell, cell.limits.domain.values(), len(self.trail)))
            while stack and (value := next(stack[-1][2], None)) is None:
                stack.pop()
            if not stack:
                return self.undo(start)
            cells, cell, _, mark = stack[-1]
            self.undo(mark)
            self.spend(1)
            self.bind(cell, value)
            holds = self.settle()

    def pending(self, base: int) -> dict[Constraint, Term]:
        """The constraints touched since the trail was `base` long, with what they still demand."""
        recent = self.trail[base:]
        cells = [it.cell for it in recent if type(it) is Change and it.cell.value is it.cell]
        found = [it for cell in dict.fromkeys(cells) for it in _constraints(cell)]
        if base:  # Before it, a constraint may have been put on cells that have not changed since.
            bound = [cell for cell in recent if cell.limits is not None]
            found += [it for cell in bound for it in _constraints(cell) if it.lasting]
        self.spend(len(recent) // 16 + len(found))
        return {it: it.residue(self) for it in dict.fromkeys(found)}

    def is_satisfiable(self, base: int) -> bool | None:
        """Whether the constraints added since `base` can all be met. None if that is not known.

        Types, `!=`, `absent` and linear constraints on fractions fail as soon as they cannot hold.
        Finite domains are searched. Endless integers and nonlinear constraints are beyond it.
        """
        tied = self.tied(filter(None, self.pending(base).values()))
        if not tied:
            return True
        verdict: bool | None = False
        mark = len(self.trail)
        for tries, complete in enumerate(self.label(filter(is_finite, tied), fewest=True)):
            if complete:
                verdict = all(map(self._is_decided, self.pending(base).items())) or None
            if verdict or tries > TRIES:
                self.undo(mark)
                return verdict or None
        return verdict

    def tied(self, goals: Iterable[Term]) -> list[Cell]:
        """Those cells of some goals that have a domain, or that arithmetic bears on."""
        cells = dict.fromkeys(it for it in self.leaves(tuple(goals)) if type(it) is Cell)
        return [cell for cell in cells if is_tied(cell)]

    def _is_decided(self, item: tuple[Constraint, Term]) -> bool:
        constraint, goal = item
        if goal and isinstance(constraint, Linear):
            return constraint.name == "#!=" or not any(map(domain_of, constraint.reduced()[0]))
        return not goal or not isinstance(constraint, Nonlinear)


def _constraints(cell: Cell) -> tuple[Constraint, ...]:
    return (*cell.limits.watchers, *cell.limits.followers)


def is_tied(cell: Cell) -> bool:
    """Whether constraints may leave an unbound cell few values, or tie it to other cells."""
    if (limits := cell.limits) is None:
        return False
    arithmetic = any(isinstance(it, Linear | Nonlinear) for it in limits.watchers)
    return arithmetic or bool(limits.followers) or is_finite(cell)
