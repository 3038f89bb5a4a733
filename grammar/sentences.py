"""Splitting text into sentences, through missing stops and missing spaces."""

from __future__ import annotations

import re

from groundo.grammar.lattice import Span
from groundo.relations.lexicon.vocabulary import vocabulary

_BOUNDARY = re.compile(
    r"""(?P<stop>[.?!]+["'”’)\]]*)
      | (?P<blank>\n\s*\n)
      | (?<=[a-z0-9%])[ \t\n]+(?=(?P<opener>[A-Z][a-z]+)\s+[^A-Z\s])""",
    re.VERBOSE,
)
_NEXT = re.compile(r"(\s*)([^\W\d_]+|\S|$)")
_LAST_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]++(?:\.[^\W\d_]++)*$|\d++$")


def split_sentences(text: str) -> tuple[Span, ...]:
    """The span of each sentence of `text`, without the space around it.

    >>> split_sentences("Mrs. Ito had 5.How many are left")
    ((0, 15), (15, 32))
    """
    cuts = [match.end() for match in _BOUNDARY.finditer(text) if _ends_sentence(text, match)]
    spans = []
    for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True):
        piece = text[start:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return tuple(spans)


def _ends_sentence(text: str, match: re.Match[str]) -> bool:
    words = vocabulary()
    if match["opener"]:
        return match["opener"].lower() in words.listed("openers")
    if match["blank"]:
        return True
    ahead = _NEXT.match(text, match.end())
    space, following = ahead.groups() if ahead else ("", "")
    last = _LAST_WORD.search(text[max(match.start() - 40, 0) : match.start()])
    before = last[0] if last else ""
    if following in (",", ";", ":", ".", "?", "!"):
        return False
    if not match["stop"].startswith("."):
        return not (following[:1].islower() and (not space or match[0][-1] not in "?!"))
    fresh = following.istitle() and words.is_function_word(following.lower())
    if before.lower() in words.listed("titles"):
        return False
    if not space:
        return following.istitle() and len(following) > 1 and (fresh or not before.istitle())
    if before.lower() in words.listed("abbreviations") or "." in before:
        return fresh or (following.istitle() and not before[0].isupper())
    if len(before) == 1 and before.isupper() and text[match.start() - 2 : match.start() - 1] != "°":
        return fresh or following.isdigit()
    return not (match["stop"].startswith("..") and following[:1].islower())
