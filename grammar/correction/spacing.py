"""From words back to text: spaces, capitals, and the least change that makes an edit."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from groundo.grammar.correction.prose import MARKUP
from groundo.grammar.lattice import Arc, Span
from groundo.grammar.tokens import tokenize

_CLINGS = re.compile(r"[,.;:?!%)\]”-]+|n['’]t|['’](?:s|re|ve|ll|d|m|)", re.IGNORECASE)
_LINE_BREAK = re.compile(r"[ \t]*[\r\n]\s*")
_TO_A_SPACE = re.compile(r"[,.;:?!]* (?=\S)")
_HOLDS = ("(", "[", "“", "$", "-")


def gap(left: str, right: str) -> str:
    """What stands between two words: a space, or nothing."""
    return "" if _CLINGS.fullmatch(right) or left in _HOLDS else " "


def join(words: Sequence[str]) -> str:
    """Words as a text.

    >>> join(["Well", ",", "it", "is", "n't", "."])
    "Well, it isn't."
    """
    return "".join(gap(words[n - 1], word) + word if n else word for n, word in enumerate(words))


@lru_cache(maxsize=1 << 14)
def tokens_of(text: str) -> tuple[str, ...]:
    """The words of a short text, as the grammar cuts them."""
    whole = text.isalpha() or _CLINGS.fullmatch(text)
    return (text,) if whole else tuple(arc.text for arc in tokenize(text))


def stray_spaces(text: str, words: Sequence[Arc]) -> Iterator[tuple[Span, str]]:
    """The gaps to close before a comma or a stop, and to open after a comma, with their filling."""
    for place, (left, mark) in enumerate(pairwise(words), 2):
        if not (left.text.isalpha() and left.text.isascii()) or mark.text not in (",", "."):
            continue
        right = words[place] if place < len(words) else None
        before = left.span[1], mark.span[0]
        spaced = text[slice(*before)].isspace() and not text[slice(*before)].strip(" ")
        tight = right is not None and right.span[0] == mark.span[1]
        if spaced and (mark.text == "," or right is None):
            yield before, ""
        elif right and tight and mark.text == "," and min(len(left.text), len(right.text)) > 1:
            yield from [((mark.span[1], mark.span[1]), " ")] if right.text.isalpha() else []


def in_case_of(model: str, word: str) -> str:
    """A word with the capitals of another."""
    if len(model) > 1 and model.isupper():
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word


def shared_ends(old: Sequence[object], new: Sequence[object]) -> tuple[int, int]:
    """How many items two rows share at the front, and how many more at the back."""
    shorter = min(len(old), len(new))
    front = next((n for n in range(shorter) if old[n] != new[n]), shorter)
    back = next((n for n in range(shorter - front) if old[~n] != new[~n]), shorter - front)
    return front, back


def splice(
    text: str, words: Sequence[Arc], first: int, last: int, new: Sequence[str]
) -> tuple[Span, str]:
    """The span to replace, and with what, so that `words[first:last]` become the `new` ones.

    The space on either side is kept as it was written, wherever space is still wanted.
    """
    front, back = shared_ends([arc.text for arc in words[first:last]], new)
    first, last, new = first + front, last - back, new[front : len(new) - back]
    start = words[first - 1].span[1] if first else words[0].span[0]
    end = words[last].span[0] if last < len(words) else words[-1].span[1]
    old = words[first:last]
    before = text[start : old[0].span[0] if old else end]
    after = text[old[-1].span[1] if old else start : end]
    left, right = [a.text for a in words[:first][-1:]], [a.text for a in words[last:][:1]]
    was, now = _gaps(left, [arc.text for arc in old], right), _gaps(left, new, right)
    body = join(new).replace("'", "’") if "’" in text else join(new)
    if not new:
        kept = after if _LINE_BREAK.search(after) or MARKUP in after or not before else before
        lead, trail = (kept or now[0]) if now[0] else "", ""
        if lead and lead == after != before:
            lead, trail = "", after
    else:
        lead = before if now[0] == was[0] else now[0]
        trail = after if now[1] == was[1] and (old or now[0] != was[0]) else now[1]
    if lead == before:
        start, lead = start + len(lead), ""
    if trail == after and end - len(trail) >= start:
        end, trail = end - len(trail), ""
    return (
        _rewrapped(text, (start, end), lead + body + trail) if new else ((start, end), lead + trail)
    )


def _rewrapped(text: str, span: Span, replacement: str) -> tuple[Span, str]:
    """An edit that keeps the line breaks among the words that it replaces.

    Each takes the place of a space: the same one by count, or else the next after the edit.
    """
    start, end = span
    spaces = re.findall(r"\s+", text[start:end])
    breaks = [(n, space) for n, space in enumerate(spaces) if _LINE_BREAK.search(space)]
    if not breaks or _LINE_BREAK.search(replacement):
        return span, replacement
    while replacement.count(" ") < len(breaks) and (more := _TO_A_SPACE.match(text, end)):
        end, replacement = more.end(), replacement + more[0]
    pieces = replacement.split(" ")
    gaps, limit = [" "] * (len(pieces) - 1), len(pieces) - 1
    for place, space in reversed(breaks):
        if (limit := min(place, limit - 1)) >= 0:
            gaps[limit] = space
    return (start, end), "".join(map(str.__add__, pieces, [*gaps, ""]))


def _gaps(left: Sequence[str], middle: Sequence[str], right: Sequence[str]) -> tuple[str, str]:
    """The gaps before and after some words, between neighbours that may be missing."""
    ahead, behind = [*middle, *right], [*left, *middle]
    return (
        gap(left[0], ahead[0]) if left and ahead else "",
        gap(behind[-1], right[0]) if right and behind else "",
    )
