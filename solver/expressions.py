"""Expressions as a proof writes them: arithmetic, with each change of unit named."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from typing import TypeAlias

from groundo.arithmetic.equations import Expression
from groundo.relations.lexicon import lexicon_program

Written: TypeAlias = "Fraction | str | tuple[Written, ...]"
"""An `Expression` that may also hold `("convert", FROM, TO)`: how many TO make one FROM."""


def conversion(source: str, target: str) -> Written:
    """The factor that turns a number of `source` into a number of `target`."""
    return ("convert", source, target)


@cache
def _tables() -> tuple[dict[str, tuple[str, Fraction]], dict[tuple[str, str], Fraction]]:
    session = lexicon_program().session()
    sizes = {name: (kind, Fraction(n)) for name, kind, n in session.rows("unit", None, None, None)}
    sizes |= {name: ("group", Fraction(n)) for name, n in session.rows("group-size", None, None)}
    rows = session.rows("convention", None, None, None, None)
    return sizes | {"one": ("group", Fraction(1))}, {(a, b): Fraction(n) for a, b, n, _ in rows}


def conversion_factor(source: Written, target: Written) -> Fraction:
    """How many `target` make one `source`, exactly or by convention.

    >>> conversion_factor("hour", "minute")
    Fraction(60, 1)
    """
    sizes, conventions = _tables()
    pair = str(source), str(target)
    if pair in conventions:
        return conventions[pair]
    if pair[0] not in sizes or pair[1] not in sizes or sizes[pair[0]][0] != sizes[pair[1]][0]:
        raise ValueError(f"there is no conversion from {source} to {target}")
    return sizes[pair[0]][1] / sizes[pair[1]][1]


def names_unit(text: str, unit: Written) -> bool:
    """Whether the text has a name of the unit, or a word that begins with a long one.

    >>> names_unit("paid hourly", "hour"), names_unit("3 lb", "pound"), names_unit("3 men", "meter")
    (True, True, False)
    """
    return re.search(_unit_pattern(str(unit)), text, re.IGNORECASE) is not None


@lru_cache(maxsize=256)
def _unit_pattern(unit: str) -> str:
    short = [str(row[0]) for row in lexicon_program().session().rows("unit-name", None, unit)]
    return "|".join(
        (r"(?<![a-z])" if name[0].isalpha() else "")
        + re.escape(name).replace(r"\ ", r"[\s-]+")
        + (r"s?(?![a-z])" if name.isalpha() and len(name) < 3 else "")
        for name in [unit, *short]
    )


def conversions(written: Written) -> Iterator[tuple[Written, ...]]:
    """The two units of each conversion in an expression."""
    if isinstance(written, tuple):
        if written[0] == "convert":
            yield written[1:]
        else:
            for operand in written[1:]:
                yield from conversions(operand)


def numeric(written: Written) -> Expression:
    """The expression, with each conversion replaced by its factor."""
    if not isinstance(written, tuple):
        return written
    if written[0] == "convert":
        return conversion_factor(*written[1:])
    return (written[0], *map(numeric, written[1:]))


def renamed(written: Written, name: Callable[[str], Written]) -> Written:
    """The expression, with each variable replaced."""
    if isinstance(written, str):
        return name(written)
    if isinstance(written, tuple) and written[0] != "convert":
        return (written[0], *(renamed(operand, name) for operand in written[1:]))
    return written


def decimal(value: Fraction) -> str:
    """A value as a reader expects it: in decimals where those end, else as a fraction.

    >>> decimal(Fraction(31, 4)), decimal(Fraction(1, 3))
    ('7.75', '1/3')
    """
    places = next((n for n in range(7) if (value * 10**n).denominator == 1), 0)
    if not places:
        return str(value)
    digits = str(abs(int(value * 10**places))).zfill(places + 1)
    return f"{'-' if value < 0 else ''}{digits[:-places]}.{digits[-places:]}"


def spelled(written: Written, nested: bool = False) -> str:
    """An expression in ordinary notation.

    >>> spelled(("*", ("+", "a", ("-", "b")), ("convert", "hour", "minute")))
    '(a - b) × 60 [minute per hour]'
    """
    if not isinstance(written, tuple):
        return written if isinstance(written, str) else decimal(written)
    operator, *operands = written
    if operator == "convert":
        return f"{decimal(conversion_factor(*operands))} [{operands[1]} per {operands[0]}]"
    if operator == "-":
        return f"-{spelled(operands[0], True)}"
    if operator == "*":
        return " × ".join(spelled(operand, True) for operand in operands)
    if operator == "/":
        divisor = spelled(operands[1])
        divisor = f"({divisor})" if isinstance(operands[1], tuple) else divisor
        return f"{spelled(operands[0], True)} ÷ {divisor}"
    if operator != "+":
        return f"{operator}({', '.join(map(spelled, operands))})"
    text = " + ".join(map(spelled, operands)).replace("+ -", "- ") or "0"
    return f"({text})" if nested else text
