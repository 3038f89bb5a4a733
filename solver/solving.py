"""The solver's front door."""

from __future__ import annotations

import os
from collections.abc import Iterable

from groundo.relations import Program
from groundo.solver.decision import decide
from groundo.solver.diagnosis import understood
from groundo.solver.findings import event, refusal_for
from groundo.solver.kernels import kernel_for
from groundo.solver.limits import Limits
from groundo.solver.migration import story_of
from groundo.solver.proving import prove
from groundo.solver.rulebook import RuleSource, rulebook
from groundo.solver.solution import Solution


class Solver:
    """Solves word problems with the built-in rules and those of `rules`. Safe across threads."""

    def __init__(
        self, rules: RuleSource | Iterable[RuleSource] = (), limits: Limits | None = None
    ) -> None:
        sources = [rules] if isinstance(rules, str | os.PathLike | Program) else list(rules)
        self.rulebook = rulebook(sources)
        self.kernel = kernel_for(sources)
        self.limits = limits or Limits()

    def solve(self, text: str) -> Solution:
        """An answer whose proof the kernel has accepted, or a refusal."""
        if not isinstance(text, str):
            raise TypeError(f"a problem is text, not {type(text).__name__}")
        decision = decide(text, self.rulebook, self.limits)
        trace = decision.events
        if decision.derivation and not refusal_for(trace):
            story = story_of(prove(decision.derivation), self.kernel.measures)
            judgement = self.kernel.judge(text, story)
            if judgement.answer not in (None, decision.derivation.answer) or not story:
                message = "No story gives the answer that the laws do."
                trace += (event("kernel", "unread", message, None, construction="kernel"),)
            return Solution.of(text, story, judgement, trace)
        if decision.story:
            trace += tuple(understood(decision.story))
        return Solution.of(text, "", None, trace)


def solve(text: str, *, rules: RuleSource | Iterable[RuleSource] = ()) -> Solution:
    """Answer a word problem with a proof, or refuse and say why.

    >>> solve("Ida had 9 pears. She ate 2. How many pears does she have left?").answer
    Fraction(7, 1)
    """
    return Solver(rules).solve(text)
