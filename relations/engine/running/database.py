"""A program with the code that has been compiled for it so far."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from groundo.relations.clauses import Clause, Key
from groundo.relations.engine.analysis.analysis import Analysis
from groundo.relations.engine.analysis.predicates import Source
from groundo.relations.engine.compilation.entries import compile_entry
from groundo.relations.engine.compilation.patterns import mode_of, skeleton
from groundo.relations.engine.running.linker import Linker
from groundo.relations.engine.running.tables import Procedure
from groundo.relations.terms import Term, Var


class Plan(NamedTuple):
    """What the machine needs to know of a predicate at each call."""

    sources: list[Source]
    best: tuple[int, str] | None
    recursive: bool
    descents: Sequence[int]
    builds: bool


class Database(Analysis):
    """All that the sessions of a program share."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._linker = Linker(self, self.procedure)
        self._procedures: dict[tuple[Key, Term], Procedure] = {}
        self._sharers: list[Procedure] = []
        self._entries: dict[Clause, Callable[..., Any]] = {}
        self._plans: dict[Key, Plan] = {}
        self._flat: dict[tuple[Key, tuple[int, ...]], Procedure] = {}

    def procedure(self, key: Key, mode: tuple[Term, ...]) -> Procedure:
        """The procedure for calls with this mode."""
        return self._procedures.get((key, mode)) or self._procedures.setdefault(
            (key, mode), Procedure(self, key, mode, self._linker.load, self._sharers)
        )

    def flat_procedure(self, key: Key, free: tuple[int, ...]) -> Procedure:
        """The procedure for calls that leave the `free` arguments unbound and give the others."""
        if (key, free) not in self._flat:
            args = [Var("", i) if i in free else i for i in range(key[1])]
            self._flat[key, free] = self.procedure(key, mode_of(skeleton(args)[0]))
        return self._flat[key, free]

    def plan(self, key: Key) -> Plan | None:
        """A predicate's plan, if the program defines it."""
        if key in self._plans or not self.defines(key):
            return self._plans.get(key)
        recursion = bool(self.component(key)), self.descents(key), self.builds(key)
        return self._plans.setdefault(key, Plan(self.sources(key), self.best.get(key), *recursion))

    def entry(self, clause: Clause) -> Callable[..., Any]:
        """The machine's code for a clause."""
        return self._entries.get(clause) or self._entries.setdefault(clause, compile_entry(clause))
