"""The code that the compiler writes for unification, arithmetic and the list predicates."""

from __future__ import annotations

from groundo.relations.clauses import COMPARISONS, RELATIONS, Goal
from groundo.relations.engine.compilation.emitter import Emitter, Rest
from groundo.relations.engine.compilation.patterns import (
    Bindings,
    Known,
    Matcher,
    is_known,
    resolve,
)
from groundo.relations.engine.ground import is_plain
from groundo.relations.terms import Cons, Term, Var, leaves, split

_TYPE_TESTS = {"number": "in (int, Fraction)", "integer": "is int", "atom": "is str"}
_TYPE_TESTS["symbol"] = "is str"
_GROUND_TESTS = {"absent": "is_absent", "between": "is_between", "distinct": "are_distinct"}


def primitive(compiler: Emitter, goal: Goal, bindings: Bindings, rest: Rest) -> None:
    """Write `goal` and then `rest`; or, if too little is bound, leave the call to the machine."""
    out, code = compiler.out, compiler.code
    args = split(resolve(goal.args, bindings))[0]
    known = [is_known(arg) for arg in args]
    name = goal.key[0] if goal.op == "call" else goal.op

    def provided(test: str) -> None:
        with out.block(f"if {test}"):
            compiler.proceed(bindings, rest)

    def each(values: str, pattern: Term) -> None:
        listed, value = out.fresh("list"), Known(out.fresh("v"))
        out.line(f"{listed} = {values}; S.spend(len({listed}))")
        with out.block(f"for {value} in {listed}"):
            compiler.unify(value, pattern, bindings, rest)

    if name == "=":
        compiler.unify(goal.args[0], goal.args[1], bindings, rest, held=False)
    elif name == "!=" and all(known):
        matcher = Matcher(bindings, out.constant)
        unifies = matcher.unify(*args)
        if compiler.key in compiler.analysis.survey.doubtful:  # Equal lists may come to differ.
            matcher.tests.append(f"(type({code(args[0])}) is not tuple or give_up())")
        if not unifies:
            compiler.proceed(bindings, rest)
        elif matcher.tests:
            provided(f"not ({' and '.join(matcher.tests)})")
    elif name in COMPARISONS and all(known):
        general = f"compare({code(args[0])}, {code(args[1])}, {compiler.goal(goal)})"
        provided(_on_integers(compiler, name, args, general))
    elif name == "is" and known[1]:
        value, expression = Known(out.fresh("v")), args[1]
        computed = f"evaluate({code(expression)}, {compiler.goal(goal)})"
        if type(expression) is tuple and len(expression) == 3 and expression[0] in ("+", "-"):
            computed = _on_integers(compiler, expression[0], expression[1:], computed)
        with out.block(f"if ({value} := {computed}) is not None"):
            compiler.unify(value, args[0], bindings, rest)
    elif name in _TYPE_TESTS and known[0]:
        provided(f"type({code(args[0])}) {_TYPE_TESTS[name]}")
    elif name == "member" and all(known):
        if are_constants(args[1]):
            provided(f"{code(args[0])} in {out.constant(frozenset(args[1]))}")
        else:
            provided(_contains(compiler, *args))
    elif name == "member" and (column := _column(*args)) is not None:
        rows: dict[Term, list[Term]] = {}
        for row in args[1]:
            rows.setdefault(row[column], []).append(row)
        each(f"{out.constant(rows)}.get({code(args[0][column])}, ())", args[0])
    elif name == "member" and known[1]:
        each(f"items({code(args[1])})", args[0])
    elif name == "append" and known[0] and known[1]:
        joined = f"items(listed({code(args[0])})) + listed({code(args[1])})"
        compiler.bind(joined, args[2], bindings, rest)
    elif name == "append" and known[2]:
        each(f"splits({code(args[2])})", args[:2])
    elif name == "length" and known[0]:
        compiler.bind(f"len(items(listed({code(args[0])})))", args[1], bindings, rest)
    elif name == "reverse" and any(known):
        source, target = args if known[0] else args[::-1]
        compiler.bind(f"items(listed({code(source)}))[::-1]", target, bindings, rest)
    elif name in _GROUND_TESTS and all(known):
        provided(f"{_GROUND_TESTS[name]}({', '.join(map(code, args))})")
    elif name == "between" and all(known[:2]):
        value = Known(out.fresh("v"))
        with out.block(f"for {value} in integers({code(args[0])}, {code(args[1])}, S)"):
            compiler.unify(value, args[2], bindings, rest)
    elif name == "in" and all(known):
        provided(f"is_between({code(args[1])}, {code(args[2])}, {code(args[0])})")
    elif name in RELATIONS and all(known):
        provided(f"related({code(args[0])}, {code(args[1])}, {compiler.goal(goal)})")
    elif name == "#=" and any(known) and Var in map(type, args):
        value, (source, target) = Known(out.fresh("v")), args if known[0] else args[::-1]
        with out.block(
            f"if ({value} := solved({code(source)}, {compiler.goal(goal)})) is not None"
        ):
            compiler.unify(value, target, bindings, rest)
    else:
        out.line("raise Unground")


def _column(item: Term, rows: Term) -> int | None:
    """A place at which `item` is known, if it is sought in a literal table of atoms."""
    if type(item) is not tuple or type(rows) is not tuple or split(item)[1]:
        return None
    if not all(are_constants(row) and len(row) == len(item) for row in rows):
        return None
    return next((place for place, part in enumerate(item) if type(part) in (Known, str)), None)


def _contains(compiler: Emitter, item: Term, items: Term) -> str:
    """Code that uses Python's own `in` when the item is an atom."""
    if type(items) is Cons:  # Its tail may prove to be no list, so it is not built.
        first = f"same({compiler.code(item)}, {compiler.code(items.head)})"
        return f"({first} | {_contains(compiler, item, items.tail)})"
    general = f"contains({compiler.code(items)}, {compiler.code(item)})"
    if type(item) is not Known or type(items) is not Known:
        return general
    return f"({general} if type({item}) is tuple else type({items}) is tuple and {item} in {items})"


def _on_integers(compiler: Emitter, operator: str, args: tuple[Term, ...], general: str) -> str:
    """Code that uses Python's own operator when both arguments are integers."""
    if any(type(arg) not in (int, Known) for arg in args):
        return general
    tests = " and ".join(f"type({arg}) is int" for arg in args if type(arg) is Known) or "True"
    return (
        f"({compiler.code(args[0])} {operator} {compiler.code(args[1])} if {tests} else {general})"
    )


def are_constants(pattern: Term) -> bool:
    """Whether `pattern` is a literal list of symbols and numbers."""
    return (
        type(pattern) is tuple
        and is_plain(pattern)
        and not leaves(pattern, Known)
        and not split(pattern)[1]
        and not any(type(item) is tuple for item in pattern)
    )
