"""The parts of the automaton that a chart reads. They are plain classes, so that they compile."""

from __future__ import annotations

from collections.abc import Iterable

from groundo.grammar.categories import Category
from groundo.grammar.productions import Bindings, Production

Dotted = tuple[Production, int, int, Bindings, Bindings]
"""A production, how many children are found, their cost and bindings, and the head's features."""


class Completion:
    """A whole phrase: its category's opening, and what its production adds to the cost."""

    __slots__ = ("cost", "opening", "production")

    def __init__(self, production: Production, opening: Opening, cost: int) -> None:
        self.production = production
        self.opening = opening
        self.cost = cost

    def __reduce__(self) -> tuple[object, ...]:
        return Completion, (self.production, self.opening, self.cost)


class Step:
    """What one more child leads to: a state, if any production goes on, and whole phrases."""

    __slots__ = ("phrases", "state")

    def __init__(self, state: State | None, phrases: tuple[Completion, ...]) -> None:
        self.state = state
        self.phrases = phrases

    def __reduce__(self) -> tuple[object, ...]:
        return Step, (self.state, self.phrases)


class State:
    """Some dotted productions, the `names` that they want next, and the steps taken so far.

    `made` has the bits of the patterns that their phrases may fit, and `patterns` those of the
    children that they want next. The `steps` lead in circles, so `States` pickles them.
    """

    __slots__ = ("made", "members", "names", "patterns", "steps")

    def __init__(
        self, members: tuple[Dotted, ...], names: tuple[str, ...], made: int, patterns: int
    ) -> None:
        self.members = members
        self.names = names
        self.made = made
        self.patterns = patterns
        self.steps: dict[Opening, Step] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return State, (self.members, self.names, self.made, self.patterns)


class States:
    """The states of an automaton, made of each with its steps."""

    def __init__(self, rows: Iterable[tuple[State, dict[Opening, Step]]]) -> None:
        self.by_members: dict[tuple[Dotted, ...], State] = {}
        for state, steps in rows:
            self.by_members[state.members], state.steps = state, steps

    def __reduce__(self) -> tuple[object, ...]:
        return States, ([(state, state.steps) for state in self.by_members.values()],)


class Opening:
    """A category as a first or only child, and the `step` that it then takes.

    `depth` is less than that of every category that one-child productions make of it. `later`
    has the bits of the patterns that it fits as a child after the first. `places` are where it, or
    a category made of it alone, may stand.
    """

    __slots__ = ("category", "depth", "later", "name", "places", "step")

    def __init__(self, category: Category, depth: int, later: int, places: int, step: Step) -> None:
        self.category = category
        self.name = category.name
        self.depth = depth
        self.later = later
        self.places = places
        self.step = step

    def __reduce__(self) -> tuple[object, ...]:
        return Opening, (self.category, self.depth, self.later, self.places, self.step)
