"""An error production: a pattern, a template, a constraint and a cost."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from groundo.grammar.correction import trees
from groundo.grammar.correction.patterns import Pattern, parse_pattern
from groundo.relations.clauses import parse_statement
from groundo.relations.program import Program
from groundo.relations.sexp import Form, show
from groundo.relations.terms import Features, Term, Var, split, substitute, variables

CONTEXTS = ("after", "before", "not-after", "not-before")

_SOLUTIONS = "solutions of the rule"
_VARIABLE = re.compile(r"\?([a-z][a-z0-9-]*)")


@dataclass(frozen=True)
class Rule:
    """A compiled error production. Its variables are numbered by position; `names` are theirs.

    A rule with no `template` only reports, and one with no `pattern` names a source of lexical
    candidates. `contexts` are patterns for what must, or must not, stand on either side. A match
    is an error, unless the rule is `weighed`: then the result must read better by `cost` bits.
    The phrases matched are those of a reading `within` so many bits of the cheapest.
    """

    id: str
    pattern: Term
    template: Term
    constraint: Term
    cost: Fraction
    contexts: Features
    category: str
    weighed: bool
    within: Fraction
    enabled: bool
    message: str = field(compare=False)
    fixes: tuple[tuple[str, str], ...] = field(compare=False, repr=False)
    allows: tuple[str, ...] = field(compare=False, repr=False)
    names: tuple[str, ...] = field(compare=False, repr=False)
    form: Form = field(compare=False, repr=False)
    program: Program = field(compare=False, repr=False)

    def apply(self, tree: Term) -> Iterator[Term]:
        """Each tree that results from rewriting one match in `tree`, from the top down."""
        if self.pattern is None or self.template is None:
            return
        if self.contexts:
            raise ValueError(
                f"{self.id} looks beside its match, so it needs a sentence, not a tree"
            )

        def fill(bindings: Mapping[Var, Term]) -> Iterator[tuple[Term, ...]]:
            for solution in self.solutions(bindings):
                yield _spliced(substitute(self.filled, solution))

        yield from dict.fromkeys(trees.rewrites(_as_tuples(tree), self.pattern, fill))

    @cached_property
    def patterns(self) -> dict[str, Pattern]:
        """The `pattern` and each context, ready for matching."""
        parsed = {side: parse_pattern(term) for side, term in self.contexts.items()}
        return {"pattern": parse_pattern(self.pattern, root=True), **parsed}

    @cached_property
    def sides(self) -> list[Pattern]:
        """The patterns that must match, from left to right. A missing context matches no words."""
        return [self.patterns.get(side, Pattern("seq")) for side in ("after", "pattern", "before")]

    @cached_property
    def needs(self) -> tuple[frozenset[str], ...]:
        """Sets of words or lemmas. A sentence in which the rule matches has one of each."""
        return tuple(choices for side in self.sides for choices in side.needs)

    @property
    def filled(self) -> Term:
        """The template, with a variable in the place of each call."""
        return self._hoisted[0]

    def solutions(self, bindings: Mapping[Var, Term]) -> Iterator[dict[Var, Term]]:
        """The bindings of a match, extended in each way that the constraint and the calls allow."""
        bound = {**dict.fromkeys(self._matched, ()), **bindings}
        if self._clause is None:
            yield bound
            return
        program, inputs, outputs = self._clause
        for row in _rows(program, tuple(bound[name] for name in inputs), len(outputs)):
            yield bound | dict(zip(outputs, row, strict=True))

    def surely_fails(self, bindings: Mapping[Var, Term]) -> bool:
        """Whether the pattern's bindings alone fail the constraint, and spare a long context."""
        return self._constraint_first and next(self.solutions(bindings), None) is None

    def named(self, bindings: Mapping[Var, Term]) -> Features:
        """Bindings by the names that the rule's author gave to its variables."""
        places = ((name, Var(str(place))) for place, name in enumerate(self.names, 1))
        return Features((n, bindings[v]) for n, v in places if v in bindings and n[0] != "_")

    def explain(self, bindings: Features) -> str:
        """The message, with the words of a match in the place of each `?variable`."""

        def words(found: re.Match[str]) -> str:
            value = bindings.get(found[1], found[0])
            return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)

        return _VARIABLE.sub(words, self.message)

    def __str__(self) -> str:
        """The rule in its one-line form, without its constraint."""
        names = {Var(str(place)): Var(name) for place, name in enumerate(self.names, 1)}
        sides = [show(substitute(t, names)) for t in (self.pattern, self.template) if t is not None]
        return f"{self.id}: {' -> '.join(sides)} [{self.cost}]"

    @cached_property
    def _matched(self) -> tuple[Var, ...]:
        return variables((self.pattern, self.contexts.get("after"), self.contexts.get("before")))

    @cached_property
    def _constraint_first(self) -> bool:
        after, _, before = self.sides
        beside = variables((self.contexts.get("after"), self.contexts.get("before")))
        used = variables((self.constraint, *self._hoisted[1]))
        return (after.unbounded or before.unbounded) and set(beside).isdisjoint(used)

    @cached_property
    def _hoisted(self) -> tuple[Term, list[Term]]:
        calls: list[Term] = []

        def hoist(term: Term) -> Term:
            if not isinstance(term, tuple):
                return term
            items = tuple(map(hoist, term))
            if not is_call(term, self.program):
                return items
            result = Var("result", len(calls) + 1)
            calls.append((*items, result))
            return result

        return hoist(self.template), calls

    @cached_property
    def _clause(self) -> tuple[Program, list[Var], list[Var]] | None:
        """A program with one more clause, which runs the constraint and then the calls."""
        goals = [*([] if self.constraint is None else [self.constraint]), *self._hoisted[1]]
        if not goals:
            return None
        used, said = variables(tuple(goals)), _VARIABLE.findall(self.message)
        wanted = {*variables(self.filled)}
        wanted.update(Var(str(n)) for n, name in enumerate(self.names, 1) if name in said)
        inputs = [name for name in used if name in self._matched]
        outputs = [name for name in used if name not in self._matched and name in wanted]
        term = ("<-", (_SOLUTIONS, *inputs, *outputs), *goals)
        clause = parse_statement(replace(self.form, term=term))
        statements = [*self.program.statements, clause]
        return Program.from_statements(statements, self.program.functions), inputs, outputs


def is_call(term: tuple[Term, ...], program: Program) -> bool:
    """Whether a list in a template calls a relation, whose last argument is then its value."""
    return bool(term) and program.database.defines((term[0], len(split(term)[0])))


@lru_cache(maxsize=1 << 15)
def _rows(program: Program, inputs: tuple[Term, ...], outputs: int) -> list[tuple[Term, ...]]:
    rows = program.session().rows(_SOLUTIONS, *inputs, *[None] * outputs)
    return [row[len(inputs) :] for row in rows]


def _spliced(term: Term) -> tuple[Term, ...]:
    """A filled template as a row of trees, with each `seq` opened."""
    if not isinstance(term, tuple):
        return (term,)
    children = tuple(tree for item in term[1:] for tree in _spliced(item))
    return children if term[:1] in ((), ("seq",), ("exactly",)) else ((term[0], *children),)


def _as_tuples(tree: Term) -> Term:
    if isinstance(tree, tuple | list):
        return tuple(map(_as_tuples, tree))
    return Features(tree) if isinstance(tree, Mapping) else tree
