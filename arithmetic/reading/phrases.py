"""The grammar of numerals. Each generator yields every phrase of its sort that starts at a token.

    amount   = atom (scale (["and"] amount | "and" part)?)*
    atom     = whole ["and" part | "point" digit+] | part ["of"] ["a"]
    part     = digit fraction | count ordinal | count "half" | count "quarters"

Scales rise from left to right and fall in a tail, so a phrase has a bounded length.
"""

import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from groundo.arithmetic.number_words import (
    ABBREVIATED_SCALES,
    DOZEN,
    LETTER_SCALES,
    NAMED_PARTS,
    ORDINAL_SUFFIXES,
    ORDINALS,
    PLURAL_SCALES,
    SCALES,
    SHORT_SCALE,
    SMALL,
    TENS,
)
from groundo.arithmetic.reading.cues import (
    ARTICLES,
    CURRENCY_SIGNS,
    INDEFINITE_ARTICLES,
    is_content_word,
    looks_plural,
)
from groundo.arithmetic.reading.digits import MAX_DIGITS, Digits, is_fraction_sign, read_digits
from groundo.arithmetic.reading.tokens import Tokens
from groundo.arithmetic.reading.unsafe import unsafe_at
from groundo.arithmetic.reading.whole_words import cardinals, ordinals

FRACTION_KINDS = ("digit_fraction", "unicode_fraction", "word_fraction")
_TYPOGRAPHIC_SPACES = ("\u00a0", "\u2009", "\u202f")
_CONTINUERS = frozenset(
    [*SMALL, *SCALES, *PLURAL_SCALES, *ABBREVIATED_SCALES, *LETTER_SCALES, *NAMED_PARTS]
    + [word + plural for word in (*ORDINALS, *ORDINAL_SUFFIXES) for plural in ("", "s")]
    + ["and", "point", "over", "x"]
)


class Phrase(NamedTuple):
    """A numeral that ends before token ``end``."""

    value: Fraction
    end: int
    kind: str


def phrases(tokens: Tokens, i: int) -> list[Phrase]:
    """Every numeral at token ``i``, which is not unsafe.

    Of two that end together, the first is best."""
    if _stands_alone(tokens, i):
        return list(_wholes(tokens, i)) if tokens[i] in SMALL else _bare_digits(tokens, i)
    return all_phrases(tokens, i)


def _stands_alone(tokens: Tokens, i: int) -> bool:
    """Whether the next token is a word or a stop that no numeral goes on with, as most are."""
    follower = tokens[i + 1]
    ends = follower in ("", ".", ",", "?") or (follower.isalpha() and follower not in _CONTINUERS)
    return ends and (tokens[i] in SMALL or tokens[i] in INDEFINITE_ARTICLES or tokens.is_digits(i))


def _bare_digits(tokens: Tokens, i: int) -> list[Phrase]:
    digits = read_digits(tokens[i]) if tokens.is_digits(i) else ""
    return [] if isinstance(digits, str) else [Phrase(digits.value, i + 1, digits.kind)]


def all_phrases(tokens: Tokens, i: int) -> list[Phrase]:
    """`phrases` by the whole grammar, with no short cut."""
    found = list(_amounts(tokens, i, None))
    found += [quotient for top in found for quotient in _quotients(tokens, i, top)]
    ranks = [Phrase(Fraction(rank), end, "ordinal") for rank, end in _ranks(tokens, i)]
    return ranks + found if tokens[i - 1] == "the" else found + ranks


def _ranks(tokens: Tokens, i: int) -> Iterator[tuple[int, int]]:
    digits = _digits(tokens, i)
    if digits and tokens[i + 1] in ORDINAL_SUFFIXES and tokens.touches(i + 1):
        if digits.kind == "cardinal":
            yield int(digits.value), i + 2
    elif tokens[i] not in INDEFINITE_ARTICLES:
        yield from ((rank, end) for rank, end, plural in ordinals(tokens, i) if not plural)


def _digits(tokens: Tokens, i: int) -> Digits | None:
    if not (tokens.is_digits(i) or is_fraction_sign(tokens[i])) or unsafe_at(tokens, i):
        return None
    digits = read_digits(tokens[i])
    return None if isinstance(digits, str) else digits


