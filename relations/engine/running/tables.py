"""Runs compiled code: each call once, and each recursive component to its fixpoint."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, TypeAlias
from weakref import ref

from groundo.relations.clauses import Key, label
from groundo.relations.engine.analysis.analysis import Analysis
from groundo.relations.engine.compilation.patterns import Hole, fill
from groundo.relations.engine.facts import FactTable, Reader, View
from groundo.relations.errors import BudgetExceeded, RuleError
from groundo.relations.sexp import show
from groundo.relations.terms import Cons, Features, Term, leaves, parts

MAX_DEPTH = 200
"""How deeply a recursive predicate may nest a term that it builds."""

MAX_SIZE = 200_000
"""How many parts such a term may have."""

_SHORT_LIST = 40

_NEW: Sequence[Term] = []
_ACTIVE: Any = None
"""In place of the answers of a recursive call that is under way."""

BETTER = {"min": operator.lt, "max": operator.gt}

SHARED = 50_000
"""How many finished calls a program keeps for all its sessions."""

_SLIGHT = 32
"""A shared call that takes no more steps than this costs a session only its answers."""


class Readers(dict[View, Reader]):
    """For each view of its facts that a session has used, the answers to all its calls."""

    __slots__ = ("_facts", "_state")

    def __init__(self, state: State) -> None:
        self._facts, self._state = state.facts, ref(state)

    def __missing__(self, view: View) -> Reader:
        read, many = self._facts[view.key].reader(view)
        self[view] = found = partial(_read_at_cost, self._state, read) if many else read
        return found


def _read_at_cost(state: Callable[[], Any], read: Reader, key: Term, nothing: tuple[()]) -> Any:
    return state().paid(read(key, nothing))


class State:
    """What one session knows and has spent.

    `tables` holds the answers of every finished call, by procedure and key. `left` is the number
    of steps that remain. `general` holds the
    procedures and predicates that proved to need the machine. `possible` says, for each guard of
    the program, whether the facts that it needs are here. The facts are `bare` if none of them
    has features.
    """

    __slots__ = (
        "__weakref__",
        "bare",
        "budget",
        "facts",
        "general",
        "left",
        "possible",
        "readers",
        "tables",
    )

    def __init__(
        self, facts: Mapping[Key, FactTable], budget: int, possible: Sequence[object] = ()
    ) -> None:
        self.facts = facts
        self.bare = not facts or all([table.bare for table in facts.values()])  # noqa: C419
        self.possible = possible
        self.budget = self.left = budget
        self.tables: defaultdict[Procedure, dict[Term, Sequence[Term]]] = defaultdict(dict)
        self.readers = Readers(self)
        self.general: set[Procedure | Key] = set()

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise BudgetExceeded(f"the query ran past its budget of {self.budget:,} steps")

    def paid(self, answers: Sequence[Term]) -> Sequence[Term]:
        """`answers`, at one step each."""
        self.left -= len(answers)
        if self.left < 0:
            self.spend(0)
        return answers


Answers: TypeAlias = Callable[[State, Term], Sequence[Term]]


class Procedure:
    """A predicate under one binding pattern, compiled when it is first called.

    `mode` is the skeleton of a call's arguments. A key holds the values for its holes and an
    answer the values of its variables: each is a tuple, unless there is just one value.
    """

    def __init__(
        self,
        analysis: Analysis,
        key: Key,
        mode: tuple[Term, ...],
        load: Callable[..., Callable[..., Any]],
        sharers: list[Procedure],
    ) -> None:
        """The program's `sharers` name a procedure once for each call that it keeps."""
        self._sharers = sharers
        self.analysis = analysis
        self._load = load
        self._run = BestRun if key in analysis.best else Run
        self.key = key
        self.mode = mode
        self._shared: dict[Term, tuple[Sequence[Term], int]] = {}
        self._slight: dict[Term, Sequence[Term]] = {}

    @cached_property
    def answers(self) -> Answers:
        """A function that gives every answer to a call, each once."""
        analysis, mode = self.analysis, self.mode
        if not analysis.component(self.key):
            return self.body
        if given := [mode[i] for i in analysis.descents(self.key) if type(mode[i]) is Hole]:
            alone = len(leaves(mode, Hole)) == 1
            return partial(self._descend, None if alone else given[0].index)
        return self._fixpoint

    @cached_property
    def builds(self) -> bool:
        """Whether it is in a recursion that can make new values."""
        return self.analysis.builds(self.key)

    @cached_property
    def reached(self) -> int:
        """The calls of a session's facts that it may lead to, as the bits of `Reads`."""
        return self.analysis.reads.reached.get(self.key, 0)

    @cached_property
    def body(self) -> Answers:
        return self._load(self.key, self.mode, waits=False)

    @cached_property
    def waiting_body(self) -> Callable[[State, Term, Run, Table], None]:
        return self._load(self.key, self.mode, waits=True)

    def shared(self, state: State, key: Term) -> Sequence[Term]:
        """The answers to a call that uses no session's facts, which any session may have found.

        What a session pays for it does not depend on earlier work.
        """
        answers = self._slight.get(key)
        if answers is None and (answers := state.tables[self].get(key)) is None:
            answers, steps = self._shared.get(key) or self._share(state, key)
            if steps > _SLIGHT:
                state.spend(steps)
                state.tables[self][key] = answers
                return answers
        if answers:
            state.left -= len(answers)
            if state.left < 0:
                state.spend(0)
        return answers

    def _share(self, state: State, key: Term) -> tuple[Sequence[Term], int]:
        """Find a call's answers and its steps, for all sessions."""
        alone = State({}, state.budget)
        alone.left = left = max(state.left, _SLIGHT)
        try:
            answers, steps = self.answers(alone, key), left - alone.left
        except BaseException:
            state.left = alone.left
            raise
        if len(self._sharers) >= SHARED:
            for procedure in set(self._sharers):
                procedure._shared.clear()
                procedure._slight.clear()
            self._sharers.clear()
        self._sharers.append(self)
        if steps > _SLIGHT:
            self._shared[key] = answers, steps
        else:
            self._slight[key] = answers
        return answers, steps

    def _descend(self, position: int | None, state: State, key: Term) -> Sequence[Term]:
        """Recursion down a list cannot loop, so on a short one it needs no fixpoint."""
        walked = key if position is None else key[position]
        length = len(walked) if type(walked) is tuple else 0
        if length > _SHORT_LIST:
            return self._fixpoint(state, key)
        answers = self.body(state, key)
        if length % 8 == 7 and answers:
            weigh((key, answers[-1]), self.key)
        return answers

    def _fixpoint(self, state: State, key: Term) -> Sequence[Term]:
        finished = state.tables[self]
        answers = finished.get(key, _NEW)
        if answers is _NEW:
            finished[key] = _ACTIVE
            run = self._run()
            run.procedure, run.key, run.agenda, run.open = self, key, [], None
            try:
                state.left -= 1
                if state.left < 0:
                    state.spend(0)
                self.waiting_body(state, key, run, run)
                if not run.agenda:  # It has no answer, and waits for none but its own.
                    finished[key] = ()
                    if run.open:
                        run.close()
                    return ()
                answers = run.finish(state)
            except BaseException:
                if finished[key] is _ACTIVE:
                    del finished[key]
                raise
        elif answers is _ACTIVE:
            # Only a negation, a condition or an aggregate asks for all of a recursive call's
            # answers from inside its own component. So this call depends on itself.
            values = [key] if len(leaves(self.mode, Hole)) == 1 else key
            raise unstratified((self.key[0], *fill(self.mode, values)))
        if answers:
            state.left -= len(answers)
            if state.left < 0:
                state.spend(0)
        return answers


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


