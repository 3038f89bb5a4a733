"""Batches that can be taken up again."""

import hashlib
import json
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any, Self, TypeVar

import groundo
from groundo.files.writing import is_stream, write_atomically

T = TypeVar("T")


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
        if is_stream(self._output):
            self._file = open(os.devnull, "r+b")
            return self
        self._file = self._path.open("a+b")
        try:
            _lock(self._file, self._output)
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
        if spent and not is_stream(self._output):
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
        write_atomically(self._output, pieces, tag="batch")
        self._committed = True

    def _recall(self, row: object) -> list[Any] | None:
        line = self._file.readline()
        try:
            digest, *entry = json.loads(line)
        except (ValueError, TypeError):
            return None
        return entry if line.endswith(b"\n") and digest == _digest(row) else None


def _lock(journal: IO[bytes], output: Path) -> None:
    """Keep a second run from the same journal."""
    import portalocker

    try:
        portalocker.lock(
            journal, portalocker.LockFlags.EXCLUSIVE | portalocker.LockFlags.NON_BLOCKING
        )
    except portalocker.AlreadyLocked:
        raise ValueError(f"{output}: another run is writing this file") from None
    except portalocker.LockException as error:
        advice = "write to another disk, or to standard output"
        raise ValueError(f"{output}: cannot be locked ({error}); {advice}") from None


def _digest(value: object) -> str:
    return hashlib.blake2b(ascii(value).encode(), digest_size=12).hexdigest()


def _line(value: object) -> bytes:
    return json.dumps(value).encode() + b"\n"
