"""Numerals that are no quantities: times, dates, versions, codes and malformed forms.

Each recogniser takes the tokens and a place, and gives the end of what it found there, or None.
"""

import re
from collections.abc import Callable

from groundo.arithmetic.number_words import ORDINAL_SUFFIXES, ORDINALS, SMALL, TENS
from groundo.arithmetic.reading.cues import (
    CUES,
    CURRENCY_SIGNS,
    CURRENCY_WORDS,
    MONTHS,
    looks_plural,
    words,
)
from groundo.arithmetic.reading.digits import MAX_DIGITS, is_fraction_sign, read_digits
from groundo.arithmetic.reading.tokens import SUPERSCRIPTS, Tokens

_FAULTS = ("malformed", "zero_denominator")
_SLASHES = ("/", "⁄")
_HYPHENATED_DATE = re.compile(r"\d{4}-[01]?\d-[0-3]?\d|[0-3]?\d-[0-3]?\d-\d{4}")
_TELEPHONE = re.compile(r"\d{3}-\d{3}-\d{4}")
_YEAR = re.compile(r"1[5-9]\d\d|20\d\d")
_BEFORE_YEAR = CUES["before-year"] | MONTHS
_CUES_BEFORE = _BEFORE_YEAR | words("version past to")
_CUES_AFTER = MONTHS | words("am pm a p o")
_RATIO_CUES = CUES["ratio"]
_CURRENCY_CODES = CUES["currency-code"]


def unsafe_at(tokens: Tokens, i: int) -> tuple[int, str] | None:
    """The end of the unsafe numeral that starts at token ``i``, and the reason, if one does."""
    if not (tokens.is_digits(i) or is_fraction_sign(tokens[i])):
        end = _time(tokens, i) if tokens[i] in SMALL else None
        return (end, "time") if end else None
    whole = tokens[i].isdecimal() and len(tokens[i]) <= MAX_DIGITS
    if not whole and isinstance(fault := read_digits(tokens[i]), str):
        return _spaced_slash(tokens, i) or i + 1, fault
    if _is_plain(tokens, i):
        return None
    return recognise_unsafe(tokens, i)


def _is_plain(tokens: Tokens, i: int) -> bool:
    """Whether digits stand between two ordinary words or stops, as most do."""
    before, after = tokens[i - 1], tokens[i + 1]
    opens = before == "$" or (not tokens.touches(i) and before not in _CUES_BEFORE)
    closes = after in ("", ".", "?") or (after.isalpha() and not tokens.touches(i + 1))
    return opens and closes and after not in _CUES_AFTER


def recognise_unsafe(tokens: Tokens, i: int) -> tuple[int, str] | None:
    """`unsafe_at` for well-formed digits, with no short cut."""
    for reason, recognise in _RECOGNISERS:
        if end := recognise(tokens, i):
            return end, reason
    return None


def _below(tokens: Tokens, i: int, limit: int) -> bool:
    word = tokens[i]
    return SMALL.get(word, int(word) if len(word) <= 2 and word.isdecimal() else limit) < limit


def _meridiem(tokens: Tokens, i: int) -> int | None:
    """The end of "pm", "p.m" or "o'clock"."""
    if tokens[i] in ("am", "pm"):
        return i + 1
    ending = tokens[i] + tokens[i + 1] + tokens[i + 2]
    return i + 3 if ending in ("a.m", "p.m", "o'clock", "o’clock") else None


def _time(tokens: Tokens, i: int) -> int | None:
    if re.fullmatch(r"\d\d?\.[0-5]\d", tokens[i]):
        return _meridiem(tokens, i + 1)
    if not _below(tokens, i, 25):
        return None
    end = i + 1
    while (
        tokens[end] == ":"
        and tokens.is_digits(end - 1)
        and tokens.gap(end) == tokens.gap(end + 1)
        and re.fullmatch(r"[0-5]\d(\.\d+)?", tokens[end + 1])
        and end < i + 5
    ):
        end += 2
    if end > i + 1:
        is_ratio = _RATIO_CUES.intersection(tokens.before(i, 20) + tokens.after(end, 2))
        return _meridiem(tokens, end) or (None if is_ratio else end)
    if tokens[i - 1] in ("past", "to") and tokens[i - 2] in ("half", "quarter"):
        told = tokens[i - 1] == "past" or (tokens[i - 2] == "quarter" and tokens[i - 3] != "one")
        if told and not looks_plural(tokens[end]):
            return _meridiem(tokens, end) or end
    if tokens[i] in SMALL:  # "six forty-five pm"
        while end < i + 4 and tokens[tokens.onward(end)] in SMALL and _below(tokens, i, 13):
            end = tokens.onward(end) + 1
    return _meridiem(tokens, end)


def _is_month(tokens: Tokens, i: int) -> bool:
    """ "May" and "march" are also verbs, so these two need their capital."""
    if tokens[i] in ("may", "march"):
        return tokens.surface(i, i + 1)[0].isupper()
    return tokens[i] in MONTHS


