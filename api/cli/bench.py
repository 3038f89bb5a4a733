"""`groundo bench`."""

import json
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from groundo.cli.console import show
from groundo.evals.bench import SUITES
from groundo.files import BadRow, Source, read_rows


def command(
    suites: Annotated[
        list[str] | None,
        typer.Argument(help=f"Any of: {', '.join(SUITES)}. All, if none is named."),
    ] = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="Tiny inputs: a check that it runs, not a measurement.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line for each suite.")] = False,
    problems: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For harper and checking: the problems.")
    ] = None,
    sentences: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For harper: the sentences to correct.")
    ] = None,
    harper: Annotated[
        str | None,
        typer.Option(metavar="PYTHON", help="A Python that has harper-py, if this one does not."),
    ] = None,
) -> None:
    """Time groundo against its peers on this machine."""
    for name in suites or ():
        if name not in SUITES:
            raise ValueError(f"no benchmark {name}; choose from {', '.join(SUITES)}")
    unused = sentences or harper or (problems and "checking" not in (suites or ()))
    if suites and "harper" not in suites and unused:
        raise ValueError("--problems, --sentences and --harper are for the benchmark harper")
    beside = {"problems": _texts(problems), "sentences": _texts(sentences), "python": harper}
    for name in suites or SUITES:
        takes = {"harper": tuple(beside), "checking": ("problems",)}.get(name, ())
        options = {option: beside[option] for option in takes}
        report = import_module(f"groundo.evals.bench.{name}").run(quick=quick, **options)
        if as_json:
            print(json.dumps({"suite": name, **report.to_json()}), flush=True)
        else:
            show(report.view())


def _texts(path: Path | None) -> list[str] | None:
    if path is None:
        return None
    texts = []
    for row in read_rows(Source(path)):
        if isinstance(row, BadRow):
            raise ValueError(f"{path}: {row}".removesuffix("; name one with --column"))
        texts.append(row.text)
    return texts
