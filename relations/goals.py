"""The bridge to kanren: predicates as goals, goals as predicates, and a sound disequality.

Terms are converted only here, as a call enters or leaves the engine.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import groundo.relations.unifiable  # noqa: F401
from groundo.relations.clauses import LIBRARY
from groundo.relations.engine.bridge import KanrenGoal, constrain
from groundo.relations.engine.bridge import Translation as Translation
from groundo.relations.engine.bridge import fresh as fresh
from groundo.relations.engine.cells import Cell, Frozen, Store, freeze, thaw
from groundo.relations.errors import UnknownRelation, did_you_mean
from groundo.relations.session import Session, parse_goal
from groundo.relations.terms import (
    Features,
    Var,
    variables,
)


def eq(left: Any, right: Any) -> KanrenGoal:
    """Like kanren's `eq`, with an occurs check, exact numbers and features that may be left out."""

    def goal(state: Any) -> Iterator[Any]:
        translation, store = Translation(), Store()
        cells: dict[Var, Cell] = {}
        if store.unify(*thaw(translation.inward((left, right), state), cells)):
            names = {cell: variable for variable, cell in cells.items()}
            bound = [translation.outward((names[c], freeze(c, names))) for c in store.trail]
            if (result := constrain(state, bound)) is not False:
                yield result

    return goal


def neq(left: Any, right: Any) -> KanrenGoal:
    """Two terms never unify. Unlike kanren's `neq`, it is right on compound terms and in branches.

    >>> from kanren import membero, run, var
    >>> x, y = var(), var()
    >>> run(0, (x, y), neq((x, y), (1, 2)), eq(x, 1), membero(y, (2, 3)))
    ((1, 3),)
    """

    def goal(state: Any) -> Iterator[Any]:
        if (result := constrain(state, (), [(left, right)])) is not False:
            yield result

    return goal


def goal_constructor(template: Session, name: str) -> Callable[..., KanrenGoal]:
    """The predicate `name` as a goal constructor. Each use runs in a copy of `template`."""
    database = template.database
    names = {key[0] for key in (*database.clauses, *database.dynamic, *LIBRARY)}
    if name not in names and name not in database.functions:
        raise UnknownRelation(
            f"no relation {name}{did_you_mean(name, {*names, *database.functions})}"
        )

    def construct(*args: Any, **features: Any) -> KanrenGoal:
        written = (name, *args, Features(features)) if features else (name, *args)

        def goal(state: Any) -> Iterator[Any]:
            translation = Translation()
            call = translation.inward(written, state)
            unknowns = variables(call)
            for answer in template.fork().solve(unknowns, parse_goal(call), lazy=True):
                if (result := _answered(state, translation.outward(unknowns), answer)) is not False:
                    yield result

        return goal

    construct.__name__ = construct.__qualname__ = f"{name.replace('-', '_')}o"
    return construct


def _answered(state: Any, unknowns: tuple[Any, ...], answer: Frozen) -> Any:
    """`state`, with its unbound `unknowns` as one of the engine's answers has them."""
    translation = Translation()
    for unknown, value in reversed(list(zip(unknowns, answer.term, strict=True))):
        if type(value) is Var:
            translation.identify(value, unknown)
    values, pairs = translation.outward(tuple(answer))
    bindings = [(u, value) for u, value in zip(unknowns, values, strict=True) if u is not value]
    return constrain(state, bindings, pairs)
