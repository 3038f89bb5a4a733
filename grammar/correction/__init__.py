"""Correcting English: candidates for words, error productions over the chart, and a ranker."""

from groundo.grammar.correction.corrector import Corrector, correct
from groundo.grammar.correction.goals import IncompleteWarning, correctiono
from groundo.grammar.correction.ranking import Ranker, Reading
from groundo.grammar.correction.results import Alternative, Correction, Edit
from groundo.grammar.correction.rule import Rule
from groundo.grammar.correction.rulebook import compile_rule

__all__ = [
    "Alternative",
    "Correction",
    "Corrector",
    "Edit",
    "IncompleteWarning",
    "Ranker",
    "Reading",
    "Rule",
    "compile_rule",
    "correct",
    "correctiono",
]
