"""Correcting with the rules that a user chose."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from groundo.grammar import Correction, Corrector


@dataclass(frozen=True)
class Correct:
    """A corrector's rule files, which are cheap to send to a worker. Calling it corrects a text."""

    rules: tuple[Path, ...]

    def load(self) -> None:
        """Read the rule files afresh, and raise any mistake in them."""
        _corrector.cache_clear()
        _corrector(self)

    def __call__(self, text: str) -> Correction:
        return _corrector(self)(text)


@lru_cache(maxsize=4)
def _corrector(settings: Correct) -> Corrector:
    return Corrector(rules=settings.rules)
