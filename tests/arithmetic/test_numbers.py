"""The number reader."""

import pickle
import random
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo.arithmetic import (
    alternative_readings,
    canonicalize_scalar_surface,
    extract_numbers,
    extract_scalar_lexemes,
    hazards_for_scalar_surface,
    spell_number,
    spellings,
    unsafe_numerals,
)
from groundo.arithmetic.reading.digits import read_digits
from groundo.arithmetic.reading.phrases import all_phrases, phrases
from groundo.arithmetic.reading.tokens import Tokens
from groundo.arithmetic.reading.unsafe import recognise_unsafe, unsafe_at

seeded = settings(derandomize=True, max_examples=200, deadline=None)


def read(lexemes):
    return "; ".join(f"{n.source_surface}={n.canonical}" for n in lexemes)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("two and a half dozen eggs", "two and a half dozen=30"),
        ("half a dozen or 2 dozen", "half a dozen=6; 2 dozen=24"),
        ("one million, two hundred thousand", "one million, two hundred thousand=1200000"),
        ("one hundred and two hundred", "one hundred=100; two hundred=200"),
        ("between a hundred and two thousand", "a hundred=100; two thousand=2000"),
        ("$2 million 3 years ago", "2 million=2000000; 3=3"),
        ("twenty five-dollar bills", "twenty=20; five=5"),
        ("three hundred-dollar bills", "three=3; hundred=100"),
        ("twenty\n\nfive", "twenty=20; five=5"),
        ("3 500 ml bottles", "3=3; 500=500"),
        ("1,234,567.5 and 12,34,567", "1,234,567.5=2469135/2; 12,34,567=1234567"),
        ("2.5e-3 and 3 x 10^8", "2.5e-3=1/400; 3 x 10^8=300000000"),
        ("1.5 × 10⁻³", "1.5 × 10⁻³=3/2000"),
        ("10k, $5m, 5m", "10k=10000; 5m=5000000; 5=5"),
        ("2½, 1-1/2, ³⁄₈, 3/4ths", "2½=5/2; 1-1/2=3/2; ³⁄₈=3/8; 3/4ths=3/4"),
        ("She has 6 and two thirds of them leak.", "6=6; two thirds=2/3"),
        ("two million and three fifths", "two million and three fifths=2600000"),
        ("7 quarters and two halves", "7=7; two=2"),
        ("one over three, 20 over 3 days", "one over three=1/3; 20=20; 3=3"),
        ("10-15, 8 - 3, at -157, (-2), -$5", "10=10; 15=15; 8=8; 3=3; -157=-157; -2=-2; -$5=-5"),
        ("It is minus two; ten minus five", "minus two=-2; ten=10; five=5"),
        ("a 20-minute walk, 5kg, 3x4", "20=20; 5=5; 3=3; 4=4"),
        ("He had 5.How many?", "5=5"),
        ("He had figs.5 were ripe.", "5=5"),
        ("3 : 1, in the ratio 7:11", "3=3; 1=1; 7=7; 11=11"),
        ("In March 20 books sold in 2000 boxes.", "20=20; 2000=2000"),
        ("He gave April 5 figs.", "5=5"),
        ("one of them ate one, then one more in one day", "one=1; one=1; one=1; one=1"),
        ("No one saw the red one, each one, or one another.", ""),
        ("She gave the boy one.", "one=1"),
        ("half a percent", "half a percent=1/200"),
        ("some, a few, several, many", ""),
        ("9 feet per second, a thirty-second advert", "9=9; thirty=30"),
        ("at once, once he left, once a week", "once=1"),
    ],
)
def test_values_and_surfaces(text, numbers):
    assert read(extract_numbers(text)) == numbers


@pytest.mark.parametrize(
    ("text", "surface", "kind"),
    [
        ("$ 5", "5", "money"),
        ("$six", "six", "money"),
        ("50 cents", "50", "money"),
        ("3 times", "3", "cardinal"),
        ("thrice", "thrice", "multiplier"),
        ("a 3-fold rise", "3-fold", "multiplier"),
        ("the 22nd", "22nd", "ordinal"),
        ("her twenty-fifth", "twenty-fifth", "ordinal"),
        ("the one hundredth guest", "one hundredth", "ordinal"),
        ("the third day", "third", "ordinal"),
        ("5 per cent", "5 per cent", "percent"),
        ("1 1/2", "1 1/2", "digit_fraction"),
        ("1½", "1½", "unicode_fraction"),
        ("one point five", "one point five", "decimal"),
    ],
)
def test_kinds(text, surface, kind):
    assert [(n.source_surface, n.surface_kind) for n in extract_numbers(text)] == [(surface, kind)]


@pytest.mark.parametrize(
    ("reason", "texts"),
    [
        ("time", ["3:30", "7 : 00", "5 p.m.", "six o'clock", "six forty-five pm", "9.15 am"]),
        ("date", ["3/4/2021", "2021-04-03", "May 3, 2021", "3rd of May", "in 1990", "the 1990s"]),
        ("date", ["the fifth of May", "on March 3"]),
        ("version", ["1.2.3", "v1.2", "version 2.0"]),
        ("identifier", ["mp3", "555-010-1234"]),
        ("power", ["2^10", "5²", "2**8"]),
        ("indefinite", ["hundreds of", "a few thousand"]),
        ("malformed", ["1 / 2", "1/2/3", "1.5/2", "1/-2", "3,5", "1/ 2", "1/2.5"]),
        ("malformed", ["3 1/0", "2 1 / 2", "1, 000", "1_000"]),
        ("zero_denominator", ["1/0"]),
        ("too_long", ["9" * 1001, "1e999999999", "1/" + "3" * 5000, "1e" + "9" * 5000]),
    ],
)
def test_unsafe_numerals_leave_no_pieces(reason, texts):
    for text in texts:
        assert [unsafe.reason for unsafe in unsafe_numerals(text)] == [reason], text
        assert extract_numbers(text) == ()


