"""What any story must be like: nothing rests on itself, and nothing is counted twice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import permutations

from groundo.solver.kernel import Law

_ADDITIVE = ("sum", "change")


def incoherent(laws: Sequence[Law], given: set[str], goal: str) -> list[str]:
    """The names that show these laws to be no story."""
    order: TopologicalSorter[str] = TopologicalSorter()
    for law in laws:
        if law.result not in given and not (law.kind == "compare" and law.terms[1] == goal):
            order.add(law.result, *law.terms)
    try:
        order.prepare()
    except CycleError as error:
        return list(error.args[1])
    derived = [law for law in laws if law.result not in given]
    twice = [*_counted_twice(laws, derived), *_named_twice(laws, {*given, goal})]
    return twice or [
        *_crossed(laws, derived),
        *_compared_with_part(laws, derived, goal),
        *_share_of_outcome(laws),
        *_forgotten(laws),
    ]


def _counted_twice(laws: Sequence[Law], derived: Sequence[Law]) -> Iterator[str]:
    """Terms that enter one sum twice with one sign, or one product by two ways."""
    for kinds in (_ADDITIVE, ("product",)):
        defining = {law.result: law for law in derived if law.kind in kinds}
        reached: dict[Law, Counter[tuple[str, int]]] = {}
        for law in laws:
            if law.kind in kinds and len(set(law.terms)) == len(law.terms):
                terms = _terms(law, defining, reached)
                yield from (name for (name, _), times in terms.items() if times > 1)


def _terms(
    law: Law, defining: dict[str, Law], reached: dict[Law, Counter[tuple[str, int]]]
) -> Counter[tuple[str, int]]:
    """How often each name enters a law, with each sign, itself or through the terms' own laws."""
    if law not in reached:
        found: Counter[tuple[str, int]] = Counter()
        for name, sign in set(zip(law.terms, law.signs or (1,) * len(law.terms), strict=True)):
            found[name, sign] += 1
            inner = _terms(defining[name], defining, reached) if name in defining else {}
            for (term, its), times in inner.items():
                found[term, sign * its] += times
        reached[law] = found
    return reached[law]


def _crossed(laws: Sequence[Law], derived: Sequence[Law]) -> Iterator[str]:
    """Totals in one sum that share their rate with one, and their count with another, or that
    are the factors of another."""
    products = {law.result: law for law in derived if law.kind == "product"}
    reached: dict[Law, Counter[tuple[str, int]]] = {}
    for law in laws:
        totals = [products[n] for n in law.terms if n in products and law.kind in _ADDITIVE]
        uses = Counter(factor for total in totals for factor in total.terms)
        factors = [
            {name for name, _ in _terms(total, products, reached) if name not in products}
            for total in totals
        ]
        for total, own in zip(totals, factors, strict=True):
            crossed = all(uses[name] > 1 for name in total.terms) or own.intersection(law.terms)
            if crossed or any(own < its for its in factors):
                yield total.result


def _compared_with_part(laws: Sequence[Law], derived: Sequence[Law], goal: str) -> Iterator[str]:
    """What both sides of an asked difference add up, if neither has lost anything since."""
    sums = {
        law.result: law.terms for law in derived if law.kind in _ADDITIVE and -1 not in law.signs
    }
    for law in laws:
        if law.kind == "compare" and law.how != "times" and law.terms[1] == goal:
            one, other = ({side, *sums.get(side, ())} for side in (law.result, law.terms[0]))
            yield from sorted(one & other)


def _shares(laws: Sequence[Law]) -> set[tuple[str, str]]:
    """Each multiple, with what it is a multiple of."""
    return {(law.result, law.terms[0]) for law in laws if law.how == "times"}


def _share_of_outcome(laws: Sequence[Law]) -> Iterator[str]:
    """A change that is a share of what there is only after that change."""
    shares = _shares(laws)
    for law in laws:
        if law.kind == "change":
            yield from (term for term in law.terms[1:] if (term, law.result) in shares)


def _forgotten(laws: Sequence[Law]) -> Iterator[str]:
    """What a holding lost before a share of the rest was taken, and has again after it."""
    changes = [law for law in laws if law.kind == "change"]
    shares = _shares(laws)
    for first, later in permutations(changes, 2):
        if first.terms[0] == later.terms[0] and any(
            (term, first.result) in shares for term in later.terms[1:]
        ):
            yield from (term for term in first.terms if term not in later.terms)


def _named_twice(laws: Sequence[Law], fixed: set[str]) -> Iterator[str]:
    """Quantities that the text holds apart, and that the same terms make up."""
    compared = {frozenset((law.result, law.terms[0])) for law in laws if law.kind == "compare"}
    first: dict[tuple[object, ...], str] = {}
    for law in laws:
        if law.kind in _ADDITIVE and len(law.terms) > 1:
            pair = frozenset((first.setdefault((law.terms, law.signs), law.result), law.result))
            if len(pair) == 2 and (pair in compared or pair <= fixed):
                yield from sorted(pair)
