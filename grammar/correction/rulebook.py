"""Sets of error productions: the built-in ones, those of a user's files, and single ones."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from groundo.grammar.correction.predicates import PREDICATES
from groundo.grammar.correction.reader import (
    check_categories,
    expand_patterns,
    is_rule,
    read_rule,
    read_term,
)
from groundo.grammar.correction.rule import Rule, share_solver
from groundo.grammar.extensions import extensions
from groundo.relations.cache import sources
from groundo.relations.clauses import parse_statement
from groundo.relations.errors import RuleError, UnknownRelation, did_you_mean
from groundo.relations.program import Program
from groundo.relations.sexp import Form, read_file, show
from groundo.relations.terms import Features, Term, Var, map_leaves, to_term, variables

RuleSource = Rule | Program | str | os.PathLike[str]
"""A compiled rule, rules that are already loaded, or the path of a rule file."""

Bits = int | float | Fraction | Decimal | str


@dataclass(frozen=True, eq=False)
class Rulebook:
    """Rules in the order of their files, with the clauses and named patterns that they may use."""

    rules: tuple[Rule, ...]
    program: Program
    patterns: Features

    def extend(self, more: Iterable[Rule | Program]) -> Rulebook:
        """A book with more rules. One with the id of an earlier source's rule takes its place."""
        book = self
        for source in more:
            if isinstance(source, Rule):
                added = replace(book, rules=(source,))
            else:
                added = _read([statement.form for statement in source.statements], book)
            for rule in added.rules:
                if rule.pattern is None:
                    raise RuleError("a rule needs a :pattern", rule.form.place)
                check_categories(rule)
            merged = {rule.id: rule for rule in book.rules + added.rules}
            book = replace(added, rules=tuple(merged.values()))
        return book

    def select(
        self, only: Collection[str] = (), ignore: Collection[str] = (), enable: Collection[str] = ()
    ) -> tuple[Rule, ...]:
        """The rules in use, cheapest first. Each name is that of a rule or of a category."""
        known = {name for rule in self.rules for name in (rule.id, rule.category)}
        for name in (*only, *ignore, *enable):
            if name not in known:
                raise ValueError(f"{name} is not a rule or a category{did_you_mean(name, known)}")

        def among(rule: Rule, names: Collection[str]) -> bool:
            return rule.id in names or rule.category in names

        chosen = [
            rule
            for rule in self.rules
            if among(rule, (*only, *enable)) or (rule.enabled and not only)
            if not among(rule, ignore)
        ]
        return tuple(sorted(chosen, key=lambda rule: (rule.weighed, rule.cost)))


def _read(forms: list[Form], base: Rulebook) -> Rulebook:
    forms, patterns = expand_patterns(forms, base.patterns)
    clauses = Program.from_statements(parse_statement(form) for form in forms if not is_rule(form))
    program = base.program.extend(clauses)
    for fault in program.check():
        if isinstance(fault, UnknownRelation):
            raise fault
    rules: dict[str, Rule] = {}
    for form in filter(is_rule, forms):
        rule = read_rule(form, program)
        if rules.setdefault(rule.id, rule) is not rule:
            raise RuleError(f"there is already a rule {rule.id}", form.place)
    return Rulebook(tuple(rules.values()), program, patterns)


@cache
def built_in() -> Rulebook:
    """The rules that ship with groundo, loaded on first use."""
    files = Path(__file__).with_name("rules").glob("*.rules")
    paths = sorted(files, key=lambda path: (path.stem != "words", path))  # The others build on it.
    forms = [form for path in paths for form in read_file(path)]
    book = _read(forms, Rulebook((), Program().with_functions(PREDICATES), Features()))
    share_solver(book.rules, book.program, sources(*paths, *Path(__file__).parent.glob("*.py")))
    return book


def book_with(more: Iterable[RuleSource]) -> Rulebook:
    """The built-in rules and a user's, whose files may extend the solver too."""
    book, more = built_in(), list(more)
    written = extensions([source for source in more if not isinstance(source, Rule)])
    programs = iter(written.for_corrector(book.program.database.defines))
    return book.extend(it if isinstance(it, Rule) else next(programs) for it in more)


def bits(value: Bits) -> Fraction:
    """A cost as an exact number. A float is read as it is printed."""
    try:
        return Fraction(str(value))
    except (ValueError, ZeroDivisionError):
        raise ValueError(f"a cost is a number, not {value!r}") from None


def compile_rule(
    rule_id: str,
    pattern: Term,
    template: Term,
    constraint: Term | Callable[..., Any] = None,
    cost: Bits = 1,
) -> Rule:
    """An error production. Each part is S-expression text, or tuples with `"?x"` for variables.

    The constraint may instead be a function that returns a kanren goal. Its parameters take the
    pattern's variables by name, or else in order.

    >>> wrong, right = '(np (dt "a") (n ?n))', '(np (dt "an") (n ?n))'
    >>> rule = compile_rule("an", wrong, right, "(vowel-sound ?n)")
    >>> list(rule.apply(("np", ("dt", "a"), ("n", "egg"))))
    [('np', ('dt', 'an'), ('n', 'egg'))]
    """
    program = built_in().program
    options = {"pattern": _term(pattern, "pattern"), "template": _term(template, "template")}
    if callable(constraint):
        name = f"{rule_id}-constraint"
        program = program.with_functions({name: constraint})
        matched = [variable for variable in variables(options["pattern"]) if not variable.anonymous]
        asked = [Var(parameter) for parameter in inspect.signature(constraint).parameters]
        options["when"] = (name, *(asked if set(asked) <= set(matched) else matched))
    elif constraint is not None:
        options["when"] = _term(constraint, "constraint")
    text = show(("rule", rule_id, Features(options, cost=to_term(bits(cost)))))
    return read_rule(read_term(text, f"<rule {rule_id}>"), program)


def _term(given: Term, part: str) -> Term:
    if isinstance(given, str):
        return read_term(given, f"<{part}>").term
    return map_leaves(_variable, to_term(given))


def _variable(leaf: Term) -> Term:
    return Var(leaf[1:]) if isinstance(leaf, str) and leaf[:1] == "?" and leaf[1:] else leaf
