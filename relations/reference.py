"""The meaning of a rule, as a plain interpreter on stock miniKanren.

The engine must give the answers that this gives. It has no tables, so a recursion may run for ever
unless it is given a `depth`; and every answer is found at some depth.

A list is held as nested pairs that end in one slot for each feature that the program names. So
kanren's `eq` unifies lists, and merges their features.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from typing import Any

from kanren import eq
from unification import isvar, reify, unify, var

from groundo.relations.clauses import CONSTRAINTS, RELATIONS, Body, Clause, Goal
from groundo.relations.engine.running.library import library
from groundo.relations.evaluation import compare, evaluate, reduced, related
from groundo.relations.program import Program
from groundo.relations.terms import (
    Cons,
    Features,
    Term,
    Var,
    cons,
    is_ground,
    leaves,
    order_key,
    parts,
    split,
)

State = dict[Any, Any]
"""kanren's substitution. Under the key "waiting" are the constraints and their arguments."""

Scope = dict[Var, Any]

TYPES = {"number": (int, Fraction), "integer": (int,), "atom": (str,), "symbol": (str,)}


def answers(program: Program, template: Term, goal: Term, depth: int = -1) -> Iterator[Term]:
    """The value of `template` in each solution of `goal` whose calls nest at most `depth` deep."""
    written = (goal, *(statement.form.term for statement in program.statements))
    interpreter = Interpreter(program, sorted(feature_names(written)), depth)
    scope: Scope = {}
    for state in interpreter.finish(program.session().parse(goal), scope, {"waiting": ()}):
        yield interpreter.value(interpreter.encode(template, scope), state)


