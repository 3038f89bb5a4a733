"""Runs compiled code: each call once, and each recursive component to its fixpoint."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, Final, TypeAlias

from groundo.relations.clauses import Key
from groundo.relations.engine.analysis.analysis import Analysis
from groundo.relations.engine.compilation.patterns import Hole, fill
from groundo.relations.engine.running.growth import weigh
from groundo.relations.engine.running.state import Answers, State
from groundo.relations.errors import RuleError
from groundo.relations.sexp import show
from groundo.relations.terms import Term, Var, leaves

BETTER: Final = {"min": operator.lt, "max": operator.gt}

SHARED = 50_000
"""How many finished calls a program keeps for all its sessions."""

_SLIGHT: Final = 32
"""A shared call that takes no more steps than this costs a session only its answers."""

_WEIGHED: Final = 7
"""A recursion that builds terms weighs one in so many."""

_SHORT_LIST: Final = 40
_START: Final = object()
_NO_ANSWERS: Final[Answers] = tuple([])  # noqa: C409 - mypyc takes `()` for a record, and boxes it
_PROVED: Final[Answers] = tuple([()])  # noqa: C409

Body: TypeAlias = Callable[..., Any]
"""A function that the compiler wrote. It takes a state, its `possible` and its `readers` first."""


class Procedure:
    """A predicate under one binding pattern, compiled when it is first called.

    `mode` is the skeleton of a call's arguments. A key holds the values for its holes and an
    answer the values of its variables: each is a tuple, unless there is just one value. It
    `builds` if it is in a recursion that can make new values.
    """

    def __init__(
        self,
        analysis: Analysis,
        key: Key,
        mode: tuple[Term, ...],
        load: Callable[..., Body],
        sharers: list[Procedure],
    ) -> None:
        """The program's `sharers` name a procedure once for each call that it keeps."""
        self.key = key
        self.mode = mode
        self.builds: bool = analysis.builds(key)
        self._analysis = analysis
        self._load = load
        self._sharers = sharers
        self._recursive = bool(analysis.component(key))
        self._packs_key = len(leaves(mode, Hole)) != 1
        self._binds = bool(leaves(mode, Var))
        given = [mode[i].index for i in analysis.descents(key) if type(mode[i]) is Hole]
        self._descent: int = given[0] if given else -1
        self._better = BETTER[analysis.best[key][1]] if key in analysis.best else None
        self._body: Body | None = None
        self._waiting_body: Body | None = None
        self._reached = -1
        self._shared: dict[Term, tuple[Answers, int]] = {}
        self._slight: dict[Term, Answers] = {}

    def reached(self) -> int:
        """The calls of a session's facts that it may lead to, as the bits of `Reads`."""
        if self._reached < 0:
            self._reached = self._analysis.reads.reached.get(self.key, 0)
        return self._reached

    def answers(self, state: State, key: Term) -> Answers:
        """Every answer to a call, each once."""
        return self.entry()(state, key)

    def entry(self) -> Callable[[State, Term], Answers]:
        """`answers`, for code to call with one frame fewer."""
        if not self._recursive:
            return self._once
        return self._fixpoint if self._descent < 0 else self._descend

    def shared(self, state: State, key: Term) -> Answers:
        """The answers to a call that uses no session's facts, which any session may have found.

        What a session pays for it does not depend on earlier work.
        """
        answers = self._slight.get(key)
        if answers is None and (answers := state.calls(self).get(key)) is None:
            known = self._shared.get(key)
            answers, steps = self._share(state, key) if known is None else known
            if steps > _SLIGHT:
                state.spend(steps)
                state.calls(self)[key] = answers
                return answers
        if answers:
            state.spend(len(answers))
        return answers

    def waiting_body(self) -> Body:
        """The code that runs the clauses of a recursive call, as far as they need not wait."""
        if (body := self._waiting_body) is None:
            body = self._waiting_body = self._load(self.key, self.mode, waits=True)
        return body

    def _share(self, state: State, key: Term) -> tuple[Answers, int]:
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

    def _once(self, state: State, key: Term) -> Answers:
        """The answers to a call that does not lead to itself."""
        calls = state.calls(self)
        if (answers := calls.get(key)) is None:
            state.spend(1)
            if (body := self._body) is None:
                body = self._body = self._load(self.key, self.mode, waits=False)
            found = body(state, state.possible, state.readers, key)
            answers = calls[key] = (
                _NO_ANSWERS if not found else tuple(found) if self._binds else _PROVED
            )
        if answers and self._binds:
            state.spend(len(answers))
        return answers

    def _descend(self, state: State, key: Term) -> Answers:
        """Recursion down a list cannot loop, so on a short one it needs no fixpoint."""
        walked = key[self._descent] if self._packs_key else key
        length = len(walked) if type(walked) is tuple else 0
        if length > _SHORT_LIST:
            return self._fixpoint(state, key)
        answers = self._once(state, key)
        if length % 8 == 7 and answers:
            weigh((key, answers[-1]), self.key)
        return answers

    def _fixpoint(self, state: State, key: Term) -> Answers:
        calls = state.calls(self)
        if (answers := calls.get(key)) is None:
            if key in calls:
                # Only a negation, a condition or an aggregate asks for all of a recursive call's
                # answers from inside its own component. So this call depends on itself.
                values = key if self._packs_key else [key]
                raise unstratified((self.key[0], *fill(self.mode, values)))
            calls[key], table = None, Table(state, self, key, None)
            if self._better is not None:
                table.run = BestRun(state, table, self._better)
            try:
                state.enter()
                self.waiting_body()(state, state.possible, state.readers, table, key)
                answers = calls[key] = table.finish()
            except BaseException:
                if calls[key] is None:
                    del calls[key]
                raise
            finally:
                state.depth -= 1
        if answers:
            state.spend(len(answers))
        return answers


