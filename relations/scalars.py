"""Numbers and their hazards, as relations over the number reader."""

from unification import isvar

from groundo.arithmetic import (
    canonicalize,
    canonicalize_scalar_surface,
    hazards_for_scalar_surface,
    spellings,
)
from groundo.relations.errors import InstantiationError
from groundo.relations.firewall.goals import Goal, amongo, project
from groundo.relations.terms import Term, exact


def scalaro(surface: Term, value: Term) -> Goal:
    """`surface` is a way to write the number `value`. One of the two must be bound.

    >>> from fractions import Fraction
    >>> from kanren import run, var
    >>> x = var()
    >>> run(0, x, scalaro("75%", x))
    (Fraction(3, 4),)
    >>> run(4, x, scalaro(x, Fraction(1, 2)))
    ('1/2', '0.5', '.5', '½')
    """

    def goal(written: Term, number: Term) -> Goal:
        if isvar(written) and isvar(number):
            raise InstantiationError("scalaro needs its surface or its value bound")
        if isinstance(number, str | tuple):
            return amongo(number, ())
        known = number if isvar(number) else exact(canonicalize(number))
        if isvar(written):
            return amongo(written, spellings(known))
        read = canonicalize_scalar_surface(written) if isinstance(written, str) else None
        return amongo(known, () if read is None else (exact(read),))

    return project(goal, surface, value)


def hazardo(text: Term, hazard: Term) -> Goal:
    """A scalar in `text`, which may be one surface or a sentence, has `hazard`. Bind the text.

    >>> from kanren import run, var
    >>> x = var()
    >>> run(0, x, hazardo("We waited half an hour.", x))
    ('half_duration', 'temporal_context')
    """

    def goal(words: Term) -> Goal:
        if isvar(words):
            raise InstantiationError("hazardo needs its text bound")
        return amongo(hazard, hazards_for_scalar_surface(words) if isinstance(words, str) else ())

    return project(goal, text)
