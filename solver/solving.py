"""The solver's front door."""

from __future__ import annotations

from collections.abc import Iterable

from groundo.solver.checker import verify
from groundo.solver.decision import decide
from groundo.solver.diagnosis import understood
from groundo.solver.findings import event, refusal_for
from groundo.solver.limits import Limits
from groundo.solver.proving import prove
from groundo.solver.rulebook import RuleSource, rulebook
from groundo.solver.solution import Solution


class Solver:
    """Solves word problems with the built-in rules and those of `rules`. Safe across threads."""

    def __init__(
        self, rules: RuleSource | Iterable[RuleSource] = (), limits: Limits | None = None
    ) -> None:
        self.rulebook = rulebook(rules)
        self.limits = limits or Limits()

    def solve(self, text: str) -> Solution:
        """An answer whose proof the checker has accepted, or a refusal."""
        if not isinstance(text, str):
            raise TypeError(f"a problem is text, not {type(text).__name__}")
        decision = decide(text, self.rulebook, self.limits)
        trace = decision.events
        if decision.derivation and not refusal_for(trace):
            proof = prove(decision.derivation)
            if verdict := verify(text, proof):
                return Solution(text, proof, None, trace)
            message = f"The checker rejects {verdict.step}: {verdict.message}."
            trace += (event("checker", "unread", message, None, construction="checker"),)
        if decision.story:
            trace += tuple(understood(decision.story))
        return Solution(text, None, refusal_for(trace), trace)


def solve(text: str, *, rules: RuleSource | Iterable[RuleSource] = ()) -> Solution:
    """Answer a word problem with a proof, or refuse and say why.

    >>> solve("Ida had 9 pears. She ate 2. How many pears does she have left?").answer
    Fraction(7, 1)
    """
    return Solver(rules).solve(text)
