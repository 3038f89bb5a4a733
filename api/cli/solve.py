"""`groundo solve`."""

from pathlib import Path
from typing import Annotated

import typer

from groundo.cli.batch import Batch, batch_command
from groundo.cli.solving import LimitOption, RulesOption, configured
from groundo.solver import Solution

_KEYS = ("answer", "unit", "refusal", "trace", "proof", "story", "parts")


@batch_command
def command(
    batch: Batch,
    worksheet: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Solve each item of a page of text or Markdown."),
    ] = None,
    rules: RulesOption = None,
    limit: LimitOption = None,
) -> None:
    """Answer a word problem with a proof, or refuse and say why."""
    solve = configured(rules, limit)
    if worksheet is None:
        batch.run(solve, failed=_refused, settings=solve.settings, keys=_KEYS)
    else:
        from groundo.cli.worksheet import solve_worksheet  # One problem should not wait for it.

        solve_worksheet(worksheet, solve, batch)


def _refused(solution: Solution) -> bool:
    return not solution.answered
