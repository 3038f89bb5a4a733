"""The items of a worksheet, in plain text or Markdown, each as it stands on the page."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

MOST_LINES = 200
MOST_CHARACTERS = 5_000


def _pattern(source: str) -> re.Pattern[str]:
    """A pattern for words in any case, with a space of any kind between them."""
    return re.compile(source.replace(" ", r"\s"), re.IGNORECASE)


_NUMBERED = _pattern(
    r"\s*(?:(?:question|problem|exercise|task|item|no|qn|qu|q)\.?\s*#?(\d{1,3})(?![.,]\d)[a-h]?[.):]?"
    r"|[(\[#]?(\d{1,3})[a-h]?(?:\.?\)|[.:\]]|(?=\t))|#(\d{1,3}))(?=\s|$|(?<=[.)])(?-i:[A-Z]))"
)
_LETTERED = re.compile(r"(?:^\s*(?:[-*]\s+)?\(?|\s\()([a-z])(?:\)|\.(?=\s+[A-Z]))\s", re.MULTILINE)
_HEADING = _pattern(r"\s*(?:#{1,6}\s|(?:section|part)\s+\w{1,3}\b[^.?]*$)")
_KEY = _pattern(r"[#\s]*(?:answers|answer key|solutions|mark scheme)\s*:?\s*$")
_FURNITURE = _pattern(
    r"\s*(?:([-*=])(?:\s*\1){2,}|```\w*|page \d+(?: of \d+)?|end of (?:the )?\w+\.?"
    r"|(?:total|score)\b[^?]*(?:__\s*(?:/|out of)\s*\d+|marks\W*))\s*$"
)
_ASKS = _pattern(
    r"\?|\b(?:how m(?:any|uch)|work out|find (?:the|how|his|her|out)|calculate|convert|simplify)\b"
)
_NUMERAL = _pattern(
    r"\d|[¼-¾]|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|half|twice|dozen)\b"
)
_ON_ANSWERS = _pattern(r"\banswers?\s+(?:in|as|to|correct|rounded)\b|\bround(?:ed)?\b")
_FOLLOWS = _pattern(
    r"\W*(?:answers?|ans|give|show|round|write|explain|hint|working|he|she|they|then|later"
    r"|it(?! is \d)|now|after|also|how|what|[a-e][.)]|i{1,3}[.)]|\d+ marks?)(?!\w)|.*___"
)
_ADMINISTRATIVE = _pattern(
    r"\b(?:questions?|problems?|marks?|name|date|class|grade|year|worksheet|test|sheet)\b|___"
    r"|\byou (?:have|may|will)\b|\btime allowed\b"
)
_NAME = re.compile(r"\b[A-Z][a-z]{2,}\b")
_OPENERS = _pattern(
    "how|what|the|there|each|she|they|give|work|find|calculate|show|answer|write|one|question"
    "|for|mrs|miss"
)


class Item(NamedTuple):
    """A problem of a worksheet, with the `line` that it starts on."""

    id: str
    line: int
    text: str


@dataclass
class _Draft:
    line: int
    label: str = ""
    lines: list[str] = field(default_factory=list)
    shared: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()


def split_worksheet(page: str) -> list[Item]:
    """Each item with its label as its id, or else its place. Parts stay with their item.

    Titles, page furniture and a closing answer key are left out. A fact or an instruction on
    answers that stands over several items goes with each of them, so none is solved without it.

    >>> [(it.id, it.text) for it in split_worksheet("# Sums\\n3. Find 2 + 2.\\n(b) And 4?")]
    [('3', '3. Find 2 + 2.\\n(b) And 4?')]
    """
    items = list(_items([_plain(line) for line in _lines(page)]))
    labels = {item.label for item in items}
    counted = len(labels) == 1 and len(items) > 1  # Markdown numbers a list of "1." for itself.
    seen: Counter[str] = Counter()
    found = []
    for place, item in enumerate(items, 1):
        label = str(place) if counted or not item.label else item.label
        seen[label] += 1
        after = [line for line in item.shared if _ON_ANSWERS.search(line)]
        text = "\n".join([*(line for line in item.shared if line not in after), item.text, *after])
        name = label if seen[label] == 1 else f"{label} ({seen[label]})"
        found.append(Item(name, item.line, text))
    return found


def _lines(page: str) -> list[str]:
    """The lines, with Markdown's comments and front matter blanked."""
    hidden = re.compile(r"<!--(?:(?!<!--).)*?-->|\A---\n(?:[\w-]+:[^\n]*\n)+---\n", re.DOTALL)
    page = re.sub(r"\r\n?", "\n", page)
    return hidden.sub(lambda found: "\n" * found[0].count("\n"), page).split("\n")


