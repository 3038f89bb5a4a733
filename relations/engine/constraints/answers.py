"""Takes a term out of a store, with the constraints that still bear on it, and puts it back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from groundo.relations.engine.cells import Cell, freeze, thaw
from groundo.relations.engine.constraints.network import INTEGER, NUMBER, SYMBOL, Constraint
from groundo.relations.engine.constraints.numeric import Linear
from groundo.relations.engine.constraints.store import Store, is_tied
from groundo.relations.engine.constraints.symbolic import Differ
from groundo.relations.engine.constraints.systems import eliminated
from groundo.relations.terms import Features, Term, Var, exact, order_key, variables

_TYPES = {SYMBOL: "symbol", NUMBER: "number", INTEGER: "integer"}
_TURNED = {"#<": "#>", "#<=": "#>="}
_ORDER = ["symbol", "number", "integer", "in"]


class Frozen(NamedTuple):
    """A term taken out of the cells, and the goals that its variables must still meet.

    Its variables are numbered in order of appearance, so variants are equal.
    """

    term: Term
    constraints: tuple[Term, ...] = ()


def accept(store: Store, args: tuple[Term, ...], answer: Frozen) -> bool:
    """Unify some arguments with a fresh copy of `answer`, and take on its constraints."""
    cells: dict[Var, Term] = {}
    return store.unify_lists(args, thaw(answer.term, cells)) and all(
        store.post(goal[0], thaw(goal[1:], cells)) for goal in answer.constraints
    )


def can_hold(store: Store, base: int) -> bool | None:
    """Whether the constraints added since `base` can be met if no list gains more features."""
    if not store.constrained:
        return True
    return not _are_alike(store, base) and store.is_satisfiable(base)


def answer(store: Store, term: Term, base: int = 0, *, keep_open: bool = False) -> Frozen | None:
    """`term` as an answer of the search that began at `base`, unless its constraints conflict.

    Constraints that do not bear on it are dropped, if it is known that they can be met.
    """
    names: dict[Cell, Var] = {}
    if not store.constrained:
        return Frozen(freeze(term, names, keep_open))
    pending = store.pending(base)
    if not store.merging and not (pending and store.tied(filter(None, pending.values()))):
        return described(store, term, base, names, keep_open=keep_open, pending=pending)
    store.unsolved |= {it: None for it, goal in pending.items() if goal and goal[0] == "#="}
    if not store.settle() or (verdict := can_hold(store, base)) is False:
        return None
    return described(store, term, base, names, keep_open=keep_open, everything=not verdict)


def described(
    store: Store,
    term: Term,
    base: int,
    names: dict[Cell, Var],
    *,
    keep_open: bool = False,
    everything: bool = False,
    pending: dict[Constraint, Term] | None = None,
) -> Frozen:
    """`term`, and the constraints since `base` that bear on it. Cells keep their `names`."""
    own = dict.fromkeys(it for it in store.leaves(term) if type(it) is Cell) if names else None
    frozen = freeze(term, names, keep_open)
    if not store.constrained:
        return Frozen(frozen)
    shown, waiting = dict.fromkeys(names if own is None else own), []
    for constraint, goal in (store.pending(base) if pending is None else pending).items():
        if type(constraint) is Differ and store.merging:
            more = [c for c, value in constraint.unifier(store) or () if type(value) is Features]
            if any(cell in shown for cell in more) or (more and everything and not goal):
                goal = "!=", constraint.left, constraint.right
                shown |= dict.fromkeys(it for it in store.leaves(goal) if type(it) is Cell)
        if goal:
            cells = [it for it in store.leaves(goal, with_more=False) if type(it) is Cell]
            waiting.append((constraint, goal, cells))
    kept = {*shown, *names}
    bearing = list(_bearing(waiting, shown, everything))
    if len(shown) > len(kept) and not own:
        bearing = eliminated(store, bearing, kept)
        used = {it for it in store.leaves(tuple(goal for _, goal in bearing)) if type(it) is Cell}
        shown = {cell: None for cell in shown if cell in kept or cell in used}
    goals = []
    for constraint, goal in bearing:
        goal = freeze(goal, names, keep_open)
        goals.append(_tidied(goal) if type(constraint) is Linear else _oriented(goal))
    numeric = {v for goal in goals if goal[0].startswith("#") for v in variables(goal)}
    for cell in shown:
        goals += _limits(cell, freeze(cell, names), numeric) if cell.limits else ()
    return Frozen(frozen, tuple(sorted(set(goals), key=_rank)))


def _bearing(
    waiting: list[tuple[Constraint, Term, list[Cell]]], shown: dict[Cell, None], everything: bool
) -> Iterator[tuple[Constraint, Term]]:
    """The goals that bear on the cells that are `shown`, to which it adds the goals' others.

    A `!=` or an `absent` with some other variable that is free to be anything can always be met.
    """
    while True:
        others = []
        for constraint, goal, cells in waiting:
            touches = any(cell in shown or (everything and is_tied(cell)) for cell in cells)
            if touches and (constraint.lasting or all(c in shown or is_tied(c) for c in cells)):
                shown |= dict.fromkeys(cells)
                yield constraint, goal
            else:
                others.append((constraint, goal, cells))
        if len(others) == len(waiting):
            return
        waiting = others


def _are_alike(store: Store, base: int) -> bool:
    """Whether two lists that must differ lack only each other's features."""
    pending = store.pending(base) if store.merging else {}
    return any(
        type(it) is Differ and not goal and it.unifier(store) for it, goal in pending.items()
    )


