"""The prose of a Markdown document: paragraphs, headings, list items and table cells."""

from __future__ import annotations

import re
from collections.abc import Iterator

from groundo.grammar.correction.prose import MARKUP, OPAQUE, hide, hide_code
from groundo.grammar.lattice import Span

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|$)")
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\r?\n.*?^(?:\1|\.\.\.)[ \t]*\r?$", re.S | re.M)
_VERBATIM = re.compile(
    r"""(?<!`)(`+)(?!`).{1,2000}?(?<!`)\1(?!`) | <(code|kbd|samp|var)\b[^>]*>.{0,2000}?</\2>
      | \$\$.{1,2000}?\$\$ | (?<![\w$])\$(?![\s\d])[^$\n]{1,200}(?<!\s)\$ | \{[{%].{0,200}?[%}]\}
      | <[a-z][a-z0-9+.-]+:[^\s<>]*> | (?<!\w)\w*(?:&\#?\w+;|\\[^\w\s])\w* | &\#?\w+; | \\[^\w\s]
      | (?<![\]!])\[[^\[\]^]{2,200}\](?:\[\]|(?![(\[]))   # a link whose text is its label
    """,
    re.VERBOSE | re.DOTALL,
)
_MARKUP = re.compile(
    r"""\]\((?:[^()]|\([^()]*\)){0,2000}\) | \]\[[^\]]*\] | \[\^[^\]]*\]:? | ^\[[ xX]\] | !?\[
      | <!--.*?--> | </?[A-Za-z][^<>]*> | \{\#[^}]*\} | \*+ | ~~ | (?<![^\W_])_+ | _+(?![^\W_])
      | \\$
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_IN_A_LINE = re.compile(r"[^\r\n]+")
_INSIDE_A_WORD = re.compile(rf"\b\w+(?:{MARKUP}+\w+)+")


def markdown_prose(text: str) -> Iterator[tuple[Span, str]]:
    """The span of each block of prose, and its words with all else hidden."""
    from markdown_it import MarkdownIt

    source = _FRONT_MATTER.sub(_blank, text.replace("\ufeff", " ", 1))
    starts = [line.start() for line in _LINE.finditer(source)] + [len(source)]
    parser = MarkdownIt("commonmark").enable("table").disable("inline")
    done = 0
    for token in parser.parse(source):
        if token.type != "inline" or token.map is None:
            continue
        done, stop = max(done, starts[token.map[0]]), starts[token.map[1]]
        spans = []
        for line in filter(None, map(str.strip, token.content.split("\n"))):
            if (start := source.find(line, done, stop)) >= 0:
                done = start + len(line)
                spans.append((start, done))
        if spans:
            yield (spans[0][0], done), _inline(_joined(source, spans))


def _blank(found: re.Match[str]) -> str:
    return re.sub(r"[^\r\n]", " ", found[0])


def _joined(source: str, spans: list[Span]) -> str:
    """The lines of a block, with the indents and quote marks between them as markup."""
    ends = [spans[0][0], *(end for _, end in spans)]
    return "".join(
        hide(source[before:start], _IN_A_LINE, MARKUP) + source[start:end]
        for before, (start, end) in zip(ends, spans, strict=False)
    )


def _inline(block: str) -> str:
    block = hide(hide(block, _VERBATIM, OPAQUE), _MARKUP, MARKUP)
    return hide_code(hide(block, _INSIDE_A_WORD, OPAQUE))
