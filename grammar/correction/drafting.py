"""Making drafts: of the sentences of a text, and of a caller's own lattice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from groundo.grammar.correction.draft import ALONE, Draft, Setting
from groundo.grammar.correction.prose import OPAQUE
from groundo.grammar.correction.rulebook import bits
from groundo.grammar.correction.spacing import gap
from groundo.grammar.costs import BIT
from groundo.grammar.lattice import Arc
from groundo.grammar.tokens import plain_lattice, tokenize
from groundo.relations.sexp import read_forms
from groundo.relations.terms import Term

LONGEST = 60
"""The most words that are parsed together."""

CONTEXT = 10
"""A longer sentence is parsed in pieces, each with so many words of its neighbours."""


def sentence_drafts(sentence: str, setting: Setting = ALONE) -> Iterator[Draft]:
    """A sentence as one draft, or as several if it is very long. Mere code gives none."""
    words: list[Arc] = []
    others: list[Arc] = []
    for arc in tokenize(sentence):
        if words and arc.start < words[-1].end:
            others.append(arc)
        elif words and OPAQUE in arc.text and OPAQUE in words[-1].text:  # One name is enough.
            words[-1] = words[-1]._replace(end=arc.end, span=(words[-1].span[0], arc.span[1]))
        else:
            words.append(arc)
    pieces = 1 if len(words) <= LONGEST else -(-len(words) // (LONGEST - 2 * CONTEXT))
    cuts = [len(words) * piece // pieces for piece in range(pieces + 1)]
    bounds = [0, *(words[cut].span[0] for cut in cuts[1:-1]), len(sentence) + 1]
    for (first, last), focus in zip(pairwise(cuts), pairwise(bounds), strict=True):
        part = words[max(first - CONTEXT, 0) : last + CONTEXT]
        if any(OPAQUE not in arc.text for arc in part):
            inside = [arc for arc in others if part[0].start <= arc.start < part[-1].end]
            opens = part[0] is words[0] and not (setting.dependent and part[0].text.islower())
            closes = part[-1] is words[-1]
            yield Draft(sentence, tuple(part), tuple(inside), opens, closes, focus, setting)


def lattice_draft(edges: str | Sequence[Term]) -> Draft:
    """The draft whose text is the lightest path through `(edge from to label weight)` terms."""
    terms = [form.term for form in read_forms(edges)] if isinstance(edges, str) else edges
    arcs = _connected(list(dict.fromkeys(map(_arc, terms))))
    lightest: dict[int, tuple[int, list[Arc]]] = {arcs[0].start: (0, [])}
    for arc in arcs:
        cost, path = lightest[arc.start]
        if arc.end not in lightest or cost + arc.cost < lightest[arc.end][0]:
            lightest[arc.end] = cost + arc.cost, [*path, arc]
    path = lightest[max(lightest)][1]
    text, words = "", list[Arc]()
    for arc in path:
        text += gap(words[-1].text, arc.text) if words else ""
        words.append(arc._replace(span=(len(text), len(text) + len(arc.text))))
        text += arc.text
    return Draft(text, tuple(words), tuple(arc for arc in arcs if arc not in path))


def _arc(term: Term) -> Arc:
    match term:
        case ("edge", int(start), int(end), str() | int() as label, weight) if start < end:
            if word := str(label).strip():
                cost = round(bits(weight) * BIT)
                return plain_lattice([word])[0]._replace(start=start, end=end, cost=cost)
    raise ValueError(
        f"expected (edge from to label weight), with whole numbers from < to, not {term!r}"
    )


def _connected(arcs: list[Arc]) -> list[Arc]:
    """The arcs that lie on a path from the lowest node to the highest, by their starts."""
    arcs.sort(key=lambda arc: arc.start)
    reached = {arc.start for arc in arcs[:1]}
    leading = {max(arc.end for arc in arcs)} if arcs else set()
    for forward, backward in zip(arcs, reversed(arcs), strict=True):
        if forward.start in reached:
            reached.add(forward.end)
        if backward.end in leading:
            leading.add(backward.start)
    if not (kept := [arc for arc in arcs if arc.start in reached and arc.end in leading]):
        raise ValueError("the lattice has no path from its first node to its last")
    return kept
