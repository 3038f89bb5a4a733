"""Why a goal holds, why it does not, and what happens when it runs."""

from groundo.relations.explain.explanation import Detail, Explanation
from groundo.relations.explain.failures import why_not
from groundo.relations.explain.proofs import why
from groundo.relations.explain.tracing import Event, trace

__all__ = ["Detail", "Event", "Explanation", "trace", "why", "why_not"]
