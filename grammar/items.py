"""The packed phrases of a chart."""

from __future__ import annotations

from groundo.grammar.lattice import Leaf
from groundo.grammar.productions import Production
from groundo.grammar.states import Opening


class Item:
    """A phrase from `start` to `end` with its category's `opening`, or else a phrase's beginning.

    The first of the cheapest ways to make it has this `cost`. It completes a production or a word,
    the `source`, with the earlier children on the `left` and the last child on the `right`.
    `shorter` is the chart's next shorter phrase of the same category and start.
    """

    __slots__ = ("_ways", "cost", "end", "left", "opening", "right", "shorter", "source", "start")

    def __init__(
        self,
        opening: Opening | None,
        start: int,
        end: int,
        cost: int,
        source: Production | Leaf | None,
        left: Item | None,
        right: Item | None,
    ) -> None:
        self.opening = opening
        self.start = start
        self.end = end
        self.cost = cost
        self.source = source
        self.left = left
        self.right = right
        self.shorter: Item | None = None
        self._ways: list[Way] | None = None

    def ways(self) -> list[Way]:
        """Every way to make it. Most items have one, and are never asked."""
        if self._ways is None:
            self._ways = [(self.cost, self.source, self.left, self.right)]
        return self._ways

    def is_word(self) -> bool:
        """Whether it was first made of a leaf."""
        return (self.right if self._ways is None else self._ways[0][3]) is None

    def also(
        self, cost: int, source: Production | Leaf | None, left: Item | None, right: Item | None
    ) -> None:
        """Record another way to make it."""
        self.ways().append((cost, source, left, right))
        if cost < self.cost:
            self.cost, self.source, self.left, self.right = cost, source, left, right


Way = tuple[int, Production | Leaf | None, Item | None, Item | None]
"""A way to make an item: its cost, source, left and right."""
