"""The one loader of a user's rules. It sorts their forms by the stage that each extends.

A form that is no extension point is a helper. The reader gets helpers under names of their own, so
that none can clash with one of its relations.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, reduce
from typing import TypeAlias

from groundo.relations import Program, RuleError
from groundo.relations.clauses import (
    Clause,
    Doc,
    Dynamic,
    Key,
    Statement,
    goal_places,
    key_of,
    label,
    parse_statement,
)
from groundo.relations.errors import did_you_mean
from groundo.relations.firewall.registry import ANCHORS
from groundo.relations.lexicon import LEXICON_FUNCTIONS, lexicon_program
from groundo.relations.sexp import Form, read_file
from groundo.relations.terms import Features, Term, leaves

Rules: TypeAlias = str | os.PathLike[str] | Program | Iterable[str | os.PathLike[str] | Program]
"""A rule file, rules that are already loaded, or several of either."""

USAGE = {
    "verbs": "(verbs CLASS (VERB ...))",
    "production": "(production NAME PHRASE CHILD ...)",
    "construction": "(construction PREDICATION WORD GOAL ...)",
    "frame": "(frame LAW GOAL ...)",
}
"""How the chief extension points are written."""

_GRAMMAR = ("production", "category", "feature")
_HEADS = {"construction": ("means", 2), "frame": ("law", 1)}
_DERIVED_WORDS = {
    *((name, 2) for name in ("verb-class", "verb-entails", "verb-forms", "unit-name")),
    *(("dimension-noun", 2), ("portion-noun", 1), ("anchor", 3)),
}
_RETIRED = {
    "says": f"write {USAGE['construction']}",
    "equation": f"write {USAGE['frame']}",
    **dict.fromkeys(
        ("cautioned", "unaccounted", "set-aside", "needs-second"),
        "mend the reading with a construction, a frame or a fact about a word",
    ),
}


@dataclass(frozen=True)
class Extensions:
    """A user's `rules`, and the part of them that each stage takes."""

    rules: Program

    @cached_property
    def words(self) -> Program:
        """Facts about verbs, nouns, units and anchors."""
        return self._private(self._word_clauses).with_functions(self.rules.functions)

    @property
    def productions(self) -> list[Form]:
        """Forms of the grammar."""
        return [clause.form for clause in self._headed(*_GRAMMAR)]

    @property
    def constructions(self) -> Program:
        """Clauses of `means`."""
        return self._private(self._headed("construction"))

    @property
    def frames(self) -> Program:
        """Clauses of `law`."""
        return self._private(self._headed("frame"))

    @cached_property
    def corrections(self) -> Program:
        """Error productions, their named patterns, and the clauses that these mention."""
        rules = [c for c in self._headed("rule") if type(c.head[-1]) is Features]
        rules += self._headed("pattern") if rules else []
        others = [clause for clause in self._clauses if clause.head[0] != "rule"]
        wanted = {*rules, *_needed(rules, others)}
        return Program.from_statements(clause for clause in self._clauses if clause in wanted)

    @cached_property
    def helpers(self) -> list[Clause]:
        """The clauses that are no extension point."""
        points = {*self._word_clauses, *self._headed(*_GRAMMAR, *_HEADS, "example")}
        return [clause for clause in self._clauses if clause not in points]

    def retired(self) -> Iterator[RuleError]:
        """An error for each clause of an extension point that is gone, unless it is a helper."""
        for clause in self._unused:
            if instead := _RETIRED.get(name := clause.head[0]):
                message = f"{name} is no longer an extension point; {instead}"
                yield RuleError(message, clause.form.place)

    def unused(self) -> Iterator[RuleError]:
        """An error for each form that nothing will use."""
        yield from self.retired()
        for clause in self._unused:
            key = key_of(clause.head)
            if key[0] not in _RETIRED and key not in _of_corrector():
                yield RuleError(f"nothing will use {label(key)}{_hint(key)}", clause.form.place)

    def for_corrector(self) -> Program:
        """`corrections`, with the clauses that add to the corrector's own relations."""
        added = [clause for clause in self.helpers if key_of(clause.head) in _of_corrector()]
        wanted = {*self.corrections.statements, *added, *_needed(added, self.helpers)}
        return Program.from_statements(clause for clause in self._clauses if clause in wanted)

    @cached_property
    def _clauses(self) -> list[Clause]:
        return [statement for statement in self.rules.statements if isinstance(statement, Clause)]

    @cached_property
    def _word_clauses(self) -> list[Clause]:
        return [
            clause
            for clause in self._clauses
            if key_of(clause.head) in _of_words() or clause.head[0] in LEXICON_FUNCTIONS
        ]

    @cached_property
    def _unused(self) -> list[Clause]:
        helpers = set(self.helpers)
        roots = [c for c in self._clauses if c not in helpers or c in self.corrections.statements]
        used = {*roots, *_needed(roots, self.helpers)}
        if used.issuperset(helpers):
            return []
        used |= set(
            _needed([c for c in helpers if key_of(c.head) in _of_corrector()], self.helpers)
        )
        return [clause for clause in self.helpers if clause not in used]

    def _headed(self, *names: str) -> list[Clause]:
        return [clause for clause in self._clauses if clause.head[0] in names]

    def _private(self, clauses: list[Clause]) -> Program:
        helpers = _needed(clauses, self.helpers)
        keys = {key_of(clause.head) for clause in helpers} - {("tabled", 1)}
        statements = [*map(_as_clause, clauses), *helpers]
        return Program.from_statements(renamed(s, keys.__contains__, "your/") for s in statements)


