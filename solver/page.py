"""The page that a problem is pasted from: its labels, marks, blanks, lists, parts and options.

Layout is blanked out and never cut, so every offset still indexes the text as it was given.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from groundo.arithmetic import extract_numbers
from groundo.arithmetic.lexeme import Span
from groundo.grammar import split_sentences
from groundo.solver.wording import singular

_LABEL = re.compile(
    r"""\A(?:\s*(?:(?:question|problem|exercise|q|no\.|\#)\s*\d+[a-z]?\b\s*[.:)]?
                |\d{1,3}[a-z]?(?:\)|\.(?=\s))|\(\s*(?:\d{1,3}|[a-z]|[ivx]+)\s*\)|[a-h][.)](?=\s)
                |(?:question|problem|q)\s*:))+""",
    re.VERBOSE | re.IGNORECASE,
)
_MARKS = re.compile(
    r"[(\[]\s*(?:total:?\s*)?\d+\s*(?:marks?|pts?)\s*[)\]]|(?:\(\s*\d+\s*points?\s*\)|\[\d+\])\s*$",
    re.IGNORECASE | re.MULTILINE,
)
_BLANK = re.compile(
    r"(?:\bans(?:wer)?\s*+[:=]?\s*+|^[a-z]++[ \t]*+=[ \t]*+)?(?:(?:[$£€₹]|\bRs\.?)[ \t]*+)?"
    r"(?:(?<!_)_{2,}+|(?<!\.)\.{5,}+)[ \t]*+(?P<unit>%|[^\W\d_][\w /]{0,40})?\.?\s*$"
    r"|\banswer\s*:\s*\Z",
    re.IGNORECASE | re.MULTILINE,
)
_QUOTED = re.compile(r"""\A\s*(["“'‘])(?=[^"“”]*(["”'’])\s*\Z)""")
_EMPHASIS = re.compile(r"\*\*|^[ \t]*(?:>|#+)[ \t]", re.MULTILINE)
_BULLET = re.compile(r"^[ \t]*[-*•·‣▪][ \t]+", re.MULTILINE)
_TABLE_RULE = re.compile(r"^[ \t|:]*+---[ \t\r|:-]*+$|\|", re.MULTILINE)
_BOX = re.compile(r"[☐□○◯][^☐□○◯\n?]{1,20}+(?=\s*+(?:[☐□○◯]|\Z))")
_MONEY = r"(?:[$£€₹¥]|Rs\.?) ?\d[\d,]*(?:\.\d+)?|\d+(?:\.\d+)? ?(?:p|¢|cents)"
_ROW = re.compile(
    r"^[ \t]*+(?P<item>[^\W\d_][^\d\n$£€₹¥:]{0,60}?)[ \t]*+[-:–.]*+[ \t]*+"
    rf"(?P<price>{_MONEY})(?: each)?[ \t\r]*$",
    re.MULTILINE,
)
_ITEM = re.compile(
    r"(?:(?<=\s)|^)(?:\((?P<closed>[a-hA-H])\)|(?P<open>[a-hA-H])[.)])(?=\s|[$£€\d])"
    r"|(?<=\n)(?P<bare>[A-H])(?=[ \t]+\S+(?: \w+)?[ \t\r]*(?:\n|\Z))"
)
_BEFORE_ITEM = re.compile(r"(?:\A|[\n?:.]|\d\w*)\s*\Z")
_STOCK = re.compile(
    r"(?:(?:you (?:must|should)|please) )?(?:show|explain|justify|check)(?: all)?(?: of)?"
    r" (?:your|the) (?:work|workings?|working out|answers?|reasoning|method|steps)(?: clearly)?"
    r"|(?:circle|choose|tick|select) the (?:correct|right|best) (?:answer|option)"
    r"|(?:give|write|express|leave) your answer(?: as a (?:fraction|decimal|mixed number))?"
    r"(?: in (?:its )?(?:simplest form|lowest terms)| in the (?:box|space)(?: below| provided)?)?"
    r"|simplify your answer|write and solve an equation(?: to find the answer)?"
    r"|assume (?:that )?the relationship is (?:directly )?proportional"
    r"|do not use a calculator|(?:read carefully and )?solve(?: the (?:following )?problem)?",
    re.IGNORECASE,
)
_ON_ANSWER = re.compile(
    r"\byour answers?\b|\A\w+ the answer\b(?! (?:is|was)\b)|\Aestimate\b"
    r"|\Around (?:up|down|off|it|to)\b|\A\(in [\w ]+\)\Z",
    re.IGNORECASE,
)
_LINE = re.compile(r"[^\n]+")
_MOST_ITEM_WORDS = 4


@dataclass
class Page:
    """`prose` is the text with its layout blanked, and `layout` says what each blanked span was.

    `rows` are the item and the price of each line of a price list. `labels` and `options` go by
    their letters. `units` has the word after each answer blank, by its offset.
    """

    prose: str
    layout: dict[Span, str] = field(default_factory=dict)
    rows: list[tuple[Span, Span]] = field(default_factory=list)
    labels: dict[int, str] = field(default_factory=dict)
    options: dict[str, Span] = field(default_factory=dict)
    units: dict[int, str] = field(default_factory=dict)

    def blank(self, span: Span, what: str) -> None:
        start, end = span
        self.layout[span] = what
        self.prose = (
            self.prose[:start] + re.sub(r"\S", " ", self.prose[start:end]) + self.prose[end:]
        )

    def instructs(self, span: Span) -> bool:
        """Whether a sentence tells the reader what to do with the answer."""
        return bool(_ON_ANSWER.search(" ".join(self.prose[slice(*span)].split())))

    @property
    def sentences(self) -> list[Span]:
        """The sentences of the prose. A list's line, or a part's label, ends one."""
        rows = [
            (item[0], self.prose.find("\n", price[1]) % (len(self.prose) + 1))
            for item, price in self.rows
        ]
        cuts = sorted({0, len(self.prose), *self.labels, *(at for row in rows for at in row)})
        return [
            (start + first, start + last)
            for start, end in pairwise(cuts)
            if (start, end) not in rows
            for first, last in split_sentences(self.prose[start:end])
        ]


def read_page(text: str) -> Page:
    """Tell the layout of a text from its prose.

    >>> page = read_page("3. Ida has 9 pears. (2 marks)")
    >>> page.prose, sorted(page.layout.values())
    ('   Ida has 9 pears.          ', ['a label', 'marks'])
    """
    page = Page(text)
    if quoted := _QUOTED.search(text):
        page.blank(quoted.span(1), "a quotation mark")
        page.blank(quoted.span(2), "a quotation mark")
    _blank_all(page, _EMPHASIS, "markup")
    _blank_all(page, _MARKS, "marks")
    for blank in _BLANK.finditer(page.prose):
        word = (blank["unit"] or "").strip().lower()
        scales = bool(extract_numbers(f"a {word}"))  # "___ dozen" is left for the reader.
        unit = "percent" if word == "%" else singular(word)
        page.units |= {blank.start(): unit} if word and not scales else {}
        page.blank(
            (blank.start(), blank.start("unit") if scales else blank.end()), "an answer blank"
        )
    _lettered(page)
    for box in _BOX.finditer(page.prose, page.prose.rfind("?") + 1):
        page.blank(box.span(), "an option")
    _blank_all(page, _LABEL, "a label")
    _blank_all(page, _BULLET, "a bullet")
    _blank_all(page, _TABLE_RULE, "a table's rule")
    for span in page.sentences:
        if _STOCK.fullmatch(" ".join(page.prose[slice(*span)].split()).strip("(.!:)")):
            page.blank(span, "an instruction")
    rows = [
        row for row in _ROW.finditer(page.prose) if len(row["item"].split()) <= _MOST_ITEM_WORDS
    ]
    if len(rows) > 1:
        page.rows = [(row.span("item"), row.span("price")) for row in rows]
        for span in _headings(page.prose, rows[0].start()):
            page.blank(span, "a heading")
    return page


def option_for(text: str, page: Page, answer: Fraction, *, in_percent: bool) -> str | None:
    """The letter of the one option that is the answer."""

    def values(words: str) -> list[Fraction]:
        scale = 100 if in_percent and "%" in words else 1
        return [number.canonical * scale for number in extract_numbers(words)]

    letters = [k for k, span in page.options.items() if values(text[slice(*span)]) == [answer]]
    return letters[0] if len(letters) == 1 else None


def _blank_all(page: Page, pattern: re.Pattern[str], what: str) -> None:
    for match in pattern.finditer(page.prose):
        page.blank(match.span(), what)


def _headings(prose: str, end: int) -> Iterator[Span]:
    """The lines above a price list that have no numeral."""
    return (line.span() for line in _LINE.finditer(prose, 0, end) if not re.search(r"\d", line[0]))


def _letter(item: re.Match[str]) -> str:
    return item["closed"] or item["open"] or item["bare"]


def _lettered(page: Page) -> None:
    """Items lettered from A are options if each is a bare amount, and else parts."""
    items: list[re.Match[str]] = []
    for item in _ITEM.finditer(page.prose):
        letter = _letter(item)
        before = page.prose[max(item.start() - 40, 0) : item.start()]
        fresh = not item[0].endswith(".") or _BEFORE_ITEM.search(before)
        if fresh and ord(letter.lower()) - ord("a") == len(items):
            items.append(item)
    if len(items) < 2:
        return
    ends = [*(item.start() for item in items[1:]), len(page.prose)]
    bodies = [page.prose[item.end() : end] for item, end in zip(items, ends, strict=True)]
    are_options = all(len(body.split()) <= _MOST_ITEM_WORDS and "?" not in body for body in bodies)
    for item, body in zip(items, bodies, strict=True):
        end = item.end() + len(body.rstrip())
        letter = _letter(item)
        if are_options:
            page.options[letter] = (item.end(), end)
            page.blank((item.start(), end), "an option")
        else:
            page.labels[item.start()] = letter
            page.blank(item.span(), "a label")
