"""A reader that builds predications from a parse, and links them into a story for the kernel.

It is under development, and `groundo.solve` does not use it: docs/architecture.md says why.
"""

from groundo.solver.limits import Limits
from groundo.solver.reader.decision import decide
from groundo.solver.reader.rulebook import rulebook
from groundo.solver.solution import Solution

__all__ = ["solve"]


def solve(text: str) -> Solution:
    """What this reader makes of a problem.

    >>> solve("Ida had 9 pears. She ate 2. How many pears does she have left?").answer
    Fraction(7, 1)
    """
    return decide(text, rulebook(), Limits())