def _amounts(tokens: Tokens, i: int, limit: int | None) -> Iterator[Phrase]:
    for atom in _atoms(tokens, i):
        yield from _scaled(tokens, i, atom, 1, limit)
    if limit is None and tokens[i] in SCALES:  # "hundred and sixty"
        yield from _times_scale(tokens, i, Phrase(Fraction(1), i, "cardinal"), 1, limit)
    if tokens[i] == "a" and tokens[tokens.onward(i + 1)] in SCALES:
        yield from _times_scale(tokens, i, Phrase(Fraction(1), i + 1, "cardinal"), 1, limit)


def _scaled(tokens: Tokens, i: int, head: Phrase, top: int, limit: int | None) -> Iterator[Phrase]:
    """``head`` itself, and ``head`` times any scale above ``top``, while it is below ``limit``."""
    if limit is None or head.value < limit:
        yield head
        yield from _times_scale(tokens, i, head, top, limit)


def _times_scale(
    tokens: Tokens, i: int, head: Phrase, top: int, limit: int | None
) -> Iterator[Phrase]:
    place = head.end if head.end == i else tokens.onward(head.end)
    if head.kind in FRACTION_KINDS and head.value < 1:  # "half a dozen", "a third of a million"
        article = tokens.onward(place + 1) if tokens[place] == "of" else place
        if tokens[article] == "a":
            place = tokens.onward(article + 1)
    scale = _scale(tokens, i, place, head)
    if not scale or top == DOZEN or (scale <= top and scale != DOZEN):
        return
    if limit is not None and scale >= limit:
        return
    value = head.value * scale
    whole = Phrase(value, place + 1, "cardinal" if value.denominator == 1 else head.kind)
    yield from _scaled(tokens, i, whole, scale, limit)
    for tail in _tails(tokens, i, place + 1, scale):
        yield from _scaled(tokens, i, tail._replace(value=value + tail.value), scale, limit)


def _scale(tokens: Tokens, i: int, place: int, head: Phrase) -> int | None:
    word = tokens[place]
    if word in SCALES:
        # "three hundred-dollar bills" are three bills
        modifier = tokens.hyphenated(place + 1) and not tokens.hyphenated(place - 1)
        counted = place > i and tokens[i] != "a" and looks_plural(tokens[place + 3])
        if modifier and counted and tokens[place + 2] == "dollar":
            return None
        return SCALES[word]
    if word in PLURAL_SCALES:
        return PLURAL_SCALES[word]
    if not tokens.is_digits(place - 1):
        return None
    if word in LETTER_SCALES and not tokens[place + 1][:1].isdecimal():
        # "a $15 T-shirt" and "$2 M&Ms" name goods
        if not tokens.touches(place) and tokens[place + 1] in ("-", "&"):
            return None
        money = tokens[i - 1] in CURRENCY_SIGNS
        capital_m = tokens.surface(place, place + 1) == "M"
        suffix = word == "k" or capital_m or (word == "b" and head.kind == "decimal")
        if money or (suffix and (tokens.touches(place) or not is_content_word(tokens[place + 1]))):
            return LETTER_SCALES[word]
    return ABBREVIATED_SCALES.get(word)


def _tails(tokens: Tokens, i: int, after: int, scale: int) -> Iterator[Phrase]:
    """What may be added to a multiple of ``scale``: "and six", "two hundred", "and a half"."""
    link = tokens.onward(after)
    start = tokens.onward(link + 1) if tokens[link] in ("and", ",") else link
    if tokens[link] == "and" and scale != 100:
        for part in _added_parts(tokens, start):
            if tokens[part.end] not in SCALES:
                value = part.value * scale
                yield Phrase(value, part.end, "cardinal" if value.denominator == 1 else part.kind)
    if tokens[link] == "point":
        yield from _spoken_decimals(tokens, Phrase(Fraction(0), after, "cardinal"))
    if scale == DOZEN or tokens[after - 1] in LETTER_SCALES:
        return
    for tail in _amounts(tokens, start, scale):
        has_scale = any(tokens[place] in SCALES for place in range(start, tail.end))
        if tokens[link] == "," and not (has_scale and scale >= 1000):
            continue
        if tail.value < 1 and not (tokens[link] == "and" and scale == 100 and tail.value):
            continue
        digits_continue = tokens.is_digits(i) and tokens[link] == "and" and scale == 100
        if tokens.is_digits(start) and not (has_scale or digits_continue):
            continue  # "$2 million 3 years ago"
        if SCALES.get(tokens[tokens.onward(tail.end)], scale + 1) > scale:
            yield tail  # unlike the "two" of "one hundred and two hundred"


