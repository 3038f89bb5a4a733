"""`groundo grade`: grade math answers, or names of functions, from a file."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

import typer

from groundo.cli.batch import Batch, batch_command
from groundo.evals import AnswerGrade, FunctionGrade, FunctionGrader, grade_answer
from groundo.evals.grading.adapters import GOLD_COLUMNS, text_of
from groundo.files.tables import key, readings


@batch_command
def command(
    batch: Batch,
    gold: Annotated[
        str | None, typer.Option(metavar="ANSWER", help="The right answer, for TEXT or every row.")
    ] = None,
    places: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=1000, help="Accept rounding to N decimal places."),
    ] = None,
) -> None:
    """Grade a response against --gold, or each row of --input.

    A row has `gold` and `response`; or `target`, `submitted`, `steps`, `cost` and `max_steps`.
    """
    if gold is not None and batch.input is None:
        batch.run(partial(grade_answer, gold, places=places), failed=_is_wrong)
    elif batch.input is None or batch.text is not None:
        raise ValueError("give either TEXT with --gold ANSWER, or --input FILE")
    else:
        responses = [key(batch.column)] if batch.column else ["response", "completion"]
        golds = [[*GOLD_COLUMNS, "target", "target_function"]] if gold is None else []
        batch.run_records(
            partial(_grade, gold, places, responses),
            [*golds, [*responses, "submitted"]],
            numbers=[*GOLD_COLUMNS, *responses, "cost", "cumulative_cost"],
            settings=[gold, places],
        )


def _is_wrong(grade: AnswerGrade) -> bool:
    return not grade.equal


def _grade(
    gold: str | None, places: int | None, responses: list[str], row: Mapping[str, Any]
) -> AnswerGrade | FunctionGrade:
    if "submitted" in row:
        return _grade_function(row)
    response = _field(row, *responses)
    try:
        text = str(response) if type(response) in (int, float) else text_of(response)
        wanted = _field(row, *GOLD_COLUMNS) if gold is None else gold
        grade = grade_answer(wanted, text, places=places)
    except TypeError as error:
        raise ValueError(str(error)) from error
    ways = readings(wanted) if isinstance(wanted, str) and not grade else {}
    if list(ways) == [","] and grade_answer(ways[","], text, places=places):
        raise ValueError(f"the gold {wanted} seems to have a decimal comma; write {ways[',']}")
    return grade


def _grade_function(row: Mapping[str, Any]) -> FunctionGrade:
    grader = FunctionGrader(
        _decoded(row, "target", "target_function"),
        row.get("property") or row.get("property_specification") or "",
        _decoded(row, "max_steps"),
    )
    effort = _decoded(row, "steps"), _decoded(row, "cost", "cumulative_cost")
    return grader.grade(row["submitted"], *effort)


def _field(row: Mapping[str, Any], *names: str) -> Any:
    for name in names:
        if row.get(name) is not None:
            return row[name]
    raise ValueError(f"the row needs a value in a field named {' or '.join(names)}")


def _decoded(row: Mapping[str, Any], *names: str) -> Any:
    """A field that is not text. A table's cell holds it as JSON."""
    value = _field(row, *names)
    try:
        return json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{names[0]} is not valid JSON: {value!r:.40}") from error
