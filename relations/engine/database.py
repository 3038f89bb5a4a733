"""A program's predicates as the engine sees them, with the code compiled for them so far."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from itertools import groupby
from typing import Any, TypeAlias

from groundo.relations.cache import Shelf
from groundo.relations.clauses import LIBRARY, USAGE, Body, Clause, Goal, Key, label, walk
from groundo.relations.engine.entries import compile_entry
from groundo.relations.engine.facts import FactTable, Fixed, Positions, View
from groundo.relations.engine.ground import is_plain
from groundo.relations.engine.guards import Guards
from groundo.relations.engine.needs import survey_needs
from groundo.relations.engine.patterns import mode_of, skeleton
from groundo.relations.engine.reads import Reads, survey_reads
from groundo.relations.engine.survey import Survey, survey
from groundo.relations.engine.tables import Procedure
from groundo.relations.errors import Place, UnknownRelation, did_you_mean
from groundo.relations.foreign import FunctionRelation, PythonRelation
from groundo.relations.terms import Term, Var, substitute, variables

Source: TypeAlias = Clause | FactTable | PythonRelation | None
"""Where answers come from. None stands for the facts that a session supplies."""


class Database:
    """Shared by every session of a program. It only ever gains what any thread would compute."""

    def __init__(
        self,
        clauses: Mapping[Key, Sequence[Clause]],
        dynamic: Iterable[Key],
        functions: Mapping[str, PythonRelation],
        shelf: Shelf | None = None,
    ) -> None:
        """With a `shelf`, code is kept on it, and sessions share the calls that use no facts."""
        self.clauses = clauses
        self.dynamic = dict.fromkeys(dynamic)
        self.functions = functions
        self.shelf = shelf or Shelf(None)
        self._sharing = shelf is not None
        self._goals: dict[Key, list[Goal]] = {}
        self._views: dict[tuple[Key, Fixed, Positions], View] = {}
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

    def is_facts(self, key: Key) -> bool:
        """Whether a predicate is one table of facts, and nothing more."""
        sources = self.sources(key)
        return len(sources) == 1 and isinstance(sources[0], FactTable | None)

    def view(self, key: Key, fixed: Fixed, given: Positions) -> View:
        """The one view for such calls of a predicate that `is_facts`."""
        if (name := (key, fixed, given)) not in self._views:
            (table,) = self.sources(key)
            assert isinstance(table, FactTable | None)
            self._views.setdefault(name, View(key, table, fixed, given))
        return self._views[name]

    def unaliased(self, key: Key, args: tuple[Term, ...]) -> tuple[Key, tuple[Term, ...]]:
        """A call, or the one that it stands for if its predicate only passes its arguments on."""
        match self.sources(key):
            case [Clause(body=(Goal(op="call") as goal,)) as clause] if (
                len(args) == key[1] == len(clause.args)
                and variables(clause.args) == clause.args
                and set(goal.variables) == set(clause.args)
                and self.defines(goal.key)
                and not self.component(key)
            ):
                passed = substitute(goal.args, dict(zip(clause.args, args, strict=True)))
                return self.unaliased(goal.key, passed)
        return key, args

    def slight(self, key: Key) -> Clause | None:
        """A predicate's only clause, if it is one call and at most a `member` of its results."""
        match self.sources(key):
            case [Clause(body=(Goal(op="call") as goal, *others)) as clause] if (
                len(clause.args) == key[1]
                and variables(clause.args) == clause.args
                and self.defines(goal.key)
                and not self.component(key)
                and [it.op == "call" and self.is_member(it.key) for it in others] in ([], [True])
            ):
                return clause
        return None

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

    def guards(self, key: Key) -> dict[Body, int]:
        """The place in `all_guards` of each conjunction of a predicate that needs some facts."""
        if key not in self.varying or key not in self.clauses:
            return {}
        places = zip(self.blocks(key), self._needs[1][key], strict=True)
        return {block: place for block, place in places if place is not None}

    def is_shared(self, key: Key) -> bool:
        """Whether all sessions share a predicate's answers."""
        return self._sharing and key not in self.varying

    @property
    def varying(self) -> set[Key]:
        """The predicates whose answers depend on a session's facts."""
        return self._survey.varying

    @property
    def faulty(self) -> set[Key]:
        """The relations that are called but not defined, and the predicates that lead to them."""
        return self._survey.faulty

    def procedure(self, key: Key, mode: tuple[Term, ...]) -> Procedure:
        """The procedure for calls with this mode."""
        return self._procedures.get((key, mode)) or self._procedures.setdefault(
            (key, mode), Procedure(self, key, mode)
        )

    def flat_procedure(self, key: Key, free: tuple[int, ...]) -> Procedure:
        """The procedure for calls that leave the `free` arguments unbound and give the others."""
        if (key, free) not in self._flat:
            args = [Var("", i) if i in free else i for i in range(key[1])]
            self._flat[key, free] = self.procedure(key, mode_of(skeleton(args)[0]))
        return self._flat[key, free]

    def component(self, key: Key) -> frozenset[Key]:
        """The predicates that are mutually recursive with `key`. Empty if it is not recursive."""
        return self._survey.components.get(key, frozenset())

    def descents(self, key: Key) -> Sequence[int]:
        """Each argument such that `key` recurs only on itself, and only on that list's tail."""
        return self._survey.descents.get(key, ())

    def entry(self, clause: Clause) -> Callable[..., Any]:
        """The machine's code for a clause."""
        return self._entries.get(clause) or self._entries.setdefault(clause, compile_entry(clause))

    def builds(self, key: Key) -> bool:
        """Whether `key` is in a recursion that can make new values, and so might never end."""
        return key in self._survey.builders

    def may_be_endless(self, key: Key) -> bool:
        """Whether a call could have endlessly many answers."""
        return key in self._survey.endless or callable(self.functions.get(key[0]))

    @cached_property
    def all_guards(self) -> Guards:
        """What a session decides as it opens, to know which conjunctions it can skip."""
        return self._needs[0] if self.dynamic else Guards([], [])

    @cached_property
    def reads(self) -> Reads:
        """Which of a session's facts each predicate may read."""
        return self.shelf.fetch("reads", partial(survey_reads, self))

    @cached_property
    def _survey(self) -> Survey:
        return self.shelf.fetch("survey", partial(survey, self))

    @cached_property
    def _needs(self) -> tuple[Guards, dict[Key, list[int | None]]]:
        return self.shelf.fetch("needs", partial(survey_needs, self))


def _is_plain_fact(clause: Clause) -> bool:
    return not clause.body and is_plain(clause.head)
