"""The on-disk cache of whatever is slow to make from rule files.

An entry is one file, in a folder that is named by a digest of all that its entries depend on. The
cache only saves time: an entry that cannot be read, or trusted, is made again, and one that cannot
be written is dropped.
"""

from __future__ import annotations

import os
import pickle
import re
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from groundo.relations.atomic import replace_file

T = TypeVar("T")

VARIABLE = "GROUNDO_CACHE"
"""The environment variable that names the cache's directory, or is `off`."""

KEPT = 32
"""How many folders stay, the most recently used, when a new one is made."""

_FOLDER = re.compile(r"groundo-[0-9a-f]{32}")
_SEAL = sha256().digest_size


def directory() -> Path | None:
    """Where the cache is. There is none on a system whose files have no owner to check."""
    chosen = os.environ.get(VARIABLE, "")
    if chosen.lower() == "off" or not hasattr(os, "geteuid"):
        return None
    if chosen:
        return Path(os.path.abspath(os.path.expanduser(chosen)))
    from platformdirs import user_cache_path

    usual = user_cache_path("groundo")
    return usual if usual.is_absolute() else None


def sources(*paths: Path) -> bytes:
    """A digest of these files, in any order."""
    return _digest(*(path.read_bytes() for path in sorted(paths)))


def shelf(*inputs: str | bytes) -> Shelf:
    """The entries that are made from these inputs by this version of Python."""
    root = directory()
    name = _digest(sys.version, str(sys.flags.optimize), *inputs).hex()[:32]
    return Shelf(root / f"groundo-{name}" if root else None)


class Shelf:
    """The entries in one folder. Without a folder, nothing is kept."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._marked = False

    def fetch(self, name: str, make: Callable[[], T]) -> T:
        """The entry of this name, which is made and stored if there is no sound one."""
        if self._folder is None:
            return make()
        label = _digest(self._folder.name, name)
        file = label.hex()[:32]
        with suppress(OSError), _Folder(self._folder) as folder:
            data = folder.read(file)
            if data[:_SEAL] == _digest(label, data[_SEAL:]):
                found: T = pickle.loads(data[_SEAL:])
                if not self._marked:
                    self._marked = True
                    folder.mark_used()
                return found
        made = make()
        with suppress(OSError, RecursionError, pickle.PicklingError):
            _create(self._folder)
            with _Folder(self._folder) as folder:
                data = pickle.dumps(made, pickle.HIGHEST_PROTOCOL)
                folder.write(file, _digest(label, data) + data)
        return made


class _Folder:
    """An open folder that only this user can write to. Renaming its parents cannot redirect it."""

    def __init__(self, path: Path) -> None:
        self._descriptor = _open_own(path, os.O_DIRECTORY, None)

    def __enter__(self) -> _Folder:
        return self

    def __exit__(self, *_: object) -> None:
        os.close(self._descriptor)

    def read(self, name: str) -> bytes:
        with open(_open_own(name, os.O_NONBLOCK, self._descriptor), "rb", buffering=0) as file:
            return file.read() or b""

    def write(self, name: str, data: bytes) -> None:
        replace_file(name, [data], mode=0o600, within=self._descriptor, durable=False)

    def mark_used(self) -> None:
        with suppress(OSError):
            os.utime(self._descriptor)

    def empty(self) -> None:
        for name in os.listdir(self._descriptor):
            os.unlink(name, dir_fd=self._descriptor)


def _open_own(path: str | Path, flags: int, within: int | None) -> int:
    """Open what this user owns and nobody else can write to, or raise `PermissionError`."""
    descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | flags, dir_fd=within)
    status = os.fstat(descriptor)
    usable = stat.S_ISDIR if flags & os.O_DIRECTORY else stat.S_ISREG
    if status.st_uid != os.geteuid() or status.st_mode & 0o022 or not usable(status.st_mode):
        os.close(descriptor)
        raise PermissionError(f"{path} is not this user's alone")
    return descriptor


def _create(folder: Path) -> None:
    """Make a folder if it is missing, and then remove those that have been unused for longest."""
    if folder.exists():
        return
    folder.parent.mkdir(0o700, parents=True, exist_ok=True)
    folder.mkdir(0o700, exist_ok=True)
    with suppress(OSError):
        folders = [path for path in folder.parent.iterdir() if _FOLDER.fullmatch(path.name)]
        for path in sorted(folders, key=lambda path: path.lstat().st_mtime)[:-KEPT]:
            with suppress(OSError), _Folder(path) as stale:
                stale.empty()
                path.rmdir()


def _digest(*parts: str | bytes) -> bytes:
    digest = sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        digest.update(b"%d:" % len(data))
        digest.update(data)
    return digest.digest()


_HERE = Path(__file__).parent

RELATIONS = sources(*_HERE.glob("*.py"), *_HERE.glob("engine/**/*.py"))
"""A digest of the reader and the engine, as they were when they were imported."""
