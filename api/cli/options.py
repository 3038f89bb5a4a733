"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from groundo.files import Layout

TextArgument = Annotated[str | None, typer.Argument(metavar="[TEXT]", help="The text to read.")]
InputOption = Annotated[
    Path | None,
    typer.Option(
        "--input",
        "-i",
        metavar="FILE",
        help="Read rows from a file, in the format of its extension; - is standard input.",
    ),
]
FormatOption = Annotated[
    Layout | None,
    typer.Option(case_sensitive=False, help="The input's format, if not that of its extension."),
]
EncodingOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="The input's encoding, such as cp1251.")
]
ColumnOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The column of texts, if not text, question or problem."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, one line for each row.")]
HtmlOption = Annotated[
    Path | None, typer.Option(metavar="OUT", help="Also write a self-contained HTML page.")
]
OutputOption = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Write to a file, all or nothing. A .jsonl, .json, .csv or .tsv name sets the format.",
    ),
]
ResumeOption = Annotated[
    bool, typer.Option("--resume", help="Keep the rows of an interrupted run with this --output.")
]
JobsOption = Annotated[
    int, typer.Option("--jobs", "-j", metavar="N", min=1, help="Work in N processes.")
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Work on the Dask cluster at ADDRESS.")
]


def listed_names(given: list[str] | None) -> tuple[str, ...]:
    """The names of an option that may be repeated, or hold several between commas or spaces."""
    return tuple(name for names in given or () for name in names.replace(",", " ").split())
