"""`groundo parse`."""

from typing import Annotated

import typer

from groundo.cli.console import save_page, show
from groundo.cli.query import Html, Load, open_workbench
from groundo.files import check_writable


def command(
    text: str,
    load: Load = None,
    lattice: Annotated[bool, typer.Option("--lattice", help="Draw each word's readings.")] = False,
    html: Html = None,
) -> None:
    """Draw the trees of a text, or its word lattice."""
    check_writable(html, inputs=load or ())
    view = open_workbench(load, None, text).picture("lattice" if lattice else "trees")
    show(view)
    if html:
        save_page(view, html, text)
