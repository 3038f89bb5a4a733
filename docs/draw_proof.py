"""Draw the README's picture from a real proof: python docs/draw_proof.py > docs/proof.svg"""

import sys
from collections.abc import Iterator
from html import escape

from groundo import solve
from groundo.display import Line, Section, Steps

PROBLEM = "Mia has 12 apples. She gives 5 apples to Tom. How many apples does Mia have now?"
COLOURS = ("#cfe5ff", "#ffe3b3", "#cdf0d3", "#ead9ff")
INK, QUIET = "#1f2328", "#59636e"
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


def shapes(steps: Steps, notes: list[Line], answer: str) -> Iterator[tuple[float, int, str]]:
    """Each shape, after its row and its last column. A step has the colour of its words."""
    row = 1.5
    for number, step in enumerate(steps.steps, 1):
        line, colour = f"{number}. {step.statement}", COLOURS[(number - 1) % len(COLOURS)]
        for start, end in step.spans:
            yield 0, end, mark(start, 0, end - start, colour)
        if step.spans:
            yield row, len(line), mark(0, row, len(line), colour)
        yield row, len(line), text(0, row, line)
        for detail in step.details:
            row += 1
            yield row, 3 + len(detail), text(3, row, detail)
        row += 1
    yield 0, len(steps.text), text(0, 0, steps.text)
    for place, note in enumerate(notes):
        line = f"{note.label}: {note.text}"
        yield row + place + 0.5, len(line), text(0, row + place + 0.5, line, QUIET)
    row += len(notes) + 0.5
    yield row, len(answer), text(0, row, answer, "#1a7f37", "bold")


def picture(problem: str) -> str:
    """The proof of a problem, as SVG."""
    solution = solve(problem)
    if solution.proof is None:
        raise ValueError(f"the problem is refused: {solution.refusal}")
    view = solution.proof.view()
    assert isinstance(view, Section)
    (steps,) = (part for part in view.parts if isinstance(part, Steps))
    notes = [part for part in view.parts if isinstance(part, Line)]
    answer = f"Answer: {solution.answer} {solution.unit}"
    rows, columns, drawn = zip(*shapes(steps, notes, answer), strict=True)
    width, height = round(max(columns) * CELL) + 2 * EDGE, round(max(rows) * ROW) + 2 * EDGE + 18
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
