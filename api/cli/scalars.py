"""`groundo scalars`: the numbers of a text, with their spans and hazards."""

from functools import partial
from typing import Annotated

import typer

from groundo.cli.batch import Batch, batch_command
from groundo.tasks.scalars import read_scalars


@batch_command
def command(
    batch: Batch,
    every: Annotated[
        bool, typer.Option("--all", help="Also show whole numbers, ordinals and multipliers.")
    ] = False,
) -> None:
    """Read the fractions, decimals and percentages of a text, and flag the ambiguous ones."""
    batch.run(partial(read_scalars, every), settings=[every], keys=("scalars", "unsafe"))
