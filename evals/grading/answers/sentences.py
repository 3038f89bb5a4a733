"""The sentences of a response, in which a matrix is never cut."""

import re
from collections.abc import Iterator

from groundo.evals.grading.answers.markup import IN_FORMULA, Span, undress

#: How many characters after a marker, or of one sentence, are read.
REACH = 2500
#: How many markers, or sentences that may hold an answer, are read.
MAX_TRIES = 20
STOP = re.compile(
    rf"[.!?\n](?<!{IN_FORMULA})"
    r"(?:(?<=\n)|(?<![ap]\.m.|\ sq.|\ vs.|.\.\..)(?=[$*]*\s|$))",
    re.DOTALL,
)
ENVIRONMENT = re.compile(r"\\begin\{(\w*matrix|array)\}.{0,2000}?\\end\{\1\}", re.DOTALL)
#: An equals sign that is not in a calculator's note.
RESULT = re.compile(r"=(?<![<>!]=)(?![^<>]{0,200}+>>)")
_ITEM = re.compile(r"\s*(?:\d{1,2}[.)]|[-*•]) +(?=\S)")


def sentence_end(text: str, start: int, end: int) -> int:
    stop = next((m for m in STOP.finditer(text, start, end) if m[0] != "\n"), None)
    return stop.end() if stop else end


def lead_to(response: str, place: int) -> str:
    """The undressed text just before a place, on its line."""
    start = max(response.rfind("\n", max(0, place - 100), place) + 1, place - 100)
    return undress(response, start, place).text if start < place else ""


def sentences_in(response: str, start: int, end: int) -> list[Span]:
    """The sentences of a stretch, without the numbers or bullets of a list."""
    spans = []
    latex = response.find("\\begin", start, end) >= 0
    whole = [m.span() for m in ENVIRONMENT.finditer(response, start, end)] if latex else []
    at = start
    while at < end:
        if (not at or response[at - 1] == "\n") and (item := _ITEM.match(response, at, end)):
            at = item.end()
        stop = STOP.search(response, at, end)
        while stop and (around := [j for i, j in whole if i < stop.start() < j]):
            stop = STOP.search(response, around[0], end)
        spans.append((at, stop.end() if stop else end))
        at = spans[-1][1]
    return [(i, j) for i, j in spans if response[i:j].strip()]


def backwards(response: str) -> Iterator[Span]:
    """The sentences from the last to the first. A long line is read in pieces, cut at spaces."""
    end = len(response.rstrip())
    while end > 0:
        start = response.rfind("\n", max(0, end - REACH), end) + 1
        if not start and end > REACH:
            start = response.find(" ", end - REACH, end - REACH // 2) + 1 or end - REACH
        elif "\\end{" in response[start:end]:
            opening = response.rfind("\\begin{", max(0, end - REACH), end)
            start = min(start, response.rfind("\n", 0, opening) + 1) if opening >= 0 else start
            start = max(start, end - REACH)
        yield from reversed(sentences_in(response, start, end))
        end = len(response[max(0, start - 200) : start].rstrip()) + max(0, start - 200)
