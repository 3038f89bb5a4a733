"""A problem as relations, for those who want to query what the solver made of it."""

from __future__ import annotations

from groundo.relations import Features
from groundo.relations.terms import Term
from groundo.solver.admission import candidates
from groundo.solver.decision import decide
from groundo.solver.solving import Solver


def problem_facts(text: str, solver: Solver | None = None) -> dict[str, list[tuple[Term, ...]]]:
    """The rows of the reading that the solver settled on, or got furthest with.

    `(the ID ATTRIBUTE VALUE)` is what the laws reason from: give it to a session of
    `solver.rulebook.story` to query them. `(candidate ID TERM VIOLATIONS)` is each claim put to the
    firewall, and `(equation LAW SUBJECT EXPRESSION ASSUMPTIONS)` what the laws conclude.

    >>> problem_facts("Ida has 9 pears. How many pears does Ida have?")["equation"]
    [('part-whole', 26, ('sum', (('q', 10),)), ())]
    """
    solver = solver or Solver()
    story = decide(text, solver.rulebook, solver.limits).story
    if story is None:
        return {"the": [], "candidate": [], "equation": []}
    terms = [
        (owner, ("candidate", Features(claim, source=text)))
        for owner, name, _ in story.facts
        if name == "count"
        for claim in candidates(story, owner)
    ]
    firewall = solver.rulebook.firewall
    return {
        "the": list(story.facts),
        "candidate": [(owner, term, firewall.violations(term)) for owner, term in terms],
        "equation": story.session.rows("equation", None, None, None, None),
    }
