"""A user's rules, for the grammar, the corrector, the solver and its kernel."""

from groundo.grammar.extensions.loader import Extensions, Rules, extensions, program_of
from groundo.grammar.extensions.points import usage

__all__ = ["Extensions", "Rules", "extensions", "program_of", "usage"]
