"""`groundo rules`: list error productions, and run their examples."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from groundo.cli.console import show, warn
from groundo.cli.options import JsonOption, listed_names
from groundo.display import Line, Section, Table
from groundo.grammar.correction import Rule
from groundo.grammar.correction.examples import trials
from groundo.grammar.correction.rulebook import book_with, built_in

command = typer.Typer(
    help="List the rules of correction, or run their examples.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

FilesArgument = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[FILE]...", help="Rule files. With none, the built-in rules."),
]
OnlyOption = Annotated[
    list[str] | None, typer.Option(metavar="NAMES", help="Only these rules or categories.")
]


@command.command("list")
def list_rules(
    files: FilesArgument = None, only: OnlyOption = None, as_json: JsonOption = False
) -> None:
    """Show each rule with its category, its cost and its examples."""
    rules = _chosen(files or [], only or [])
    if as_json:
        for rule in rules:
            row = {"id": rule.id, "category": rule.category, "cost": str(rule.cost)}
            examples = {"fixes": rule.fixes, "allows": rule.allows}
            print(json.dumps(row | {"enabled": rule.enabled, "message": rule.message} | examples))
        return
    rows = [
        (
            rule.id,
            rule.category + ("" if rule.enabled else " (off)"),
            f"{float(rule.cost):g}",
            " ".join(f"{wrong} -> {right}" for wrong, right in rule.fixes),
            " ".join(rule.allows),
        )
        for rule in rules
    ]
    show(Table(("rule", "category", "cost", "fixes", "allows"), rows))


@command.command("test")
def test_rules(
    files: FilesArgument = None, only: OnlyOption = None, as_json: JsonOption = False
) -> None:
    """Run each rule, by itself, on its :fixes and :allows. Exit with 1 if one fails."""
    rules = _chosen(files or [], only or [])
    tried = [trial for rule in rules for trial in trials(rule, files or ())]
    failed = [trial for trial in tried if not trial.passed]
    for rule in rules:
        if not rule.fixes and not rule.allows:
            warn(f"{rule.form.place}: {rule.id} has no examples")
    if as_json:
        for trial in tried:
            print(json.dumps(trial._asdict() | {"rule": trial.rule.id}))
    else:
        lines = [
            Line(
                f'"{trial.text}" gave "{trial.corrected}"; expected "{trial.expected}"',
                "bad",
                f"{trial.rule.form.place}: {trial.rule.id}",
            )
            for trial in failed
        ]
        summary = (
            f"{len(tried) - len(failed)} of {len(tried)} examples pass, for {len(rules)} rules"
        )
        show(Section([*lines, Line(summary, "bad" if failed else "good")]))
    if failed:
        raise typer.Exit(1)


def _chosen(files: list[Path], only: list[str]) -> list[Rule]:
    book = book_with(files)
    shipped = set(map(id, built_in().rules))
    rules = tuple(rule for rule in book.rules if not files or id(rule) not in shipped)
    names = listed_names(only)
    selected = replace(book, rules=rules).select(names) if names else rules
    return [rule for rule in rules if rule in selected]