_WEIGHED = 7
"""A recursion that builds terms weighs one in so many."""

_START = object()
_NESTED = frozenset({tuple, Cons, Features})


class Run(Table):
    """One fixpoint, which is also the table of the call that began it.

    Each answer of each call meets each consumer of that call exactly once. The `agenda` has the
    calls to start and the answers to send. Most runs never wait, and so have no `open` tables.
    """

    __slots__ = ("agenda", "open")
    agenda: list[tuple[Table, Term]]
    open: dict[Procedure, dict[Term, Table]] | None

    def _opened(self) -> dict[Procedure, dict[Term, Table]]:
        self.consumers, self.sent = [], []
        self.open = {self.procedure: {self.key: self}}
        return self.open

    def consume(
        self, state: State, procedure: Procedure, key: Term, consumer: Callable[[Term], object]
    ) -> None:
        """Run `consumer` on every answer that a call has, now or later."""
        answers: Sequence[Term] | None
        if self.open and (tables := self.open.get(procedure)) and key in tables:
            tables[key].consumers.append(consumer)
            answers = tables[key].sent
        elif (answers := state.tables[procedure].get(key)) is None:
            tables = (self.open or self._opened()).setdefault(procedure, {})
            if key in tables:
                self.consumers.append(consumer)
                return
            table = tables[key] = Table()
            table.procedure, table.key, table.sent, table.consumers = procedure, key, [], [consumer]
            self.agenda.append((table, _START))
        if answers:
            state.left -= len(answers)
            if state.left < 0:
                state.spend(0)
            for answer in answers:
                consumer(answer)

    def finish(self, state: State) -> Sequence[Term]:
        """Run all that the call waits for in its component, until no new answer appears."""
        procedure = self.procedure
        if not self.open and len(self) < _WEIGHED - 1:
            self.agenda.clear()
            state.left -= len(self)
            answers = state.tables[procedure][self.key] = tuple(self)
            return answers
        opened, builds, turn = self.open or self._opened(), procedure.builds, 1
        for table, answer in self.agenda:  # It grows meanwhile.
            if builds and not (turn := turn + 1) % _WEIGHED:
                state.left -= weigh(table.key if answer is _START else answer, procedure.key)
            consumers = table.consumers
            state.left -= len(consumers) + 1
            if state.left < 0:
                state.spend(0)
            if answer is _START:
                table.procedure.waiting_body(state, table.key, self, table)
                continue
            table.sent.append(answer)
            if len(consumers) == 1:
                consumers[0](answer)
            elif consumers:
                for consumer in consumers[:]:
                    consumer(answer)
        for called, tables in opened.items():
            finished = state.tables[called]
            for key, table in tables.items():
                finished[key] = table.sent or ()
                table.consumers.clear()
        self.close()
        return self.sent

    def close(self) -> None:
        """Let go of all that leads back here, so that no garbage waits for the collector."""
        self.agenda.clear()
        self.consumers.clear()
        self.open = None


