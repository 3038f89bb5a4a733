"""What an answer can be."""

from dataclasses import dataclass
from typing import TypeAlias

from groundo.evals.grading.answers.algebra import Value
from groundo.evals.grading.answers.regions import Region


@dataclass(frozen=True, slots=True)
class Amount:
    """A number or a formula. `unit` is the text after it, or the currency sign before it."""

    value: Value
    percent: bool = False
    unit: str = ""


@dataclass(frozen=True)
class Equation:
    """Two sides. If the left only names the right, as in "f(x) = 2x", `name` is its text."""

    left: "Answer"
    right: "Answer"
    name: str = ""


@dataclass(frozen=True)
class Inequalities:
    """Conditions that are no `Region`: each value stands to zero as its sign (<, ≤ or ≠) says."""

    parts: tuple[tuple[Value, str], ...]


@dataclass(frozen=True)
class Several:
    """Answers in no order. With braces they are a set, in which repeats do not count."""

    items: tuple["Answer", ...]
    braces: bool = False


@dataclass(frozen=True)
class Ordered:
    """A tuple, or two items that may also be an interval, with their `brackets`."""

    items: tuple["Answer", ...]
    brackets: str


@dataclass(frozen=True)
class Matrix:
    """Rows of answers."""

    rows: tuple[tuple["Answer", ...], ...]


@dataclass(frozen=True)
class Ratio:
    """Terms between colons."""

    terms: tuple[Value, ...]


@dataclass(frozen=True)
class Clock:
    """A time of day, or what is written like one. Unless `settled`, it may be a.m. or p.m."""

    seconds: int
    settled: bool
    ratio: Ratio | None = None


@dataclass(frozen=True)
class Choice:
    """The capital letter of an option."""

    letter: str


@dataclass(frozen=True)
class Words:
    """Anything else, without its case and spaces."""

    text: str


Answer: TypeAlias = (
    Amount
    | Equation
    | Inequalities
    | Region
    | Several
    | Ordered
    | Matrix
    | Ratio
    | Clock
    | Choice
    | Words
)
