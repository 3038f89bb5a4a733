"""How much work one problem may ask for."""

from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Limits:
    """Past any of these, the solver refuses with `limit`.

    `characters` are those of a problem and `tokens` those of a sentence. `readings` bounds the
    combinations of analyses and antecedents, and `steps` each run of the rules.
    """

    characters: int = 20_000
    tokens: int = 120
    readings: int = 64
    steps: int = 2_000_000

    def __post_init__(self) -> None:
        for limit in fields(self):
            value = getattr(self, limit.name)
            if type(value) is not int or value < 1:
                raise ValueError(f"the limit on {limit.name} must be a whole number from 1 up")


class OverLimit(Exception):
    """A problem is past one of the `Limits`. The message says which."""
