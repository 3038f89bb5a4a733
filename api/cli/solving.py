"""The solver as the commands configure it: --rules and --limit."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from groundo.solver import Limits
from groundo.tasks.solving import Solve

RulesOption = Annotated[
    list[Path] | None,
    typer.Option("--rules", metavar="FILE", help="Also load this rule file. May be repeated."),
]
LimitOption = Annotated[
    list[str] | None,
    typer.Option(
        "--limit",
        metavar="NAME=N",
        help="Set a limit: "
        + ", ".join(f"{name}={value}" for name, value in dataclasses.asdict(Limits()).items())
        + ". May be repeated.",
    ),
]


def configured(
    rules: Sequence[Path] | None, limits: Sequence[str] | None = None, *, reading: bool = True
) -> Solve:
    """Read the options and load the rules, so that a mistake in them stops the run at once."""
    values = dataclasses.asdict(Limits())
    for setting in limits or ():
        name, _, value = setting.partition("=")
        if name not in values or not value.isdecimal() or not int(value):
            names = ", ".join(values)
            raise ValueError(f"--limit {setting}: give one of {names}, then = and a count")
        values[name] = int(value)
    solve = Solve(tuple(rule.absolute() for rule in rules or ()), Limits(**values))
    solve.load(reading)
    return solve
