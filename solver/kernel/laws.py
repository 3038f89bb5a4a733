"""What each law means: the units that it allows, and the equation that it makes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from operator import mul

from groundo.arithmetic.equations import Equation, Expression, Solved, solve_equations
from groundo.solver.kernel.findings import Fault
from groundo.solver.kernel.story import Law
from groundo.solver.kernel.units import Unit

Units = Mapping[str, Unit]

_ONE = Fraction(1)
_OPERATORS = {"up": "ceiling", "down": "floor", "greatest": "max", "least": "min"}


def scales(law: Law, units: Units) -> bool:
    """Whether a law is a compare whose D is a factor, and no difference."""
    if law.kind != "compare":
        return False
    return law.how == "times" or (law.terms[1] in units and units[law.terms[1]].is_pure)


def equation(law: Law, units: Units) -> Equation:
    """A law's equation, between values in the base units of their dimensions."""
    terms: Sequence[Expression] = law.terms
    match law.kind, law.how:
        case "sum", _:
            return law.result, ("+", *terms)
        case ("product", _) | ("compare", "times"):
            return law.result, ("*", *terms)
        case "change", _:
            signed = zip(terms, law.signs, strict=True)
            return law.result, ("+", *[term if sign > 0 else ("-", term) for term, sign in signed])
        case "compare", how:
            base, by = terms[0], terms[1] if how == "more" else ("-", terms[1])
            scaled: Expression = ("*", base, ("+", _ONE, by))
            return law.result, scaled if scales(law, units) else ("+", base, by)
    size = units[law.result].size if law.result in units else _ONE
    counted = [("/", term, size) for term in terms]
    return law.result, ("*", size, (_OPERATORS.get(law.how, law.how), *counted))


def solve(laws: Sequence[Law], units: Units, stated: Mapping[str, Fraction], goal: str) -> Solved:
    """All that the laws force. In its `support` and `conflicts`, a law is known by its index."""
    equations = [*(equation(law, units) for law in laws), *stated.items()]
    solved = solve_equations(equations)
    if goal in solved.values or solved.conflicts:
        return solved
    # No size is negative, which may leave one root of what is not linear.
    sizes = [name for law in laws for name in law.names if name not in solved.values]
    if any(law.kind == "product" for law in laws):
        signs: list[Equation] = [
            (name, ("abs", name))
            for name in dict.fromkeys(sizes)
            if name not in units or units[name].dimension
        ]
        return solve_equations([*equations, *signs])
    return solved


def infer_units(laws: Sequence[Law], declared: Units) -> tuple[dict[str, Unit], list[Fault]]:
    """The unit of every name that the laws give one, and the laws whose terms do not fit."""
    units, before = dict(declared), -1
    while len(units) > before:
        before = len(units)
        for law in laws:
            units |= _inferred(law, units, declared)
    return units, [fault for law in laws for fault in _misfits(law, units, declared)]


def _alike(law: Law, declared: Units) -> tuple[str, ...]:
    """The names of a law that must have one dimension."""
    if law.kind == "product":
        return ()
    return law.names[:2] if scales(law, declared) else law.names


def _inferred(law: Law, units: Units, declared: Units) -> dict[str, Unit]:
    if law.kind != "product":
        names = _alike(law, declared)
        known = next((units[name] for name in names if name in units), None)
        found = {name: known for name in names if known and name not in units}
        if law.how == "times" and law.terms[1] not in units:
            found[law.terms[1]] = Unit()
        return found
    missing = Counter(name for name in law.names if name not in units)
    if len(missing) != 1:
        return {}
    ((name, times),) = missing.items()
    others = reduce(mul, (units[term] for term in law.terms if term != name), Unit())
    unit = others if name == law.result else (units[law.result] * ~others).root(times)
    return {name: unit} if unit and unit.is_small else {}


def _misfits(law: Law, units: Units, declared: Units) -> Iterator[Fault]:
    def fault(message: str) -> Fault:
        return Fault("dimension", law.source, message)

    def listed(names: Sequence[str]) -> str:
        return ", ".join(f"{name} is in {units[name]}" for name in names)

    known = [name for name in _alike(law, declared) if name in units]
    if len({units[name].dimension for name in known}) > 1:
        advice = "Only like things are added or compared; to add counts, give them one noun."
        yield fault(f"Its terms differ in dimension: {listed(known)}. {advice}")
    elif law.how == "times" and units[law.terms[1]].dimension:
        yield fault(f"A factor is pure, but {listed(law.terms[1:])}. For a rate, use `product`.")
    elif law.kind == "product" and all(name in units for name in law.names):
        made = reduce(mul, (units[term] for term in law.terms), Unit())
        if made.dimension != units[law.result].dimension:
            advice = "Put the total first, and write a rate with its divisor, as in dollar/melon."
            yield fault(f"Its factors make {made}, but {listed([law.result])}. {advice}")
    elif law.kind == "whole" and law.result not in declared and known:
        measured = any(factor.is_measure for factor in units[law.result].factors)
        advice = f"Declare {law.result} with `unknown`, to say in what unit it is whole."
        yield from [fault(advice)] if measured else []
