"""A program's predicates, and where the answers of each come from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypeAlias

from groundo.relations.clauses import (
    LIBRARY,
    USAGE,
    Body,
    Clause,
    Goal,
    Key,
    best_of,
    expanded,
    label,
    walk,
)
from groundo.relations.engine.facts import FactTable, Fixed, Positions, View
from groundo.relations.engine.ground import is_plain
from groundo.relations.errors import Place, UnknownRelation, did_you_mean
from groundo.relations.foreign import FunctionRelation, PythonRelation, accepts

Source: TypeAlias = Clause | FactTable | PythonRelation | None
"""Where answers come from. None stands for the facts that a session supplies."""


class _Expanded(Mapping[Key, Sequence[Clause]]):
    """The clauses of each predicate, which are expanded when they are first wanted."""

    def __init__(
        self, clauses: Mapping[Key, Sequence[Clause]], expand: Callable[[Clause], Clause]
    ) -> None:
        self._clauses, self._expand = clauses, expand
        self._done: dict[Key, list[Clause]] = {}

    def __getitem__(self, key: Key) -> Sequence[Clause]:
        return self._done.get(key) or self._done.setdefault(
            key, list(map(self._expand, self._clauses[key]))
        )

    def __contains__(self, key: object) -> bool:
        return key in self._clauses

    def __iter__(self) -> Iterator[Key]:
        return iter(self._clauses)

    def __len__(self) -> int:
        return len(self._clauses)


class Predicates:
    """Shared by every session of a program. It only ever gains what any thread would compute."""

    def __init__(
        self,
        clauses: Mapping[Key, Sequence[Clause]],
        dynamic: Iterable[Key],
        functions: Mapping[str, PythonRelation],
    ) -> None:
        self.clauses: Mapping[Key, Sequence[Clause]] = _Expanded(clauses, self._expanded)
        self.dynamic = dict.fromkeys(dynamic)
        self.dynamic_names = {name for name, _ in self.dynamic}
        self.functions = functions
        self._written = {*clauses, *self.dynamic}
        declared = filter(None, map(best_of, clauses.get(("tabled", 1), ())))
        self.best = {key: (place, order) for key, place, order in declared if key in clauses}
        """For each predicate that keeps only its best answers: the argument, and min or max."""
        self._goals: dict[Key, list[Goal]] = {}
        self._views: dict[tuple[Key, Fixed, Positions], View] = {}
        self._sources: dict[Key, list[Source]] = {}

    def _expanded(self, clause: Clause) -> Clause:
        body = clause.body and expanded(clause.body, self.defines)
        return clause if body is clause.body else Clause(clause.head, body, clause.form)

    def defines(self, key: Key) -> bool:
        return key in self._written or self.function(key) is not None

    def function(self, key: Key) -> PythonRelation | None:
        """The Python relation that a call with this name and arity can go to."""
        function = self.functions.get(key[0])
        if function is None or key in self._written:
            return None
        if isinstance(function, FunctionRelation):
            return (
                function if function.inputs <= key[1] and function.arity in (None, key[1]) else None
            )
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

    def is_facts(self, key: Key) -> bool:
        """Whether a predicate is one table of facts, and nothing more."""
        sources = self.sources(key)
        return (
            len(sources) == 1 and isinstance(sources[0], FactTable | None) and key not in self.best
        )

    def view(self, key: Key, fixed: Fixed, given: Positions) -> View:
        """The one view for such calls of a predicate that `is_facts`."""
        if (name := (key, fixed, given)) not in self._views:
            (table,) = self.sources(key)
            assert isinstance(table, FactTable | None)
            self._views.setdefault(name, View(key, table, fixed, given))
        return self._views[name]

    def is_member(self, key: Key) -> bool:
        """Whether this is the library's `member`, and not a program's own."""
        return key == ("member", 2) and not self.defines(key)

    def goals(self, key: Key) -> list[Goal]:
        """Every goal in a predicate's clauses, however deep."""
        if key not in self._goals:
            clauses = self.clauses.get(key, ())
            self._goals[key] = [goal for clause in clauses for goal in walk(clause.body)]
        return self._goals[key]

    def blocks(self, key: Key) -> list[Body]:
        """Every conjunction in a predicate's clauses."""
        inner = [block for goal in self.goals(key) for block in goal.blocks]
        return [clause.body for clause in self.clauses.get(key, ()) if clause.body] + inner


def _is_plain_fact(clause: Clause) -> bool:
    return not clause.body and is_plain(clause.head)