def unstratified(call: Term) -> RuleError:
    return RuleError(
        f"{show(call)} depends on itself through a negation, a condition or an aggregate"
    )


class Consumer:
    """The `rest` of a clause, which waits for answers to a call and gives its own to `table`.

    `held` has the values that the clause had bound.
    """

    def __init__(self, rest: Body, table: Table, held: Term) -> None:
        self.rest = rest
        self.table = table
        self.held = held

    def take(self, state: State, answer: Term) -> None:
        rest = self.rest
        rest(state, state.possible, state.readers, self.table, self.held, answer)


class Table:
    """An unfinished call, and the answers that are `found` so far.

    Its `consumers` are the clauses that wait on it, and each has seen all that is `sent`.
    """

    def __init__(self, state: State, procedure: Procedure, key: Term, run: Run | None) -> None:
        self.state = state
        self.procedure = procedure
        self.key = key
        self.run = run
        self.found: dict[Term, None] = {}
        self.sent: list[Term] = []
        self.consumers: list[Consumer] = []

    def add(self, answer: Term) -> None:
        """Take an answer, if it is new."""
        if answer not in self.found:
            self.found[answer] = None
            if self.run is not None:
                self.run.agenda.append((self, answer))

    def offer(self, answer: Term, group: Term, rank: Term) -> None:
        """Take an answer in place of its group's, if it is better."""
        assert isinstance(self.run, BestRun)
        self.run.offer(self, answer, group, rank)

    def wait(self, procedure: Procedure, key: Term, rest: Body, held: Term) -> None:
        """Run the `rest` of a clause on every answer that a call has, now or later."""
        state = self.state
        called = None if self.run is None else self.run.table(procedure, key)
        if called is None and (answers := state.calls(procedure).get(key)) is not None:
            if answers:
                state.spend(len(answers))
                for answer in answers:
                    rest(state, state.possible, state.readers, self, held, answer)
            return
        if called is None:
            run = self._running()
            called = run.table(procedure, key) or run.open(procedure, key)
        called.consumers.append(consumer := Consumer(rest, self, held))
        if called.sent:
            state.spend(len(called.sent))
            for answer in called.sent:
                consumer.take(state, answer)

    def finish(self) -> Answers:
        """All the answers of a call that has begun. Most calls never wait, and need no run."""
        if self.run is None and len(self.found) < _WEIGHED - 1:
            self.state.left -= len(self.found)
        else:
            self._running().finish()
        return tuple(self.found) if self.found else _NO_ANSWERS

    def _running(self) -> Run:
        if (run := self.run) is None:
            run = self.run = Run(self.state, self)
        return run


