"""Compiles a clause for the machine: a function that unifies its head and queues its body.

For `(<- (in ?x (?_ . ?tail)) (in ?x ?tail))` it writes in effect:

    def main(store, args, rest):
        x, list = args
        if (pair := store.uncons(list)) is None: return None
        return (goal, (x, pair[1]), rest)
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from groundo.relations.clauses import Clause, Goal
from groundo.relations.engine.cells import Cell
from groundo.relations.engine.compilation.writer import Writer
from groundo.relations.terms import Cons, Features, Term, Var, is_ground, split


def operands(goal: Goal) -> tuple[Term, ...]:
    """What the machine queues with a goal: a call's arguments, or any other goal's variables."""
    return goal.args if goal.op == "call" else goal.variables


def compile_entry(clause: Clause) -> Callable[..., Any]:
    """A function of a store, a call's arguments and its sequel. It returns None if they clash."""
    out = Writer()
    names: dict[Var, str] = {}

    def build(term: Term) -> str:
        if type(term) is Var:
            if term not in names:
                names[term] = out.fresh("v")
                out.line(f"{names[term]} = {out.constant(Cell)}()")
            return names[term]
        if is_ground(term):
            return out.constant(term)
        if type(term) is Cons:
            return f"{out.constant(Cons)}({build(term.head)}, {build(term.tail)})"
        if type(term) is Features:
            return f"Features({{{', '.join(f'{k!r}: {build(v)}' for k, v in term.items())}}})"
        return f"({''.join(f'{build(item)}, ' for item in term)})"

    def match(pattern: Term, value: str) -> None:
        while type(pattern) is Cons:
            pair = out.fresh("pair")
            out.line(f"if ({pair} := store.uncons({value})) is None: return None")
            match(pattern.head, f"{pair}[0]")
            pattern, value = pattern.tail, f"{pair}[1]"
        if type(pattern) is Var and pattern not in names:
            names[pattern] = value
        else:
            out.line(f"if not store.unify({build(pattern)}, {value}): return None")

    with out.function("main", ["store", "args", "rest"]):
        positional, features = split(clause.args)
        for position, pattern in enumerate(positional):
            match(pattern, f"args[{position}]")
        if features:
            match((features,), f"args[{len(positional)}:]")
        for goal in reversed(clause.body):
            out.line(f"rest = ({out.constant(goal)}, {build(operands(goal))}, rest)")
        out.line("return rest")
    return out.finish("clause").load({})
