"""Reading undressed text, whole, as one answer of any kind.

The text is split at its loosest separator outside all brackets: lists, then relations, unions and
ratios. What no separator splits is a bracketed thing, a formula, or else only words.
"""

import re
import string
from collections.abc import Sequence
from itertools import pairwise

from groundo.evals.grading.answers import algebra, regions, units
from groundo.evals.grading.answers.algebra import Refused, Value
from groundo.evals.grading.answers.formula import GREEK, read_formula
from groundo.evals.grading.answers.kinds import (
    Amount,
    Answer,
    Clock,
    Equation,
    Inequalities,
    Matrix,
    Ordered,
    Ratio,
    Several,
    Words,
)
from groundo.evals.grading.answers.markup import ROW_BREAK
from groundo.evals.grading.answers.regions import Interval, Region
from groundo.evals.grading.answers.words import ANY

#: Letters that are variables wherever they stand.
VARIABLES = frozenset("xyzn")
_MAX_DEPTH = 8
_MAX_PARTS = 200

_LIST = r"(?:[,;]\s*)?(?<![A-Za-z\\])(?:and|or)(?![a-z])|[,;]"
_BRACKET = r"(?P<open>\\begin\{\w+\}|[({\[⟨])|(?P<close>\\end\{\w+\}|[)}\]⟩])"
_THOUSANDS = r"(?P<numeral>(?<![\d.])(?<!\d,)[1-9]\d{0,2}(?:,\d{3})+(?!,?\d))|"
_MATRIX = re.compile(
    r"[(\[]?\s*\\begin\{(?:[pbB]?matrix|smallmatrix|array\}\s*\{[lcr| ]*)\}(?P<body>[^{]*(?:\{.*)?)"
    r"\\end\{\w+\}\s*[)\]]?",
    re.DOTALL,
)
_LETTER = rf"(?:[^\W\d_]|\\(?:{GREEK}))(?:_(?:\w|\{{[^{{}}]*\}}))?"
_NAME = re.compile(
    rf"{_LETTER}(?:\^\{{-1\}}|')?(?:\([\w, ]*\))?|\(?{_LETTER}(?:\s*[,:]\s*{_LETTER})+\)?"
    r"|[A-Z]{2,3}|[A-Za-z][a-z]{3,}(?: [A-Za-z]+)*|\\[a-z]+ ?\{?[A-Za-z]*\}?"
)
_CLOCK = re.compile(
    r"(?P<hour>[01]?\d|2[0-4])(?:[:.](?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?)?\s*"
    r"(?P<sharp>o['’]clock)?\s*(?:(?P<half>[ap])\.? ?m\b\.?)?(?:\s*(?P<noon>noon|midnight))?",
    re.IGNORECASE,
)
_NOON = {"noon": "12 pm", "midday": "12 pm", "midnight": "12 am"}
_INFINITY = re.compile(r"(?:[-+]?∞|[-+]?inf(?:inity)?)")
_SET_BUILDER = re.compile(rf"\s*{_LETTER}\s*(?:∈\s*ℝ\s*)?[|:](.*)", re.DOTALL)
_NOUN = re.compile(r"\s+[^\W\d_]{3,}(?:[\s/]+[^\W\d_]+)*")
_MIRROR = {">": "<", "≥": "≤"}


def read_answer(text: str) -> Answer:
    """The answer that a text is. It raises `Refused` for one that is undefined or too large.

    >>> [type(read_answer(text)).__name__ for text in ("2, 3", "(2, 3)", "x > 2", "2:3", "2 km")]
    ['Several', 'Ordered', 'Region', 'Ratio', 'Amount']
    """
    return _Reader().answer(text, 0)


def folded(text: str) -> Words:
    """A text without what does not count in words: case, spaces, quotes and an article."""
    text = re.sub(r"^(?:the|an?) (?=[a-z]{2})", "", text.casefold().strip(" \t\n.!\"'“”‘’"))
    text = re.sub(r"(?<=[_^])\{(\w)\}", r"\1", "".join(text.split()).replace("−", "-"))
    return Words(re.sub(r"\\[dt]frac", r"\\frac", text))


def as_region(answer: Answer) -> Region | None:
    """The real numbers that an interval, a set or an inequality stands for."""
    match answer:
        case Region():
            return answer
        case Equation(right=Amount(value), name=name) if name:
            return Region((Interval(value, value, True, True),), name)
        case Several(items, True) if len(points := _values(items)) == len(items):
            return regions.union([Region(tuple(Interval(at, at, True, True) for at in points))])
        case Ordered((low, high), brackets) if "⟨" not in brackets:
            ends = [end.value if isinstance(end, Amount) else None for end in (low, high)]
            if (ends[0] or low == Words("-∞")) and (ends[1] or high == Words("∞")):
                closed = bool(ends[0]) and brackets[0] == "[", bool(ends[1]) and brackets[1] == "]"
                return Region((Interval(ends[0], ends[1], *closed),))
    return None


