"""`groundo bench`."""

import json
from importlib import import_module
from typing import Annotated

import typer

from groundo.cli.console import show
from groundo.evals.bench import SUITES


def command(
    suites: Annotated[
        list[str] | None,
        typer.Argument(help=f"Any of: {', '.join(SUITES)}. All, if none is named."),
    ] = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="Tiny inputs: a check that it runs, not a measurement.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line for each suite.")] = False,
) -> None:
    """Time groundo against its peers on this machine."""
    for name in suites or ():
        if name not in SUITES:
            raise ValueError(f"no benchmark {name}; choose from {', '.join(SUITES)}")
    for name in suites or SUITES:
        report = import_module(f"groundo.evals.bench.{name}").run(quick=quick)
        if as_json:
            print(json.dumps({"suite": name, **report.to_json()}), flush=True)
        else:
            show(report.view())
