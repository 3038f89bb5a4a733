"""A proof is a text, a story about it, and the answer that the kernel draws from them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from groundo.display import View, Viewable
from groundo.solver.kernel import Judgement, Note
from groundo.solver.kernels import kernel_for
from groundo.solver.migration import Record, stored_number, stored_text, story_of
from groundo.solver.proof_view import judgement_view
from groundo.solver.wording import Wording, decimal

FORMAT = "groundo-proof"
VERSION = 2


@dataclass(frozen=True)
class Proof(Viewable):
    """Why `answer` follows from `text`. Only `verify` tells whether a stored proof holds.

    A proof of version 1 keeps its `record`, which is what it shows and stores. Its story is the
    record's migration, or empty if there is none.
    """

    text: str
    story: str
    answer: Fraction
    record: Record | None = field(default=None, repr=False)
    _judged: Judgement | None = field(default=None, repr=False, compare=False)

    @classmethod
    def of(cls, story: str, judgement: Judgement) -> Proof | None:
        """The proof that a story is, if the kernel found no fault in it."""
        answer = judgement.answer
        return (
            None if answer is None else cls(judgement.passage.text, story, answer, None, judgement)
        )

    @cached_property
    def judgement(self) -> Judgement:
        """All that the kernel finds in the story: its quotes, units and values."""
        return self._judged or kernel_for().judge(self.text, self.story)

    @property
    def confirmed(self) -> tuple[Note, ...]:
        """What the words of the text confirm."""
        return tuple(self.judgement.confirmed)

    @property
    def assumptions(self) -> tuple[Note, ...]:
        """What the words leave open. The answer is right if all of these are."""
        return tuple(self.judgement.assumptions)

    @property
    def unit(self) -> str:
        """What the answer counts, in the plural and in the problem's spelling."""
        return self._worded[0]

    @property
    def answer_text(self) -> str:
        """The answer as the problem would write it: "£4.05", "3 metres"."""
        return self._worded[1]

    @cached_property
    def _worded(self) -> tuple[str, str]:
        if self.record:
            return self.record.unit, f"{decimal(self.answer)} {self.record.unit}".strip()
        wording = Wording(self.text, kernel_for().measures)
        forms = self.judgement.story.declarations
        asked = (wording.quoted(wording.read(f.unit), f.quote) for f in forms if f.kind == "ask")
        unit = next(asked, wording.read("1"))
        return wording.unit(unit), wording.amount(self.answer, unit)

    def view(self) -> View:
        """The worked solution, what the words confirm, and what is assumed."""
        return self.record.view() if self.record else judgement_view(self.judgement)

    def to_json(self) -> dict[str, Any]:
        """The stored form."""
        if self.record:
            return self.record.to_json()
        stored = {"text": self.text, "story": self.story, "answer": str(self.answer)}
        return {"format": FORMAT, "version": VERSION, **stored}

    @classmethod
    def from_json(cls, data: Mapping[str, Any] | str) -> Proof:
        """Read a stored proof of any version, unchecked. Raises ValueError if it is not one."""
        try:
            stored = json.loads(data) if isinstance(data, str) else data
            if stored["format"] != FORMAT:
                raise ValueError(f"its format is not {FORMAT!r}")
            if type(version := stored["version"]) is not int or not 1 <= version <= VERSION:
                raise ValueError(f"it has version {version!r}; this release reads 1 to {VERSION}")
            text, answer = stored_text(stored["text"]), stored_number(stored["answer"])
            if version == VERSION:
                return cls(text, stored_text(stored["story"]), answer)
            record = Record.from_json(stored)
        except KeyError as error:
            raise ValueError(f"not a proof: it lacks {error}") from None
        except (ValueError, TypeError, AttributeError, IndexError, RecursionError) as error:
            raise ValueError(f"not a proof: {error}") from None
        return cls(text, story_of(record, kernel_for().measures), answer, record)


class Answerable:
    """A problem whose answer is that of its `proof`, if it has one."""

    proof: Proof | None

    @property
    def answer(self) -> Fraction | None:
        """The exact answer, or None if there is no proof."""
        return self.proof.answer if self.proof else None

    @property
    def unit(self) -> str | None:
        """What the answer counts, in the plural and in the problem's spelling."""
        return self.proof.unit or None if self.proof else None

    @property
    def answer_text(self) -> str | None:
        """The answer as the problem would write it: "£4.05", "3 metres"."""
        return self.proof.answer_text if self.proof else None

    def _answer_json(self) -> dict[str, Any]:
        return {"answer": None if self.answer is None else str(self.answer), "unit": self.unit}