def _plain(line: str) -> str:
    """A line less Markdown's emphasis, quoting and escapes, and its marks before a label."""
    line = re.sub(r"^\s*> ?", "", line.replace("\f", "")).rstrip()
    line = re.sub(
        r"(?<![\w*])(\*{1,3}|__?)(?=[^\s*_])(.{1,300}?)(?<=[^\s*_])\1(?![\w*])", r"\2", line
    )
    line = re.sub(r"\\([$_.*#()\[\]])", r"\1", line)
    bare = re.sub(r"^\s*(?:#{1,6}|[-*])\s+", "", line)
    return bare if (label := _NUMBERED.match(bare)) and (label[1] or "#" in line[:4]) else line


def _items(lines: list[str]) -> Iterator[_Draft]:
    item: _Draft | None = None
    loose: list[str] = []
    always: tuple[str, ...] | None = None
    shared: tuple[str, ...] = ()
    for place, line in enumerate(lines):
        held = len(item.lines if item else loose) + len(shared)
        if len(line) > MOST_CHARACTERS or (line and held >= MOST_LINES):
            limits = f"{MOST_LINES} lines, and a line {MOST_CHARACTERS:,} characters"
            raise ValueError(f"line {place + 1}: an item has at most {limits}")
        if always is not None and _opens_key(lines, place):
            break
        if _FURNITURE.match(line):
            continue
        if _HEADING.match(line) and not _ASKS.search(line):
            yield from filter(None, [item])
            item, shared = None, always or ()
        elif new := _opened(item, lines, place):
            shared = tuple(dict.fromkeys([*shared, *filter(_bears_on_items, loose)]))
            always = tuple(filter(_ON_ANSWERS.search, shared)) if always is None else always
            yield from filter(None, [item])
            item, loose = new, []
            item.shared = shared
            item.lines.append(line)
        elif line or (item and item.lines[-2:] != ["", ""]):  # Room for working is no text.
            (item.lines if item else loose).append(line)
    yield from filter(None, [item])


def _opened(item: _Draft | None, lines: list[str], place: int) -> _Draft | None:
    """The item that starts at this line, if one does."""
    line = lines[place]
    if not line.strip():
        return None
    if label := _NUMBERED.match(line):
        number = str(int(label[1] or label[2] or label[3]))
        return (
            None if item and _is_within(item, lines, place, number) else _Draft(place + 1, number)
        )
    letter = _LETTERED.match(f"{line} ")
    opens = _opens_own(item, lines, place) if item else letter or _opens_first(lines, place)
    return _Draft(place + 1, letter[1] if letter else "") if opens else None


def _opens_first(lines: list[str], place: int) -> bool:
    """Whether a problem with no label starts here, and not a title or facts for numbered items."""
    line = lines[place]
    if _ASKS.search(line) and _NUMERAL.search(line):
        return True
    if _ADMINISTRATIVE.search(line.partition(". ")[0]) or _ON_ANSWERS.search(line):
        return False
    asked = _ASKS.search(_before_labels(lines, place))
    return bool(asked and _NUMERAL.search(_paragraph(lines, place)))


