"""`groundo solve --worksheet`: every item of a page, and an answer key."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from groundo.cli import console
from groundo.cli.batch import Batch
from groundo.cli.render import Format, Outcome
from groundo.display import Line, Section, Table, View
from groundo.files import check_writable, read_text
from groundo.parallel import parallel_map
from groundo.solver import Solution
from groundo.solver.worksheets import Item, split_worksheet
from groundo.tasks.solving import Solve

MOST_CHARACTERS = 200_000

Solved = Sequence[tuple[Item, Solution]]


def solve_worksheet(path: Path, solve: Solve, batch: Batch) -> None:
    """Solve each item, and write the results as the shared options say."""
    if any((batch.text, batch.input, batch.column, batch.format, batch.resume)):
        raise ValueError("--worksheet takes no TEXT, --input, --column, --format or --resume")
    check_writable(batch.output, batch.html, inputs=[path])
    page = read_text(path, batch.encoding)
    if len(page) > MOST_CHARACTERS:
        raise ValueError(f"{path}: a worksheet has at most {MOST_CHARACTERS:,} characters")
    try:
        items = split_worksheet(page)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    if not items:
        raise ValueError(f'{path}: it has no item: no label such as "3.", and no question')
    texts = [item.text for item in items]
    solutions = parallel_map(solve, texts, jobs=batch.jobs, scheduler=batch.scheduler)
    solved = list(zip(items, console.progress(solutions, len(items)), strict=True))
    form = Format.choose(batch.output, batch.json)
    console.deliver(form.assemble(_outcomes(solved, form, batch.output)), batch.output)
    if batch.html:
        console.save_page(Section([_key(solved), *_workings(solved)]), batch.html, path.name)


def _outcomes(solved: Solved, form: Format, output: Path | None) -> Iterator[Outcome]:
    """In a terminal the key comes last, where the eye is when the command ends."""
    if form is not Format.TEXT:
        return (Outcome(json.dumps({"id": item.id, **it.to_json()})) for item, it in solved)
    return map(Outcome, map(console.drawing(output), [*_workings(solved), _key(solved)]))


def _workings(solved: Solved) -> list[View]:
    return [Section([solution.view()], f"[{item.id}]") for item, solution in solved]


def _key(solved: Solved) -> View:
    """The answer to each question, and a count of those that were refused."""
    parts = [
        (f"{item.id} ({part.label})" if len(whole.parts) > 1 else item.id, part)
        for item, whole in solved
        for part in whole.parts or [whole]
    ]
    rows = [
        [label, f"refused: {part.refusal.reason}" if part.refusal else part.headline().text]
        for label, part in parts
    ]
    refused = sum(part.refusal is not None for _, part in parts)
    count = f"{len(parts) - refused} of {len(parts)} answered, {refused} refused"
    return Section(
        [Line(count, "warning" if refused else "good"), Table(["item", "answer"], rows)],
        "Answer key",
    )
