"""What the sentences around an answer do to it: correct it, add guesses or withdraw it."""

import re
from collections.abc import Iterator

from groundo.evals.grading.answers import commitment
from groundo.evals.grading.answers.amounts import Amounts
from groundo.evals.grading.answers.commitment import agree
from groundo.evals.grading.answers.final import Final, final_from
from groundo.evals.grading.answers.markup import Span, undress
from groundo.evals.grading.answers.mentions import Finder, Mention
from groundo.evals.grading.answers.sentences import MAX_TRIES, REACH, RESULT, STOP, sentences_in

_OFFER = re.compile(r"\W*(?:or|alternatively)\b", re.IGNORECASE)


def follows_a_guess(
    response: str, text: str, final: Final, earlier: Iterator[Span], finder: Finder
) -> bool:
    """Whether a sentence only adds an answer to another in the sentence before."""
    offered = _OFFER.match(text)
    if not offered and not _is_guess(text, final.mention, None):
        return False
    span = next(earlier, (0, 0))
    worked = isinstance(finder, Amounts) and RESULT.search(response, *span)
    if (worked and not offered) or commitment.CORRECTION.search(text):
        return False
    before = undress(response, *span).text
    found = finder.mentions(before)
    rivals = found[-1:] if offered else [each for each in found if _is_guess(before, each, None)]
    return not all(agree(final.mention, rival) for rival in rivals)


def _is_guess(text: str, mention: Mention, like: Mention | None) -> bool:
    """Whether a sentence does nothing but put a value forward: "6", "It could also be 6."

    Words may follow the value only if they are the unit of the mention that it is `like`.
    """
    unit = getattr(like and like.answer, "unit", "").lstrip("$ ").split(" ")[0]
    after = text[mention.end :].strip().removeprefix(unit)
    return all(map(commitment.POINTER.fullmatch, (text[: mention.start], after))) and (
        "=" not in text[: mention.start] + after
    )


def reconsidered(response: str, final: Final, finder: Finder) -> Final:
    """The answer once the rest of the response has corrected, doubted or withdrawn it."""
    rest = response[final.span[1] : final.span[1] + 4 * REACH].rstrip(" \t\n.}$*")
    if final.fault or not rest or (not STOP.search(rest) and commitment.is_plain(rest)):
        return final
    start, cued = final.span[1], False
    spans = sentences_in(response, start, min(len(response), start + 4 * REACH))
    for start, end in spans[: 5 * MAX_TRIES]:
        plain = undress(response, start, min(end, start + REACH))
        text, first = plain.text, start == final.span[1]
        if commitment.COURTESY.match(text):
            continue
        corrects = cued or commitment.CORRECTION.search(text)
        doubts = commitment.DOUBTFUL.search(text)
        if commitment.WITHDRAWAL.search(text):
            final, corrects = final._replace(fault="hedged"), True
        if not (corrects or doubts or (len(text) < 60 and not first)):
            continue
        found = [m for m in finder.mentions(text) if re.search(r"\w", text[m.start : m.end])]
        cued = bool(corrects) and not found
        for mention in found:
            alike = agree(final.mention, mention)
            if commitment.denied(text[: mention.start], text[mention.end :]):
                final = final._replace(fault="hedged") if alike or doubts else final
            elif alike or mention is not found[-1]:
                continue
            elif _is_guess(text, mention, final.mention) and corrects and not doubts:
                final = final_from(response, plain, text, found, len(found) - 1, final.marker)
            elif _is_guess(text, mention, final.mention) or (
                _is_offered(text, mention, bool(corrects)) and not commitment.CHECK.search(text)
            ):
                final = final._replace(fault="hedged")
    return final


def _is_offered(text: str, mention: Mention, corrects: bool) -> bool:
    """Whether a sentence with a word of doubt or correction sets this value against the answer."""
    if corrects:
        return not commitment.sets_the_scene(text, mention)
    doubts = list(commitment.DOUBTFUL.finditer(text))
    near = (
        len(text[doubt.end() : mention.start].split()) <= 2 and doubt.end() <= mention.start
        if doubt[0].lower() == "or"
        else True
        for doubt in doubts
    )
    return any(near) and not commitment.sets_the_scene(text, mention)