class Run:
    """One fixpoint: the tables of the call that leads it, and of all that this waits for.

    Each answer of each call meets each consumer of that call exactly once. The `agenda` has the
    calls to start and the answers to send.
    """

    def __init__(self, state: State, leader: Table) -> None:
        self.state = state
        self.procedure = leader.procedure
        self.agenda: list[tuple[Table, Term]] = [(leader, answer) for answer in leader.found]
        self._tables = [leader]
        self._open: dict[Procedure, dict[Term, Table]] = {leader.procedure: {leader.key: leader}}

    def table(self, procedure: Procedure, key: Term) -> Table | None:
        """The table of a call, if it is open here."""
        tables = self._open.get(procedure)
        return None if tables is None else tables.get(key)

    def open(self, procedure: Procedure, key: Term) -> Table:
        """The table for a new call, which starts in its turn."""
        table = Table(self.state, procedure, key, self)
        if (tables := self._open.get(procedure)) is None:
            tables = self._open[procedure] = {}
        tables[key] = table
        self._tables.append(table)
        self.agenda.append((table, _START))
        return table

    def finish(self) -> None:
        """Go on until no new answer appears, and give every table to the session."""
        turn = 1
        for table, answer in self.agenda:  # It grows meanwhile.
            turn += 1
            self._charge(table, answer, turn)
            if answer is _START:
                body, state = table.procedure.waiting_body(), self.state
                body(state, state.possible, state.readers, table, table.key)
            elif self._stands(table, answer):
                table.sent.append(answer)
                for place in range(len(table.consumers)):  # Later ones find it among the sent.
                    table.consumers[place].take(self.state, answer)
        for table in self._tables:
            self.state.calls(table.procedure)[table.key] = tuple(table.found)
            table.run = None  # No garbage is to wait for the collector.
            table.consumers.clear()

    def _charge(self, table: Table, answer: Term, turn: int) -> None:
        steps = len(table.consumers) + 1
        if self.procedure.builds and turn % _WEIGHED == 0:
            steps += weigh(table.key if answer is _START else answer, self.procedure.key)
        self.state.spend(steps)

    def _stands(self, table: Table, answer: Term) -> bool:
        return True


class BestRun(Run):
    """The fixpoint of a predicate that keeps only the best of each group of answers."""

    def __init__(self, state: State, leader: Table, better: Callable[[Term, Term], Any]) -> None:
        super().__init__(state, leader)
        self._better = better
        self._best: dict[Term, tuple[Term, Term]] = {}

    def offer(self, table: Table, answer: Term, group: Term, rank: Term) -> None:
        if (old := self._best.get((table, group))) is not None:
            if not self._better(rank, old[0]):
                return
            del table.found[old[1]]
        self._best[table, group] = rank, answer
        table.found[answer] = None
        self.agenda.append((table, answer))

    def _charge(self, table: Table, answer: Term, turn: int) -> None:
        self.state.spend(len(table.consumers) + 1)
        if answer is _START or self._stands(table, answer):
            weighed = table.key if answer is _START else answer
            self.state.spend(weigh(weighed, self.procedure.key) // 4)

    def _stands(self, table: Table, answer: Term) -> bool:
        return answer in table.found
