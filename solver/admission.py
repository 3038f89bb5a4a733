"""Each amount as a candidate for the firewall, with every slot tied to its words."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from groundo.relations import Features, Firewall
from groundo.relations.terms import Term
from groundo.solver.story import Story


@dataclass(frozen=True)
class Admission:
    """A candidate's features but for its source, and the checks that it failed, if any."""

    claim: Features
    violations: tuple[str, ...]


def admit(story: Story, amount: Term, firewall: Firewall) -> Admission | None:
    """The first of an amount's candidates that passes, or else the first of all.

    An amount that a law made up has no words of its own, and so no candidate.
    """
    failed = []
    for claim in candidates(story, amount):
        admission = _admission(firewall, story.text, claim)
        if not admission.violations:
            return admission
        failed.append(admission)
    return failed[0] if failed else None


@lru_cache(maxsize=32)
def _admission(firewall: Firewall, text: str, claim: Features) -> Admission:
    """A problem's readings make many of the same claims."""
    return Admission(claim, firewall.violations(("candidate", Features(claim, source=text))))


def candidates(story: Story, amount: Term) -> Iterator[Features]:
    """The claims that rules/common/claims.rules proposes for an amount."""
    within = story.sentence_of(amount)
    for _, kind in story.session.rows("claim-kind", amount, None):
        features: dict[str, Term] = {"kind": kind, "within": within}
        for _, _, role, filler in story.session.rows("claim-slot", amount, kind, None, None):
            features.setdefault(role, _slot(story, filler, within))
        yield Features(features)


def _slot(story: Story, filler: Term, within: tuple[int, int]) -> Term:
    if not isinstance(filler, tuple) or len(filler) == 1:
        return filler
    way, at = filler
    start, end = story.words[at].span
    if not within[0] <= start < within[1]:
        way = "antecedent"
    return way, story.text[start:end], start, end
