"""The lexicon, the word lattice, the chart and the grammar of English."""

from groundo.grammar.analysis import MARGIN, Analyses, Analysis, analyse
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
from groundo.grammar.dependencies import Word
from groundo.grammar.goals import parseo
from groundo.grammar.sentences import split_sentences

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
