"""Whole text files, read so that every byte outside an edit can be written back."""

import os
import sys
import tempfile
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
        if not (self.path.stat().st_mode & 0o222 and os.access(self.path, os.W_OK)):
            raise ValueError("it is read-only")
        if _can_be_replaced(self.path):
            write_atomically(self.path, data)
        else:
            _overwrite(self.path, self.data, data)


def _can_be_replaced(path: Path) -> bool:
    """Whether a new file in its place would have the same owner, group and links."""
    own, folder = path.stat(), path.resolve().parent
    if own.st_nlink > 1 or not os.access(folder, os.W_OK):
        return False
    with tempfile.TemporaryFile(dir=folder) as probe:
        new = os.fstat(probe.fileno())
    return (new.st_uid, new.st_gid) == (own.st_uid, own.st_gid)


def _overwrite(path: Path, old: bytes, new: bytes) -> None:
    """Write in place. The file grows first, so that a full disk leaves it as it was."""
    try:
        with path.open("ab") as file:
            file.write(new[len(old) :])
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        os.truncate(path, len(old))
        raise
    with path.open("r+b") as file:
        file.write(new)
        file.truncate()
