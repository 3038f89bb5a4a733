"""Every number in a text, read exactly.

Overlaps resolve by one rule: the numeral that starts first wins, and of those the longest.

    cardinal          42; 1,200; 12,34,567; 672 000; minus five; 13 lakh; 10k; half a dozen; 1e10
    decimal           0.25; .5; 2.5e-3; 1.234,50; zero point zero six
    digit_fraction    3/4; 3/4ths; 1 1/2; 1-1/2; 1 and 1/2
    unicode_fraction  ¾; 2½; ³⁄₈
    word_fraction     half; a third; two-thirds; five and a quarter; one over three
    percent           50%; 33 1/3%; fifty per cent; 2 percentage points
    money             $5; $six; $5m; 50 cents. The lexeme is the numeral, but "-$5" keeps its sign
    ordinal           2nd; twenty-fifth
    multiplier        twice; double; threefold; once (a week). "3 times" has the cardinal 3

These are unsafe:

    malformed         1 / 2; 1/2/3; 1.5/2; 3,5; 1_000
    zero_denominator  1/0
    too_long          more than 1,000 digits, or an exponent beyond ±1,000
    time              3:30; 5 p.m.; six o'clock. Near the word "ratio", 7:11 is two numbers
    date              3/4/2021; 2021-04-03; May 3; in 1990
    version           1.2.3; v1.2
    identifier        mp3; 555-010-1234
    power             2^10; 5²
    indefinite        hundreds; a few thousand

A hyphen is a minus sign only before digits, and after a space, an opening bracket or an operator.
The pronoun "one" and the unit "second" are no numbers; their neighbours decide, with no parse.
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