def _atoms(tokens: Tokens, i: int) -> Iterator[Phrase]:
    yield from _parts(tokens, i)
    for whole in _wholes(tokens, i):
        yield whole
        if whole.kind == "cardinal":
            yield from _mixed(tokens, i, whole)
            yield from _spoken_decimals(tokens, whole)
    if tokens[i] == "point" and not tokens[i - 1].isalnum() and tokens[i + 1] in SMALL:
        yield from _spoken_decimals(tokens, Phrase(Fraction(0), i, "cardinal"))


def _wholes(tokens: Tokens, i: int) -> Iterator[Phrase]:
    if tokens[i] in SMALL:
        yield Phrase(Fraction(SMALL[tokens[i]]), i + 1, "cardinal")
        unit = tokens.onward(i + 1)
        if tokens[i] in TENS and 0 < SMALL.get(tokens[unit], 0) < 10:
            # "twenty five-dollar bills" are twenty bills
            modifier = unit == i + 1 and tokens.hyphenated(unit + 1)
            if not modifier or tokens[unit + 2] in SCALES:
                yield Phrase(Fraction(TENS[tokens[i]] + SMALL[tokens[unit]]), unit + 1, "cardinal")
    elif (digits := _digits(tokens, i)) and digits.kind not in FRACTION_KINDS:
        yield Phrase(digits.value, i + 1, digits.kind)
        yield from _spaced_groups(tokens, i)
        yield from _times_power_of_ten(tokens, i, digits.value)


def _spaced_groups(tokens: Tokens, i: int) -> Iterator[Phrase]:
    """Thousands set off by spaces: "672 000", but not "3 500 ml bottles"."""
    if not (tokens[i].isdecimal() and len(tokens[i]) <= 3):
        return
    end = i + 1
    while (
        tokens.gap(end) in (" ", *_TYPOGRAPHIC_SPACES)
        and tokens[end - 1].isdecimal()
        and len(group := tokens[end].partition(".")[0]) == 3
        and group.isdecimal()
        and end - i <= MAX_DIGITS // 3
    ):
        end += 1
    if end == i + 1:
        return
    certain = end > i + 2 or tokens[i + 1][0] == "0" or tokens.gap(i + 1) in _TYPOGRAPHIC_SPACES
    modifier = tokens.hyphenated(end) or (
        is_content_word(tokens[end]) and not looks_plural(tokens[end])
    )
    digits = read_digits("".join(tokens.words[i:end]))
    if (certain or not modifier) and not isinstance(digits, str):
        yield Phrase(digits.value, end, digits.kind)


def _times_power_of_ten(tokens: Tokens, i: int, mantissa: Fraction) -> Iterator[Phrase]:
    """Scientific notation written out: "3 x 10^8", "1.5 × 10⁻³"."""
    if tokens[i + 1] not in ("x", "×", "*") or tokens[i + 2] != "10":
        return
    end, reason = unsafe_at(tokens, i + 2) or (0, "")
    if reason == "power" and end <= i + 7:
        written = "".join(tokens.words[i + 3 : end]).lstrip("^*").replace("⁻", "-")
        exponent = "".join(str(_superscript(mark)) for mark in written)
        power = read_digits(f"1e{exponent}")
        if not isinstance(power, str):
            value = mantissa * power.value
            yield Phrase(value, end, "decimal" if "." in tokens[i] else power.kind)


def _superscript(mark: str) -> int | str:
    return unicodedata.digit(mark) if mark.isdigit() else mark


def _mixed(tokens: Tokens, i: int, whole: Phrase) -> Iterator[Phrase]:
    link = tokens.onward(whole.end)
    if tokens[link] == "and":
        parts = _added_parts(tokens, tokens.onward(link + 1))
    elif tokens.is_digits(i) and not tokens[link].isalpha():
        spaced_hyphen = link > whole.end and not tokens.touches(link)
        if spaced_hyphen or "\n" in tokens.gap(link):
            return
        parts = (part for part in _parts(tokens, link) if part.kind != "word_fraction")
    else:
        return
    yield from (p._replace(value=whole.value + p.value) for p in parts if 0 < p.value < 1)


