"""From trees to claims, equations, a decision and a proof."""

from groundo.solver.checker import Check, Verdict, check, guide, verify
from groundo.solver.findings import Refusal, TraceEvent
from groundo.solver.limits import Limits
from groundo.solver.proof import Proof
from groundo.solver.solution import Solution
from groundo.solver.solving import Solver, solve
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
