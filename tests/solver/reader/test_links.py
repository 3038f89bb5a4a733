"""Each linking principle on a problem that needs it, and on its near miss."""

from fractions import Fraction

import pytest

from groundo import solve
from groundo.solver import Limits, Solver

SOLVED = {
    "the other two": (
        "A red jar has 8 figs. A blue jar has 5 figs. A green jar has as many as the other two "
        "together. How many figs does the green jar have?",
        13,
    ),
    "a share of those that remain": (
        "Ida had 64 figs. She ate half of them. She sold a quarter of those remaining. "
        "How many figs does she have left?",
        24,
    ),
    "a debt": ("A bike costs $240. Ann paid $80. How much does she still owe?", 160),
    "becoming longer": (
        "A vine was 6 inches long. It got 2 inches longer. How long is the vine now?",
        8,
    ),
    "a plural that opens its sentence": (
        "Owls caught 37 mice. Hawks caught 20 mice. How many mice did the owls catch?",
        37,
    ),
    "a rate at the end of a list": (
        "Emil drank 3 glasses of milk and 7 glasses of water every day for 4 days. "
        "How many glasses of water did he drink?",
        28,
    ),
    "a compound measure": ("A cat weighs 7 pounds 9 ounces. How many ounces does it weigh?", 121),
    "change from a note": ("Ida spends €13.60. Work out her change from €20.", Fraction(32, 5)),
    "a squared unit": ("A square has an area of 49 cm². What is the length of each side?", 7),
    "a measure after its name": ("What is the volume of a cube of side 3 cm?", 27),
    "a share that restates": (
        "Bo has read 30 pages. This is 2/5 of his book. How many pages are in the book?",
        75,
    ),
    "they, after a list": (
        "There are 14 boys and 16 girls at a camp. They are put into groups of 5. "
        "How many groups are formed?",
        6,
    ),
    "a group for the odd part": (
        "Each canoe carries 3 people. 20 scouts are going. How many canoes do they need?",
        7,
    ),
    "as many as will fit": (
        "A shelf is 70 cm wide. Binders are 8 cm wide. How many binders will fit on the shelf?",
        8,
    ),
    "a mean of bare numbers": ("What is the average of 4, 6, 9 and 13?", 8),
    "a standard that is itself a multiple": (
        "Ada scored 14 goals. That's 4 less than three times what Bea scored. "
        "How many goals did Bea score?",
        6,
    ),
}

UNANSWERABLE = {
    "a few more": "Bo caught 13 fish. Ida caught a few more fish than Bo. How many did Ida catch?",
    "a little": "Ida saved $27 in March and a little in April. How much did she save in all?",
    "a bit less": "A hat costs $60. A cap costs a bit less. How much do a hat and a cap cost?",
    "an item with no price": "Ida has $26. She bought a hat for $9, a belt, and a cap for $5. "
    "How much money does she have left?",
    "a helper with no rate": "Mia can paint 24 eggs per hour. Her brother is slower. "
    "If they work together, how long will it take them to paint 170 eggs?",
    "an impossible triangle": "A triangle has sides of 2 cm, 3 cm and 9 cm. What is its perimeter?",
}


@pytest.mark.parametrize("name", SOLVED)
def test_a_link_gives_the_answer(name):
    text, answer = SOLVED[name]
    assert solve(text).answer == answer


@pytest.mark.parametrize("name", UNANSWERABLE)
def test_a_missing_amount_is_not_made_up(name):
    solution = solve(UNANSWERABLE[name])
    assert solution.answer is None
    assert solution.refusal.reason in ("unread", "underdetermined")


def test_light_assumptions_add_up_to_a_refusal():
    text = (
        "Ida has 3 boxes. Each box holds 4 pens. She buys 2 pens and 5 hats. She loses 1 pen. "
        "How many pens does she have now?"
    )
    refusal = solve(text).refusal
    assert refusal.reason == "unread"
    assert 'no rate applies to "5 hats"' in refusal.message
    assert Solver(limits=Limits(doubt=20)).solve(text).answer == 13
