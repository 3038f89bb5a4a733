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
from groundo.relations.lexicon.vocabulary import vocabulary
from groundo.solver.tables import Entry, entries
from groundo.solver.wording import singular

_LABEL = re.compile(
    r"""\A(?:\s*(?:(?:question|problem|exercise|q\.?|no\.|\#)\s*\d+[a-z]?\b\s*[.:)]?
                |(?:challenge|task|activity|example)\s*\d+[a-z]?(?:[.:)](?=\s)|(?=[ \t\r]*\n))
                |\d{1,3}[a-z]?(?:[ ]?\)|\.(?=\s))|\(\s*(?:\d{1,3}|[a-z]|[ivx]+)\s*\)|[a-h][.)](?=\s)
                |(?:question|problem|q)\s*:))+""",
    re.VERBOSE | re.IGNORECASE,
)
_BARE_LABEL = re.compile(
    r"\A\s*(?P<label>\d{1,3}|[I-Z][.)])[ \t]+(?P<first>[A-Z][a-z]*) \w+(?<!s)\b"
)
_TITLE = re.compile(
    r"^[ \t]*+(?:[A-Z][a-z-]*+(?: [A-Za-z-]++){0,3}+)(?:!?[ \t\r]*+(?=\n\s*[A-Z])|:(?= [A-Z]))",
    re.MULTILINE,
)
_MARKS = re.compile(
    r"[(\[]\s*(?:total:?\s*)?\d+\s*(?:marks?|pts?)\s*[)\]]|(?:\(\s*\d+\s*points?\s*\)|\[\d+\])\s*$",
    re.IGNORECASE | re.MULTILINE,
)
_BLANK = re.compile(
    r"(?:\bans(?:wer)?\s*+[:=]?\s*+|^[a-z]++[ \t]*+=[ \t]*+)?(?:(?:[$£€₹]|\bRs\.?)[ \t]*+)?"
    r"(?:(?<!_)_{2,}+|(?<!\.)\.{5,}+)[ \t]*+(?P<unit>%|[^\W\d_][\w /]{0,40})?\.?\s*$"
    r"|\banswer\s*:\s*\Z|\[[ \t]*+\]\s*$",
    re.IGNORECASE | re.MULTILINE,
)
_QUOTED = re.compile(r"""\A\s*(["“'‘])(?=[^"“”]*(["”'’])\s*\Z)""")
_EMPHASIS = re.compile(r"\*\*|^[ \t]*(?:>|#+)[ \t]", re.MULTILINE)
_BULLET = re.compile(r"^[ \t]*[-*•·‣▪][ \t]+", re.MULTILINE)
_TABLE_RULE = re.compile(r"^[ \t|:]*+---[ \t\r|:-]*+$|\|", re.MULTILINE)
_BOX = re.compile(r"[☐□○◯][^☐□○◯\n?]{1,20}+(?=\s*+(?:[☐□○◯]|\Z))")
_ITEM = re.compile(
    r"(?:(?<=\s)|^)(?:\((?P<closed>[a-hA-H])\)|(?P<open>[a-hA-H])[.)])(?=\s|[$£€\d])"
    r"|(?<=\n)(?P<bare>[A-H])(?=[ \t]+\S+(?: \w+)?[ \t\r]*(?:\n|\Z))"
)
_BEFORE_ITEM = re.compile(r"(?:\A|[\n?:.]|\d\w*)\s*\Z")
_COMPLETE = r"(?:complete|convert|fill in)(?: the (?:sentence|units|blanks?|missing number))?"
_LEAD_IN = re.compile(rf"\A\s*{_COMPLETE}:", re.IGNORECASE)
_STOCK = re.compile(
    r"(?:(?:you (?:must|should)|please) )?(?:show|explain|justify|check)(?: all)?(?: of)?"
    r" (?:your|the) (?:work|workings?|working out|answers?|reasoning|method|steps)(?: clearly)?"
    r"|(?:circle|choose|tick|select) the (?:correct|right|best) (?:answer|option)"
    r"|(?:give|write|express|leave) your answer(?: as a (?:fraction|decimal|mixed number))?"
    r"(?: in (?:its )?(?:simplest form|lowest terms)| in the (?:box|space)(?: below| provided)?)?"
    r"|(?:answer|write it|give it) as a (?:fraction|decimal)|(?:give|write) a (?:fraction|decimal)"
    r"|simplify (?:your answer|if you can|if possible)|write an equation and solve"
    r"|write and solve an equation(?: to find the answer)?"
    r"|(?:use|study|look at|read|draw) (?:the |a )?[a-z ]{1,20} (?:and answer|to help you"
    r"|to (?:answer|solve) th(?:e|is) (?:question|problem))"
    r"|solve using (?:an? )?(?:bar model|number line|diagram|equation|[a-z ]{1,20} method)"
    r"|estimate first,? then (?:find|work out) the exact answer"
    rf"|think and answer|work it out|{_COMPLETE}"
    r"|assume (?:that )?the relationship is (?:directly )?proportional"
    r"|do not use a calculator|(?:read carefully and )?solve(?: the (?:following )?problem)?",
    re.IGNORECASE,
)
_ON_ANSWER = re.compile(
    r"\byour answers?\b|\A\w+ the answer\b(?! (?:is|was)\b)|\Aestimate\b"
    r"|\Around (?:up|down|off|it|to)\b|\A\(in [\w ]+\)\Z"
    r"|\Asolve (?:using|in)\b|\A(?:use|work in) [a-z]+\.?\Z",
    re.IGNORECASE,
)
_ENTRY_END = re.compile(r"(?: each)?[,.]?")
_LINE = re.compile(r"[^\n]+")
_MOST_ITEM_WORDS = 4


