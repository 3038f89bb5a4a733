"""`groundo parse`."""

from typing import Annotated

import typer

from groundo.cli.console import save_page, show
from groundo.cli.query import Html
from groundo.files import check_writable
from groundo.workbench import Workbench


def command(
    text: str,
    lattice: Annotated[bool, typer.Option("--lattice", help="Draw each word's readings.")] = False,
    html: Html = None,
) -> None:
    """Draw the trees of a text, or its word lattice."""
    if html:
        check_writable(html)
    view = Workbench().sentence(text).picture("lattice" if lattice else "trees")
    show(view)
    if html:
        save_page(view, html, text)
