"""`groundo vary`."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

import typer

from groundo.cli import console
from groundo.cli.batch import Batch
from groundo.cli.options import (
    ColumnOption,
    EncodingOption,
    FormatOption,
    HtmlOption,
    InputOption,
    JobsOption,
    JsonOption,
    OutputOption,
    TextArgument,
)
from groundo.cli.render import Format, Outcome
from groundo.cli.solving import LimitOption, RulesOption, configured
from groundo.display import Section, View
from groundo.files import BadRow, Row, check_writable
from groundo.parallel import parallel_map
from groundo.solver import UnsolvedProblem, Variant, vary
from groundo.tasks.solving import Solve

_Varied = tuple[Row | BadRow, tuple[Variant, ...], str]
"""A row, its variants, and what to say if they are fewer than were asked for."""


def command(
    text: TextArgument = None,
    input: InputOption = None,
    column: ColumnOption = None,
    format: FormatOption = None,
    encoding: EncodingOption = None,
    count: Annotated[
        int, typer.Option("--count", "-n", metavar="N", min=1, help="Variants of each problem.")
    ] = 5,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed, the same variants.")] = 0,
    distract: Annotated[
        bool, typer.Option("--distract", help="Add an irrelevant sentence to each.")
    ] = False,
    unanswerable: Annotated[
        bool, typer.Option("--unanswerable", help="Take a needed number out of each.")
    ] = False,
    as_json: JsonOption = False,
    html: HtmlOption = None,
    output: OutputOption = None,
    jobs: JobsOption = 1,
    rules: RulesOption = None,
    limit: LimitOption = None,
) -> None:
    """Make new problems from a solved one, each with its own proof."""
    rows = Batch(text, input, column, format, encoding).rows()
    check_writable(output, html, inputs=[input])
    options = {"count": count, "seed": seed, "distract": distract, "unanswerable": unanswerable}
    work = partial(_vary_row, configured(rules, limit), options)
    form = Format.choose(output, as_json)
    draw = console.drawing(output)
    views: list[View] = []
    status = 0

    def outcomes() -> Iterator[Outcome]:
        nonlocal status
        for row, variants, complaint in parallel_map(work, rows, jobs=jobs):
            if complaint:
                console.warn(f"{input}: line {row.line}: {complaint}" if input else complaint)
                status = max(status, 2 if isinstance(row, BadRow) else int(input is None))
            for number, variant in enumerate(variants, 1):
                name = f"{row.id}-{number}"
                view = Section([variant.view()], f"[{name}]")
                if html:
                    views.append(view)
                if form is Format.TEXT:
                    yield Outcome(draw(view))
                else:
                    yield Outcome(json.dumps({"id": name, "source": row.id, **variant.to_json()}))

    console.deliver(form.assemble(outcomes()), output)
    if html:
        console.save_page(Section(views), html)
    if status:
        raise typer.Exit(status)


def _vary_row(settings: Solve, options: dict[str, Any], row: Row | BadRow) -> _Varied:
    if isinstance(row, BadRow):
        return row, (), row.message
    try:
        variants = vary(row.text, solver=settings.solver, **options)
    except UnsolvedProblem as error:
        return row, (), str(error)
    short = len(variants) < options["count"]
    return row, variants, f"found {len(variants)} of {options['count']} variants" if short else ""
