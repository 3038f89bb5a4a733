"""The trusted core: it checks a story against a text, whoever wrote the story.

It imports no parser and no reading rule. In the order in which they run: `story` reads the forms,
`quotes` ties them to the text, `words` asks the firewall what the words confirm, and `laws` builds
the equations and solves them.
"""

from groundo.solver.kernel.checking import Judgement, Kernel
from groundo.solver.kernel.findings import FAULTS, Fault, Note
from groundo.solver.kernel.story import Declaration, Law, Story

__all__ = ["FAULTS", "Declaration", "Fault", "Judgement", "Kernel", "Law", "Note", "Story"]
