"""Output that appears whole or not at all."""

import stat
from collections.abc import Iterable
from pathlib import Path


def check_writable(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Raise `ValueError` now, before the work, if `path` is no place to write."""
    if path.is_dir():
        raise ValueError(f"{path}: is a folder; name a file")
    if not path.parent.is_dir():
        raise ValueError(f"{path}: there is no folder {path.parent}")
    for source in inputs:
        if source and source.is_file() and path.is_file() and path.samefile(source):
            raise ValueError(f"{path}: is also the input; write to another file")


def write_atomically(path: Path, content: bytes | str | Iterable[str], tag: str = "") -> None:
    """Write bytes or UTF-8 through `replace_file`, keeping links and permissions, or to a pipe."""
    from groundo.relations.atomic import replace_file

    pieces: Iterable[bytes | str] = [content] if isinstance(content, str | bytes) else content
    data = (piece.encode() if isinstance(piece, str) else piece for piece in pieces)
    check_writable(path)
    if is_stream(path):
        with path.open("wb") as stream:
            stream.writelines(data)
    else:
        mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else None
        replace_file(str(path.resolve()), data, mode=mode, tag=tag)


def is_stream(path: Path) -> bool:
    """Whether a path is a pipe or a device."""
    return path.exists() and not path.is_file()