@pytest.mark.parametrize(
    "text",
    [
        "A third of the class sings.",
        "She ran a quarter mile in 2.5 minutes.",
        "It took two and a half hours.",
        "He has half as many.",
        "She spent three quarters of her dollars.",
        "Then 20% of the 50 plants grew.",
        "Paint one quarter of the second floor.",
        "It fell from 8.5 to 7.5.",
    ],
)
def test_plain_text_has_no_hazard(text):
    scalars = extract_scalar_lexemes(text)
    assert scalars
    assert not any(scalar.hazards for scalar in scalars)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("She has three quarters.", "three=3"),
        ("He bought a third car.", "third=3"),
        ("He met one fifth grader.", "one=1; fifth=5"),
        ("She came third.", "third=1/3"),
        ("It has 12 500 seats.", "12=12; 500=500"),
        ("He ate three quarters of it.", ""),
    ],
)
def test_alternative_readings(text, readings):
    others = alternative_readings(*extract_numbers(text))
    assert read(others) == readings
    assert all(text[slice(*other.source_span)] == other.source_surface for other in others)


def test_context_can_bind_or_add_a_hazard():
    assert hazards_for_scalar_surface("half", context="of the 18 goats") == ()
    assert hazards_for_scalar_surface("half", context="They ate half.") == (
        "unbound_base_quantity",
    )
    assert hazards_for_scalar_surface("4.00", context="It costs $4.00.") == ("currency_context",)


def test_a_lexeme_is_frozen_and_comes_from_the_text():
    (lexeme,) = extract_numbers("3/4")
    assert pickle.loads(pickle.dumps(lexeme)) == lexeme
    with pytest.raises(ValueError, match="provenance"):
        replace(lexeme, provenance="derived")
    with pytest.raises(TypeError, match="bytes"):
        extract_numbers(b"3/4")


RATIONALS = st.one_of(
    st.integers(-(10**15) + 1, 10**15 - 1),
    st.fractions(-(10**4), 10**4, max_denominator=1200),
    st.fractions(0, 3, max_denominator=12),
    st.decimals(-(10**7), 10**7, places=3).map(lambda d: canonicalize_scalar_surface(str(d))),
)
BEFORE = st.sampled_from(["", "She measured ", "Café 🍎: ", "It was (", "Look.\n", "We need\t"])
AFTER = st.sampled_from(["", ".", ", she said", ") in all", "\nThe end", " of it?"])


@seeded
@given(RATIONALS, BEFORE, AFTER, st.sampled_from([str, str.upper]))
def test_any_spelling_reads_back_with_its_span(value, before, after, case):
    surfaces = spellings(value)
    assert str(value) in surfaces
    assert spell_number(value) in surfaces
    for surface in surfaces:
        if surface == "third" or (" and " in surface and "of it" in after):
            continue  # an ordinal, and "six and two thirds of it", are rightly read otherwise
        if " over " in surface and "The end" in after:
            continue
        (lexeme,) = extract_numbers(before + case(surface) + after)
        assert lexeme.canonical == value
        assert lexeme.source_span == (len(before), len(before) + len(surface))


PIECES = (
    "a half quarter quarters third thirds one two twenty hundred million dozen and of point minus "
    "over second percent 0 1 12 000 1990 . , / - : % $ ½ ² ⁻ ^ e x 10 th May pm İ ٣ ⑤ ₂"
)
SOUP = st.lists(st.tuples(st.sampled_from(PIECES.split()), st.sampled_from([" ", " ", ""])))


@seeded
@given(st.one_of(st.text(), SOUP.map(lambda pairs: "".join(map("".join, pairs)))))
def test_spans_are_exact_ordered_and_apart(text):
    numbers = extract_numbers(text)
    others = [other for number in numbers for other in alternative_readings(number)]
    for found in (*numbers, *others, *unsafe_numerals(text), *extract_scalar_lexemes(text)):
        assert text[slice(*found.source_span)] == found.source_surface
    spans = [found.source_span for found in numbers]
    assert spans == sorted(spans)
    spans += [found.source_span for found in unsafe_numerals(text)]
    assert all(left[1] <= right[0] for left, right in pairwise(sorted(spans)))


def test_the_short_cuts_change_nothing():
    cues = "in version past to am k bn halves fifths st v 3/4 9.15 fig"
    words = [*PIECES.split(), *cues.split()]
    draw = random.Random(0).choice
    for _ in range(3000):
        tokens = Tokens("".join(draw(words) + draw([" ", " ", ""]) for _ in range(5)))
        for i in range(len(tokens)):
            if tokens.is_digits(i) and not isinstance(read_digits(tokens[i]), str):
                assert unsafe_at(tokens, i) == recognise_unsafe(tokens, i), tokens.text
            if not unsafe_at(tokens, i):
                assert phrases(tokens, i) == all_phrases(tokens, i), tokens.text


def test_a_run_of_scales_is_many_numbers_and_not_one_deep_phrase():
    assert [n.canonical for n in extract_numbers("a hundred " * 1500)] == [100] * 1500


def test_words_stop_at_the_trillions():
    with pytest.raises(ValueError, match="trillions"):
        spell_number(10**15)
