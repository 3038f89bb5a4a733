"""A session: one set of facts, one budget and one set of tables over a program."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from groundo.relations.clauses import (
    AGGREGATES,
    LIBRARY,
    Body,
    Key,
    expanded,
    is_built_in,
    parse_body,
)
from groundo.relations.engine.cells import thaw
from groundo.relations.engine.constraints.answers import Frozen, answer
from groundo.relations.engine.facts import FactTable
from groundo.relations.engine.ground import Unground, is_plain
from groundo.relations.engine.running.database import Database
from groundo.relations.engine.running.loading import Facts as Facts
from groundo.relations.engine.running.loading import extended_tables, fact_tables, unaffected
from groundo.relations.engine.running.machine import Machine
from groundo.relations.engine.running.search import then
from groundo.relations.engine.running.state import State
from groundo.relations.engine.unification import Merges
from groundo.relations.errors import (
    BudgetExceeded,
    InstantiationError,
    Place,
    ReadError,
)
from groundo.relations.sexp import Form, read_forms, show
from groundo.relations.terms import (
    Term,
    Var,
    is_ground,
    substitute,
    to_term,
    variables,
)

T = TypeVar("T")

DEFAULT_BUDGET = 5_000_000

_SIMPLE = frozenset({str, int})


@dataclass(frozen=True, slots=True)
class Answer(Mapping[str, Term]):
    """The value of each named variable of a query, by its name without the `?`.

    `constraints` are the goals, such as `(!= ?x a)`, that the variables left in it must still meet.
    """

    bindings: tuple[tuple[str, Term], ...]
    constraints: tuple[Term, ...] = ()

    def __getitem__(self, name: str) -> Term:
        return dict(self.bindings)[name]

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self.bindings)

    def __len__(self) -> int:
        return len(self.bindings)

    def __str__(self) -> str:
        shown = [f"?{name} = {show(value)}" for name, value in self.bindings if value != Var(name)]
        return ", ".join([*shown, *map(show, self.constraints)]) or "yes"

    def __repr__(self) -> str:
        return f"<{self}>"


class Session:
    """Answers queries, and remembers the calls it has finished. For one thread at a time.

    Make one with `Program.session`.
    """

    def __init__(
        self, database: Database, facts: dict[Key, FactTable], budget: int, met: int = 0
    ) -> None:
        """`met` is what the guards make of these facts, if that is known."""
        guards = database.all_guards
        self.database = database
        self._met = met or (guards.met(facts) if facts else 0)
        self.state = State(facts, budget, guards.possible(self._met) if facts else ())

    def fork(self) -> Session:
        """A new session with the same facts and budget, and nothing spent."""
        return Session(self.database, self.state.facts, self.state.budget, self._met)

    def extended(self, facts: Facts) -> Session:
        """A new session with these facts after its own, the same budget, and nothing spent.

        It starts with the finished calls that the new facts cannot bear on.
        """
        more = fact_tables(self.database, facts)
        tables = extended_tables(self.state.facts, more)
        met = self.database.all_guards.met(more, self._met)
        session = Session(self.database, tables, self.state.budget, met)
        session.state.tables = unaffected(self.state, self.database.reads.touched(more))
        return session

    @property
    def steps(self) -> int:
        """The steps spent so far."""
        return self.state.budget - self.state.left

    def rows(self, name: str, *args: Term) -> list[tuple[Term, ...]]:
        """Every ground row of a predicate that matches `args`, once each. None matches anything."""
        key = (name, len(args))
        free: tuple[int, ...] = ()
        inputs: Term = ()
        for position, arg in enumerate(args):
            if arg is None:
                free += (position,)
            else:
                inputs += (arg if type(arg) in _SIMPLE else to_term(arg),)
        defined = self.database.defines(key)
        if not defined and key not in LIBRARY and not is_built_in(key):
            raise self.database.undefined(key)
        answers = self._compiled(key, free, inputs) if defined and is_plain(inputs) else None
        if answers is not None and (not answers or len(free) == len(args) > 1):
            return list(answers)
        given = iter(inputs)
        row = [None if arg is None else next(given) for arg in args]
        if answers is None:
            call = tuple(Var(f"{i + 1}") if arg is None else arg for i, arg in enumerate(row))
            return self._general_rows((name, *call))
        rows = []
        for found in answers:
            for position, value in zip(free, (found,) if len(free) == 1 else found, strict=True):
                row[position] = value
            rows.append(tuple(row))
        return rows

    def _compiled(self, key: Key, free: tuple[int, ...], inputs: Term) -> Sequence[Term] | None:
        procedure = self.database.flat_procedure(key, free)
        if procedure in self.state.general:
            return None
        try:
            return procedure.answers(self.state, inputs[0] if len(inputs) == 1 else inputs)
        except Unground:
            self.state.general.add(procedure)
            return None
        except RecursionError:
            raise _too_deep() from None

    def _general_rows(self, call: Term) -> list[tuple[Term, ...]]:
        answers = list(self.solve(call[1:], parse_goal(call), lazy=False))
        for row, constraints in answers:
            if constraints or not is_ground(row):
                shown = " ".join(map(show, [(call[0], *row), *constraints]))
                raise InstantiationError(f"the answer {shown} is not ground")
        return [row for row, _ in answers]

    def query(self, goal: str | Term) -> Iterator[Answer]:
        """The answers to a goal, each once, as they are found. There may be no end to them.

        The goal is a term, or text that holds one goal or a conjunction of several.
        """
        body = self.parse(goal)
        named = named_variables(body)
        return (answer_of(named, frozen) for frozen in self.solve(named, body, lazy=True))

    def parse(self, goal: str | Term) -> Body:
        """A query as a conjunction, with the meaning that this program gives its names."""
        return expanded(parse_goal(goal), self.database.defines)

    def holds(self, goal: str | Term) -> bool:
        """Whether a goal has an answer."""
        return next(self.query(goal), None) is not None

    def solve(self, template: Term, body: Body, *, lazy: bool) -> Iterator[Frozen]:
        """The distinct values that `template` takes in the solutions of `body`.

        An empty template has just one, so the search then ends at the first solution.
        """
        return filter(None, self.progress(template, body, lazy=lazy))

    def progress(
        self, template: Term, body: Body, *, lazy: bool, given: Given | None = None
    ) -> Iterator[Frozen | None]:
        """The same, with None now and then while the search goes on."""
        body, seen = expanded(body, self.database.defines), set[Frozen]()

        doubts = not given and self.database.meets_features(body)

        def attempt(merging: bool) -> Iterator[Frozen | None]:
            machine = Machine(self.database, self.state, lazy=lazy, merging=merging, doubts=doubts)
            scope: dict[Var, Term] = {}
            term, store = thaw(template, scope), machine.store
            for name, *args in given.constraints if given else ():
                if not store.post(name, thaw(tuple(args), scope)):
                    return
            for solved in machine.progress(then(body, scope, ())):
                found = answer(store, term, keep_open=bool(given)) if solved else None
                if found is None:
                    yield None
                elif found not in seen:
                    seen.add(found)
                    yield found
                    if not template and not found.constraints:
                        return

        return merging_if_need_be(attempt, at_once=bool(given and given.merging))


class Given(NamedTuple):
    """What a query inherits from kanren: goals that wait, and whether its lists are opened."""

    constraints: tuple[Term, ...]
    merging: bool


def merging_if_need_be(
    attempt: Callable[[bool], Iterator[T]], at_once: bool = False
) -> Iterator[T]:
    """What a search gives on lists as they are written and, if one must gain features, opened."""
    try:
        if not at_once:
            with suppress(Merges):
                yield from attempt(False)
                return
        yield from attempt(True)
    except RecursionError:
        raise _too_deep() from None


def parse_goal(goal: str | Term) -> Body:
    """A query, given as text or as a term, as a conjunction."""
    if type(goal) is not str:
        term = to_term(goal)
        text = show(term)
        return parse_body([term], Form(term, Place("<query>", text, 0), len(text), {}))
    forms = read_forms(goal, "<query>")
    if not forms:
        raise ReadError("expected a goal, such as (member ?x (a b))")
    return tuple(part for form in forms for part in parse_body([form.term], form))


def named_variables(body: Body) -> tuple[Var, ...]:
    """The variables of a query that its answers report: none that is anonymous or local."""
    visible = set(variables(_bindable(body)))
    written = variables(tuple(goal.term for goal in body))
    return tuple(v for v in written if v in visible and not v.anonymous and not v.serial)


def _bindable(body: Body) -> Term:
    """The terms of `body` that lie outside negations and aggregates."""
    found = []
    for goal in body:
        if goal.op in AGGREGATES:
            found.append(goal.args[1])
        elif goal.op != "not":
            found += [goal.args, *map(_bindable, goal.blocks)]
    return tuple(found)


def answer_of(named: tuple[Var, ...], frozen: Frozen) -> Answer:
    """An answer in which a variable that is left unbound keeps its own name."""
    pairs = list(zip(named, frozen.term, strict=True))
    names = {value: name for name, value in reversed(pairs) if type(value) is Var}
    return Answer(
        tuple((name.name, substitute(value, names) if names else value) for name, value in pairs),
        substitute(frozen.constraints, names),
    )


def _too_deep() -> BudgetExceeded:
    return BudgetExceeded("the query nests terms or calls too deeply")
