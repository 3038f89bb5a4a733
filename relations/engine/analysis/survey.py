"""What a program's call graph says about each of its predicates."""

from __future__ import annotations

from typing import NamedTuple

from groundo.relations.clauses import LIBRARY, Clause, Key, calls, walk
from groundo.relations.engine.analysis.graph import components, reaching
from groundo.relations.engine.analysis.predicates import Predicates
from groundo.relations.terms import Cons, is_ground, parts


class Survey(NamedTuple):
    """Sets of predicates. `Analysis` has a method for each of the first four.

    Those that are `varying` have answers that depend on a session's facts. Those that are `faulty`
    are called but not defined, or lead to one that is.
    """

    components: dict[Key, frozenset[Key]]
    descents: dict[Key, list[int]]
    builders: set[Key]
    endless: set[Key]
    varying: set[Key]
    faulty: set[Key]


def survey(predicates: Predicates) -> Survey:
    """Which predicates are recursive, may not end, use a session's facts or lack a definition."""
    clauses, functions = predicates.clauses, predicates.functions
    graph = {
        key: [goal.key for clause in group if clause.body for goal in calls(clause.body)]
        for key, group in clauses.items()
    }
    called = {key for keys in graph.values() for key in keys}
    cycles = {key: cycle for cycle in components(graph) for key in cycle}
    descents = {
        key: [i for i in range(key[1]) if all(_descends(clause, key, i) for clause in clauses[key])]
        for key, cycle in cycles.items()
        if len(cycle) == 1
    }
    foreign = {key for key in called if key[0] in functions}
    makers = {key for key, group in clauses.items() if any(map(_makes, group))}
    builders = reaching(graph, makers | foreign | {("append", 3), ("length", 2)}) & cycles.keys()
    return Survey(
        cycles,
        descents,
        builders,
        reaching(graph, builders | {key for key in foreign if callable(functions[key[0]])}),
        reaching(graph, predicates.dynamic),
        reaching(graph, [key for key in called - LIBRARY if not predicates.defines(key)]),
    )


def _descends(clause: Clause, key: Key, position: int) -> bool:
    whole = tail = clause.args[position]
    while type(tail) is Cons:
        tail = tail.tail
    recursive = [goal for goal in calls(clause.body) if goal.key == key]
    return all(tail is not whole and goal.args[position] == tail for goal in recursive)


def _makes(clause: Clause) -> bool:
    """Whether a clause can make a value that is written nowhere."""
    goals = list(walk(clause.body))
    args = [*clause.args, *(arg for goal in goals for arg in goal.args)]
    return any(goal.op in ("is", "findall", "setof", "count") for goal in goals) or any(
        parts(arg) and not is_ground(arg) for arg in args
    )
