"""From bytes to lines of text, whichever encoding and line ends they were saved with."""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, cast

# UTF-32 comes first, because its little-endian mark begins like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet, a document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an old Office file",
    b"%PDF-": "a PDF file",
    b"PAR1": "a Parquet file",
    b"{\\rtf": "a rich text file",
}
_UNDECODED = re.compile("[\udc80-\udcff]")


def open_lines(path: Path | str) -> Iterator[str]:
    """Stream the lines of a file, or of standard input for `-`. Each ends in a plain line feed.

    UTF-16 and UTF-32 are known by their marks or their zero bytes. Anything else is UTF-8, or
    Windows-1252 on a line that is not valid UTF-8. A gzipped file is unpacked.
    """
    with ExitStack() as stack:
        raw = sys.stdin.buffer if str(path) == "-" else stack.enter_context(open(path, "rb"))
        try:
            stream, head = _peek(raw)
            if head.startswith(b"\x1f\x8b"):
                stream, head = _peek(gzip.GzipFile(fileobj=stream))
            encoding = _encoding(head, path)
            errors = "surrogateescape" if encoding == "utf-8" else "strict"
            for line in io.TextIOWrapper(stream, encoding, errors):
                if _UNDECODED.search(line):
                    saved = line.lstrip("\ufeff").encode("utf-8", "surrogateescape")
                    line = saved.decode("cp1252", "replace")
                # Files that were joined together have a mark at the start of each part.
                yield line.lstrip("\ufeff")
        except (UnicodeError, EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise ValueError(f"{path}: the file is damaged or cut short ({error})") from None


def read_text(path: Path | str) -> str:
    """The whole of a file, decoded as `open_lines` does."""
    return "".join(open_lines(path))


def byte_order_mark(head: bytes) -> tuple[bytes, str]:
    """The mark that some bytes begin with, and its encoding; or no mark, and UTF-8."""
    return next((pair for pair in _MARKS if head.startswith(pair[0])), (b"", "utf-8"))


def _encoding(head: bytes, path: Path | str) -> str:
    if (encoding := byte_order_mark(head)[1]) != "utf-8":
        return encoding
    for signature, kind in _NOT_TEXT.items():
        if head.startswith(signature):
            raise ValueError(f"{path}: this is {kind}; save it as CSV, JSON Lines or plain text")
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 4 > 2 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    if even + odd > 1 + len(head) // 100:
        raise ValueError(f"{path}: this is not a text file")
    return "utf-8"


def _peek(source: Any) -> tuple[io.BufferedReader, bytes]:
    """The first bytes of a stream that may be a pipe, and a stream that still has them."""
    head = cast(bytes, source.read1(4096))
    if len(head) < 8:
        head += source.read(8 - len(head))
    return io.BufferedReader(_Replay(head, source)), head


class _Replay(io.RawIOBase):
    def __init__(self, head: bytes, source: Any) -> None:
        self._head, self._source = head, source

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head or self._source.read1(len(buffer))
        data, self._head = data[: len(buffer)], data[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)
