"""The kernel that checks a story: the built-in one, or one that knows a user's words too."""

from __future__ import annotations

from functools import cache

from groundo.grammar.extensions import Extensions, Rules, extensions
from groundo.relations import Firewall, built_in_firewall
from groundo.relations.lexicon import lexicon_program
from groundo.solver.kernel import Kernel


def kernel_for(rules: Rules | Extensions | Kernel = ()) -> Kernel:
    """The kernel whose lexicon has the verbs, nouns, units and anchors of `rules` as well."""
    if isinstance(rules, Kernel):
        return rules
    words = (rules if isinstance(rules, Extensions) else extensions(rules)).words
    return Kernel(lexicon_program(words), Firewall(words)) if words.statements else _built_in()


@cache
def _built_in() -> Kernel:
    return Kernel(lexicon_program(), built_in_firewall())
