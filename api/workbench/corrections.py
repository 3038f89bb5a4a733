"""Error productions on the workbench: the user's own beside the built-in ones."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any

from groundo.relations import Program
from groundo.relations.explain import Detail, Explanation
from groundo.relations.terms import Term, is_ground

if TYPE_CHECKING:
    from groundo.grammar.correction import Corrector


def corrector_for(corrections: Program, ignored: Collection[str]) -> Corrector:
    from groundo.grammar.correction import Corrector

    return Corrector(rules=[corrections], ignore=ignored)


def correction_goal(corrector: Callable[[], Corrector]) -> Callable[[Term, Term, Term], Any]:
    """`correctiono`, over just the rules that a corrector uses."""

    def construct(wrong: Term, right: Term, name: Term) -> Any:
        from groundo.grammar.correction.goals import correction_among

        return correction_among(corrector().rules, wrong, right, name)

    return construct


def correction_detail(corrector: Callable[[], Corrector]) -> Detail:
    """How `why` and `why-not` look inside `correction`: by the parts of its rules."""

    def detail(args: tuple[Term, ...], holds: bool) -> list[Explanation]:
        from groundo.grammar.correction.goals import explanations

        wrong, _, rule = args
        if not is_ground(wrong):
            return [Explanation("no wrong sentence gives this", False, "name one to see why not")]
        return list(explanations(corrector().rules, wrong, rule))

    return detail
