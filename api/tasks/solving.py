"""Solving with the rules and limits that a user chose."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from groundo.solver import Check, Limits, Solution, Solver, check
from groundo.solver.kernel import Kernel
from groundo.solver.kernels import kernel_for


@dataclass(frozen=True)
class Solve:
    """A solver's settings, which are cheap to send to a worker. Calling it solves a problem."""

    rules: tuple[Path, ...]
    limits: Limits

    def load(self, reading: bool = True) -> None:
        """Read the rule files afresh, and raise any mistake in them. A check does no `reading`."""
        _solver.cache_clear()
        _kernel.cache_clear()
        (_solver if reading else _kernel)(self)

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

    @property
    def kernel(self) -> Kernel:
        """The kernel that knows the words of these rules."""
        return _kernel(self)

    def check(self, text: str, story: str) -> Check:
        """Check someone else's story."""
        return check(text, story, rules=self.kernel)


@lru_cache(maxsize=4)
def _kernel(settings: Solve) -> Kernel:
    return kernel_for(settings.rules)


@lru_cache(maxsize=4)
def _solver(settings: Solve) -> Solver:
    return Solver(rules=settings.rules, limits=settings.limits)
