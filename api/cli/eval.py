"""`groundo eval`."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import typer

from groundo.cli import console, datasets
from groundo.cli.options import (
    EncodingOption,
    FormatOption,
    HtmlOption,
    JobsOption,
    SchedulerOption,
)
from groundo.cli.solving import LimitOption, RulesOption, configured
from groundo.display import Line, Section, View
from groundo.evals.scoring import solving, solving_view
from groundo.evals.scoring.datasets import LABEL_ERRORS, OWN_PROBLEMS, Passage, Problem, fingerprint
from groundo.evals.scoring.reports import Json, stored_rows
from groundo.evals.scoring.shares import bound
from groundo.files import Source, check_writable, read_text, write_atomically
from groundo.parallel import parallel_map
from groundo.solver import verify
from groundo.tasks.solving import Solve

Mapper: TypeAlias = Callable[[Callable[[Any], Any]], Iterator[Any]]
"""Applies a function to each example, in order."""


@dataclass(frozen=True)
class _Scored:
    """A report, and its task's ways to compare, gate and show it."""

    report: Json
    changes: Callable[[object, Json], Json]
    failed_gates: Callable[[Json, str | None, str | None], list[str]]
    view: Callable[[Json, int], View]
    selected: Callable[[Json, str], list[View]]


def _file(help: str, *names: str) -> Any:
    return typer.Option(*names, metavar="FILE", help=help)


def command(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Labelled data; by default, groundo's own set."),
    ] = None,
    input: Annotated[list[Path] | None, _file("The same as FILE.", "--input", "-i")] = None,
    format: FormatOption = None,
    encoding: EncodingOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    output: Annotated[
        Path | None,
        _file("Save the JSON report. One that is there already is the baseline.", "--output", "-o"),
    ] = None,
    baseline: Annotated[Path | None, _file("Show what changed since this report.")] = None,
    html: HtmlOption = None,
    max_wrong: Annotated[
        str | None, typer.Option(metavar="N|P%", help="Fail if more of the answers are wrong.")
    ] = None,
    min_correct: Annotated[
        str | None, typer.Option(metavar="N|P%", help="Fail if fewer are answered correctly.")
    ] = None,
    show: Annotated[
        str | None,
        typer.Option(metavar="KEY", help="Show the rows of an outcome, reason, blocker or source."),
    ] = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="Entries in each list.")] = 15,
    sample: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Score only N rows, always the same.")
    ] = None,
    label_errors: Annotated[
        Path | None, _file("More known label errors: a table of id and reason.")
    ] = None,
    rules: RulesOption = None,
    limit: LimitOption = None,
    jobs: JobsOption = 1,
    scheduler: SchedulerOption = None,
) -> None:
    """Score the solver, or the corrector, on labelled data."""
    paths = [*(files or ()), *(input or ())] or [OWN_PROBLEMS]
    for gate in filter(None, (max_wrong, min_correct)):
        bound(gate, 0)
    check_writable(output, html, inputs=paths)
    examples, bad = datasets.load([Source(path, format, encoding) for path in paths])
    examples = datasets.sample(examples, sample) if sample else examples
    if len({type(example) for example in examples}) > 1:
        raise ValueError("some rows have answers and some have references; score them apart")
    task = "solve" if isinstance(examples[0], Problem) else "correct"
    if baseline is None and output and output.is_file() and output.stat().st_size:
        baseline = output
    earlier = _earlier(baseline, task) if baseline else None

    def over_examples(judge: Callable[[Problem | Passage], Any]) -> Iterator[Any]:
        results = parallel_map(judge, examples, jobs=jobs, scheduler=scheduler)
        return console.progress(results, len(examples))

    if task == "solve":
        known = [LABEL_ERRORS, *filter(None, [label_errors])]
        scored = _score_solver(over_examples, configured(rules, limit), known)
    else:
        scored = _score_corrector(over_examples, rules or ())
    report = scored.report
    if earlier is not None:
        report = report | {"changes": scored.changes(earlier, report)}
    if output:
        write_atomically(output, json.dumps(scored.report, indent=1) + "\n")
    if html:
        title = f"groundo eval: {', '.join(path.name for path in paths)}"
        console.save_page(Section([scored.view(report, sys.maxsize)], title), html, title)
    if as_json:
        print(json.dumps(report))
    elif show:
        rows = scored.selected(report, show)
        console.show(
            Section([*rows[:top], Line(f"{len(rows[:top])} of {len(rows)} rows", "quiet")])
        )
    else:
        console.show(scored.view(report, top))
    failures = scored.failed_gates(report, max_wrong, min_correct)
    for failure in failures:
        console.warn(f"failed: {failure}")
    if bad or failures:
        raise typer.Exit(2 if bad else 1)


def _earlier(path: Path, task: str) -> object:
    text = read_text(path)
    try:
        report = json.loads(text)
        stored_rows(report, task, {})
    except (json.JSONDecodeError, RecursionError):
        raise ValueError(f"{path}: not a report of groundo eval") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return report


def _score_solver(over_examples: Mapper, solve: Solve, known: Sequence[Path]) -> _Scored:
    errors = {id: why for path in known for id, why in datasets.label_errors(path).items()}
    judged = list(over_examples(partial(solving.judge, solve, verify)))
    for row, _ in judged:
        if (name := fingerprint(row["text"])) in errors:
            errors[row["id"]] = errors[name]
    proofs = {row["id"]: view for row, view in judged if view is not None}
    return _Scored(
        solving.report([row for row, _ in judged], errors),
        solving.changes,
        solving.failed_gates,
        lambda report, top: solving_view.view(report, proofs, top),
        solving_view.selected,
    )


def _score_corrector(over_examples: Mapper, rules: Sequence[Path]) -> _Scored:
    from groundo.evals.scoring import correcting, correcting_view
    from groundo.tasks.correcting import Correct

    work = Correct(tuple(rule.absolute() for rule in rules))
    work.load()
    return _Scored(
        correcting.report(list(over_examples(partial(correcting.judge, work)))),
        correcting.changes,
        correcting.failed_gates,
        correcting_view.view,
        correcting_view.selected,
    )
