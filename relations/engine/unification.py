"""Unification on mutable cells, with an occurs check and a trail to undo and redo it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from groundo.relations.engine.cells import MORE, Cell, deref, gathered, opened
from groundo.relations.terms import Cons, Features, Term, parts, split

Pair = tuple[Term, Term]

_SMALL = 64
"""A walk over a term with more parts than this costs steps, and skips what it has seen."""


class Merges(Exception):
    """A list would gain features, so the search must start again with its lists opened.

    Until then it has done just what that search will do, so its answers so far stand.
    """


class Snapshot(NamedTuple):
    """A trail of some `size`, as the bindings that it adds to its `parent`."""

    parent: Any
    size: int
    bindings: list[Pair]


class Unifier:
    """The bindings of one search. If it is `merging`, the lists that cells hold are opened.

    The trail's first `checked` entries are known to meet every constraint.
    """

    __slots__ = ("_here", "checked", "merging", "spend", "trail")

    def __init__(
        self, spend: Callable[[int], None] = lambda _: None, *, merging: bool = False
    ) -> None:
        self.spend = spend
        self.merging = merging
        self.trail: list[Any] = []
        self.checked = 0
        self._here = Snapshot(None, 0, [])

    def undo(self, mark: int) -> None:
        """Unbind every cell bound since the trail was `mark` long."""
        trail = self.trail
        while len(trail) > mark:
            cell = trail.pop()
            cell.value = cell
        if self.checked > mark:
            self.checked = mark
            while self._here.size > mark:
                self._here = self._here.parent

    def save(self) -> Snapshot:
        """The present bindings, which must meet every constraint, for `restore`."""
        here, size = self._here, len(self.trail)
        if size > here.size:
            bindings = [(cell, cell.value) for cell in self.trail[here.size :]]
            here = self._here = Snapshot(here, size, bindings)
            self.checked = size
        return here

    def restore(self, snapshot: Snapshot) -> None:
        """Go to other bindings, by way of the last snapshot that they share with these."""
        here, there, path = self._here, snapshot, []
        while there is not here:
            if there.size > here.size:
                path.append(there.bindings)
                there = there.parent
            else:
                here = here.parent
        self.undo(here.size)
        trail = self.trail
        for bindings in reversed(path):
            for cell, value in bindings:
                cell.value = value
                trail.append(cell)
        self._here, self.checked = snapshot, snapshot.size

    def bind(self, cell: Cell, value: Term) -> None:
        cell.value = value
        self.trail.append(cell)

    def occurs(self, cell: Cell | None, term: Term) -> bool:
        """Whether the unbound `cell` is in `term`; given None, whether any variable is."""
        stack = [term]
        for item in stack:
            kind = type(item)
            if kind is Cell:
                if item.value is not item:
                    stack.append(item.value)
                elif item is cell or cell is None:
                    return True
            elif kind is str:
                continue
            elif len(stack) > _SMALL or kind is Features:
                found = self.leaves(term, with_more=cell is not None)
                return any(it is cell or (cell is None and type(it) is Cell) for it in found)
            elif kind is tuple:
                stack += item
            elif kind is Cons:
                stack += item.head, item.tail
        return False

    def leaves(self, term: Term, *, with_more: bool = True) -> Iterator[Term]:
        """The atoms and unbound cells of `term`. A part that it repeats is walked only once."""
        stack, seen = [term], set()
        for size, item in enumerate(stack, 1):
            if not size % _SMALL:
                self.spend(_SMALL // 8)
            while (kind := type(item)) is Cell and item.value is not item:
                item = item.value
            if kind is not tuple and kind is not Cons and kind is not Features:
                yield item
            elif id(item) not in seen:
                seen.add(id(item))
                if kind is Features:
                    found, more = gathered(item)
                    stack += [*found.values(), more] if more and with_more else found.values()
                else:
                    stack += item if kind is tuple else (item.head, item.tail)

    def pay_for(self, term: Term) -> None:
        """Spend steps on the size of a term written out, which sharing may make vast."""
        level, size = [term], 0
        while level:
            if (size := size + len(level)) > _SMALL:
                self.spend(size // 4)
                size = 0
            level = [part for item in level if type(item) is not str for part in parts(deref(item))]

    def unify(self, left: Term, right: Term) -> bool:
        """Make two terms equal. After a failure, the caller undoes the bindings made."""
        while True:
            while type(left) is Cell and left.value is not left:
                left = left.value
            while type(right) is Cell and right.value is not right:
                right = right.value
            if left is right:
                return True
            if type(left) is tuple and type(right) is tuple:
                return self.unify_lists(left, right, True)
            if type(right) is Cell or (type(right) is Cons and type(left) is not Cell):
                left, right = right, left
            kind, other = type(left), type(right)
            if kind is Cell:
                if other is tuple or other is Cons:
                    if self.occurs(left, right):
                        return False
                    if self.merging:
                        right = opened(right)
                elif other is Cell and left.limits is not None and right.limits is None:
                    left, right = right, left
                left.value = right
                self.trail.append(left)
                return True
            if kind is tuple:
                return False
            if kind is Features and other is Features:
                return self._merge(left, right, False)
            if kind is not Cons:
                return bool(left == right)
            if other is Cons:
                head, tail = right.head, right.tail
            elif other is tuple and right and type(right[0]) is not Features:
                head, tail = right[0], right[1:]
            else:
                return False
            if not self.unify(left.head, head):
                return False
            left, right = left.tail, tail

    def unify_lists(
        self, left: tuple[Term, ...], right: tuple[Term, ...], held: bool = False
    ) -> bool:
        """Unify two lists. A call's arguments are not `held` by a variable, and gain nothing."""
        if (left and type(left[-1]) is Features) or (right and type(right[-1]) is Features):
            (left, ours), (right, theirs) = split(left), split(right)
            return self.unify_lists(left, right) and self._merge(ours, theirs, held)
        if len(left) != len(right):
            return False
        # This is the machine's inner loop, so the cases of a symbol are spelled out.
        for a, b in zip(left, right):  # noqa: B905
            if type(a) is Cell:
                a = a.value
            if type(b) is Cell:
                b = b.value
            if a is b:
                continue
            if type(a) is str and type(b) is str:
                if a != b:
                    return False
            elif type(a) is Cell and a.value is a and type(b) is str:
                a.value = b
                self.trail.append(a)
            elif type(b) is Cell and b.value is b and type(a) is str:
                b.value = a
                self.trail.append(b)
            elif not self.unify(a, b):
                return False
        return True

    def _merge(self, left: Features, right: Features, held: bool) -> bool:
        """Give each side the features that only the other has, and unify those that both have."""
        (ours, our_more), (theirs, their_more) = gathered(left), gathered(right)
        if our_more is not their_more:
            shared = Cell()
            for more, own, other in ((our_more, ours, theirs), (their_more, theirs, ours)):
                gained = {key: opened(value) for key, value in other.items() if key not in own}
                if more and (gained or (our_more and their_more)):
                    values = tuple(gained.values())
                    if self.occurs(more, values) or self.occurs(shared, values):
                        return False
                    self.bind(more, Features({**gained, MORE: shared}))
        if not all(self.unify(value, theirs[key]) for key, value in ours.items() if key in theirs):
            return False
        if held and not self.merging and ours.keys() != theirs.keys():
            raise Merges
        return True

    def uncons(self, term: Term) -> Pair | None:
        """The head and tail of a list, which an unbound cell becomes. None if it has none."""
        while type(term) is Cell:
            if term.value is term:
                self.bind(term, Cons(Cell(), Cell()))
            term = term.value
        if type(term) is tuple:
            return (term[0], term[1:]) if term and type(term[0]) is not Features else None
        return (term.head, term.tail) if type(term) is Cons else None
