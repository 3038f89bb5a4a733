"""What rules out every reading of a text, before any law is tried."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from groundo.relations.lexicon.vocabulary import vocabulary
from groundo.solver.findings import TraceEvent, event
from groundo.solver.numerals import hazardous_numerals
from groundo.solver.sentences import SentenceReading


def obstacles(text: str, sentences: list[list[SentenceReading]]) -> Iterator[TraceEvent]:
    """No question, an unsafe numeral, or a word that could change a count and is not read."""
    if not _asking().search(text):
        yield event("reading", "no_question", "The text asks no question.", None)
    for unsafe in hazardous_numerals(text):
        message = f'"{unsafe.source_surface[:40]}" is no safe quantity ({unsafe.reason}).'
        yield event(
            "scalars", "scalar_hazard", message, unsafe.source_span, construction=unsafe.reason
        )
    for reading, *_ in sentences:
        for word, construction in reading.unread:
            hazard = construction == "scalar-hazard"
            problem = "has more than one reading" if hazard else f"is not read ({construction})"
            yield event(
                "reading",
                "scalar_hazard" if hazard else "unread",
                f'"{word.text}" {problem}.',
                word.span,
                word=word.text if word.number is None else "",
                construction=construction,
            )


@cache
def _asking() -> re.Pattern[str]:
    phrases = "|".join(map(re.escape, sorted(vocabulary().listed("asking"))))
    return re.compile(rf"\?|\b(?:{phrases})\b", re.IGNORECASE)
