"""Which of the laws that the links give are needed for the answer, and what they come to."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from groundo.arithmetic.equations import Solved, solve_equations
from groundo.relations import RuleError
from groundo.relations.sexp import show
from groundo.relations.terms import Term
from groundo.solver.kernel import Law
from groundo.solver.kernel.laws import equation, infer_units, solve
from groundo.solver.kernel.units import Measures, Unit
from groundo.solver.reader.coherence import incoherent
from groundo.solver.reader.links import Reading
from groundo.solver.reader.meaning import Facts

_NUDGE = Fraction(1, 997)


class Classes:
    """Things that are joined into classes. Each class goes by its first member."""

    def __init__(self) -> None:
        self.leaders: dict[Term, Term] = {}

    def __getitem__(self, thing: Term) -> Term:
        while thing in self.leaders:
            thing = self.leaders[thing]
        return thing

    def join(self, first: Term, second: Term) -> None:
        if self[first] != self[second]:
            self.leaders[self[second]] = self[first]


@dataclass
class Derivation:
    """Laws between named quantities. A name stands for all the `mentions` of one quantity.

    `laws` are those that the answer needs or, if it has no value, all that there are. `given` has
    the mention and the word that give a value. `conflict` names what cannot all hold, and
    `impossible` are mentions of other such quantities, on which the answer does not rest.
    `cancelled` are amounts that enter the laws and make no difference to the answer.
    """

    asked: Term
    goal: str = ""
    mentions: dict[str, list[Term]] = field(default_factory=dict)
    laws: list[Law] = field(default_factory=list)
    given: dict[str, tuple[Term, int]] = field(default_factory=dict)
    known: dict[str, tuple[Fraction, str]] = field(default_factory=dict)
    units: dict[str, tuple[Term, ...]] = field(default_factory=dict)
    values: dict[str, Fraction] = field(default_factory=dict)
    conflict: list[str] = field(default_factory=list)
    impossible: list[Term] = field(default_factory=list)
    cancelled: list[Term] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        """The names in its laws, and that of the answer."""
        return list(dict.fromkeys([*(name for law in self.laws for name in law.names), self.goal]))

    @property
    def used(self) -> list[Term]:
        return [mention for name in self.names for mention in self.mentions.get(name, ())]

    @property
    def facts(self) -> Facts:
        """What the rules that account for an answer are told of it."""
        return {"used": [(quantity,) for quantity in self.used]}

    def name(self, quantity: Term, leader: Term = None) -> str:
        """The name of a quantity, which is that of its class's `leader`."""
        key = show(quantity if leader is None else leader)
        if quantity not in self.mentions.setdefault(key, []):
            self.mentions[key].append(quantity)
        return key


def derive(reading: Reading, asked: Term, measures: Measures) -> Derivation:
    """Solve all the laws together, and keep those on which the asked quantity rests."""
    rows = reading.session.rows
    given: dict[Term, int] = dict(rows("given", None, None))
    known = {it: (Fraction(n), why) for it, n, why in rows("known", None, None, None)}
    forms = [form for (form,) in rows("law", None)]
    same = rows("same", None, None)
    classes, forms = _identities(same, forms, {*given, *known}, asked)
    found = Derivation(asked)

    def name(quantity: Term) -> str:
        return found.name(quantity, classes[quantity])

    found.goal = name(asked)
    found.laws = list(dict.fromkeys(law for form in forms for law in _as_law(form, name)))
    for quantity in classes.leaders:
        if show(classes[quantity]) in found.mentions:
            name(quantity), name(classes[quantity])
    for key, mentions in found.mentions.items():
        for mention in sorted(mentions, key=lambda it: (it not in given, it != asked)):
            if mention in given:
                found.given.setdefault(key, (mention, given[mention]))
            elif mention in known:
                found.known[key] = known[mention]
            for _, unit in () if key in found.units else rows("unit-term", mention, None)[:1]:
                found.units |= {} if unit == "inferred" else {key: unit}
    _solve(found, reading, measures)
    return found


def _identities(
    same: Iterable[tuple[Term, ...]], forms: list[Term], valued: set[Term], asked: Term
) -> tuple[Classes, list[Term]]:
    """Join the mentions of one quantity. A sum of one part stays a law if both have own words."""
    classes, kept = Classes(), []
    for pair in same:
        classes.join(*sorted(pair, key=lambda quantity: (quantity not in valued, show(quantity))))
    declared = {classes[quantity] for quantity in (*valued, asked)}
    for form in forms:
        if form[0] == "sum" and len(form[2]) == 1:
            pair = (classes[form[2][0]], classes[form[1]])
            if not declared.issuperset(pair):
                classes.join(*sorted(pair, key=lambda quantity: quantity not in declared))
                continue
        kept.append(form)
    return classes, kept