def _date(tokens: Tokens, i: int) -> int | None:
    if tokens.hyphenated(i + 1) and tokens.hyphenated(i + 3):
        return i + 5 if _HYPHENATED_DATE.fullmatch(tokens.surface(i, i + 5)) else None
    end = i + 1
    if _YEAR.fullmatch(tokens[i]):
        if tokens[end] == "s" and tokens.touches(end):
            return end + 1
        counts = looks_plural(tokens[end]) or tokens[end] == "%" or tokens.hyphenated(end)
        return end if tokens[i - 1] in _BEFORE_YEAR and not counts else None
    if not _below(tokens, i, 32):
        return None
    ordinal = tokens[end] in ORDINAL_SUFFIXES and tokens.touches(end)
    end += ordinal
    month = end + (ordinal and tokens[end] == "of")
    if _is_month(tokens, month) and not looks_plural(tokens[month + 1]):
        end = month + 1
    elif not _is_month(tokens, i - 1):
        return None
    elif not ordinal and tokens[i - 2] != "on" and _counts_something(tokens, i):
        return None  # "In March 20 books were sold"; "He gave April 5 apples"
    year = end + (tokens[end] == ",")
    return year + 1 if _YEAR.fullmatch(tokens[year]) and not looks_plural(tokens[year + 1]) else end


def _counts_something(tokens: Tokens, i: int) -> bool:
    following = tokens.after(i + 1, 2)
    if following[:1] in (["of"], ["more"], ["%"]) or tokens[i - 2] in ("in", "during"):
        return True
    return bool(following) and following[0].isalpha() and any(map(looks_plural, following))


def _version(tokens: Tokens, i: int) -> int | None:
    labelled = tokens[i - 1] == "v" and tokens.touches(i)
    return i + 1 if labelled or (tokens[i - 1] == "version" and "." in tokens[i]) else None


def _identifier(tokens: Tokens, i: int) -> int | None:
    if tokens.hyphenated(i + 1) and tokens.hyphenated(i + 3):
        return i + 5 if _TELEPHONE.fullmatch(tokens.surface(i, i + 5)) else None
    prefix = tokens[i - 1]
    if not (tokens.touches(i) and (prefix.isalpha() or prefix == "_")):
        return None
    times = prefix == "x" and tokens.is_digits(i - 2)  # "3x4"
    money = prefix in _CURRENCY_CODES | CURRENCY_WORDS | CURRENCY_SIGNS
    return None if times or money else i + 1


def _power(tokens: Tokens, i: int) -> int | None:
    end = i + 1
    while True:
        if tokens[end] == "^" or tokens[end] + tokens[end + 1] == "**":
            exponent = end + 1 + (tokens[end] == "*")
            exponent += tokens[exponent] in ("-", "−")
            emphasis = tokens[end] == "*" and tokens.gap(end) != tokens.gap(end + 2)
            if emphasis or not tokens.is_digits(exponent):
                break
            end = exponent + 1
        elif tokens.touches(end) and (tokens[end] == "⁻" or not tokens[end].strip(SUPERSCRIPTS)):
            end += 1
        else:
            break
    return end if end > i + 1 else None


def _spaced_slash(tokens: Tokens, i: int) -> int | None:
    end = i + 1
    while tokens[end] in _SLASHES and (
        tokens.is_digits(end + 1) or is_fraction_sign(tokens[end + 1])
    ):
        end += 2
    return end if end > i + 1 else None


def _broken_whole(tokens: Tokens, i: int) -> int | None:
    """The first piece of a numeral that goes wrong later: "3 1/0", "1, 000", "1_000"."""
    if not tokens[i].isdecimal():
        return None
    if tokens.is_digits(i + 1) and tokens.gap(i + 1) == " ":
        faulty = "/" in tokens[i + 1] and read_digits(tokens[i + 1]) in _FAULTS
        return _spaced_slash(tokens, i + 1) or (i + 2 if faulty else None)
    end = i + 1
    while tokens.is_digits(end + 1) and (
        (tokens[end] == "_" and tokens.touches(end))
        or (tokens[end] == "," and re.fullmatch(r"0\d\d", tokens[end + 1]))
    ):
        end += 2
    return end if end > i + 1 else None


def is_day_in_words(tokens: Tokens, i: int, j: int) -> bool:
    """Whether the ordinal at tokens ``i`` up to ``j`` is a day: "the fifth of May"."""
    if tokens[i] not in ORDINALS and tokens[i] not in TENS:
        return False
    after_month = _is_month(tokens, i - 1) and tokens[i - 2] == "on"
    return after_month or (tokens[j] == "of" and _is_month(tokens, j + 1))


_RECOGNISERS: tuple[tuple[str, Callable[[Tokens, int], int | None]], ...] = (
    ("malformed", _spaced_slash),
    ("malformed", _broken_whole),
    ("power", _power),
    ("version", _version),
    ("identifier", _identifier),
    ("time", _time),
    ("date", _date),
)
