"""Comments that switch checking off: `groundo: off` until `groundo: on`, and `groundo: ignore`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from groundo.grammar.correction.prose import CODE_SPAN, OPAQUE, Passage, hide, hide_fences
from groundo.grammar.lattice import Span

_SWITCH = re.compile(
    r"(?:<!--|\{/\*|\#|//|%|\.\.)[ \t]*groundo:[ \t]*(off|on|ignore)\b[ \t]*(?:-->|\*/\})?", re.I
)
_CODE_SPAN = re.compile(CODE_SPAN, re.DOTALL)
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_NEXT_LINE = re.compile(r"\s*[^\r\n]*")
_VISIBLE = re.compile(r"[^\s.?!]|[.?!](?=\S)")  # A stop stays, to end its sentence.


def switched_off(text: str) -> Iterator[Span]:
    """The stretches of a text that are not to be checked, with the comments themselves.

    `ignore` is for its own line or, if it stands alone, for the next that has text.

    >>> list(switched_off("One. # groundo: ignore\\nTwo."))
    [(0, 22)]
    """
    if not _SWITCH.search(text):
        return
    off: int | None = None
    for found in _SWITCH.finditer(hide(hide_fences(text), _CODE_SPAN, " ")):
        start, end = found.span()
        if found[1].lower() == "off":
            off = start if off is None else off
        elif found[1].lower() == "on":
            yield start if off is None else off, end
            off = None
        else:
            first = max(text.rfind("\n", 0, start), text.rfind("\r", 0, start)) + 1
            last = _end_of(_REST_OF_LINE, text, end)
            alone = not (text[first:start] + text[end:last]).strip(" \t>\ufeff")
            yield first, _end_of(_NEXT_LINE, text, last) if alone else last
    if off is not None:
        yield off, len(text)


def without(passages: Iterable[Passage], spans: Iterable[Span]) -> Iterator[Passage]:
    """The passages, with their words in those spans made opaque."""
    spans = list(spans)
    for passage in passages:
        text = passage.text
        for span in spans:
            start, end = (max(place - passage.start, 0) for place in span)
            text = text[:start] + hide(text[start:end], _VISIBLE, OPAQUE) + text[end:]
        yield passage._replace(text=text)


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start
