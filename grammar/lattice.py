"""The word lattice: alternative words between numbered nodes. A sentence is a lattice too."""

from __future__ import annotations

from typing import NamedTuple

from groundo.arithmetic import ScalarLexeme
from groundo.arithmetic.lexeme import Span as Span
from groundo.grammar.categories import Category


class Arc(NamedTuple):
    """A word that may stand from node `start` to the higher node `end`, at a cost.

    `span` is its place in the text, and `number` its lexeme if it is a numeral.
    """

    start: int
    end: int
    text: str
    cost: int = 0
    span: Span = (0, 0)
    number: ScalarLexeme | None = None


class Leaf(NamedTuple):
    """One reading of an arc, or of several that make a fixed expression such as "at least".

    `cost` is that of the arcs and of the reading together.
    """

    start: int
    end: int
    arcs: tuple[Arc, ...]
    category: Category
    tag: str
    lemma: str
    cost: int
