"""A program's predicates as the engine sees them, with the code compiled for them so far."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from threading import RLock
from typing import Any, TypeAlias

from groundo.relations.clauses import LIBRARY, USAGE, Clause, Goal, Key, calls, label, walk
from groundo.relations.engine.entries import compile_entry
from groundo.relations.engine.facts import FactTable
from groundo.relations.engine.graph import components, reaching
from groundo.relations.engine.ground import Unground, is_plain
from groundo.relations.engine.patterns import skeleton
from groundo.relations.engine.tables import Procedure
from groundo.relations.errors import Place, UnknownRelation, did_you_mean
from groundo.relations.foreign import FunctionRelation, PythonRelation
from groundo.relations.terms import Cons, Term, Var, is_ground, parts, substitute, variables

Source: TypeAlias = Clause | FactTable | PythonRelation | None
"""Where answers come from. None stands for the facts that a session supplies."""

MAX_MODE = 60
"""Parts nested in a binding pattern. Recursion could otherwise make new patterns without end."""


class Database:
    """Shared by every session of a program. It only ever gains what any thread would compute."""

    def __init__(
        self,
        clauses: Mapping[Key, Sequence[Clause]],
        dynamic: Iterable[Key],
        functions: Mapping[str, PythonRelation],
    ) -> None:
        self.clauses = clauses
        self.dynamic = dict.fromkeys(dynamic)
        self.functions = functions
        self.lock = RLock()
        self._sources: dict[Key, list[Source]] = {}
        self._procedures: dict[tuple[Key, Term], Procedure] = {}
        self._entries: dict[Clause, Callable[..., Any]] = {}
        self._flat: dict[tuple[Key, tuple[int, ...]], Procedure] = {}

    def defines(self, key: Key) -> bool:
        return key in self.clauses or key in self.dynamic or self.function(key) is not None

    def function(self, key: Key) -> PythonRelation | None:
        """The Python relation that a call with this name and arity can go to."""
        function = self.functions.get(key[0])
        if function is None or key in self.clauses or key in self.dynamic:
            return None
        if isinstance(function, FunctionRelation):
            return (
                function if function.inputs <= key[1] and function.arity in (None, key[1]) else None
            )
        from groundo.relations.goals import accepts

        return function if accepts(function, key[1]) else None

    def unknown(self, goal: Goal) -> UnknownRelation:
        return self.undefined(goal.key, goal.place)

    def undefined(self, key: Key, place: Place | None = None) -> UnknownRelation:
        """The error for calling `key`, with what may have been meant."""
        name, keys = key[0], {*self.clauses, *self.dynamic, *LIBRARY}
        if name in USAGE:
            hint = f"; expected {USAGE[name]}"
        elif others := sorted(other for other in keys if other[0] == name):
            hint = f"; did you mean {' or '.join(map(label, others))}?"
        elif name in self.functions:
            hint = f"; {name} takes a different number of arguments"
        else:
            hint = did_you_mean(name, {*(other for other, _ in keys), *self.functions, *USAGE})
        return UnknownRelation(f"no relation {label(key)}{hint}", place)

    def sources(self, key: Key) -> list[Source]:
        """A predicate's session facts, then its clauses, with each run of facts as one table."""
        if key in self._sources:
            return self._sources[key]
        function = self.function(key)
        found: list[Source] = [function] if function else [None] if key in self.dynamic else []
        for is_fact, run in groupby(self.clauses.get(key, ()), _is_plain_fact):
            clauses = list(run)
            found += [FactTable(clause.args for clause in clauses)] if is_fact else clauses
        return self._sources.setdefault(key, found)

    def procedure(self, key: Key, shape: tuple[Term, ...]) -> Procedure:
        """The procedure for calls with this skeleton, whatever its variables are called."""
        if sum(map(_size, shape)) - len(shape) > MAX_MODE:
            raise Unground
        mode = substitute(shape, {v: Var("_", i) for i, v in enumerate(variables(shape))})
        return self._procedures.get((key, mode)) or self._procedures.setdefault(
            (key, mode), Procedure(self, key, mode)
        )

    def flat_procedure(self, key: Key, free: tuple[int, ...]) -> Procedure:
        """The procedure for calls that leave the `free` arguments unbound and give the others."""
        if (key, free) not in self._flat:
            args = [Var("", i) if i in free else i for i in range(key[1])]
            self._flat[key, free] = self.procedure(key, skeleton(args)[0])
        return self._flat[key, free]

    def component(self, key: Key) -> frozenset[Key]:
        """The predicates that are mutually recursive with `key`. Empty if it is not recursive."""
        return self._components.get(key, frozenset())

    def descents(self, key: Key) -> Sequence[int]:
        """Each argument such that `key` recurs only on itself, and only on that list's tail."""
        return self._descents.get(key, ())

    def entry(self, clause: Clause) -> Callable[..., Any]:
        """The machine's code for a clause."""
        return self._entries.get(clause) or self._entries.setdefault(clause, compile_entry(clause))

    def builds(self, key: Key) -> bool:
        """Whether `key` is in a recursion that can make new values, and so might never end."""
        return key in self._builders

    def may_be_endless(self, key: Key) -> bool:
        """Whether a call could have endlessly many answers."""
        return key in self._endless or self._is_goal(key)

    def _is_goal(self, key: Key) -> bool:
        return callable(self.functions.get(key[0]))

    @cached_property
    def _graph(self) -> dict[Key, list[Key]]:
        return {
            key: [goal.key for clause in clauses if clause.body for goal in calls(clause.body)]
            for key, clauses in self.clauses.items()
        }

    @cached_property
    def _components(self) -> dict[Key, frozenset[Key]]:
        return {key: cycle for cycle in components(self._graph) for key in cycle}

    @cached_property
    def _descents(self) -> dict[Key, list[int]]:
        return {
            key: [i for i in range(key[1]) if all(_descends(c, key, i) for c in self.clauses[key])]
            for key, component in self._components.items()
            if len(component) == 1
        }

    @cached_property
    def _builders(self) -> set[Key]:
        makers = {key for key, clauses in self.clauses.items() if any(map(_makes, clauses))}
        tainted = reaching(self._graph, makers | {("append", 3), ("length", 2)} | self._foreign)
        return tainted & self._components.keys()

    @cached_property
    def _foreign(self) -> set[Key]:
        return {key for keys in self._graph.values() for key in keys if key[0] in self.functions}

    @cached_property
    def _endless(self) -> set[Key]:
        return reaching(self._graph, self._builders | set(filter(self._is_goal, self._foreign)))


def _is_plain_fact(clause: Clause) -> bool:
    return not clause.body and is_plain(clause.head)


def _descends(clause: Clause, key: Key, position: int) -> bool:
    whole = tail = clause.args[position]
    while type(tail) is Cons:
        tail = tail.tail
    recursive = [goal for goal in calls(clause.body) if goal.key == key]
    return all(tail is not whole and goal.args[position] == tail for goal in recursive)


def _size(term: Term) -> int:
    return 1 + sum(map(_size, parts(term)))


def _makes(clause: Clause) -> bool:
    """Whether a clause can make a value that is written nowhere."""
    goals = list(walk(clause.body))
    args = [*clause.args, *(arg for goal in goals for arg in goal.args)]
    return any(goal.op in ("is", "findall", "setof", "count") for goal in goals) or any(
        parts(arg) and not is_ground(arg) for arg in args
    )
