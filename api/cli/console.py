"""Talking to the person at the terminal: results on standard output, all else on standard error."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from groundo.display import View, printable, to_page, to_text
from groundo.files import write_atomically

T = TypeVar("T")


def drawing(output: Path | None = None) -> Callable[[View], str]:
    """How to draw views for `output`, or standard output. Only a terminal sets colour and width."""
    if output or not sys.stdout.isatty():
        return partial(to_text, color=False, width=100)
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return partial(to_text, color=not plain, width=shutil.get_terminal_size().columns - 1)


def show(view: View) -> None:
    """Print a view."""
    print(drawing()(view))


def deliver(pieces: Iterable[str], output: Path | None = None) -> None:
    """Write the whole of `output`, or else print each piece as it comes."""
    if output:
        write_atomically(output, pieces)
    else:
        for piece in pieces:
            print(piece, end="", flush=True)


def warn(message: str) -> None:
    """Print a message on standard error."""
    print(f"groundo: {printable(message)}", file=sys.stderr)


def save_page(view: View, path: Path, title: str = "groundo") -> None:
    """Write a view as a self-contained HTML page."""
    write_atomically(path, to_page(view, title))


def progress(items: Iterable[T], total: int | None = None) -> Iterator[T]:
    """Pass `items` through, with a progress bar if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich import progress as bars
    from rich.console import Console

    columns = bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeElapsedColumn()
    # Drawn from this thread: a process that has other threads cannot safely fork its workers.
    with bars.Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=total)
        drawn = bar.get_time()
        for item in items:
            bar.advance(task)
            if bar.get_time() - drawn > 0.1:
                bar.refresh()
                drawn = bar.get_time()
            yield item
