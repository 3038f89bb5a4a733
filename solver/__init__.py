"""From trees to claims, equations, a decision and a proof."""

from importlib import import_module
from typing import TYPE_CHECKING

from groundo.solver.checker import Check, Verdict, check, guide, verify
from groundo.solver.findings import Refusal, TraceEvent
from groundo.solver.limits import Limits
from groundo.solver.proof import Proof
from groundo.solver.solution import Solution
from groundo.solver.solving import Solver, solve

if TYPE_CHECKING:
    from groundo.solver.variants import UnsolvedProblem, Variant, vary

__all__ = [
    "Check",
    "Limits",
    "Proof",
    "Refusal",
    "Solution",
    "Solver",
    "TraceEvent",
    "UnsolvedProblem",
    "Variant",
    "Verdict",
    "check",
    "guide",
    "solve",
    "vary",
    "verify",
]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Variants are imported when they are first used, since solving needs none of them."""
        if name != "variants" and name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        variants = import_module(f"{__name__}.variants")
        return variants if name == "variants" else getattr(variants, name)
