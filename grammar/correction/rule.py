"""An error production: a pattern, a template, a constraint and a cost."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path

from groundo.grammar.correction.charts import ANSWER, HELD, Chart, TreeChart
from groundo.grammar.correction.forest import BEYOND
from groundo.grammar.correction.patterns import Pattern, parse_pattern
from groundo.grammar.costs import BIT
from groundo.relations.clauses import parse_statement
from groundo.relations.program import Program
from groundo.relations.session import Session
from groundo.relations.sexp import Form, show
from groundo.relations.terms import Features, Term, Var, split, substitute, to_term, variables

CONTEXTS = ("after", "before", "not-after", "not-before")

_NEAR = 3 * BIT
"""A rule that looks at any reading is barred only by a good one, which a right sentence has."""

_SOLUTIONS = "solutions of the rule "
_VARIABLE = re.compile(r"\?([a-z][a-z0-9-]*)")


@dataclass(frozen=True)
class Rule:
    """A compiled error production. Its variables are numbered by position; `names` are theirs.

    A rule with no `template` only reports, and one with no `pattern` names a source of lexical
    candidates. `contexts` are patterns for what must, or must not, stand on either side. A match
    is an error, unless the rule is `weighed`: then the result must read better by `cost` bits.
    The phrases matched are those of a reading `within` so many bits of the cheapest. Its edits are
    made if it is `sure`: `yes`; `no`; only in running `prose`; or only in prose, and in a short
    sentence whose result is `parsed` whole. Otherwise they are suggested.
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
    sure: str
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
        chart = TreeChart(to_term(tree))
        answers = sorted(self.session_on(chart).query(ANSWER), key=lambda answer: answer["from"])
        yield from dict.fromkeys(chart.with_row(a["from"], a["to"], a["result"]) for a in answers)

    def session_on(self, chart: Chart) -> Session:
        """A session in which `rewrites` is that of this rule and this chart."""
        return _program(self, self.program, isinstance(chart, TreeChart)).session(chart.facts)

    @cached_property
    def patterns(self) -> dict[str, Pattern]:
        """The `pattern` and each context, ready for matching."""
        parsed = {side: parse_pattern(term) for side, term in self.contexts.items()}
        return {"pattern": parse_pattern(self.pattern, root=True), **parsed}

    @cached_property
    def reaches(self) -> dict[str, int]:
        """The largest excess of what the `pattern`, and each context, may match."""
        reach = int(self.within * BIT)
        bar = _NEAR if reach == BEYOND else reach
        return {side: bar if side.startswith("not-") else reach for side in ("pattern", *CONTEXTS)}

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

    @cached_property
    def result(self) -> Term:
        """The same, with each variable marked as `HELD`; or `()` if the rule only reports."""
        if self.template is None:
            return ()
        return substitute(self.filled, {name: (HELD, name) for name in variables(self.filled)})

    @cached_property
    def goals(self) -> tuple[Term, ...]:
        """The constraint, and then the calls of the template."""
        return (*([] if self.constraint is None else [self.constraint]), *self._hoisted[1])

    @cached_property
    def matched(self) -> tuple[Var, ...]:
        """The variables that a match binds."""
        return variables((self.pattern, self.contexts.get("after"), self.contexts.get("before")))

    @cached_property
    def shared(self) -> tuple[Var, ...]:
        """Those, and the ones that the goals bind for the template, a context or the message."""
        said = _VARIABLE.findall(self.message)
        wanted = {*variables((self.filled, self.contexts))}
        wanted.update(number for number, name in self.authors_names.items() if name.name in said)
        solved = (name for name in variables(self.goals) if name in wanted)
        return tuple(dict.fromkeys([*self.matched, *solved]))

    @cached_property
    def authors_names(self) -> dict[Var, Var]:
        """The variable that the author wrote for each numbered one."""
        return {
            Var(str(place)): Var(name, place if name[0] == "_" else 0)
            for place, name in enumerate(self.names, 1)
        }

    def written(self, option: str) -> str:
        """The `pattern`, the `template`, the `when` goals or a context, in the author's names."""
        when = self.goals[0] if len(self.goals) == 1 else ("and", *self.goals)
        terms = {"pattern": self.pattern, "template": self.template, "when": when, **self.contexts}
        return show(substitute(terms[option], self.authors_names))

    def solutions(self, bindings: Mapping[Var, Term]) -> list[dict[Var, Term]]:
        """The bindings of a match, extended in each way that the constraint and the calls allow."""
        return [
            {**self._unbound, **bindings, **dict(zip(self._outputs, row, strict=True))}
            for row in self.rows(tuple([bindings.get(name, ()) for name in self.inputs]))
        ]

    @cached_property
    def inputs(self) -> list[Var]:
        """The variables of the goals that a match binds."""
        return [name for name in variables(self.goals) if name in self.matched]

    @cached_property
    def rows(self) -> Callable[[tuple[Term, ...]], list[tuple[Term, ...]]]:
        """What the goals bind, in each way that they hold of some values of the `inputs`."""
        if not self.goals:
            return lambda _: [()]
        return partial(_rows, self._solver, self.id, len(self._outputs))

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

    def __getstate__(self) -> dict[str, object]:
        return {it.name: getattr(self, it.name) for it in fields(self)}  # Not what is cached.

    def __str__(self) -> str:
        """The rule in its one-line form, without its constraint."""
        sides = [self.written(k) for k in ("pattern", "template") if getattr(self, k) is not None]
        return f"{self.id}: {' -> '.join(sides)} [{self.cost}]"

    @cached_property
    def constraint_first(self) -> bool:
        """Whether the pattern alone may fail the constraint, and spare a long context."""
        after, _, before = self.sides
        beside = variables((self.contexts.get("after"), self.contexts.get("before")))
        long = after.unbounded or before.unbounded
        return long and bool(self.goals) and set(beside).isdisjoint(variables(self.goals))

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
    def _unbound(self) -> dict[Var, Term]:
        return dict.fromkeys(self.matched, ())

    @cached_property
    def _outputs(self) -> tuple[Var, ...]:
        return self.shared[len(self.matched) :]

    @cached_property
    def _solver(self) -> Program:
        shared = _SOLVERS.get(id(self))
        return shared() if shared else _with_constraints(self.program, [self])


