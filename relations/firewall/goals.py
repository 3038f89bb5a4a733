"""The few goals that the firewall adds to kanren's own."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any

from kanren import eq
from unification import Var

from groundo.relations.terms import Features, Term

State = Any
Goal = Callable[[State], Iterator[State]]


_ATOMS = frozenset({str, int, Fraction, type(None)})
_DATA = _ATOMS | {tuple, Features}


def isvar(term: Term) -> bool:
    """Whether `term` is a kanren variable. kanren's own test is slow on what is not."""
    return type(term) not in _DATA and isinstance(term, Var)


def resolved(term: Term, state: State) -> Term:
    """`term` with its bound variables replaced, and its lists and dicts as tuples and features."""
    kind = type(term)
    if kind in _ATOMS:
        return term
    if kind is tuple or kind is list:
        return tuple([it if type(it) in _ATOMS else resolved(it, state) for it in term])
    if kind is Features or kind is dict:
        return Features({key: resolved(value, state) for key, value in term.items()})
    return resolved(state[term], state) if isvar(term) and term in state else term


def project(make_goal: Callable[..., Goal], *terms: Term) -> Goal:
    """The goal that `make_goal` builds from what `terms` stand for when it runs."""
    return lambda state: make_goal(*(resolved(terms, state) if state else terms))(state)


def amongo(term: Term, rows: Iterable[Term]) -> Goal:
    """`term` is one of `rows`. Unlike kanren's `lany`, it keeps their order and fails on none."""
    distinct = tuple(dict.fromkeys(rows))

    def goal(state: State) -> Iterator[State]:
        if _is_simple(term) and all(map(_is_simple, distinct)):
            return iter([state] if term in distinct else [])
        return (after for row in distinct for after in eq(term, row)(state))

    return goal


def _is_simple(term: Term) -> bool:
    """Whether `term` is an atom or a list of atoms, which unifies with just what it equals."""
    return type(term) in _ATOMS or (type(term) is tuple and _ATOMS.issuperset(map(type, term)))
