"""Draw a view as terminal text. Colour only adds emphasis: plain text says everything."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from groundo.display.safe import printable
from groundo.display.views import (
    Folded,
    Highlight,
    Line,
    Mark,
    Section,
    Steps,
    Table,
    Tree,
    View,
    quotation,
    segments,
)

_CODES = {"good": "32", "bad": "31", "warning": "33", "quiet": "2", "mark": "36", "bold": "1"}


def to_text(view: View, *, color: bool = False, width: int = 100) -> str:
    """Draw `view`, wrapping highlighted text at `width` characters.

    >>> print(to_text(Tree("np", (Tree("dt", note="a"), Tree("n", note="pear")))))
    np
    ├─ dt  a
    └─ n  pear
    """
    return "\n".join(line.rstrip(" ") for line in _Pen(color, max(width, 20)).draw(view))


@dataclass(frozen=True)
class _Pen:
    color: bool
    width: int

    def draw(self, view: View) -> Iterator[str]:
        match view:
            case Line(text, tone, label):
                lead = (
                    self.paint(_flat(label).removesuffix(":") + ":", "bold") + " " if label else ""
                )
                yield from (lead + self.paint(printable(text), tone)).split("\n")
            case Highlight(text, marks):
                yield from self.highlight(printable(text), marks)
            case Tree():
                yield from self.tree(view)
            case Table():
                yield from self.table(view)
            case Steps():
                yield from self.steps(view)
            case Folded(summary):
                yield _flat(summary)
            case Section():
                yield from self.section(view)

    def paint(self, text: str, tone: str) -> str:
        code = _CODES.get(tone) if self.color and text else None
        return f"\x1b[{code}m{text}\x1b[0m" if code else text

    def section(self, view: Section) -> Iterator[str]:
        """Parts are set apart by a blank line, except within a run of one-line parts."""
        if view.title:
            yield self.paint(_flat(view.title), "bold")
        previous = None
        for part in view.parts:
            if not (lines := list(self.draw(part))):
                continue
            if previous and not all(isinstance(each, Line | Folded) for each in (previous, part)):
                yield ""
            yield from lines
            previous = part

    def highlight(self, text: str, marks: Sequence[Mark]) -> Iterator[str]:
        """Each line of the text, then a row of carets for each mark that touches it."""
        waiting = sorted(marks, key=lambda mark: mark.span, reverse=True)
        here: list[Mark] = []
        for start, end in _wrap(text, self.width):
            last = end == len(text)
            while waiting and (waiting[-1].span[0] < end or last):
                here.append(waiting.pop())
            line = text[start:end].removesuffix("\n")
            spans = [(max(m.span[0] - start, 0), max(m.span[1] - start, 0)) for m in here]
            tones = ["mark" if mark.tone == "plain" else mark.tone for mark in here]
            yield "".join(
                self.paint(piece, tones[over[-1]] if over else "plain")
                for piece, over in segments(line, spans)
            )
            for mark, (left, right), tone in zip(here, spans, tones, strict=True):
                carets = "^" * max(_columns(line[left:right].rstrip()), 1)
                label = _flat(mark.label) if mark.span[1] <= end or last else ""
                yield " " * _columns(line[:left]) + self.paint(f"{carets} {label}".rstrip(), tone)
            here = [mark for mark in here if mark.span[1] > end]

    def tree(self, root: Tree) -> Iterator[str]:
        stack = [(root, "", "")]
        while stack:
            node, branch, indent = stack.pop()
            label = self.paint(_flat(node.label), node.tone)
            yield f"{branch}{label}  {self.paint(_flat(node.note), 'quiet')}"
            for place, child in enumerate(reversed(node.children)):
                fork, trunk = ("├─ ", "│  ") if place else ("└─ ", "   ")
                stack.append((child, indent + fork, indent + trunk))

    def table(self, view: Table) -> Iterator[str]:
        header, *rows = ([_flat(cell) for cell in row] for row in (view.header, *view.rows))
        widths = [max(map(_columns, column)) for column in zip(header, *rows, strict=True)]
        numeric = [view.is_numeric(column) for column in range(len(header))]

        def join(cells: list[str]) -> str:
            padded = []
            for cell, width, right in zip(cells, widths, numeric, strict=True):
                gap = " " * (width - _columns(cell))
                padded.append(gap + cell if right else cell + gap)
            return "  ".join(padded).rstrip()

        yield self.paint(join(header), "bold")
        yield from map(join, rows)

    def steps(self, view: Steps) -> Iterator[str]:
        digits = len(str(len(view.steps)))
        indent = " " * (digits + 2)
        for number, step in enumerate(view.steps, 1):
            uses = f"  (from {', '.join(map(str, step.uses))})" if step.uses else ""
            statement = self.paint(_flat(step.statement), step.tone)
            yield f"{number:>{digits}}. {statement}{self.paint(uses, 'quiet')}"
            if words := quotation(view.text, step.spans):
                yield indent + self.paint(f'"{_flat(words)}"', "mark")
            for detail in step.details:
                yield indent + _flat(detail)


def _wrap(text: str, width: int) -> Iterator[tuple[int, int]]:
    """The spans of the lines of `text`, broken after spaces where it can be."""
    line = re.compile(rf".{{0,{width}}}(?:\n|\Z)|.{{1,{width}}} |.{{{width}}}")
    for match in line.finditer(text):
        if match.group() or not text:
            yield match.span()


def _flat(text: str) -> str:
    return printable(text).replace("\n", " ")


def _columns(text: str) -> int:
    """How many cells of a terminal `text` fills."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )
