"""Where in a response its final answer is, and whether it commits to one."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from groundo.evals.grading.answers.algebra import same
from groundo.evals.grading.answers.markup import Plain, Span, undress
from groundo.evals.grading.answers.mentions import Mention, mentions
from groundo.relations.sexp import read_file

#: How many characters after a marker, or at the end of a line, are read.
_REACH = 2500
#: How many markers, from the last, are tried.
_MAX_MARKERS = 20

_WORDS = [form.term for form in read_file(Path(__file__).with_name("words.rules"))]
#: For each group of words.rules, its words as the alternatives of a pattern.
_ANY = {group: "|".join(map(re.escape, words)) for _, group, words in _WORDS}

_MARKER = re.compile(
    r"(?P<hashes>\#{4,})|(?P<boxed>\\(?:boxed|fbox)\s?\{)|(?P<tag><answer>)"
    r"|(?P<phrase>\banswer(?: to (?:the|this|your) \w+)?"
    rf"(?:\W{{0,3}} (?:{_ANY['copula']})\b|\W{{0,3}}?[:=]))",
    re.IGNORECASE,
)
_CLUES = ("####", "\\boxed", "\\fbox", "answer")
_LEAD_IN = re.compile(r"[\s:*`$]*(?:\\\[\s*)?")
_FILLER = re.compile(
    rf"""(?:[\s:=≈({{€£¥₹"']|\b(?:{_ANY["filler"]}|[a-z](?=\s*=))\b)*""", re.IGNORECASE
)
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)")
_DOUBT = rf"(?:{_ANY['doubt']}|but (?:\w+ )?(?:{_ANY['modal']}))"
_ALTERNATIVE = re.compile(
    rf"""(?:\s+[^\W\d_]+){{0,3}}? [\s,;.(}}]*                   # a unit
           (?: \b(?-x:{_DOUBT})\b (?:[\s,]+[^\W\d_]+){{0,3}} | \band\b (?:\s+[a-z]\b)? )
           [\s=:,{{€£]*
       | \s* (?:to|±|\\pm|[;|/]|\}}\s*,?\s*\{{)? \s*
       | \s* (?:{_ANY["larger-unit"]}) \s+                       # "2 hours 30 minutes"
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CONTINUED = re.compile(rf"\s*{_DOUBT}\b[^\n]*", re.IGNORECASE)
_QUALIFIED_BEFORE = re.compile(
    rf"(?:\b(?:{_ANY['bound']}|(?:{_ANY['before-than']}) than)|n['’]t"
    r"|[<>≤≥≠±]=?|!=|\\(?:[lgn]eq?|pm))(?:\s+(?:be|equal to|exactly))?[\s€£]*$",
    re.IGNORECASE,
)
_QUALIFIED_AFTER = re.compile(rf"\s*(?:\w+\s)?or (?:{_ANY['after-or']})\b|\+(?!\s*\w)")
_APPLIED = re.compile(r"(?:\\(?!approx)[a-z]+[\s_^]*|\b(?:sin|cos|tan|log|ln|exp)\s*|[\^_√])$")
_ONLY_UNITS = re.compile(
    r"(?:[^\W\d_]|[\s.,:=≈/'’€£¥₹¢{}]|\\approx|\(\D+\)|(?<=[a-z])\^\{?[23]|[²³])*"
)
_DOUBTFUL = re.compile(rf"\b{_DOUBT}\b", re.IGNORECASE)
_RESULT = re.compile(r"=(?<![<>!]=)(?![^<>]{0,200}>>)")
_UNIT_POWER = re.compile(r"[a-z]\^")
_NAMED = re.compile(r"\b[a-z] ?$")
_CLAUSE_BREAK = re.compile(rf"[,;(]|[.!?]\s|\b(?:{_DOUBT}|{_ANY['conjunction']})\b")


class Final(NamedTuple):
    """A response's final answer.

    `marker` is "####", "boxed", "answer is" or "last number". `mention` is None for an answer
    that is only text. `fault` says why it cannot be right, whatever it is compared with.
    """

    marker: str
    span: Span
    text: str
    mention: Mention | None
    fault: str = ""


def find_final(response: str, variables: Collection[str], symbolic: bool) -> Final | None:
    """The answer at the last marker that gives one, or else the last value of the response."""
    weak = None
    for marker, start, end in _marked(response):
        plain = undress(response, start, end)
        if marker == "boxed":
            final = read_whole(plain, variables, symbolic, marker)
            rival = _rival_box(response, start, variables, symbolic)
            if final and rival and not _agree(final, rival):
                return final._replace(fault="hedged")
            if final:
                return final
            continue
        final, direct = _read_opening(plain, variables, symbolic, marker)
        if final and direct:
            return final
        if marker == "answer is" and final and final.mention:
            weak = weak or final
    return weak or _last_value(response, variables, symbolic)


def marked_text(response: str) -> Final | None:
    """What follows the last marker, or else the whole response, as text."""
    marker, start, end = next(_marked(response), ("whole response", 0, len(response)))
    return _as_text(undress(response, start, min(end, start + _REACH)), marker)


def has_marker(response: str) -> bool:
    """Whether a text marks an answer within itself."""
    return bool(_markers(response))


def read_whole(
    plain: Plain, variables: Collection[str], symbolic: bool, marker: str
) -> Final | None:
    """Text that should be one value and at most its unit, as in a box."""
    if sign := re.match(r"\s*[-−](\s+)", plain.text):  # a sign here, though a bullet in prose
        plain = plain.without(*sign.span(1))
    text = plain.text
    found = _mentions(text, variables, symbolic)
    if not found:
        return _as_text(plain, marker)
    chosen = _end_of_equation(text, found, 0)
    final = _final(plain, found, chosen, marker)
    start, end = found[chosen].start, found[chosen].end
    before = text[:start].rpartition("=")[2]
    if not final.fault and not (
        _ONLY_UNITS.fullmatch(before) and _ONLY_UNITS.fullmatch(text[end:])
    ):
        return final._replace(fault="unreadable")
    return final


def _markers(response: str) -> list[re.Match[str]]:
    """The matches of `_MARKER`. Searching for fixed strings first saves most of its time."""
    lowered = response.lower()
    if not (places := [lowered.index(clue) for clue in _CLUES if clue in lowered]):
        return []
    first = min(places)
    # Lower case can be longer, and "<answer>" starts one place before its clue.
    return list(_MARKER.finditer(response, max(0, first - 1 - len(lowered) + len(response))))


def _marked(response: str) -> Iterator[tuple[str, int, int]]:
    """Each marker and the stretch that it marks, from the last to the first."""
    for match in _markers(response)[: -_MAX_MARKERS - 1 : -1]:
        if match.lastgroup == "boxed":
            yield "boxed", match.end(), _closing_brace(response, match.end())
            continue
        lead_in = _LEAD_IN.match(response, match.end(), match.end() + 40)
        line = lead_in.end() if lead_in else match.end()
        stop = "</answer>" if match.lastgroup == "tag" else "\n"
        end = response.find(stop, line, line + _REACH)
        end = min(len(response), line + _REACH) if end < 0 else end
        if continued := _CONTINUED.match(response, end, line + _REACH):
            end = continued.end()
        yield "####" if match.lastgroup == "hashes" else "answer is", line, end


def _closing_brace(response: str, start: int) -> int:
    depth = 1
    for brace in re.compile("[{}]").finditer(response, start, start + _REACH):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return min(len(response), start + _REACH)


def _rival_box(
    response: str, start: int, variables: Collection[str], symbolic: bool
) -> Final | None:
    """The box before the one that opens at `start`, if only "or" or the like is between them."""
    opening = response.rfind("\\", 0, start)
    earlier = response.rfind("\\boxed{", max(0, opening - _REACH), opening)
    if earlier < 0:
        return None
    inner = earlier + len("\\boxed{")
    end = _closing_brace(response, inner)
    between = undress(response, end + 1, opening).text if end < opening else "."
    if between.strip() != "," and not _ALTERNATIVE.fullmatch(between):
        return None
    return read_whole(undress(response, inner, end), variables, symbolic, "boxed")


def _read_opening(
    plain: Plain, variables: Collection[str], symbolic: bool, marker: str
) -> tuple[Final | None, bool]:
    """The first value after a marker, and whether it follows the marker directly."""
    text = plain.text
    found = _mentions(text, variables, symbolic)
    if not found or _SENTENCE_END.search(text, 0, found[0].start):
        return None, False
    lead = text[: found[0].start]
    direct = bool(_FILLER.fullmatch(lead) or _QUALIFIED_BEFORE.search(lead))
    heading = marker == "####" and re.match(r"[.):]\s+[A-Z]", text[found[0].end :])  # "#### 2. Add"
    return _final(plain, found, _end_of_equation(text, found, 0), marker), direct and not heading


def _last_value(response: str, variables: Collection[str], symbolic: bool) -> Final | None:
    end = len(response.rstrip("\n"))
    while end > 0:
        start = response.rfind("\n", max(0, end - _REACH), end) + 1
        if not start and end > _REACH:  # a long line is read in pieces, cut at spaces
            start = response.find(" ", end - _REACH, end - _REACH // 2) + 1 or end - _REACH
        for place in dict.fromkeys((_last_result(response, start, end), start)):
            plain = undress(response, place, end)
            if found := _mentions(plain.text, variables, symbolic):
                return _final(plain, found, len(found) - 1, "last number")
        end = start - 1
    return None


def _last_result(response: str, start: int, end: int) -> int:
    """Where the result of a line's arithmetic starts, so that the rest need not be worked out."""
    results = list(_RESULT.finditer(response, start, end))
    if not results or _DOUBTFUL.search(response, start, end):
        return start
    sign = results[-1].start()
    named = _NAMED.search(response[max(start, sign - 3) : sign])
    return start if named else results[-1].end()  # "x = 4 and x = 5" offers two values


def _mentions(text: str, variables: Collection[str], symbolic: bool) -> list[Mention]:
    """Those of `mentions` that are not the exponent of a unit, as in "cm^2"."""
    return [
        mention
        for mention in mentions(text, variables, symbolic)
        if not _UNIT_POWER.fullmatch(text, max(0, mention.start - 2), mention.start)
    ]


def _end_of_equation(text: str, found: list[Mention], first: int) -> int:
    """ "3 + 4 = 7" answers 7: the value after the last equals sign of the opening clause."""
    chosen = first
    for place in range(first + 1, len(found)):
        gap = text[found[place - 1].end : found[place].start]
        if _CLAUSE_BREAK.search(gap):
            break
        if gap.rstrip(" €£").endswith("="):
            chosen = place
    return chosen


def _final(plain: Plain, found: list[Mention], chosen: int, marker: str) -> Final:
    text, mention = plain.text, found[chosen]
    before = text[max(0, mention.start - 30) : mention.start]
    fault = mention.refusal
    qualified = _QUALIFIED_BEFORE.search(before) or _QUALIFIED_AFTER.match(text, mention.end)
    if qualified or any(
        not _same_mention(mention, rival) for rival in _rivals(text, found, chosen)
    ):
        fault = fault or "hedged"
    elif _APPLIED.search(before):
        fault = fault or "unreadable"
    span = plain.span(mention.start, mention.end)
    return Final(marker, span, text[mention.start : mention.end], mention, fault)


def _rivals(text: str, found: list[Mention], chosen: int) -> list[Mention]:
    """The run of alternatives that the chosen mention stands in."""
    first = last = chosen
    while first and text[found[first - 1].end : found[first].start].strip() == "=":
        first -= 1
    offered = first and _DOUBTFUL.search(text, found[first - 1].end, found[first].start)
    first = start = first if offered else chosen  # "2 + 2 = 4 or 2 + 3 = 5"
    while first and _are_alternatives(text, found[first - 1], found[first]):
        first -= 1
    while last + 1 < len(found) and _are_alternatives(text, found[last], found[last + 1]):
        last += 1
    return found[first:start] + found[chosen + 1 : last + 1]


def _are_alternatives(text: str, left: Mention, right: Mention) -> bool:
    gap = text[left.end : right.start]
    if gap.strip() == ",":  # "4, 5" is a list; "12, 3 more than before" is not
        return not re.match(rf"\s*(?!(?:{_DOUBT}|and)\b)[^\W\d_]", text[right.end : right.end + 20])
    if gap.rstrip().endswith(",") and text.startswith(gap.rstrip(", "), right.end):
        return True  # "4 figs, 5 figs"
    if gap.strip() == "to" and text[: left.start].rstrip().endswith("from"):
        return False
    return len(gap) < 60 and bool(_ALTERNATIVE.fullmatch(gap))


def _same_mention(left: Mention, right: Mention) -> bool:
    return bool(left.value and right.value and same(left.value, right.value))


def _agree(left: Final, right: Final) -> bool:
    if left.mention and right.mention:
        return _same_mention(left.mention, right.mention)
    return left.text == right.text


def _as_text(plain: Plain, marker: str) -> Final | None:
    text = plain.text.strip()
    if not text:
        return None
    start = len(plain.text) - len(plain.text.lstrip())
    return Final(marker, plain.span(start, start + len(text)), text, None)