def _as_law(form: Term, name: Callable[[Term], str]) -> Iterator[Law]:
    match form:
        case ("sum" | "product" as kind, result, tuple(terms)):
            law = Law("", kind, name(result), tuple(map(name, terms)))
        case ("change", end, start, tuple(events)):
            signs = tuple(1 if way == "gain" else -1 for way, _ in events)
            terms = (name(start), *(name(event) for _, event in events))
            law = Law("", "change", name(end), terms, "", (1, *signs))
        case ("compare", first, "more" | "less" | "times" as how, standard, by):
            law = Law("", "compare", name(first), (name(standard), name(by)), how)
        case ("whole" | "pick" as kind, result, str(how), tuple(terms)):
            law = Law("", kind, name(result), tuple(map(name, terms)), how)
        case _:
            raise RuleError(f"{show(form)} is no law of a story")
    if law.terms and law.result not in law.terms:
        yield law


def _solve(found: Derivation, reading: Reading, measures: Measures) -> None:
    currencies = frozenset(currency for (currency,) in reading.session.rows("currency", None))

    coins = {coin for (coin,) in reading.session.rows("counted-coin", None)}

    def unit_of(nouns: Iterable[Term]) -> Unit:
        written = "/".join("coin" if noun in coins else str(noun) for noun in nouns)
        return measures.unit(written, currencies) or Unit()

    declared = {key: unit_of(nouns) for key, nouns in found.units.items()}
    stated = {key: n * declared.get(key, Unit()).size for key, (n, _) in found.known.items()}
    for key, (mention, _) in found.given.items():
        unit, amount = (
            declared.get(key, Unit()),
            reading.session.rows("amount", mention, None)[0][1],
        )
        stated[key] = Fraction(amount) * (1 if unit.is_pure else unit.size)
    units, _ = infer_units(found.laws, declared)
    if any(len(set(law.terms)) < len(law.terms) for law in found.laws):
        solved = solve(found.laws, units, stated, found.goal)
    else:
        solved = solve_equations([*(equation(law, units) for law in found.laws), *stated.items()])
    found.values = {key: n / units.get(key, Unit()).size for key, n in solved.values.items()}
    _keep_needed(found, solved)
    if found.goal in found.values and not found.conflict:
        found.conflict = incoherent(found.laws, set(found.given), found.goal)
    if found.goal in found.values and not found.conflict:
        found.cancelled = [found.given[key][0] for key in _cancelled(found, units, stated)]
        if found.goal not in found.units and found.goal in units:
            found.units[found.goal] = tuple(str(units[found.goal]).split("/"))
        for _, way in reading.session.rows("rounding", found.asked, None)[:1]:
            _round(found, way, lambda name: unit_of([name]).size / units[found.goal].size)


def _cancelled(
    found: Derivation, units: Mapping[str, Unit], stated: Mapping[str, Fraction]
) -> Iterator[str]:
    """The given amounts that the laws take in and out again, so that any other would do as well."""
    kinds = {law.kind for law in found.laws}
    if "product" not in kinds or kinds & {"whole", "pick"} or type(found.asked) is not int:
        return  # A difference or a share may well be the same for any amount.
    if sum(len(law.names) - 1 for law in found.laws) < len(found.names):
        return  # Only an amount that enters by two ways can cancel.
    laws = [equation(law, units) for law in found.laws]
    values = {key: stated[key] for key in found.names if key in stated}
    answer = solve_equations([*laws, *values.items()]).values.get(found.goal)
    for key in (key for key in values if key in found.given):
        changed = values | {key: values[key] + _NUDGE}
        after = solve_equations([*laws, *changed.items()]).values.get(found.goal)
        if after is not None and after == answer:
            yield key


def _keep_needed(found: Derivation, solved: Solved) -> None:
    needed = solved.support.get(found.goal, frozenset())
    for conflict in solved.conflicts:
        names = [n for index, law in enumerate(found.laws) if index in conflict for n in law.names]
        if needed & conflict or not needed:
            found.conflict = names
        else:
            found.impossible += [found.given[name][0] for name in names if name in found.given][:1]
    if needed and not found.conflict:
        found.laws = [law for index, law in enumerate(found.laws) if index in needed]


def _round(found: Derivation, way: Term, size_of: Callable[[str], Fraction]) -> None:
    """Put laws between the answer and its exact value: `up`, `down`, or to the nearest step."""
    step = Fraction(1) if way in ("up", "down") else size_of(way) if type(way) is str else way
    value = found.values[found.goal] / step
    if value.denominator == 1:
        return
    exact, unit, steps, half, above, whole = (
        found.name((part, found.asked))
        for part in ("exact", "step", "steps", "half", "above", "whole")
    )
    found.laws = [
        replace(
            law,
            result=exact if law.result == found.goal else law.result,
            terms=tuple(exact if term == found.goal else term for term in law.terms),
        )
        for law in found.laws
    ]
    if way in ("up", "down"):
        found.laws.append(Law("", "whole", found.goal, (exact,), way))
    else:
        found.known |= {
            unit: (Fraction(step), "the step to round to"),
            half: (Fraction(1, 2), "a half rounds up"),
        }
        found.units |= {unit: found.units[found.goal], half: ("number",)}
        found.laws += [
            Law("", "product", exact, (unit, steps)),
            Law("", "sum", above, (steps, half)),
            Law("", "whole", whole, (above,), "down"),
            Law("", "product", found.goal, (unit, whole)),
        ]
    found.values[found.goal] = Fraction(round(value))
