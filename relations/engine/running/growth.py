"""Stops a recursion that builds ever larger terms."""

from __future__ import annotations

from typing import Final

from groundo.relations.clauses import Key, label
from groundo.relations.errors import BudgetExceeded
from groundo.relations.terms import Cons, Features, Term, parts

MAX_DEPTH: Final = 200
"""How deeply a recursive predicate may nest a term that it builds."""

MAX_SIZE: Final = 200_000
"""How many parts such a term may have."""

_OTHER_NESTS: Final = frozenset({Cons, Features})


def weigh(term: Term, key: Key) -> int:
    """How many parts a term has. Stops one that grows until hashing hangs or overflows C."""
    level: list[tuple[Term, ...]] = [(term,)]
    size = 0
    for _ in range(MAX_DEPTH):
        for items in level:
            size += len(items)
        if size > MAX_SIZE:
            break
        below: list[tuple[Term, ...]] = []
        for items in level:
            for item in items:
                if type(item) is tuple:
                    below.append(item)
                elif type(item) in _OTHER_NESTS:
                    below.append(parts(item))
        if not below:
            return size
        level = below
    raise BudgetExceeded(f"{label(key)} builds ever larger terms")
