"""The values that a stretch of undressed text mentions: numbers, and formulas made of them."""

import re
from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from groundo.arithmetic import canonicalize_scalar_surface
from groundo.arithmetic.numbers import read_numerals
from groundo.evals.grading.answers.algebra import Value, number
from groundo.evals.grading.answers.formula import read_formula

# Where a formula may start: not inside a word or a numeral.
_START = re.compile(
    r"(?<![\w.\\])(?:\d|\.\d|[¼-¾⅐-⅞]|[A-Za-z]{1,3}\b|sqrt)|[(π√]|\\(?:[dtc]?frac|sqrt|pi)"
    r"|(?<![\w)%])[-−](?=\S)|\{"
)
_OPERATOR = re.compile(r"[-−–+*×·⋅/÷^\\(){}π√²³]|\d ?(?:[a-z]\b|[xyzn]{2}|pi\b)|sqrt")


class Mention(NamedTuple):
    """A value at ``text[start:end]``. With no `value`, `refusal` says why it has none."""

    start: int
    end: int
    value: Value | None
    percent: bool = False
    refusal: str = ""


def mentions(text: str, variables: Collection[str], lone_variables: bool) -> list[Mention]:
    """The mentions of a text, in order. Of two that overlap, the earlier and longer wins.

    A variable on its own is a value only if `lone_variables` is set.
    """
    if whole := whole_number(text):
        return [whole]
    found = _numbers(text)
    if lone_variables or _OPERATOR.search(text):
        found += _formulas(text, variables, lone_variables)
    kept: list[Mention] = []
    for mention in sorted(found, key=lambda m: (m.start, -m.end, m.refusal == "unreadable")):
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention)
    return kept


def whole_number(text: str) -> Mention | None:
    """The mention of a text that is a short run of digits and nothing else, as most golds are."""
    plain = text.isdecimal() and len(text) < 100
    return Mention(0, len(text), number(Fraction(int(text)))) if plain else None


def _numbers(text: str) -> list[Mention]:
    lexemes, unsafe_numerals = read_numerals(text)
    found = [
        Mention(*lexeme.source_span, number(lexeme.canonical), lexeme.surface_kind == "percent")
        for lexeme in lexemes
        if lexeme.surface_kind not in ("ordinal", "multiplier")
    ]
    for unsafe in unsafe_numerals:
        year = canonicalize_scalar_surface(unsafe.source_surface)
        if unsafe.reason == "date" and year:
            found.append(Mention(*unsafe.source_span, number(year)))
        elif unsafe.reason not in ("identifier", "indefinite"):
            reason = "too_large" if unsafe.reason == "too_long" else "unreadable"
            found.append(Mention(*unsafe.source_span, None, refusal=reason))
    return found or [  # "The answer is 3rd"
        Mention(*lexeme.source_span, number(lexeme.canonical)) for lexeme in lexemes
    ]


def _formulas(text: str, variables: Collection[str], lone_variables: bool) -> list[Mention]:
    found = []
    place = 0
    while start := _START.search(text, place):
        place = start.start() + 1
        formula = read_formula(text, start.start(), variables)
        if formula is None:
            continue
        written, place = text[start.start() : formula.end], formula.end
        if formula.value is None:  # what is left of a refused formula mentions nothing else
            found.append(
                Mention(start.start(), _end_of_run(text, place), None, False, formula.refusal)
            )
            place = found[-1].end
        elif written.isalpha() and written != "π" and not lone_variables:
            continue
        elif not written.isdecimal():
            percent = written.endswith("%") and written.count("%") == 1
            found.append(Mention(start.start(), formula.end, formula.value, percent))
    return found


def _end_of_run(text: str, place: int) -> int:
    rest = re.compile(r"[^\s=]*").match(text, place)
    return rest.end() if rest else place
