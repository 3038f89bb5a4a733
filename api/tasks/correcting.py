"""Correcting with the rules and options that a user chose."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from groundo.grammar import Correction, Corrector


@dataclass(frozen=True)
class Correct:
    """A corrector's options, which are cheap to send to a worker. Calling it corrects a text.

    `sources` may hold the bytes of the rule files, so that a change to one makes a new corrector.
    """

    rules: tuple[Path, ...]
    sources: tuple[bytes, ...] = ()
    only: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    enable: tuple[str, ...] = ()
    max_cost: str | None = None
    dialect: str | None = None
    words: tuple[str, ...] = ()
    candidates: int = 5

    @classmethod
    def of(cls, *layers: Mapping[str, Any]) -> Self:
        """The options of some layers. A later one adds to lists, and overrides other values."""
        options: dict[str, Any] = {}
        for key, value in (pair for layer in layers for pair in layer.items()):
            if value is not None:
                options[key] = options.get(key, ()) + value if isinstance(value, tuple) else value
        rules = options.pop("rules", ())
        return cls(rules, tuple(path.read_bytes() for path in rules), **options)

    @property
    def checked(self) -> int:
        """How many sentences this process has parsed with these options."""
        return _corrector(self).checked

    def load(self) -> None:
        """Read the rule files afresh, and raise any mistake in them or in the options."""
        _corrector.cache_clear()
        _corrector(self)

    def __call__(self, text: str, markdown: bool = False) -> Correction:
        return _corrector(self)(text, markdown=markdown)

    def lattice(self, edges: str) -> Correction:
        """Correct a text of `(edge from to label weight)` terms."""
        return _corrector(self).lattice(edges)


@lru_cache(maxsize=4)
def _corrector(settings: Correct) -> Corrector:
    return Corrector(**{key: value for key, value in vars(settings).items() if key != "sources"})
