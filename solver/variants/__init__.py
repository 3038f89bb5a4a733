"""New problems from a solved one, each with its own proof."""

from groundo.solver.variants.variant import Variant
from groundo.solver.variants.varying import UnsolvedProblem, vary

__all__ = ["UnsolvedProblem", "Variant", "vary"]
