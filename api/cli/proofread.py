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
from groundo.display import Section, printable
from groundo.files import check_writable
from groundo.files.documents import MARKDOWN, PLAIN, Document, documents_in
from groundo.grammar.correction import Correction
from groundo.parallel import parallel_map

Work = Callable[[str, bool], Correction]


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
    paths: Sequence[Path], work: Work, action: Action, batch: Batch, markdown: bool
) -> None:
    """Correct files and folders. A file that cannot be read is reported, and the rest are done."""
    files = list(dict.fromkeys(file for path in paths for file in documents_in(path)))
    if action.write and Path("-") in files:
        raise ValueError("--write cannot write to standard input")
    if batch.html is not None:
        check_writable(batch.html, inputs=files)
    documents, views, faults, findings = [], [], 0, 0
    for file in files:
        try:
            documents.append(Document.read(file, batch.encoding))
        except (OSError, ValueError) as error:
            console.warn(f"{file}: {getattr(error, 'strerror', error)}")
            faults += 1
    results = parallel_map(
        partial(_correct, work, markdown), documents, jobs=batch.jobs, scheduler=batch.scheduler
    )
    for document, correction in zip(documents, results, strict=True):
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


def _correct(work: Work, markdown: bool, document: Document) -> Correction:
    return work(document.text, markdown or document.is_markdown)


def _print_findings(path: Path, correction: Correction, as_json: bool) -> None:
    starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", correction.text))]
    lines = [bisect_right(starts, edit.span[0]) for edit in correction.edits]
    places = [
        {"line": line, "column": edit.span[0] - starts[line - 1] + 1}
        for line, edit in zip(lines, correction.edits, strict=True)
    ]
    if as_json:
        edits = [
            place | edit.to_json() for place, edit in zip(places, correction.edits, strict=True)
        ]
        print(json.dumps({"id": str(path), "corrected": correction.corrected, "edits": edits}))
        return
    for place, edit in zip(places, correction.edits, strict=True):
        old = correction.text[slice(*edit.span)]
        change = "" if old == edit.replacement else f' "{old}" -> "{edit.replacement}"'
        line = f"{path}:{place['line']}:{place['column']}:{change} {edit.message} [{edit.rule}]"
        print(printable(line.replace("\n", " ")))


def _print_diff(document: Document, correction: Correction) -> None:
    """Print a unified diff, in which a pipe gets the file's own line ends."""
    mark = "\ufeff" if document.mark else ""
    old, new = (re.findall(r".*\n|.+", mark + t) for t in (correction.text, correction.corrected))
    for line in difflib.unified_diff(old, new, str(document.path), str(document.path)):
        line += "" if line.endswith("\n") else "\n\\ No newline at end of file\n"
        sys.stdout.write(printable(line) if sys.stdout.isatty() else line)
