"""The kernel as relations: what it finds in a story. `stories.rules` documents them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from groundo.relations import PythonRelation, function_relation
from groundo.relations.terms import Term, exact

if TYPE_CHECKING:
    from groundo.solver import Check
    from groundo.solver.kernel import Note

Rows = Iterable[tuple[Term, ...]]


def story_relations(
    loaded: Callable[[], Check], check: Callable[[str, str], Check]
) -> dict[str, PythonRelation]:
    """The relations of the `loaded` story, and the one that will `check` any story."""

    def rows(of: Callable[[Check], Rows]) -> Rows:
        return of(loaded())

    def gives(text: Term, story: Term) -> Rows:
        both = isinstance(text, str) and isinstance(story, str)
        return _answer(check(text, story)) if both else []

    relations = {
        name: function_relation(partial(rows, of), inputs=0, arity=arity)
        for name, (arity, of) in _RELATIONS.items()
    }
    return {**relations, "story-gives": function_relation(gives, inputs=2, arity=3)}


def _answer(check: Check) -> Rows:
    return [] if check.answer is None else [(exact(check.answer),)]


def _quantities(check: Check) -> Rows:
    found = check.judgement
    kinds = {form.name: form.kind for form in found.story.declarations if form.name}
    names = dict.fromkeys([*kinds, *(name for law in found.story.laws for name in law.names)])
    units = {name: str(unit) for name, unit in found.units.items()}
    return [(name, kinds.get(name, "derived"), units.get(name, "none")) for name in names]


def _quotes(check: Check) -> Rows:
    found = check.judgement
    quotes = found.quotes.items()
    return [(f.name, *quote.span, found.passage[quote.span]) for f, quote in quotes if f.name]


def _values(check: Check) -> Rows:
    return [(name, exact(Fraction(value))) for name, value in check.judgement.values.items()]


def _faults(check: Check) -> Rows:
    return [(fault.name, fault.form or "none", fault.message) for fault in check.faults]


def _notes(notes: Iterable[Note]) -> Rows:
    return [(note.kind, note.form or "none", note.message) for note in notes]


_RELATIONS: dict[str, tuple[int, Callable[[Check], Rows]]] = {
    "story-quantity": (3, _quantities),
    "story-quote": (4, _quotes),
    "story-value": (2, _values),
    "story-answer": (1, _answer),
    "story-fault": (3, _faults),
    "story-confirms": (3, lambda check: _notes(check.judgement.confirmed)),
    "story-assumes": (3, lambda check: _notes(check.judgement.assumptions)),
}
