"""Teaches kanren's `unify` and `reify` about `Features`. Importing this module is enough."""

from collections.abc import Generator, Mapping
from typing import Any

from unification.core import _reify, _unify, construction_sentinel

from groundo.relations.terms import Features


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


_unify.add((Features, Features, Mapping), _unify_features)
_reify.add((Features, Mapping), _reify_features)
