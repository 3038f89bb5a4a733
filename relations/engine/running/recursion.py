"""Recursive calls on the machine: with tables, by interleaving, or both in a race.

Tables end left recursion and cycles, but a table's call knows nothing of its caller's constraints,
and an endless one is searched breadth first. miniKanren's interleaving is far quicker at making
terms, and never notices a loop. Both find every answer. So where a recursion can make new values
the two take turns, and whichever finishes ends both.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeAlias

from groundo.relations.clauses import Key
from groundo.relations.engine.cells import freeze, thaw
from groundo.relations.engine.constraints.answers import Frozen, answer
from groundo.relations.engine.running.agenda import Task, Turns
from groundo.relations.engine.running.growth import weigh
from groundo.relations.engine.running.search import PAUSE, Next, Outcome, Search, Searcher, Ways
from groundo.relations.engine.running.tables import BETTER, unstratified
from groundo.relations.engine.unification import Snapshot
from groundo.relations.errors import BudgetExceeded, InstantiationError
from groundo.relations.sexp import show
from groundo.relations.terms import Term, is_ground, order_key

Resolve: TypeAlias = Callable[[Term, Next], Ways]
"""Tries each clause of a predicate on some arguments, with what is to follow."""

TRIAL = 50_000
"""Steps that compiled code gets at first for a call that may be endless, when answers stream."""

SLICE = 200
"""The steps of one turn in a race."""

REFUND = 7
"""How many eighths of the steps that led to a new answer do not count against a racer."""

_REENTRIES = 12
"""A call that is open in this many enclosing searches is taken to depend on its own negation."""


@dataclass
class _Table:
    """A call's answers so far, and for each consumer its bindings, arguments and sequel.

    An answer stands under itself or, where only the best are kept, under its other arguments.
    """

    answers: dict[Term, Frozen] = field(default_factory=dict)
    consumers: list[tuple[Snapshot, Term, Next]] = field(default_factory=list)


class Recursion(Searcher):
    """The ways to run a call that may lead to itself."""

    def recur(self, search: Search, key: Key, resolve: Resolve, args: Term, rest: Next) -> Outcome:
        """Run a call whose recursion can make new values."""
        if not search.racer:
            self.race(search, key, resolve, args, rest)
            return None
        if search.tabling:
            return self.tabled(search, key, resolve, args, rest)
        return self.interleave(search, resolve, args, rest)

    def strategies(self, args: Term) -> tuple[bool, ...]:
        """For each racer on a call, whether it uses tables."""
        return False, True

    def retry(self, key: Key, args: Term, steps: int) -> tuple[Term, Iterable[Term]] | None:
        """A call's unbound cells and all their values, if compiled code finds them in time."""
        return None

    def race(self, search: Search, key: Key, resolve: Resolve, args: Term, rest: Next) -> None:
        """Put a call on the agenda, as a source of answers that each come once."""
        turns = Turns(search.current, source=True)
        seen: set[Frozen] = set()
        rest = self.once_each(args, (_return, (self, turns), rest), seen)
        base = self.store.save()
        entered = [Frozen((key, freeze(args, {})))] if self.enclosing else []
        for call in entered:
            self._check_stratified(call, key, args)
        racers: dict[Search, Iterator[bool]] = {}
        for tabling in self.strategies(args):
            racer = Search(base, racer=True, tabling=tabling)
            racer.tables = dict.fromkeys(entered)
            start = (lambda it, args, rest: self.recur(it, key, resolve, args, rest), args, ())
            racer.agenda.add(Task(base, iter([start])))
            racers[racer] = self.run(racer)

        def contest() -> Ways:
            barren, patience = 0, TRIAL
            while racers:
                racer = min(racers, key=lambda it: it.spent)
                before, known = racer.spent, len(seen)
                try:
                    if (yield from self._turn(racer, racers[racer], seen, rest)):
                        return
                except (BudgetExceeded, RecursionError) as fault:
                    if self.state.left < 0:
                        raise
                    del racers[racer]
                    search.fault = search.fault if racers else fault
                barren = 0 if len(seen) > known else barren + racer.spent - before
                self.store.undo(base.size)
                if barren > patience:  # Compiled code that was only slow may be the quickest yet.
                    patience *= 4
                    if found := self.retry(key, args, patience):
                        yield from self.each(*found, rest)
                        return
                yield PAUSE

        turns.add(Task(base, contest()))

    def _turn(
        self, racer: Search, progress: Iterator[bool], seen: set[Frozen], rest: Next
    ) -> Generator[Any, None, bool]:
        """Run a racer for one slice, with a pause after each new answer. True if it finishes."""
        state, store = self.state, self.store
        end, left = racer.spent + SLICE, state.left
        for solved in progress:
            racer.spent += left - state.left
            if solved:
                known, mark = len(seen), len(store.trail)
                yield rest
                store.undo(mark)
                if len(seen) > known:
                    racer.spent = racer.paid = (
                        racer.spent - (racer.spent - racer.paid) * REFUND // 8
                    )
                    yield PAUSE
            elif racer.spent >= end:
                return False
            left = state.left
        return True

    def interleave(self, search: Search, resolve: Resolve, args: Term, rest: Next) -> Outcome:
        """Give each clause that fits an equal share of the call's turns."""
        store, is_last = self.store, not rest or rest[0] is _return
        clauses = Turns(search.current, source=not is_last)
        rest = rest if is_last else (_return, (self, clauses), rest)
        store.save()
        for entered in resolve(args, rest):
            self.state.spend(1)
            if not store.constrained or store.settle():
                clauses.queue.append(Task(store.save(), iter((entered,))))
        return None

    def tabled(self, search: Search, key: Key, resolve: Resolve, args: Term, rest: Next) -> Ways:
        """Wait on the table for a call, starting it if it is new."""
        table = self._table(search, key, resolve, args)
        table.consumers.append((self.store.save(), args, rest))
        return self.each_answer(args, list(table.answers.values()), rest)

    def best(self, search: Search, key: Key, resolve: Resolve, args: Term, rest: Next) -> Ways:
        """Run a call that keeps only its best answers. Only its own recursion sees the others."""
        if key in search.choosing:
            return self.tabled(search, key, resolve, args, rest)
        inner = Search(self.store.save(), racer=True)
        inner.choosing = self.database.component(key)
        table = self._table(inner, key, resolve, args)
        next(self.inside(search, self.run(inner)), None)
        return self.each_answer(args, table.answers.values(), rest)

    def _table(self, search: Search, key: Key, resolve: Resolve, args: Term) -> _Table:
        self.store.pay_for(args)
        call = (key[0], *freeze(args, {}, keep_open=True))
        self.state.spend(weigh(call, key))
        table: _Table | None = search.tables.get(call)
        if table is None:
            self._check_stratified(call, key, args)
            table = search.tables[call] = _Table()
            fresh = thaw(call[1:], {})
            ways = resolve(fresh, (partial(self._record, key, table), fresh, ()))
            search.agenda.add(Task(search.base, ways))
        return table

    def _check_stratified(self, call: Term, key: Key, args: Term) -> None:
        if sum(call in outer.tables for outer in self.enclosing) > _REENTRIES:
            raise unstratified((key[0], *freeze(args, {})))

    def _record(self, key: Key, table: _Table, search: Search, args: Term, _: Next) -> None:
        """Hand a new answer to the table's consumers."""
        self.store.pay_for(args)
        if (found := answer(self.store, args, search.base.size, keep_open=True)) is None:
            return
        size = weigh(tuple(found), key)
        self.state.spend(size)
        name: Term = found
        if key in self.database.best:
            place, order = self.database.best[key]
            if not is_ground(value := freeze(args[place], {})):
                message = f"{show((key[0], *freeze(args, {})))} has no value to take the {order} of"
                raise InstantiationError(message)
            name = (freeze((*args[:place], *args[place + 1 :]), {}), found.constraints)
            if old := table.answers.get(name):
                if not BETTER[order](order_key(value), order_key(freeze(old.term[place], {}))):
                    return
                del table.answers[name]
        if name not in table.answers:
            table.answers[name] = found
            for snapshot, *waiting in table.consumers:
                search.agenda.add(Task(snapshot, self._resume(table, name, found, size, *waiting)))

    def _resume(
        self, table: _Table, name: Term, found: Frozen, size: int, args: Term, rest: Next
    ) -> Ways:
        if table.answers[name] is found:
            self.state.spend(size // 2)
            yield from self.each_answer(args, [found], rest)


def _return(_: Search, place: tuple[Searcher, Turns], rest: Next) -> None:
    machine, node = place
    node.answer(Task(machine.store.save(), iter((rest,))))
