"""Comparisons of expressions. Each one narrows the domains of its integers by itself."""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import ceil, floor, gcd, lcm

from groundo.relations.engine.cells import Cell, deref
from groundo.relations.engine.constraints.domains import INTEGERS, Domain
from groundo.relations.engine.constraints.expressions import (
    Form,
    Number,
    bounds,
    is_whole,
    linear,
    parsed,
    value_of,
)
from groundo.relations.engine.constraints.network import (
    NUMBER,
    Constraint,
    Network,
    domain_of,
    is_finite,
)
from groundo.relations.evaluation import NoValue, limited
from groundo.relations.terms import Term

TESTS = {"#=": operator.eq, "#!=": operator.ne, "#<": operator.lt, "#<=": operator.le}
_MIRRORED = {"#>": "#<", "#>=": "#<="}

_FEW = 256
"""The largest domain whose values are tried one by one."""


def relate(name: str, network: Network, left: Term, right: Term) -> bool:
    """Require two expressions to have values that stand as `name` says."""
    if name in _MIRRORED:
        name, left, right = _MIRRORED[name], right, left
    cells: dict[Cell, None] = {}
    try:
        left, right = parsed(left, cells), parsed(right, cells)
        form = linear(("-", left, right))
    except NoValue:
        return False
    if not all(network.restrict(cell, NUMBER) for cell in cells):
        return False
    constraint = Nonlinear(name, left, right) if form is None else Linear(name, form)
    for cell in cells if form is None else filter(None, form):
        (network.watch if name == "#!=" else network.follow)(cell, constraint)
    if name == "#=":
        network.unsolved[constraint] = None
    return constraint.revise(network)


