"""Whole text files, read so that every byte outside an edit can be written back."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from groundo.files.writing import write_atomically
from groundo.relations.encoding import encoding_of

MARKDOWN = (".md", ".markdown", ".mdx")
PLAIN = (".txt", ".text")


@dataclass(frozen=True)
class Document:
    """A file's bytes, the byte-order `mark` that opens them, and the `encoding` of the rest."""

    path: Path
    data: bytes
    mark: bytes
    encoding: str

    @classmethod
    def read(cls, path: Path, encoding: str | None = None) -> Self:
        """The file at `path`, or standard input for `-`."""
        data = sys.stdin.buffer.read() if path == Path("-") else path.read_bytes()
        encoding = encoding_of(data, encoding).removesuffix("-sig")
        if encoding in ("utf-16", "utf-32"):
            encoding += "-be" if data.startswith((b"\xfe", b"\0")) else "-le"
        mark = "\ufeff".encode(encoding, "ignore")
        document = cls(path, data, mark if data.startswith(mark) else b"", encoding)
        if "\0" in document.text:
            raise ValueError("this is not a text file")
        return document

    @property
    def text(self) -> str:
        """What the file says, with its own line ends."""
        return self.data[len(self.mark) :].decode(self.encoding, "surrogateescape")

    @property
    def is_markdown(self) -> bool:
        """Whether its name says so."""
        return self.path.suffix.lower() in MARKDOWN

    def rewrite(self, text: str) -> None:
        """Put another text in the file, unless someone else has done so since it was read."""
        data = self.mark + text.encode(self.encoding, "surrogateescape")
        if not self.path.is_file() or self.path.read_bytes() != self.data:
            raise ValueError("it has changed since it was read")
        write_atomically(self.path, data)


def documents_in(path: Path) -> Iterator[Path]:
    """A file, or the text and Markdown files of a folder that are not hidden."""
    if not path.is_dir():
        yield path
        return
    for file in sorted(path.rglob("*")):
        hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        if file.suffix.lower() in MARKDOWN + PLAIN and file.is_file() and not hidden:
            yield file
