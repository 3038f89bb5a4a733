"""Times `grade_answer` against `math-verify`. Each reads both the gold answer and the response."""

from collections.abc import Callable
from importlib import import_module

from groundo.evals.bench.rates import Rate, RateReport, Rows, bundled_rows, column, per_second
from groundo.evals.grading.answers.grade import grade_answer


def run(*, quick: bool = False, rows: Rows | None = None) -> RateReport:
    """Grade worked solutions that end in "#### N", and the same with other endings.

    Without `rows`, the text of each bundled problem stands in for its working.
    """
    if rows is None:
        solutions = [f"{r['text']}\n#### {r['answer']}" for r in bundled_rows() if r["answer"]]
    else:
        solutions = [text for text in column(rows, "solution", "answer") if "####" in text]
    if not solutions:
        raise ValueError('the rows need worked solutions that end in "#### N"')
    parts = [solution.rpartition("####") for solution in solutions[: 3 if quick else 500]]
    endings = {
        "####": "#### {}",
        "boxed": "So it is $\\boxed{{{}}}$.",
        "no marker": "That is {}.",
        "working only": "",
    }
    peer, rates = _peer(), []
    for name, ending in endings.items():
        pairs = [(gold.strip(), work + ending.format(gold.strip())) for work, _, gold in parts]
        graders = [lambda pair: grade_answer(*pair), *([peer] if peer else [])]
        # They take turns on a few rows at a time, so that a slow spell of the machine slows both.
        turns = [pairs[at : at + 25] for at in range(0, len(pairs), 25)]
        times = [[1 / per_second(grader, turn, 1) for grader in graders] for turn in turns]
        rates.append(Rate(name, *(len(pairs) / sum(each) for each in zip(*times, strict=True))))
    return RateReport("Grading answers", "answers", "math-verify", tuple(rates))


def _peer() -> Callable[[tuple[str, str]], object] | None:
    try:
        package = import_module("math_verify")
    except ImportError:
        return None
    return lambda pair: package.verify(package.parse(pair[0]), package.parse(pair[1]))
