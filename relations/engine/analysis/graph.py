"""Questions about which predicates call which."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def reaching(graph: Mapping[Node, Sequence[Node]], targets: Iterable[Node]) -> set[Node]:
    """The targets, and every node with a path to one."""
    return set(_postorder(_reverse(graph), targets, set()))


def reached(graph: Mapping[Node, Sequence[Node]], sources: Iterable[Node]) -> set[Node]:
    """The sources, and every node with a path from one."""
    return set(_postorder(graph, sources, set()))


def components(graph: Mapping[Node, Sequence[Node]]) -> Iterator[frozenset[Node]]:
    """The strongly connected components that hold a cycle, by Kosaraju's algorithm."""
    reverse = _reverse(graph)
    assigned: set[Node] = set()
    for node in reversed(list(_postorder(graph, graph, set()))):
        component = frozenset(_postorder(reverse, [node], assigned))
        if len(component) > 1 or (component and node in graph.get(node, ())):
            yield component


def _reverse(graph: Mapping[Node, Sequence[Node]]) -> dict[Node, list[Node]]:
    reverse: dict[Node, list[Node]] = {}
    for node, successors in graph.items():
        for successor in successors:
            reverse.setdefault(successor, []).append(node)
    return reverse


def _postorder(
    graph: Mapping[Node, Sequence[Node]], roots: Iterable[Node], seen: set[Node]
) -> Iterator[Node]:
    """The nodes that `roots` reach and that are not yet `seen`, each after its successors."""
    path: list[Node] = []
    stack = [iter(roots)]
    while stack:
        for node in stack[-1]:
            if node not in seen:
                seen.add(node)
                path.append(node)
                stack.append(iter(graph.get(node, ())))
                break
        else:
            stack.pop()
            if path:
                yield path.pop()
