"""Where in a response its final answer is."""

import re
from dataclasses import replace
from itertools import islice
from typing import Any

from groundo.evals.grading.answers import commitment
from groundo.evals.grading.answers.afterthoughts import follows_a_guess, reconsidered
from groundo.evals.grading.answers.algebra import symbol
from groundo.evals.grading.answers.amounts import Amounts, unit_at
from groundo.evals.grading.answers.commitment import agree
from groundo.evals.grading.answers.final import NAMED, Final, final_from
from groundo.evals.grading.answers.kinds import Amount, Equation, Several
from groundo.evals.grading.answers.markers import Marked, markers_in, run_of_boxes
from groundo.evals.grading.answers.markup import undress
from groundo.evals.grading.answers.mentions import Finder, Mention, Structures
from groundo.evals.grading.answers.sentences import (
    MAX_TRIES,
    RESULT,
    backwards,
    lead_to,
    sentence_end,
)
from groundo.evals.grading.answers.words import ANY

_BUT = re.compile(r"[\w ]*(?:,? but(?: rather)?|[,;] it(?: is|['’]s)) ")
_CONCLUSION = re.compile(r"\b(?:so|then|therefore|thus|meaning|means)\b")
_OFFERING = re.compile(rf" (?:{ANY['doubt']}|{ANY['modal']} (?:also )?be)\b")


def find_final(response: str, finder: Finder) -> Final | None:
    """The answer at the last marker that gives one, or else the last of the response."""
    markers = list(markers_in(response))
    weak = disowned = None
    for place, marked in enumerate(markers):
        final, direct = _at_marker(response, marked, markers[place + 1 :], finder)
        if final is None:
            continue
        if _is_disowned(response, marked):
            disowned = disowned or final._replace(fault="hedged")
        elif direct:
            earlier = markers[place + 1 :]
            if earlier and _is_another_guess(response, final, marked, earlier[0], finder):
                final = final._replace(fault=final.fault or "hedged")
            return reconsidered(response, final, finder)
        elif marked.marker == "answer is":
            weak = weak or final
    final = weak or _last_value(response, finder)
    if disowned and not weak and (not final or final.span[0] <= disowned.span[1]):
        return disowned
    return final and reconsidered(response, final, finder)


def _is_disowned(response: str, marked: Marked) -> bool:
    lead = lead_to(response, marked.opening)
    if marked.marker != "boxed":
        return bool(lead) and commitment.disowned(lead)
    after = _after_box(response, marked)
    supposed = re.sub(r"answer is[\s:]*$", "", lead)
    return commitment.denied(lead, after) or (supposed != lead and commitment.disowned(supposed))


def _after_box(response: str, box: Marked) -> str:
    said = response[box.end + 1 : box.end + 60].strip("$. \n")
    return undress(response, box.end + 1, box.end + 60).text if said else ""


def _at_marker(
    response: str, marked: Marked, earlier: list[Marked], finder: Finder
) -> tuple[Final | None, bool]:
    """The answer after a marker, and whether it follows the marker directly."""
    if marked.marker == "boxed":
        return _in_boxes(response, run_of_boxes(response, marked, earlier), finder), True
    plain = undress(response, marked.start, marked.end)
    text = plain.text[: sentence_end(plain.text, 0, len(plain.text))]
    if not (found := finder.mentions(text)):
        return None, False
    lead = text[: found[0].start]
    direct = not lead or bool(commitment.FILLER.fullmatch(lead) or commitment.is_qualified(lead))
    heading = marked.marker == "####" and re.match(r"[.):]\s+[A-Z]", plain.text[found[0].end :])
    instead = (
        found[1:] and lead.endswith("not ") and _BUT.fullmatch(text, found[0].end, found[1].start)
    )
    chosen = _end_of_equation(text, found, bool(instead)) if direct else _principal(text, found)
    final = final_from(response, plain, text, found, chosen, marked.marker)
    stated = not direct and response[marked.opening : marked.start].rstrip(" *$").endswith(
        (" is", " be")
    )
    before = text[: found[chosen].start] if stated else ""
    if commitment.is_described(before, text[found[chosen].end :] if direct else ""):
        final = final._replace(fault=final.fault or "unreadable")
    return final, direct and not heading


def _in_boxes(response: str, boxes: list[Marked], finder: Finder) -> Final | None:
    finals = [final for box in boxes if (final := _in_box(response, box, finder))]
    if len(finals) < 2 or all(agree(finals[-1].mention, each.mention) for each in finals):
        return finals[-1] if finals else None
    items = tuple(_named(response, final) for final in finals if final.mention.answer)
    if not isinstance(finder, Structures) or len(items) < len(finals):
        return finals[-1]._replace(fault=finals[-1].fault or "hedged")
    span = finals[0].span[0], finals[-1].span[1]
    return Final("boxed", span, Mention(0, 0, Several(items)))


