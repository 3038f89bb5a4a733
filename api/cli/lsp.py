"""`groundo lsp`."""

from importlib.util import find_spec
from typing import Annotated

import typer


def command(
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # Many editors pass it.
) -> None:
    """Correct as you write: a language server, on stdin and stdout."""
    if not find_spec("pygls"):
        raise ValueError("this needs an extra: in groundo's folder, run pip install '.[lsp]'")
    from groundo.server.lsp import server

    server().start_io()
