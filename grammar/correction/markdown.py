"""The prose of a Markdown document: paragraphs, headings, list items and table cells."""

from __future__ import annotations

import re
from collections.abc import Iterator

from groundo.grammar.correction.prose import MARKUP, OPAQUE, Passage, hide, hide_code
from groundo.grammar.lattice import Span

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|$)")
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\r?\n.*?^(?:\1|\.\.\.)[ \t]*\r?$", re.S | re.M)
_VERBATIM = re.compile(
    r"""(?<!`)(`++).{1,2000}?(?<!`)\1(?!`) | <(code|kbd|samp|var)\b[^>]*>.{0,2000}?</\2>
      | \$\$.{1,2000}?\$\$ | (?<![\w$])\$(?![\s\d])[^$\n]{1,200}(?<!\s)\$ | \{[{%].{0,200}?[%}]\}
      | <[a-z][a-z0-9+.-]+:[^\s<>]*> | (?<!\w)\w*(?:&\#?\w+;|\\[^\w\s])\w* | &\#?\w+; | \\[^\w\s]
      | (?<![\]!])\[[^\[\]^]{2,200}\](?:\[\]|(?![(\[]))   # a link whose text is its label
    """,
    re.VERBOSE | re.DOTALL,
)
_MARKUP = re.compile(
    r"""\]\((?:[^()]|\([^()]*\)){0,2000}\) | \]\[[^\]]*\] | \[\^[^\]]*\]:? | ^\[[ xX]\] | !?\[
      | <!--.*?--> | </?[A-Za-z][^<>]*> | \{[ \#.:][^{}]{0,200}\}
      | \*+ | ~~ | (?<![^\W_])_+ | _+(?![^\W_]) | \\$
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_CONTAINER = re.compile(r"(?m)(?:^|(?<=\r))([ \t]*)((?:!!!|\?\?\?\+?|===[+!]?) +[\w\"][^\r\n]*)")
_DIRECTIVE = re.compile(r"(?m)^(?::::.*(?:\n[ \t]+\S.*)*|(?:import|export) .*[;\"'{}][ \t\r]*$)")
_CELLS = ("th_open", "td_open")
_LEADS_ON = ("list_item_open", "fence", "code_block", "html_block")
_IN_A_LINE = re.compile(r"[^\r\n]+")
_INSIDE_A_WORD = re.compile(rf"\b\w++(?:{MARKUP}++\w++)+")


def markdown_prose(text: str) -> Iterator[Passage]:
    """Each block of prose."""
    from markdown_it import MarkdownIt

    source = _DIRECTIVE.sub(_blank, _FRONT_MATTER.sub(_blank, text.replace("\ufeff", " ", 1)))
    source = _CONTAINER.sub(_as_list_item, source)
    starts = [line.start() for line in _LINE.finditer(source)] + [len(source)]
    tokens = MarkdownIt("commonmark").enable("table").disable("inline").parse(source)
    done = 0
    for place, token in enumerate(tokens):
        if token.type != "inline" or token.map is None:
            continue
        block, previous = tokens[place - 1].type, tokens[max(place - 2, 0)].type
        # The parser takes the backslash from a cell's escaped pipe.
        content = token.content.replace("|", "\\|") if block in _CELLS else token.content
        done, stop = max(done, starts[token.map[0]]), starts[token.map[1]]
        spans = []
        for line in filter(None, map(str.strip, content.split("\n"))):
            if (start := source.find(line, done, stop)) >= 0:
                done = start + len(line)
                spans.append((start, done))
        if spans:
            dependent = block != "paragraph_open" or previous in _LEADS_ON
            yield Passage(spans[0][0], _inline(_joined(source, spans)), dependent)


def _as_list_item(found: re.Match[str]) -> str:
    """MkDocs indents the prose of an admonition or a tab, just as a list item would."""
    return found[1] + "*   #".ljust(len(found[2]))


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
