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

_DEEPEST = 4
"""How far into a head's lists the code takes them apart."""


def _is_open_list(pattern: Term) -> bool:
    return type(pattern) is tuple and not split(pattern)[1] and not is_ground(pattern)


def operands(goal: Goal) -> tuple[Term, ...]:
    """What the machine queues with a goal: its arguments, or else its variables."""
    return goal.args if goal.op in ("call", "=", "!=") else goal.variables


def compile_entry(clause: Clause) -> Callable[..., Any]:
    """A function of a store, a call's arguments and its sequel. It returns None if they clash."""
    out = Writer()
    names: dict[Var, str] = {}
    cell = out.constant(Cell)

    def build(term: Term) -> str:
        if type(term) is Var:
            if term not in names:
                names[term] = out.fresh("v")
                out.line(f"{names[term]} = {cell}()")
            return names[term]
        if is_ground(term):
            return out.constant(term)
        if type(term) is Cons:
            return f"{out.constant(Cons)}({build(term.head)}, {build(term.tail)})"
        if type(term) is Features:
            return f"Features({{{', '.join(f'{k!r}: {build(v)}' for k, v in term.items())}}})"
        return f"({''.join(f'{build(item)}, ' for item in term)})"

    def match(pattern: Term, value: str, depth: int = 0) -> None:
        while type(pattern) is Cons:
            pair = out.fresh("pair")
            out.line(f"{pair} = {value}")
            with out.block(
                f"if type({pair}) is tuple and {pair} and type({pair}[0]) is not Features"
            ):
                out.line(f"{pair}_head, {pair}_tail = {pair}[0], {pair}[1:]")
            with out.block(f"elif {pair} := store.uncons({pair})"):
                out.line(f"{pair}_head, {pair}_tail = {pair}")
            out.line("else: return None")
            match(pattern.head, f"{pair}_head", depth)
            pattern, value = pattern.tail, f"{pair}_tail"
        if type(pattern) is Var and pattern not in names:
            names[pattern] = out.fresh("v")
            out.line(f"{names[pattern]} = {value}")
        elif type(pattern) is str:
            clash = f"not store.unify({pattern!r}, {value})"
            out.line(f"if {value} != {pattern!r} if type({value}) is str else {clash}: return None")
        elif depth < _DEEPEST and _is_open_list(pattern):
            take_apart(pattern, value, depth)
        else:
            out.line(f"if not store.unify({build(pattern)}, {value}): return None")

    def take_apart(pattern: tuple[Term, ...], value: str, depth: int) -> None:
        """Read a plain list item by item. Only for anything else is the pattern built."""
        whole, known = out.fresh("t"), set(names)
        out.line(f"{whole} = {value}")
        out.line(f"while type({whole}) is {cell} and {whole}.value is not {whole}:")
        out.line(f"    {whole} = {whole}.value")
        with out.block(
            f"if type({whole}) is tuple and {whole} and type({whole}[-1]) is not Features"
        ):
            out.line(f"if len({whole}) != {len(pattern)}: return None")
            for place, item in enumerate(pattern):
                match(item, f"{whole}[{place}]", depth + 1)
        with out.block("else"):
            for variable, name in names.items():
                if variable not in known:
                    out.line(f"{name} = {cell}()")
            out.line(f"if not store.unify({build(pattern)}, {whole}): return None")

    with out.function("main", ["store", "args", "rest"]):
        positional, features = split(clause.args)
        for position, pattern in enumerate(positional):
            match(pattern, f"args[{position}]")
        if features:
            given = f"args[{len(positional)}:]"
            out.line(f"if not store.unify_lists({build((features,))}, {given}): return None")
        for goal in reversed(clause.body):
            out.line(f"rest = ({out.constant(goal)}, {build(operands(goal))}, rest)")
        out.line("return rest")
    return out.finish("clause").load({})
