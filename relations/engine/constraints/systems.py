"""What arithmetic constraints imply together. `groundo.arithmetic` does the solving."""

from __future__ import annotations

from collections.abc import Container, Iterable
from fractions import Fraction

from groundo.arithmetic.equations import Equation, Expression, TooLarge, solve_equations
from groundo.arithmetic.inequalities import Inequality, tight
from groundo.relations.engine.cells import Cell, deref
from groundo.relations.engine.constraints.expressions import linear, weighted
from groundo.relations.engine.constraints.network import Constraint, Network, domain_of, is_finite
from groundo.relations.engine.constraints.numeric import Linear, Nonlinear
from groundo.relations.errors import BudgetExceeded
from groundo.relations.terms import Term, exact


def solve_together(network: Network, seeds: Iterable[Constraint], *, thoroughly: bool) -> bool:
    """Bind each cell whose value the constraints around `seeds` force. False if they conflict.

    Inequalities among finite domains are left to propagation, unless it is to work `thoroughly`.
    """
    constraints, cells = _component([it for it in seeds if thoroughly or not _is_slack(it)])
    if not constraints:
        return True
    names = {cell: f"v{number}" for number, cell in enumerate(cells)}
    equations: list[Equation] = []
    rows: list[Inequality] = []
    unequal: list[str] = []
    for constraint in constraints:
        if isinstance(constraint, Nonlinear):
            equations += _quotient(constraint, names)
            continue
        terms, constant = constraint.reduced()
        row = Inequality({names[cell]: k for cell, k in terms.items()}, -constant)
        if constraint.name == "#=":
            equations.append(_equation(row))
            rows.append(row._replace(sign="="))
        elif constraint.name != "#!=":
            rows.append(row._replace(sign=constraint.name[1:]))
        elif not all(map(is_finite, terms)):
            unequal.append(gap := f"gap{len(unequal)}")
            equations.append(_equation(Inequality({**row.terms, gap: 1}, row.bound)))
    if thoroughly or not all(map(is_finite, cells)):
        for cell, name in names.items():
            low, high, _ = cell.limits.domain or (None, None, None)
            rows += [] if low is None else [Inequality({name: -1}, -low)]
            rows += [] if high is None else [Inequality({name: 1}, high)]
        if any(row.sign != "=" for row in rows):
            if (forced := tight(rows, network.spend)) is None:
                return False
            equations += map(_equation, forced)
    network.spend(len(equations) * len(cells))
    try:
        solved = solve_equations(equations)
    except TooLarge as error:
        raise BudgetExceeded(str(error)) from None
    if solved.conflicts or any(solved.values.get(gap) == 0 for gap in unequal):
        return False
    values = solved.values
    return all(network.unify(c, exact(values[name])) for c, name in names.items() if name in values)


def _is_slack(constraint: Constraint) -> bool:
    """Whether a constraint has a variable of its own, which can meet it whatever the others are."""
    if not isinstance(constraint, Linear):
        return False
    limits = [cell.limits for cell in constraint.reduced()[0]]
    return any(not it.domain and len(it.watchers) + len(it.followers) == 1 for it in limits)


def _component(seeds: list[Constraint]) -> tuple[list[Linear | Nonlinear], dict[Cell, None]]:
    """The open arithmetic constraints that `seeds` reach through their cells, and those cells."""
    found: list[Linear | Nonlinear] = []
    cells: dict[Cell, None] = {}
    seen = set()
    for constraint in seeds:  # It grows meanwhile.
        if constraint in seen or not isinstance(constraint, Linear | Nonlinear):
            continue
        seen.add(constraint)
        own = constraint.reduced()[0] if isinstance(constraint, Linear) else constraint.cells()
        found += [constraint] if own else []
        for cell in own:
            if cell not in cells:
                cells[cell] = None
                seeds += cell.limits.followers + cell.limits.watchers
    return found, cells


def _equation(row: Inequality) -> Equation:
    return ("+", *(("*", Fraction(k), name) for name, k in row.terms.items())), Fraction(row.bound)


def _quotient(constraint: Nonlinear, names: dict[Cell, str]) -> list[Equation]:
    """An equation that the solver may make linear, by multiplying out or as it finds values."""

    def written(term: Term) -> Expression:
        if type(term := deref(term)) is not tuple:
            return names[term] if type(term) is Cell else Fraction(term)
        name, *operands = term[0], *map(written, term[1:])
        if name == "-" and len(operands) > 1:
            return ("+", operands[0], *(("-", operand) for operand in operands[1:]))
        if name in ("/", "mod") and len(operands) > 2:
            return name, written(term[:-1]), operands[-1]
        return ("magnitude" if name == "abs" else name, *operands)  # To it, abs declares a sign.

    if constraint.name != "#=":
        return []
    left, right = written(constraint.left), written(constraint.right)
    return [(right, left) if type(left) is tuple and left[0] == "/" else (left, right)]


def eliminated(
    network: Network, goals: list[tuple[Constraint, Term]], kept: Container[Cell]
) -> list[tuple[Constraint, Term]]:
    """The same constraints, less each cell that only passes a value from one to another.

    Such a cell is not `kept`, may be any number, and has an equation that defines it.
    """
    others = [(it, goal) for it, goal in goals if not isinstance(it, Linear)]
    fixed = {it for it in network.leaves(tuple(goal for _, goal in others)) if type(it) is Cell}
    rows = [(goal[0], linear(goal[1]) or {}) for it, goal in goals if isinstance(it, Linear)]
    for place in range(len(rows)):
        name, pivot = rows[place]
        hidden = [c for c in pivot if c and c not in kept and c not in fixed and not domain_of(c)]
        if name == "#=" and hidden:
            network.spend(len(rows) // 4)
            for number, (name, form) in enumerate(rows):
                if factor := form.get(hidden[0]):
                    ratio = Fraction(-factor) / pivot[hidden[0]]
                    rows[number] = name, weighted([form, pivot], [1, ratio])
    left = [Linear(name, form) for name, form in rows if any(form)]
    return others + [(it, goal) for it in left if (goal := it.residue(network))]
