"""Judge the solver's answers against labels, count them, and say what changed."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from groundo.display import View
from groundo.evals.scoring.datasets import Problem
from groundo.evals.scoring.reports import Json, grouped, header, paired, stored_rows
from groundo.evals.scoring.shares import bound, share
from groundo.solver import Proof, Solution

_BLOCKING_DETAILS = ("verb", "word", "construction")


def agrees(answer: Fraction, label: Fraction | None) -> bool:
    """Whether an answer is the label, or is what a fractional label was rounded from.

    >>> agrees(Fraction(10, 3), Fraction("3.33")), agrees(Fraction("3.34"), Fraction("3.33"))
    (True, False)
    """
    if label is None:
        return False
    rounded = label.denominator > 1 and (answer * 100).denominator > 1
    return abs(answer - label) <= Fraction(1, 100 if rounded else 10**6)


def judge(
    solve: Callable[[str], Solution], verify: Callable[[str, Proof], object], problem: Problem
) -> tuple[Json, View | None]:
    """A problem's row in the report, and the solution's view if it disagrees with the label."""
    row: Json = {
        "id": problem.id,
        "source": problem.source,
        "text": problem.text,
        "label": None if problem.label is None else str(problem.label),
        "answer": None,
    }
    try:
        solution = solve(problem.text)
    except Exception as error:
        # One fault must not cost the whole run. It is counted, shown, and fails every gate.
        crash: Json = {"reason": "crash", "message": repr(error), "span": None, "blockers": []}
        return row | {"outcome": "refused"} | crash, None
    if (proof := solution.proof) is None:
        refusal = solution.refusal
        assert refusal is not None
        return row | {
            "outcome": "refused",
            "reason": refusal.reason,
            "message": refusal.message,
            "span": list(refusal.span) if refusal.span else None,
            "blockers": _blockers(solution, refusal.reason),
        }, None
    row |= {"answer": str(proof.answer), "verified": bool(verify(problem.text, proof))}
    if agrees(proof.answer, problem.label):
        return row | {"outcome": "correct"}, None
    return row | {"outcome": "wrong", "proof": proof.to_json()}, solution.view()


def _blockers(solution: Solution, reason: str) -> list[str]:
    """The verbs, words and constructions that the trace blames, such as `verb:florp`."""
    return sorted(
        {
            f"{name}:{event.details[name].lower()}"
            for event in solution.trace
            if event.outcome in (reason, "unread", "verb_class_unknown")
            for name in _BLOCKING_DETAILS
            if event.details.get(name)
        }
    )


def report(rows: Sequence[Json], label_errors: Mapping[str, str]) -> Json:
    """The whole report. A wrong row whose id is in `label_errors` is still counted as wrong."""
    rows = [
        row | {"label_error": label_errors[row["id"]]}
        if row["outcome"] == "wrong" and row["id"] in label_errors
        else row
        for row in rows
    ]
    sources = grouped(rows, lambda row: [row["source"]])
    # Refusing a problem that has no answer is right, so only the others show what to work on.
    missed = [row for row in rows if row["outcome"] == "refused" and row["label"] is not None]
    refused = [row for row in rows if row["outcome"] == "refused"]
    return header("solve") | {
        "totals": _totals(rows),
        "sources": {name: _totals(sources[name]) for name in sorted(sources)},
        "reasons": {
            reason: {"rows": len(group), "answerable": sum(r["label"] is not None for r in group)}
            for reason, group in grouped(refused, lambda row: [row["reason"]]).items()
        },
        "blockers": {
            blocker: {
                "rows": len(group),
                "alone": sum(_alone(blocker, row["blockers"]) for row in group),
                "examples": [row["id"] for row in group[:3]],
            }
            for blocker, group in grouped(missed, lambda row: row["blockers"]).items()
        },
        "rows": list(rows),
    }


def _alone(blocker: str, blockers: list[str]) -> bool:
    """Whether no other blocker of its kind stands in the way. A word has a construction too."""
    kind = blocker.partition(":")[0]
    other_side = {"word": "construction:", "construction": "word:"}.get(kind, ())
    return all(each == blocker or each.startswith(other_side) for each in blockers)


def _totals(rows: Sequence[Json]) -> Json:
    n = Counter(row["outcome"] for row in rows)
    return {
        "rows": len(rows),
        "correct": n["correct"],
        "refused": n["refused"],
        "wrong": n["wrong"],
        "label_errors": sum("label_error" in row for row in rows),
        "unverified": sum(row.get("verified") is False for row in rows),
        "crashed": sum(row.get("reason") == "crash" for row in rows),
        "correct_of_answerable": share(n["correct"], sum(r["label"] is not None for r in rows)),
        "refused_of_rows": share(n["refused"], len(rows)),
        "wrong_of_answers": share(n["wrong"], n["correct"] + n["wrong"]),
    }


def changes(earlier: object, report: Json) -> Json:
    """How the rows that both reports have moved between outcomes.

    `first_sight` is the share of newly answered rows that are wrong. Nobody has yet tuned a
    rule to those answers, so it estimates how the new rules will do on unseen problems.
    """
    before = stored_rows(earlier, "solve", {"id": str, "text": str, "outcome": str})
    pairs = paired(before, report["rows"])
    moved = [
        (old, new)
        for old, new in pairs
        if (old["outcome"], old.get("answer")) != (new["outcome"], new["answer"])
    ]
    fresh = [new for old, new in moved if old["outcome"] == "refused"]
    moves = grouped(moved, lambda pair: [f"{pair[0]['outcome']} to {pair[1]['outcome']}"])
    return {
        "compared": len(pairs),
        "moves": {move: [new["id"] for _, new in group] for move, group in moves.items()},
        "first_sight": share(sum(row["outcome"] == "wrong" for row in fresh), len(fresh)),
    }


def failed_gates(report: Json, max_wrong: str | None, min_correct: str | None) -> list[str]:
    """Why the report fails. A bound is a count, or a percentage if it ends in `%`."""
    totals, failures = report["totals"], []
    wrong = totals["wrong"] - totals["label_errors"]
    if max_wrong is not None and wrong > bound(max_wrong, totals["wrong_of_answers"]["of"]):
        failures.append(f"{wrong} wrong is more than {max_wrong}")
    answerable = totals["correct_of_answerable"]["of"]
    if min_correct is not None and totals["correct"] < bound(min_correct, answerable):
        failures.append(f"{totals['correct']} correct of {answerable} is less than {min_correct}")
    if totals["unverified"]:
        failures.append(f"the proofs of {totals['unverified']} answers do not verify")
    if totals["crashed"]:
        failures.append(f"the solver crashed on {totals['crashed']} rows")
    return failures
