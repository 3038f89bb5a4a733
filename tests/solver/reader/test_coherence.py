"""Laws that no story can have, and amounts that are not given exactly."""

import pytest

from groundo import solve
from groundo.solver.kernel import Law
from groundo.solver.reader.coherence import incoherent


def laws(*forms):
    return [Law("", kind, result, tuple(terms)) for kind, result, *terms in map(str.split, forms)]


@pytest.mark.parametrize(
    ("forms", "culprit"),
    [
        (("sum x a y", "sum y b x"), "x"),
        (("sum x a y", "sum y a b"), "a"),
        (("product x a y", "product y a b"), "a"),
        (("sum x p q r", "product p a b", "product q a c", "product r d b"), "p"),
        (("sum x a b", "sum c a b"), "c"),
    ],
    ids=["circle", "added twice", "multiplied twice", "crossed", "named twice"],
)
def test_an_incoherent_story_names_its_culprit(forms, culprit):
    assert culprit in incoherent(laws(*forms), set("abcd"), "x")


def test_one_rate_may_have_two_counts():
    story = laws("sum x p q", "product p a b", "product q a c")
    assert incoherent(story, set("abc"), "x") == []


@pytest.mark.parametrize("amount", ["more than 9", "at least 9", "-9", "many"])
def test_a_bound_or_an_impossible_count_is_no_amount(amount):
    text = "Ida has {} pears. She buys 20 pears. How many pears does she have now?"
    assert (solve(text.format(9)).answer, solve(text.format(amount)).answer) == (29, None)


def test_a_loss_before_a_share_of_the_rest_is_not_forgotten():
    rest = Law("", "change", "rest", ("all", "first"), "", (1, -1))
    share = Law("", "compare", "second", ("rest", "half"), "times")
    left = Law("", "change", "x", ("all", "second"), "", (1, -1))
    assert incoherent([rest, share, left], {"all", "first", "half"}, "x") == ["first"]
