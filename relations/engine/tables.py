"""Runs compiled code: each call once, and each recursive component to its fixpoint."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from groundo.relations.clauses import Key, label
from groundo.relations.engine.compiler import compile_procedure
from groundo.relations.engine.facts import FactTable, Positions, Projection
from groundo.relations.engine.patterns import Hole, fill
from groundo.relations.errors import BudgetExceeded, RuleError
from groundo.relations.sexp import show
from groundo.relations.terms import Cons, Features, Term, Var, leaves, parts

if TYPE_CHECKING:
    from groundo.relations.engine.database import Database, Source

MAX_DEPTH = 200
"""How deeply a recursive predicate may nest a term that it builds."""

MAX_SIZE = 200_000
"""How many parts such a term may have."""

_SHORT_LIST = 40


class Projections(dict["Procedure", Projection | None]):
    """For each procedure that only looks facts up, all of its answers, found on first use."""

    def __init__(self, facts: Mapping[Key, FactTable]) -> None:
        self._facts = facts

    def __missing__(self, procedure: Procedure) -> Projection | None:
        assert procedure.lookup
        table, given, wanted = procedure.lookup
        found = self[procedure] = (table or self._facts[procedure.key]).projection(given, wanted)
        return found


class State:
    """What one session knows and has spent.

    `tables` holds the answers of every finished call, by procedure and key. `left` is the number
    of steps that remain. `active` holds the recursive calls under way, and `general` the
    procedures and predicates that proved to need the machine.
    """

    __slots__ = ("active", "budget", "facts", "general", "left", "projections", "tables")

    def __init__(self, facts: Mapping[Key, FactTable], budget: int) -> None:
        self.facts = facts
        self.budget = self.left = budget
        self.tables: defaultdict[Procedure, dict[Term, Sequence[Term]]] = defaultdict(dict)
        self.projections = Projections(facts)
        self.active: set[object] = set()
        self.general: set[Procedure | Key] = set()

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise BudgetExceeded(f"the query ran past its budget of {self.budget:,} steps")


class Procedure:
    """A predicate under one binding pattern, compiled when it is first called.

    `mode` is the skeleton of a call's arguments. A key holds the values for its holes and an
    answer the values of its variables: each is a tuple, unless there is just one value.
    """

    __slots__ = ("_descent", "_solve", "body", "database", "key", "lookup", "mode", "waiting_body")

    def __init__(self, database: Database, key: Key, mode: tuple[Term, ...]) -> None:
        self.database = database
        self.key = key
        self.mode = mode
        self.lookup = _as_lookup(database.sources(key), mode)
        self.body: Callable[..., Any] = partial(self._compile, "body")
        self.waiting_body: Callable[..., Any] = partial(self._compile, "waiting_body")
        self._descent: Callable[[Term], Term] | None = None
        self._solve = self._fixpoint if database.component(key) else None
        if given := [mode[i] for i in database.descents(key) if type(mode[i]) is Hole]:
            alone = len(leaves(mode, Hole)) == 1
            self._descent = (lambda key: key) if alone else itemgetter(given[0].index)
            self._solve = self._descend

    @property
    def title(self) -> str:
        return f"rules for {label(self.key)}".encode("unicode_escape").decode()

    def _compile(self, slot: str, *arguments: Any) -> Any:
        """Stands in for a body until its first call."""
        with self.database.lock:
            if isinstance(getattr(self, slot), partial):
                setattr(self, slot, compile_procedure(self.database, self, waits=slot != "body"))
        return getattr(self, slot)(*arguments)

    def answers(self, state: State, key: Term) -> Sequence[Term]:
        """Every answer to a call, each once."""
        finished = state.tables[self]
        answers = finished.get(key)
        if answers is None:
            answers = finished[key] = (self._solve or self.body)(state, key)
        elif not answers:
            return answers
        state.left = left = state.left - len(answers) - 1
        if left < 0:
            state.spend(0)
        return answers

    def _descend(self, state: State, key: Term) -> Sequence[Term]:
        """Recursion down a list cannot loop, so on a short one it needs no fixpoint."""
        walked = self._descent(key)  # type: ignore[misc]
        length = len(walked) if type(walked) is tuple else 0
        if length > _SHORT_LIST:
            return self._fixpoint(state, key)
        answers: Sequence[Term] = self.body(state, key)
        if length % 8 == 7 and answers:
            weigh((key, answers[-1]), self.key)
        return answers

    def _fixpoint(self, state: State, key: Term) -> Sequence[Term]:
        # Only a negation, a condition or an aggregate asks for all of a recursive call's answers
        # from inside its own component. So a call that is already active depends on itself.
        if (self, key) in state.active:
            values = [key] if len(leaves(self.mode, Hole)) == 1 else key
            raise unstratified((self.key[0], *fill(self.mode, values)))
        state.active.add((self, key))
        try:
            return Run(state).finish(self, key)
        finally:
            state.active.discard((self, key))


def _as_lookup(
    sources: list[Source], mode: tuple[Term, ...]
) -> tuple[FactTable | None, Positions, Positions] | None:
    """The table, and the positions given and wanted, if a call does no more than look up facts."""
    match sources:
        case [None | FactTable() as table] if len(set(mode)) == len(mode):
            given = tuple(i for i, arg in enumerate(mode) if type(arg) is Hole)
            wanted = tuple(i for i, arg in enumerate(mode) if type(arg) is Var)
            if len(given) + len(wanted) == len(mode):
                return table, given, wanted
    return None


def unstratified(call: Term) -> RuleError:
    return RuleError(
        f"{show(call)} depends on itself through a negation, a condition or an aggregate"
    )


class Table(dict[Term, None]):
    """The answers so far of an unfinished call.

    Its `consumers` are the clause bodies that wait on it, and each has seen all that is `sent`.
    """

    __slots__ = ("consumers", "key", "procedure", "sent")
    consumers: list[Callable[[Term], object]]
    key: Term
    procedure: Procedure
    sent: list[Term]


_START = object()
_NESTED = frozenset({tuple, Cons, Features})


class Run:
    """One fixpoint. Each answer of each call meets each consumer of that call exactly once."""

    __slots__ = ("_agenda", "_open", "_state", "add")

    def __init__(self, state: State) -> None:
        self._state = state
        self._open: defaultdict[Procedure, dict[Term, Table]] = defaultdict(dict)
        self._agenda: deque[tuple[Table, Term]] = deque()
        self.add = self._agenda.append

    def _start(self, procedure: Procedure, key: Term) -> Table:
        table = self._open[procedure][key] = Table()
        table.procedure, table.key, table.consumers, table.sent = procedure, key, [], []
        self.add((table, _START))
        return table

    def consume(self, procedure: Procedure, key: Term, consumer: Callable[[Term], object]) -> None:
        """Run `consumer` on every answer that a call has, now or later."""
        table = self._open[procedure].get(key)
        answers: Sequence[Term] | None
        if table is not None:
            table.consumers.append(consumer)
            answers = table.sent
        elif (answers := self._state.tables[procedure].get(key)) is None:
            self._start(procedure, key).consumers.append(consumer)
        if answers:
            self._state.spend(len(answers))
            for answer in answers:
                consumer(answer)

    def finish(self, procedure: Procedure, key: Term) -> Sequence[Term]:
        """Run a call, and all that it calls in its component, until no new answer appears."""
        state, agenda = self._state, self._agenda
        root = self._start(procedure, key)
        builds, turn = procedure.database.builds(procedure.key), 0
        while agenda:
            table, answer = agenda.popleft()
            if builds and (turn := turn + 1) % 7 == 0:
                state.left -= weigh(table.key if answer is _START else answer, procedure.key)
            state.left -= len(table.consumers) + 1
            if state.left < 0:
                state.spend(0)
            if answer is _START:
                table.procedure.waiting_body(state, table.key, self, table)
            else:
                table.sent.append(answer)
                for consumer in table.consumers[:]:
                    consumer(answer)
        for tables in self._open.values():
            for table in tables.values():
                state.tables[table.procedure][table.key] = table.sent
                table.consumers.clear()
        return root.sent


def weigh(term: Term, key: Key) -> int:
    """How many parts a term has. Stops one that grows until hashing hangs or overflows C."""
    level: list[Term] = [(term,)]
    size = 0
    for _ in range(MAX_DEPTH):
        size += sum(map(len, level))
        if size > MAX_SIZE:
            break
        level = [
            parts(item)
            for items in level
            if not _NESTED.isdisjoint(map(type, items))
            for item in items
            if type(item) in _NESTED
        ]
        if not level:
            return size
    raise BudgetExceeded(f"{label(key)} builds ever larger terms")
