"""`groundo lsp`."""

from typing import Annotated

import typer


def command(
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # Many editors pass it.
) -> None:
    """Correct as you write: a language server, on stdin and stdout."""
    from groundo.server.lsp import server

    server().start_io()