def extensions(rules: Rules = (), *, strict: bool = True) -> Extensions:
    """Load a user's rules. If `strict`, a form that nothing will use is an error.

    >>> extensions(Program("(verbs consme (scoff))"))
    Traceback (most recent call last):
    groundo.relations.errors.RuleError: <text>:1:1: consme is no verb class; did you mean consume?
    ...
    """
    sources = [rules] if isinstance(rules, str | os.PathLike | Program) else list(rules)
    programs = (s if isinstance(s, Program) else program_of(read_file(s)) for s in sources)
    found = Extensions(reduce(Program.extend, programs, Program()))
    for error in _unknown_classes(found.rules):
        raise error
    for error in found.unused() if strict else ():
        raise error
    return found


def program_of(forms: list[Form]) -> Program:
    """A file's forms, among which an error production may be in its one-line form."""
    if any(type(form.term) is str for form in forms):
        from groundo.grammar.correction.reader import rule_forms

        forms = list(rule_forms(forms))
    return Program.from_statements(map(parse_statement, forms))


def renamed(statement: Statement, moves: Callable[[Key], bool], prefix: str) -> Statement:
    """The statement, with a prefix on each relation that `moves`, where it is defined or called."""

    def goal(term: Term) -> Term:
        if type(term) is not tuple or not term or type(term[0]) is not str:
            return term
        if moves(key_of(term)):
            return (prefix + term[0], *term[1:])
        places = range(1, 2) if term[0] in ("call", "tabled") else goal_places(term)
        return tuple(goal(part) if at in places else part for at, part in enumerate(term))

    if isinstance(statement, Dynamic):
        name, arity = statement.key
        return replace(statement, key=(prefix + name, arity)) if moves(statement.key) else statement
    term = statement.form.term
    if isinstance(statement, Doc):
        new = (term[0], goal(term[1]), *term[2:])
    else:
        new = ("<-", *map(goal, term[1:])) if term[0] == "<-" else goal(term)
    return statement if new == term else parse_statement(replace(statement.form, term=new))


def _as_clause(clause: Clause) -> Statement:
    """A construction or a frame as the clause that it stands for."""
    if clause.head[0] not in _HEADS:
        return clause
    (name, arity), (point, *parts) = _HEADS[clause.head[0]], clause.head
    if clause.body or len(parts) <= arity or type(parts[0]) is not tuple:
        raise RuleError(f"expected {USAGE[point]}", clause.form.place)
    term = ("<-", (name, *parts[:arity]), *parts[arity:])
    return parse_statement(replace(clause.form, term=term))


def _needed(users: list[Clause], helpers: list[Clause]) -> list[Clause]:
    """The helpers that some clauses mention, directly or not, and the forms that table those."""
    found: list[Clause] = []
    while True:
        names = set(leaves(tuple(clause.form.term for clause in (*users, *found)), str))
        wider = [clause for clause in helpers if _subject(clause) in names]
        if len(wider) == len(found):
            return found
        found = wider


def _subject(clause: Clause) -> Term:
    match clause.head:
        case ("tabled", (name, *_)):
            return name
    return clause.head[0]


def _unknown_classes(rules: Program) -> Iterator[RuleError]:
    known = {form.term[1] for form in lexicon_program().facts("verbs")}
    known |= {form.term[1] for form in rules.facts("class-kind") if len(form.term) == 3}
    for point, place in (("verbs", 1), ("verb-class", 2)):
        for form in rules.facts(point):
            if len(form.term) == 3 and type(name := form.term[place]) is str and name not in known:
                yield RuleError(f"{name} is no verb class{did_you_mean(name, known)}", form.place)


def _hint(key: Key) -> str:
    for point, head in _HEADS.items():
        if key == head:
            return f"; write {USAGE[point]}"
    arities = dict(sorted(_of_words()))
    if key[0] in arities:
        return f"; {key[0]} has {arities[key[0]]} arguments"
    return did_you_mean(key[0], [*arities, *_GRAMMAR, *_HEADS, "rule", "example"])


@cache
def _of_words() -> Collection[Key]:
    """What a user may add to: each relation of which the lexicon or the anchors have facts."""
    statements = (*lexicon_program().statements, *Program.from_files(ANCHORS).statements)
    facts = {key_of(s.head) for s in statements if isinstance(s, Clause) and not s.body}
    return {key for key in facts if key[0] != "example"} | _DERIVED_WORDS


@cache
def _of_corrector() -> Collection[Key]:
    from groundo.grammar.correction.rulebook import built_in

    return {*built_in().program.database.clauses, ("pattern", 2)}
