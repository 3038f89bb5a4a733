"""Whether a free-text response gives the gold answer."""

import re
import string
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from groundo.arithmetic import canonicalize
from groundo.display import Highlight, Line, Mark, Section, Tone, View, Viewable
from groundo.evals.grading.answers.algebra import Value, number, same
from groundo.evals.grading.answers.locate import (
    Final,
    find_final,
    has_marker,
    marked_text,
    read_whole,
)
from groundo.evals.grading.answers.markup import Span, undress
from groundo.evals.grading.answers.mentions import Mention, whole_number

#: Letters that are variables wherever they stand. Others are units, unless the gold has them.
_VARIABLES = frozenset("xyzn")
_WITH_UNIT = re.compile(
    r"[-−]?[\d.,/]+(?: [A-Za-z]+|[gmslL]|[kcm][gmlL])(?:/[a-z]+|\^\{?[23]\}?)?\.?"
)
_MAX_PLACES = 1000

_REASONS = {
    "equal": "it equals the gold answer",
    "rounded": "it equals the gold answer when both are rounded",
    "different": "it differs from the gold answer",
    "no_answer": "the response gives no answer",
    "hedged": "the response does not commit to one value",
    "unreadable": "it is not a number or a simple formula",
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
    two rational values also match if they round alike to that many decimal places.

    >>> grade_answer("3/4", "Half of 3/2 is what remains, so the answer is **0.75** kg.")
    AnswerGrade(equal=True, extracted='0.75', span=(48, 52), reason='equal', marker='answer is')
    """
    if not isinstance(response, str):
        raise TypeError(f"the response must be a str, not {type(response).__name__}")
    if places is not None and (type(places) is not int or not 0 <= places <= _MAX_PLACES):
        raise ValueError(f"places must be a whole number from 0 to {_MAX_PLACES}, not {places!r}")
    wanted = _read_gold(gold)
    if isinstance(wanted, str):
        final = marked_text(response)
        alike = final is not None and _folded(final.text) == _folded(wanted)
        return _verdict(response, final, "equal" if alike else "different")
    letters = _letters(wanted)
    final = find_final(response, _VARIABLES | letters, bool(letters))
    if final is None or final.fault or final.mention is None:
        return _verdict(response, final, (final and final.fault) or "unreadable")
    return _verdict(response, final, _compare(wanted, final.mention, places))


def _verdict(response: str, final: Final | None, reason: str) -> AnswerGrade:
    if final is None:
        return AnswerGrade(False, None, None, "no_answer")
    extracted = response[final.span[0] : final.span[1]]
    return AnswerGrade(reason in ("equal", "rounded"), extracted, final.span, reason, final.marker)


def _read_gold(gold: object) -> Mention | str:
    """The gold's value, or its text if it is not one value: "(2, 3)", "Tuesday"."""
    if not isinstance(gold, str):
        return Mention(0, 0, number(canonicalize(gold)))
    if whole := whole_number(gold):
        return whole
    marked = marked_text(gold) if has_marker(gold) else None
    plain = undress(gold, *(marked.span if marked else (0, len(gold))))
    text = plain.text.strip()
    if not text:
        raise ValueError("the gold answer is empty")
    if whole := whole_number(text):
        return whole
    words = _WITH_UNIT.fullmatch(text) or re.search(r"(?<![\\\w])(?!sqrt)[A-Za-z]{4}", text)
    variables = _VARIABLES if words or text.isalpha() else frozenset(string.ascii_letters)
    final = read_whole(plain, variables, not words, "gold")
    return final.mention if final and final.mention and not final.fault else text


def _letters(mention: Mention) -> frozenset[str]:
    exact = mention.value.exact if mention.value else None
    return frozenset(symbol.name for symbol in getattr(exact, "free_symbols", ()))


def _folded(text: str) -> str:
    text = re.sub(r"\\[dt]frac", r"\\frac", "".join(text.split()).casefold()).rstrip(".")
    return text[1] if re.fullmatch(r"\([a-z]\)", text) else text  # the choice "(B)"


def _compare(gold: Mention, given: Mention, places: int | None) -> str:
    if gold.value is None or given.value is None:
        return "unreadable"
    pairs = [(gold.value, given.value)]
    if gold.percent != given.percent:  # a bare number may be the count of percent
        pairs.append((_in_percent(gold, gold.value), _in_percent(given, given.value)))
    elif gold.percent:  # percentages are rounded as they are written
        pairs = [(_in_percent(gold, gold.value), _in_percent(given, given.value))]
    if any(same(*pair) for pair in pairs):
        return "equal"
    if places is not None and any(_round_alike(*pair, places) for pair in pairs):
        return "rounded"
    return "different"


def _in_percent(mention: Mention, value: Value) -> Value:
    return Value(value.exact * 100, value.bits, value.terms) if mention.percent else value


def _round_alike(left: Value, right: Value, places: int) -> bool:
    """Halves round away from zero, as they do at school."""
    if not (left.rational and right.rational):
        return False
    rounded = {
        (-1 if value.exact < 0 else 1) * int(abs(value.exact) * 10**places + Fraction(1, 2))
        for value in (left, right)
    }
    return len(rounded) == 1
