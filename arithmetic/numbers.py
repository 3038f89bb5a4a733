"""Every number in a text, read exactly.

Overlaps resolve by one rule: the numeral that starts first wins, and of those the longest.
"""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from groundo.arithmetic.lexeme import ScalarLexeme, UnsafeNumeral
from groundo.arithmetic.reading.cues import CURRENCY_SIGNS, CURRENCY_WORDS
from groundo.arithmetic.reading.hazards import hazards_of
from groundo.arithmetic.reading.scan import Numeral, scan
from groundo.arithmetic.reading.tokens import Tokens


def extract_numbers(text: str) -> tuple[ScalarLexeme, ...]:
    """The numbers of a text, in order.

    >>> [(n.source_surface, n.surface_kind) for n in extract_numbers("Two dozen cost $4.50.")]
    [('Two dozen', 'cardinal'), ('4.50', 'money')]
    """
    return read_numerals(text)[0]


def unsafe_numerals(text: str) -> tuple[UnsafeNumeral, ...]:
    """What is numeric in a text but no quantity. None overlaps a lexeme of `extract_numbers`.

    >>> [(n.source_surface, n.reason) for n in unsafe_numerals("At 3:30 she wrote 1/0.")]
    [('3:30', 'time'), ('1/0', 'zero_denominator')]
    """
    return read_numerals(text)[1]


def read_numerals(text: str) -> tuple[tuple[ScalarLexeme, ...], tuple[UnsafeNumeral, ...]]:
    """`extract_numbers` and `unsafe_numerals`, in one pass."""
    return _read_short(text) if type(text) is str and len(text) < 1000 else _read(text)


def _read(text: str) -> tuple[tuple[ScalarLexeme, ...], tuple[UnsafeNumeral, ...]]:
    tokens = _tokens(text)
    numerals = list(scan(tokens))
    numbers, unsafe = [], []
    for place, numeral in enumerate(numerals):
        start, end, value, kind = numeral
        surface, span = tokens.surface(start, end), tokens.span(start, end)
        if value is None:
            unsafe.append(UnsafeNumeral(surface, span, kind))
        else:
            kind = "money" if _is_money(tokens, numeral) else kind
            hazards = hazards_of(tokens, numerals, place)
            numbers.append(ScalarLexeme(value, surface, span, kind, hazards=hazards))
    return tuple(numbers), tuple(unsafe)


_read_short = lru_cache(maxsize=2)(_read)
"""Several stages of the solver ask about one problem in a row."""


def alternative_readings(lexeme: ScalarLexeme) -> tuple[ScalarLexeme, ...]:
    """The other numbers that a hazardous lexeme may hold, with spans into the same text.

    >>> (coins,) = extract_numbers("She has three quarters.")
    >>> [(n.source_surface, int(n.canonical)) for n in alternative_readings(coins)]
    [('three', 3)]
    """
    if not lexeme.hazards:
        return ()
    tokens = Tokens(lexeme.source_surface)
    last = len(tokens) - 1
    if lexeme.surface_kind == "ordinal":
        return (replace(lexeme, canonical=1 / lexeme.canonical, surface_kind="word_fraction"),)
    if lexeme.surface_kind == "cardinal":  # "12 500"
        return (*_part(lexeme, tokens, 0, 1), *_part(lexeme, tokens, 1, 2))
    if lexeme.surface_kind != "word_fraction" or tokens.hyphenated(last - 1):
        return ()
    count = _part(lexeme, tokens, 0, last) if last else ()
    if tokens[last] in ("quarter", "quarters"):
        return count
    if {"third_ordinal", "ordinal_context"}.isdisjoint(lexeme.hazards) or tokens[last] == "half":
        return ()
    start, end = tokens.span(min(last, 1), last + 1)
    offset = lexeme.source_span[0]
    rank = Fraction(lexeme.canonical.denominator)
    position = ScalarLexeme(rank, tokens.text[start:end], (offset + start, offset + end), "ordinal")
    return (*(_part(lexeme, tokens, 0, 1) if last else ()), position)


def _part(lexeme: ScalarLexeme, tokens: Tokens, i: int, j: int) -> tuple[ScalarLexeme, ...]:
    """The numbers in some of a lexeme's tokens, read alone."""
    offset = lexeme.source_span[0] + tokens.span(i, j)[0]
    return tuple(
        replace(part, source_span=(offset + part.source_span[0], offset + part.source_span[1]))
        for part in extract_numbers(tokens.surface(i, j))
    )


def _tokens(text: str) -> Tokens:
    if not isinstance(text, str):
        raise TypeError(f"the text must be a str, not {type(text).__name__}")
    return Tokens(text)


def _is_money(tokens: Tokens, numeral: Numeral) -> bool:
    start, end, _, kind = numeral
    if kind not in ("cardinal", "decimal"):
        return False
    if tokens[start - 1] in CURRENCY_SIGNS:  # unless it is the sign of "5$ 3 times"
        return not (tokens.is_digits(start - 2) and tokens.touches(start - 1))
    signed = end > start + 1 and tokens[start + 1] in CURRENCY_SIGNS  # "-$5"
    trailing = tokens[end] in CURRENCY_SIGNS and not tokens.is_digits(end + 1)
    return signed or trailing or tokens[tokens.onward(end)] in CURRENCY_WORDS
