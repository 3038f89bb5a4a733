"""The tagger, the word lattice, the chart and the grammar of English.

`split_sentences(text)` gives spans. `analyse(text, span)` gives a sentence's distinct analyses,
cheapest first, or the cheapest row of fragments where there is no whole one. Costs are in tenths of
a bit. `parseo` is the grammar as a kanren goal, from words or a lattice to trees and back.

>>> from groundo.grammar import analyse
>>> print(analyse("Mia had 9 figs.")[0])
Mia/NNP<nsubj:had had/VBD 9/CD<nummod:figs figs/NNS<obj:had ./.<punct:had

`dependencies` gives the conventions of attachment, and `productions` the notation of the rules.
A verb left out beside its subject ("Al has 5 and Bo 3") is not read, and no phrase spans more than
80 tokens. Costs know words singly, and lean towards the English of word problems.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from groundo.grammar.analysis import MARGIN, Analyses, Analysis, analyse
from groundo.grammar.dependencies import Word
from groundo.grammar.goals import parseo
from groundo.grammar.sentences import split_sentences

if TYPE_CHECKING:
    from groundo.grammar.correction import (
        Correction,
        Corrector,
        Edit,
        Ranker,
        Reading,
        compile_rule,
        correct,
        correctiono,
    )

__all__ = [
    "MARGIN",
    "Analyses",
    "Analysis",
    "Correction",
    "Corrector",
    "Edit",
    "Ranker",
    "Reading",
    "Word",
    "analyse",
    "compile_rule",
    "correct",
    "correctiono",
    "parseo",
    "split_sentences",
]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The corrector is imported when it is first used, since the solver needs none of it."""
        if name != "correction" and name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        correction = import_module(f"{__name__}.correction")
        return correction if name == "correction" else getattr(correction, name)
