"""The kernel that checks a story: the built-in one, or one that knows a user's words too."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache, reduce
from typing import TypeAlias

from groundo.relations import Firewall, Program, built_in_firewall
from groundo.relations.lexicon import lexicon_program
from groundo.solver.kernel import Kernel

Rules: TypeAlias = str | os.PathLike[str] | Program | Iterable[str | os.PathLike[str] | Program]
"""A rule file, rules that are already loaded, or several of either."""


def kernel_for(rules: Rules | Kernel = ()) -> Kernel:
    """The kernel whose lexicon has the verbs, nouns, units and anchors of `rules` as well."""
    if isinstance(rules, Kernel):
        return rules
    sources = [rules] if isinstance(rules, str | os.PathLike | Program) else list(rules)
    if not sources:
        return _built_in()
    programs = (s if isinstance(s, Program) else Program.from_files(s) for s in sources)
    more = reduce(Program.extend, programs, Program())
    return Kernel(lexicon_program(more), Firewall(more))


@cache
def _built_in() -> Kernel:
    return Kernel(lexicon_program(), built_in_firewall())
