"""A proof as a teacher would set it out."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from groundo.arithmetic.equations import variables
from groundo.display import Line, Section, Step, Steps, View
from groundo.solver.expressions import decimal, numeric, renamed, spelled
from groundo.solver.glossary import gloss

if TYPE_CHECKING:
    from groundo.solver.proof import Amount, Law, Proof


def proof_view(proof: Proof) -> View:
    """One step for each amount and each law, then what was assumed and what was set aside."""
    steps = [_amount_step(proof, amount) for amount in proof.amounts]
    steps += [_law_step(proof, law) for law in proof.laws]
    notes = [Line(gloss("assumption", name), label="Assumed") for name in proof.assumptions]
    notes += [
        Line(f'"{aside.words}": {gloss("aside", aside.reason)}', "quiet", "Not used")
        for aside in proof.asides
    ]
    return Section((Steps(proof.text, tuple(steps)), *notes))


def _amount_step(proof: Proof, amount: Amount) -> Step:
    statement = f"{amount.name}: {amount.description}"
    if amount.claim is None:
        return Step(statement, details=amount.notes)
    given = f" = {decimal(Fraction(amount.claim['value']))}" if "value" in amount.claim else ""
    asked = " (asked)" if amount.name == proof.goal else ""
    verb = amount.claim["verb"]
    spans = sorted({amount.span, *([verb[2:]] if verb[0] == "words" else [])})
    kind = str(amount.claim["kind"]).replace("_", " ")
    return Step(f"{statement}{given}{asked} [{kind}]", tuple(spans), amount.notes)


def _law_step(proof: Proof, law: Law) -> Step:
    values = {a.name: a.name if a.value is None else a.value for a in proof.amounts}
    named = {name for side in (law.left, law.right) for name in variables(numeric(side))}
    worked = " = ".join(
        spelled(renamed(side, values.__getitem__)) for side in (law.left, law.right)
    )
    return Step(
        f"{spelled(law.left)} = {spelled(law.right)}, since {gloss('law', law.law)}",
        details=(worked,),
        uses=tuple(n for n, amount in enumerate(proof.amounts, 1) if amount.name in named),
    )
