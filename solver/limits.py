"""How much work one problem may ask for."""

from dataclasses import dataclass, fields

from groundo.arithmetic.lexeme import Span
from groundo.grammar.tokens import tokenize

MOST_QUESTIONS = 26
"""How many questions of one text are each solved."""


@dataclass(frozen=True)
class Limits:
    """Past any of these, the solver refuses with `limit`.

    `characters` are those of a problem and `tokens` those of a sentence. `readings` bounds the
    combinations of analyses and antecedents, and `steps` each run of the rules. `doubt` is the
    most that the assumptions of an answer may weigh; past it, the reason is `unread`.
    """

    characters: int = 20_000
    tokens: int = 120
    readings: int = 64
    steps: int = 2_000_000
    doubt: int = 3

    def __post_init__(self) -> None:
        for limit in fields(self):
            value = getattr(self, limit.name)
            if type(value) is not int or value < 1:
                raise ValueError(f"the limit on {limit.name} must be a whole number from 1 up")


class OverLimit(Exception):
    """A problem is past one of the `Limits`. The message says which."""


def has_more_tokens(text: str, span: Span, most: int) -> bool:
    """Whether the grammar cuts a sentence into more than `most` tokens.

    >>> [has_more_tokens("It costs $1,200.50.", (0, 19), most) for most in (4, 5)]
    [True, False]
    """
    # A token has at least one character, so few sentences need to be cut to tell.
    return span[1] - span[0] > most and any(arc.end > most for arc in tokenize(text, span))
