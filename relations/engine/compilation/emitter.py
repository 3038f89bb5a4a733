"""What all code generation shares: the goals still to write, and how to go on to them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from groundo.relations.clauses import Goal, Key
from groundo.relations.engine.analysis.analysis import Analysis
from groundo.relations.engine.compilation.patterns import Bindings, Known, Matcher, pack, resolve
from groundo.relations.engine.compilation.writer import Writer
from groundo.relations.terms import Term, Var, leaves

SESSION = ("S", "P", "R")
"""The first parameters of every function."""

_BRIEF = 3


@dataclass(frozen=True)
class Exit:
    """What to do when a conjunction succeeds.

    `write` emits it, using the logic `variables` and the Python locals `names`. Only a
    conjunction whose exit `suspends` may wait for the answers of a recursive call. One that
    `assigns` to a local must stay in the function that has it.
    """

    write: Callable[[Bindings], None]
    variables: tuple[Var, ...] = ()
    names: tuple[str, ...] = ()
    suspends: bool = False
    assigns: bool = False


@dataclass(frozen=True)
class Rest:
    """The goals still to run, and the exit after them."""

    goals: tuple[Goal, ...]
    exit: Exit

    @property
    def is_brief(self) -> bool:
        """Whether it only unifies, and so can be written out after each branch of a choice."""
        return len(self.goals) <= _BRIEF and all(goal.op in ("=", "!=") for goal in self.goals)

    def after(self, goals: Iterable[Goal]) -> Rest:
        return Rest((*goals, *self.goals), self.exit)

    @property
    def variables(self) -> tuple[Var, ...]:
        """Every variable that is still to be used."""
        used = [variable for goal in self.goals for variable in goal.variables]
        return tuple(dict.fromkeys((*used, *self.exit.variables)))

    def patterns(self, bindings: Bindings) -> Term:
        """The present value of each of its variables."""
        return resolve(self.variables, bindings)

    def locals(self, bindings: Bindings) -> list[str]:
        """The Python locals that its code uses."""
        roots = [known.root for known in leaves(self.patterns(bindings), Known)]
        return [*dict.fromkeys([*SESSION, *self.exit.names, *roots])]


class Emitter(ABC):
    """Writes code for the predicate `key`."""

    def __init__(self, analysis: Analysis, key: Key) -> None:
        self.analysis = analysis
        self.key = key
        self.out = Writer()

    @abstractmethod
    def proceed(self, bindings: Bindings, rest: Rest) -> None:
        """Write the code for everything in `rest`."""

    def goal(self, goal: Goal) -> str:
        """Code for a goal of this predicate, which an error may have to quote."""
        key = self.key
        return f"{self.out.link('goal', key, self.analysis.goals(key).index(goal))}()"

    def code(self, pattern: Term) -> str:
        return Matcher({}, self.out.constant).code(pattern)

    def packed(self, patterns: Sequence[Term]) -> str:
        return pack([self.code(pattern) for pattern in patterns])

    def unify(
        self, left: Term, right: Term, bindings: Bindings, rest: Rest, *, held: bool = True
    ) -> None:
        """Go on with `rest` where two patterns unify. Unless `held`, they are as written."""
        matcher = Matcher(bindings, self.out.constant)
        if matcher.unify(left, right, held, held):
            with self.out.when(matcher.tests):
                self.proceed(matcher.bindings, rest)

    def bind(self, expression: str, pattern: Term, bindings: Bindings, rest: Rest) -> None:
        """Go on with `rest` where the value of a Python expression unifies with `pattern`."""
        value = Known(self.out.fresh("v"))
        self.out.line(f"{value} = {expression}")
        self.unify(value, pattern, bindings, rest)
