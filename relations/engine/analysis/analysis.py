"""Every analysis of a program, each made when it is first wanted."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from groundo.relations.cache import Shelf
from groundo.relations.clauses import Body, Clause, Goal, Key, calls
from groundo.relations.engine.analysis.guards import Guards
from groundo.relations.engine.analysis.needs import survey_needs
from groundo.relations.engine.analysis.predicates import Predicates
from groundo.relations.engine.analysis.reads import Reads, survey_reads
from groundo.relations.engine.analysis.survey import Survey, nests_features, survey
from groundo.relations.foreign import PythonRelation
from groundo.relations.terms import Term, substitute, variables


class Analysis(Predicates):
    """Predicates, with what their call graph tells of them."""

    def __init__(
        self,
        clauses: Mapping[Key, Sequence[Clause]],
        dynamic: Iterable[Key],
        functions: Mapping[str, PythonRelation],
        shelf: Shelf | None = None,
    ) -> None:
        """With a `shelf`, code is kept on it, and sessions share the calls that use no facts."""
        super().__init__(clauses, dynamic, functions)
        self.shelf = shelf or Shelf(None)
        self._sharing = shelf is not None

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

    def guards(self, key: Key) -> dict[Body, int]:
        """The place in `all_guards` of each conjunction of a predicate that needs some facts."""
        if key not in self.survey.varying or key not in self.clauses:
            return {}
        places = zip(self.blocks(key), self._needs[1][key], strict=True)
        return {block: place for block, place in places if place is not None}

    def is_shared(self, key: Key) -> bool:
        """Whether all sessions share a predicate's answers."""
        return self._sharing and key not in self.survey.varying

    def component(self, key: Key) -> frozenset[Key]:
        """The predicates that are mutually recursive with `key`. Empty if it is not recursive."""
        return self.survey.components.get(key, frozenset())

    def descents(self, key: Key) -> Sequence[int]:
        """Each argument such that `key` recurs only on itself, and only on that list's tail."""
        return self.survey.descents.get(key, ())

    def meets_features(self, body: Body) -> bool:
        """Whether a query can lead to features, which might yet tell equal lists apart."""
        featured = self.survey.featured
        return nests_features((), body) or any(goal.key in featured for goal in calls(body))

    def builds(self, key: Key) -> bool:
        """Whether `key` is in a recursion that can make new values, and so might never end."""
        return key in self.survey.builders

    def may_be_endless(self, key: Key) -> bool:
        """Whether a call could have endlessly many answers."""
        return key in self.survey.endless or callable(self.functions.get(key[0]))

    @cached_property
    def all_guards(self) -> Guards:
        """What a session decides as it opens, to know which conjunctions it can skip."""
        return self._needs[0] if self.dynamic else Guards([], [])

    @cached_property
    def guarding(self) -> frozenset[Goal]:
        """Each `!=` that a recursion leads to."""
        return frozenset(
            it for key in self.survey.repeated for it in self.goals(key) if it.op == "!="
        )

    @cached_property
    def reads(self) -> Reads:
        """Which of a session's facts each predicate may read."""
        return self.shelf.fetch("reads", lambda: survey_reads(self, self.survey))

    @cached_property
    def survey(self) -> Survey:
        return self.shelf.fetch("survey", lambda: survey(self))

    @cached_property
    def _needs(self) -> tuple[Guards, dict[Key, list[int | None]]]:
        return self.shelf.fetch("needs", lambda: survey_needs(self, self.survey))
