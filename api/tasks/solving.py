"""Solving with the rules and limits that a user chose."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from groundo.solver import Limits, Solution, Solver


@dataclass(frozen=True)
class Solve:
    """A solver's settings, which are cheap to send to a worker. Calling it solves a problem."""

    rules: tuple[Path, ...]
    limits: Limits

    def load(self) -> None:
        """Read the rule files afresh, and raise any mistake in them."""
        _solver.cache_clear()
        _solver(self)

    @property
    def settings(self) -> list[object]:
        """What the results depend on."""
        return [*self.rules, self.limits]

    @property
    def solver(self) -> Solver:
        """The solver with these settings, which is made once in each process."""
        return _solver(self)

    def __call__(self, text: str) -> Solution:
        return self.solver.solve(text)


@lru_cache(maxsize=4)
def _solver(settings: Solve) -> Solver:
    return Solver(rules=settings.rules, limits=settings.limits)
