"""The solver as the commands configure it: --rules and --limit."""

import dataclasses
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Self

import typer

from groundo.solver import Limits, Solution, Solver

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


@dataclasses.dataclass(frozen=True)
class Solve:
    """A solver's settings, which are cheap to send to a worker. Calling it solves a problem."""

    rules: tuple[Path, ...]
    limits: Limits

    @classmethod
    def from_options(cls, rules: Sequence[Path] | None, limits: Sequence[str] | None) -> Self:
        """Read the options and load the rules, so that a mistake in them stops the run at once."""
        values = dataclasses.asdict(Limits())
        for setting in limits or ():
            name, _, value = setting.partition("=")
            if name not in values or not value.isdecimal() or not int(value):
                names = ", ".join(values)
                raise ValueError(f"--limit {setting}: give one of {names}, then = and a count")
            values[name] = int(value)
        solve = cls(tuple(rule.absolute() for rule in rules or ()), Limits(**values))
        _solver.cache_clear()
        _solver(solve)
        return solve

    @property
    def settings(self) -> list[object]:
        """What the results depend on."""
        return [*self.rules, self.limits]

    def __call__(self, text: str) -> Solution:
        return _solver(self).solve(text)


@lru_cache(maxsize=4)
def _solver(settings: Solve) -> Solver:
    return Solver(rules=settings.rules, limits=settings.limits)