def _named(response: str, final: Final) -> Any:
    """The answer in a box, with the name that stands before the box."""
    answer, name = final.mention.answer, NAMED.search(lead_to(response, final.span[0]).rstrip("{"))
    if name and isinstance(answer, Amount):
        return Equation(Amount(symbol(name[1])), answer, name[1])
    return answer


def _in_box(response: str, box: Marked, finder: Finder) -> Final | None:
    plain = undress(response, box.start, box.end)
    if sign := re.match(r"\s*[-−](\s+)", plain.text):  # a sign here, though a bullet in prose
        plain = plain.without(*sign.span(1))
    text = plain.text
    if not (mention := finder.whole(text)):
        other = Structures().whole(text)
        return other and Final("boxed", plain.span(*other[:2]), other, "unreadable")
    if isinstance(mention.answer, Amount) and not mention.answer.unit:
        unit = unit_at(_after_box(response, box), 0)
        mention = mention._replace(answer=replace(mention.answer, unit=unit))
    found = [mention]
    if "≈" in text and isinstance(finder, Amounts):
        found += [each for each in finder.mentions(text) if each.start > mention.end]
    final = final_from(response, plain, text, found, 0, "boxed")
    around = response[max(0, box.opening - 12) : box.opening], response[box.end + 1 : box.end + 60]
    return (
        final._replace(fault=final.fault or "unreadable")
        if commitment.is_operand(*around)
        else final
    )


def _is_another_guess(
    response: str, final: Final, marked: Marked, earlier: Marked, finder: Finder
) -> bool:
    """Whether the marker before gave another answer, with no working or correction since."""
    if marked.opening - earlier.start > 200 or earlier.start >= marked.opening:
        return False
    earlier = earlier._replace(end=min(earlier.end, marked.opening))
    rival, direct = _at_marker(response, earlier, [], finder)
    if not rival or not direct or rival.fault or _is_disowned(response, earlier):
        return False
    if isinstance(final.mention.answer, Several) or agree(final.mention, rival.mention):
        return False
    between = undress(response, rival.span[1], marked.opening).text
    if any(commitment.CORRECTION.search(part) for part in re.split(r"[.!?\n]", between)):
        return False
    return bool(commitment.DOUBTFUL.search(between)) or len(re.findall(r"\w+", between)) <= 3


def _last_value(response: str, finder: Finder) -> Final | None:
    """The principal mention of the last sentence that has one, and is not a courtesy."""
    sentences = backwards(response)
    for start, end in islice(sentences, 10 * MAX_TRIES):
        if commitment.COURTESY.match(response, start, end):
            continue
        result = _last_result(response, start, end) if isinstance(finder, Amounts) else start
        for place in dict.fromkeys((result, start)):
            plain = undress(response, place, end)
            if not (found := finder.mentions(plain.text)):
                continue
            chosen = _principal(plain.text, found)
            final = final_from(response, plain, plain.text, found, chosen, "last number")
            if place == start and follows_a_guess(response, plain.text, final, sentences, finder):
                return final._replace(fault=final.fault or "hedged")
            return final
    return None


def _last_result(response: str, start: int, end: int) -> int:
    """Where the last equals sign of a sentence is, so that its working need not be read."""
    results = list(RESULT.finditer(response, start, end))
    if not results or _OFFERING.search(response, start, end):
        return start
    sign = results[-1].start()
    named = re.search(r"\b[A-Za-z] ?$", response[max(start, sign - 3) : sign])
    return start if named else sign  # "x = 4 and x = 5" offers two values


def _principal(text: str, found: list[Mention]) -> int:
    """The mention that a sentence is about: its last, but for those that only set the scene."""
    last = len(found) - 1
    for place in range(last, -1, -1) if last else ():
        result = text[: found[place].start].rstrip(" €£").endswith(("=", " equals"))
        result = result and not commitment.CONDITION.search(text[: found[place].start][-12:])
        if result or not commitment.sets_the_scene(text, found[place]):
            return place
        if place and _CONCLUSION.search(text, found[place - 1].end, found[place].start):
            break
    return last


def _end_of_equation(text: str, found: list[Mention], first: int) -> int:
    """ "3 + 4 = 7" answers 7: the value after the last equals sign of the opening clause."""
    chosen = first
    for place in range(first + 1, len(found)):
        gap = text[found[place - 1].end : found[place].start]
        if commitment.CLAUSE_BREAK.search(gap):
            break
        if gap.rstrip(" €£").endswith(("=", " equals")):
            chosen = place
    return chosen
