"""Parts that build on each other, price lists, and instructions on the answer."""

from fractions import Fraction

import pytest

from groundo import solve


@pytest.mark.parametrize(
    ("second", "answer"),
    [
        ("If she then sells 3 pears, how many pears will she have left?", 12),
        ("Then she sells 3 pears. How many pears does she have left?", 12),
        ("If she sells 3 pears, how many pears will she have left?", None),
        ("If she sells 3 pears, then how many pears will she have left?", None),
    ],
)
def test_a_later_part_builds_on_a_supposition_only_if_it_says_then(second, answer):
    first = "If she eats 5 pears, how many pears will she have left?"
    parts = solve(f"Ida has 20 pears. (a) {first} (b) {second}").parts
    assert [part.answer for part in parts] == [15, answer]


@pytest.mark.parametrize(
    "prices",
    [
        "- Pen: $2\n- Ruler: $3",
        "Pen - $2\r\nRuler - $3\r",
        "| Item | Price |\n|---|---|\n| Pen | $2 |\n| Ruler | $3 |",
    ],
)
def test_a_price_list_is_read_as_facts(prices):
    text = f"{prices}\nIda buys 4 pens and 2 rulers. How much does she spend?"
    assert solve(text).answer == 14


WALK = "Ida walks 2 km on Monday and 3 km on Tuesday. How far does she walk in all?"
ROPE = "A rope is 20 metres long. It is cut into 3 equal pieces. How long is each piece?"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (f"{WALK} Give your answer in metres.", "5000"),
        (f"{WALK}\nAnswer: ______ m", "5000"),
        (ROPE, "20/3"),
        (f"{ROPE} Round your answer to the nearest metre.", "7"),
        (f"{ROPE} Give your answer to 1 decimal place.", "6.7"),
    ],
)
def test_an_instruction_is_obeyed(text, answer):
    assert solve(text).answer == Fraction(answer)
