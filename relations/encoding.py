"""From bytes to text, for every file that a user hands over."""

import codecs
import io
import re

_USUAL = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_UTF8 = re.compile(rb"[\xc2\xc3][\x80-\xbf]|[\xe2\xef][\x80-\xbf]{2}")


def encoding_of(data: bytes, named: str | None = None) -> str:
    """The encoding that the user `named`, or else the usual one that these bytes are in.

    A file that mixes UTF-8 with Windows-1252 counts as UTF-8, so that it fails and is not garbled.

    >>> [encoding_of("café au lait".encode(name)) for name in ("utf-8", "utf-16", "cp1252")]
    ['utf-8', 'utf-16', 'cp1252']
    """
    if named:
        try:
            return codecs.lookup(io.TextIOWrapper(io.BytesIO(), named).encoding).name
        except LookupError:
            raise ValueError(f"no text encoding is named {named!r}; try utf-8 or cp1252") from None
    import chardet

    size = len(data) + 1
    found = chardet.detect(data, max_bytes=size, include_encodings=_USUAL, compat_names=False)
    name = found["encoding"] or "ascii"
    return "utf-8" if name == "ascii" or (name == "cp1252" and _UTF8.search(data)) else name
