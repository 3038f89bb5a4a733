"""The bridge between kanren's terms and states and the engine's.

Terms are converted only here, as a call enters or leaves the engine.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from cons.core import ConsPair
from kanren.constraints import ConstrainedState, ConstraintStore, DisequalityStore
from unification import Var as KanrenVar

import groundo.relations.unifiable  # noqa: F401
from groundo.relations.engine.cells import Frozen, Pair, Store, thaw
from groundo.relations.foreign import blamed_on
from groundo.relations.terms import (
    Cons,
    Features,
    Term,
    Var,
    cons,
    to_term,
    variables,
)

KanrenGoal = Callable[[Any], Iterator[Any]]


def fresh() -> Any:
    """A new kanren variable. Unlike `var()`, whose counter threads can race on, it is unique."""
    return KanrenVar(_Token())


class _Token:
    __slots__ = ()

    def __repr__(self) -> str:
        return f"_{id(self):x}"


class Translation:
    """Pairs kanren's variables with ours, to carry terms across in either direction."""

    def __init__(self) -> None:
        self._ours: dict[Any, Var] = {}
        self._theirs: dict[Var, Any] = {}

    def identify(self, ours: Var, theirs: Any) -> None:
        """Carry `ours` outward as the kanren variable `theirs`, not as a new one."""
        self._theirs[ours] = theirs

    def inward(self, value: Any, state: Any) -> Term:
        """Our term for what a kanren term stands for in `state`."""
        while issubclass(type(value), KanrenVar):
            if value not in state:
                if value.token not in self._ours:
                    variable = self._ours[value.token] = Var(f"v{len(self._ours) + 1}", -1)
                    self._theirs[variable] = KanrenVar(value.token)
                return self._ours[value.token]
            value = state[value]
        if isinstance(value, tuple | list):
            return tuple([self.inward(item, state) for item in value])
        if type(value) is ConsPair:
            return cons(self.inward(value.car, state), self.inward(value.cdr, state))
        if isinstance(value, Features | dict):
            return Features({key: self.inward(item, state) for key, item in value.items()})
        return to_term(value)

    def outward(self, term: Term) -> Any:
        """The kanren term for one of ours."""
        kind = type(term)
        if kind is Var:
            return self._theirs.get(term) or self._theirs.setdefault(term, fresh())
        if kind is tuple:
            return tuple([self.outward(item) for item in term])
        if kind is Cons:
            return ConsPair(self.outward(term.head), self.outward(term.tail))
        return term.map(self.outward) if kind is Features else term


class Differences(ConstraintStore):  # type: ignore[misc]
    """Pairs of kanren terms that must never unify. Branches share it, so it is never altered."""

    op_str = "neq"

    def __init__(self, pairs: tuple[Pair, ...] = ()) -> None:
        super().__init__()
        self.pairs = pairs

    def pre_unify_check(self, lvar_map: Any, lvar: Any = None, value: Any = None) -> bool:
        return True

    def post_unify_check(
        self, lvar_map: Any, lvar: Any = None, value: Any = None, old_state: Any = None
    ) -> bool:
        pairs = thaw(Translation().inward(self.pairs, lvar_map), {})
        return all(Store().forbid(left, right) for left, right in pairs)

    def copy(self) -> Differences:
        return self


def constrain(state: Any, bindings: Iterable[Pair], pairs: Sequence[Pair] = ()) -> Any:
    """`state` with more bindings and disequalities, or False if its constraints forbid them."""
    constrained = isinstance(state, ConstrainedState)
    data = {**(state.data if constrained else state), **dict(bindings)}
    if not constrained and not pairs:
        return data
    stores = dict(state.constraints) if constrained else {}
    if pairs:
        stores[Differences] = Differences((*stores.get(Differences, Differences()).pairs, *pairs))
    return ConstrainedState(data, constraints=stores).post_unify_checks(data, None, None)


def answers_of_goal(
    name: str, constructor: Callable[..., KanrenGoal], args: Term
) -> Iterator[Frozen]:
    """What a kanren goal makes of these arguments, with the disequalities that it leaves."""
    theirs = Translation().outward(args)
    with blamed_on(name, args):
        for state in constructor(*theirs)({}):
            yield frozen(theirs, state)


def rows_of_goal(name: str, constructor: Callable[..., KanrenGoal], args: Term) -> Iterator[Term]:
    """The values that a kanren goal gives the variables of a skeleton, for compiled code."""
    theirs, unknowns = Translation().outward((args, variables(args)))
    with blamed_on(name, args):
        for state in constructor(*theirs)({}):
            yield Translation().inward(unknowns, state)


def frozen(value: Any, state: Any) -> Frozen:
    """A kanren term as it stands in `state`, with the disequalities on its variables."""
    pairs: list[Pair] = []
    for constraints in getattr(state, "constraints", {}).values():
        if isinstance(constraints, Differences):
            pairs += constraints.pairs
        elif isinstance(constraints, DisequalityStore):
            pairs += [
                (v, other) for v, rest in constraints.lvar_constraints.items() for other in rest
            ]
    term, differences = thaw(Translation().inward((value, pairs), state), {})
    store = Store()
    for left, right in differences:
        store.forbid(left, right)
    return store.freeze(term)
