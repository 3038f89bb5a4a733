"""`groundo solve`."""

from groundo.cli.batch import Batch, batch_command
from groundo.cli.solving import LimitOption, RulesOption, configured
from groundo.solver import Solution

_KEYS = ("answer", "unit", "refusal", "trace", "proof", "story", "parts")


@batch_command
def command(batch: Batch, rules: RulesOption = None, limit: LimitOption = None) -> None:
    """Answer a word problem with a proof, or refuse and say why."""
    solve = configured(rules, limit)
    batch.run(solve, failed=_refused, settings=solve.settings, keys=_KEYS)


def _refused(solution: Solution) -> bool:
    return not solution.answered
