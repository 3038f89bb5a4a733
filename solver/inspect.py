"""A problem as relations, for those who want to query what the solver made of it."""

from __future__ import annotations

from groundo.arithmetic.equations import TooLarge
from groundo.relations import BudgetExceeded, RuleError
from groundo.solver.limits import OverLimit
from groundo.solver.reader.decision import read_questions, weigh
from groundo.solver.reader.links import text_facts
from groundo.solver.reader.meaning import Facts
from groundo.solver.reader.questions import Question
from groundo.solver.solving import Solver


def problem_facts(text: str, solver: Solver | None = None) -> Facts:
    """The predications of the reading that the solver settled on, or got furthest with.

    Give them to a session of `solver.rulebook.links` to query the links. With several questions,
    they are those of the first. A problem that is past a limit has none.

    >>> problem_facts("Ida has 9 pears. How many pears does Ida have?")["ask"]
    [(26, 17)]
    """
    solver = solver or Solver()
    rules = solver.rulebook
    try:
        page, sentences, asked = read_questions(text, rules, solver.limits)
        question = asked[0] if asked else Question(tuple(sentences))
        best, _ = weigh(text, page, question, rules, solver.limits)
    except (OverLimit, TooLarge, BudgetExceeded, RuleError):
        return {}
    currencies = rules.kernel.measures.currencies(rules.kernel.words.passage(text).words)
    unit = question.wanted_unit(rules.kernel.measures, currencies)
    facts = text_facts(best.reading.meanings, currencies, unit)
    return {**facts, "chosen": list(best.reading.choices), **best.derivation.facts}
