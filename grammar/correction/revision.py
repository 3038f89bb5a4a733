"""A text under successive passes of edits, which are kept in terms of the original."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from groundo.grammar.correction.results import Edit, apply_edits
from groundo.grammar.lattice import Span


@dataclass(frozen=True)
class Revision:
    """An original text, and the edits so far: in order, and apart from one another."""

    original: str
    edits: tuple[Edit, ...] = ()

    @property
    def text(self) -> str:
        """The text as it now stands."""
        return apply_edits(self.original, self.edits)

    def then(self, later: Sequence[Edit]) -> Revision:
        """This revision and some edits to its text. Edits that touch become one."""
        revision = self
        for edit in reversed(later):
            revision = revision._add(edit)
        return revision

    def source(self, span: Span) -> Span:
        """The part of the original that a span of the present text came from."""
        return self._reach(span)[0]

    def restated(self, edit: Edit) -> Edit:
        """An edit to the present text, as one to the original, with those that it touches."""
        source, (start, end), _ = self._reach(edit.span)
        text = self.text
        replacement = text[start : edit.span[0]] + edit.replacement + text[edit.span[1] : end]
        return replace(edit, span=source, replacement=replacement)

    def _reach(self, span: Span) -> tuple[Span, Span, list[Edit]]:
        """A span widened over the edits it touches, as it was and as it is; and those edits."""
        (start, end), touched = span, []
        before = within = 0
        for edit in self.edits:
            first = edit.span[0] + before + within
            last = first + len(edit.replacement)
            growth = len(edit.replacement) - (edit.span[1] - edit.span[0])
            if last < span[0]:
                before += growth
            elif first <= span[1]:
                start, end, within = min(start, first), max(end, last), within + growth
                touched.append(edit)
        return (start - before, end - before - within), (start, end), touched

    def _add(self, edit: Edit) -> Revision:
        touched, restated = self._reach(edit.span)[2], self.restated(edit)
        source, replacement = restated.span, restated.replacement
        causes = [*touched, edit]
        merged = replace(
            causes[0],
            span=source,
            replacement=replacement,
            cost=sum((each.cost for each in touched), edit.cost),
            message=" ".join(dict.fromkeys(each.message for each in causes)),
            tree=edit.tree,
        )
        kept = [each for each in self.edits if each not in touched]
        if replacement != self.original[slice(*source)]:
            kept.append(merged)
        return Revision(self.original, tuple(sorted(kept, key=lambda each: each.span)))
