"""How `why` and `why-not` look inside `answer`: at the story, or at what stopped the solver."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from groundo.relations.explain import Explanation
from groundo.relations.sexp import show

if TYPE_CHECKING:
    from groundo.solver import Solution, TraceEvent


def account_of(solution: Solution) -> Iterator[Explanation]:
    """Each form of an answer's story; or each obstacle, with its words and the rule to extend."""
    from groundo.solver.findings import REASONS

    if solution.answer is not None:
        forms = tuple(Explanation(form, True) for form in solution.story.splitlines())
        yield Explanation(show(("answer", solution.answer)), True, "by this story", children=forms)
    for part in solution.parts if solution.parts[1:] else ():
        yield Explanation(f"part {part.label}", part.answered, children=tuple(account_of(part)))
    for found in solution.trace:
        if found.outcome in (*REASONS, "unlinked"):
            words = solution.text[slice(*found.span)] if found.span else ""
            where = f' "{words}" at {found.span[0]}' if found.span else ""
            children = tuple(_advice(found))
            yield Explanation(f"{found.layer}:{where}", False, found.message, children=children)


def _advice(found: TraceEvent) -> Iterator[Explanation]:
    from groundo.grammar.extensions import usage

    details = found.details
    if "goal" in details:
        yield Explanation(details["goal"], True, "ask why to see more")
    if "why" in details:
        yield Explanation(details["form"] or "the story", False, details["why"])
    if "extend" in details:
        form = usage(details["extend"]).replace("VERB ...", show(found.verb or ""))
        like = f", as in {details['rules']}" if "rules" in details else ""
        yield Explanation(form, True, f"may mend it{like}")
