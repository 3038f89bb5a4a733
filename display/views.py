"""What can be shown: plain, frozen descriptions that both renderers understand."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, TypeAlias

Tone: TypeAlias = Literal["plain", "good", "bad", "warning", "quiet"]

Span: TypeAlias = tuple[int, int]
"""A half-open range of code points. An empty span is a place between two characters."""


@dataclass(frozen=True)
class Line:
    """A paragraph, after a bold `label` and a colon if it has one."""

    text: str
    tone: Tone = "plain"
    label: str = ""


@dataclass(frozen=True)
class Mark:
    """A span to highlight, and what to say about it."""

    span: Span
    label: str = ""
    tone: Tone = "plain"


@dataclass(frozen=True)
class Highlight:
    """A text with marks on it. Marks may overlap."""

    text: str
    marks: Sequence[Mark] = ()


@dataclass(frozen=True)
class Tree:
    """A labelled node, with a quieter `note` beside it."""

    label: str
    children: Sequence[Tree] = ()
    note: str = ""
    tone: Tone = "plain"


@dataclass(frozen=True)
class Table:
    """Rows under a header. Columns of numbers are aligned on the right."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def __post_init__(self) -> None:
        for row in self.rows:
            if len(row) != len(self.header):
                raise ValueError(f"a row has {len(row)} cells, and the header {len(self.header)}")

    def is_numeric(self, column: int) -> bool:
        """Whether every cell in `column` is a figure or blank."""
        return all(re.fullmatch(r"[-+\d.,/% ]*", row[column]) for row in self.rows)


@dataclass(frozen=True)
class Step:
    """One step of an argument.

    `spans` are the words that it rests on, `details` are lines to show beneath it, and `uses`
    are the numbers, from 1, of the earlier steps that it follows from.
    """

    statement: str
    spans: Sequence[Span] = ()
    details: Sequence[str] = ()
    uses: Sequence[int] = ()
    tone: Tone = "plain"


@dataclass(frozen=True)
class Steps:
    """Numbered steps about a text. In HTML, pointing at one lights up its words and premises."""

    text: str
    steps: Sequence[Step]


@dataclass(frozen=True)
class Section:
    """Views one after another, under a `title` if it has one."""

    parts: Sequence[View]
    title: str = ""


@dataclass(frozen=True)
class Folded:
    """Detail that a page opens on a click. A terminal shows only the `summary`."""

    summary: str
    body: View


View: TypeAlias = Line | Highlight | Tree | Table | Steps | Section | Folded


def segments(text: str, spans: Sequence[Span]) -> Iterator[tuple[str, list[int]]]:
    """Cut `text` at the ends of the spans, giving each piece with the spans that cover it.

    >>> list(segments("abc", [(0, 2), (1, 3), (1, 1)]))
    [('a', [0]), ('', [2]), ('b', [0, 1]), ('c', [1])]
    """
    starting: dict[int, list[int]] = {}
    ends = [min(max(start, end, 0), len(text)) for start, end in spans]
    for index, (start, _) in enumerate(spans):
        starting.setdefault(min(max(start, 0), len(text)), []).append(index)
    cuts = sorted({0, len(text), *starting, *ends})
    covering: list[int] = []
    for left, right in pairwise([*cuts, len(text)]):
        fresh = starting.get(left, [])
        if empty := [index for index in fresh if ends[index] == left]:
            yield "", empty
        covering = [index for index in covering + fresh if ends[index] > left]
        if right > left:
            yield text[left:right], covering


def quotation(text: str, spans: Sequence[Span]) -> str:
    """The words under `spans`, in the text's order, with an ellipsis at each gap."""
    pieces = (
        piece if over or piece.isspace() else "\0"
        for piece, over in segments(text.replace("\0", "␀"), spans)
    )
    return " … ".join(filter(None, map(str.strip, "".join(pieces).split("\0"))))
