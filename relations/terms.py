"""Terms: the plain data that rules are made of and speak about.

A symbol or string is a `str`, a number is an `int` or a `Fraction`, and a list is a tuple.
A list's features, if it has any, are one `Features` in its last place:

    (np ?head :number plural)   is   ("np", Var("head"), Features(number="plural"))
"""

from __future__ import annotations

from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, ValuesView
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from threading import RLock
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

Term: TypeAlias = Any
"""`str | int | Fraction | Var | Cons | Features | tuple[Term, ...]`.

Any other hashable value is an opaque constant, equal only to what it is `==` to.
"""


_VARIABLES: WeakValueDictionary[tuple[str, int], Var] = WeakValueDictionary()
_NAMING = RLock()


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False, init=False)
class Var:
    """The logic variable `?name`. A `serial` tells apart variables that share a name.

    Equal variables are one object, so they are compared and hashed with no call to Python.
    """

    name: str
    serial: int = 0

    def __new__(cls, name: str, serial: int = 0) -> Var:
        if (known := _VARIABLES.get((name, serial))) is not None:
            return known
        new = object.__new__(cls)
        object.__setattr__(new, "name", name)
        object.__setattr__(new, "serial", serial)
        with _NAMING:
            return _VARIABLES.setdefault((name, serial), new)

    @property
    def anonymous(self) -> bool:
        """Whether this is `?_` or `?_name`, which is a new variable wherever it is written."""
        return self.name.startswith("_")

    def __repr__(self) -> str:
        return f"?{self.name}"

    def __reduce__(self) -> tuple[type[Var], tuple[str, int]]:
        return Var, (self.name, self.serial)


@dataclass(frozen=True, slots=True)
class Cons:
    """The list `(head . tail)`, whose tail is not known to be a list. Build it with `cons`."""

    head: Term
    tail: Term


class Features(Mapping[str, Term]):
    """A list's `:key value` pairs: immutable, hashable, and iterated in the order of the keys."""

    __slots__ = ("_hash", "_pairs")

    def __init__(
        self, pairs: Mapping[str, Term] | Iterable[tuple[str, Term]] = (), /, **named: Term
    ) -> None:
        self._pairs = dict(sorted(dict(pairs, **named).items()))
        self._hash: int | None = None

    def __getitem__(self, key: str) -> Term:
        return self._pairs[key]

    def __contains__(self, key: object) -> bool:
        return key in self._pairs

    def __iter__(self) -> Iterator[str]:
        return iter(self._pairs)

    def items(self) -> ItemsView[str, Term]:
        return self._pairs.items()

    def values(self) -> ValuesView[Term]:
        return self._pairs.values()

    def __len__(self) -> int:
        return len(self._pairs)

    def __eq__(self, other: object) -> bool:
        return self._pairs == other._pairs if type(other) is Features else NotImplemented

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(tuple(self._pairs.items()))
        return self._hash

    def __reduce__(self) -> tuple[type[Features], tuple[dict[str, Term]]]:
        return Features, (self._pairs,)

    def __repr__(self) -> str:
        return f"Features({self._pairs!r})"

    def map(self, function: Callable[[Term], Term]) -> Features:
        """The same keys, with `function` applied to each value."""
        return Features({key: function(value) for key, value in self._pairs.items()})


NO_FEATURES = Features()


def cons(head: Term, tail: Term) -> Term:
    """The list that begins with `head` and goes on as `tail`."""
    return (head, *tail) if type(tail) is tuple else Cons(head, tail)


def split(term: tuple[Term, ...]) -> tuple[tuple[Term, ...], Features]:
    """A list's positional items and its features."""
    if term and type(term[-1]) is Features:
        return term[:-1], term[-1]
    return term, NO_FEATURES


def parts(term: Term) -> tuple[Term, ...]:
    """The terms directly inside `term`."""
    kind = type(term)
    if kind is tuple:
        return tuple(term)
    if kind is Cons:
        return term.head, term.tail
    return tuple(term.values()) if kind is Features else ()


def map_leaves(function: Callable[[Term], Term], term: Term) -> Term:
    """`term` with `function` applied to everything in it that is not a list or features."""
    kind = type(term)
    if kind is tuple:
        return tuple([map_leaves(function, item) for item in term])
    if kind is Cons:
        return cons(map_leaves(function, term.head), map_leaves(function, term.tail))
    if kind is Features:
        return term.map(lambda value: map_leaves(function, value))
    return function(term)


def leaves(term: Term, kind: type) -> list[Any]:
    """Every occurrence in `term` of a leaf of this type, from left to right."""
    found = []
    stack = [term]
    while stack:
        item = stack.pop()
        item_kind = type(item)
        if item_kind is kind:
            found.append(item)
        elif item_kind is tuple:
            stack += item[::-1]
        elif item_kind is Cons or item_kind is Features:
            stack += parts(item)[::-1]
    return found


def variables(term: Term) -> tuple[Var, ...]:
    """The variables of `term`, each once, in order of first appearance."""
    return tuple(dict.fromkeys(leaves(term, Var)))


def is_ground(term: Term) -> bool:
    """Whether `term` has no variables."""
    return not leaves(term, Var)


def has_features(term: Term) -> bool:
    """Whether there are features anywhere in `term`."""
    if type(term) is not tuple:
        return type(term) is Features or (type(term) is Cons and has_features(parts(term)))
    for item in term:
        if type(item) is not str and type(item) is not int and has_features(item):
            return True
    return False


def substitute(term: Term, values: Mapping[Var, Term]) -> Term:
    """`term` with each variable in `values` replaced by its value."""
    return map_leaves(lambda leaf: values.get(leaf, leaf) if type(leaf) is Var else leaf, term)


def exact(number: int | Fraction) -> int | Fraction:
    """The same number, as an `int` if it is whole."""
    return number.numerator if number.denominator == 1 else number


def to_term(value: object) -> Term:
    """A Python value as a term: lists become tuples, mappings features, and numbers exact.

    Python holds `1`, `True` and `1.0` equal, so truth values and floats are turned away.

    >>> to_term(["half", Decimal("0.5"), {"of": Fraction(4, 2)}])
    ('half', Fraction(1, 2), Features({'of': 2}))
    """
    kind = type(value)
    if kind is str or kind is int or kind is Var:
        return value
    if isinstance(value, tuple | list):
        return tuple([to_term(item) for item in value])
    if isinstance(value, bool):
        raise TypeError(f"{value} is not a term: use a symbol, such as '{str(value).lower()}'")
    if isinstance(value, float):
        raise TypeError(f"the float {value} is not exact: use Fraction('{value}')")
    if isinstance(value, Rational):
        return exact(Fraction(int(value.numerator), int(value.denominator)))
    if isinstance(value, Decimal):
        return exact(Fraction(value))
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, Mapping):
        return Features({key: to_term(item) for key, item in value.items()})
    if isinstance(value, Cons):
        return cons(to_term(value.head), to_term(value.tail))
    return value


def order_key(term: Term) -> tuple[Any, ...]:
    """Sorts terms in the standard order: variables, numbers, symbols, lists, then the rest."""
    kind = type(term)
    if kind is str:
        return 2, term
    if kind is int or kind is Fraction:
        return 1, term
    if kind is tuple:
        return 3, tuple([order_key(item) for item in term])
    if kind is Var:
        return 0, term.serial, term.name
    if kind is Cons:
        return 4, order_key(term.head), order_key(term.tail)
    if kind is Features:
        return 5, tuple([(key, order_key(value)) for key, value in term.items()])
    return 6, kind.__name__, repr(term)