def _values(items: Sequence[Answer]) -> list[Value]:
    return [item.value for item in items if isinstance(item, Amount)]


def _split(text: str, separator: str) -> tuple[list[str], list[str]]:
    """The parts between separators that are outside all brackets, and those separators."""
    parts, signs, depth, start = [], [], 0, 0
    for match in re.finditer(f"{_BRACKET}|{separator}", text):
        depth += (match.lastgroup == "open") - (match.lastgroup == "close")
        if not match.lastgroup and not depth:
            parts.append(text[start : match.start()])
            signs.append(match[0].strip(", ;\n"))
            start = match.end()
    return [*parts, text[start:]], signs


def _enclosed(text: str) -> bool:
    """Whether the first bracket closes at the end."""
    depth = 0
    for match in re.finditer(_BRACKET, text):
        depth += 1 if match.lastgroup == "open" else -1
        if depth <= 0:
            return match.end() == len(text)
    return False


class _Reader:
    def __init__(self) -> None:
        self.parts = 0

    def each(self, parts: Sequence[str], depth: int) -> tuple[Answer, ...]:
        return tuple(self.answer(part, depth + 1) for part in parts)

    def answer(self, text: str, depth: int) -> Answer:
        self.parts += 1
        if depth > _MAX_DEPTH or self.parts > _MAX_PARTS:
            raise Refused("too_large")
        text = re.sub(r"(?<!\.)\.$", "", text.strip().strip('"“”')).strip()
        return (
            self.listed(text, depth)
            or self.related(text, depth)
            or self.combined(text, depth)
            or _clock(text)
            or self.ratio(text, depth)
            or self.bracketed(text, depth)
            or self.both_signs(text, depth)
            or _constant(text)
            or _amount(text)
            or folded(text)
        )

    def listed(self, text: str, depth: int) -> Answer | None:
        parts, signs = _split(text, _THOUSANDS + _LIST)
        if not signs or not all(part.strip() for part in parts):
            return None
        items = self.each(parts, depth)
        found = [region for region in map(as_region, items) if region]
        one_variable = len({region.variable for region in found} - {""}) <= 1
        if Region in map(type, items) and len(found) == len(items) and one_variable:
            shared = None if "or" in signs else regions.intersection(found)
            # "x < 1, x > 3" can only mean either, but "x > 1, x < 3" means both.
            return (
                shared if shared and (shared.intervals or "and" in signs) else regions.union(found)
            )
        return Several(_flattened(items))

    def related(self, text: str, depth: int) -> Answer | None:
        parts, signs = _split(text, "[=≈<>≤≥≠∈]")
        if not signs:
            return None
        if "≈" in signs[1:] or (signs[0] == "≈" and not _NAME.fullmatch(parts[0].strip())):
            # What follows an exact value only approximates it.
            return self.answer("=".join(parts[: signs.index("≈") + 1]), depth + 1)
        name = parts[0].strip() if _NAME.fullmatch(parts[0].strip()) else ""
        if signs == ["∈"] and name:
            inside = self.answer(parts[1], depth + 1)
            region = None if isinstance(inside, Several) else as_region(inside)
            return Region(region.intervals, name) if region else inside
        if set(signs) <= {"=", "≈"}:
            left, right = self.each([parts[0], parts[-1]], depth)
            worked = isinstance(left, Amount) and not algebra.variables(left.value)
            if worked and isinstance(right, Amount) and not algebra.variables(right.value):
                return right
            return Equation(left, right, name.replace(" ", ""))
        sides = self.each(parts, depth) if set(signs) <= set("<>≤≥≠") else ()
        return _inequalities(sides, signs) if sides else None

    def combined(self, text: str, depth: int) -> Region | None:
        parts, signs = _split(text, r"[∪∖]|(?<=[)\]}] )[Uu](?= [(\[\\])|(?<=[)\]])U|(?<=ℝ)\s*-")
        found = [as_region(item) for item in self.each(parts, depth)] if signs else [None]
        total = found[0]
        for sign, region in zip(signs, found[1:], strict=False):
            if not total or not region:
                return None
            if sign in "∪Uu":
                total = regions.union([total, region])
            else:
                rest = regions.complement(region)
                total = rest and regions.intersection([total, rest])
        return total

    def ratio(self, text: str, depth: int) -> Ratio | None:
        parts, signs = _split(text, ":")
        terms = _values(self.each(parts, depth)) if signs else []
        return Ratio(tuple(terms)) if len(terms) == len(parts) else None

    def bracketed(self, text: str, depth: int) -> Answer | None:
        if text.count("\\begin") == 1 and (matrix := _MATRIX.fullmatch(text)):
            rows = [row for row in matrix["body"].split(ROW_BREAK) if row.strip()]
            return Matrix(tuple(self.each(row.split("&"), depth) for row in rows))
        if not _enclosed(text) or text.lstrip("\\")[0] not in "([{⟨":
            return None
        brackets, inner = text.lstrip("\\")[0] + text[-1], text.lstrip("\\")[1:-1].rstrip("\\")
        parts, signs = _split(inner, _THOUSANDS * bool(re.search(";|, ", inner)) + "[,;]")
        if brackets == "{}":
            if condition := _SET_BUILDER.fullmatch(inner):
                return self.answer(condition[1], depth + 1)
            if not signs and not text.startswith("\\"):  # a LaTeX group
                return self.answer(inner, depth + 1)
            return Several(_flattened(self.each(parts, depth) if inner.strip() else ()), True)
        if not signs:
            return None
        items = self.each(parts, depth)
        lists = [
            item.items for item in items if isinstance(item, Ordered) and item.brackets == "[]"
        ]
        return Matrix(tuple(lists)) if len(lists) == len(items) else Ordered(items, brackets)

    def both_signs(self, text: str, depth: int) -> Several | None:
        if "±" not in text:
            return None
        ways = [text.translate(str.maketrans("±∓", signs)) for signs in ("+-", "-+")]
        return Several(self.each(ways, depth))


