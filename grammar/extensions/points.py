"""The declared extension points, and what can be wrong with a form that uses one."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import cache
from pathlib import Path

from groundo.relations import Program
from groundo.relations.clauses import Clause, key_of, label
from groundo.relations.errors import did_you_mean
from groundo.relations.firewall.registry import KINDS
from groundo.relations.sexp import show
from groundo.relations.terms import Term, Var

WORDS = ("verb", "noun", "unit", "anchor")
"""The points that add to the lexicon."""

_FACTS = (*WORDS, "spelling")

HEADS = {"construction": ("means", 2), "frame": ("law", 1)}
"""The relation that each of these points gives a clause of."""


def point_of(clause: Clause) -> str | None:
    """The extension point that a clause uses; `example` for one that tests; None for a helper."""
    name, arity = key_of(clause.head)
    if name in _listed("examples"):
        return "example"
    point, shape = _shapes().get(name, (None, ()))
    fits = arity == len(shape) - 1 if point in _FACTS else not clause.body
    return point if fits else None


def usage(point: str) -> str:
    """How the chief form of an extension point is written.

    >>> usage("verb")
    '(verbs CLASS (VERB ...))'
    """
    return next(show(shape) for its, shape in _shapes().values() if its == point)


def mistake(clause: Clause, classes: Collection[str]) -> str | None:
    """Why a form of an extension point cannot be used, given the verb classes that there are."""
    point, head = point_of(clause), clause.head
    if point in _FACTS:
        shape = _shapes()[head[0]][1]
        return _misfit(head, shape, {"CLASS": classes, "CLAIM": KINDS}, show(shape))
    if point not in HEADS:
        return None
    if len(head) <= HEADS[point][1] + 1 or type(head[1]) not in (tuple, Var) or not head[1]:
        return f"expected {usage(point)}"
    if point == "frame" and type(law := head[1]) is tuple:
        shapes = {shape[0]: shape for shape in _listed("laws")}
        if law[0] not in shapes:
            return f"a law is one of {', '.join(shapes)}; not {show(law[0])}"
        if len(law) != len(shapes[law[0]]):
            return f"expected {show(shapes[law[0]])}"
    return None


def retirement(clause: Clause) -> str | None:
    """What to do instead, if a clause adds to an extension point that is gone."""
    for _, successor, *names in (form.term for form in _declared().facts("retired")):
        if clause.head[0] in names:
            mend = "mend the reading with a construction, a frame or a fact about a word"
            instead = mend if successor == "none" else f"write {usage(successor)}"
            return f"{clause.head[0]} is no longer an extension point; {instead}"
    return None


def disuse(clause: Clause) -> str:
    """That nothing will use a clause, and the point that it may have been meant for."""
    key = key_of(clause.head)
    meant = [name for name in _shapes() if key[0] == name or key == HEADS.get(name)]
    hint = (
        f"; write {show(_shapes()[meant[0]][1])}"
        if meant
        else did_you_mean(key[0], [*_shapes(), "rule", "example"])
    )
    return retirement(clause) or f"nothing will use {label(key)}{hint}"


def _misfit(term: Term, shape: Term, known: Mapping[str, Collection[str]], form: str) -> str | None:
    if type(term) is Var:
        return None
    if type(shape) is tuple:
        shape = shape[:1] * len(term) if shape[-1] == "..." and type(term) is tuple else shape
        if type(term) is not tuple or len(term) != len(shape):
            return f"expected {form}"
        parts = (_misfit(*pair, known, form) for pair in zip(term, shape, strict=True))
        return next(filter(None, parts), None)
    is_number = isinstance(term, int | Fraction)
    if shape in _listed("numeric") or (shape == "MEANING" and term != "stated"):
        return None if is_number else f"{shape} is a number in {form}"
    if type(term) is not str:
        return f"{shape} is a word in {form}"
    if shape in known and term not in known[shape]:
        what = "verb class" if shape == "CLASS" else "kind of claim"
        return f"{term} is no {what}{did_you_mean(term, known[shape])}"
    return None


@cache
def _declared() -> Program:
    return Program.from_files(Path(__file__).with_name("points.rules"))


def _listed(name: str) -> tuple[Term, ...]:
    return tuple(_declared().facts(name)[0].term[1:])


@cache
def _shapes() -> Mapping[str, tuple[str, tuple[Term, ...]]]:
    """The point and the shape of each form, by its name."""
    declared = (form.term for form in _declared().facts("points"))
    return {shape[0]: (point, shape) for _, point, *shapes in declared for shape in shapes}
