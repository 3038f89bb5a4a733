"""An input file, and the lines of text in it."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

_SAMPLE = 1 << 23  # How many bytes, at most, decide the encoding. The rest are streamed.
_NOT_TEXT = re.compile(r"[\udc80-\udcff]|\0.?\0|\A(%PDF-|\{\\rtf1)")

Layout = StrEnum("Layout", "JSONL JSON CSV TSV TXT XLSX PARQUET")
_EXTENSIONS = {layout.value: layout for layout in Layout}
_EXTENSIONS |= dict.fromkeys(("xls", "xlsm", "ods"), Layout.XLSX)


@dataclass(frozen=True)
class Source:
    """A file, or standard input for `-`, with what --format and --encoding say of it."""

    path: Path
    format: Layout | None = None
    encoding: str | None = None

    @property
    def suffix(self) -> str:
        """The extension in lower case, without its dot or a last `.gz`."""
        return Path(self.path.name.lower().removesuffix(".gz")).suffix[1:]

    @property
    def layout(self) -> Layout | None:
        """The format, if --format or the extension gives one."""
        return self.format or _EXTENSIONS.get(self.suffix)

    @contextmanager
    def open(self) -> Iterator[io.BufferedReader]:
        """The bytes, unpacked if they are gzipped. An error in reading them names the file."""
        with nullcontext(sys.stdin.buffer) if str(self.path) == "-" else self.path.open("rb") as it:
            stream: Any = io.BufferedReader(getattr(it, "raw", it), _SAMPLE)
            try:
                packed = stream.peek().startswith(b"\x1f\x8b") and gzip.GzipFile(fileobj=stream)
                yield io.BufferedReader(packed, _SAMPLE) if packed else stream
            except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeError) as error:
                raise ValueError(f"{self.path}: it is damaged or cut short ({error})") from None
            except ValueError as error:
                raise ValueError(f"{self.path}: {error}") from None
            finally:
                stream.closed or stream.detach()


def lines_of(stream: io.BufferedReader, encoding: str | None) -> Iterator[str]:
    """Stream the lines. Whatever ended them in the file, a line feed ends them here."""
    from groundo.relations.encoding import encoding_of

    encoding = encoding_of(stream.peek(), encoding)
    for number, line in enumerate(io.TextIOWrapper(stream, encoding, "surrogateescape"), 1):
        if _NOT_TEXT.search(line):
            advice = "save it as UTF-8, or give its --encoding or --format"
            raise ValueError(f"line {number}: this is not text in {encoding}; {advice}")
        yield line.lstrip("\ufeff")  # Files that were joined have a mark before each part.


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """Stream the lines of a text file."""
    with Source(path).open() as stream:
        yield from lines_of(stream, encoding)


def read_text(path: Path, encoding: str | None = None) -> str:
    """The whole of a text file."""
    return "".join(read_lines(path, encoding))
