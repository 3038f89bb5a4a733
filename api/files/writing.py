"""Output that appears whole or not at all."""

import stat
from collections.abc import Collection, Iterable
from pathlib import Path


def check_writable(*paths: Path | None, inputs: Collection[Path | None] = ()) -> None:
    """Raise `ValueError` now, before the work, if one of the `paths` is no place to write."""
    for path in filter(None, paths):
        if path.is_dir():
            raise ValueError(f"{path}: is a folder; name a file")
        if not path.parent.is_dir():
            raise ValueError(f"{path}: there is no folder {path.parent}")
        if path.is_file() and any(it and it.is_file() and path.samefile(it) for it in inputs):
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
