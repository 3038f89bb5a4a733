"""A response's final answer, with what its own sentence says of it."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from groundo.evals.grading.answers import commitment
from groundo.evals.grading.answers.commitment import agree
from groundo.evals.grading.answers.kinds import Amount
from groundo.evals.grading.answers.markup import Plain, Span
from groundo.evals.grading.answers.mentions import Mention

NAMED = re.compile(r"\b([A-Za-z]) ?= ?$")
_RESTATED = re.compile(r"≈|(?<=[a-z]),? (?:or |\()$")
_DOLLAR = re.compile(r"(?:\\\$|(?<!\$)\$(?=[\d,.]+(?:[^$\n]*(?:\$\d|\n|\Z)))) ?")


class Final(NamedTuple):
    """A response's final answer, and where the text that follows it starts.

    `marker` is "####", "boxed", "answer is" or "last number". `fault` says why the answer cannot be
    right, whatever it is compared with. `name` is the x of "x = 5". `twin` is the other side of
    "2/3 ≈ 0.67" or "90 minutes, or 1.5 hours", which is the same answer.
    """

    marker: str
    span: Span
    mention: Mention
    fault: str = ""
    name: str = ""
    twin: Mention | None = None


def has_dollar_sign(response: str, start: int) -> bool:
    """Whether the value at `start` follows a dollar sign that opens no formula."""
    if "$" not in response[max(0, start - 2) : start]:
        return False
    starts = range(max(0, start - 3), start)
    signs = (_DOLLAR.match(response, at, start + 200) for at in starts)
    return any(sign and sign.end() == start for sign in signs)


def final_from(
    response: str, plain: Plain, text: str, found: list[Mention], chosen: int, marker: str
) -> Final:
    mention = found[chosen]
    span = plain.span(mention.start, mention.end)
    name = mention.start and NAMED.search(text[max(0, mention.start - 6) : mention.start])
    if isinstance(amount := mention.answer, Amount) and has_dollar_sign(response, span[0]):
        mention = mention._replace(answer=replace(amount, unit=f"$ {amount.unit}"))
    twins = (
        other
        for pair in pairwise(found[max(0, chosen - 1) : chosen + 2])
        if (joint := _RESTATED.search(text, pair[0].end, pair[1].start))
        and agree(*pair, roughly=joint[0] == "≈")
        for other in pair
        if other is not found[chosen]
    )
    fault = commitment.fault(text, found, chosen)
    return Final(marker, span, mention, fault, name[1] if name else "", next(twins, None))