class Linear(Constraint):
    """A sum of multiples stands to zero as `name` says."""

    __slots__ = ("constant", "name", "terms")

    def __init__(self, name: str, form: Form) -> None:
        scale = lcm(*(coefficient.denominator for coefficient in form.values()))
        self.name = name
        self.constant = int(form.get(None, 0) * scale)
        self.terms = [(cell, int(k * scale)) for cell, k in form.items() if cell]

    def reduced(self) -> tuple[dict[Cell, int], Number]:
        """Its unbound cells with their coefficients, and the rest of the sum."""
        terms: dict[Cell, int] = {}
        constant = self.constant
        for value, coefficient in self.terms:
            while type(value) is Cell and value.value is not value:
                value = value.value
            if type(value) is not Cell:
                constant += coefficient * value  # type: ignore[operator]
            elif coefficient := coefficient + terms.pop(value, 0):
                terms[value] = coefficient
        return terms, constant

    def revise(self, network: Network) -> bool:
        if self.name == "#!=" and len(self.terms) == 2:  # Most revisions in a search are of this.
            (first, j), (second, k) = self.terms
            if type(first.value) is not int:
                first, j, second, k = second, k, first, j
            if type(first.value) is int:
                rest = self.constant + j * first.value
                if type(second.value) is int:
                    return bool(rest + k * second.value)
                if second.value is second and (domain := second.limits.domain):
                    if rest % k or (smaller := domain.without(-rest // k)) is domain:
                        return True
                    return network.narrow(second, smaller)
        name, (terms, constant) = self.name, self.reduced()
        if not terms:
            return bool(TESTS[name](constant, 0))
        if len(terms) == 1 and name in ("#=", "#!="):
            ((cell, coefficient),) = terms.items()
            root = Fraction(-constant, coefficient) if constant % coefficient else 0
            root = root or -constant // coefficient
            if name == "#=":
                return network.unify(cell, limited(root))
            if domain := cell.limits.domain:
                return type(root) is not int or network.narrow(cell, domain.without(root))
        if not all(map(is_finite, terms)):
            network.unsolved[self] = None
        if name == "#!=":
            return True
        loose = [cell for cell in terms if not cell.limits.domain]
        if name != "#=":
            most = ceil(-constant) - 1 if name == "#<" else floor(-constant)
            return bool(loose) or _at_most(network, terms, most)
        if len(terms) == 2 and not constant and not sum(terms.values()):
            return network.unify(*terms)
        if loose:
            size = terms[loose[0]]
            whole = len(loose) == 1 and not any(k % size for k in (*terms.values(), constant))
            return not whole or network.confine(loose[0], INTEGERS)
        return (
            not constant % gcd(*terms.values())
            and _at_most(network, terms, -int(constant))
            and _at_most(network, {cell: -k for cell, k in terms.items()}, int(constant))
        )

    def residue(self, network: Network) -> Term:
        terms, constant = self.reduced()
        if not terms:
            return None
        if len(terms) == 1 and self.name == "#!=":
            ((cell, k),) = terms.items()
            if (domain := domain_of(cell)) and (constant % k or not domain.has(-constant // k)):
                return None
        elif len(terms) == 1 and self.name != "#=":
            ((cell, k),) = terms.items()
            end = (domain_of(cell) or INTEGERS)[k > 0]
            if type(end) is int and TESTS[self.name](k * end + constant, 0):
                return None
        total = ("+", constant, *(("*", k, cell) for cell, k in terms.items()))
        if self.name != "#=" and (span := bounds(total, {})):
            apart = span[0] > 0 or span[1] < 0
            if apart if self.name == "#!=" else TESTS[self.name](span[1], 0):
                return None
        return self.name, total, 0


def _at_most(network: Network, terms: dict[Cell, int], most: int) -> bool:
    """Narrow some integers so that the sum of their multiples can be at most `most`."""
    least = {}
    for cell, k in terms.items():
        if cell.value is not cell:  # It has just been bound, so this will run again.
            return True
        if (end := cell.limits.domain[k < 0]) is not None:
            least[cell] = k * end
    room = most - sum(least.values())
    for cell, k in terms.items():
        if len(least) - (cell in least) == len(terms) - 1:
            bound, domain = (room + least.get(cell, 0)) // abs(k), cell.limits.domain
            narrowed = domain.within(None, bound) if k > 0 else domain.within(-bound, None)
            if narrowed is not domain and not network.narrow(cell, narrowed):
                return False
    return True


class Nonlinear(Constraint):
    """A comparison that is not linear yet. `done` is bound once it has nothing more to say."""

    __slots__ = ("done", "left", "name", "right")

    def __init__(self, name: str, left: Term, right: Term) -> None:
        self.name, self.left, self.right, self.done = name, left, right, Cell()

    def cells(self) -> dict[Cell, None]:
        """Its unbound cells."""
        cells: dict[Cell, None] = {}
        parsed(("-", self.left, self.right), cells)
        return cells

    def revise(self, network: Network) -> bool:
        if self.done.value is not self.done:
            return True
        name, left, right, cells = self.name, self.left, self.right, self.cells()
        network.spend(4)
        if len(cells) == 1 and is_finite(cell := next(iter(cells))):
            domain = cell.limits.domain
            if domain.size <= _FEW:
                network.bind(self.done, "yes")
                network.spend(domain.size)
                failing = frozenset(v for v in domain.values() if not self._holds_at(v))
                return network.confine(cell, Domain(holes=failing))
        try:
            if linear(("-", left, right)) is not None:
                network.bind(self.done, "yes")
                return relate(name, network, left, right)
        except NoValue:
            return False
        if name == "#!=":
            return True
        if name == "#=":
            network.unsolved[self] = None
            for one, other in ((left, right), (right, left)):
                if type(deref(one)) is Cell and is_whole(other):
                    span = bounds(other, {})
                    domain = INTEGERS.within(ceil(span[0]), floor(span[1])) if span else INTEGERS
                    if not network.confine(one, domain):
                        return False
        return all(self._shave(network, cell) for cell in cells)

    def _holds_at(self, value: int) -> bool:
        try:
            return bool(TESTS[self.name](value_of(self.left, value), value_of(self.right, value)))
        except NoValue:
            return False

    def _shave(self, network: Network, cell: Cell) -> bool:
        """Cut from each end of a domain the values at which the two sides cannot meet."""
        if cell.value is not cell or not is_finite(cell):
            return True

        def possible(low: int, high: int) -> bool:
            network.spend(4)
            span = bounds(("-", self.left, self.right), {cell: (low, high)})
            if span is None or self.name == "#=":
                return span is None or span[0] <= 0 <= span[1]
            return bool(TESTS[self.name](span[0], 0))

        low, high, _ = domain = cell.limits.domain
        first = low + _first(lambda n: possible(low, low + n), high - low)
        last = high - _first(lambda n: possible(high - n, high), high - low)
        return network.narrow(cell, domain.within(first, last))

    def residue(self, network: Network) -> Term:
        return (self.name, self.left, self.right) if self.done.value is self.done else None


def _first(holds: Callable[[int], bool], most: int) -> int:
    """The least number up to `most` from which on a test holds, or else one more than that."""
    low, high = (0, 0) if holds(0) else (1, most + 1)
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle + 1, high)
    return low


def within(network: Network, term: Term, low: Term, high: Term) -> bool:
    """Require a term to be an integer between the values of two expressions."""
    low, high = deref(low), deref(high)
    if type(low) is int and type(high) is int:
        return network.confine(term, INTEGERS.within(low, high))
    return (
        network.confine(term, INTEGERS)
        and relate("#<=", network, low, term)
        and relate("#<=", network, term, high)
    )


COMPARISONS = {name: partial(relate, name) for name in (*TESTS, *_MIRRORED)}
