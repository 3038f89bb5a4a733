"""`groundo repl`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import typer

from groundo.cli.console import show
from groundo.cli.query import Budget, Load, Problem, Sentence, open_workbench
from groundo.files.source import read_lines
from groundo.workbench.shell import Shell, is_unfinished
from groundo.workbench.workbench import BUDGET

PIPED_ANSWERS = 100
"""How many answers a goal shows when nobody is there to ask."""


def command(
    load: Load = None, problem: Problem = None, sentence: Sentence = None, budget: Budget = BUDGET
) -> None:
    """Query, explain and change relations at a prompt."""
    bench = open_workbench(load, problem, sentence, budget)
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    if interactive:
        from groundo.workbench import terminal

        print("groundo: type a goal, such as (verb-kind gave ?kind), or help.")
        shell = Shell(bench, terminal.ask_for_more, show)
        entries = terminal.entries(shell)
    else:
        shell = Shell(bench, _up_to_the_limit, show)
        entries = _piped(read_lines(Path("-")))
    succeeded = True
    for entry in entries:
        succeeded &= shell.run(entry)
        if shell.finished:
            break
    if not succeeded and not interactive:
        raise typer.Exit(1)


def _up_to_the_limit(shown: int) -> str:
    if shown < PIPED_ANSWERS:
        return "next"
    print(f"Stopped after {shown} answers; groundo query gives them all.")
    return "stop"


def _piped(lines: Iterable[str]) -> Iterator[str]:
    entry = ""
    for line in lines:
        entry += line
        if not is_unfinished(entry):
            yield entry
            entry = ""
    yield entry
