"""The bridge between kanren's terms and states and the engine's.

Terms are converted only here, as a call enters or leaves the engine. A state holds each variable's
value with all the features that it has gained. Lists that have been unified gain features together,
so beside it, under the key `OPENED`, lies a second substitution in which they are opened.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from cons.core import ConsPair
from kanren.constraints import ConstrainedState, ConstraintStore, DisequalityStore
from unification import Var as KanrenVar

from groundo.relations.engine.cells import MORE, freeze, thaw
from groundo.relations.engine.constraints.answers import Frozen, described
from groundo.relations.engine.constraints.store import Store
from groundo.relations.foreign import blamed_on
from groundo.relations.terms import (
    Cons,
    Features,
    Term,
    Var,
    cons,
    has_features,
    leaves,
    parts,
    split,
    to_term,
    variables,
)

KanrenGoal = Callable[[Any], Iterator[Any]]


class _Token:
    __slots__ = ()

    def __repr__(self) -> str:
        return f"_{id(self):x}"


OPENED = _Token()


def fresh() -> Any:
    """A new kanren variable. Unlike `var()`, whose counter threads can race on, it is unique."""
    return KanrenVar(_Token())


class Translation:
    """Pairs kanren's variables with ours, to carry terms across in either direction.

    If it is `opening`, the lists that variables hold come across opened, as `opened` has them.
    It has `met_lists` once some variable has held one.
    """

    def __init__(self, *, opening: bool = False) -> None:
        self.opening, self.met_lists = opening, False
        self.opened: dict[Any, Any] = {}
        self._ours: dict[Any, Var] = {}
        self._theirs: dict[Var, Any] = {}

    def identify(self, ours: Var, theirs: Any) -> None:
        """Carry `ours` outward as the kanren variable `theirs`, not as a new one."""
        self._theirs[ours] = theirs

    def inward(self, value: Any, state: Any) -> Term:
        """Our term for what a kanren term stands for in `state`."""
        if type(value) is str:
            return value
        while issubclass(type(value), KanrenVar):
            variable = KanrenVar(value.token)
            if (value := self._value(variable, state)) is variable:
                if variable.token not in self._ours:
                    ours = self._ours[variable.token] = Var(f"v{len(self._ours) + 1}", -1)
                    self._theirs[ours] = variable
                return self._ours[variable.token]
        if isinstance(value, tuple | list):
            return tuple([self.inward(item, state) for item in value])
        if type(value) is ConsPair:
            return cons(self.inward(value.car, state), self.inward(value.cdr, state))
        if isinstance(value, Features | dict):
            return Features({key: self.inward(item, state) for key, item in value.items()})
        return to_term(value)

    def _value(self, variable: Any, state: Any) -> Any:
        if self.opening:
            for opened in (self.opened, state.get(OPENED, ())):
                if variable in opened:
                    return opened[variable]
        value = state.get(variable, variable)
        if type(value) is ConsPair or isinstance(value, tuple | list):
            self.met_lists = True
            if self.opening:
                value = self.opened[variable] = _opened(value)
        return value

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

    def answered(self, state: Any, unknowns: tuple[Var, ...], answer: Frozen) -> Any:
        """`state` with its `unknowns` as an answer has them, and with the answer's constraints.

        It is False if kanren's own constraints forbid that.
        """
        theirs, back = self.outward(unknowns), Translation()
        for unknown, value in reversed(list(zip(theirs, answer.term, strict=True))):
            if type(value) is Var:
                back.identify(value, unknown)
        data = dict(state.data if isinstance(state, ConstrainedState) else state)
        opened, gained = {}, False
        for unknown, value in zip(theirs, answer.term, strict=True):
            if type(value) is Features and MORE in value:
                opened[unknown], gained = back.outward(value), gained or len(value) > 1
            elif (plain := back.outward(_closed(value))) is not unknown:
                data[unknown] = plain
                if _ends(value):
                    opened[unknown] = back.outward(value)
        ends = _ends(answer.term)
        if self.opened or OPENED in data or len(set(ends)) < len(ends):
            data[OPENED] = {**data.get(OPENED, {}), **self.opened, **opened}
        if gained:
            _refresh(data)
        if not isinstance(state, ConstrainedState) and not answer.constraints:
            return data
        stores = dict(getattr(state, "constraints", {}))
        stores.pop(Waiting, None)
        result = ConstrainedState(data, constraints=stores).post_unify_checks(data, None, None)
        if result is not False and answer.constraints:
            result.constraints[Waiting] = Waiting(back.outward(_closed(answer.constraints)))
        return result


def _opened(value: Any) -> Any:
    """A kanren term with room for more features in each list that is written in it."""
    if type(value) is ConsPair:
        return ConsPair(_opened(value.car), _opened(value.cdr))
    if not isinstance(value, tuple | list):
        return value
    featured = bool(value) and isinstance(value[-1], Features | dict)
    features = {key: _opened(item) for key, item in value[-1].items()} if featured else {}
    return (*map(_opened, value[: len(value) - featured]), Features({**features, MORE: fresh()}))


def _closed(term: Term) -> Term:
    """One of our terms, with no room left for more features."""
    kind = type(term)
    if kind is tuple and term and type(term[-1]) is Features and MORE in term[-1]:
        items, features = split(term)
        found = dict(features)
        while type(more := found.pop(MORE, None)) is Features:
            found |= more
        term = (*items, Features(found)) if found else items
    if kind is Cons:
        return cons(_closed(term.head), _closed(term.tail))
    if kind is tuple:
        return tuple([item if type(item) is str else _closed(item) for item in term])
    return term.map(_closed) if kind is Features else term


def _ends(term: Term) -> list[Term]:
    """What stands for the further features of each opened list in a term."""
    found, stack = [], [term]
    for item in stack:
        found += [item[MORE]] if type(item) is Features and MORE in item else []
        stack += parts(item)
    return found


def _refresh(data: dict[Any, Any]) -> None:
    """Give each variable the features that its lists have gained."""
    translation = Translation(opening=True)
    for variable in list(data[OPENED]):
        if variable in data:
            value = _closed(translation.inward(variable, data))
            if leaves(value, Features):
                data[variable] = translation.outward(value)
    data[OPENED] |= translation.opened


class Waiting(ConstraintStore):  # type: ignore[misc]
    """Our constraints in a kanren state, as goals. Branches share it, so it is never altered."""

    op_str = "waits"

    def __init__(self, goals: tuple[Any, ...] = ()) -> None:
        super().__init__()
        self.goals = goals

    def pre_unify_check(self, lvar_map: Any, lvar: Any = None, value: Any = None) -> bool:
        return True

    def post_unify_check(
        self, lvar_map: Any, lvar: Any = None, value: Any = None, old_state: Any = None
    ) -> bool:
        """kanren's `eq` has made a new state, which it calls the old. What follows is put in it."""
        after = unified((), (), old_state)
        if after is not False:
            old_state.data, old_state.constraints = after.data, after.constraints
        return after is not False

    def copy(self) -> Waiting:
        return self

    def constraints_str(self, lvar: Any) -> str:
        own = [goal for goal in self.goals if lvar in leaves(goal, KanrenVar)]
        return ", ".join(f"{name}({', '.join(map(repr, args))})" for name, *args in own)