_SOLVERS: dict[int, Callable[[], Program]] = {}


def share_solver(rules: Sequence[Rule], program: Program, salt: bytes) -> None:
    """Run the constraints of some lasting rules in one program, whose code is in the cache."""
    solver = cache(lambda: _with_constraints(program, rules).cached(salt))
    _SOLVERS.update((id(rule), solver) for rule in rules)


def _with_constraints(program: Program, rules: Iterable[Rule]) -> Program:
    """A program with a clause for each rule, which runs its constraint and then its calls."""
    clauses = [
        replace(it.form, term=("<-", (_SOLUTIONS + it.id, *it.inputs, *it._outputs), *it.goals))
        for it in rules
        if it.goals
    ]
    return program.extend(Program.from_statements(map(parse_statement, clauses)))


def is_call(term: tuple[Term, ...], program: Program) -> bool:
    """Whether a list in a template calls a relation, whose last argument is then its value."""
    return bool(term) and program.database.defines((term[0], len(split(term)[0])))


@lru_cache(maxsize=1 << 15)
def _rows(
    program: Program, rule: str, outputs: int, inputs: tuple[Term, ...]
) -> list[tuple[Term, ...]]:
    rows = program.session().rows(_SOLUTIONS + rule, *inputs, *[None] * outputs)
    return [row[len(inputs) :] for row in rows]


@cache
def definition() -> Program:
    """The relation `rewrites`, without any rule."""
    return Program.from_files(Path(__file__).with_name("rewriting.rules"))


@lru_cache(maxsize=1 << 9)
def _program(rule: Rule, base: Program, on_trees: bool) -> Program:
    """The definition, with the rule as clauses. A tree has the phrase at a pattern's root."""
    sides = {"after": Pattern("seq"), "before": Pattern("seq")} | rule.patterns
    if on_trees:
        sides["pattern"] = parse_pattern(rule.pattern)
    terms: list[Term] = [
        ("rule-side", name, rule.shared, it.term(), rule.reaches[name])
        for name, it in sides.items()
    ]
    terms += [
        ("rule-matched", rule.shared, rule.matched),
        ("<-", ("rule-constraint", rule.shared), ("and", *rule.goals)),
        ("rule-template", rule.shared, rule.result),
    ]
    clauses = (parse_statement(replace(rule.form, term=term)) for term in terms)
    return base.extend(definition()).extend(Program.from_statements(clauses))
