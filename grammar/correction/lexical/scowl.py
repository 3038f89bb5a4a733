"""The sections of `scowl.txt`, which `derive.py` makes."""

from __future__ import annotations

from functools import cache
from pathlib import Path


@cache
def scowl() -> dict[str, list[str]]:
    """The lines of each section.

    words      those that the frequency list lacks
    names      those of the frequency list that always have a capital
    rare       those of the frequency list that only large dictionaries have
    obscure    those that only the largest have, without their plurals
    dialects   a British spelling, the American one, and whether Britain has `both`
    """
    text = Path(__file__).with_name("scowl.txt").read_text(encoding="utf-8")
    return {name: rest for name, *rest in map(str.splitlines, text.split("\n# ")[1:])}
