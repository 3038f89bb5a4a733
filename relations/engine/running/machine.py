"""The general tier: full unification, constraints, and answers one at a time.

Calls that cannot loop run depth first, in the order of their clauses. Each call is first offered to
compiled code.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from groundo.relations.clauses import (
    CALLS,
    COMPARISONS,
    CONSTRAINTS,
    LIBRARY,
    Body,
    Clause,
    Goal,
    Key,
    calls,
    expanded,
    goal_places,
    parse_body,
)
from groundo.relations.engine.analysis.predicates import Source
from groundo.relations.engine.cells import MORE, Cell, deref, freeze, names_in, opened, thaw
from groundo.relations.engine.compilation.patterns import Hole, mode_of
from groundo.relations.engine.constraints.answers import Frozen, accept, can_hold, described
from groundo.relations.engine.constraints.symbolic import forbid
from groundo.relations.engine.facts import FactTable
from groundo.relations.engine.ground import Unground, is_plain
from groundo.relations.engine.running.database import Plan
from groundo.relations.engine.running.library import BY_CLAUSES, PREDICATES, constrain, library
from groundo.relations.engine.running.recursion import TRIAL, Recursion
from groundo.relations.engine.running.search import Next, Outcome, Scope, Search, Ways, then
from groundo.relations.errors import BudgetExceeded, InstantiationError, RuleError
from groundo.relations.evaluation import compare, evaluate, reduced
from groundo.relations.foreign import FunctionRelation
from groundo.relations.sexp import Form, show
from groundo.relations.terms import Cons, Features, Term, Var, order_key, parts, split

KANREN_TURN = 1000
"""How many answers of a kanren goal are taken in order, before other branches have a turn."""


class Machine(Recursion):
    """Solves goals."""

    def step(self, search: Search, goal: Goal, args: Term, rest: Next) -> Outcome:
        store, op = self.store, goal.op
        if op == "call":
            if store.merging:
                args = tuple(map(opened, args))
            if plan := self.database.plan(goal.key):
                return self._call(search, goal, plan, args, rest)
            return self._library(search, goal, args, rest)
        if op == "=":
            return rest if store.unify(*args) else None
        if op == "!=":
            patient = self.doubts and goal not in self.database.guarding
            return rest if forbid(store, args[0], args[1], patient) else None
        scope = dict(zip(goal.variables, args, strict=True))
        if op == "or":
            return self._branches(goal, scope, rest)
        if op in ("if", "not", "once"):
            return self._conditional(search, goal, scope, rest)
        args = thaw(goal.args, scope)
        if op != "is" and op not in COMPARISONS:
            return rest if self._aggregate(search, goal, scope, *args) else None
        left, right = freeze(args, names_in(scope))
        if op != "is":
            return rest if compare(left, right, goal) else None
        value = evaluate(right, goal)
        return rest if value is not None and store.unify(args[0], value) else None

    # Control.

    def _branches(self, goal: Goal, scope: Scope, rest: Next) -> Ways:
        mark = len(self.store.trail)
        for branch in goal.blocks:
            yield then(branch, scope, rest)
            self.store.undo(mark)

    def _sure(self, search: Search, goal: Goal, scope: Scope) -> Iterator[None]:
        """The solutions of a goal's first block, whose constraints are known to be satisfiable."""
        mark = len(self.store.trail)
        for _ in self.inside(search, self.progress(then(goal.blocks[0], scope, ()))):
            if (verdict := can_hold(self.store, mark)) is None:
                message = f"{show(goal.term)} cannot tell whether its constraints can be met"
                raise InstantiationError(f"{message}; bind or label their variables", goal.place)
            if verdict:
                yield

    def _conditional(self, search: Search, goal: Goal, scope: Scope, rest: Next) -> Ways:
        mark, held = len(self.store.trail), False
        for _ in self._sure(search, goal, scope):
            held = True
            if goal.op != "not":
                yield then(goal.blocks[1], scope, rest) if goal.op == "if" else rest
            if goal.op != "if":
                break
        self.store.undo(mark)
        if not held and goal.op != "once":
            yield then(goal.blocks[2], scope, rest) if goal.op == "if" else rest

    def _aggregate(
        self, search: Search, goal: Goal, scope: Scope, template: Term, result: Term
    ) -> bool:
        store, op = self.store, goal.op
        self.counting += 1
        try:
            found = [self._copy(template) for _ in self._sure(search, goal, scope)]
        finally:
            self.counting -= 1
        if op == "count":
            return store.unify(result, len(found))
        if op not in ("findall", "setof"):
            value = reduced([item.term for item in found], goal)
            return value is not None and store.unify(result, value)
        if op == "setof":
            found = sorted(set(found), key=lambda item: order_key(tuple(item)))
        cells = tuple(Cell() for _ in found)
        copies = zip(cells, found, strict=True)
        return all(
            accept(store, (cell,), Frozen((term,), goals)) for cell, (term, goals) in copies
        ) and store.unify(result, cells)

    def _copy(self, term: Term) -> Frozen:
        """A term, with the constraints on its variables."""
        names: dict[Cell, Var] = {}
        plain = Frozen(freeze(term, names))
        limited = any(cell.limits for cell in names)
        return described(self.store, term, 0, {}) if limited else plain

    # Calls.

    def _call(self, search: Search, goal: Goal, plan: Plan, args: Term, rest: Next) -> Outcome:
        key, (sources, best, recursive, descents, builds) = goal.key, plan
        if best:
            free, place = Cell(), best[0]
            rest = (self._unify, (free, args[place]), rest)
            args = (*args[:place], free, *args[place + 1 :])
        if key not in search.choosing and (compiled := self._compiled(key, args)) is not None:
            return self.each(*compiled, rest)
        if recursive:
            for place in descents:
                if _is_closed(args[place]):
                    break
            else:
                run = self.best if best else self.recur if builds else self.tabled
                return run(search, key, partial(self.resolve, goal, sources), args, rest)
            if not self.counting and all(isinstance(it, Clause) for it in sources):
                return self.descend(goal, sources, args, rest)
        return self.resolve(goal, sources, args, self._counted(args, rest))

    def _counted(self, args: Term, rest: Next) -> Next:
        """An aggregate sees each answer of a predicate once."""
        return self.once_each(args, rest, set()) if self.counting else rest

    def _unify(self, _: Search, pair: Term, rest: Next) -> Outcome:
        return rest if self.store.unify(*pair) else None

    def retry(self, key: Key, args: Term, steps: int) -> tuple[Term, Iterable[Term]] | None:
        return self._compiled(key, args, steps) if key in self.state.general else None

    def _compiled(
        self, key: Key, args: Term, trial: int = TRIAL
    ) -> tuple[Term, Iterable[Term]] | None:
        """A call's unbound cells and their values by compiled code, if that can find them all."""
        state, store = self.state, self.store
        if key in state.general and trial == TRIAL:
            return None
        cells: list[Cell] = []
        given: list[Term] = []
        free: tuple[int, ...] = ()
        for position, arg in enumerate(map(deref, args)):
            if type(arg) is Cell:
                cells.append(arg)
                free += (position,)
            elif type(arg) is str or not (type(arg) is Features or store.occurs(None, arg)):
                given.append(arg)
            else:
                return None
        if len(set(cells)) == len(cells):
            procedure = self.database.flat_procedure(key, free)
        else:
            names: dict[Cell, Var] = {}
            holes = map(Hole, range(len(given)))
            shape = [freeze(x, names) if i in free else next(holes) for i, x in enumerate(args)]
            procedure, cells = self.database.procedure(key, mode_of(tuple(shape))), list(names)
        if procedure in state.general:
            return None
        store.pay_for(tuple(given))
        inputs = freeze(tuple(given), {})
        if not is_plain(inputs) or (store.merging and _lists(inputs) > 1):
            return None
        if self.doubts and _lists(inputs) and key in self.database.survey.differing:
            return None
        on_trial = self.lazy and self.database.may_be_endless(key)
        reserve = max(state.left - trial, state.left // 2) if on_trial else 0
        state.left -= reserve
        try:
            answers = procedure.answers(state, inputs[0] if len(inputs) == 1 else inputs)
        except Unground:
            state.general.add(procedure)
            return None
        except (BudgetExceeded, RecursionError):
            if not on_trial:
                raise
            state.general.add(key)
            state.left = max(state.left, 0)
            return None
        finally:
            state.left += reserve
        # Compiled code does not say which lists it has made one, to gain features together.
        if store.merging and any(
            _lists((*inputs, *([row] if len(cells) == 1 else row))) > 1 for row in answers
        ):
            return None
        return cells[0] if len(cells) == 1 else tuple(cells), answers

    def resolve(self, goal: Goal, sources: Sequence[Source], args: Term, rest: Next) -> Ways:
        """Try each clause, table of facts or Python relation of a predicate."""
        store, mark = self.store, len(self.store.trail)
        for source in sources:
            if isinstance(source, Clause):
                if (entered := self.database.entry(source)(store, args, rest)) is not None:
                    yield entered
                store.undo(mark)
            elif source is None or isinstance(source, FactTable):
                for row in (source or self.state.facts[goal.key]).matching(freeze(args, {})):
                    if store.unify_lists(args, row):
                        yield rest
                    store.undo(mark)
            elif isinstance(source, FunctionRelation):
                yield from self._function(goal, source, args, rest)
            else:
                from groundo.relations.engine.bridge import answers_of_goal

                answers = answers_of_goal(goal.key[0], source, freeze(args, {}))
                yield from self.in_turns(self.each_answer(args, answers, rest), KANREN_TURN)

    def descend(self, goal: Goal, clauses: Any, args: Term, rest: Next) -> Ways:
        """Walk down a list. If the last clause begins by recurring, that is a loop, not a call."""
        store, trail = self.store, self.store.trail
        *firsts, last = map(self.database.entry, clauses)
        body = clauses[-1].body
        loops = (
            bool(body) and body[0].op == "call" and body[0].key == goal.key and not store.merging
        )
        start, steps = len(trail), 0
        while True:
            mark = len(trail)
            for enter in firsts:
                if (entered := enter(store, args, rest)) is not None:
                    yield entered
                if len(trail) > mark:
                    store.undo(mark)
            if (entered := last(store, args, rest)) is None:
                break
            if not loops or (store.constrained and len(trail) > mark):
                yield entered
                break
            _, args, rest = entered
            steps += 1
        store.undo(start)
        self.state.spend(steps)

    def _function(self, goal: Goal, function: FunctionRelation, args: Term, rest: Next) -> Ways:
        (name, arity), count = goal.key, function.inputs
        for position, arg in enumerate(args[:count]):
            if self.store.occurs(None, arg):
                needed = f"its argument {position + 1}, {show(goal.args[position])}"
                raise InstantiationError(f"{name} needs a value for {needed}", goal.place)
        rows = function.rows(name, freeze(args[:count], {}), arity - count)
        return self.each_answer(args[count:], map(Frozen, rows), rest)

    # The library.

    def _library(self, search: Search, goal: Goal, args: Term, rest: Next) -> Outcome:
        key = goal.key
        if key in CONSTRAINTS:
            return constrain(self, goal, args, rest)
        if key not in LIBRARY:
            raise self.database.unknown(goal)
        if key in CALLS:
            return self._apply(search, goal, args, rest)
        if (outcome := PREDICATES[key[0]](self, goal, args, rest)) is not BY_CLAUSES:
            return outcome
        return self.recur(search, key, partial(self.resolve, goal, library(key)), args, rest)

    def _apply(self, search: Search, goal: Goal, args: Term, rest: Next) -> Outcome:
        """Run a goal that is a term. If it can lead to another such, it may lead to itself."""
        body, scope = self.applied(goal, args)
        calling = self.database.survey.calling
        if not any(it.key in calling for it in calls(body)):
            return then(body, scope, rest)

        def resolve(args: Term, rest: Next) -> Ways:
            yield then(*self.applied(goal, args), rest)

        return self.recur(search, goal.key, resolve, args, rest)

    def applied(self, goal: Goal, args: Term) -> tuple[Body, Scope]:
        """The goals that a `call` is given, and the cells of their variables."""
        cells = dict.fromkeys(it for it in self.store.leaves(args) if type(it) is Cell)
        names = {cell: Var(f"v{number}", -1) for number, cell in enumerate(cells, 1)}
        head, *more = freeze(args, names, keep_open=True)
        plain = freeze(args[0], {})
        if type(plain) in (Var, Cons) or (type(plain) is tuple and Var in map(type, plain[:1])):
            raise InstantiationError(f"{show(goal.term)} needs to know its goal", goal.place)
        if type(plain) is not tuple and type(plain) is not str:
            raise RuleError(f"expected a goal, (name argument ...), not {show(plain)}", goal.place)
        term = _as_goal((head,) if type(head) is str else head, more)
        body = parse_body([term], Form(term, goal.place, goal.form.end, {}))
        return expanded(body, self.database.defines), {name: it for it, name in names.items()}


def _as_goal(term: Term, more: Sequence[Term] = ()) -> Term:
    """A list with `more` arguments. As a goal it gains no features, and nor do those inside it."""
    if type(term) is not tuple:
        return term
    items, features = split((*split(term)[0], *more))
    own = Features({k: v for k, v in {**split(term)[1], **features}.items() if k != MORE})
    places = goal_places(items)
    inner = [_as_goal(item) if place in places else item for place, item in enumerate(items)]
    return (*inner, own) if own else tuple(inner)


def _lists(terms: tuple[Term, ...]) -> int:
    """How many lists there are in some terms."""
    return sum((type(term) is tuple) + _lists(parts(term)) for term in terms)


def _is_closed(term: Term) -> bool:
    """Whether a list's length is settled."""
    while type(term := deref(term)) is Cons:
        term = term.tail
    return type(term) is not Cell
