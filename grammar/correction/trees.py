"""Unifying a pattern with a single tree, such as `(np (dt "a") (n "apple" :number singular))`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence

from groundo.relations.terms import Features, Term, Var, split

Bindings = Mapping[Var, Term]


def words_of(tree: Term) -> list[str]:
    """The words of a tree, from left to right."""
    if not isinstance(tree, tuple):
        return [str(tree)]
    return [word for child in split(tree)[0][1:] for word in words_of(child)]


def rewrites(
    tree: Term, pattern: Term, fill: Callable[[Bindings], Iterator[tuple[Term, ...]]]
) -> Iterator[Term]:
    """The tree with one match of the pattern replaced by the trees that `fill` makes for it."""
    for row in _rewritten((tree,), pattern, fill):
        yield row[0] if len(row) == 1 else ("fragments", *row)


def _rewritten(
    row: tuple[Term, ...], pattern: Term, fill: Callable[[Bindings], Iterator[tuple[Term, ...]]]
) -> Iterator[tuple[Term, ...]]:
    for place, tree in enumerate(row):
        for end, bindings in _unify(pattern, row, place, {}):
            for made in fill(bindings) if end > place else ():
                yield (*row[:place], *made, *row[end:])
        if isinstance(tree, tuple) and tree:
            items, features = split(tree)
            for children in _rewritten(items[1:], pattern, fill):
                changed = (items[0], *children, *([features] if features else []))
                yield (*row[:place], changed, *row[place + 1 :])


def _unify(
    pattern: Term, row: Sequence[Term], place: int, bindings: Bindings
) -> Iterator[tuple[int, Bindings]]:
    """Each place in a row of sisters that a pattern reaches from `place`, with its bindings."""
    (name, *parts), features = split(pattern if isinstance(pattern, tuple) else (None,))
    if name in ("seq", "optional"):
        yield from _unify_row(parts, row, place, bindings)
        yield from [(place, bindings)] if name == "optional" else ()
    elif name == "or":
        for part in parts:
            yield from _unify(part, row, place, bindings)
    elif name in ("start", "end"):
        yield from [(place, bindings)] if place == (0 if name == "start" else len(row)) else ()
    elif name == "words":
        for end in range(place + 1, len(row) + 1):
            value = row[place] if end == place + 1 else ("seq", *row[place:end])
            for _, bound in _unify_row(parts, [value], 0, bindings):
                yield end, bound
    elif place < len(row):
        tree = row[place]
        if isinstance(pattern, Var):
            if bindings.get(pattern, tree) == tree:
                yield place + 1, {**bindings, pattern: tree}
        elif name is None:
            if [word.lower() for word in words_of(tree)] == [str(pattern).lower()]:
                yield place + 1, bindings
        elif isinstance(tree, tuple) and tree:
            (label, *children), own = split(tree)
            fits = name == label or (name == "word" and words_of(tree) == children)
            if fits and (agreed := _agree(features, own, bindings)) is not None:
                if len(parts) == 1 and isinstance(parts[0], Var) and len(children) > 1:
                    children = [("seq", *children)]
                for end, bound in _unify_row(parts, children, 0, agreed):
                    if end == len(children) or not parts:
                        yield place + 1, bound


def _unify_row(
    parts: Sequence[Term], row: Sequence[Term], place: int, bindings: Bindings
) -> Iterator[tuple[int, Bindings]]:
    if not parts:
        yield place, bindings
        return
    for end, bound in _unify(parts[0], row, place, bindings):
        yield from _unify_row(parts[1:], row, end, bound)


def _agree(wanted: Features, own: Features, bindings: Bindings) -> Bindings | None:
    """Unify features by name. One that the tree leaves out is unconstrained."""
    for key, test in wanted.items():
        if key not in own:
            continue
        if isinstance(test, Var):
            bindings = {test: own[key], **bindings}
            test = bindings[test]
        allowed = test if isinstance(test, tuple) else (test,)
        if (own[key] in allowed) == (allowed[:1] == ("not",)):
            return None
    return bindings
