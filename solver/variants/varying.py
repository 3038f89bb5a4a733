"""Drawing variants, and keeping those on which the solver and the original proof agree."""

from __future__ import annotations

from dataclasses import dataclass

from groundo.solver.findings import Refusal
from groundo.solver.kernels import kernel_for
from groundo.solver.solving import Solver
from groundo.solver.variants.chance import Chance
from groundo.solver.variants.distractors import distractors
from groundo.solver.variants.model import Model, Values
from groundo.solver.variants.names import Cast, cast_of, new_names
from groundo.solver.variants.numbers import is_needed, new_numbers
from groundo.solver.variants.omissions import omission
from groundo.solver.variants.passage import Edit, Passage
from groundo.solver.variants.slots import Slot, counted_nouns, related_asides, slots_of
from groundo.solver.variants.variant import Variant

PATIENCE = 25
"""After this many draws in a row that give nothing new, the problem has no more variants."""


class UnsolvedProblem(ValueError):
    """The problem to vary was refused, for the reason in `refusal`."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return (
            f"only a solved problem can be varied ({self.refusal.reason}): {self.refusal.message}"
        )


def vary(
    text: str,
    *,
    count: int = 1,
    seed: int = 0,
    distract: bool = False,
    unanswerable: bool = False,
    solver: Solver | None = None,
) -> tuple[Variant, ...]:
    """`count` different problems like this one, or as many as can be found.

    They have other numbers and names. `distract` adds an irrelevant sentence to each, and
    `unanswerable` takes a needed number out. Raises `UnsolvedProblem` if the text is refused.

    >>> problem = "Ida had 9 pears. She ate 2 pears. How many pears does she have left?"
    >>> len({variant.text for variant in vary(problem, count=3, seed=1)})
    3
    """
    if type(count) is not int or count < 0:
        raise ValueError(f"count must be a whole number from 0 up, not {count!r}")
    if type(seed) is not int:
        raise ValueError(f"seed must be a whole number, not {seed!r}")
    original = _Original.of(text, solver or Solver())
    chance = Chance(f"{seed} {text}")
    variants: dict[str, Variant] = {}
    failures = 0
    while len(variants) < count and failures < PATIENCE:
        variant = original.draw(chance, distract, unanswerable)
        if variant is None or variant.text == text or variant.text in variants:
            failures += 1
        else:
            variants[variant.text], failures = variant, 0
    return tuple(variants.values())


@dataclass(frozen=True)
class _Original:
    """A solved problem, and what may change in it."""

    solver: Solver
    passage: Passage
    model: Model
    slots: tuple[Slot, ...]
    cast: Cast
    warnings: int

    @classmethod
    def of(cls, text: str, solver: Solver) -> _Original:
        solution = solver.solve(text)
        if solution.refusal:
            raise UnsolvedProblem(solution.refusal)
        assert solution.proof
        passage, found = Passage.of(text), solution.proof.judgement
        unused = list(related_asides(passage, found))
        model = Model(found, unused, counted_nouns(passage, found))
        slots = tuple(slots_of(passage, found, unused, kernel_for().measures))
        cast = cast_of(passage, found.story)
        return cls(solver, passage, model, slots, cast, len(solution.warnings))

    def draw(self, chance: Chance, distract: bool, unanswerable: bool) -> Variant | None:
        """One variant, or None if this draw fails a check."""
        values = new_numbers(self.model, self.slots, chance)
        edits = new_names(self.passage, self.cast, chance)
        edits += [edit for slot in self.slots for edit in slot.edits(values[slot.amount])]
        choices = [edits]
        if distract:
            added = distractors(self.passage, self.passage.edited(edits), chance)
            choices = [[*edits, sentence] for sentence in added]
        for chosen in choices:
            if variant := self._proved(self.passage.edited(chosen), values):
                return self._less_one(variant, chosen, values, chance) if unanswerable else variant
        return None

    def _proved(self, text: str, values: Values) -> Variant | None:
        """The variant, if solving it gives what the original's story does."""
        solution = self.solver.solve(text)
        agrees = solution.proof and solution.answer == self.model.answer(values)
        sound = agrees and len(solution.warnings) <= self.warnings
        return Variant(text, solution.proof) if sound else None

    def _less_one(
        self, twin: Variant, edits: list[Edit], values: Values, chance: Chance
    ) -> Variant | None:
        """The twin less one number, which its story needs and the solver cannot do without."""
        for slot in chance.shuffled(self.slots):
            vague = omission(slot)
            if not vague or values[slot.amount] == 1:
                continue
            if is_needed(self.model, slot, values, chance):
                kept = [edit for edit in edits if edit[0] != slot.word.span]
                text = self.passage.edited([*kept, vague])
                refusal = self.solver.solve(text).refusal
                if refusal and refusal.reason != "limit":
                    return Variant(text, None, twin)
        return None
