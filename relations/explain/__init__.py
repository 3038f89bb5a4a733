"""Why a goal holds, and why it does not."""

from groundo.relations.explain.explanation import Detail, Explanation
from groundo.relations.explain.failures import why_not
from groundo.relations.explain.proofs import why

__all__ = ["Detail", "Explanation", "why", "why_not"]