def _limits(cell: Cell, name: Var, numeric: set[Var]) -> Iterable[Term]:
    """A cell's type and domain as goals. That it is a number goes without saying in arithmetic."""
    if cell.limits.kinds not in _TYPES:
        return []
    kinds, (low, high, holes) = cell.limits.kinds, cell.limits.domain or (None, None, ())
    goals: list[Term] = [("#!=", name, hole) for hole in holes]
    if low is not None and high is not None:
        return [("in", name, low, high), *goals]
    goals += [(sign, name, end) for sign, end in (("#>=", low), ("#<=", high)) if end is not None]
    return goals if kinds == NUMBER and name in numeric else [(_TYPES[kinds], name), *goals]


def _oriented(goal: Term) -> Term:
    """A `!=` written the same way whichever of two variables was bound to the other."""
    if goal[0] != "!=":
        return goal
    _, left, right = goal
    if type(left) is Var:
        return goal if type(right) is not Var else ("!=", *sorted((left, right), key=_place))
    if type(left) is not tuple or any(type(item) is not Var for item in left):
        return goal
    pairs = [_oriented(("!=", *pair))[1:] for pair in zip(left, right, strict=True)]
    return ("!=", *zip(*sorted(pairs, key=lambda pair: _place(pair[0])), strict=True))


def _place(variable: Var) -> tuple[int, str]:
    return len(variable.name), variable.name


def _tidied(goal: Term) -> Term:
    """A linear constraint in lowest terms, with its first variable on the left."""
    name, (_, constant, *multiples), _ = goal
    terms = sorted(((variable, k) for _, k, variable in multiples), key=lambda it: _place(it[0]))
    first = terms[0][1]
    unit = Fraction(first) if len(terms) == 1 else Fraction(gcd(*(k for _, k in terms)))
    unit = -abs(unit) if first < 0 else unit
    constant = exact(-constant / unit)

    def side(sign: int, *more: Term) -> Term:
        factors = [(variable, exact(sign * k / unit)) for variable, k in terms]
        parts = [v if k == 1 else ("*", k, v) for v, k in factors if k > 0] + list(more)
        return ("+", *parts) if len(parts) > 1 else parts[0] if parts else 0

    right = side(-1)
    if constant:
        right = ("-", right, -constant) if right and constant < 0 else side(-1, constant)
    return _TURNED.get(name, name) if first < 0 else name, side(1), right


def _rank(goal: Term) -> Term:
    return _ORDER.index(goal[0]) if goal[0] in _ORDER else len(_ORDER), order_key(goal)
