"""Times `check` against `solve`, on the same problems and with the solver's own stories."""

import time
from collections.abc import Sequence

from groundo.evals.bench.rates import Rate, RateReport, bundled_rows, column
from groundo.relations import built_in_firewall
from groundo.relations.lexicon import lexicon_program
from groundo.solver import Solver, check
from groundo.solver.kernel import Kernel

_WARMING = "Ida had 9 pears. She ate 2 pears. How many pears does she have left?"


def run(*, quick: bool = False, problems: Sequence[str] | None = None) -> RateReport:
    """Solve each problem once, and check each story once in a kernel that has not seen its text."""
    texts = list(dict.fromkeys(problems or column(bundled_rows(), "text")))[: 5 if quick else 1000]
    solver, kernel = Solver(), Kernel(lexicon_program(), built_in_firewall())
    check(_WARMING, solver.solve(_WARMING).story, rules=kernel)
    solving = checking = 0.0
    answered = 0
    for text in texts:
        start = time.process_time()
        solution = solver.solve(text)
        middle = time.process_time()
        if solution.proof:
            answered += bool(check(text, solution.story, rules=kernel))
            solving += middle - start
            checking += time.process_time() - middle
    if not answered:
        raise ValueError("none of the problems is solved, so there is no story to check")
    rate = Rate(f"checking {answered:,} stories", answered / checking, answered / solving)
    return RateReport("Checking stories", "problems", "solve", (rate,))
