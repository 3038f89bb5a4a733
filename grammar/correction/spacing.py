"""From words back to text: spaces, capitals, and the least change that makes an edit."""

from __future__ import annotations

import re
from collections.abc import Sequence

from groundo.grammar.lattice import Arc, Span

_CLINGS = re.compile(r"[,.;:?!%)\]”-]+|n['’]t|['’](?:s|re|ve|ll|d|m|)", re.IGNORECASE)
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
    """The span to replace, and with what, so that `words[first:last]` become the `new` ones."""
    front, back = shared_ends([arc.text for arc in words[first:last]], new)
    first, last, new = first + front, last - back, new[front : len(new) - back]
    left = words[first - 1] if first else None
    right = words[last] if last < len(words) else None
    start = left.span[1] if left else words[first].span[0]
    end = right.span[0] if right else words[last - 1].span[1]
    if first == last and not (left and right):
        start = end = left.span[1] if left else end
    before = text[start : words[first].span[0]] if first < last else ""
    after = text[words[last - 1].span[1] : end] if first < last else text[start:end]
    if not new:
        spaced = left and right and gap(left.text, right.text) and before and after
        kept = (after if "\n" in after else before) if spaced else ""
        if spaced and kept is before:
            return (start + len(before), end), ""
        if left and right and not spaced and gap(left.text, right.text) and not before.strip():
            kept = after if not before and not words[first].text.isalnum() else ""
        return (start, end - len(kept)), ""
    body = join(new).replace("'", "’") if "’" in text else join(new)
    old = [arc.text for arc in words[first:last]]
    if left and (not old or gap(left.text, new[0]) != gap(left.text, old[0])):
        wanted = gap(left.text, new[0])
        if not old and wanted:  # An inserted word goes after the space that is there.
            return (end, end), ("" if after else wanted) + body + gap(
                new[-1], right.text if right else "."
            )
        body = wanted + body
    else:
        start += len(before)
    if right and gap(new[-1], right.text) != (gap(old[-1], right.text) if old else after and " "):
        body += gap(new[-1], right.text)
    else:
        end -= len(after)
    return (start, end), body
