"""Turns a procedure's code, new or from the cache, into a function that can call the others."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from typing import Any

from groundo.relations.clauses import Goal, Key
from groundo.relations.engine.analysis.analysis import Analysis
from groundo.relations.engine.compilation.compiler import compile_procedure
from groundo.relations.engine.compilation.patterns import Hole, fill
from groundo.relations.engine.compilation.writer import Link
from groundo.relations.engine.ground import Unground
from groundo.relations.engine.running.tables import Procedure
from groundo.relations.terms import Term, Var, map_leaves


@dataclass(frozen=True)
class Linker:
    """Links a program's code, given how to find the `procedure` for a predicate and a mode."""

    analysis: Analysis
    procedure: Callable[[Key, tuple[Term, ...]], Procedure]

    def load(self, key: Key, mode: tuple[Term, ...], *, waits: bool) -> Callable[..., Any]:
        """The function for a procedure. Without code, one that leaves each call to the machine."""
        name = f"{key!r} {map_leaves(_spelled, mode)!r} {waits}"
        try:
            code = self.analysis.shelf.fetch(
                name, partial(compile_procedure, self.analysis, key, mode, waits=waits)
            )
        except (RecursionError, MemoryError):
            code = None
        if code is None:
            return _give_up
        namespace: dict[str, Any] = {}
        for global_name, constant in code.constants.items():
            if type(constant) is Link:
                namespace[global_name] = self._linked(constant, namespace, global_name)
        return code.load(namespace)

    def _linked(self, link: Link, namespace: dict[str, Any], name: str) -> object:
        match link:
            case "answers" | "shared", callee:

                def first_call(*arguments: Any) -> Any:
                    procedure = self.procedure(*callee)
                    function = procedure.shared if link.kind == "shared" else procedure.entry()
                    namespace[name] = function
                    return function(*arguments)

                return first_call
            case "procedure", callee:
                return self.procedure(*callee)
            case "view", view:
                return self.analysis.view(*view)
            case "reader", view:

                def first_read(*arguments: Any) -> Any:
                    found = self.analysis.view(*view)
                    assert found.table
                    function = namespace[name] = found.table.reader(found)[0]
                    return function(*arguments)

                return first_read
            case "holding", (*view, place):
                found = self.analysis.view(*view)
                assert found.table
                return found.table.holding(found, place)
            case "goal", (key, index):

                def first_use() -> Goal:  # Until then, its clause need not be read.
                    goal: Goal = self.analysis.goals(key)[index]
                    namespace[name] = repeat(goal).__next__
                    return goal

                return first_use
            case "source", (key, index):
                return self.analysis.sources(key)[index]
            case "kanren", (key, shape):
                from groundo.relations.engine.bridge import rows_of_goal

                goal = self.analysis.functions[key[0]]
                assert callable(goal)
                return lambda values: rows_of_goal(key[0], goal, fill(shape, values))
        return self.analysis


def _spelled(leaf: Hole | Var) -> str:
    return f"?{leaf.serial}" if isinstance(leaf, Var) else "+"


def _give_up(*_: object) -> None:
    raise Unground
