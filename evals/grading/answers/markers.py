"""The markers of an answer: "####", a box, "the answer is" and a tag."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from groundo.evals.grading.answers.markup import Span, undress
from groundo.evals.grading.answers.sentences import ENVIRONMENT, MAX_TRIES, REACH, sentence_end
from groundo.evals.grading.answers.words import ANY

_MARKER = re.compile(
    r"(?P<hashes>\#{4,})|(?P<boxed>\\(?:boxed|fbox)\s?\{)|(?P<tag><answer>)"
    r"|(?P<phrase>\banswers?(?: to (?:the|this|your) \w+)?"
    rf"(?:\W{{0,3}} {ANY['copula']}\b|\W{{0,3}}?[:=]|\*{{0,2}}(?=\n)(?<=[*r])))",
    re.IGNORECASE,
)
_CLUES = ("####", "\\boxed", "\\fbox", "answer")
_LEAD_IN = re.compile(r"[\s:*`$]*(?:\\\[\s*)?")
_BETWEEN_BOXES = re.compile(
    r"[\s,;]*(?:(?:[a-z]+ (?:\(?[a-z]+\)? ){0,3})?(and|or)\b(?: [a-z]+){0,2})?\s*"
    r"(?P<name>[A-Za-z](?:_\{?\w\}?)?(?:\(\w\))?\s*=)?\s*"
)


class Marked(NamedTuple):
    marker: str
    opening: int
    start: int
    end: int


def marked_text(solution: str) -> Span | None:
    """Where the answer of a worked solution is, if it marks one."""
    markers = list(markers_in(solution))
    for place, marked in enumerate(markers):
        if marked.marker == "boxed":
            return run_of_boxes(solution, marked, markers[place + 1 :])[0].opening, marked.end + 1
        if solution[marked.start : marked.end].strip():
            return marked.start, sentence_end(solution, marked.start, marked.end)
    return None


def markers_in(response: str) -> Iterator[Marked]:
    """Each marker and the stretch that it marks, from the last to the first."""
    lowered = response.lower()  # Searching for fixed strings first saves most of the time.
    if not (places := [lowered.index(clue) for clue in _CLUES if clue in lowered]):
        return
    # Lower case can be longer, and "<answer>" starts one place before its clue.
    first = max(0, min(places) - 1 - len(lowered) + len(response))
    for match in list(_MARKER.finditer(response, first))[: -MAX_TRIES - 1 : -1]:
        if match.lastgroup == "boxed":
            yield Marked("boxed", *match.span(), _closing_brace(response, match.end()))
            continue
        lead_in = _LEAD_IN.match(response, match.end(), match.end() + 40)
        line = lead_in.end() if lead_in else match.end()
        stop = "</answer>" if match.lastgroup == "tag" else "\n"
        matrix = "\\begin" in lowered and ENVIRONMENT.search(response, line, line + REACH)
        inside = matrix.end() if matrix and "\n" not in response[line : matrix.start()] else line
        end = response.find(stop, inside, line + REACH)
        end = min(len(response), line + REACH) if end < 0 else end
        yield Marked("####" if match["hashes"] else "answer is", match.start(), line, end)


def _closing_brace(response: str, start: int) -> int:
    depth = 1
    for brace in re.compile(r"\\.|[{}]").finditer(response, start, start + REACH):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return brace.start()
    return min(len(response), start + REACH)


def run_of_boxes(response: str, last: Marked, earlier: list[Marked]) -> list[Marked]:
    """A box and those just before it that only "and", "or" or a comma parts from it."""
    run = [last]
    for box in earlier:
        near = box.marker == "boxed" and 0 <= run[0].opening - box.end < 80
        between = undress(response, box.end + 1, run[0].opening).text if near else "."
        if not _BETWEEN_BOXES.fullmatch(between):
            break
        run.insert(0, box)
    return run
