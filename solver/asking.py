"""What a page asks: each of its questions, and its instructions on the form of the answer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from groundo.arithmetic import extract_numbers
from groundo.solver.page import Page, Span

_STOCK = re.compile(
    r"(?:(?:you (?:must|should)|please) )?(?:show|explain|justify|check)(?: all)?(?: of)?"
    r" (?:your|the) (?:work|workings?|working out|answers?|reasoning|method|steps)(?: clearly)?"
    r"|(?:circle|choose|tick|select) the (?:correct|right|best) (?:answer|option)"
    r"|(?:give|write|express|leave) your answer (?:as a (?:fraction|decimal|mixed number))?"
    r" ?(?:in (?:its )?(?:simplest form|lowest terms))?|simplify your answer"
    r"|do not use a calculator|solve(?: the (?:following )?problem)?",
    re.IGNORECASE,
)
_IN_UNIT = re.compile(r"(?:give|write|express) (?:your|the) answer in (?P<unit>[^\W\d]+)", re.I)
_ON_ANSWER = re.compile(r"\b(?:your|the) answer\b|\A(?:round|estimate)\b", re.IGNORECASE)
_QUESTION = re.compile(r"\?\s*\Z|\A(?:find|calculate|work out|how|what)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Instructions:
    """`unit` is the word for one that the answer is wanted in. `unread` may change the answer."""

    unit: tuple[str, Span] | None = None
    unread: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Part:
    """One question. Its `page` has the other questions blanked.

    `supposed` is a numeral of an earlier question, which this one may or may not build on.
    """

    page: Page
    label: str | None = None
    supposed: Span | None = None


def take_instructions(page: Page) -> Instructions:
    """Blank the sentences that speak of the answer, and say what they want of it.

    >>> from groundo.solver.page import read_page
    >>> take_instructions(read_page("How far? Show your working. Give your answer in metres."))
    Instructions(unit=('metres', (28, 55)), unread=())
    """
    found = Instructions()
    for span in page.sentences:
        words = " ".join(page.prose[slice(*span)].split()).strip("(.!:)")
        if _STOCK.fullmatch(words):
            page.blank(span, "an instruction")
        elif (wanted := _IN_UNIT.fullmatch(words)) and not found.unit:
            page.blank(span, "an instruction")
            found = replace(found, unit=(wanted["unit"].lower(), span))
        elif _ON_ANSWER.search(words) and not _QUESTION.search(words):
            page.blank(span, "an instruction")
            found = replace(found, unread=(*found.unread, span))
    return found


def parts(page: Page) -> Iterator[Part]:
    """Each question, with the sentences before it that belong to no other."""
    spans = page.sentences
    owners = [max((at for at in page.labels if at <= start), default=None) for start, _ in spans]
    asks = [i for i, span in enumerate(spans) if _QUESTION.search(page.prose[slice(*span)])]
    for index in asks:
        own = replace(page, layout=dict(page.layout))
        supposed = None
        for place, (start, end) in enumerate(spans):
            earlier = place < index and (
                place in asks or owners[place] not in (None, owners[index])
            )
            if earlier and (numbers := extract_numbers(page.prose[start:end])):
                supposed = (start + numbers[0].source_span[0], start + numbers[0].source_span[1])
            if earlier or (place > index and index != asks[-1]):
                own.blank((start, end), "another question")
        owner = owners[index]
        yield Part(own, None if owner is None else page.labels[owner], supposed)


def option_for(text: str, page: Page, answer: Fraction, *, in_percent: bool) -> str | None:
    """The letter of the one option that is the answer."""

    def values(words: str) -> list[Fraction]:
        scale = 100 if in_percent and "%" in words else 1
        return [number.canonical * scale for number in extract_numbers(words)]

    letters = [k for k, span in page.options.items() if values(text[slice(*span)]) == [answer]]
    return letters[0] if len(letters) == 1 else None
