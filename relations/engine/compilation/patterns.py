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
    # A clause is compiled against its mode, so no text may be able to name these variables.
    numbered = {variable: Var("_ ", i) for i, variable in enumerate(variables(shape))}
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

    def unify(self, left: Term, right: Term, ours: bool = True, theirs: bool = True) -> bool:
        """False if the patterns can never unify. Otherwise they do whenever `tests` pass.

        `ours` and `theirs` say whether some variable may hold each side. Compiled code cannot give
        such a list more features, and gives up; one that is only written there needs none.
        """
        if type(left) is Var:
            left, ours = resolve(left, self.bindings), True
        if type(right) is Var:
            right, theirs = resolve(right, self.bindings), True
        if left == right:
            return True
        if type(left) is not Var and (
            type(right) in (Var, Known) or (type(right) is Cons and type(left) is not Known)
        ):
            left, right, ours, theirs = right, left, theirs, ours
        if type(left) is Var:
            right = self.bindings[left] = resolve(right, self.bindings)
            return left not in leaves(right, Var)
        if type(left) is Known:
            return self._match(left, right, theirs)
        if type(left) is Cons:
            if type(right) is tuple and split(right)[0]:
                right = Cons(right[0], right[1:])
            return (
                type(right) is Cons
                and self.unify(left.head, right.head, ours, theirs)
                and self.unify(left.tail, right.tail, ours, theirs)
            )
        if type(left) is not tuple or type(right) is not tuple:
            return agree(left, right)
        if not self.unify_arguments(left, right, ours, theirs):
            return False
        own, other = set(split(left)[1]), set(split(right)[1])
        if (ours and other - own) or (theirs and own - other):
            self.tests.append("give_up()")
        return True

    def unify_arguments(self, left: Term, right: Term, ours: bool, theirs: bool) -> bool:
        """Unify the items of two lists, and the features that both have."""
        (left, own), (right, other) = split(left), split(right)
        pairs = [*zip(left, right, strict=False), *((own[k], other[k]) for k in own if k in other)]
        return len(left) == len(right) and all(self.unify(*pair, ours, theirs) for pair in pairs)

    def _match(self, value: Known, pattern: Term, held: bool) -> bool:
        kind = type(pattern)
        if kind is Known:
            self.tests.append(
                f"({value} == {pattern} or type({value}) is tuple and same({value}, {pattern}))"
            )
            return True
        if kind is Cons:
            self.tests.append(
                f"type({value}) is tuple and {value} and type({value}[0]) is not Features"
            )
            return self.unify(value.at(0), pattern.head, True, held) and self.unify(
                value.at("1:"), pattern.tail, True, held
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
        if not all(self.unify(value.at(i), x, True, held) for i, x in enumerate(positional)):
            return False
        if not all(self._feature(value, key, x, held) for key, x in features.items()):
            return False
        if held:
            keys = self._constant(frozenset(features))
            plain = f"len({value}) == {len(positional)}"
            self.tests.append(f"({plain} or not lacks({keys}, {value}) or give_up())")
        return True

    def match_features(self, row: Known, features: Features) -> bool:
        """Unify the features of a fact with those of a call."""
        for key, pattern in features.items():
            if is_known(pattern := resolve(pattern, self.bindings)):
                self.tests.append(f"allows({row}, {key!r}, {self.code(pattern)})")
            elif not self._feature(row, key, pattern, True):
                return False
        return True

    def _feature(self, value: Known, key: str, pattern: Term, held: bool) -> bool:
        self.tests.append(f"feature({value}, {key!r}) is not Features")  # Or raises Unground.
        return self.unify(value.at(-1).at(repr(key)), pattern, True, held)
