"""The numbers and formulas that a stretch of undressed text mentions, with their units."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from groundo.arithmetic import canonicalize_scalar_surface
from groundo.arithmetic.number_words import MULTIPLIERS, ORDINALS, PLURAL_SCALES, SCALES, SMALL
from groundo.arithmetic.numbers import read_numerals
from groundo.arithmetic.reading.cues import CUES, MONTHS
from groundo.evals.grading.answers import algebra, units
from groundo.evals.grading.answers.algebra import number
from groundo.evals.grading.answers.formula import GREEK, read_formula
from groundo.evals.grading.answers.kinds import Amount
from groundo.evals.grading.answers.mentions import Mention

# Where a formula may start: not inside a word or a numeral.
_START = re.compile(
    r"(?<![\w.\\])(?:\d|\.\d|[¼-¾⅐-⅞]|[A-Za-z]{1,3}(?:\b|_)|sqrt|(?:square|cube) root)|[(π√∛|{]"
    rf"|\\(?:[dtc]?(?:frac|binom)|sqrt|pi|ln|log|exp|arc|sin|cos|tan|cot|sec|csc|{GREEK})"
    r"|(?<![\w)%])[-−](?=\S)"
)
_OPERATOR = re.compile(
    r"[-−–+*×·⋅/÷^\\(){}|π√∛²³!¡…\u0305]|\.\.\.|sqrt|root of|\b(?:sin|cos|ln)\b"
    r"|\d ?(?:[a-zα-ω]\b|[xyzn]{2}|(?:pi|times|plus|minus|\w+ed|to the|re\w+ing)\b)"
)
_UNIT = re.compile(
    r"[ \t-]{0,3}(?:[^\W\d_]|[°¢€£¥₹])(?:[^\W\d_]|[ /°]|\^\{?[23]\}?|(?<=sq)\.){0,40}"
)
_LONE = re.compile(
    r"(?:[A-Za-z ]*(?:\b(?:is|are|has|have|needs) |= ?))"
    r"((?:0|[1-9]\d{0,8}|[1-9]\d{0,2}(?:,\d{3}){1,2})(?:\.\d\d?)?)"
    r"(?: (?![a-z]+(?:ed|ing)\b|[xyzn]{2})(?P<next>[a-z]{2,})"
    r"(?:(?:[ ,'’]++|/(?=[a-z]{3}))[A-Za-z]++)*+)?\.?\s*"
)
#: Words that are a number anywhere, and those that are part of one only next to a numeral.
_NUMERIC = {*SMALL, *SCALES, *PLURAL_SCALES, *ORDINALS, *MULTIPLIERS, *(f"{w}s" for w in ORDINALS)}
_NUMERIC |= {"half", "halves", "quarter", "quarters", "pi", "sqrt", "root", "sin", "cos", "ln"}
_NUMERIC |= {*CUES["percent"], "cent", "power"}
_JOINING = {*MONTHS, "point", "am", "pm", "over", "out"}
_LETTERS = re.compile(r"(?:the (?:first|second|third) (?!of|power))?([a-z]+)")
_STRAY_LETTER = re.compile(r"[^\W\d_²³](?![\w'’])")
_JOINT = re.compile(r" ?([A-Za-z]+)\.?,? (?:and )?")


_ONLY_UNITS = re.compile(
    r"(?:[^\W\d_]|[\s.,:/'’\"€£¥₹¢°{}-]|\\[{}]|\(\D+\)|(?<=[a-z])\^\{?[23]|[²³])*"
)


@dataclass(frozen=True)
class Amounts:
    """Finds numbers, and formulas in `variables`. One alone is a value only if `symbolic`."""

    variables: Collection[str]
    symbolic: bool

    def mentions(self, text: str, prose: bool = True) -> list[Mention]:
        """Of two mentions that overlap, the earlier and longer wins."""
        if whole := whole_number(text) or (not self.symbolic and _lone_numeral(text)):
            return [whole]
        found = _numbers(text)
        if self.symbolic or _OPERATOR.search(text):
            found += self._formulas(text, prose)
            found.sort(key=lambda m: (m.start, -m.end, m.refusal == "unreadable"))
        kept: list[Mention] = []
        for mention in found:
            exponent = mention.start > 1 and re.match(r"[a-z]\^", text[mention.start - 2 :][:2])
            if (kept and mention.start < kept[-1].end) or exponent:
                continue
            mention = _with_unit(text, mention)
            if kept and (compound := _compound(text, kept[-1], mention)):
                kept[-1] = compound
            else:
                kept.append(mention)
        return kept

    def whole(self, text: str) -> Mention | None:
        """The last side of an equation, with nothing but words around it."""
        if whole := whole_number(text):
            return whole
        exact = text.rpartition("≈")[0]
        if re.search(r"\d|\\", exact.rpartition("=")[2]):
            text = exact
        side = max(text.rfind("="), text.rfind("≈")) + 1
        found = self.mentions(text, prose=False)
        last = [mention for mention in found if mention.start >= side]
        if not last:
            return None
        first = last[0]
        rest = text[side : first.start] + " " + text[first.end :]
        if len(last) > 1 or re.search(r"\b(?:or|and)\b|[,;]", text[:side]):
            offered = {mention.answer for mention in (found if side else last)}
            if len(offered) > 1:
                return first._replace(refusal=first.refusal or "hedged")
        elif not _ONLY_UNITS.fullmatch(rest) or _is_stray(text[first.end :].lstrip()):
            bound = re.search("[<>≤≥≠±]", rest)
            return first._replace(refusal=first.refusal or ("hedged" if bound else "unreadable"))
        return first

    def _formulas(self, text: str, prose: bool) -> list[Mention]:
        found = []
        place = 0
        while start := _START.search(text, place):
            place = start.start() + 1
            formula = read_formula(text, start.start(), self.variables, prose)
            if formula is None:
                continue
            written, place = text[start.start() : formula.end], formula.end
            if formula.value is None:  # what is left of a refused formula mentions nothing else
                place += len(re.split(r"[\s=]", text[place:], maxsplit=1)[0])
                found.append(Mention(start.start(), place, None, formula.refusal))
            elif written.isalpha() and written != "π" and not self.symbolic:
                continue
            elif not written.isdecimal():
                percent = written.endswith("%") and written.count("%") == 1
                found.append(Mention(start.start(), formula.end, Amount(formula.value, percent)))
        return found


def whole_number(text: str) -> Mention | None:
    """The mention of a text that is a short run of digits and nothing else, as most golds are."""
    plain = text.isdecimal() and len(text) < 100
    return Mention(0, len(text), Amount(_digits(text))) if plain else None


def _lone_numeral(text: str) -> Mention | None:
    """A short cut for the usual ending: digits among words that cannot change them."""
    match = _LONE.fullmatch(text)
    if not match or match["next"] in _JOINING:
        return None
    if not _NUMERIC.isdisjoint(_LETTERS.findall(text.lower())):
        return None
    return Mention(*match.span(1), Amount(_digits(match[1]), False, unit_at(text, match.end(1))))


@lru_cache(maxsize=1024)
def _digits(numeral: str) -> algebra.Value:
    plain = numeral.replace(",", "")
    return number(Fraction(plain) if "." in plain else Fraction(int(plain)))


def unit_at(text: str, place: int) -> str:
    """The words at a place, which may open with a unit."""
    match = _UNIT.match(text, place)
    return match[0].strip() if match else ""


def _numbers(text: str) -> list[Mention]:
    lexemes, unsafe_numerals = read_numerals(text)
    found = [
        Mention(*each.source_span, Amount(number(each.canonical), each.surface_kind == "percent"))
        for each in lexemes
        if each.surface_kind not in ("ordinal", "multiplier")
    ]
    for unsafe in unsafe_numerals:
        year = canonicalize_scalar_surface(unsafe.source_surface)
        if unsafe.reason == "date" and year:
            found.append(Mention(*unsafe.source_span, Amount(number(year))))
        elif unsafe.reason not in ("identifier", "indefinite"):
            reason = "too_large" if unsafe.reason == "too_long" else "unreadable"
            found.append(Mention(*unsafe.source_span, None, reason))
    return sorted(found, key=lambda mention: mention.start) or [  # "The answer is 3rd"
        Mention(*lexeme.source_span, Amount(number(lexeme.canonical))) for lexeme in lexemes
    ]


def _is_stray(text: str) -> bool:
    """Whether a text opens with a letter that is no unit, like that of "5i" or "5k"."""
    return bool(_STRAY_LETTER.match(text)) and not units.meanings(text[0]) and text[:2] != "a "


def _with_unit(text: str, mention: Mention) -> Mention:
    start, end, amount, _ = mention
    if not isinstance(amount, Amount):
        return mention
    if _is_stray(text[end : end + 2]):
        return Mention(start, end + 1, None, "unreadable")
    unit = unit_at(text, end)
    if start and text[start - 1] in "€£¥₹":
        unit = f"{text[start - 1]} {unit}"
    return Mention(start, end, Amount(amount.value, amount.percent, unit)) if unit else mention


def _compound(text: str, large: Mention, small: Mention) -> Mention | None:
    """ "2 hours 30 minutes" is one amount, in hours."""
    joint = _JOINT.fullmatch(text, large.end, small.start)
    if not (joint and isinstance(large.answer, Amount) and isinstance(small.answer, Amount)):
        return None
    if not (units.meanings(joint[1]) and units.meanings(small.answer.unit)):
        return None
    factor = min(units.factors(joint[1], small.answer.unit), default=1)
    if factor >= 1 or not (large.answer.value.rational and small.answer.value.rational):
        return None
    part = small.answer.value.exact * factor
    if not 0 <= part < 1 or large.answer.value.exact < 0:
        return None
    total = algebra.add(large.answer.value, number(part))
    return Mention(large.start, small.end, replace(large.answer, value=total, unit=joint[1]))
