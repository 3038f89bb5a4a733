"""What one session knows, and what it has spent."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final, TypeAlias
from weakref import ref

from mypy_extensions import mypyc_attr

from groundo.relations.clauses import Key
from groundo.relations.engine.facts import FactTable, Reader, View
from groundo.relations.errors import BudgetExceeded
from groundo.relations.terms import Term

MAX_NESTING: Final = 450
"""How deeply recursion through negations and aggregates may nest, compiled to C or not."""

Answers: TypeAlias = tuple[Term, ...]

Calls: TypeAlias = dict[Term, Answers | None]
"""The answers to a procedure's calls, by key. A recursive call that is under way has None."""


@mypyc_attr(weakrefs=True)
class State:
    """A session's facts, finished calls and steps.

    `tables` holds the calls of each procedure. `left` is the number of steps that remain.
    `general` holds the procedures and predicates that proved to need the machine. `possible` says,
    for each guard of the program, whether the facts that it needs are here. The facts are `bare`
    if none of them has features. `depth` counts the recursive calls that wait for the present one.
    """

    def __init__(
        self, facts: dict[Key, FactTable], budget: int, possible: Sequence[object] = ()
    ) -> None:
        self.facts = facts
        self.bare = all(table.bare for table in facts.values())
        self.possible = possible
        self.budget = budget
        self.left = budget
        self.depth = 0
        self.tables: dict[Any, Calls] = {}
        self.general: set[object] = set()
        self.readers = Readers(self) if facts else None

    def calls(self, procedure: object) -> Calls:
        """The table of a procedure."""
        calls = self.tables.get(procedure)
        if calls is None:
            calls = self.tables[procedure] = {}
        return calls

    def enter(self) -> None:
        """Count a recursive call that begins inside the others. Its caller takes `depth` back."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise RecursionError
        self.spend(1)

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise BudgetExceeded(f"the query ran past its budget of {self.budget:,} steps")

    def paid(self, answers: Sequence[Term]) -> Sequence[Term]:
        """`answers`, at one step each."""
        self.spend(len(answers))
        return answers


class Readers(dict[View, Reader]):
    """For each view of its facts that a session has used, the answers to all its calls."""

    def __init__(self, state: State) -> None:
        self._state: Callable[[], Any] = ref(state)

    def __missing__(self, view: View) -> Reader:
        state: State = self._state()
        read, many = state.facts[view.key].reader(view)
        if many:
            read = partial(_read_at_cost, self._state, read)
        self[view] = read
        return read


def _read_at_cost(state: Callable[[], Any], read: Reader, key: Term, nothing: tuple[()]) -> Any:
    return state().paid(read(key, nothing))
