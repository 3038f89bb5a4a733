"""What one reading comes to: a value with its derivation, or what stands in the way."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from groundo.arithmetic.equations import Solved, solve_equations, unknowns
from groundo.relations import Firewall
from groundo.relations.terms import Term, exact
from groundo.solver.admission import Admission, admit
from groundo.solver.descriptions import describe, phrase_span, quoted
from groundo.solver.diagnosis import missing, unaccounted
from groundo.solver.expressions import decimal
from groundo.solver.findings import REASONS, TraceEvent, event
from groundo.solver.story import Story
from groundo.solver.system import LAST_TIER, Statement, System

ROUNDED = "rounded"
"""The variable for the answer, where that is the question's value made whole."""


@dataclass(frozen=True)
class Derivation:
    """The `statements` from which `goal` follows, and the value of each of their variables."""

    story: Story
    events: tuple[TraceEvent, ...]
    goal: str = ""
    statements: tuple[Statement, ...] = ()
    values: Mapping[str, Fraction] = field(default_factory=dict)
    amounts: Mapping[str, Term] = field(default_factory=dict)
    admitted: Mapping[Term, Admission] = field(default_factory=dict)

    @property
    def reasons(self) -> set[str]:
        """The reasons for refusal that its events give."""
        return {found.outcome for found in self.events} & set(REASONS)

    @property
    def answer(self) -> Fraction | None:
        """The value asked for, if nothing blocks it."""
        return None if self.reasons else self.values[self.goal]


def derive(story: Story, firewall: Firewall) -> Derivation:
    """Apply the laws to an elaborated story that asks one question, and account for all of it."""
    ((question,),) = story.session.rows("question", None)
    system = System(story)
    goal = system.variable(question)
    statements, solved = _solve(system, goal)
    if goal not in solved.values or story.session.rows("doubt", question, question, "unit"):
        return Derivation(story, tuple(missing(story, question, system, solved)))

    used = [statements[index] for index in sorted(solved.support[goal])]
    names = {name for statement in used for name in unknowns(statement.equation)}
    values = {name: value for name, value in solved.values.items() if name in names}
    amounts = {name: system.amounts[name] for name in sorted(names)}
    marks = [(amount, "used", "yes") for amount in amounts.values()]
    story = story.knowing([*marks, (question, "comes-to", exact(values[goal]))])
    if rounding := _rounding(story, question, goal, used, values[goal]):
        used.append(rounding)
        values[ROUNDED] = solve_equations([s.equation for s in used]).values[ROUNDED]
        amounts[ROUNDED] = question

    admitted = {a: found for a in amounts.values() if (found := admit(story, a, firewall))}
    events = (
        *_conflicts(story, statements, solved, names),
        *_impossibilities(story, system, solved, names, exempt=goal if rounding else None),
        *unaccounted(story),
        *_rejections(story, admitted),
    )
    goal = ROUNDED if rounding else goal
    return Derivation(story, events, goal, tuple(used), values, amounts, admitted)


def _solve(system: System, goal: str) -> tuple[list[Statement], Solved]:
    """Solve with as few of the last resorts as will do."""
    statements: list[Statement] = []
    solved = Solved()
    for tier in range(LAST_TIER + 1):
        if more := [statement for statement in system.statements if statement.tier == tier]:
            statements += more
            solved = solve_equations([statement.equation for statement in statements])
        if goal in solved.values:
            break
    return statements, solved


def _rounding(
    story: Story, question: Term, goal: str, used: list[Statement], value: Fraction
) -> Statement | None:
    if value.denominator == 1 or not any(s.law == "rate" for s in used):
        return None
    directions = story.session.rows("rounding", question, None)
    return (
        Statement("rounding", question, ROUNDED, (directions[0][1], goal)) if directions else None
    )


def _conflicts(
    story: Story, statements: list[Statement], solved: Solved, used: set[str]
) -> Iterator[TraceEvent]:
    for conflict in solved.conflicts:
        clashing = [statements[index] for index in sorted(conflict)]
        matters = any(name in used for s in clashing for name in unknowns(s.equation))
        givens = [quoted(story, s.subject) for s in clashing if s.law == "given"]
        yield event(
            "decision",
            "inconsistent" if matters else "warning",
            f"These cannot all be true: {', '.join(givens)}.",
            phrase_span(story, clashing[-1].subject),
        )


def _impossibilities(
    story: Story, system: System, solved: Solved, used: set[str], exempt: str | None
) -> Iterator[TraceEvent]:
    for name, value in solved.values.items():
        amount = system.amounts[name]
        split = value.denominator > 1 and name != exempt
        void = value == 0 and story.the(amount, "count") in ("compared", "standard")
        if value < 0 or void or (split and story.session.rows("whole-number", amount)):
            yield event(
                "decision",
                "inconsistent" if name in used else "warning",
                f"The number of {describe(story, amount)} would be {decimal(value)}.",
                phrase_span(story, amount),
            )


def _rejections(story: Story, admitted: Mapping[Term, Admission]) -> Iterator[TraceEvent]:
    for amount, admission in admitted.items():
        if checks := ", ".join(admission.violations):
            yield event(
                "firewall",
                "unread",
                f"The claim about {quoted(story, amount)} is not grounded in the text ({checks}).",
                phrase_span(story, amount),
                construction=f"firewall {checks}",
            )
