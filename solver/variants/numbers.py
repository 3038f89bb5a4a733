"""New numbers under which the original proof still describes something possible."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from groundo.solver.variants.chance import Chance
from groundo.solver.variants.model import Model, Values
from groundo.solver.variants.slots import Slot

_DRAWS = 200
_DRAWS_EACH = 30


def new_numbers(model: Model, slots: Sequence[Slot], chance: Chance) -> Values:
    """A value for each slot. All are drawn at once.

    If that keeps failing, they are drawn one at a time and need not be round.
    """
    for _ in range(_DRAWS):
        values = {slot.amount: _draw(slot, chance) for slot in slots}
        if model.answer(values) is not None:
            return values
    values = {slot.amount: slot.value for slot in slots}
    for slot in chance.shuffled(slots):
        for _ in range(_DRAWS_EACH):
            changed = values | {slot.amount: _draw(slot, chance, rounded=False)}
            if model.answer(changed) is not None:
                values = changed
                break
    return values


def is_needed(model: Model, slot: Slot, values: Values, chance: Chance) -> bool:
    """Whether another value for this slot alone is possible, and gives another answer."""
    known = (None, model.answer(values))
    others = ({**values, slot.amount: _draw(slot, chance)} for _ in range(_DRAWS_EACH))
    return any(model.answer(other) not in known for other in others)


def _draw(slot: Slot, chance: Chance, rounded: bool = True) -> Fraction:
    """Another value that the slot allows, or its own if none turns up."""
    draws = (slot.style.near(slot.value, chance, rounded) for _ in range(_DRAWS_EACH))
    return next(
        (value for value in draws if value != slot.value and slot.allows(value)), slot.value
    )
