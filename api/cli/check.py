"""`groundo check`."""

from functools import partial
from typing import Annotated

import typer

from groundo.cli.batch import Batch, batch_command
from groundo.cli.solving import RulesOption, configured
from groundo.files import Row
from groundo.solver import Check, guide
from groundo.tasks.solving import Solve
from groundo.tasks.stories import story_from

_KEYS = ("answer", "unit", "fault", "assumptions", "proof")


@batch_command
def command(
    batch: Batch,
    story: Annotated[
        str | None,
        typer.Option(metavar="STORY", help="The story for TEXT, or a file that holds it."),
    ] = None,
    show_guide: Annotated[
        bool, typer.Option("--guide", help="Print the guide to writing a story.")
    ] = False,
    rules: RulesOption = None,
) -> None:
    """Check a story against its word problem. A row of --input has a text and a story."""
    if show_guide:
        print(guide(), end="")
        return
    if (story is None) == (batch.input is None):
        raise ValueError("give TEXT and --story STORY, or --input FILE with a text and a story")
    solve = configured(rules, reading=False)
    if story is None:
        batch.run_rows(partial(_row, solve), ["story"], settings=solve.settings, keys=_KEYS)
    else:
        source = story_from(story)
        work = partial(solve.check, story=source)
        batch.run(work, failed=_rejected, settings=[*solve.settings, source], keys=_KEYS)


def _row(solve: Solve, row: Row) -> Check:
    return solve.check(row.text, row.fields["story"])


def _rejected(result: Check) -> bool:
    return not result
