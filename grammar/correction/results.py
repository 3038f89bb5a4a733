"""What a correction returns."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from groundo.display import Folded, Highlight, Line, Mark, Section, Table, View, Viewable
from groundo.grammar.lattice import Span
from groundo.relations.terms import Features, Term, to_term


@dataclass(frozen=True, slots=True)
class Edit:
    """`replacement` takes the place of `span`. If it is the same text, this is only a report.

    `cost` is in bits: the surer the edit, the cheaper. `bindings` are the values of the rule's
    variables, and `tree` is the parse of the sentence with the edit made.
    """

    span: Span
    replacement: str
    rule: str
    category: str
    cost: Fraction
    message: str
    bindings: Features
    tree: Term

    def to_json(self) -> dict[str, Any]:
        return {
            "span": list(self.span),
            "replacement": self.replacement,
            "rule": self.rule,
            "category": self.category,
            "cost": str(self.cost),
            "message": self.message,
            "bindings": {name: _plain(value) for name, value in self.bindings.items()},
            "tree": _plain(self.tree),
        }

    @classmethod
    def from_json(cls, row: Mapping[str, Any]) -> Edit:
        """The edit that `to_json` wrote."""
        terms = {key: to_term(row[key]) for key in ("span", "bindings", "tree")}
        texts = {key: row[key] for key in ("replacement", "rule", "category", "message")}
        return cls(cost=Fraction(row["cost"]), **terms, **texts)


@dataclass(frozen=True, slots=True)
class Alternative:
    """A whole text that may be meant. `cost` is that of the edits, plus how much worse it reads."""

    corrected: str
    cost: Fraction


@dataclass(frozen=True)
class Correction(Viewable):
    """A text and its edits, in order. The first of the `alternatives` is `corrected` itself.

    `suggestions` are edits too doubtful to make. Each one's span and replacement are in terms of
    `text`, so it can be applied alone.
    """

    text: str
    corrected: str
    edits: tuple[Edit, ...]
    alternatives: tuple[Alternative, ...]
    suggestions: tuple[Edit, ...] = ()

    @property
    def findings(self) -> list[tuple[Edit, bool]]:
        """The edits and the suggestions in the order of the text, each with whether it is sure."""
        both = [(edit, True) for edit in self.edits] + [(it, False) for it in self.suggestions]
        return sorted(both, key=lambda finding: finding[0].span)

    def to_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "corrected": self.corrected,
            "edits": [edit.to_json() for edit in self.edits],
            "suggestions": [edit.to_json() for edit in self.suggestions],
            "alternatives": [
                {"corrected": each.corrected, "cost": str(each.cost)} for each in self.alternatives
            ],
        }

    @classmethod
    def from_json(cls, row: Mapping[str, Any]) -> Correction:
        """The correction that `to_json` wrote."""
        try:
            edits = tuple(map(Edit.from_json, row["edits"]))
            others = [Alternative(e["corrected"], Fraction(e["cost"])) for e in row["alternatives"]]
            suggestions = tuple(map(Edit.from_json, row.get("suggestions", ())))
            return cls(row["text"], row["corrected"], edits, tuple(others), suggestions)
        except (KeyError, TypeError, ZeroDivisionError) as error:
            raise ValueError(f"this is not the JSON of a correction: {error!r}") from None

    def view(self) -> View:
        if not self.edits and not self.suggestions:
            return Line(self.corrected, "good", "No changes")
        marks = [Mark(edit.span, f"{edit.message} [{edit.rule}]", "bad") for edit in self.edits]
        marks += [
            Mark(each.span, f"Suggestion: {each.message} [{each.rule}]", "warning")
            for each in self.suggestions
        ]
        verdict = Line(self.corrected, "good", "Corrected" if self.edits else "No changes")
        parts: list[View] = [Highlight(self.text, sorted(marks, key=lambda m: m.span)), verdict]
        if len(self.alternatives) > 1:
            rows = [(each.corrected, f"{float(each.cost):.1f}") for each in self.alternatives]
            parts.append(Folded(f"{len(rows)} readings", Table(("reading", "cost"), rows)))
        return Section(parts)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text with these edits made. They are in order, and do not overlap."""
    pieces, done = [], 0
    for edit in edits:
        pieces += [text[done : edit.span[0]], edit.replacement]
        done = edit.span[1]
    return "".join([*pieces, text[done:]])


def _plain(term: Term) -> Any:
    if isinstance(term, tuple):
        return [_plain(item) for item in term]
    return term if isinstance(term, str | int) else str(term)