def _opens_own(item: _Draft, lines: list[str], place: int) -> bool:
    """Whether a problem of its own starts here, after an item that has asked its question."""
    line, letter = lines[place], _LETTERED.match(f"{lines[place]} ")
    earlier = _LETTERED.findall("\n".join(["", *item.lines[item.label.isalpha() :], ""]))
    if not _ASKS.search(item.text) or (letter and chr(ord(letter[1]) - 1) in earlier):
        return False
    whole = letter or _opens_paragraph(lines, place)
    own = _paragraph(lines, place) if whole else line * bool(_ASKS.search(line))
    if not _NUMERAL.search(own) or _FOLLOWS.match(line[letter.end() if letter else 0 :]):
        return False
    related = (item.label or letter) and _refers_back(line if letter else own, item.text)
    return bool(_ASKS.search(own) or _ASKS.search(_before_labels(lines, place))) and not related


def _is_within(item: _Draft, lines: list[str], place: int, number: str) -> bool:
    """Whether a number is the item's own: its marks, a part, a list's or the end of a sentence."""
    line, before = lines[place], lines[place - 1].rstrip()
    part = number == item.label and re.match(r"\D*\d+[a-h]\b", line)
    if part or (re.fullmatch(r"\s*[(\[]\d+[)\]]", line) and not _opens_paragraph(lines, place)):
        return True
    if not line.lstrip()[0].isdigit() and line.lstrip()[0] not in "([":
        return False
    follows = item.label.isdigit() and int(number) == int(item.label) + 1
    if _indent(line) > _indent(item.lines[0]) + 1 and not (follows and _ASKS.search(item.text)):
        return True
    if _ASKS.search(item.text) or _opens_paragraph(lines, place):
        return False
    listed = not _ASKS.search(line) and (number == "1" or any(map(_NUMBERED.match, item.lines[1:])))
    return listed or before[-1:].isalpha() or before.endswith(",")


def _bears_on_items(line: str) -> bool:
    """Whether a line over some items is an instruction on answers, or states a fact."""
    stated = line.rstrip().endswith((".", "|")) or re.match(r"\s*[-*•]|.*[$£€₹]", line)
    fact = stated and _NUMERAL.search(line) and not _ADMINISTRATIVE.search(line)
    return bool(fact or _ON_ANSWERS.search(line))


def _opens_key(lines: list[str], place: int) -> bool:
    titled = _KEY.match(lines[place]) and _opens_paragraph(lines, place)
    return bool(titled and not _ASKS.search("\n".join(lines[place + 1 : place + 200])))


def _opens_paragraph(lines: list[str], place: int) -> bool:
    return not place or not lines[place - 1].strip()


def _paragraph(lines: list[str], place: int) -> str:
    return _before_labels(lines, place).partition("\n\n")[0]


def _before_labels(lines: list[str], place: int) -> str:
    """The text from a line to the next numbered one or heading, as far as an item could run."""
    run = lines[place : place + 30]
    ends = (
        n for n, line in enumerate(run) if n and (_NUMBERED.match(line) or _HEADING.match(line))
    )
    return "\n".join(run[: next(ends, len(run))])


def _refers_back(text: str, earlier: str) -> bool:
    """Whether a text names someone of an earlier one, opens with its things, or goes on in time."""
    names = set(_NAME.findall(text)) & set(_NAME.findall(earlier))
    opening = re.split(r"[.?]\s", text.casefold())[0]
    definite = re.findall(r"\b(?:the|these|those) (\w+)\b(?! of)", opening)
    known = set(re.findall(r"\w+", earlier.casefold()))
    goes_on = re.search(r"\b(?:\d+ more(?!.* than)|another|instead|the next|later)\b", opening)
    return bool(not all(map(_OPENERS.fullmatch, names)) or known & set(definite) or goes_on)


def _indent(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
