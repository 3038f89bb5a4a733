"""The kernel's two front doors: `check` for a story, and `verify` for a stored proof."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from groundo.display import Line, Section, View, Viewable
from groundo.grammar.extensions import Rules
from groundo.solver.kernel import Fault, Judgement, Kernel, Note
from groundo.solver.kernels import kernel_for
from groundo.solver.proof import Answerable, Proof
from groundo.solver.proof_view import judgement_view

_NEW_PROOF = "Run `groundo solve` on its text for a new proof."


@dataclass(frozen=True)
class Check(Answerable, Viewable):
    """What the kernel makes of a story: a `proof`, or `faults`. It is true if there is a proof."""

    proof: Proof | None
    judgement: Judgement

    def __bool__(self) -> bool:
        return self.proof is not None

    def __repr__(self) -> str:
        return f"<Check: {self.answer_text or self.fault}>"

    @property
    def faults(self) -> tuple[Fault, ...]:
        """Every independent fault, the most basic first."""
        return tuple(self.judgement.faults)

    @property
    def fault(self) -> Fault | None:
        """The first of the `faults`."""
        return self.faults[0] if self.faults else None

    @property
    def confirmed(self) -> tuple[Note, ...]:
        """What the words of the text confirm."""
        return self.proof.confirmed if self.proof else ()

    @property
    def assumptions(self) -> tuple[Note, ...]:
        """What the words leave open. The answer is right if all of these are."""
        return self.proof.assumptions if self.proof else ()

    def to_json(self) -> dict[str, Any]:
        """A row of `groundo check --json`, less its id."""
        return self._answer_json() | {
            "fault": self.fault and finding_json(self.fault),
            "assumptions": [finding_json(note) for note in self.assumptions],
            "proof": self.proof and self.proof.to_json(),
            "answer_text": self.answer_text,
            "faults": [finding_json(fault) for fault in self.faults],
            "confirmed": [finding_json(note) for note in self.confirmed],
        }

    def view(self) -> View:
        """The answer and its working; or each fault, and the words that it is about."""
        answer = [Line(self.answer_text, "good", "Answer")] if self.answer_text else []
        return Section((*answer, judgement_view(self.judgement)))


def guide() -> str:
    """One page on how to write a story, for a person or a language model."""
    return Path(__file__).with_name("guide.txt").read_text(encoding="utf-8")


def finding_json(finding: Fault | Note) -> dict[str, Any]:
    """A fault or a note, with its span as a list."""
    return asdict(finding) | {"span": finding.span and list(finding.span)}


def check(text: str, story: str, *, rules: Rules | Kernel = ()) -> Check:
    """Check a story, whoever wrote it, against the text of a problem.

    >>> text = "Ida had 9 pears. She ate 2. How many pears are left?"
    >>> amounts = '(given had pear "9") (given ate pear "2") (ask left pear "How many")'
    >>> check(text, f"{amounts} (change left had (loss ate))")
    <Check: 7 pears>
    """
    for name, value in (("problem", text), ("story", story)):
        if not isinstance(value, str):
            raise TypeError(f"a {name} is text, not {type(value).__name__}")
    judgement = kernel_for(rules).judge(text, story)
    return Check(Proof.of(story, judgement), judgement)


@dataclass(frozen=True)
class Verdict:
    """True if the proof holds, given its `assumptions`.

    Otherwise `message` says why not, and `step` names what fails: the `format`, the `text`, a form
    of the story, the `answer`, or the `migration` of a proof of version 1.
    """

    step: str | None
    message: str
    assumptions: tuple[Note, ...] = ()

    def __bool__(self) -> bool:
        return self.step is None

    def to_json(self) -> dict[str, Any]:
        """A row of `groundo verify --json`, less its id."""
        own = {"valid": bool(self), "step": self.step, "message": self.message}
        return own | {"assumptions": [finding_json(note) for note in self.assumptions]}


def verify(
    text: str, proof: Proof | Mapping[str, Any] | str | None, *, rules: Rules | Kernel = ()
) -> Verdict:
    """Check a proof's story against the text afresh, and see that it gives the proof's answer."""
    try:
        read = proof if isinstance(proof, Proof) else Proof.from_json(proof or "null")
    except ValueError as error:
        return Verdict("format", str(error))
    if read.text != text:
        return Verdict("text", "the proof is about another text")
    if read.record and not read.record.is_intact:
        return Verdict("digest", "the proof was altered after it was written")
    found = check(text, read.story, rules=rules)
    if found.answer == read.answer:
        return Verdict(None, "the proof holds", found.assumptions)
    why = found.fault.message if found.fault else f"Its story gives {found.answer_text}."
    if read.record:
        why = why if read.story else "No story says what it says."
        message = f"this proof of version 1 is not certified. {why} {_NEW_PROOF}"
        return Verdict("migration", message)
    return Verdict(found.fault.form or found.fault.name if found.fault else "answer", why)
