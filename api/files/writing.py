"""Output that appears whole or not at all, and batches that can be taken up again."""

import hashlib
import json
import os
import secrets
import shutil
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, Self, TypeVar

import groundo

T = TypeVar("T")


def check_writable(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Raise `ValueError` now, before the work, if `path` is no place to write."""
    if path.is_dir():
        raise ValueError(f"{path}: is a folder; name a file")
    if not path.parent.is_dir():
        raise ValueError(f"{path}: there is no folder {path.parent}")
    for source in inputs:
        if source and source.is_file() and path.is_file() and path.samefile(source):
            raise ValueError(f"{path}: is also the input; write to another file")


def write_atomically(path: Path, content: bytes | str | Iterable[str]) -> None:
    """Write bytes or UTF-8 beside `path`, then move them there. A pipe is just written."""
    pieces = [content] if isinstance(content, str | bytes) else content
    _write(path, pieces, secrets.token_hex(4))


def _write(path: Path, pieces: Iterable[bytes | str], draft_name: str) -> None:
    data = (piece.encode() if isinstance(piece, str) else piece for piece in pieces)
    check_writable(path)
    if _is_stream(path):
        with path.open("wb") as stream:
            stream.writelines(data)
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{draft_name}.tmp")
    draft.unlink(missing_ok=True)
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.writelines(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class Journal:
    """The finished rows of a batch, kept in OUTPUT.partial until the output is whole.

    Its first line is a digest of the settings. Each other line holds a digest of an input row and
    that row's entry, so a resumed run keeps only what it would have computed again.
    """

    VERSION = 1

    def __init__(self, output: Path, settings: Iterable[object], *, resume: bool) -> None:
        self._output = output
        self._path = output.with_name(output.name + ".partial")
        described = [each.read_bytes() if isinstance(each, Path) else each for each in settings]
        header = {"journal": self.VERSION, "settings": _digest([groundo.__version__, described])}
        self._header = _line(header)
        self._resume = resume and self._path.exists()
        self._committed = False

    def __enter__(self) -> Self:
        if _is_stream(self._output):
            self._file = open(os.devnull, "r+b")
            return self
        self._file = self._path.open("a+b")
        try:
            _lock(self._file.fileno(), self._output)
            self._file.seek(0)
            header = self._file.readline()
            if header and not header.startswith(b'{"journal": '):
                raise ValueError(f"{self._path}: is in the way, and is not groundo's; move it")
            if self._resume and header not in (self._header, b""):
                raise ValueError(
                    f"{self._path}: was made with other options, rules or another version;"
                    " leave out --resume to start again"
                )
            if not (self._resume and header):
                self._file.truncate(0)
                self._file.write(self._header)
        except ValueError:
            self._file.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        spent = self._committed or self._file.seek(0, os.SEEK_END) <= len(self._header)
        self._file.close()
        if spent and not _is_stream(self._output):
            self._path.unlink(missing_ok=True)

    def extend(
        self, rows: Iterator[T], compute: Callable[[Iterable[T]], Iterable[list[Any]]]
    ) -> Iterator[list[Any]]:
        """An entry for each row: those already kept, then new ones from `compute`.

        Only an entry's first three items are stored, which must be JSON values.
        """
        kept = self._file.tell()
        for row in rows:
            entry = self._recall(row)
            if entry is None:
                rows = chain([row], rows)
                break
            kept = self._file.tell()
            yield entry
        if self._resume:
            self._file.truncate(kept)
        digests: deque[str] = deque()

        def noted() -> Iterator[T]:
            for row in rows:
                digests.append(_digest(row))
                yield row

        for entry in compute(noted()):
            self._file.write(_line([digests.popleft(), *entry[:3]]))
            self._file.flush()
            yield entry

    def commit(self, pieces: Iterable[str]) -> None:
        """Write the output, and let the journal go."""
        # The lock makes a fixed name safe, and the draft of a killed run is then cleared away.
        _write(self._output, pieces, "batch")
        self._committed = True

    def _recall(self, row: object) -> list[Any] | None:
        line = self._file.readline()
        try:
            digest, *entry = json.loads(line)
        except (ValueError, TypeError):
            return None
        return entry if line.endswith(b"\n") and digest == _digest(row) else None


def _lock(descriptor: int, output: Path) -> None:
    """Keep a second run from the same journal, on systems that have advisory locks."""
    try:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise ValueError(f"{output}: another run is writing this file") from None
    except (ImportError, OSError):
        pass


def _is_stream(path: Path) -> bool:
    return path.exists() and not path.is_file()


def _digest(value: object) -> str:
    return hashlib.blake2b(ascii(value).encode(), digest_size=12).hexdigest()


def _line(value: object) -> bytes:
    return json.dumps(value).encode() + b"\n"
