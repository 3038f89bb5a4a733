"""Reading a gold answer, whose kind says what to look for in a response."""

import re
from dataclasses import replace
from typing import NamedTuple

from groundo.arithmetic import canonicalize
from groundo.evals.grading.answers.algebra import Refused, number, variables
from groundo.evals.grading.answers.amounts import Amounts, whole_number
from groundo.evals.grading.answers.final import has_dollar_sign
from groundo.evals.grading.answers.kinds import Amount, Answer, Choice, Equation, Several, Words
from groundo.evals.grading.answers.markers import marked_text
from groundo.evals.grading.answers.markup import undress
from groundo.evals.grading.answers.mentions import (
    Choices,
    Finder,
    Phrases,
    Structures,
)
from groundo.evals.grading.answers.structures import VARIABLES, folded, read_answer

_MAX_LENGTH = 2500
_CHOICE = re.compile(r"([A-J])[.)]?|\(([A-Ja-j])\)(?: (?![-+*/^=]).*)?|([A-J])(?:\) |\. (?=\d)).*")
_MISSING = re.compile(r"nan|null|<NA>|#?N/A|#[A-Z/0]+[!?]", re.IGNORECASE)
_NUMBERS = Amounts(VARIABLES, symbolic=False)


class Gold(NamedTuple):
    """A gold `answer`, and its `words` unless it is a plain number."""

    answer: Answer
    words: Words | None = None


def read_gold(gold: object) -> Gold:
    """The answer that a gold is, or marks. `TypeError` or `ValueError` says that it has none."""
    if not isinstance(gold, str):
        return Gold(Amount(number(canonicalize(gold))))
    if (whole := whole_number(gold)) and whole.answer:
        return Gold(whole.answer)
    start, end = marked_text(gold) or (0, len(gold))
    if end - start > _MAX_LENGTH:
        raise ValueError(f"the gold has over {_MAX_LENGTH} characters, and marks no answer")
    plain = undress(gold, start, end)
    text = plain.text.strip()
    if gold.count("\\boxed", start, end) > 1:
        text = re.sub(r"\}\s*\{", "},{", text)
    elif gold.startswith(("\\boxed", "\\fbox"), start):
        text = text[1:].removesuffix("}").strip()
    if _MISSING.fullmatch(text):
        raise ValueError(f"the gold answer is missing: its place has {text}")
    if not text:
        raise ValueError("the gold answer is empty")
    answer = _answer(text)
    if not isinstance(answer, Amount):
        return Gold(answer, folded(text))
    if has_dollar_sign(gold, plain.origins[plain.text.index(text[0])]):
        answer = replace(answer, unit=f"$ {answer.unit}")
    return Gold(answer, None if re.fullmatch(r"[-\d.,/]+", text) else folded(text))


def _answer(text: str) -> Answer:
    if choice := _CHOICE.fullmatch(text):
        return Choice(choice[choice.lastindex or 0].upper())
    try:
        answer = read_answer(text)
    except Refused:
        return folded(text)
    items = answer.items if isinstance(answer, Several) else (answer,)
    if any(isinstance(item, Words) or getattr(item, "unit", "") for item in items):
        spelled = _NUMBERS.whole(text)  # "twelve", "2.5 million", "2 hours 30 minutes"
        if spelled and spelled.answer and not spelled.refusal:
            return spelled.answer if text[: spelled.start].lower() in ("", "about ") else answer
    return answer


def finder_for(gold: Answer) -> Finder:
    """What looks for an answer of the gold's kind. It never looks for the gold's own value."""
    match gold:
        case Amount(value) if value.rational:
            return _NUMBERS
        case Equation(right=Amount(value), name=name) if name and not variables(value):
            return finder_for(gold.right)
        case Amount(value):
            names = " ".join(variables(value)) + " i" * ("I" in str(value.exact))
            letters = re.findall(r"(?<![a-z])[A-Za-z](?![a-z])", names)
            return Amounts(VARIABLES.union(letters), symbolic=bool(names))
        case Choice():
            return Choices()
        case Words(text) if re.fullmatch(r"[\w'’-]+", text):
            return Phrases()
    return Structures()
