"""Turns a procedure's code, new or from the cache, into a function that can call the others."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from groundo.relations.engine.compiler import compile_procedure
from groundo.relations.engine.ground import Unground
from groundo.relations.engine.patterns import Hole
from groundo.relations.engine.writer import Link
from groundo.relations.terms import Var, map_leaves

if TYPE_CHECKING:
    from groundo.relations.engine.database import Database
    from groundo.relations.engine.tables import Procedure


def load_procedure(database: Database, procedure: Procedure, *, waits: bool) -> Callable[..., Any]:
    """The function for a procedure. If it has no code, one that leaves each call to the machine."""
    name = f"{procedure.key!r} {map_leaves(_spelled, procedure.mode)!r} {waits}"
    try:
        code = database.shelf.fetch(
            name, partial(compile_procedure, database, procedure, waits=waits)
        )
    except (RecursionError, MemoryError):
        code = None
    if code is None:
        return _give_up
    namespace: dict[str, Any] = {}
    for global_name, constant in code.constants.items():
        if type(constant) is Link:
            namespace[global_name] = _linked(database, constant, namespace, global_name)
    return code.load(namespace)


def _linked(database: Database, link: Link, namespace: dict[str, Any], name: str) -> object:
    match link:
        case "answers" | "shared", callee:

            def first_call(*arguments: Any) -> Any:
                function = namespace[name] = getattr(database.procedure(*callee), link.kind)
                return function(*arguments)

            return first_call
        case "procedure", callee:
            return database.procedure(*callee)
        case "view", view:
            return database.view(*view)
        case "reader", view:

            def first_read(*arguments: Any) -> Any:
                found = database.view(*view)
                assert found.table
                function = namespace[name] = found.table.reader(found)[0]
                return function(*arguments)

            return first_read
        case "holding", (*view, place):
            found = database.view(*view)
            assert found.table
            return found.table.holding(found, place)
        case "goal", (key, index):
            return database.goals(key)[index]
        case "source", (key, index):
            return database.sources(key)[index]
        case "kanren", (key, shape):
            from groundo.relations.goals import rows_of_goal

            goal = database.functions[key[0]]
            assert callable(goal)
            return partial(rows_of_goal, key[0], goal, shape)
    return database


def _spelled(leaf: Hole | Var) -> str:
    return f"?{leaf.serial}" if isinstance(leaf, Var) else "+"


def _give_up(*_: object) -> None:
    raise Unground
