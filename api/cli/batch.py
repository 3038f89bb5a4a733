"""What commands over texts share: TEXT or --input, and --json, --html, --output and --jobs."""

import inspect
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import typer

from groundo.cli import console
from groundo.cli.journal import Journal
from groundo.cli.options import (
    ColumnOption,
    EncodingOption,
    FormatOption,
    HtmlOption,
    InputOption,
    JobsOption,
    JsonOption,
    OutputOption,
    ResumeOption,
    SchedulerOption,
    TextArgument,
)
from groundo.cli.render import Format, Outcome, Renderer
from groundo.display import Section
from groundo.files import BadRow, Row, Source, check_writable, read_records, read_rows
from groundo.files.tables import Columns
from groundo.parallel import parallel_map
from groundo.tasks import Result

R = TypeVar("R", bound=Result)


@dataclass(frozen=True)
class Batch:
    """The shared options, as given on the command line."""

    text: TextArgument = None
    input: InputOption = None
    column: ColumnOption = None
    format: FormatOption = None
    encoding: EncodingOption = None
    json: JsonOption = False
    html: HtmlOption = None
    output: OutputOption = None
    resume: ResumeOption = False
    jobs: JobsOption = 1
    scheduler: SchedulerOption = None

    def rows(self, also: Collection[str] = ()) -> Iterator[Row | BadRow]:
        """The one TEXT, or the rows of --input, which must `also` have text in these fields."""
        if self.input is not None and self.text is None:
            return read_rows(Source(self.input, self.format, self.encoding), self.column, also)
        if self.text is not None and self.input is None:
            text = _as_utf8(self.text)
            return iter([Row(id=1, line=1, text=text, fields={"text": text})])
        raise ValueError("give either TEXT or --input FILE")

    def run(
        self,
        work: Callable[[str], R],
        *,
        failed: Callable[[R], bool] | None = None,
        settings: Iterable[object] = (),
        keys: tuple[str, ...] = (),
    ) -> None:
        """Apply `work` to each text and write the results.

        The exit status is 2 if a row was bad, and 1 if the result for a single TEXT `failed`.
        Both functions must be picklable: a module's functions, or partials of them. `settings`
        are the options and files (as `Path`s) that results depend on; --resume checks them.
        An error row has the `keys` of a result too, as nulls.
        """
        failures = self._write(self.rows(), partial(_on_text, work), failed, settings, keys)
        if failures and self.input is None:
            raise typer.Exit(1)

    def run_records(
        self,
        work: Callable[[Mapping[str, Any]], R],
        columns: Columns,
        *,
        numbers: Collection[str] = (),
        failed: Callable[[R], bool] | None = None,
        settings: Iterable[object] = (),
    ) -> None:
        """Like `run`, for work on all the fields of each row of --input.

        `columns` and `numbers` are those of `read_records`. `work` raises `ValueError` for a bad
        row. The exit status is 1 if any result `failed`.
        """
        if self.input is None:
            raise ValueError("give --input FILE")
        rows = read_records(Source(self.input, self.format, self.encoding), columns, numbers)
        if self._write(rows, partial(_on_fields, work), failed, settings):
            raise typer.Exit(1)

    def run_rows(
        self,
        work: Callable[[Row], R],
        also: Collection[str],
        *,
        settings: Iterable[object] = (),
        keys: tuple[str, ...] = (),
    ) -> None:
        """Like `run`, for work on a row of --input: its `text`, and the `fields` in `also`."""
        self._write(self.rows(also), work, None, settings, keys)

    def _write(
        self,
        rows: Iterator[Row | BadRow],
        work: Callable[[Row], R],
        failed: Callable[[R], bool] | None,
        settings: Iterable[object],
        keys: tuple[str, ...] = (),
    ) -> int:
        """Write an outcome for each row, and return how many failed."""
        if self.resume and (self.output is None or self.html is not None):
            raise ValueError("--resume needs --output, and cannot be used with --html")
        check_writable(self.output, self.html, inputs=[self.input])
        form = Format.choose(self.output, self.json)
        render = Renderer(
            work,
            failed,
            form,
            keys,
            titled=self.input is not None,
            keep_view=self.html is not None,
            draw=console.drawing(self.output),
        )
        views, errors, failures = [], 0, 0

        def tally(outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
            nonlocal errors, failures
            for outcome in outcomes:
                if outcome.error:
                    console.warn(f"{self.input}: {outcome.error}")
                if outcome.view:
                    views.append(outcome.view)
                errors += bool(outcome.error)
                failures += outcome.failed
                yield outcome

        def compute(rows: Iterable[Row | BadRow]) -> Iterator[Outcome]:
            if self.input is None:
                return map(render.outcome, rows)
            outcomes = parallel_map(
                render, rows, jobs=self.jobs, scheduler=self.scheduler, lost=render.lost
            )
            return (
                outcomes if sys.stdout.isatty() and not self.output else console.progress(outcomes)
            )

        if self.output is None:
            console.deliver(form.assemble(tally(compute(rows))))
        else:
            identity = [_name(work), form.name, self.column, *settings]
            with Journal(self.output, identity, resume=self.resume) as journal:
                entries = journal.extend(rows, lambda rest: map(Outcome.entry, compute(rest)))
                journal.commit(form.assemble(tally(Outcome(*entry) for entry in entries)))
        if self.html is not None:
            console.save_page(Section(views), self.html)
        if errors:
            raise typer.Exit(2)
        return failures


def batch_command(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the shared options, which it gets as a `Batch` in its first parameter."""
    shared = inspect.signature(Batch, eval_str=True).parameters
    _, *own = inspect.signature(command, eval_str=True).parameters.values()
    parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in (*shared.values(), *own)]

    def wrapper(**options: Any) -> None:
        command(Batch(**{name: options.pop(name) for name in shared if name in options}), **options)

    wrapper.__doc__ = command.__doc__
    wrapper.__annotations__ = {each.name: each.annotation for each in parameters}
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return wrapper


def _as_utf8(argument: str) -> str:
    """An argument whose bytes an ASCII locale left undecoded, as UTF-8 if that is what they are."""
    try:
        return argument.encode("utf-8", "surrogateescape").decode("utf-8")
    except UnicodeError:
        return argument


def _on_text(work: Callable[[str], R], row: Row) -> R:
    return work(row.text)


def _on_fields(work: Callable[[Mapping[str, Any]], R], row: Row) -> R:
    return work(row.fields)


def _name(work: object) -> object:
    """What `work` does, in a form that is the same in every run."""
    if isinstance(work, partial):
        return [_name(each) for each in (work.func, *work.args) if callable(each)]
    return getattr(work, "__qualname__", type(work).__qualname__)
