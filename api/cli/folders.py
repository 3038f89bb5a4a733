"""The prose of a folder: not what git ignores, what is vendored or built, or what programs read."""

import re
from collections.abc import Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from groundo.files.documents import MARKDOWN, PLAIN, Document

_NOT_OURS = re.compile(
    r"""node_modules | bower_components | _?vendor(?:ed)? | (?:third|3rd)[-_]?party | pods
      | site-packages | _?build | dist | target | _site | __pycache__ | .*\.(?:egg|dist)-info""",
    re.VERBOSE | re.IGNORECASE,
)
_MADE_BY_TOOLS = ("pyvenv.cfg", "CACHEDIR.TAG", "conda-meta")
_LEGAL = re.compile(r"(?:.*[-_.])?(?:licen[cs]es?|copying|notices?)(?:-.*)?", re.IGNORECASE)
_FOR_PROGRAMS = re.compile(r"requirements|constraints|^(?:cmake|conanfile|robots)", re.IGNORECASE)
_RUNNING_WORDS = re.compile(r"(?<!\S)(?:[^\W\d_]+[,.;:?!]? ){2,}[^\W\d_]+")

_Ignored = list[tuple[Path, GitIgnoreSpec]]
"""The patterns of each ignore file with the folder that they start from, the outermost first."""


def documents_in(path: Path) -> Iterator[Path]:
    """A file, or the prose of a folder, in the order of the names."""
    if not path.is_dir():
        yield path
        return
    folder = path.resolve()
    top = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)
    ignored = _patterns(top, ".git/info/exclude")
    for above in reversed(folder.parents):
        ignored += _patterns(above, ".gitignore") if above.is_relative_to(top) else []
    yield from (path / file.relative_to(folder) for file in _walk(folder, ignored))


def _walk(folder: Path, ignored: _Ignored) -> Iterator[Path]:
    ignored = ignored + _patterns(folder, ".gitignore")
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.is_symlink() or _is_ignored(path, ignored):
            continue
        if path.is_file():
            yield from [path] if _is_prose(path) else []
        elif path.is_dir() and not _NOT_OURS.fullmatch(path.name):
            made = any((path / name).exists() for name in _MADE_BY_TOOLS)
            yield from () if made else _walk(path, ignored)


def _patterns(folder: Path, name: str) -> _Ignored:
    if not (folder / name).is_file():
        return []
    lines = (folder / name).read_text(encoding="utf-8-sig", errors="surrogateescape").splitlines()
    return [(folder, GitIgnoreSpec.from_lines(filter(_is_pattern, lines)))]


def _is_pattern(line: str) -> bool:
    """Git passes over a line that is no pattern, where pathspec would raise."""
    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True


def _is_ignored(path: Path, ignored: _Ignored) -> bool:
    for folder, patterns in reversed(ignored):
        name = path.relative_to(folder).as_posix() + "/" * path.is_dir()
        if (verdict := patterns.check_file(name).include) is not None:
            return verdict
    return False


def _is_prose(path: Path) -> bool:
    """Plain text is prose if a third of it, comments aside, is words in rows of three or more."""
    suffix = path.suffix.lower()
    if suffix not in MARKDOWN + PLAIN or _LEGAL.fullmatch(path.stem):
        return False
    if suffix in MARKDOWN:
        return True
    if _FOR_PROGRAMS.search(path.stem):
        return False
    try:
        text = re.sub(r"(?m)#.*", "", Document.read(path).text[:20_000])
    except (OSError, ValueError):
        return True  # Whoever reads it will say what is wrong.
    return 3 * sum(map(len, _RUNNING_WORDS.findall(text))) > len(" ".join(text.split()))
