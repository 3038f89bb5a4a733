"""Whether two answers are the same, each taken as the kind of thing that it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from groundo.evals.grading.answers import algebra, units
from groundo.evals.grading.answers.algebra import Refused, Value
from groundo.evals.grading.answers.kinds import (
    Amount,
    Answer,
    Clock,
    Equation,
    Inequalities,
    Matrix,
    Ordered,
    Ratio,
    Several,
)
from groundo.evals.grading.answers.regions import Interval, Region, union
from groundo.evals.grading.answers.structures import as_region

T = TypeVar("T")

_HALF_A_DAY = 12 * 3600
_MAX_WORK = 5_000
"""How many terms one comparison may multiply out, in all."""


def same(gold: Answer, given: Answer, places: int | None = None) -> bool:
    """Whether `given` answers as `gold` does, if need be when rounded to `places`.

    It raises `Refused` if that is too much work to find out.
    """
    return _Comparison(places).answers(gold, given)


@dataclass
class _Comparison:
    places: int | None
    work: int = 0

    def answers(self, gold: Any, given: Any) -> bool:
        match gold, given:
            case Amount(), Amount():
                return self.amounts(gold, given)
            case Equation(), Equation():
                return self.equations(gold, given)
            case (Region(), _) | (_, Region()) if (
                _unnamed(gold) is gold and _unnamed(given) is given
            ):
                ours, theirs = as_region(gold), as_region(given)
                return bool(ours and theirs and self.regions(ours, theirs))
            case (Equation(), _) | (_, Equation()):
                # Only a name can be left out: "x = 5" is 5, but "x + y = 5" is not.
                unnamed = _unnamed(gold), _unnamed(given)
                return Equation not in map(type, unnamed) and self.answers(*unnamed)
            case Several(), Several():
                return self.lists(gold, given)
            case Ordered(items, brackets), Several(others, False) if brackets == "()":
                return self.in_order(items, others)
            case (Several(), _) | (_, Several()):
                return self.lists(_as_set(gold), _as_set(given))
            case Ordered(), Ordered():
                may_be_interval = len(gold.items) == 2 and "⟨" not in gold.brackets + given.brackets
                alike = gold.brackets == given.brackets or not may_be_interval
                return alike and self.in_order(gold.items, given.items)
            case Matrix(), Matrix():
                return len(gold.rows) == len(given.rows) and all(
                    map(self.in_order, gold.rows, given.rows)
                )
            case (Matrix(), Ordered()) | (Ordered(), Matrix()):
                return self.in_order(_vector(gold), _vector(given))
            case Inequalities(), Inequalities():
                return _paired(gold.parts, given.parts, self.conditions)
            case Clock(), Clock():
                period = 2 * _HALF_A_DAY if gold.settled and given.settled else _HALF_A_DAY
                return bool((gold.seconds - given.seconds) % period == 0)
            case (Ratio(), _) | (_, Ratio()):
                return self.ratios(_terms(gold), _terms(given))
        return bool(gold == given)

    def spend(self, *values: Value) -> None:
        self.work += sum(value.terms for value in values if not value.rational)
        if self.work > _MAX_WORK:
            raise Refused("too_large")

    def values(self, gold: Value, given: Value) -> bool:
        if gold.rational and gold.exact == given.exact:
            return True
        self.spend(gold, given)
        if algebra.same(gold, given):
            return True
        if self.places is None:
            return False
        rounded = {_rounded(value, self.places) for value in (gold, given)}
        return len(rounded) == 1 and None not in rounded

    def amounts(self, gold: Amount, given: Amount) -> bool:
        if not (gold.unit or gold.percent or given.percent):
            return self.values(gold.value, given.value)
        if gold.percent or given.percent:
            # Percentages are rounded as they are written, and a bare number may count percent.
            written = (_scaled(each.value, 100 if each.percent else 1) for each in (gold, given))
            if self.values(*written):
                return True
            if gold.percent and given.percent:
                return False
        factors = units.factors(gold.unit, given.unit)
        return any(self.values(gold.value, _scaled(given.value, factor)) for factor in factors)

    def equations(self, gold: Equation, given: Equation) -> bool:
        if gold.name and given.name:
            # "x = 5" is not "y = 5", but "f(x) = 2x" is "y = 2x".
            variables = all(isinstance(each.left, Amount) for each in (gold, given))
            apart = variables and "(" not in gold.name + given.name and gold.left != given.left
            reordered = gold.name != given.name and sorted(gold.name) == sorted(given.name)
            if not (apart or reordered) and self.answers(gold.right, given.right):
                return True
        match gold.left, gold.right, given.left, given.right:
            case Amount(a), Amount(b), Amount(c), Amount(d):
                if gold.name and not algebra.variables(b) and not any(map(_is_plain, (c, d))):
                    return False  # "2x + 3 = 7" only restates a question whose answer is "x = 2".
                ours, theirs = algebra.subtract(a, b), algebra.subtract(c, d)
                self.spend(ours, theirs)
                return bool(algebra.variables(ours) and algebra.multiple(ours, theirs))
        return self.in_order((gold.left, gold.right), (given.left, given.right))

    def conditions(self, gold: tuple[Value, str], given: tuple[Value, str]) -> bool:
        self.spend(gold[0], given[0])
        if gold[1] != given[1] or not (factor := algebra.multiple(gold[0], given[0])):
            return False
        if gold[1] == "≠":
            return True
        positive = (algebra.magnitude(factor) or 0) > 0
        return positive and _below(gold[0]) == _below(given[0])

    def regions(self, gold: Region, given: Region) -> bool:
        named = gold.variable and given.variable
        if named and gold.variable != given.variable:
            return False
        return _paired(union([gold]).intervals, union([given]).intervals, self.intervals)

    def intervals(self, gold: Interval, given: Interval) -> bool:
        return gold[2:] == given[2:] and all(
            self.values(ours, theirs) if ours and theirs else ours is theirs
            for ours, theirs in ((gold.low, given.low), (gold.high, given.high))
        )

    def lists(self, gold: Several, given: Several) -> bool:
        names = [
            {getattr(item, "name", "") for item in each.items} - {""} for each in (gold, given)
        ]
        if len(names[0]) > 1 and not names[1]:  # "k = 4, n = 2" is not "2, 4"
            return self.in_order(gold.items, given.items)
        if not (gold.braces or given.braces):
            return _paired(gold.items, given.items, self.answers)
        alike = [[self.answers(ours, theirs) for theirs in given.items] for ours in gold.items]
        found = (any(row[at] for row in alike) for at in range(len(given.items)))
        return all(map(any, alike)) and all(found)

    def in_order(self, gold: Sequence[Answer], given: Sequence[Answer]) -> bool:
        return len(gold) == len(given) and all(map(self.answers, gold, given))

    def ratios(self, gold: Sequence[Value], given: Sequence[Value]) -> bool:
        if len(gold) != len(given) or not all(any(t.exact != 0 for t in r) for r in (gold, given)):
            return False
        at = next(at for at, term in enumerate(gold) if term.exact != 0)
        return all(
            algebra.same(algebra.multiply(ours, given[at]), algebra.multiply(theirs, gold[at]))
            for ours, theirs in zip(gold, given, strict=True)
        )


def _paired(gold: Sequence[T], given: Sequence[T], alike: Callable[[T, T], bool]) -> bool:
    """Whether each item has a partner of its own."""
    rest = list(given)
    if len(gold) != len(rest):
        return False
    for item in gold:
        at = next((at for at, other in enumerate(rest) if alike(item, other)), None)
        if at is None:
            return False
        del rest[at]
    return True


def _unnamed(answer: Answer) -> Answer:
    return answer.right if isinstance(answer, Equation) and answer.name else answer


def _is_plain(side: Value) -> bool:
    """Whether a side is zero or one variable."""
    return bool(side.exact == 0 or getattr(side.exact, "is_Symbol", False))


def _below(value: Value) -> object:
    """The denominator, but for a positive factor."""
    return algebra.as_sympy(value).as_numer_denom()[1].expand().as_content_primitive()[1]


def _as_set(answer: Answer) -> Several:
    return Several(answer.items if isinstance(answer, Several) else (answer,), True)


def _vector(answer: Matrix | Ordered) -> Sequence[Answer]:
    if isinstance(answer, Ordered):
        return answer.items
    flat = [item for row in answer.rows for item in row]
    return flat if len(answer.rows) in (1, len(flat)) else ()


def _terms(answer: Answer) -> Sequence[Value]:
    match answer:
        case Ratio(terms) | Clock(ratio=Ratio(terms)):
            return terms
        case Amount(value):
            return value, algebra.number(Fraction(1))
    return ()


def _scaled(value: Value, factor: Fraction | int) -> Value:
    return value if factor == 1 else algebra.multiply(value, algebra.number(Fraction(factor)))


def _rounded(value: Value, places: int) -> int | None:
    """Halves round away from zero, as they do at school."""
    size = algebra.magnitude(value)
    if size is None:
        return None
    return (-1 if size < 0 else 1) * int(abs(size) * 10**places + Fraction(1, 2))