@dataclass(frozen=True)
class Interpreter:
    program: Program
    keys: list[str]
    depth: int
    counting: bool = False

    def finish(self, body: Body, scope: Scope, state: State) -> Iterator[State]:
        """The solutions in which no two terms that must differ lack only each other's features."""
        for after in self.solve(body, scope, state):
            new = after["waiting"][len(state["waiting"]) :]
            unifiers = [next(equal(a[0], a[1], after), None) for g, a in new if g.op == "!="]
            if all(not it or any(map(is_plain_variable, it.keys() - after)) for it in unifiers):
                yield after

    def solve(self, body: Body, scope: Scope, state: State) -> Iterator[State]:
        if not body:
            yield state
            return
        for after in self.step(body[0], scope, state):
            if all(self.allows(goal, args, after) for goal, args in after["waiting"]):
                yield from self.solve(body[1:], scope, after)

    def step(self, goal: Goal, scope: Scope, state: State) -> Iterator[State]:
        args = [self.encode(arg, scope) for arg in split(goal.args)[0]]
        values = [self.value(arg, state) for arg in args]
        inner = replace(self, counting=self.counting or bool(goal.args))
        found = inner.finish(goal.blocks[0] if goal.blocks else (), scope, state)
        match goal.op:
            case "call" if goal.key not in CONSTRAINTS or self.program.database.defines(goal.key):
                yield from self.call(goal, self.encode(goal.args, scope), state)
            case "call" | "!=":
                yield state | {"waiting": (*state["waiting"], (goal, args))}
            case "=":
                yield from equal(args[0], args[1], state)
            case "or":
                yield from (it for block in goal.blocks for it in self.solve(block, scope, state))
            case "once":
                yield from islice(found, 1)
            case "not":
                yield from [state] if next(found, None) is None else []
            case "if":
                held = False
                for after in found:
                    held = True
                    yield from self.solve(goal.blocks[1], scope, after)
                yield from () if held else self.solve(goal.blocks[2], scope, state)
            case "findall" | "setof" | "count":
                items = [self.value(args[0], after) for after in found]
                items = sorted(set(items), key=order_key) if goal.op == "setof" else items
                listed = pairs([self.encode(item, {}) for item in items], self.encode((), {}))
                yield from equal(args[1], len(items) if goal.op == "count" else listed, state)
            case "sum" | "min" | "max":
                best = reduced([self.value(args[0], after) for after in found], goal)
                yield from () if best is None else equal(args[1], self.encode(best, {}), state)
            case "is":
                value = evaluate(values[1], goal)
                yield from () if value is None else equal(args[0], value, state)
            case _:
                yield from [state] if compare(values[0], values[1], goal) else []

    def call(self, goal: Goal, args: Any, state: State) -> Iterator[State]:
        """The answers of each clause. An aggregate sees each once, unless `member` repeats it."""
        defined = self.program.database.clauses.get(goal.key)
        once = self.counting and (defined or is_ground(self.value(args, state)))
        deeper, seen = replace(self, depth=self.depth - 1), set()
        for clause in (defined or library(goal.key)) if self.depth else ():
            assert isinstance(clause, Clause)
            scope: Scope = {}
            for entered in equal(self.encode(clause.args, scope), args, state):
                for after in deeper.solve(clause.body, scope, entered):
                    if not once or (answer := self.value(args, after)) not in seen:
                        seen |= {answer} if once else set()
                        yield after

    def allows(self, goal: Goal, args: Any, state: State) -> bool:
        """Whether a constraint is unbroken so far. Nothing is inferred from it."""
        name, values = goal.term[0], [self.value(arg, state) for arg in args]
        if name == "!=":
            return bool(unify(*args, state) != state)
        if name in TYPES:
            return type(values[0]) in (Var, *TYPES[name])
        if name == "absent":
            return type(values[0]) is Var or values[0] not in leaves(values[1], type(values[0]))
        if not is_ground(tuple(values)):
            return True
        if name in RELATIONS:
            return related(values[0], values[1], goal)
        if name == "in":
            return type(values[0]) is int and values[1] <= values[0] <= values[2]
        return type(values[0]) is tuple and len(set(values[0])) == len(values[0])

    def encode(self, term: Term, scope: Scope) -> Any:
        if type(term) is Var:
            return scope.setdefault(term, var())
        if type(term) is Cons:
            return self.encode(term.head, scope), self.encode(term.tail, scope)
        if type(term) is not tuple:
            return term
        items, features = split(term)
        slots = [
            [self.encode(features[key], scope)] if key in features else var(prefix="slot")
            for key in self.keys
        ]
        return pairs([self.encode(item, scope) for item in items], slots)

    def value(self, term: Any, state: State) -> Term:
        return self.decode(reify(term, state), {})

    def decode(self, term: Any, names: dict[Any, Var]) -> Term:
        if isvar(term):
            return names.setdefault(term, Var(f"_{len(names)}"))
        if type(term) is list:
            slots = zip(self.keys, term, strict=True)
            found = {key: self.decode(it[0], names) for key, it in slots if not isvar(it)}
            return (Features(found),) if found else ()
        if type(term) is tuple:
            return cons(self.decode(term[0], names), self.decode(term[1], names))
        return term


def equal(left: Any, right: Any, state: State) -> Iterator[State]:
    """kanren's `eq`, less the states in which a variable contains itself."""
    for after in eq(left, right)(state):
        if not any(cyclic(new, after, ()) for new in after.keys() - state.keys()):
            yield after


def cyclic(term: Any, state: State, above: tuple[Any, ...]) -> bool:
    if isvar(term):
        return term in above or (term in state and cyclic(state[term], state, (*above, term)))
    return type(term) in (tuple, list) and any(cyclic(part, state, above) for part in term)


def pairs(items: list[Any], end: Any) -> Any:
    return (items[0], pairs(items[1:], end)) if items else end


def is_plain_variable(variable: Any) -> bool:
    return not variable.token.startswith("slot")


def feature_names(term: Term) -> set[str]:
    return set(term if type(term) is Features else ()).union(*map(feature_names, parts(term)))
