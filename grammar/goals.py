"""The grammar as a kanren goal."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from groundo.grammar.costs import BIT
from groundo.grammar.derivations import derivations, whole
from groundo.grammar.grammar import TOP, english
from groundo.grammar.lattice import Arc
from groundo.grammar.tokens import plain_lattice
from groundo.relations.errors import InstantiationError
from groundo.relations.terms import Term, is_ground

_MARGIN = 20 * BIT
_DERIVATIONS = 1000


def parseo(words: Any, tree: Any) -> Callable[[Any], Iterator[Any]]:
    """`tree` is a parse of `words` as one sentence or phrase. Answers come cheapest first.

    `words` is a tuple of words, or a lattice: a tuple of `("edge", from, to, word, cost)`. One of
    the two must be known, and a tree then gives its words. Only trees within 20 bits of the
    cheapest of their kind are answers.

    >>> from kanren import run, var
    >>> x = var()
    >>> run(1, x, parseo(("an", "apple"), ("np", ("dt", "an"), x)))
    (('n', 'apple'),)
    >>> run(0, x, parseo(x, ("s", ("np", ("n", "dogs")), ("vp", ("v", "bark")))))
    (('dogs', 'bark'),)
    """
    from groundo.relations.goals import Translation, eq  # kanren is slow to import

    def goal(state: Any) -> Iterator[Any]:
        known, shape = Translation().inward((words, tree), state)
        if not is_ground(known):
            if not is_ground(shape):
                raise InstantiationError("parseo needs the words or the tree to be known")
            known = tuple(_leaves(shape))
        named = isinstance(shape, tuple) and shape and isinstance(shape[0], str)
        for parse in _parses(_lattice(known), shape[0] if named else TOP):
            yield from eq((words, tree), (known, parse))(state)

    return goal


def _leaves(tree: Term) -> Iterator[Term]:
    if isinstance(tree, tuple):
        for child in tree[1:]:
            yield from _leaves(child)
    else:
        yield tree


def _lattice(words: Term) -> Sequence[Arc]:
    if isinstance(words, tuple) and all(isinstance(word, str) and word for word in words):
        return plain_lattice(words)
    arcs = []
    for edge in words if isinstance(words, tuple) else [None]:
        match edge:
            case ("edge", int(start), int(end), str(word), int(cost)) if word and start < end:
                arcs.append(plain_lattice([word])[0]._replace(start=start, end=end, cost=cost))
            case _:
                raise ValueError(
                    "parseo takes a tuple of words, or of (edge from to word cost) with whole "
                    f"numbers and from < to, not {edge or words!r}"
                )
    nodes = sorted({node for arc in arcs for node in (arc.start, arc.end)})
    rank = {node: place for place, node in enumerate(nodes)}
    return [arc._replace(start=rank[arc.start], end=rank[arc.end]) for arc in arcs]


def _parses(arcs: Sequence[Arc], name: str) -> Iterator[Term]:
    grammar = english()
    top = whole(grammar.chart(arcs, _MARGIN), name)
    seen = set()
    for derivation in islice(derivations(top, _MARGIN), _DERIVATIONS) if top else ():
        tree = grammar.trees(derivation.parts[0])[0]
        if tree[0] == name and tree not in seen:
            seen.add(tree)
            yield tree
