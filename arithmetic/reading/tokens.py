"""A text as words, runs of digits and single marks, with their places."""

import re
from itertools import accumulate

from groundo.arithmetic.lexeme import Span
from groundo.arithmetic.number_words import VULGAR_FRACTIONS

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
HYPHENS = frozenset("-‐‑")

# A run of digits takes in every separator that has digits on both sides, so that a malformed
# numeral is one token and none of its pieces can be read alone.
_TOKEN = re.compile(
    rf"""( [A-Za-z]++(?![^\x00-\x7f])  # the commonest case of the next line, and quicker
       | [^\W\d_{VULGAR_FRACTIONS}{SUPERSCRIPTS}{SUBSCRIPTS}]+
       | (?:(?<![\w.)\]%])\.)? \d+ (?:(?:[.,/⁄]|[/⁄][-.]|[eE][-+−]?)\d+)*
       | [{SUPERSCRIPTS}]+ (?:[/⁄][{SUBSCRIPTS}]+)?
       | \S )""",
    re.VERBOSE,
)
_SENTENCE_ENDS = frozenset({".", "?", "!", ";", ""})


class Tokens:
    """The tokens of a text. ``tokens[i]`` is in lower case, and empty beyond either end."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._pieces = _TOKEN.split(text)  # gaps and tokens in turn
        self._ends = list(accumulate(map(len, self._pieces)))
        self.words = list(map(str.lower, self._pieces[1::2]))
        self._count = len(self.words)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, i: int) -> str:
        return self.words[i] if 0 <= i < self._count else ""

    def span(self, i: int, j: int) -> Span:
        """The characters that tokens ``i`` up to ``j`` cover."""
        return self._ends[2 * i], self._ends[2 * j - 1]

    def surface(self, i: int, j: int) -> str:
        """Tokens ``i`` up to ``j`` as the text wrote them."""
        return self.text[self._ends[2 * i] : self._ends[2 * j - 1]]

    def gap(self, i: int) -> str:
        """The space before token ``i``. The ends of the text count as a blank line."""
        if not 0 < i < self._count:
            return "\n\n"
        return self._pieces[2 * i]

    def touches(self, i: int) -> bool:
        """Whether token ``i`` follows the one before it with no space."""
        return not self.gap(i)

    def is_digits(self, i: int) -> bool:
        """Whether token ``i`` is a run of digits."""
        return self[i][-1:].isdecimal()

    def hyphenated(self, i: int) -> bool:
        """Whether token ``i`` is a hyphen that joins its neighbours."""
        return self[i] in HYPHENS and self.touches(i) and self.touches(i + 1)

    def onward(self, i: int) -> int:
        """Where a phrase that ended before ``i`` may go on: past a hyphen, not a blank line.

        Where it cannot go on, the result is the end of the text.
        """
        if self.gap(i).count("\n") > 1:
            return self._count
        if self[i] in HYPHENS and self.gap(i) == self.gap(i + 1):
            return i + 1
        return i

    def before(self, i: int, reach: int) -> list[str]:
        """At most ``reach`` tokens of the same sentence before ``i``, nearest first."""
        return self._walk(range(i - 1, i - 1 - reach, -1))

    def after(self, j: int, reach: int) -> list[str]:
        """At most ``reach`` tokens of the same sentence from ``j`` on."""
        return self._walk(range(j, j + reach))

    def _walk(self, places: range) -> list[str]:
        words = []
        for place in places:
            if self[place] in _SENTENCE_ENDS:
                break
            words.append(self[place])
        return words
