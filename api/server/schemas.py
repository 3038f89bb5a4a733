"""What each tool gives back, for the OpenAPI page and for a client of the Model Context Protocol.

A later release may add keys, so every object allows more than it names.
"""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

Exact = Annotated[str, Field(description="A whole number or a fraction, such as 7 or 7/2.")]
Span = Annotated[
    list[int],
    Field(min_length=2, max_length=2, description="Code points of the text; the end is left out."),
]


class _Object(BaseModel):
    model_config = ConfigDict(extra="allow")


class Health(_Object):
    status: str
    version: str


class Error(_Object):
    error: str


class Proof(_Object):
    """A text, a story about it, and the answer that follows. Give it to `verify` as it is."""

    format: str
    version: int
    text: str
    story: str
    answer: Exact


class Refusal(_Object):
    reason: str
    message: str
    span: Span | None


class TraceEvent(_Object):
    layer: str
    outcome: str
    message: str
    span: Span | None


class _Answer(_Object):
    answer: Exact | None
    unit: str | None
    answer_text: str | None = Field(description="The answer as the problem would write it.")
    proof: Proof | None


class Part(_Answer):
    """The answer to one question, or the refusal of it."""

    refusal: Refusal | None
    trace: list[TraceEvent]
    story: str = Field(description="In a refusal, what was understood: finish it, and `check` it.")
    option: str | None = Field(description="The multiple-choice option that matches.")
    label: str | None


class Solution(Part):
    """With several questions, the answers are in `parts` alone."""

    parts: list[Part]
    text: str


class Fault(_Object):
    name: str
    form: str | None
    message: str = Field(description="What is wrong, and what would mend it.")
    span: Span | None


class Note(_Object):
    kind: str
    form: str
    message: str
    span: Span | None


class Check(_Answer):
    """An answer that holds if its `assumptions` do; or `faults`, of which `fault` is the first."""

    fault: Fault | None
    faults: list[Fault]
    confirmed: list[Note]
    assumptions: list[Note]


class Verdict(_Object):
    valid: bool
    step: str | None
    message: str
    assumptions: list[Note]


class Edit(_Object):
    span: Span
    replacement: str
    rule: str
    category: str
    cost: Exact
    message: str


class Alternative(_Object):
    corrected: str
    cost: Exact


class Correction(_Object):
    """The `edits` are made in `corrected`, and the `suggestions` are not."""

    text: str
    corrected: str
    edits: list[Edit]
    suggestions: list[Edit]
    alternatives: list[Alternative]


class _Numeral(_Object):
    source_surface: str
    source_span: Span


class Scalar(_Numeral):
    canonical: Exact
    surface_kind: str
    hazards: list[str]


class UnsafeNumeral(_Numeral):
    reason: str


class Scalars(_Object):
    scalars: list[Scalar]
    unsafe: list[UnsafeNumeral]


class Grade(_Object):
    equal: bool
    extracted: str | None
    span: Span | None
    reason: str
    marker: str | None


class Answers(_Object):
    answers: list[dict[str, Any]] = Field(description="Each variable's name and its value.")
    stopped: str | None = Field(description="Why some answers may be missing.")


RESPONSES: dict[str, type[BaseModel]] = {
    "solve": Solution,
    "check": Check,
    "verify": Verdict,
    "correct": Correction,
    "scalars": Scalars,
    "grade": Grade,
    "query": Answers,
}