def _flattened(items: Sequence[Answer]) -> tuple[Answer, ...]:
    """The items of a list, in which "±1" and "x = ±1" are two."""
    found: list[Answer] = []
    for item in items:
        match item:
            case Several(inner, False) | Equation(right=Several(inner, False)):
                found += inner
            case _:
                found.append(item)
    return tuple(found)


def _inequalities(sides: Sequence[Answer], signs: Sequence[str]) -> Answer | None:
    parts = []
    for (left, right), sign in zip(pairwise(sides), signs, strict=True):
        low, high = (right, left) if sign in _MIRROR else (left, right)
        if isinstance(low, Amount) and isinstance(high, Amount):
            parts.append((algebra.subtract(low.value, high.value), _MIRROR.get(sign, sign)))
        elif low != Words("-∞") and high != Words("∞"):
            return None
    found = [region for part in parts if (region := regions.solved(*part))]
    if len(found) == len(parts) and len({region.variable for region in found}) == 1:
        return regions.intersection(found)
    return Inequalities(tuple(parts)) if parts else regions.REALS


def _clock(text: str) -> Clock | None:
    match = _CLOCK.fullmatch(_NOON.get(text.lower(), text))
    if not match:
        return None
    hour = int(match["hour"])
    half = (match["half"] or _NOON.get((match["noon"] or "").lower(), "")[3:4]).lower()
    if not (half or match["sharp"] or ":" in text) or (half and hour > 12):
        return None
    settled = bool(half) or hour > 12 or match["hour"].startswith("0")
    hour = hour % 12 + 12 * (half == "p") if half else hour % 24
    seconds = 3600 * hour + 60 * int(match["minute"] or 0) + int(match["second"] or 0)
    ratio = None
    if re.fullmatch(r"[1-9]\d?(:[1-9]\d)+", text):
        ratio = Ratio(tuple(_values([_amount(term) or Words("") for term in text.split(":")])))
    return Clock(seconds, settled, ratio)


def _constant(text: str) -> Answer | None:
    if text == "ℝ" or re.fullmatch(ANY["reals"], text.lower()):
        return regions.REALS
    if text == "∅" or re.fullmatch(ANY["nothing"], text.lower()):
        return Several((), True)
    if _INFINITY.fullmatch(signed := text.replace(" ", "").replace("−", "-").lower()):
        return Words("-∞" if signed[0] == "-" else "∞")
    return None


def _amount(text: str) -> Amount | None:
    """A formula. Letters after it are its unit if they can be one, and else more variables."""
    currency = text[0] if text[:1] in tuple("€£¥₹") else ""
    text = text.removeprefix(currency)
    if text.isalpha() and len(text) > 1 and not set(text) <= VARIABLES and text != "pi":
        return None
    for letters in (VARIABLES, string.ascii_letters):
        formula = read_formula(text, 0, letters, prose=False)
        if formula is None:
            continue
        if formula.value is None:
            raise Refused(formula.refusal)
        written, rest = text[: formula.end], text[formula.end :]
        if not rest or _is_unit(rest):
            percent = written.endswith("%") and written.count("%") == 1
            return Amount(formula.value, percent, rest.strip() or currency)
    return None


def _is_unit(text: str) -> bool:
    """In "2p" and "2 m^3 n" the letters are variables, though they could be units."""
    if re.fullmatch(r"\s*[^\Wgmsl]|[a-z]\^.*|h", text) and text not in (" h", " L", "L"):
        return text.strip().isupper() and text.startswith(" ") and units.is_unit(text)
    return units.is_unit(text) or bool(_NOUN.fullmatch(text))
