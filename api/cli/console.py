"""Talking to the person at the terminal: results on standard output, all else on standard error."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from groundo.display import View, printable, to_page, to_text
from groundo.files import write_atomically

T = TypeVar("T")


def wants_color() -> bool:
    """Whether standard output is a terminal whose owner has not turned colour off."""
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not plain


def width() -> int:
    """The terminal's width; a fixed one for pipes and files, whose bytes must not depend on it."""
    return shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else 100


def show(view: View) -> None:
    """Print a view."""
    print(to_text(view, color=wants_color(), width=width()))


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
