"""Runs a program on stock kanren and on SWI-Prolog."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from cons import cons
from kanren import Relation, conde, eq, run, var
from kanren.constraints import neq
from unification import reify

from groundo.relations import Program
from groundo.relations.clauses import Clause, key_of
from groundo.relations.terms import Cons, Term, Var, is_ground, variables


def on_kanren(program: Program, query: Term, limit: int | None = None) -> Callable[[], int]:
    """A function that counts the answers. Facts are `Relation`s, and rules are `conde`s."""
    clauses = program.database.clauses
    tables = {}
    for key, group in clauses.items():
        if all(not clause.body and is_ground(clause.head) for clause in group):
            tables[key] = Relation()
            for clause in group:
                tables[key].add_fact(*clause.args)

    def term(ours: Term, scope: dict[Var, Any]) -> Any:
        if type(ours) is Var:
            return scope.get(ours) or scope.setdefault(ours, var())
        if type(ours) is Cons:
            return cons(term(ours.head, scope), term(ours.tail, scope))
        return tuple(term(item, scope) for item in ours) if type(ours) is tuple else ours

    def branch(clause: Clause, args: Any) -> list[Any]:
        scope: dict[Var, Any] = {}
        head = eq(term(clause.args, scope), args)
        return [head, *(goal(term(part.term, scope)) for part in clause.body)]

    def goal(call: Any) -> Any:
        key, args = key_of(call), call[1:]
        if key == ("=", 2):
            return eq(*args)
        if key == ("!=", 2):
            return neq(*args)
        if key in tables:
            # A `Relation` indexes only on what is written in the call, so look the values up first.
            return lambda state: tables[key](*reify(args, state))(state)
        return lambda state: conde(*(branch(clause, args) for clause in clauses[key]))(state)

    def count() -> int:
        call = term(query, {})
        return len(set(run(limit or 0, call, goal(call))))

    return count


_ARITHMETIC = {"is": "{} is {}", "#!=": "{} #\\= {}", "in": "{} in {}..{}"}

_DRIVER = """
timed(Count, Seconds) :-
    abolish_all_tables, garbage_collect, statistics(cputime, Start),
    findall(Answer, query(Answer), Answers),
    statistics(cputime, End), Seconds is End - Start, sort(Answers, Set), length(Set, Count).
main :-
    timed(Count, _), aggregate_all(min(S), (between(1, {repeats}, _), timed(_, S)), Best),
    format("~d ~9f~n", [Count, Best]).
"""


def on_prolog(
    program: Program, query: Term, tabled: Sequence[str], repeats: int
) -> tuple[int, float] | None:
    """The number of answers and the best time, as SWI-Prolog measures it. None if it is missing."""
    swipl = shutil.which("swipl")
    if swipl is None:
        return None
    lines = [":- style_check(-singleton).", *(f":- table p_{name}." for name in tabled)]
    lines.append(":- use_module(library(clpfd)).")
    for group in program.database.clauses.values():
        for clause in group:
            body = ", ".join(_prolog_goal(goal.term, program) for goal in clause.body)
            lines.append(f"{_prolog_goal(clause.head, program)}{' :- ' if body else ''}{body}.")
    lines.append(f"query({_prolog(variables(query))}) :- {_prolog_goal(query, program)}.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "workload.pl")
        path.write_text("\n".join(lines) + _DRIVER.format(repeats=repeats), encoding="utf-8")
        command = [swipl, "-O", "-q", "-f", "none", "-g", "main", "-t", "halt", str(path)]
        done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        raise OSError(f"swipl failed: {done.stderr.strip()}")
    count, seconds = done.stdout.split()
    return int(count), float(seconds)


def _prolog_goal(goal: Term, program: Program) -> str:
    if goal[0] in _ARITHMETIC and not program.database.defines(key_of(goal)):
        return _ARITHMETIC[goal[0]].format(*map(_expression, goal[1:]))
    name = f"p_{goal[0]}" if program.database.defines(key_of(goal)) else goal[0]
    return f"'{name}'({', '.join(map(_prolog, goal[1:]))})"


def _expression(term: Term) -> str:
    return f" {term[0]} ".join(map(_expression, term[1:])) if type(term) is tuple else _prolog(term)


def _prolog(term: Term) -> str:
    if type(term) is Var:
        return "_" if term.anonymous else term.name.upper()
    if type(term) is Cons:
        return f"[{_prolog(term.head)}|{_prolog(term.tail)}]"
    return f"[{', '.join(map(_prolog, term))}]" if type(term) is tuple else repr(term)
