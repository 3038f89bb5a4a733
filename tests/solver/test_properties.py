"""Changes to a problem that must never bring a wrong answer."""

from fractions import Fraction
from operator import add, mul, sub

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from groundo import solve
from groundo.arithmetic import spell_number

# A story's sentences, each of them needed, and its answer. In each, x is a multiple of y.
STORIES = [
    ("{A} had {x} {things}.|{A} lost {y} {things}.|How many {things} does {A} have now?", sub),
    ("{A} has {x} {things}.|{B} gives {A} {y} {things}.|How many {things} does {A} have?", add),
    ("{A} sold {y} {things}.|Now {A} has {x} {things}.|How many did {A} have at first?", add),
    (
        "{A} has {x} {things}.|{A} has {y} more {things} than {B}.|"
        "How many {things} does {B} have?",
        sub,
    ),
    (
        "{A} has {x} {things}.|{A} has {y} times as many {things} as {B}.|"
        "How many {things} does {B} have?",
        Fraction,
    ),
    ("{A} has {y} crates.|Each crate holds {x} {things}.|How many {things} does {A} have?", mul),
    (
        "{A} found {x} {things}.|{B} found {y} {things}.|"
        "How many more {things} did {A} find than {B}?",
        sub,
    ),
]
NAMES = ["Ada", "Will", "May", "Rose", "Bill", "Mark", "Xochitl", "Zoë", "Mr. Okoye", "Mary Ann"]
THINGS = ["pears", "watches", "geese", "sheep", "toy cars", "rings", "leaves", "wugs", "cans"]
UNRELATED = [
    "It was a sunny day.",
    "The town has 3 bridges.",
    "A bus ticket costs $2.",
    "{A} is 9 years old.",
    "{A} walked 4 miles.",
    "{B} has 5 cousins.",
]

quick = settings(derandomize=True, deadline=None, max_examples=8, phases=[Phase.generate])
stories = pytest.mark.parametrize(("story", "formula"), STORIES, ids=range(len(STORIES)))


@st.composite
def fillings(draw):
    first, second = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=2, unique=True))
    y = draw(st.integers(2, 99))
    x = y * draw(st.integers(2, 400))
    write = draw(st.sampled_from([str, spell_number, "{:,}".format]))
    things = draw(st.sampled_from(THINGS))
    return {"A": first, "B": second, "things": things, "x": write(x), "y": write(y)}, x, y


def answer(sentences, words):
    return solve(" ".join(sentences).format(**words)).answer


@stories
def test_the_plain_story_is_answered(story, formula):
    words = {"A": "Ada", "B": "Ben", "things": "pears", "x": 12, "y": 3}
    assert answer(story.split("|"), words) == formula(12, 3)


@stories
@quick
@given(fillings())
def test_other_names_things_numbers_and_spellings(story, formula, filling):
    words, x, y = filling
    assert answer(story.split("|"), words) in (formula(x, y), None)


@stories
@quick
@given(fillings(), st.sampled_from(UNRELATED), st.integers(0, 2))
def test_an_unrelated_sentence(story, formula, filling, extra, place):
    words, x, y = filling
    sentences = story.split("|")
    sentences.insert(place, extra)
    assert answer(sentences, words) in (formula(x, y), None)


@stories
@quick
@given(fillings(), st.sampled_from("xy"), st.sampled_from(["some", "several", "many", "a few"]))
def test_a_needed_number_made_vague_is_refused(story, formula, filling, number, vague):
    assert answer(story.split("|"), filling[0] | {number: vague}) is None


# Without its change, a story of gain or loss is just a shorter story. These have no such excuse.
@pytest.mark.parametrize(
    ("story", "place"),
    [(0, 0), (2, 1), *((story, place) for story in range(3, len(STORIES)) for place in (0, 1))],
)
@settings(quick, max_examples=4)
@given(fillings())
def test_a_needed_sentence_deleted_is_refused(story, place, filling):
    sentences = STORIES[story][0].split("|")
    del sentences[place]
    assert answer(sentences, filling[0]) is None
