"""The parts of the automaton that a chart reads. They are plain classes, so that they compile."""

from __future__ import annotations

from groundo.grammar.categories import Category
from groundo.grammar.productions import Bindings, Production

Dotted = tuple[Production, int, int, Bindings, Bindings]
"""A production, how many children are found, their cost and bindings, and the head's features."""


class Completion:
    """A whole phrase: what its production adds to its children's cost, and where it may stand."""

    __slots__ = ("category", "cost", "places", "production")

    def __init__(self, production: Production, category: Category, cost: int, places: int) -> None:
        self.production = production
        self.category = category
        self.cost = cost
        self.places = places

    def __reduce__(self) -> tuple[object, ...]:
        return Completion, (self.production, self.category, self.cost, self.places)


class Step:
    """What one more child leads to: a state, if any production goes on, and whole phrases."""

    __slots__ = ("phrases", "state")

    def __init__(self, state: State | None, phrases: tuple[Completion, ...]) -> None:
        self.state = state
        self.phrases = phrases

    def __reduce__(self) -> tuple[object, ...]:
        return Step, (self.state, self.phrases)


class State:
    """Dotted productions by the name they want next, with its pattern's bit, and the steps taken.

    `made` has the bits of the patterns that their phrases may fit, and `patterns` those of the
    later children that they want next.
    """

    __slots__ = ("made", "names", "patterns", "steps", "wanted")

    def __init__(
        self,
        wanted: dict[str, list[tuple[int, Dotted]]],
        made: int,
        patterns: int,
        steps: dict[Category, Step],
    ) -> None:
        self.wanted = wanted
        self.names = tuple(wanted)
        self.made = made
        self.patterns = patterns
        self.steps = steps

    def __reduce__(self) -> tuple[object, ...]:
        return State, (self.wanted, self.made, self.patterns, self.steps)


class Opening:
    """A category as a first or only child, and the `step` that it then takes.

    `depth` is less than that of every category that one-child productions make of it. It `fits`
    the patterns with these bits. `places` are where it, or a category made of it alone, may stand.
    """

    __slots__ = ("depth", "fits", "name", "places", "step")

    def __init__(self, name: str, depth: int, fits: int, places: int, step: Step) -> None:
        self.name = name
        self.depth = depth
        self.fits = fits
        self.places = places
        self.step = step

    def __reduce__(self) -> tuple[object, ...]:
        return Opening, (self.name, self.depth, self.fits, self.places, self.step)
