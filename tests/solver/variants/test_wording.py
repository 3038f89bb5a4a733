"""Single edits, apart from the solver."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo.arithmetic import extract_numbers
from groundo.solver.variants.agreement import article, other_number
from groundo.solver.variants.chance import Chance
from groundo.solver.variants.passage import Passage
from groundo.solver.variants.styles import Style

STYLED = ["7", "1,200", "0.25", "12.50", "35%", "ten percent", "Forty-two", "3/4", "2 million"]


def first_numeral(text):
    passage = Passage.of(text)
    return passage, *next((s, word) for s, word in passage.words if word.number)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(STYLED), st.text(max_size=3))
def test_a_drawn_value_reads_back_as_itself(surface, key):
    (number,) = extract_numbers(surface)
    style = Style.of(number)
    value = style.near(number.canonical, Chance(key))
    assert [found.canonical for found in extract_numbers(style.write(value))] == [value]


@pytest.mark.parametrize("surface", ["twice", "a third", "a dozen", "1 1/2", "0", "0.3333333"])
def test_some_numerals_have_no_style(surface):
    assert Style.of(extract_numbers(surface)[0]) is None


def test_the_stream_of_choices_never_changes():
    chance = Chance("groundo")
    assert [chance.below(1000) for _ in range(3)] == [990, 200, 536]


@pytest.mark.parametrize(
    ("value", "wanted"),
    [
        (8, "an"),
        (11, "an"),
        (18, "an"),
        (80, "an"),
        (11000, "an"),
        (110, "a"),
        (180, "a"),
        (7, "a"),
    ],
)
def test_the_article_follows_the_sound(value, wanted):
    _, sentence, word = first_numeral("Al has a 5-pound cake.")
    assert article(sentence, word, Style("digits").write(Fraction(value))) == [((7, 8), wanted)]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("There were 3 mice.", "There was 3 mouse."),
        ("1 child has left.", "1 children have left."),
        ("2 cats are sleeping.", "2 cat is sleeping."),
        ("Al sold 4 red boxes.", "Al sold 4 red box."),
        ("Al has 4 boxes that are red.", None),
        ("Al has 4 boxes. The boxes are red.", None),
        ("Al has 1 box. It is red.", None),
        ("3 pupils are girls.", None),
    ],
)
def test_the_words_that_change_between_one_and_many(text, wanted):
    passage, sentence, word = first_numeral(text)
    edits = other_number(passage, sentence, word)
    assert (edits and passage.edited(edits)) == wanted
