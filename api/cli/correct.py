"""`groundo correct`: spelling and grammar, in a text, in rows, or in whole files."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from groundo.cli.batch import Batch, batch_command
from groundo.cli.options import listed_names
from groundo.cli.proofread import Action, is_document, proofread
from groundo.grammar.correction import Correction
from groundo.tasks.correcting import Correct
from groundo.tasks.project import Project, read_words

RulesOption = Annotated[
    list[Path] | None, typer.Option("--rules", metavar="FILE", help="Add the rules of a file.")
]


@batch_command
def command(
    batch: Batch,
    more: Annotated[list[Path] | None, typer.Argument(metavar="[FILE]...", hidden=True)] = None,
    file: Annotated[
        list[Path] | None,
        typer.Option("--file", "-f", metavar="FILE", help="Proofread a text or Markdown file."),
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Exit with 1 if there are sure edits.")
    ] = False,
    diff: Annotated[
        bool, typer.Option("--diff", help="Print the edits to files as a diff.")
    ] = False,
    write: Annotated[bool, typer.Option("--write", help="Make the edits in the files.")] = False,
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Read all text as Markdown.")
    ] = False,
    lattice: Annotated[
        bool, typer.Option("--lattice", help="Read each text as (edge from to label weight) terms.")
    ] = False,
    rules: RulesOption = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAMES", help="Use only these rules or categories.")
    ] = None,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="NAMES", help="Leave out these rules or categories.")
    ] = None,
    enable: Annotated[
        list[str] | None, typer.Option(metavar="NAMES", help="Also use these, such as fragment.")
    ] = None,
    max_cost: Annotated[
        str | None, typer.Option(metavar="BITS", help="Make no edit that costs more.")
    ] = None,
    dialect: Annotated[
        str | None, typer.Option(metavar="NAME", help="Accept only american or british spellings.")
    ] = None,
    words: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Never change the words of a file.")
    ] = None,
    candidates: Annotated[
        int | None, typer.Option(metavar="K", min=1, help="Candidates for a doubtful word; 5.")
    ] = None,
    isolated: Annotated[
        bool, typer.Option("--isolated", help="Use no project's settings or word list.")
    ] = False,
) -> None:
    """Correct spelling and grammar.

    Give a TEXT, rows with --input, or files. Arguments are files if there are several, or if
    --check, --diff or --write is given and the first one exists. Settings are read from
    [tool.groundo] in the nearest pyproject.toml.
    """
    given = {
        "rules": tuple(rules or ()),
        "only": listed_names(only),
        "ignore": listed_names(ignore),
        "enable": listed_names(enable),
        "max_cost": max_cost,
        "dialect": dialect,
        "words": tuple(word for path in words or () for word in read_words(path)),
        "candidates": candidates,
    }
    settings = partial(_settings, given, isolated)
    action = Action(check, diff, write)
    paths = _files(batch, [*(more or ())], action) + (file or [])
    if not paths:
        if diff or write:
            raise ValueError("--diff and --write need a text or Markdown file")
        if check and batch.input is not None:
            raise ValueError("--check needs a TEXT, or a text or Markdown file")
        correct = settings(Path.cwd())
        assert correct is not None, "a folder is never excluded"
        correct.load()
        batch.run(
            correct.lattice if lattice else partial(correct, markdown=markdown),
            failed=_has_findings if check else None,
            settings=[repr(correct), markdown, lattice],
            keys=("corrected", "edits", "suggestions", "alternatives"),
        )
    elif lattice or batch.output or batch.resume or batch.column:
        raise ValueError("--lattice, --output, --resume and --column are for rows, not for files")
    else:
        proofread(paths, settings, action, batch, markdown)


def _files(batch: Batch, more: list[Path], action: Action) -> list[Path]:
    """The arguments and --input, where they name documents and not a text or rows."""
    paths = []
    if batch.text is not None and (more or (any(action) and _names_a_file(batch.text))):
        paths = [Path(batch.text), *more]
    if batch.input is not None and is_document(batch.input, any(action)):
        paths.append(batch.input)
    return paths


def _names_a_file(text: str) -> bool:
    try:
        return (bool(text) and Path(text).exists()) or (
            " " not in text and is_document(Path(text), True)
        )
    except (OSError, ValueError):
        return False


def _settings(given: dict[str, Any], isolated: bool, path: Path) -> Correct | None:
    """The options for a file or a folder, on top of its project's; None if that excludes it."""
    if isolated or (project := Project.around(path)) is None:
        return Correct.of(given)
    if path.is_file() and project.excludes(path):
        return None
    return Correct.of(project.options() | ({"only": ()} if given["only"] else {}), given)


def _has_findings(correction: Correction) -> bool:
    return bool(correction.edits)
