"""Programs: immutable sets of clauses, from text or files."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any

from groundo.relations.cache import RELATIONS, Shelf, shelf
from groundo.relations.clauses import (
    LIBRARY,
    Clause,
    Doc,
    Dynamic,
    Key,
    Statement,
    best_of,
    calls,
    expanded,
    key_of,
    label,
    parse_statement,
)
from groundo.relations.engine.ground import is_plain
from groundo.relations.engine.running.database import Database
from groundo.relations.engine.running.loading import Facts, fact_tables
from groundo.relations.errors import RuleError
from groundo.relations.foreign import FunctionRelation, PythonRelation
from groundo.relations.session import DEFAULT_BUDGET, Answer, Session
from groundo.relations.sexp import Form, read_forms
from groundo.relations.stored import statements_of
from groundo.relations.terms import Features, Term, Var, leaves


class Program:
    """Clauses, and the Python relations that they may call. Immutable, and safe across threads.

    >>> graph = Program('''
    ...     (edge a b) (edge b a)
    ...     (<- (path ?x ?y) (path ?x ?z) (edge ?z ?y))
    ...     (<- (path ?x ?y) (edge ?x ?y))''')
    >>> list(graph.query("(path a ?end)"))
    [<?end = b>, <?end = a>]
    """

    def __init__(self, text: str = "", file: str = "<text>") -> None:
        self._statements = tuple(map(parse_statement, read_forms(text, file)))
        self._functions: dict[str, PythonRelation] = {}
        self._shelf: Shelf | None = None

    @classmethod
    def from_statements(
        cls, statements: Iterable[Statement], functions: Mapping[str, PythonRelation] | None = None
    ) -> Program:
        """A program made of parts of others."""
        program = cls()
        program._statements, program._functions = tuple(statements), dict(functions or {})
        return program

    @classmethod
    def from_files(
        cls, paths: Iterable[str | os.PathLike[str]] | str | os.PathLike[str]
    ) -> Program:
        """The clauses of these files, in order."""
        paths = [paths] if isinstance(paths, str | os.PathLike) else paths
        return cls.from_statements(it for path in paths for it in statements_of(path))

    def extend(self, more: str | Program) -> Program:
        """A new program with more clauses, each after those that its predicate already has."""
        other = Program(more) if isinstance(more, str) else more
        statements = dict.fromkeys(self._statements + other._statements)
        return self.from_statements(statements, self._functions | other._functions)

    def with_functions(self, functions: Mapping[str, PythonRelation]) -> Program:
        """A new program whose rules can call these `function_relation`s or kanren goals."""
        for name, function in functions.items():
            if not isinstance(function, FunctionRelation) and not callable(function):
                raise TypeError(f"{name} must be a function_relation or a goal constructor")
        return self.from_statements(self._statements, {**self._functions, **functions})

    def cached(self, *salt: str | bytes) -> Program:
        """The same program, with its compiled code in the user's cache.

        Its sessions also share the answers of calls that use none of their facts, so its Python
        relations must give the same rows for as long as it lives. The cache knows a statement by
        its text: whatever else made the statements, such as the source of a macro, is `salt`.
        """
        texts: dict[str, int] = {}
        places = [statement.place for statement in self._statements]
        order = [(texts.setdefault(place.text, len(texts)), place.offset) for place in places]
        modes = [
            (name, (it.inputs, it.arity) if isinstance(it, FunctionRelation) else None)
            for name, it in self._functions.items()
        ]
        program = self.from_statements(self._statements, self._functions)
        if all(mode for _, mode in modes):  # What a kanren goal accepts is only in its Python.
            program._shelf = shelf(RELATIONS, *salt, *texts, repr((order, modes)))
        return program

    @property
    def statements(self) -> tuple[Statement, ...]:
        """Every clause, declaration and piece of documentation, in order."""
        return self._statements

    @property
    def functions(self) -> Mapping[str, PythonRelation]:
        """The Python relations, by name."""
        return MappingProxyType(self._functions)

    def facts(self, name: str) -> list[Form]:
        """The facts with this name as they were written, with their features and places."""
        return [it.form for it in self._named.get(name, ()) if it.form.term is it.head]

    @cached_property
    def _named(self) -> dict[str, list[Clause]]:
        found: dict[str, list[Clause]] = {}
        for statement in self._statements:
            if isinstance(statement, Clause):
                found.setdefault(statement.key[0], []).append(statement)
        return found

    def session(self, facts: Facts | None = None, budget: int = DEFAULT_BUDGET) -> Session:
        """A new session, with rows for the dynamic predicates and a budget of steps."""
        database = self.database
        tables = fact_tables(database, facts or {}) if facts or database.dynamic else {}
        return Session(database, tables, int(min(budget, sys.maxsize)))

    def query(self, goal: str | Term, budget: int = DEFAULT_BUDGET) -> Iterator[Answer]:
        """The answers to a goal, in a session of its own."""
        return self.session(budget=budget).query(goal)

    def goal(
        self, name: str, facts: Facts | None = None, budget: int = DEFAULT_BUDGET
    ) -> Callable[..., Any]:
        """A predicate as a kanren goal constructor. Keyword arguments are features.

        >>> from kanren import run, var
        >>> x = var()
        >>> run(0, x, Program("(colour red) (colour green)").goal("colour")(x))
        ('red', 'green')
        """
        from groundo.relations.goals import goal_constructor

        return goal_constructor(self.session(facts, budget), name)

    def check(self, statements: Iterable[Statement] | None = None) -> list[RuleError]:
        """Likely mistakes: undefined relations, and variables that a clause names only once.

        All the program is checked, unless some of its `statements` are given.
        """
        database, faults = self.database, []
        for statement in self._statements if statements is None else statements:
            if isinstance(statement, Doc) and not database.defines(key := key_of(statement.head)):
                message = f"{label(key)} is documented but not defined"
                faults.append(RuleError(message, statement.form.place))
            if isinstance(statement, Clause) and (fault := self._misdeclared(statement)):
                faults.append(RuleError(fault, statement.form.place))
            # A fact with features is a record, such as an example, that something else interprets.
            if not isinstance(statement, Clause) or type(statement.form.term[-1]) is Features:
                continue
            if not statement.body and is_plain(statement.head):
                continue
            for goal in calls(expanded(statement.body, database.defines)):
                if not database.defines(goal.key) and goal.key not in LIBRARY:
                    faults.append(database.unknown(goal))
            for variable, uses in Counter(leaves(statement.form.term, Var)).items():
                if uses == 1 and not variable.anonymous:
                    message = (
                        f"{variable} appears only once; if that is meant, write ?_{variable.name}"
                    )
                    faults.append(RuleError(message, statement.form.place_of_variable(variable)))
        return faults

    def _misdeclared(self, clause: Clause) -> str | None:
        """What is wrong with a fact that seems meant as `(tabled (name ?_ min))`."""
        if key_of(clause.head) != ("tabled", 1) or clause.body or is_plain(clause.head):
            return None
        if (declared := best_of(clause)) is None:
            return "expected (tabled (name ?_ ...)), with min or max for just one argument"
        if declared[0] not in self.database.clauses:
            return f"{label(declared[0])} is tabled but has no clauses"
        return None

    @cached_property
    def database(self) -> Database:
        """The engine's view of this program."""
        clauses: dict[Key, list[Clause]] = {}
        for statement in self._statements:
            if isinstance(statement, Clause):
                clauses.setdefault(statement.key, []).append(statement)
        dynamic = [s.key for s in self._statements if isinstance(s, Dynamic)]
        return Database(clauses, dynamic, self._functions, self._shelf)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_statements, (self._statements, self._functions)

    def __repr__(self) -> str:
        return f"<Program of {len(self._statements)} statements>"
