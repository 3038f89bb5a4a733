"""The one loader of a user's rules. It sorts their forms by the stage that each extends.

A form that is no extension point is a helper. The reader gets helpers under names of their own, so
that none can clash with one of its relations.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import TypeAlias

from groundo.grammar.extensions.helpers import needed, renamed
from groundo.grammar.extensions.points import HEADS, WORDS, disuse, mistake, point_of, retirement
from groundo.grammar.extensions.short_rules import rule_forms
from groundo.relations import Program, RuleError
from groundo.relations.clauses import LIBRARY, Clause, Key, Statement, key_of, parse_statement
from groundo.relations.lexicon import LEXICON_FUNCTIONS, lexicon_program
from groundo.relations.sexp import Form, read_file
from groundo.relations.terms import Features

Rules: TypeAlias = str | os.PathLike[str] | Program | Iterable[str | os.PathLike[str] | Program]
"""A rule file, rules that are already loaded, or several of either."""

_OWN = "your/"


@dataclass(frozen=True)
class Extensions:
    """A user's rules, a program for each source, and the part of them that each stage takes.

    A form with a mistake in it goes to no stage.
    """

    sources: tuple[Program, ...]

    @cached_property
    def rules(self) -> Program:
        """All the sources, as they are written."""
        return reduce(Program.extend, self.sources, Program())

    @cached_property
    def words(self) -> Program:
        """Facts about verbs, nouns, units and anchors."""
        return self._private(self._at(*WORDS)).with_functions(self.rules.functions)

    @property
    def productions(self) -> list[Form]:
        """Forms of the grammar."""
        return [clause.form for clause in self._at("production")]

    @property
    def constructions(self) -> Program:
        """Clauses of the reader's `means`."""
        return self._private(self._at("construction"))

    @property
    def frames(self) -> Program:
        """Clauses of the reader's `law`."""
        return self._private(self._at("frame"))

    @cached_property
    def corrections(self) -> Program:
        """Error productions, named patterns and spellings, and the clauses that these mention."""
        rules = [c for c in self.helpers if c.head[0] == "rule" and type(c.head[-1]) is Features]
        rules += [clause for clause in self.helpers if rules and clause.head[0] == "pattern"]
        rules += self._at("spelling")
        others = [clause for clause in self._points if clause.head[0] != "rule"]
        wanted = {*rules, *needed(rules, others)}
        return Program.from_statements(clause for clause in self._points if clause in wanted)

    def for_corrector(self, is_taken: Callable[[Key], bool]) -> list[Program]:
        """Each source's `corrections`. A helper whose name `is_taken` gets another."""
        wanted = set(self.corrections.statements)
        keys = {key_of(it.head) for it in self.helpers if it in wanted}
        keys -= {("rule", 2), ("tabled", 1)}
        clashing = {key for key in keys if is_taken(key) or key in LIBRARY}
        return [
            Program.from_statements(
                renamed(it, clashing.__contains__, _OWN) for it in source.statements if it in wanted
            )
            for source in self.sources
        ]

    @cached_property
    def helpers(self) -> list[Clause]:
        """The clauses that are no declared extension point."""
        return [clause for clause, point in self._points.items() if point is None]

    def mistakes(self) -> Iterator[RuleError]:
        """An error for each form of an extension point that is not as it is declared."""
        return (RuleError(message, clause.form.place) for clause, message in self._faulty.items())

    def retired(self) -> Iterator[RuleError]:
        """An error for each clause of an extension point that is gone, unless it is a helper."""
        for clause in self._spare:
            if message := retirement(clause):
                yield RuleError(message, clause.form.place)

    def unused(self) -> Iterator[RuleError]:
        """An error for each other form that nothing will use."""
        return (RuleError(disuse(clause), clause.form.place) for clause in self._spare)

    @cached_property
    def _points(self) -> dict[Clause, str | None]:
        return {
            it: "noun" if it.head[0] in LEXICON_FUNCTIONS else point_of(it)
            for it in self.rules.statements
            if isinstance(it, Clause)
        }

    @cached_property
    def _faulty(self) -> dict[Clause, str]:
        declared = [*lexicon_program().facts("verbs"), *self.rules.facts("class-kind")]
        classes = {name for form in declared for name in form.term[1:2] if type(name) is str}
        return {clause: it for clause in self._points if (it := mistake(clause, classes))}

    @cached_property
    def _spare(self) -> list[Clause]:
        """The helpers that no extension point needs."""
        users = [clause for clause, point in self._points.items() if point]
        used = {*self.corrections.statements, *needed(users, self.helpers)}
        return [clause for clause in self.helpers if clause not in used]

    def _at(self, *points: str) -> list[Clause]:
        return [c for c, point in self._points.items() if point in points and c not in self._faulty]

    def _private(self, clauses: list[Clause]) -> Program:
        helpers = needed(clauses, self.helpers)
        keys = {key_of(clause.head) for clause in helpers} - {("tabled", 1)}
        statements = [*map(_as_clause, clauses), *helpers]
        return Program.from_statements(renamed(s, keys.__contains__, _OWN) for s in statements)


def extensions(rules: Rules = (), *, strict: bool = True) -> Extensions:
    """Load a user's rules. If `strict`, a form that nothing will use is an error.

    >>> extensions(Program("(verbs consme (scoff))"))
    Traceback (most recent call last):
    groundo.relations.errors.RuleError: <text>:1:1: consme is no verb class; did you mean consume?
    ...
    """
    sources = [rules] if isinstance(rules, str | os.PathLike | Program) else rules
    found = Extensions(
        tuple(it if isinstance(it, Program) else program_of(read_file(it)) for it in sources)
    )
    if strict and found.sources:
        for error in (*found.mistakes(), *found.retired(), *found.unused()):
            raise error
    return found


def program_of(forms: list[Form]) -> Program:
    """A file's forms, among which an error production may be in its one-line form."""
    return Program.from_statements(map(parse_statement, rule_forms(forms)))


def _as_clause(clause: Clause) -> Statement:
    """A construction or a frame as the clause that it stands for."""
    point, *parts = clause.head
    if point not in HEADS:
        return clause
    name, arity = HEADS[point]
    return parse_statement(
        replace(clause.form, term=("<-", (name, *parts[:arity]), *parts[arity:]))
    )
