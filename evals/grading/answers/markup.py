"""A stretch of a response without its Markdown and LaTeX dressing."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from groundo.arithmetic.lexeme import Span as Span

ROW_BREAK = "¶"
"""What stands for the end of a matrix's row."""

FACTORIAL = "¡"
"""What stands for a "!" that cannot be an exclamation."""
IN_FORMULA = (
    r"(?<=[\d)}!])!(?=!?(?:\$|\\[)\]]| ?[/×·÷^)]| ?[-+=*] ?[\d(]| ?\\(?:times|cdot|div)| ways\b))"
)
"""Such a "!": a formula goes on or closes after it."""

_SIGNS = {
    spelling: sign
    for sign, spellings in {
        "≤": r"<= ⩽ \le \leq \leqslant",
        "≥": r">= ⩾ \ge \geq \geqslant",
        "≠": r"!= \ne \neq",
        "<": r"\lt",
        ">": r"\gt",
        "≈": r"\approx",
        "±": r"+/- \pm",
        "∓": r"\mp",
        "∞": r"\infty",
        "∈": r"\in",
        "∪": r"\cup",
        "∖": r"\setminus \backslash",
        "∅": r"\emptyset \varnothing",
        "ℝ": r"\mathbb{R}",
        "⟨": r"\langle",
        "⟩": r"\rangle",
        "|": r"\mid \vert \lvert \rvert",
        "%": r"\%",
        "°": r"^\circ ^{\circ} \degree",
        " ": r"\, \; \: \quad \qquad ~",
    }.items()
    for spelling in spellings.split()
} | {"\\ ": " ", "\\\\": ROW_BREAK}
_ANY_SIGN = "|".join(
    re.escape(spelling) + "(?![a-z])" * spelling[-1].isalpha()
    for spelling in sorted(_SIGNS, key=len, reverse=True)
)
# Each match is dropped, but for its one group if it has one.
_DRESSING = re.compile(
    rf"""(?=[\x1b<>!+\\{{$^`_*~&⩽⩾]|\ \{{,) (?:              # spares the rest at most places
        <<[^<>]{{0,200}}>>                                   # a calculator's note
      | \\(?=\\(?:left|right|[lg]eq?|d?frac|sqrt|pi|boxed|text)(?![a-z]))   # escaped twice
      | (?<=\d)\\[,;:\ ](?=\d{{3}}\b) | \ ?\{{(,)\ ?\}} | \\!(?:\ (?=\d{{3}}\b))?   # in thousands
      | (?P<sign>{_ANY_SIGN}|(?-x:{IN_FORMULA}))
      | \\(?:text[a-z]{{0,6}}|math[a-z]{{2,3}}|mbox|operatorname)\s?\{{([^{{}}]*)\}}
      | \\?\$ | \\[()\[\]] | \\(?:left|right|[bB]igg?[lr]?|displaystyle|boxed|fbox)(?![a-z])
      | \x1b\[[\d;]*m | </?(?:b|br|div|em|i|p|span|strong)(?:\ [a-z]+="[^"<>]*")*\ ?/?>
      | ` | __ | \\(?=") | &(?=\s*=)
      | (?<![\w)])\*{{2,3}} | \*{{2,3}}(?![\w(-]) | (?<=[^\W\d_]{{2}})\*{{2,3}}   # unlike 2**3
      | (?<![\w)*]\ )(?<![\w)*])\*(?=[\w-]) | (?<=\w)\*(?![\w(*]|\ [\w(])
    )""",
    re.VERBOSE,
)
_ASIDE = re.compile(
    r"<(?:(think|thinking|reasoning|scratchpad)>.*?(?:</\1>|\Z)|\|\w{1,20}\|>|/s>)",
    re.DOTALL | re.IGNORECASE,
)
_ODD_SPACE = re.compile(r"[\xa0\u2009\u202f](?!(?<=\d.)\d{3}\b)")
_END_OF_THOUGHT = re.compile(r"</think(?:ing)?>", re.IGNORECASE)


class Plain(NamedTuple):
    """Undressed text, with the place in the response of each of its characters.

    `stops` has the end of each command that became one sign, by the place where it starts.
    """

    text: str
    origins: Sequence[int]
    stops: Mapping[int, int] = {}

    def span(self, start: int, end: int) -> Span:
        """Where ``text[start:end]``, which is not empty, stands in the response."""
        last = self.origins[end - 1]
        return self.origins[start], self.stops.get(last, last + 1)

    def without(self, start: int, end: int) -> "Plain":
        """The same text with some characters taken out."""
        origins = (*self.origins[:start], *self.origins[end:])
        return Plain(self.text[:start] + self.text[end:], origins, self.stops)


def undress(response: str, start: int, end: int) -> Plain:
    """``response[start:end]`` without markup, and with one sign for each LaTeX relation.

    >>> undress(r"**\\$1{,}200** \\text{a day} \\le x", 0, 32).text
    '1,200 a day ≤ x'
    """
    text = response[start:end]
    pieces: list[str] = []
    origins: list[int] = []
    stops, place = {}, 0
    for match in _DRESSING.finditer(text):
        pieces.append(text[place : match.start()])
        origins += range(start + place, start + match.start())
        place = match.end()
        if match["sign"]:
            pieces.append(_SIGNS.get(match[0], FACTORIAL))
            origins.append(start + match.start())
            stops[origins[-1]] = start + place
        elif match.lastindex:
            inner = undress(response, *(start + at for at in match.span(match.lastindex)))
            pieces.append(inner.text)
            origins += inner.origins
    if not place:
        return Plain(text, range(start, start + len(text)))
    origins += range(start + place, start + len(text))
    return Plain("".join(pieces) + text[place:], origins, stops)


def spoken(response: str) -> str:
    """A response with plain spaces, and line feeds for its private reasoning and chat tokens.

    A chat template may open the reasoning itself, so a closing tag is enough.

    >>> spoken("4?</think>5<|end|>").split()
    ['5']
    """
    if not response.isascii():
        response = _ODD_SPACE.sub(" ", response)
    if "<" not in response:
        return response
    response = _ASIDE.sub(lambda match: "\n" * len(match[0]), response)
    end = max((match.end() for match in _END_OF_THOUGHT.finditer(response)), default=0)
    return "\n" * end + response[end:]
