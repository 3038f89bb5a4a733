"""The solver's front door."""

from __future__ import annotations

from groundo.grammar.extensions import Rules
from groundo.solver.kernel import Kernel
from groundo.solver.limits import Limits
from groundo.solver.reader.decision import decide
from groundo.solver.reader.rulebook import Rulebook, rulebook
from groundo.solver.solution import Solution


class Solver:
    """Solves word problems with the built-in rules and those of `rules`. Safe across threads."""

    def __init__(self, rules: Rules | Rulebook = (), limits: Limits | None = None) -> None:
        self.rulebook = rules if isinstance(rules, Rulebook) else rulebook(rules)
        self.limits = limits or Limits()

    @property
    def kernel(self) -> Kernel:
        """The kernel that checks its stories."""
        return self.rulebook.kernel

    def solve(self, text: str) -> Solution:
        """An answer whose proof the kernel has accepted, or a refusal."""
        if not isinstance(text, str):
            raise TypeError(f"a problem is text, not {type(text).__name__}")
        return decide(text, self.rulebook, self.limits)


def solve(text: str, *, rules: Rules = ()) -> Solution:
    """Answer a word problem with a proof, or refuse and say why.

    >>> solve("Ida had 9 pears. She ate 2. How many pears does she have left?").answer
    Fraction(7, 1)
    """
    return Solver(rules).solve(text)
