"""Unification at compile time.

A pattern is a term whose leaves are constants, variables that are still unbound, and `Known`
values, which are ground but exist only at run time. Unifying two patterns binds what can be bound
now, and leaves the rest as Python tests.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from groundo.relations.engine.ground import Unground, agree, is_plain
from groundo.relations.terms import (
    Cons,
    Features,
    Term,
    Var,
    cons,
    leaves,
    map_leaves,
    parts,
    split,
    substitute,
    variables,
)

MAX_MODE = 60
"""Parts nested in a binding pattern. Recursion could otherwise make new patterns without end."""

Bindings: TypeAlias = dict[Var, Term]


@dataclass(frozen=True, slots=True)
class Known:
    """A ground value: the Python local `root`, followed by the subscripts `path`."""

    root: str
    path: str = ""

    def at(self, subscript: object) -> Known:
        return Known(self.root, f"{self.path}[{subscript}]")

    def __str__(self) -> str:
        return self.root + self.path


@dataclass(frozen=True, slots=True)
class Hole:
    """Where a skeleton takes its ground value number `index`."""

    index: int

    def __reduce__(self) -> tuple[type[Hole], tuple[int]]:
        return Hole, (self.index,)


def resolve(term: Term, bindings: Bindings) -> Term:
    """`term` with every bound variable replaced by its pattern."""
    kind = type(term)
    if kind is Var:
        value = bindings.get(term, term)
        return value if value is term else resolve(value, bindings)
    if kind is tuple:
        return tuple([resolve(item, bindings) for item in term])
    if kind is Cons:
        return cons(resolve(term.head, bindings), resolve(term.tail, bindings))
    return term.map(lambda value: resolve(value, bindings)) if kind is Features else term


def is_known(pattern: Term) -> bool:
    """Whether a resolved pattern will be ground at run time."""
    kind = type(pattern)
    return kind is Known or kind is str or (kind is not Var and not leaves(pattern, Var))


def skeleton(patterns: Sequence[Term]) -> tuple[tuple[Term, ...], list[Term]]:
    """Resolved patterns with a hole for each largest ground part, and those parts."""
    values: list[Term] = []

    def abstract(term: Term) -> Term:
        if type(term) is Features:
            return term.map(abstract)
        if is_known(term):
            values.append(term)
            return Hole(len(values) - 1)
        if type(term) is Cons:
            return Cons(abstract(term.head), abstract(term.tail))
        return tuple(map(abstract, term)) if type(term) is tuple else term

    return tuple(map(abstract, patterns)), values


def mode_of(shape: tuple[Term, ...]) -> tuple[Term, ...]:
    """A skeleton with its variables numbered in order, so that its variants are equal."""
    if sum(map(_size, shape)) - len(shape) > MAX_MODE:
        raise Unground
    numbered = {variable: Var("_", i) for i, variable in enumerate(variables(shape))}
    return tuple(substitute(shape, numbered))


def _size(term: Term) -> int:
    return 1 + sum(map(_size, parts(term)))


def fill(shape: Term, values: Sequence[Term]) -> Term:
    """A skeleton with `values` in its holes."""
    return map_leaves(lambda leaf: values[leaf.index] if type(leaf) is Hole else leaf, shape)


def pack(codes: Sequence[str]) -> str:
    """Code for a key or an answer: a tuple of these, unless there is just one."""
    return codes[0] if len(codes) == 1 else f"({', '.join(codes)})"


class Matcher:
    """Unifies patterns, extending a copy of `bindings` and collecting `tests`."""

    def __init__(self, bindings: Bindings, constant: Callable[[object], str]) -> None:
        self.bindings = dict(bindings)
        self.tests: list[str] = []
        self._constant = constant

    def code(self, pattern: Term) -> str:
        """A Python expression that builds a resolved, known pattern."""
        kind = type(pattern)
        if kind is Known:
            return str(pattern)
        if kind is str:
            return repr(pattern)
        if kind is Cons:
            return f"({self.code(pattern.head)}, *listed({self.code(pattern.tail)}))"
        if is_plain(pattern) and not leaves(pattern, Known):
            return self._constant(pattern)
        if kind is Features:
            pairs = ", ".join(f"{key!r}: {self.code(value)}" for key, value in pattern.items())
            return f"Features({{{pairs}}})"
        return f"({''.join(f'{self.code(item)}, ' for item in pattern)})"

    def unify(self, left: Term, right: Term) -> bool:
        """False if the patterns can never unify. Otherwise they do whenever `tests` pass."""
        left, right = resolve(left, self.bindings), resolve(right, self.bindings)
        if left == right:
            return True
        if type(left) is not Var and type(right) in (Var, Known):
            left, right = right, left
        if type(left) is Var:
            self.bindings[left] = right
            return left not in leaves(right, Var)
        if type(left) is Known:
            return self._match(left, right)
        if type(right) is Cons:
            left, right = right, left
        if type(left) is Cons:
            if type(right) is tuple and split(right)[0]:
                right = Cons(right[0], right[1:])
            return (
                type(right) is Cons
                and self.unify(left.head, right.head)
                and self.unify(left.tail, right.tail)
            )
        if type(left) is not tuple or type(right) is not tuple:
            return agree(left, right)
        (left, ours), (right, theirs) = split(left), split(right)
        return (
            len(left) == len(right)
            and all(map(self.unify, left, right))
            and all(self.unify(ours[key], theirs[key]) for key in ours if key in theirs)
        )

    def _match(self, value: Known, pattern: Term) -> bool:
        kind = type(pattern)
        if kind is Known:
            self.tests.append(
                f"({value} == {pattern} or type({value}) is tuple and agree({value}, {pattern}))"
            )
            return True
        if kind is Cons:
            self.tests.append(
                f"type({value}) is tuple and {value} and type({value}[0]) is not Features"
            )
            return self.unify(value.at(0), pattern.head) and self.unify(
                value.at("1:"), pattern.tail
            )
        if kind is not tuple:
            self.tests.append(f"{value} == {self.code(pattern)}")
            return True
        positional, features = split(pattern)
        if positional:
            size = (
                f"{value} and len({value}) - (type({value}[-1]) is Features) == {len(positional)}"
            )
        else:
            size = f"(not {value} or type({value}[0]) is Features)"
        self.tests.append(f"type({value}) is tuple and {size}")
        matched = all(self.unify(value.at(i), item) for i, item in enumerate(positional))
        return matched and self.match_features(value, features)

    def match_features(self, value: Known, features: Features) -> bool:
        """Unify the features of the list `value` with a pattern's."""
        for key, pattern in features.items():
            pattern = resolve(pattern, self.bindings)
            if is_known(pattern):
                self.tests.append(f"allows({value}, {key!r}, {self.code(pattern)})")
                continue
            self.tests.append(f"feature({value}, {key!r}) is not Features")  # Or raises Unground.
            if not self.unify(value.at(-1).at(repr(key)), pattern):
                return False
        return True
