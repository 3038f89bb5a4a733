"""Correcting whole files: findings by line and column, diffs, and rewriting in place."""

import codecs
import difflib
import json
import os
import re
import shutil
import sys
import tempfile
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import typer

from groundo.cli import console
from groundo.cli.batch import Batch
from groundo.display import Section, printable
from groundo.files import check_writable
from groundo.grammar.correction import Correction
from groundo.parallel import parallel_map

_MARKDOWN = (".md", ".markdown", ".mdx")
_TEXT = (".txt", ".text")
_MARKS = (  # UTF-32 comes first, because its little-endian mark begins like UTF-16's.
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)

Work = Callable[[str, bool], Correction]


class Action(NamedTuple):
    """What to do with the findings, beside printing them."""

    check: bool
    diff: bool
    write: bool


@dataclass(frozen=True)
class _Document:
    """A file's bytes, and how to read them so that they can be written back the same."""

    path: Path
    data: bytes
    mark: bytes
    encoding: str
    markdown: bool

    @property
    def text(self) -> str:
        return self.data[len(self.mark) :].decode(self.encoding, "surrogateescape")

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding, "surrogateescape")


def is_document(path: Path, acted_on: bool) -> bool:
    """Whether an input is one whole document. Plain text is rows, unless it is `acted_on`."""
    suffix = path.suffix.lower()
    return suffix in _MARKDOWN or (acted_on and suffix in ("", *_TEXT))


def proofread(
    paths: Sequence[Path], work: Work, action: Action, batch: Batch, markdown: bool
) -> None:
    """Correct files and folders. A file that cannot be read is reported, and the rest are done."""
    files = list(dict.fromkeys(file for path in paths for file in _expand(path)))
    if action.write and Path("-") in files:
        raise ValueError("--write cannot write to standard input")
    if batch.html is not None:
        check_writable(batch.html, inputs=files)
    documents, views, faults, findings = [], [], 0, 0
    for file in files:
        try:
            documents.append(_read(file, markdown))
        except (OSError, ValueError) as error:
            console.warn(f"{file}: {getattr(error, 'strerror', error)}")
            faults += 1
    results = parallel_map(
        partial(_correct, work), documents, jobs=batch.jobs, scheduler=batch.scheduler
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
                _rewrite(document, correction.corrected)
        except (OSError, ValueError) as error:
            console.warn(f"{document.path}: not written: {getattr(error, 'strerror', error)}")
            faults += 1
    if batch.html is not None:
        console.save_page(Section(views), batch.html)
    if faults or (findings and action.check):
        raise typer.Exit(2 if faults else 1)


def _expand(path: Path) -> Iterator[Path]:
    """A file, or the text and Markdown files of a folder that are not hidden."""
    if not path.is_dir():
        yield path
        return
    for file in sorted(path.rglob("*")):
        hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        if file.suffix.lower() in _MARKDOWN + _TEXT and file.is_file() and not hidden:
            yield file


def _read(path: Path, markdown: bool) -> _Document:
    data = sys.stdin.buffer.read() if path == Path("-") else path.read_bytes()
    mark, encoding = next((pair for pair in _MARKS if data.startswith(pair[0])), (b"", "utf-8"))
    if not mark and data.decode("utf-8", "ignore").encode() != data:
        encoding = "cp1252"
    document = _Document(path, data, mark, encoding, markdown or path.suffix.lower() in _MARKDOWN)
    if "\0" in document.text:
        raise ValueError("this is not a text file")
    return document


def _correct(work: Work, document: _Document) -> Correction:
    return work(document.text, document.markdown)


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


def _print_diff(document: _Document, correction: Correction) -> None:
    """Print a unified diff, in which a pipe gets the file's own line ends."""
    mark = "\ufeff" if document.mark else ""
    old, new = (re.findall(r".*\n|.+", mark + t) for t in (correction.text, correction.corrected))
    for line in difflib.unified_diff(old, new, str(document.path), str(document.path)):
        line += "" if line.endswith("\n") else "\n\\ No newline at end of file\n"
        sys.stdout.write(printable(line) if sys.stdout.isatty() else line)


def _rewrite(document: _Document, text: str) -> None:
    """Write beside the file, then move into place, so that it is never half written."""
    path, data = document.path.resolve(), document.encode(text)
    if not path.is_file() or path.read_bytes() != document.data:
        raise ValueError("it has changed since it was read")
    with tempfile.TemporaryDirectory(prefix=".groundo-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(path, draft)
        draft.replace(path)
