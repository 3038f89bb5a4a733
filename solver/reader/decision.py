"""The decision: answer a question only if all the stories that the kernel accepts agree."""

from __future__ import annotations

import re
from collections.abc import Sequence

from groundo.arithmetic.equations import TooLarge
from groundo.relations import BudgetExceeded, RuleError
from groundo.solver.findings import TraceEvent, event
from groundo.solver.limits import MOST_QUESTIONS, Limits, OverLimit
from groundo.solver.page import Page, option_for, read_page
from groundo.solver.reader import diagnosis
from groundo.solver.reader.attempts import Attempt, Obstacle, attempts
from groundo.solver.reader.questions import Question, Sentence, questions, sentences_of
from groundo.solver.reader.rulebook import Rulebook
from groundo.solver.reader.telling import tell_so_far
from groundo.solver.solution import Solution

MOST_DIGITS = 1000
_NUMERAL = re.compile(r"(?:\d[,.]?)+")


def decide(text: str, rules: Rulebook, limits: Limits) -> Solution:
    """A solution for each question of a text."""
    try:
        page, sentences, asked = read_questions(text, rules, limits)
        if not asked:
            return Solution.of(text, "", None, diagnosis.no_question(text, sentences))
        return Solution.of_parts(text, [_answer(text, page, q, rules, limits) for q in asked])
    except (OverLimit, TooLarge) as error:
        message = f"{str(error).rstrip('.')}."
    except BudgetExceeded:
        message = f"Reading the problem takes more than {limits.steps} steps."
    except RuleError as error:
        message = f"The rules cannot be run on this problem: {str(error).splitlines()[0]}"
    return Solution.of(text, "", None, [event("limits", "limit", message, None)])


def read_questions(
    text: str, rules: Rulebook, limits: Limits
) -> tuple[Page, list[Sentence], list[Question]]:
    """The page of a text, the meanings of its sentences, and what it asks."""
    if len(text) > limits.characters:
        raise OverLimit(f"The problem has more than {limits.characters} characters.")
    if any(sum(map(str.isdecimal, digits)) > MOST_DIGITS for digits in _NUMERAL.findall(text)):
        raise OverLimit(f"A number has more than {MOST_DIGITS} digits.")
    page = read_page(text)
    sentences = sentences_of(text, page, rules, limits)
    if sum(len(sentence[0].saying("ask")) for sentence in sentences) > MOST_QUESTIONS:
        raise OverLimit(f"The problem asks more than {MOST_QUESTIONS} questions.")
    return page, sentences, list(questions(page, sentences))


def weigh(
    text: str, page: Page, question: Question, rules: Rulebook, limits: Limits
) -> tuple[Attempt, list[TraceEvent]]:
    """The reading that answers a question, or else the first; and the doubts that others raise."""
    tried = attempts(text, page, question, rules, limits)
    if question.carried:
        carried = attempts(text, page, question.carried, rules, limits)
        if any(not attempt.obstacle for attempt in carried):
            tried = [*carried, *(attempt for attempt in tried if not attempt.obstacle)]
    best = next((attempt for attempt in tried if not attempt.obstacle), tried[0])
    return best, _doubts(text, tried)


def _answer(text: str, page: Page, question: Question, rules: Rulebook, limits: Limits) -> Solution:
    best, trace = weigh(text, page, question, rules, limits)
    trace = [*diagnosis.antecedents(text, best, settled=not (trace or best.obstacle)), *trace]
    if best.obstacle not in (None, Obstacle.REJECTED):
        story = tell_so_far(text, best.reading, best.derivation, rules.kernel)
        trace += diagnosis.obstacles(text, best)
        return Solution.of(text, story, None, trace, label=question.label)
    trace += diagnosis.warnings(text, best)
    in_percent = best.derivation.units.get(best.derivation.goal) == ("percent",)
    option = (
        None if best.answer is None else option_for(text, page, best.answer, in_percent=in_percent)
    )
    return Solution.of(text, best.story, best.judgement, trace, option=option, label=question.label)


def _doubts(text: str, tried: Sequence[Attempt]) -> list[TraceEvent]:
    """Why the readings that answer do not settle it: they disagree, or another was never tested."""
    answers = {attempt.answer: attempt for attempt in reversed(tried) if not attempt.obstacle}
    untested = [
        attempt
        for attempt in tried
        if attempt.obstacle not in (None, Obstacle.REJECTED)
        and attempt.reading.meanings == tried[0].reading.meanings
    ]
    if len(answers) > 1 or (answers and untested):
        return list(diagnosis.disagreement(text, [*reversed(answers.values()), *untested]))
    return []
