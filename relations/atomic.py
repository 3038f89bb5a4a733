"""Putting a whole file in place, or none."""

import os
from collections.abc import Iterable
from contextlib import suppress


def replace_file(
    path: str,
    pieces: Iterable[bytes],
    *,
    mode: int | None = None,
    within: int | None = None,
    tag: str = "",
    durable: bool = True,
) -> None:
    """Write a hidden draft beside `path`, and then rename it.

    `mode` is the file's permissions, if not the usual ones, and `within` an open folder that
    `path` is relative to. A caller that holds a lock may give the draft a fixed `tag`, so that one
    left by a killed run is cleared away. A `durable` file survives a loss of power.
    """
    folder, name = os.path.split(path)
    draft = os.path.join(folder, f".{name}.{tag or os.urandom(8).hex()}.tmp")

    def clear() -> None:
        with suppress(FileNotFoundError):
            os.unlink(draft, dir_fd=within)

    def create(name: str, flags: int) -> int:
        return os.open(name, flags, 0o666 if mode is None else 0o600, dir_fd=within)

    clear()
    try:
        with open(draft, "xb", opener=create) as file:
            if mode is not None:
                os.chmod(draft, mode, dir_fd=within)
            file.writelines(pieces)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(draft, path, src_dir_fd=within, dst_dir_fd=within)
    finally:
        clear()
