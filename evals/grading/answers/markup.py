"""A stretch of a response without its Markdown and LaTeX dressing."""

import re
from dataclasses import dataclass
from itertools import chain

from groundo.arithmetic.lexeme import Span as Span

# Each match is dropped, but for its one group if it has one.
_DRESSING = re.compile(
    r"""(?=[<\\{$^°`_*]) (?:                                 # spares the rest at most places
        <<[^<>]{0,200}>>                                     # a calculator's note
      | \\(?:text[a-z]{0,6}|math[a-z]{2,3}|mbox|operatorname)\s?\{([^{}]*)\}
      | (?<=\d)\\[,;:\ ](?=\d{3}\b) | \{(,)\} | \\!          # separators of thousands
      | \\(%) | \\?\$ | \\[()\[\]] | \\(?:left|right|displaystyle|boxed|fbox)\b
      | \^\s?\{?\\circ\}? | [°`] | __
      | (?<![\w)])\*{2,3} | \*{2,3}(?![\w(-]) | (?<=[^\W\d_]{2})\*{2,3}   # emphasis, unlike 2**3
      | (?<![\w)*]\ )(?<![\w)*])\*(?=[\w-]) | (?<=\w)\*(?![\w(*]|\ [\w(])
    )""",
    re.VERBOSE,
)
_SPACING = re.compile(r"\\[,;: ]|\\q?quad\b|~")
_MARKS = re.compile(r"[<\\{$°`_*~]")


@dataclass(frozen=True)
class Plain:
    """Undressed text, with the place in the response of each of its characters."""

    text: str
    origins: tuple[int, ...] | range

    def span(self, start: int, end: int) -> Span:
        """Where ``text[start:end]``, which is not empty, stands in the response."""
        return self.origins[start], self.origins[end - 1] + 1

    def without(self, start: int, end: int) -> "Plain":
        """The same text with some characters taken out."""
        origins = (*self.origins[:start], *self.origins[end:])
        return Plain(self.text[:start] + self.text[end:], origins)


def undress(response: str, start: int, end: int) -> Plain:
    """``response[start:end]`` without markup.

    >>> undress(r"**\\$1{,}200** \\text{ a day}", 0, 27).text
    '1,200  a day'
    """
    text = response[start:end]
    if not _MARKS.search(text):
        return Plain(text, range(start, end))
    kept: list[Span] = []
    place = 0
    for match in _DRESSING.finditer(text):
        kept.append((place, match.start()))
        if match.lastindex:
            kept.append(match.span(match.lastindex))
        place = match.end()
    kept.append((place, len(text)))
    bare = _SPACING.sub(lambda match: " " * len(match[0]), "".join(text[i:j] for i, j in kept))
    return Plain(bare, tuple(chain.from_iterable(range(start + i, start + j) for i, j in kept)))
