"""The tree that `why` and `why_not` give."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import TypeAlias

from groundo.display import Tree, Viewable, to_text
from groundo.relations.errors import Place
from groundo.relations.terms import Term

_WIDTH = 160
"""A view cuts a goal that is longer than this. JSON has all of it."""


@dataclass(frozen=True)
class Explanation(Viewable):
    """A goal, as text, whether it holds, the `reason`, and what that rests on.

    `place` is the `file:line` of the clause concerned, if there is one.
    """

    goal: str
    holds: bool
    reason: str = ""
    place: str | None = None
    children: tuple[Explanation, ...] = ()

    def to_json(self) -> dict[str, object]:
        return {**vars(self), "children": [child.to_json() for child in self.children]}

    def view(self) -> Tree:
        note = ", ".join(filter(None, [self.reason, self.place]))
        children = [child.view() for child in self.children]
        goal = self.goal if len(self.goal) <= _WIDTH else f"{self.goal[: _WIDTH - 4]} ..."
        return (
            Tree(goal, children, note) if self.holds else Tree(f"✗ {goal}", children, note, "bad")
        )

    def __str__(self) -> str:
        return to_text(self.view())


Detail: TypeAlias = Callable[[tuple[Term, ...], bool], Sequence[Explanation]]
"""Looks inside a Python relation, given a call's arguments and whether the call holds."""


def cite(place: Place) -> str:
    """A place as `file:line`. A full path is cut to its name, so that it is the same anywhere."""
    path = PurePath(place.file)
    return f"{path.name if path.is_absolute() else place.file}:{place.line}"