class BestRun(Run):
    """The fixpoint of a predicate that keeps only the best of each group of answers."""

    __slots__ = ("_best",)

    def __init__(self) -> None:
        self._best: dict[Term, tuple[Term, Term]] = {}

    def offer(self, table: Table, answer: Term, group: Term, rank: Term) -> None:
        """Take an answer in place of its group's, if it is better."""
        if old := self._best.get((id(table), group)):
            if not BETTER[self.procedure.analysis.best[self.procedure.key][1]](rank, old[0]):
                return
            del table[old[1]]
        self._best[id(table), group], table[answer] = (rank, answer), None
        self.agenda.append((table, answer))

    def finish(self, state: State) -> Sequence[Term]:
        opened, key = self.open or self._opened(), self.procedure.key
        for table, answer in self.agenda:  # It grows meanwhile.
            state.spend(len(table.consumers) + 1)
            if answer is _START:
                state.spend(weigh(table.key, key) // 4)
                table.procedure.waiting_body(state, table.key, self, table)
            elif answer in table:
                state.spend(weigh(answer, key) // 4)
                table.sent.append(answer)
                for consumer in table.consumers[:]:
                    consumer(answer)
        for called, tables in opened.items():
            for table in tables.values():
                state.tables[called][table.key] = tuple(table)
                table.consumers.clear()
        self.close()
        return tuple(self)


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
