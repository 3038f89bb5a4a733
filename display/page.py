"""Draw a view as HTML that needs no script and no other file."""

from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from pathlib import Path

from groundo.display.safe import printable
from groundo.display.views import (
    Folded,
    Highlight,
    Line,
    Mark,
    Section,
    Steps,
    Table,
    Tree,
    View,
    quotation,
    segments,
)


def to_html(view: View) -> str:
    """Draw `view` as a fragment with its own styles, to put inside another page."""
    return f'<div class="groundo"><style>{_styles()}</style>{"".join(_draw(view, 2))}</div>'


def to_page(view: View, title: str = "groundo") -> str:
    """Draw `view` as a whole page, which may load nothing and run nothing."""
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta name="color-scheme" content="light dark"><title>{_text(title)}</title></head>\n'
        '<body style="max-width: 64rem; margin: 2rem auto; padding: 0 1rem">'
        f"{to_html(view)}</body></html>\n"
    )


def _draw(view: View, level: int) -> Iterator[str]:
    match view:
        case Line(text, tone, label):
            lead = f"<b>{_text(label.removesuffix(':'))}:</b> " if label else ""
            yield f'<p>{lead}<span class="{_text(tone)}">{_text(text)}</span></p>'
        case Highlight(text, marks):
            yield from _highlight(text, marks)
        case Tree():
            yield from _tree(view)
        case Table():
            yield from _table(view)
        case Steps():
            yield from _steps(view)
        case Folded(summary, body):
            yield f"<details><summary>{_text(summary)}</summary>"
            yield from _draw(body, level)
            yield "</details>\n"
        case Section(parts, title):
            yield f"<section><h{level}>{_text(title)}</h{level}>" if title else "<section>"
            for part in parts:
                yield from _draw(part, min(level + bool(title), 6))
            yield "</section>\n"


def _highlight(text: str, marks: Sequence[Mark]) -> Iterator[str]:
    yield '<p class="source">'
    for piece, over in segments(text, [mark.span for mark in marks]):
        if over:
            tone = _text(marks[over[-1]].tone)
            hint = _text("; ".join(marks[index].label for index in over if marks[index].label))
            yield f'<mark class="{tone}" title="{hint}">{_text(piece)}</mark>'
        else:
            yield _text(piece)
    yield '</p><ul class="legend">'
    for mark in marks:
        if mark.label:
            words = _text(text[slice(*mark.span)])
            yield f'<li><mark class="{_text(mark.tone)}">{words}</mark> {_text(mark.label)}</li>'
    yield "</ul>"


def _tree(root: Tree) -> Iterator[str]:
    stack: list[Tree | str] = ["</ul>", root, '<ul class="tree">']
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            yield node
            continue
        yield f'<li><span class="{_text(node.tone)}">{_text(node.label)}</span>'
        yield f' <span class="quiet">{_text(node.note)}</span>' if node.note else ""
        stack += ["</ul></li>", *reversed(node.children), "<ul>"] if node.children else ["</li>"]


def _table(view: Table) -> Iterator[str]:
    kinds = [' class="number"' * view.is_numeric(column) for column in range(len(view.header))]
    yield "<table>"
    for tag, row in (("th", view.header), *(("td", row) for row in view.rows)):
        cells = zip(kinds, map(_text, row), strict=True)
        yield f"<tr>{''.join(f'<{tag}{kind}>{cell}</{tag}>' for kind, cell in cells)}</tr>\n"
    yield "</table>"


def _steps(view: Steps) -> Iterator[str]:
    """Whatever step n rests on has the class `for-n`, which lights up while `step-n` is hovered."""
    steps = dict(enumerate(view.steps, 1))
    owned = [(number, span) for number, step in steps.items() for span in step.spans]
    lit = ",".join(f".groundo .steps:has(.step-{n}:is(:hover,:focus)) .for-{n}" for n in steps)
    yield f"<style>{lit}{{background:var(--lit)}}</style>" if steps else ""
    yield '<div class="steps"><p class="source">'
    for piece, over in segments(view.text, [span for _, span in owned]):
        classes = " ".join(f"for-{owned[index][0]}" for index in over)
        yield f'<mark class="{classes}">{_text(piece)}</mark>' if over else _text(piece)
    yield "</p><ol>"
    users: dict[int, str] = {}
    for number, step in steps.items():
        for used in step.uses:
            users[used] = f"{users.get(used, '')} for-{number}"
    for number, step in steps.items():
        yield f'<li tabindex="0" class="step-{number} for-{number}{users.get(number, "")}">'
        yield f'<span class="{_text(step.tone)}">{_text(step.statement)}</span>'
        if step.uses:
            yield f' <span class="quiet">(from {_text(", ".join(map(str, step.uses)))})</span>'
        if words := quotation(view.text, step.spans):
            yield f'<div class="quiet">“{_text(words)}”</div>'
        yield from (f'<div class="detail">{_text(detail)}</div>' for detail in step.details)
        yield "</li>"
    yield "</ol></div>"


def _text(text: str) -> str:
    return escape(printable(text))


@cache
def _styles() -> str:
    return " ".join(Path(__file__).with_name("page.css").read_text(encoding="utf-8").split())
