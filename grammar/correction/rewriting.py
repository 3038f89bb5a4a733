"""Running `rewriting.rules`, which says what an error production means, on forests and trees."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from groundo.grammar.correction.charts import Chart, ForestChart, TreeChart
from groundo.grammar.correction.draft import Lattice
from groundo.grammar.correction.forest import Forest
from groundo.grammar.correction.matching import Finding
from groundo.grammar.correction.patterns import Pattern, parse_pattern
from groundo.grammar.correction.rule import Rule
from groundo.relations.clauses import parse_statement
from groundo.relations.program import Program
from groundo.relations.session import Session
from groundo.relations.terms import Term, Var

ANSWER = ("rewrites", *map(Var, ("from", "to", "result", "vars", "trails")))


@cache
def definition() -> Program:
    """The relation `rewrites`, without any rule."""
    return Program.from_files(Path(__file__).with_name("rewriting.rules"))


def related(rules: Iterable[Rule], lattice: Lattice, forest: Forest) -> Iterator[Finding]:
    """Each stretch of a forest that a rule rewrites. `matching.findings` is its fast equal."""
    for rule in rules:
        chart = ForestChart(forest, lattice.edges, rule)
        for answer in session_on(chart, rule).query(ANSWER):
            left, own, right = answer["trails"]
            bindings = dict(zip(rule.shared, answer["vars"], strict=True))
            beside = chart.arcs(left + right), chart.phrases(left + right)
            yield Finding(rule, chart.arcs(own), *beside, bindings, answer["result"])


def rewritten(rule: Rule, tree: Term) -> Iterator[Term]:
    """Each tree that results from rewriting one row of sisters, from the top down."""
    chart = TreeChart(tree)
    answers = sorted(session_on(chart, rule).query(ANSWER), key=lambda answer: answer["from"])
    yield from dict.fromkeys(chart.with_row(a["from"], a["to"], a["result"]) for a in answers)


def session_on(chart: Chart, rule: Rule) -> Session:
    """A session in which `rewrites` is that of this rule and this chart."""
    return _program(rule, rule.program, isinstance(chart, TreeChart)).session(chart.facts)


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