def waiting(state: Any) -> tuple[Any, ...]:
    """Those of our constraints that a state has."""
    store = getattr(state, "constraints", {}).get(Waiting)
    return store.goals if store else ()


def unified(left: Any, right: Any, state: Any, *constraints: Any) -> Any:
    """`state`, with two kanren terms made equal and with some more constraints; or False."""
    translation = Translation(opening=True)
    cells: dict[Var, Term] = {}
    pair = thaw(translation.inward((left, right), state), cells)
    if goals := (*waiting(state), *constraints):
        goals = thaw(translation.inward(goals, state), cells)
    # A lone variable can share its list with no other, so that need not be opened yet.
    lone = len(cells) < 2 and not translation.met_lists and not has_features(pair)
    store = Store(merging=not lone or has_features(goals))
    if not store.unify(*pair) or not all(store.post(goal[0], goal[1:]) for goal in goals):
        return False
    term = tuple(cells.values())
    if not goals:
        return translation.answered(state, tuple(cells), Frozen(freeze(term, {}, keep_open=True)))
    answer = described(store, term, 0, {}, keep_open=True)
    return translation.answered(state, tuple(cells), answer)


def answers_of_goal(
    name: str, constructor: Callable[..., KanrenGoal], args: Term
) -> Iterator[Frozen]:
    """What a kanren goal makes of these arguments, with the constraints that it leaves."""
    theirs = Translation().outward(args)
    with blamed_on(name, args):
        for state in constructor(*theirs)({}):
            if found := frozen(theirs, state):
                yield found


def rows_of_goal(name: str, constructor: Callable[..., KanrenGoal], args: Term) -> Iterator[Term]:
    """The values that a kanren goal gives the variables of its arguments, for compiled code."""
    theirs, unknowns = Translation().outward((args, variables(args)))
    with blamed_on(name, args):
        for state in constructor(*theirs)({}):
            yield Translation().inward(unknowns, state)


def frozen(value: Any, state: Any) -> Frozen | None:
    """A kanren term as it stands in `state`, with the constraints on its variables."""
    goals = list(waiting(state))
    if stock := getattr(state, "constraints", {}).get(DisequalityStore):
        goals += [("!=", v, other) for v, rest in stock.lvar_constraints.items() for other in rest]
    if not goals:
        return Frozen(Translation().inward(value, state))
    term, constraints = thaw(Translation().inward((value, goals), state), {})
    store = Store()
    if not all(store.post(goal[0], goal[1:]) for goal in constraints):
        return None
    return described(store, term, 0, {}, everything=True)
