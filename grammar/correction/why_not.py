"""Why a rule did not fire: the first goal of `rewrites` that no stretch of the sentence passes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from groundo.grammar.correction.draft import Draft, Lattice
from groundo.grammar.correction.forest import Forest
from groundo.grammar.correction.rewriting import ForestChart
from groundo.grammar.correction.rule import Rule, definition
from groundo.grammar.correction.spacing import join
from groundo.relations.clauses import Clause
from groundo.relations.explain import Explanation, why_not
from groundo.relations.session import Answer
from groundo.relations.sexp import show
from groundo.relations.terms import Term, substitute


def steps(rule: Rule, draft: Draft) -> Iterator[Explanation]:
    """The parts of a rule that hold together somewhere in a sentence, then any that does not."""
    lattice = Lattice(draft, [])
    chart = ForestChart(Forest(lattice.arcs), lattice.edges, rule)
    session = rule.session_on(chart)
    clause = next(s for s in definition().statements if isinstance(s, Clause))
    goals = [goal.term for goal in clause.body]
    reached: Answer | None = None
    for count, goal in enumerate(goals, 1):
        answer = next(session.query(("and", *goals[:count])), None)
        if (part := _part(goal)) in ("pattern", *rule.contexts) or (part == "when" and rule.goals):
            written = rule.written(part)
            if answer is not None:
                words = join([arc.text for arc in chart.arcs(answer["own"])])
                yield Explanation(f":{part} {written}", True, f"at {show(words)}")
            elif part == "when" and reached is not None:
                yield replace(_constraint(rule, reached), goal=f":when {written}")
            else:
                reason = "it matches" if part.startswith("not-") else "nothing matches it"
                yield Explanation(f":{part} {written}", False, reason)
        if (reached := answer) is None:
            return


def _part(goal: Term) -> str:
    """The option of a rule that a goal of `rewrites` stands for, if any."""
    match goal:
        case ("side-matches", str(side), *_) | ("not", ("side-matches", str(side), *_)):
            return side
    return "when" if goal[0] == "rule-constraint" else ""


def _constraint(rule: Rule, match: Answer) -> Explanation:
    values = dict(zip(rule.matched, match["some"], strict=True))
    goal = substitute(("and", *rule.goals), rule.authors_names | values)
    failure = why_not(rule.program.session(), goal)
    parts = failure.children if failure.goal == "all of" else (failure,)
    return Explanation("", False, children=parts)
