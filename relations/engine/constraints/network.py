"""What is known of each unbound cell, and the loop that wakes the constraints on it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from groundo.relations.engine.cells import Cell, deref
from groundo.relations.engine.constraints.domains import INTEGERS, Domain
from groundo.relations.engine.unification import Unifier
from groundo.relations.terms import Term

SYMBOL, INTEGER, FRACTION, OTHER = 1, 2, 4, 8
NUMBER, ANY = INTEGER | FRACTION, 15
KINDS = {str: SYMBOL, int: INTEGER, Fraction: FRACTION}

_PATIENCE = 1000
"""Bounds may creep a unit at a time. After so many revisions, the linear solver is asked."""


class Constraint(ABC):
    """A goal that waits. It never changes, so all branches of a search can share it."""

    __slots__ = ()

    lasting = True
    """Whether it watches the same variables for good. If not, each revision says what to watch."""

    @abstractmethod
    def revise(self, network: Network) -> bool:
        """Draw what follows from the present bindings. False if it cannot hold."""

    @abstractmethod
    def residue(self, network: Network) -> Term:
        """What it still demands, as a goal, or None if that is nothing."""


class Limits(NamedTuple):
    """The constraints on an unbound cell. It has a `domain` just if it must be an integer.

    Its `watchers` wake when it is bound, and its `followers` also when a bound moves.
    """

    kinds: int = ANY
    domain: Domain | None = None
    watchers: tuple[Constraint, ...] = ()
    followers: tuple[Constraint, ...] = ()


FREE = Limits()


class Change:
    """A change to a cell's limits. The trail undoes and redoes it as if it were a binding."""

    __slots__ = ("cell", "new", "old")
    limits = None

    def __init__(self, cell: Cell, new: Limits) -> None:
        self.cell, self.old, self.new = cell, cell.limits, new
        cell.limits = new

    @property
    def value(self) -> object:
        return self.new

    @value.setter
    def value(self, value: object) -> None:
        self.cell.limits = self.old if value is self else self.new


class Network(Unifier):
    """Bindings, and constraints on the cells that have none.

    `unsolved` are the arithmetic constraints that may have consequences only together with others.
    """

    __slots__ = ("constrained", "unsolved", "woken")

    def __init__(
        self, spend: Callable[[int], None] = lambda _: None, *, merging: bool = False
    ) -> None:
        super().__init__(spend, merging=merging)
        self.constrained = False
        self.woken: dict[Constraint, None] = {}
        self.unsolved: dict[Constraint, None] = {}

    def solve(self, constraints: list[Constraint], *, thoroughly: bool) -> bool:
        """Draw what follows from these constraints and their neighbours together."""
        return True

    def settle(self) -> bool:
        """Wake constraints until nothing more follows. False if they cannot all hold."""
        trail, woken, revisions = self.trail, self.woken, 0
        holds = True
        while holds:
            if self.checked < len(trail):
                cell = trail[self.checked]
                self.checked += 1
                holds = cell.limits is None or self._pass_on(cell.limits, deref(cell))
            elif woken:
                revisions += 1
                constraint = woken.popitem()[0]
                holds = constraint.revise(self)
                if not revisions % _PATIENCE:
                    self.spend(_PATIENCE)
                    holds = holds and self.solve([constraint], thoroughly=True)
            elif self.unsolved:
                constraints, self.unsolved = list(self.unsolved), {}
                holds = self.solve(constraints, thoroughly=False)
            else:
                break
        if revisions:
            self.spend(revisions % _PATIENCE)
        return holds or self.abandon()

    def abandon(self) -> bool:
        """Fail, and forget the work that was waiting."""
        self.woken.clear()
        self.unsolved.clear()
        return False

    def _pass_on(self, limits: Limits, value: Term) -> bool:
        """Apply a cell's limits to what it has been bound to."""
        kinds, domain, watchers, followers = limits
        woken = self.woken
        for constraint in watchers + followers:
            woken[constraint] = None
        if type(value) is not Cell:
            return bool(kinds & KINDS.get(type(value), OTHER)) and (not domain or domain.has(value))
        own = value.limits or FREE
        woken |= dict.fromkeys(own.followers)
        kept = [it for it in watchers if it.lasting and it not in own.watchers]
        more = [it for it in followers if it not in own.followers]
        if kept or more:
            self._change(
                value,
                Limits(own.kinds, own.domain, (*own.watchers, *kept), (*own.followers, *more)),
            )
        return self.confine(value, domain) if domain else self.restrict(value, kinds)

    def _change(self, cell: Cell, limits: Limits) -> None:
        self.constrained = True
        self.trail.append(Change(cell, limits))

    def watch(self, cell: Cell, constraint: Constraint) -> None:
        """Wake a constraint when an unbound cell is bound."""
        kinds, domain, watchers, followers = cell.limits or FREE
        self._change(cell, Limits(kinds, domain, (*watchers, constraint), followers))

    def follow(self, cell: Cell, constraint: Constraint) -> None:
        """Wake a constraint when an unbound cell is bound, or its bounds move."""
        kinds, domain, watchers, followers = cell.limits or FREE
        self._change(cell, Limits(kinds, domain, watchers, (*followers, constraint)))

    def restrict(self, term: Term, kinds: int) -> bool:
        """Require a term to be of one of these kinds."""
        if type(term := deref(term)) is not Cell:
            return bool(kinds & KINDS.get(type(term), OTHER))
        limits = term.limits or FREE
        kinds &= limits.kinds
        if kinds == INTEGER:
            return self.confine(term, INTEGERS)
        if kinds and kinds != limits.kinds:
            self._change(term, Limits(kinds, *limits[1:]))
        return bool(kinds)

    def confine(self, term: Term, domain: Domain | None) -> bool:
        """Require a term to be in a domain. None is the empty one."""
        if type(term := deref(term)) is not Cell or domain is None:
            return domain is not None and type(term) is int and domain.has(term)
        limits = term.limits or FREE
        if limits.domain is None:
            self.woken |= dict.fromkeys(limits.watchers)
            return bool(limits.kinds & INTEGER) and self.narrow(term, domain)
        return self.narrow(term, limits.domain.meet(domain))

    def narrow(self, cell: Cell, domain: Domain | None) -> bool:
        """Give an unbound cell a part of the domain that it has."""
        if domain is None:
            return False
        _, old, watchers, followers = cell.limits or FREE
        if domain.low == domain.high and domain.low is not None:
            self.bind(cell, domain.low)
        elif domain != old:
            self._change(cell, Limits(INTEGER, domain, watchers, followers))
            if followers and (old is None or old.low != domain.low or old.high != domain.high):
                self.woken |= dict.fromkeys(followers)
        return True


def domain_of(cell: Cell) -> Domain | None:
    """The domain of an unbound cell, if it must be an integer."""
    return None if cell.limits is None else cell.limits.domain


def is_finite(cell: Cell) -> bool:
    """Whether an unbound cell has only finitely many values left."""
    domain = domain_of(cell)
    return domain is not None and domain.low is not None and domain.high is not None
