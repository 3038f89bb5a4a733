"""`groundo relations`."""

import json
from typing import Annotated

import typer

from groundo.cli.console import show
from groundo.cli.query import Json, Load, Problem, Sentence, open_workbench
from groundo.display import Section, printable
from groundo.workbench import catalogue


def command(
    name: Annotated[str | None, typer.Argument(help="One relation, to see in full.")] = None,
    load: Load = None,
    problem: Problem = None,
    sentence: Sentence = None,
    source: Annotated[bool, typer.Option("--source", help="Show its clauses too.")] = False,
    as_json: Json = False,
) -> None:
    """List the relations that a query can use, with their modes, docs and source."""
    if source and (name is None or as_json):
        raise ValueError("--source needs a relation's name, and has no JSON")
    program = open_workbench(load, problem, sentence).program
    entries = catalogue.catalogue(program) if name is None else catalogue.find(program, name)
    if as_json:
        for entry in entries:
            print(json.dumps(entry.to_json()))
    else:
        show(catalogue.summary(entries) if name is None else Section([e.view() for e in entries]))
    if source and name:
        print(f"\n{printable(catalogue.source(program, name))}")
