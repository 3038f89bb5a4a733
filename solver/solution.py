"""The result of solving: an answer with its proof, or a refusal with its reason."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Any

from groundo.display import Highlight, Line, Mark, Section, View, Viewable
from groundo.solver.findings import REASONS, Refusal, TraceEvent, event, refusal_for
from groundo.solver.kernel import Fault, Judgement
from groundo.solver.proof import Answerable, Proof

_REASON_OF_FAULT = {
    "limit": "limit",
    "undetermined": "underdetermined",
    **dict.fromkeys(("inconsistent", "negative", "count"), "inconsistent"),
}
_REJECTIONS = {
    **dict.fromkeys(("unit", "ask"), "It is not clear what unit {} is in."),
    "numeral": "It is not clear whether {} bears on the answer, or how.",
    "owner": "It is not clear whose amount {} is.",
    "anchor": "It is not clear what {} compares.",
    "sides": "It is not clear which way round {} compares.",
    "sign": "It is not clear whether {} adds to an amount or takes from it.",
    "dimension": "As they were read, the units of the amounts do not fit together.",
    "inconsistent": "As they were read, the amounts do not fit together.",
    "undetermined": "The answer depends on an amount that is never given.",
    "negative": "As the problem was read, an amount comes to less than zero.",
    "count": "As the problem was read, things that cannot be divided come to a fraction.",
}
_NOTES = {"reading": "Reading", "warning": "Warning"}


@dataclass(frozen=True)
class Solution(Answerable, Viewable):
    """Exactly one of `proof` and `refusal` is None. `trace` tells what was found on the way.

    `story` is the proof's or, in a refusal, the part that was understood. `option` is the label of
    the multiple-choice option that matches the answer, and `label` that of a part, such as "a".
    """

    text: str
    proof: Proof | None
    refusal: Refusal | None
    trace: tuple[TraceEvent, ...] = ()
    story: str = ""
    option: str | None = None
    label: str | None = None
    _several: tuple[Solution, ...] = ()

    @classmethod
    def of(
        cls,
        text: str,
        story: str,
        judgement: Judgement | None,
        trace: Iterable[TraceEvent] = (),
        *,
        option: str | None = None,
        label: str | None = None,
    ) -> Solution:
        """What a reader's story comes to, given the kernel's judgement of it against `text`.

        It is refused if an event of the trace blocks it, and otherwise if the kernel found a fault.
        A story that the trace blocks need not be judged.
        """
        trace = tuple(trace)
        if not refusal_for(trace):
            if judgement is None or (judgement.passage.text != text and not judgement.faults):
                raise ValueError("a story that nothing blocks must be judged against its own text")
            trace += tuple(_rejection(text, fault) for fault in judgement.faults)
        if (refusal := refusal_for(trace)) or judgement is None:
            return cls(text, None, refusal, trace, story, None, label)
        return cls(text, Proof.of(story, judgement), None, trace, story, option, label)

    @classmethod
    def of_parts(
        cls, text: str, parts: Sequence[Solution], trace: Iterable[TraceEvent] = ()
    ) -> Solution:
        """The solution of a text with these questions. A part with no label is given a letter."""
        if len(parts) == 1:
            return replace(parts[0], trace=(*trace, *parts[0].trace))
        labels = [*ascii_lowercase, *map(str, range(len(ascii_lowercase) + 1, len(parts) + 1))]
        parts = [
            replace(p, label=p.label or label) for p, label in zip(parts, labels, strict=False)
        ]
        message = f"It asks {len(parts)} questions, and each has its own solution in `parts`."
        refusal = Refusal("several_questions", message)
        trace = (*trace, event("decision", refusal.reason, message, None))
        return cls(text, None, refusal, trace, _several=tuple(parts))

    @property
    def parts(self) -> tuple[Solution, ...]:
        """A solution for each question. With one question, that is this solution itself."""
        asks_nothing = self.refusal is not None and self.refusal.reason == "no_question"
        return self._several or (() if asks_nothing else (self,))

    @property
    def answered(self) -> bool:
        """Whether there is a question, and every question has its answer."""
        return bool(self.parts) and all(part.proof for part in self.parts)

    @property
    def warnings(self) -> tuple[str, ...]:
        """Impossible details that the answer does not depend on."""
        return tuple(found.message for found in self.trace if found.outcome == "warning")

    def to_json(self) -> dict[str, Any]:
        """A row of `groundo solve --json`, less its id. A part has neither `parts` nor `text`."""
        parts = [part._part_json() for part in self.parts]
        return self._part_json() | {"parts": parts, "text": self.text}

    def _part_json(self) -> dict[str, Any]:
        return self._answer_json() | {
            "refusal": self.refusal and self.refusal.to_json(),
            "trace": [found.to_json() for found in self.trace],
            "proof": self.proof and self.proof.to_json(),
            "story": self.story,
            "answer_text": self.answer_text,
            "option": self.option,
            "label": self.label,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Solution:
        """The inverse of `to_json`, in this release or an earlier one."""
        text, parts = data["text"], data.get("parts", ())
        proof = data["proof"] and Proof.from_json(data["proof"])
        return cls(
            text,
            proof,
            data["refusal"] and Refusal.from_json(data["refusal"]),
            tuple(map(TraceEvent.from_json, data["trace"])),
            data.get("story", proof.story if proof else ""),
            data.get("option"),
            data.get("label"),
            tuple(cls.from_json({**part, "text": text}) for part in parts if len(parts) > 1),
        )

    def headline(self) -> Line:
        """The answer, with its option; or the refusal."""
        part = f" ({self.label})" if self.label else ""
        if self.refusal:
            return Line(self.refusal.message, "bad", f"Refused{part} ({self.refusal.reason})")
        option = f", option {self.option}" if self.option else ""
        return Line(f"{self.answer_text}{option}", "good", f"Answer{part}")

    def view(self) -> View:
        """The answer and its proof; or the refusal, the words at fault and what was understood."""
        if self._several:
            return Section([part.view() for part in self._several])
        notes = [
            Line(found.message, "warning" if found.outcome == "warning" else "plain", label)
            for found in self.trace
            if (label := _NOTES.get(found.outcome))
        ]
        headline = self.headline()
        if self.proof:
            return Section((headline, self.proof.view(), *notes))
        blocking = [found for found in self.trace if found.outcome in REASONS]
        marks = dict.fromkeys(Mark(e.span, e.outcome, "bad") for e in blocking if e.span)
        others = dict.fromkeys(
            Line(e.message, label="Also") for e in blocking if e.message != headline.text
        )
        if amounts := [e.message.rstrip(".") for e in self.trace if e.outcome == "understood"]:
            notes.insert(0, Line("; ".join(amounts), label="Understood"))
        if self.story:
            notes.append(Line(f"\n{self.story.strip()}", "quiet", "The story so far"))
        notes += [
            Line(e.details["why"], "quiet", "Its fault") for e in blocking if "why" in e.details
        ]
        return Section((headline, Highlight(self.text, tuple(marks)), *others, *notes))


def _rejection(text: str, fault: Fault) -> TraceEvent:
    """A fault, told in the problem's words. `why` tells it in those of the story."""
    words = f'"{" ".join(text[slice(*fault.span)].split())}"' if fault.span else "an amount"
    message = _REJECTIONS.get(fault.name, "The reading of {} does not pass the check of its story.")
    reason = _REASON_OF_FAULT.get(fault.name, "unread")
    details = {
        "fault": fault.name,
        "form": fault.form or "",
        "construction": f"kernel {fault.name}",
        "why": fault.message,
    }
    message = fault.message if fault.name == "limit" else message.format(words)
    return event("kernel", reason, message, fault.span, **details)
