"""Teaches kanren's `unify` and `reify` about `Features`. Importing this module is enough."""

from collections.abc import Generator, Mapping
from typing import Any

from unification import Var
from unification.core import _reify, _unify, _unify_Var_object, construction_sentinel
from unification.utils import transitive_get as walk

from groundo.relations.engine.bridge import unified
from groundo.relations.terms import Features, has_features


def _unify_variable(left: Any, right: Any, state: Any) -> Any:
    """A list that a variable holds gains features, which only our own unification can record."""
    for held in (left, right):
        if (
            issubclass(type(held), Var)
            and type(value := walk(held, state)) is tuple
            and (
                has_features(value) or has_features(_value(right if held is left else left, state))
            )
        ):
            return unified(left, right, state)
    return _unify_Var_object(left, right, state)


def _value(term: Any, state: Any) -> Any:
    return walk(term, state) if issubclass(type(term), Var) else term


def _unify_features(left: Features, right: Features, state: Any) -> Generator[Any, Any, None]:
    """Features unify where they share a key: one that either leaves out is unconstrained."""
    for key in left:
        if key in right and state is not False:
            state = yield _unify(left[key], right[key], state)
    yield state


def _reify_features(features: Features, state: Any) -> Generator[Any, Any, None]:
    values = yield _reify(tuple(features.values()), state)
    yield construction_sentinel
    yield Features(zip(features, values, strict=True))


for _pair in ((Var, tuple), (tuple, Var), (Var, Var)):
    _unify.add((*_pair, Mapping), _unify_variable)
_unify.add((Features, Features, Mapping), _unify_features)
_reify.add((Features, Mapping), _reify_features)
