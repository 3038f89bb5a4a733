"""Error productions on the workbench: the user's own beside the built-in ones."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any

from groundo.relations import Program
from groundo.relations.clauses import Clause, Statement, parse_statement
from groundo.relations.explain import Detail, Explanation
from groundo.relations.sexp import Form
from groundo.relations.terms import Features, Term, is_ground, leaves

if TYPE_CHECKING:
    from groundo.grammar.correction import Corrector


def program_of(forms: list[Form]) -> Program:
    """A file's forms, among which an error production may be in its one-line form."""
    if any(type(form.term) is str for form in forms):
        from groundo.grammar.correction.reader import rule_forms

        forms = list(rule_forms(forms))
    return Program.from_statements(map(parse_statement, forms))


def correction_rules(own: Program) -> list[Statement]:
    """The user's error productions, and every clause that they mention, directly or not."""
    clauses = [statement for statement in own.statements if isinstance(statement, Clause)]
    found = [c for c in clauses if c.head[0] == "rule" and type(c.head[-1]) is Features]
    while found:
        names = {"pattern", *leaves(tuple(clause.form.term for clause in found), str)}
        wider = [
            clause for clause in clauses if clause in found or clause.head[0] in names - {"rule"}
        ]
        if len(wider) == len(found):
            break
        found = wider
    return list(found)


def corrector_for(own: Program, ignored: Collection[str]) -> Corrector:
    from groundo.grammar.correction import Corrector

    return Corrector(rules=[Program.from_statements(correction_rules(own))], ignore=ignored)


def correction_goal(corrector: Callable[[], Corrector]) -> Callable[[Term, Term, Term], Any]:
    """`correctiono`, over just the rules that a corrector uses."""

    def construct(wrong: Term, right: Term, name: Term) -> Any:
        from groundo.grammar.correction.goals import correction_among

        return correction_among(corrector().rules, wrong, right, name)

    return construct


def correction_detail(corrector: Callable[[], Corrector]) -> Detail:
    """How `why` and `why-not` look inside `correction`: by the parts of its rules."""

    def detail(args: tuple[Term, ...], holds: bool) -> list[Explanation]:
        from groundo.grammar.correction.goals import explanations

        wrong, _, rule = args
        if not is_ground(wrong):
            return [Explanation("no wrong sentence gives this", False, "name one to see why not")]
        return list(explanations(corrector().rules, wrong, rule))

    return detail
