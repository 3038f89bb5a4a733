"""Correcting whole files: findings by line and column, diffs, and rewriting in place."""

import difflib
import json
import re
import sys
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import typer

from groundo.cli import console
from groundo.cli.batch import Batch
from groundo.cli.folders import documents_in
from groundo.display import Section, printable
from groundo.files import check_writable
from groundo.files.documents import MARKDOWN, PLAIN, Document
from groundo.grammar.correction import Correction, Edit
from groundo.parallel import parallel_map
from groundo.tasks.correcting import Correct

Settings = Callable[[Path], Correct | None]
"""The options for a file, or None if it is to be left out."""


class Action(NamedTuple):
    """What to do with the findings, beside printing them."""

    check: bool
    diff: bool
    write: bool


def is_document(path: Path, acted_on: bool) -> bool:
    """Whether an input is one whole document. Plain text is rows, unless it is `acted_on`."""
    suffix = path.suffix.lower()
    return suffix in MARKDOWN or (acted_on and suffix in ("", *PLAIN))


def proofread(
    paths: Sequence[Path], settings: Settings, action: Action, batch: Batch, markdown: bool
) -> None:
    """Correct files and folders. A file that cannot be read is reported, and the rest are done."""
    files = list(dict.fromkeys(file for path in paths for file in documents_in(path)))
    if action.write and Path("-") in files:
        raise ValueError("--write cannot write to standard input")
    check_writable(batch.html, inputs=files)
    chosen = {file: correct for file in files if (correct := settings(file))}
    for correct in dict.fromkeys(chosen.values()):
        correct.load()
    tasks, views, faults, findings = [], [], 0, 0
    for file, correct in chosen.items():
        try:
            tasks.append((Document.read(file, batch.encoding), correct))
        except (OSError, ValueError) as error:
            console.warn(f"{file}: {getattr(error, 'strerror', error)}")
            faults += 1
    results = parallel_map(
        partial(_correct, markdown), tasks, jobs=batch.jobs, scheduler=batch.scheduler
    )
    for (document, _), correction in zip(tasks, results, strict=True):
        findings += len(correction.edits)
        views.append(Section([correction.view()], str(document.path)))
        if action.diff:
            _print_diff(document, correction)
        else:
            _print_findings(document.path, correction, batch.json)
        try:
            if action.write and correction.corrected != correction.text:
                document.rewrite(correction.corrected)
        except (OSError, ValueError) as error:
            console.warn(f"{document.path}: not written: {getattr(error, 'strerror', error)}")
            faults += 1
    if batch.html is not None:
        console.save_page(Section(views), batch.html)
    if faults or (findings and action.check):
        raise typer.Exit(2 if faults else 1)


def _correct(markdown: bool, task: tuple[Document, Correct]) -> Correction:
    document, correct = task
    return correct(document.text, markdown or document.is_markdown)


def _print_findings(path: Path, correction: Correction, as_json: bool) -> None:
    starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", correction.text))]

    def place(edit: Edit) -> dict[str, int]:
        line = bisect_right(starts, edit.span[0])
        return {"line": line, "column": edit.span[0] - starts[line - 1] + 1}

    if as_json:
        groups = {"edits": correction.edits, "suggestions": correction.suggestions}
        placed = {key: [place(it) | it.to_json() for it in group] for key, group in groups.items()}
        print(json.dumps({"id": str(path), "corrected": correction.corrected} | placed))
        return
    for edit, sure in correction.findings:
        old, (line, column) = correction.text[slice(*edit.span)], place(edit).values()
        change = "" if old == edit.replacement else f' "{old}" -> "{edit.replacement}"'
        said = f"{'' if sure else ' suggestion:'}{change} {edit.message} [{edit.rule}]"
        print(printable(re.sub(r"\r\n?|\n", " ", f"{path}:{line}:{column}:{said}")))


def _print_diff(document: Document, correction: Correction) -> None:
    """Print a unified diff, in which a pipe gets the file's own line ends."""
    mark = "\ufeff" if document.mark else ""
    old, new = (re.findall(r".*\n|.+", mark + t) for t in (correction.text, correction.corrected))
    for line in difflib.unified_diff(old, new, str(document.path), str(document.path)):
        line += "" if line.endswith("\n") else "\n\\ No newline at end of file\n"
        sys.stdout.write(printable(line) if sys.stdout.isatty() else line)
