"""What can go wrong in reading or running rules, and where."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches


@dataclass(frozen=True, slots=True)
class Place:
    """A position in a rule file. Lines and columns count from 1."""

    file: str
    text: str = field(repr=False)
    offset: int

    @property
    def line(self) -> int:
        return self.text.count("\n", 0, self.offset) + 1

    @property
    def column(self) -> int:
        return self.offset - self.text.rfind("\n", 0, self.offset)

    def excerpt(self) -> str:
        """The line, cut down if it is long, with a caret under this place."""
        line = self.text[self.offset - self.column + 1 :].partition("\n")[0].rstrip()
        start = max(0, self.column - 100)
        shown = "".join(c if c.isprintable() else " " for c in line[start : start + 140])
        return f"  {shown}\n  {' ' * (self.column - 1 - start)}^"

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class RuleError(ValueError):
    """A fault in a rule or a query. Its text gives the file, line and column, and a caret."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message, place)
        self.message = message
        self.place = place

    def __str__(self) -> str:
        if self.place is None:
            return self.message
        return f"{self.place}: {self.message}\n{self.place.excerpt()}"


class ReadError(RuleError):
    """Text that is not well-formed S-expressions."""


class UnknownRelation(RuleError):
    """A call to a relation that nothing defines."""


class InstantiationError(RuleError):
    """A goal that cannot run in the direction asked. The message names the argument it needs."""


class BudgetExceeded(RuntimeError):
    """A query used up its steps."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A suggestion to append to a message, or nothing if no known name is close."""
    close = get_close_matches(name, sorted(known), n=3, cutoff=0.7)
    return f"; did you mean {' or '.join(close)}?" if close else ""
