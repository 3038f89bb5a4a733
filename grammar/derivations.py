"""Reading derivations out of a chart, cheapest first, and covering it with fragments."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from operator import itemgetter
from typing import NamedTuple

from groundo.grammar.categories import Category
from groundo.grammar.chart import Chart, Item, Way
from groundo.grammar.lattice import Leaf
from groundo.grammar.productions import Production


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
    items = [item for item in chart.phrases(chart.first, name) if item.end == chart.last]
    return _pack([(item.cost, None, None, item) for item in items], chart.first, chart.last)


def cover(chart: Chart, costs: Mapping[str, int]) -> Item | None:
    """The item that packs every row of fragments; `costs` prices the names that may be one."""
    rows: dict[int, list[Way]] = {}
    rest = chart.rest if chart.beam and chart.beam.fragments == costs else None
    dearest = rest[chart.first] + chart.margin if rest else 0
    for start in range(chart.first, chart.last):
        before = _pack(rows.pop(start, []), chart.first, start)
        if before is None and start != chart.first:
            continue
        for item in chart.phrases(start):
            if item.category is not None and item.category.name in costs:
                cost = (before.cost if before else 0) + item.cost + costs[item.category.name]
                if rest is None or cost + rest[item.end] <= dearest:
                    rows.setdefault(item.end, []).append((cost, None, before, item))
    return _pack(rows.get(chart.last, []), chart.first, chart.last)


def _pack(ways: list[Way], start: int, end: int) -> Item | None:
    if not ways:
        return None
    item = Item(None, start, end, min(ways, key=itemgetter(0)))
    item.ways = ways
    return item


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
            (item, way), rank = walk[place], chosen[place] + 1
            if rank < len(item.ways) and (dearer := excess + item.ways[rank][0] - way[0]) <= margin:
                heappush(agenda, (dearer, (*chosen[:place], rank)))


def _walk(top: Item, ranks: tuple[int, ...]) -> list[tuple[Item, Way]]:
    walk: list[tuple[Item, Way]] = []
    waiting = [top]
    while waiting:
        item = waiting.pop()
        if len(item.ways) > 1:
            item.ways.sort(key=itemgetter(0))
        way = item.ways[ranks[len(walk)] if len(walk) < len(ranks) else 0]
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
        if source is not None and item.category is not None:
            children = (Node(item.category, source, children, item.start, item.end),)
        built.append(children)
    return built[0]


def subtrees(*parts: Node | Leaf) -> Iterator[Node | Leaf]:
    """Every phrase and word under `parts`, from left to right, a phrase before its children."""
    waiting = list(reversed(parts))
    while waiting:
        part = waiting.pop()
        yield part
        if isinstance(part, Node):
            waiting += reversed(part.children)