def _added_parts(tokens: Tokens, i: int) -> Iterator[Phrase]:
    """The fractions that end a mixed number. That of "has 6 and half of them" starts a clause."""
    for part in _parts(tokens, i):
        follower = tokens[part.end]
        has_own_base = follower == "of" and tokens[part.end + 1] not in INDEFINITE_ARTICLES
        bare = tokens[i].isalpha() and part.end == i + 1
        if bare and (tokens[i] != "half" or not is_content_word(follower)):
            continue
        if part.value < 1 and not (has_own_base and tokens[i] not in INDEFINITE_ARTICLES):
            yield part


def _spoken_decimals(tokens: Tokens, whole: Phrase) -> Iterator[Phrase]:
    if tokens[whole.end] != "point":
        return
    end, places = whole.end + 1, ""
    while len(places) < MAX_DIGITS and (tokens[end] in SMALL or tokens[end] == "oh"):
        group = [*_wholes(tokens, end)][-1] if tokens[end] != "oh" else None
        places += str(group.value) if group else "0"
        end = group.end if group else end + 1
    if places:
        yield Phrase(whole.value + Fraction(int(places), 10 ** len(places)), end, "decimal")


def _parts(tokens: Tokens, i: int) -> Iterator[Phrase]:
    """Fractions. Of two ways to divide the same words, the likelier comes first."""
    digits = _digits(tokens, i)
    if digits and digits.kind in FRACTION_KINDS:
        suffix = tokens.touches(i + 1) and tokens[i + 1].removesuffix("s") in ORDINAL_SUFFIXES
        yield Phrase(digits.value, i + 1 + suffix, digits.kind)
        return
    if tokens[i] in ("half", "quarter"):
        yield Phrase(Fraction(1, NAMED_PARTS[tokens[i]][0]), i + 1, "word_fraction")
        return
    counts = list(cardinals(tokens, i))
    if tokens[i] in INDEFINITE_ARTICLES:
        counts.append((1, i + 1))
    elif digits and digits.kind == "cardinal":
        counts.append((int(digits.value), i + 1))
    # "twenty twenty-fifths" divides at the space; "twenty one fifths" takes the longer count.
    for count, end in sorted(counts, key=lambda c: (tokens.onward(c[1]) != c[1], -c[1])):
        for size, stop in _denominators(tokens, i, count, end):
            # "two million and three fifths" is a mixed number, not 2,000,003 fifths.
            if not (count > size > count % 1000 and tokens[end - 2] == "and"):
                yield Phrase(Fraction(count, size), stop, "word_fraction")


def _denominators(tokens: Tokens, i: int, count: int, end: int) -> Iterator[tuple[int, int]]:
    start = tokens.onward(end)
    hyphen = start != end
    if tokens[start] in NAMED_PARTS:
        size, plural = NAMED_PARTS[tokens[start]]
        has_base = tokens[start + 1] in ("of", "as")
        # "7 quarters" and "two halves" are counted things, unless they are parts of something.
        proper = count < size and not tokens.is_digits(i)
        if (plural != (count == 1) or (hyphen and proper)) and (has_base or proper or hyphen):
            yield size, start + 1
        return
    if tokens[start] in ARTICLES:
        return
    for size, stop, plural in ordinals(tokens, start):
        seconds = tokens[stop - 1].startswith("second")
        if size < 3 or (seconds and not (plural and tokens.hyphenated(stop - 2))):
            continue
        if tokens.hyphenated(stop) and tokens[stop + 1].startswith(("grade", "place")):
            continue  # "one third-grader"
        # "two-third" lacks its plural, but "twenty-third" and "two-hundredth" are ordinals.
        careless = 1 < count < min(size, 10) and tokens[start] not in _SCALE_ORDINALS
        if plural != (count == 1) or (careless and (hyphen or tokens[stop] == "of")):
            yield size, stop


def _quotients(tokens: Tokens, i: int, top: Phrase) -> Iterator[Phrase]:
    """ "one over three", but not "20 over 3 days"."""
    if top.kind == "cardinal" and tokens[top.end] == "over" and tokens[i - 1] not in CURRENCY_SIGNS:
        bottom = max(_amounts(tokens, top.end + 1, None), key=lambda p: p.end, default=None)
        if not bottom or bottom.kind != "cardinal" or not bottom.value:
            return
        if not (is_content_word(tokens[bottom.end]) or tokens.hyphenated(bottom.end)):
            yield Phrase(top.value / bottom.value, bottom.end, "word_fraction")


_SCALE_ORDINALS = {ordinal for ordinal, word in ORDINALS.items() if word in SHORT_SCALE}
