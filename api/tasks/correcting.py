"""Correcting with the rules and options that a user chose."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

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
