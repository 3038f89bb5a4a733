"""Whether a free-text response gives the gold answer."""

from dataclasses import dataclass
from typing import Any

from groundo.display import Highlight, Line, Mark, Section, Tone, View, Viewable
from groundo.evals.grading.answers.algebra import Refused
from groundo.evals.grading.answers.compare import same
from groundo.evals.grading.answers.final import Final
from groundo.evals.grading.answers.gold import Gold, finder_for, read_gold
from groundo.evals.grading.answers.kinds import Answer, Equation
from groundo.evals.grading.answers.locate import find_final
from groundo.evals.grading.answers.markup import Span, spoken
from groundo.evals.grading.answers.mentions import Verbatim

_MAX_PLACES = 1000

_REASONS = {
    "equal": "it equals the gold answer",
    "rounded": "it equals the gold answer when both are rounded",
    "different": "it differs from the gold answer",
    "no_answer": "the response gives no answer",
    "hedged": "the response does not commit to one value",
    "unreadable": "it cannot be read whole",
    "undefined": "it has no value",
    "too_large": "it is too large to work out",
}


@dataclass(frozen=True)
class AnswerGrade(Viewable):
    """A verdict, and what it rests on. It is truthy if `equal`.

    `extracted` is ``response[start:end]`` for the `span`, and `marker` is how it was found.
    `reason` is "equal", "rounded", "different", "no_answer", "hedged", "unreadable", "undefined"
    or "too_large".
    """

    equal: bool
    extracted: str | None
    span: Span | None
    reason: str
    marker: str | None = None

    def __bool__(self) -> bool:
        return self.equal

    def to_json(self) -> dict[str, Any]:
        """The fields, as JSON values."""
        return vars(self) | {"span": self.span and list(self.span)}

    def view(self) -> View:
        """The verdict, for a person."""
        tone: Tone = "good" if self.equal else "bad"
        verdict = Line(_REASONS[self.reason], tone, "Right" if self.equal else "Wrong")
        if self.extracted is None:
            return verdict
        mark = Mark((0, len(self.extracted)), self.marker or "", tone)
        return Section([Highlight(self.extracted, [mark]), verdict])


def grade_answer(gold: object, response: str, *, places: int | None = None) -> AnswerGrade:
    """Find the final answer of `response`, and compare it exactly with `gold`.

    `gold` is a number, or text: an answer, or a worked solution that marks one. With `places`,
    two real values also match if they round alike to that many decimal places.

    >>> grade_answer("3/4", "Half of 3/2 is what remains, so the answer is **0.75** kg.")
    AnswerGrade(equal=True, extracted='0.75', span=(48, 52), reason='equal', marker='answer is')
    """
    if not isinstance(response, str):
        raise TypeError(f"the response must be a str, not {type(response).__name__}")
    if places is not None and (type(places) is not int or not 0 <= places <= _MAX_PLACES):
        raise ValueError(f"places must be a whole number from 0 to {_MAX_PLACES}, not {places!r}")
    wanted, text = gold if isinstance(gold, Gold) else read_gold(gold), spoken(response)
    final = find_final(text, finder_for(wanted.answer))
    reason = (final.fault or _compare(wanted.answer, final, places)) if final else "no_answer"
    if wanted.words and reason not in ("equal", "hedged"):
        # What cannot be read is still right if it is written just as the gold is.
        copy = find_final(text, Verbatim())
        if copy and not copy.fault and copy.mention.answer == wanted.words:
            final, reason = copy, "equal"
    if final is None:
        return AnswerGrade(False, None, None, reason)
    extracted = response[final.span[0] : final.span[1]]
    return AnswerGrade(reason in ("equal", "rounded"), extracted, final.span, reason, final.marker)


def _compare(gold: Answer, final: Final, places: int | None) -> str:
    given, twin = final.mention.answer, final.twin and final.twin.answer
    if given is None:
        return "unreadable"
    if isinstance(gold, Equation) and len(gold.name) == 1 and final.name not in ("", gold.name):
        return "different"
    try:
        if same(gold, given) or (twin and same(gold, twin)):
            return "equal"
        return "rounded" if places is not None and same(gold, given, places) else "different"
    except Refused as refusal:
        return str(refusal)
