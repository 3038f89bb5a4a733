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

SHARED = 20_000
"""How many finished calls of one procedure a program keeps for all its sessions."""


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
        self.bare = all([table.bare for table in facts.values()])  # noqa: C419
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
    ) -> None:
        self.analysis = analysis
        self._load = load
        self._run = BestRun if key in analysis.best else Run
        self.key = key
        self.mode = mode
        self._shared: dict[Term, tuple[Sequence[Term], int]] = {}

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

        Each session pays the steps that it took, so a budget does not depend on earlier work.
        """
        finished = state.tables[self]
        answers = finished.get(key)
        if answers is not None:
            return answers and state.paid(answers)
        found = self._shared.get(key)
        if found is None:
            alone = State({}, state.budget)
            alone.left = state.left
            try:
                found = self.answers(alone, key), state.left - alone.left
            except BaseException:
                state.left = alone.left
                raise
            if len(self._shared) >= SHARED:
                self._shared.clear()
            self._shared[key] = found
        answers, steps = found
        state.left -= steps
        if state.left < 0:
            state.spend(0)
        finished[key] = answers
        return answers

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
            try:
                answers = self._run(state, self, key).finish()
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


class Run:
    """One fixpoint. Each answer of each call meets each consumer of that call exactly once."""

    __slots__ = ("_agenda", "_open", "_root", "_state", "add")

    def __init__(self, state: State, procedure: Procedure, key: Term) -> None:
        self._state = state
        root = self._root = Table()
        root.procedure, root.key, root.consumers, root.sent = procedure, key, [], []
        self._open = {procedure: {key: root}}
        self._agenda: list[tuple[Table, Term]] = []
        self.add = self._agenda.append

    def consume(self, procedure: Procedure, key: Term, consumer: Callable[[Term], object]) -> None:
        """Run `consumer` on every answer that a call has, now or later."""
        state, tables = self._state, self._open.get(procedure)
        answers: Sequence[Term] | None
        if tables and (table := tables.get(key)) is not None:
            table.consumers.append(consumer)
            answers = table.sent
        elif (answers := state.tables[procedure].get(key)) is None:
            table = Table()
            table.procedure, table.key, table.sent = procedure, key, []
            table.consumers = [consumer]
            if tables:
                tables[key] = table
            else:
                self._open[procedure] = {key: table}
            self._agenda.append((table, _START))
        if answers:
            state.left -= len(answers)
            if state.left < 0:
                state.spend(0)
            for answer in answers:
                consumer(answer)

    def finish(self) -> Sequence[Term]:
        """Run the call, and all that it calls in its component, until no new answer appears."""
        state, root, agenda = self._state, self._root, self._agenda
        procedure = root.procedure
        state.left -= 1
        if state.left < 0:
            state.spend(0)
        procedure.waiting_body(state, root.key, self, root)
        if len(agenda) == len(root) < _WEIGHED - 1 and not root.consumers:  # It never waited.
            state.left -= len(root)
            answers = state.tables[procedure][root.key] = tuple(root)
            return answers
        builds, turn = procedure.builds, 1
        for table, answer in agenda:  # It grows meanwhile.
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
        for called, tables in self._open.items():
            finished = state.tables[called]
            for key, table in tables.items():
                finished[key] = table.sent
                table.consumers.clear()
        return root.sent


class BestRun(Run):
    """The fixpoint of a predicate that keeps only the best of each group of answers."""

    __slots__ = ("_best", "_is_better")

    def __init__(self, state: State, procedure: Procedure, key: Term) -> None:
        super().__init__(state, procedure, key)
        self._best: dict[Term, tuple[Term, Term]] = {}
        self._is_better = BETTER[procedure.analysis.best[procedure.key][1]]

    def offer(self, table: Table, answer: Term, group: Term, rank: Term) -> None:
        """Take an answer in place of its group's, if it is better."""
        if old := self._best.get((id(table), group)):
            if not self._is_better(rank, old[0]):
                return
            del table[old[1]]
        self._best[id(table), group], table[answer] = (rank, answer), None
        self.add((table, answer))

    def finish(self) -> Sequence[Term]:
        state, root = self._state, self._root
        self.add((root, _START))
        for table, answer in self._agenda:  # It grows meanwhile.
            state.spend(len(table.consumers) + 1)
            if answer is _START:
                state.spend(weigh(table.key, root.procedure.key) // 4)
                table.procedure.waiting_body(state, table.key, self, table)
            elif answer in table:
                state.spend(weigh(answer, root.procedure.key) // 4)
                table.sent.append(answer)
                for consumer in table.consumers[:]:
                    consumer(answer)
        for called, tables in self._open.items():
            for table in tables.values():
                state.tables[called][table.key] = tuple(table)
                table.consumers.clear()
        return tuple(root)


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
