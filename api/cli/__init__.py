"""The command line: one module for each command, imported only when it is needed.

A command's module defines `command`, a function for typer or a `typer.Typer` of subcommands.
It reports a user's mistake by raising `ValueError` or `OSError`, which exits with status 2, and
a refusal or a failed check by raising `typer.Exit(1)`.
"""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, NoReturn

import typer

import groundo
from groundo.display import printable
from groundo.tasks import tune_process

COMMANDS: tuple[str, ...] = (
    # In the order of `groundo --help`.
    "solve",
    "check",
    "verify",
    "vary",
    "verbs",
    "correct",
    "rules",
    "eval",
    "scalars",
    "grade",
    "query",
    "repl",
    "relations",
    "parse",
    "bench",
    "serve",
    "lsp",
)

_ON_TEXT = ("solve", "correct", "scalars")
"""The commands that need nothing but a TEXT."""

_EXTRAS = {"distributed": "dask", "fastapi": "serve", "uvicorn": "serve", "mcp": "mcp"}
_EXTRAS |= {"lsprotocol": "lsp", "pygls": "lsp", "pyarrow": "parquet", "python_calamine": "xlsx"}
_EXTRAS |= {"pydantic": "serve"}
"""The extra that installs each module which a plain install lacks."""


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line and exit. With GROUNDO_DEBUG set, errors keep their tracebacks."""
    tune_process()
    atexit.register(gc.freeze)  # So that the last collections do not walk all the rules.
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        try:
            _run(arguments)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except (ValueError, OSError, ModuleNotFoundError) as error:
        if os.environ.get("GROUNDO_DEBUG"):
            raise
        print(f"groundo: {printable(_describe(error))}", file=sys.stderr)
        sys.exit(2)


def _run(arguments: list[str]) -> NoReturn:
    """Run a command. With only a text it needs no parser, whose validators are slow to import."""
    match arguments:
        case [name, text] if name in _ON_TEXT and not text.startswith("-"):
            try:
                import_module(f"{__name__}.{name}").command(text=text)
            except typer.Exit as stop:
                sys.exit(stop.exit_code)
            except KeyboardInterrupt:
                sys.exit(130)
        case _:
            _application(arguments)(arguments, prog_name="groundo")
    sys.exit(0)


def _application(arguments: list[str]) -> typer.Typer:
    """The command that `arguments` name, or all of them if they name none."""
    application = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    application.callback()(_root)
    for name in [name for name in COMMANDS if [name] == arguments[:1]] or COMMANDS:
        command = import_module(f"{__name__}.{name}").command
        if isinstance(command, typer.Typer):
            application.add_typer(command, name=name)
        else:
            application.command(name)(command)
    return application


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"groundo {groundo.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Read English with logic: prove an answer, or refuse and say why."""


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename and error.strerror:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, ModuleNotFoundError) and (
        extra := _EXTRAS.get(str(error.name).split(".")[0])
    ):
        return f"this needs an extra: pip install 'groundo[{extra}]'"
    return str(error)
