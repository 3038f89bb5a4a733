"""`groundo query`."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from groundo.cli.console import save_page, show, warn
from groundo.display import Line, Section, View, printable
from groundo.files import check_writable
from groundo.relations import Answer, BudgetExceeded
from groundo.relations.explain import Explanation
from groundo.tasks.stories import story_from
from groundo.workbench.answers import answer_json, answer_text
from groundo.workbench.workbench import BUDGET, Workbench

Load = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="A rule file to load. May be repeated.")
]
Problem = Annotated[str | None, typer.Option(metavar="TEXT", help="A word problem to load.")]
Sentence = Annotated[str | None, typer.Option(metavar="TEXT", help="A sentence to load.")]
Budget = Annotated[int, typer.Option(min=1, metavar="STEPS", help="Stop a query after this much.")]
Json = Annotated[bool, typer.Option("--json", help="One JSON object a line.")]
Html = Annotated[Path | None, typer.Option(metavar="OUT", help="Also write a page.")]


def open_workbench(
    load: list[Path] | None, problem: str | None, sentence: str | None, budget: int = BUDGET
) -> Workbench:
    """The workbench that the options describe. Warnings go to standard error."""
    if problem is not None and sentence is not None:
        raise ValueError("give --problem or --sentence, not both")
    bench = Workbench(budget).load(*load or ())
    bench = bench if problem is None else bench.problem(problem)
    bench = bench if sentence is None else bench.sentence(sentence)
    for warning in bench.warnings():
        warn(f"warning: {warning}")
    return bench


def command(
    goal: Annotated[
        str, typer.Argument(help="A goal or several, such as '(verb-kind gave ?kind)'.")
    ],
    load: Load = None,
    problem: Problem = None,
    sentence: Sentence = None,
    story: Annotated[
        str | None, typer.Option(metavar="STORY", help="A story about the problem, or its file.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="At most N answers.")
    ] = None,
    why: Annotated[bool, typer.Option("--why", help="Prove each answer.")] = False,
    why_not: Annotated[bool, typer.Option("--why-not", help="If there is none, say why.")] = False,
    full: Annotated[bool, typer.Option("--full", help="Do not shorten long terms.")] = False,
    budget: Budget = BUDGET,
    as_json: Json = False,
    html: Html = None,
) -> None:
    """Ask any relation anything. Exits with 1 if there is no answer, or the budget runs out."""
    check_writable(html, inputs=load or ())
    bench = open_workbench(load, problem, sentence, budget)
    bench = bench if story is None else bench.story(story_from(story))
    page: list[View] = []
    answered = False
    try:
        results: Iterator[tuple[Answer, Explanation | None]]
        results = bench.why(goal) if why else ((answer, None) for answer in bench.query(goal))
        for answer, proof in islice(results, limit):
            answered = True
            _print_answer(answer, proof, as_json=as_json, full=full)
            page += [Line(str(answer)), *([proof.view()] if proof else [])] if html else []
        if not answered:
            page.append(Line("no", "bad"))
            if not as_json:
                print("no")
            if why_not or (why and not as_json):
                page.append(_print_failure(bench.why_not(goal), as_json=as_json))
    except (BudgetExceeded, RecursionError) as error:
        reason = error if isinstance(error, BudgetExceeded) else "a term is nested too deeply"
        warn(f"stopped: {reason}; see --limit and --budget")
        page.append(Line(f"Stopped: {reason}.", "warning"))
        answered = False
    if html:
        save_page(Section(page, goal), html, goal)
    if not answered:
        raise typer.Exit(1)


def _print_answer(answer: Answer, proof: Explanation | None, *, as_json: bool, full: bool) -> None:
    if not as_json:
        print(printable(answer_text(answer, full=full)))
        if proof:
            show(proof.view())
    elif proof and "why" in answer:
        raise ValueError("with --why and --json, a variable cannot be called ?why")
    else:
        print(json.dumps(answer_json(answer) | ({"why": proof.to_json()} if proof else {})))


def _print_failure(explanation: Explanation, *, as_json: bool) -> View:
    if as_json:
        print(json.dumps({"why_not": explanation.to_json()}))
    else:
        show(explanation.view())
    return explanation.view()
