"""A project's settings for correction: `[tool.groundo]` in its `pyproject.toml`, and its words."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from pathspec import GitIgnoreSpec

from groundo.files import read_text, write_atomically
from groundo.relations.errors import did_you_mean

WORD_LIST = ".groundo-words.txt"
"""Where a project keeps its own words, unless `word-list` names another file."""

_LISTS = ("rules", "only", "ignore", "enable", "words", "exclude")
_VALUES: dict[str, tuple[tuple[type, ...], str]] = {
    "dialect": ((str,), "a text"),
    "word-list": ((str,), "the name of a file"),
    "max-cost": ((int, float), "a number"),
    "candidates": ((int,), "a whole number"),
}


@dataclass(frozen=True)
class Project:
    """A folder, and the `table` of its settings. The paths in it start from that folder."""

    root: Path
    table: Mapping[str, Any]

    @classmethod
    def around(cls, path: Path) -> Self | None:
        """The nearest folder, from `path` up to its repository, that has settings or words."""
        path = Path(os.path.abspath(path))
        for folder in (path, *path.parents):
            table = _table(folder / "pyproject.toml")
            if table is not None or (folder / WORD_LIST).is_file():
                return cls(folder, table or {})
            if (folder / ".git").exists():
                break
        return None

    @property
    def word_list(self) -> Path:
        """The file of its own words, which need not exist yet."""
        path: Path = self.root / self.table.get("word-list", WORD_LIST)
        if not path.resolve().is_relative_to(self.root.resolve()):
            raise ValueError(f"{path}: a project's word list must be inside its folder")
        return path

    def options(self) -> dict[str, Any]:
        """What it sets, by the names of `Corrector`'s options."""
        table = self.table
        listed = read_words(self.word_list) if self.word_list.exists() else ()
        return {
            "rules": tuple(self.root / name for name in table.get("rules", ())),
            **{key: tuple(table.get(key, ())) for key in ("only", "ignore", "enable")},
            "words": (*table.get("words", ()), *listed),
            "max_cost": str(table["max-cost"]) if "max-cost" in table else None,
            "dialect": table.get("dialect"),
            "candidates": table.get("candidates"),
        }

    def excludes(self, path: Path) -> bool:
        """Whether a file matches one of the `exclude` patterns, which are those of `.gitignore`."""
        return self._excluded.match_file(os.path.relpath(path, self.root))

    def add_word(self, word: str) -> None:
        """Put a word at the end of the word list, unless it is there."""
        if not re.fullmatch(r"\w[\w'’-]*", word):
            raise ValueError(f"{word!r} is not one word")
        path = self.word_list
        text = read_text(path) if path.exists() else ""
        if not text or word not in read_words(path):
            write_atomically(path, "".join(f"{line}\n" for line in [*text.splitlines(), word]))

    @cached_property
    def _excluded(self) -> GitIgnoreSpec:
        return GitIgnoreSpec.from_lines(self.table.get("exclude", ()))


def read_words(path: Path) -> list[str]:
    """The words of a file, between spaces, commas or semicolons, and perhaps in quotes."""
    text = re.sub(r"#.*", "", read_text(path))
    return [word for item in re.split(r"[\s,;]", text) if (word := item.strip("\"'“”‘’"))]


def _table(path: Path) -> dict[str, Any] | None:
    """The settings of a `pyproject.toml`. One that has none may be as broken as it likes."""
    if not path.is_file() or "groundo" not in (text := read_text(path)):
        return None
    try:
        table: dict[str, Any] | None = tomllib.loads(text).get("tool", {}).get("groundo")
        for key, value in (table or {}).items():
            _check(key, value)
    except AttributeError:
        raise ValueError(f"{path}: tool.groundo must be a table") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return table


def _check(key: str, value: object) -> None:
    if key in _LISTS:
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise ValueError(f"{key} in [tool.groundo] must be a list of texts")
    elif key not in _VALUES:
        raise ValueError(f"[tool.groundo] has no {key}{did_you_mean(key, [*_LISTS, *_VALUES])}")
    elif type(value) not in _VALUES[key][0]:
        raise ValueError(f"{key} in [tool.groundo] must be {_VALUES[key][1]}")
