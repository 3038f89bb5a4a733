"""An input file, and the lines of text in it."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

_SAMPLE = 1 << 23
"""How many bytes, at most, decide the encoding. The rest are streamed."""
_NOT_TEXT = re.compile(r"[\udc80-\udcff]|\0.?\0|\A(%PDF-|\{\\rtf1)")
_SYNONYMS = {"ndjson": "jsonl", "tab": "tsv", "text": "txt", "pq": "parquet"}
_SYNONYMS |= dict.fromkeys(("xls", "xlsm", "ods"), "xlsx")


class Layout(StrEnum):
    """The formats of rows, each named by its extension."""

    JSONL = "jsonl"
    JSON = "json"
    CSV = "csv"
    TSV = "tsv"
    TXT = "txt"
    XLSX = "xlsx"
    PARQUET = "parquet"


@dataclass(frozen=True)
class Source:
    """A file, or standard input for `-`, with what --format and --encoding say of it."""

    path: Path
    format: Layout | None = None
    encoding: str | None = None

    def __str__(self) -> str:
        return str(self.path)

    @property
    def suffix(self) -> str:
        """The extension in lower case, without its dot or a last `.gz`."""
        return Path(self.path.name.lower().removesuffix(".gz")).suffix[1:]

    @property
    def layout(self) -> Layout | None:
        """The format, if --format or the extension gives one."""
        name = _SYNONYMS.get(self.suffix, self.suffix)
        return self.format or next((each for each in Layout if each == name), None)

    @contextmanager
    def open(self) -> Iterator[io.BufferedReader]:
        """The file's bytes, unpacked if they are gzipped."""
        with ExitStack() as stack:
            raw: Any = sys.stdin.buffer
            if str(self.path) != "-":
                raw = stack.enter_context(self.path.open("rb"))
            stream = io.BufferedReader(getattr(raw, "raw", raw), _SAMPLE)
            stack.callback(stream.detach)
            try:
                packed: Any = stream.peek().startswith(b"\x1f\x8b") and gzip.open(stream)  # noqa: SIM115
                yield io.BufferedReader(packed, _SAMPLE) if packed else stream
            except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeError) as error:
                raise ValueError(f"{self}: the file is damaged or cut short ({error})") from None

    def lines(self) -> Iterator[str]:
        """Stream the lines. Whatever ended them in the file, a line feed ends them here."""
        from groundo.relations.encoding import encoding_of

        with self.open() as stream:
            encoding = encoding_of(stream.peek(), self.encoding)
            text = io.TextIOWrapper(stream, encoding, "surrogateescape")
            try:
                for number, line in enumerate(text, 1):
                    if _NOT_TEXT.search(line):
                        raise ValueError(
                            f"{self}: line {number}: this is not text in {encoding};"
                            " save it as UTF-8, or give its --encoding or --format"
                        )
                    # Files that were joined together have a mark at the start of each part.
                    yield line.lstrip("\ufeff")
            finally:
                text.detach()


def read_text(path: Path, encoding: str | None = None) -> str:
    """The whole of a text file."""
    return "".join(Source(path, encoding=encoding).lines())
