"""`eq` and `neq` on kanren's own terms, in the common cases that need no trip across the bridge.

Those are where no list can come to share its features with another, and where the only
constraints are that a variable differs from an atom or from another variable.
"""

from __future__ import annotations

from typing import Any

from cons.core import ConsPair
from kanren.constraints import ConstrainedState
from unification import Var as KanrenVar

from groundo.relations.engine.bridge import Waiting, unified, waiting


class _Hard(Exception):
    """The case is not a common one."""


def equal(left: Any, right: Any, state: Any) -> Any:
    """`state`, with two terms made equal; or False."""
    try:
        data = _data(state).copy()
        return _unify(left, right, data) and _state(data, waiting(state))
    except _Hard:
        return unified(left, right, state)


def unequal(left: Any, right: Any, state: Any) -> Any:
    """`state`, with the constraint that two terms differ; or False."""
    try:
        return _state(_data(state), (*waiting(state), ("!=", left, right)))
    except _Hard:
        return unified((), (), state, ("!=", left, right))


def _data(state: Any) -> dict[Any, Any]:
    if type(state) is dict:
        return state
    if type(state) is not ConstrainedState or state.constraints.keys() - {Waiting}:
        raise _Hard
    data: dict[Any, Any] = state.data
    return data


def _state(data: dict[Any, Any], goals: tuple[Any, ...]) -> Any:
    """A state in which those of the goals wait that are not yet decided; or False."""
    kept = []
    for name, *args in goals:
        if name != "!=":
            raise _Hard
        left, right = _walk(args[0], data), _walk(args[1], data)
        if type(left) not in _SIMPLE or type(right) not in _SIMPLE:
            raise _Hard
        if left == right:
            return False
        if type(left) is KanrenVar or type(right) is KanrenVar:
            kept.append((name, left, right))
    if not kept:
        return data
    state = ConstrainedState(constraints={Waiting: Waiting(tuple(kept))})
    state.data = data
    return state


_SIMPLE = frozenset({str, int, KanrenVar})


def _walk(term: Any, data: dict[Any, Any]) -> Any:
    while type(term) is KanrenVar and (value := data.get(term, term)) is not term:
        term = value
    return term


def _unify(left: Any, right: Any, data: dict[Any, Any]) -> bool:
    """A variable is bound to a list as it is written, or to the variable that holds one."""
    ours, theirs = _walk(left, data), _walk(right, data)
    if type(theirs) is KanrenVar:
        left, right, ours, theirs = right, left, theirs, ours
    if type(ours) is KanrenVar:
        if type(theirs) in _SIMPLE:
            if ours != theirs:
                data[ours] = theirs
            return True
        if _occurs(ours, theirs, data):
            return False
        data[ours] = right
        return True
    if type(ours) in _SIMPLE and type(theirs) in _SIMPLE:
        return bool(ours == theirs)
    if ours is not left or theirs is not right:
        raise _Hard
    if type(left) is not tuple or type(right) is not tuple:
        raise _Hard
    if not _PLAIN.issuperset(map(type, left[-1:] + right[-1:])):
        raise _Hard
    return len(left) == len(right) and all(
        _unify(*pair, data) for pair in zip(left, right, strict=True)
    )


_PLAIN = _SIMPLE | {tuple, ConsPair}


def _occurs(variable: Any, term: Any, data: dict[Any, Any]) -> bool:
    waiting = [term]
    for part in waiting:
        kind = type(part := _walk(part, data))
        if kind is tuple:
            waiting += part
        elif kind is ConsPair:
            waiting += part.car, part.cdr
        elif kind not in _SIMPLE:
            raise _Hard
        elif kind is KanrenVar and part == variable:
            return True
    return False
