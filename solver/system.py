"""The equations of a story, in terms that `groundo.arithmetic.equations` can solve."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from groundo.arithmetic.equations import Equation
from groundo.relations.sexp import show
from groundo.relations.terms import Term
from groundo.solver.expressions import Written, conversion, numeric
from groundo.solver.glossary import entries
from groundo.solver.story import Story

_OPERATORS = {"neg": "-", "times": "*", "over": "/"}

# An equation that rests on one of these is used only if the answer cannot be had without it.
_TIERS = {"starts-at-zero": 1, "all-used": 2}
LAST_TIER = max(_TIERS.values())


@dataclass(frozen=True)
class Statement:
    """`subject = right`, by `law`. A value that the text gives has the law "given"."""

    law: str
    subject: Term
    left: Written
    right: Written
    assumptions: tuple[str, ...] = ()

    @property
    def equation(self) -> Equation:
        """The statement with its conversions worked out."""
        return numeric(self.left), numeric(self.right)

    @property
    def tier(self) -> int:
        """How late a resort it is."""
        return max((_TIERS.get(name, 0) for name in self.assumptions), default=0)


class System:
    """The statements of a story. `amounts` maps each variable to the amount that it stands for."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self.amounts: dict[str, Term] = {}
        self.statements = [
            Statement("given", owner, self.variable(owner), Fraction(value))
            for owner, name, value in story.facts
            if name == "value"
        ]
        rows = story.session.rows("equation", None, None, None, None)
        self.statements += [
            Statement(law, subject, self._term(("q", subject)), self._term(term), assumptions)
            for law, subject, term, assumptions in rows
            if law in entries("law") or _unknown_law(law)
        ]

    def variable(self, amount: Term) -> str:
        """The variable that holds an amount's value, in the amount's own unit."""
        name = show(amount)
        self.amounts[name] = amount
        return name

    def _term(self, term: Term) -> Written:
        if not isinstance(term, tuple):
            return Fraction(term)
        operator, *operands = term
        if operator == "q":
            changes = self._story.session.rows("conversion", operands[0], None, None, None)
            factors = [
                conversion(*(units if power > 0 else units[::-1])) for _, power, *units in changes
            ]
            variable = self.variable(operands[0])
            return ("*", variable, *factors) if factors else variable
        if operator == "convert":
            return conversion(*operands)
        if operator in ("sum", "gcd", "lcm"):
            terms = [self._term(operand) for operand in operands[0]]
            return terms[0] if len(terms) == 1 else ("+" if operator == "sum" else operator, *terms)
        return (_OPERATORS.get(operator, str(operator)), *map(self._term, operands))


def _unknown_law(law: Term) -> bool:
    raise ValueError(
        f"a rule concludes an equation by {law!r}, which is not a law that proofs know"
    )
