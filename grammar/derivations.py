"""Reading derivations out of a chart, cheapest first, and covering it with fragments."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from operator import itemgetter
from typing import Final, NamedTuple

from groundo.grammar.categories import Category
from groundo.grammar.chart import Chart
from groundo.grammar.items import Item, Way
from groundo.grammar.lattice import Leaf
from groundo.grammar.productions import Production

_COST: Final = itemgetter(0)


class Node(NamedTuple):
    """A phrase as one production made it, from lattice node `start` to `end`."""

    category: Category
    production: Production
    children: tuple[Node | Leaf, ...]
    start: int
    end: int


class Derivation(NamedTuple):
    """One way through the lattice: a single phrase, or a row of fragments."""

    cost: int
    parts: tuple[Node | Leaf, ...]


def whole(chart: Chart, name: str) -> Item | None:
    """The item that packs every phrase of this name over the whole lattice, if there is one."""
    top: Item | None = None
    for item in chart.phrases(chart.first, name):
        if item.end == chart.last:
            top = _packed(top, chart.first, item.cost, None, item)
    return top


def cover(chart: Chart, costs: Mapping[str, int]) -> Item | None:
    """The item that packs every row of fragments; `costs` prices the names that may be one."""
    rows: dict[int, Item] = {}
    narrow = chart.beam is not None and chart.beam.fragments == costs
    dearest = chart.rest(chart.first) + chart.margin
    for start in range(chart.first, chart.last):
        before = rows.pop(start, None)
        if before is None and start != chart.first:
            continue
        for name in chart.names(start):
            for item in chart.phrases(start, name) if name in costs else []:
                cost = (before.cost if before else 0) + item.cost + costs[name]
                if not narrow or cost + chart.rest(item.end) <= dearest:
                    rows[item.end] = _packed(rows.get(item.end), chart.first, cost, before, item)
    return rows.get(chart.last)


def _packed(row: Item | None, start: int, cost: int, before: Item | None, last: Item) -> Item:
    if row is None:
        return Item(None, start, last.end, cost, None, before, last)
    row.also(cost, None, before, last)
    return row


def derivations(top: Item, margin: int) -> Iterator[Derivation]:
    """The derivations of `top` within `margin` of the cheapest, cheapest first.

    A derivation is the rank of the way chosen at each item, in the order of a walk from the top.
    Each is found from an earlier one by taking the next dearer way at one item and the cheapest
    at all later items, so none is found twice.
    """
    agenda: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    while agenda:
        excess, ranks = heappop(agenda)
        walk = _walk(top, ranks)
        yield Derivation(top.cost + excess, built_along(walk))
        chosen = ranks + (0,) * (len(walk) - len(ranks))
        for place in range(max(len(ranks) - 1, 0), len(walk)):
            item, way = walk[place]
            ways, rank = item.ways(), chosen[place] + 1
            if rank < len(ways) and (dearer := excess + ways[rank][0] - way[0]) <= margin:
                heappush(agenda, (dearer, (*chosen[:place], rank)))


def _walk(top: Item, ranks: tuple[int, ...]) -> list[tuple[Item, Way]]:
    walk: list[tuple[Item, Way]] = []
    waiting = [top]
    while waiting:
        item = waiting.pop()
        if len(ways := item.ways()) > 1:
            ways.sort(key=_COST)
        way = ways[ranks[len(walk)] if len(walk) < len(ranks) else 0]
        walk.append((item, way))
        if way[3]:
            waiting.append(way[3])
            if way[2]:
                waiting.append(way[2])
    return walk


def built_along(walk: list[tuple[Item, Way]]) -> tuple[Node | Leaf, ...]:
    """The phrases under the first item of a depth-first walk, each item made in its given way."""
    built: list[tuple[Node | Leaf, ...]] = []
    for item, (_, source, left, _right) in reversed(walk):
        if isinstance(source, Leaf):
            built.append((source,))
            continue
        children = built.pop() + built.pop() if left else built.pop()
        if source is not None and item.opening is not None:
            children = (Node(item.opening.category, source, children, item.start, item.end),)
        built.append(children)
    return built[0]


def subtrees(*parts: Node | Leaf) -> list[Node | Leaf]:
    """Every phrase and word under `parts`, from left to right, a phrase before its children."""
    found: list[Node | Leaf] = []
    waiting = list(parts[::-1])
    while waiting:
        found.append(part := waiting.pop())
        if isinstance(part, Node):
            waiting.extend(part.children[::-1])
    return found