@dataclass
class Page:
    """`prose` is the text with its layout blanked, and `layout` says what each blanked span was.

    `rows` are the entries of a price list or a table. `labels` and `options` go by
    their letters. `units` has the word after each answer blank, by its offset.
    """

    prose: str
    layout: dict[Span, str] = field(default_factory=dict)
    rows: list[Entry] = field(default_factory=list)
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
        rows = [(name[0], end + _overhang(self.prose, end)) for name, (_, end) in self.rows]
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
    _unquote(page)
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
    _unquote(page)
    _blank_all(page, _LEAD_IN, "an instruction")
    _opening(page)
    _blank_all(page, _BULLET, "a bullet")
    _blank_all(page, _TABLE_RULE, "a table's rule")
    for span in page.sentences:
        if _STOCK.fullmatch(" ".join(page.prose[slice(*span)].split()).strip("(.!:)")):
            page.blank(span, "an instruction")
    page.rows = entries(page.prose)
    for span in _headings(page.prose, page.rows[0][0][0]) if page.rows else ():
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


def _unquote(page: Page) -> None:
    if quoted := _QUOTED.search(page.prose):
        page.blank(quoted.span(1), "a quotation mark")
        page.blank(quoted.span(2), "a quotation mark")


def _opening(page: Page) -> None:
    """A numeral before a word that only a sentence opens with, and a title above the prose."""
    is_small = vocabulary().is_function_word
    if (bare := _BARE_LABEL.match(page.prose)) and is_small(bare["first"].lower()):
        page.blank(bare.span("label"), "a label")
    titles = list(_TITLE.finditer(page.prose))
    if len(titles) == 1 and not page.prose[: titles[0].start()].strip():
        last = titles[0][0].lower().strip("!: \t\r").split()[-1]
        if not is_small(last) and not extract_numbers(titles[0][0]):
            page.blank(titles[0].span(), "a heading")


def _overhang(prose: str, end: int) -> int:
    """How many characters after an entry's value still belong to the entry."""
    after = _ENTRY_END.match(prose, end)
    return len(after[0]) if after else 0


def _headings(prose: str, end: int) -> Iterator[Span]:
    """The lines above a table that have no numeral."""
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
