"""Draw the README's picture from a real proof: python docs/draw_proof.py > docs/proof.svg"""

import sys
from collections.abc import Iterator
from html import escape
from textwrap import wrap

from groundo import solve
from groundo.display import Section, Steps, Tree

PROBLEM = (
    "Asha had $20. She bought 6 melons. Each melon costs $1.50. How much money does she have left?"
)
COLOURS = ("#cfe5ff", "#ffe3b3", "#cdf0d3", "#ead9ff")
INK, QUIET = "#1f2328", "#59636e"
TONES = {"good": "#1a7f37", "warning": "#9a6700"}
CELL, ROW, EDGE = 8.4, 26, 24


def text(column: int, row: float, words: str, ink: str = INK, weight: str = "normal") -> str:
    """Words on a grid. Their width is fixed, so that the marks fit them in any font."""
    place = f'x="{EDGE + column * CELL:.1f}" y="{EDGE + 14 + row * ROW:.0f}"'
    style = f'textLength="{len(words) * CELL:.1f}" fill="{ink}" font-weight="{weight}"'
    return f"<text {place} {style}>{escape(words)}</text>"


def mark(column: int, row: float, length: int, colour: str) -> str:
    """A background for some cells of the grid."""
    place = f'x="{EDGE + column * CELL - 3:.1f}" y="{EDGE - 1 + row * ROW:.0f}"'
    return f'<rect {place} width="{length * CELL + 6:.1f}" height="21" rx="4" fill="{colour}"/>'


def shapes(steps: Steps, lists: list[Tree], answer: str) -> Iterator[tuple[float, str]]:
    """Each shape, after its row. A step has the colour of its words."""
    row = 1.5
    for number, step in enumerate(steps.steps, 1):
        line, colour = f"{number}. {step.statement}", COLOURS[(number - 1) % len(COLOURS)]
        yield from ((0, mark(start, 0, end - start, colour)) for start, end in step.spans)
        yield row, mark(0, row, len(line), colour)
        yield row, text(0, row, line)
        row += 1
    yield 0, text(0, 0, steps.text)
    yield row, text(0, row, answer, TONES["good"], "bold")
    row += 0.6
    for notes in lists:
        row += 0.9
        yield row, text(0, row, notes.label, TONES[notes.tone])
        for line in wrap("; ".join(note.label for note in notes.children), len(steps.text) - 2):
            row += 0.8
            yield row, text(2, row, line, QUIET)


def picture(problem: str) -> str:
    """The proof of a problem, as SVG."""
    solution = solve(problem)
    if solution.proof is None:
        raise ValueError(f"the problem is refused: {solution.refusal}")
    view = solution.proof.view()
    assert isinstance(view, Section)
    (steps,) = (part for part in view.parts if isinstance(part, Steps))
    lists = [part for part in view.parts if isinstance(part, Tree)]
    rows, drawn = zip(*shapes(steps, lists, f"Answer: {solution.answer_text}"), strict=True)
    width, height = round(len(problem) * CELL) + 2 * EDGE, round(max(rows) * ROW) + 2 * EDGE + 18
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" font-size="14"'
        ' font-family="ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace">',
        f"<title>{escape(problem)}</title>",
        f'<rect x="1" y="1" width="{width - 2}" height="{height - 2}" rx="8" fill="#fff"'
        ' stroke="#d1d9e0"/>',
        *drawn,
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(picture(PROBLEM).encode())
