"""What a program's call graph says about each of its predicates."""

from __future__ import annotations

from typing import NamedTuple

from groundo.relations.clauses import (
    AGGREGATES,
    CALLS,
    LIBRARY,
    RELATIONS,
    Body,
    Clause,
    Key,
    calls,
    walk,
)
from groundo.relations.engine.analysis.graph import components, reached, reaching
from groundo.relations.engine.analysis.predicates import Predicates
from groundo.relations.terms import Cons, Features, Term, has_features, is_ground, parts

_MAKERS = {("append", 3), ("length", 2), ("reverse", 2), ("between", 3), ("in", 3), *CALLS}
_MAKERS |= {(name, 2) for name in RELATIONS}


class Survey(NamedTuple):
    """Facts about predicates. `Analysis` has a method for each of the first four."""

    components: dict[Key, frozenset[Key]]
    descents: dict[Key, list[int]]
    builders: set[Key]
    endless: set[Key]
    looping: set[Key]
    """Those that are recursive, or lead to one that is."""
    calling: set[Key]
    """Those that lead to a `call` of a goal that is known only at run time."""
    featured: set[Key]
    """Those that lead to a list with features."""
    repeated: set[Key]
    """Those that a recursion leads to. Their `!=` may be what ends it, and cannot be patient."""
    doubtful: set[Key]
    """Those others that are run where features are about."""
    differing: set[Key]
    """Those that lead to a `!=` which is not repeated."""
    varying: set[Key]
    """Those whose answers depend on a session's facts."""
    faulty: set[Key]
    """Those that are called but not defined, or lead to one that is."""


def survey(predicates: Predicates) -> Survey:
    """Which predicates are recursive, may not end, use a session's facts or lack a definition."""
    clauses, functions = predicates.clauses, predicates.functions
    graph = {
        key: [goal.key for clause in group if clause.body for goal in calls(clause.body)]
        for key, group in clauses.items()
    }
    for key in predicates.best:  # It has no answer until it has them all, as if it were recursive.
        graph[key].append(key)
    called = {key for keys in graph.values() for key in keys}
    undefined = {key for key in called if not predicates.defines(key)}
    cycles = {key: cycle for cycle in components(graph) for key in cycle}
    descents = {
        key: [i for i in range(key[1]) if all(_descends(clause, key, i) for clause in clauses[key])]
        for key, cycle in cycles.items()
        if len(cycle) == 1 and key not in predicates.best
    }
    foreign = {key for key in called if key[0] in functions}
    makers = {key for key, group in clauses.items() if any(map(_makes, group))}
    builders = reaching(graph, makers | foreign | (_MAKERS & undefined)) & cycles.keys()
    streams = {key for key in foreign if callable(functions[key[0]])}
    featured = [
        key
        for key, group in clauses.items()
        if any(nests_features(clause.args, clause.body) for clause in group)
    ]
    repeated = reached(graph, cycles)
    differing = [
        key
        for key in clauses
        if key not in repeated and any(g.op == "!=" for g in predicates.goals(key))
    ]
    return Survey(
        cycles,
        descents,
        builders,
        reaching(graph, builders | streams | ({("between", 3)} & undefined)),
        reaching(graph, cycles),
        reaching(graph, CALLS & undefined),
        reaching(graph, featured),
        repeated,
        reached(graph, reaching(graph, featured)) - repeated,
        reaching(graph, differing),
        reaching(graph, predicates.dynamic),
        reaching(graph, undefined - LIBRARY),
    )


def nests_features(args: tuple[Term, ...], body: Body = ()) -> bool:
    """Whether a list with features is written among some arguments, or those of some goals."""
    lists = [args, *(goal.args for goal in walk(body))] if body else [args]
    return any(has_features(part) for own in lists for arg in own for part in _inside(arg))


def _inside(arg: Term) -> tuple[Term, ...]:
    """An argument or, since a call's own features belong to no list, their values."""
    return parts(arg) if type(arg) is Features else (arg,)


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
    return any(goal.op in ("is", *AGGREGATES) for goal in goals) or any(
        parts(arg) and not is_ground(arg) for arg in args
    )
