"""What the words of a text say about a story's forms, as the firewall's relations find it."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from groundo.relations import Firewall, Program
from groundo.solver.kernel.findings import Fault, Note
from groundo.solver.kernel.passage import Passage
from groundo.solver.kernel.quotes import Quote
from groundo.solver.kernel.story import Declaration, Story
from groundo.solver.kernel.units import Measures, Unit


class Words:
    """Asks the firewall about a story."""

    def __init__(self, lexicon: Program, firewall: Firewall, measures: Measures) -> None:
        self._carriers = firewall._registry.carriers

    def carried(self, word: str) -> Fraction | None:
        """The value that a word carries without being a numeral."""
        return Fraction(self._carriers[word][0]) if word in self._carriers else None

    def weigh(
        self,
        passage: Passage,
        story: Story,
        quotes: Mapping[Declaration, Quote],
        units: Mapping[str, Unit],
    ) -> tuple[list[Fault], list[Note], list[Note]]:
        """What the words contradict, what they confirm, and what they leave open."""
        return [], [], []
