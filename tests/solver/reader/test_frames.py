"""For each frame, problems that it answers, and near ones that it must not take for them."""

import random
from fractions import Fraction

import pytest

from groundo import solve, verify
from groundo.solver.reader.rulebook import RULES

MENU = "Snack bar\n- Pretzel: $3\n- Smoothie: $5\n- Muffin: $2\n"
BAG = "A bag holds 3 red counters and 9 green counters."

ANSWERS = {
    "adjustments": {
        "A kettle costs $40. It is reduced by 15%. What is the sale price?": "34",
        "A coat costs $80. It is reduced to 20% of its price. What is the new price?": "16",
        "A 10% discount saves Sam $7 on a bag. What was the original price?": "70",
        "A fare rose from $20 to $23. What is the percentage increase?": "15",
    },
    "ages": {
        "Ida is 9 years old. How old will she be in 4 years?": "13",
        "Ida is 9 years old. Bo is 3 years older than Ida. How old was Bo 2 years ago?": "10",
    },
    "calendar": {
        "Ida runs 3 miles every weekday. How many miles does she run in a week?": "15",
        "Ida saves $5 a week. How much does she save in a year?": "260",
    },
    "chances": {
        "A fair die is rolled. What is the probability of a number less than 3?": "1/3",
        "Cards are numbered 1 to 20. One is picked at random."
        " What is the probability that it is a multiple of 5?": "1/5",
        "The probability that it rains is 0.3."
        " What is the probability that it does not rain?": "7/10",
    },
    "clock": {
        "A film starts at 6:40 pm and ends at 8:15 pm. How many minutes does it last?": "95",
        "A class begins at half past nine and ends at ten past ten."
        " How many minutes long is it?": "40",
        "A ferry sails at 22:00 and docks at 06:00. How many hours is the crossing?": "8",
    },
    "company": {
        "Ana, Bo and Cy each have 4 pens. How many pens do they have in all?": "12",
    },
    "factors": {
        "Ida has 12 roses and 18 tulips."
        " She makes identical bunches with no flowers left over."
        " What is the greatest number of bunches she can make?": "6",
        "Buns come in packs of 8. Sausages come in packs of 6."
        " Ida wants the same number of each."
        " What is the least number of buns she can buy?": "24",
    },
    "figures": {
        "A rectangle is 7 cm long and 4 cm wide. What is its perimeter?": "22",
        "Two angles of a triangle are 50 degrees and 60 degrees. What is the third angle?": "70",
    },
    "goals": {
        "Ida needs 20 stamps. She has 13 stamps. How many more stamps does she need?": "7",
    },
    "groups": {
        "How many legs do 6 dogs have?": "24",
        "Ida buys 3 dozen eggs. How many eggs does she buy?": "36",
    },
    "means": {
        "Ida scores 6, 9 and 12. What is her mean score?": "9",
        "Four numbers have a mean of 10. Three of them are 8, 9 and 12."
        " What is the fourth number?": "11",
    },
    "numbers": {
        "I think of a number, multiply it by 4 and add 3. The result is 31."
        " What is my number?": "7",
        "I think of a number and multiply it by 4 after adding 2. The result is 36."
        " What is my number?": "7",
        "What number is 35 more than 78?": "113",
    },
    "patterns": {
        "Ida picks 3 figs on Monday, 6 figs on Tuesday and 9 figs on Wednesday."
        " If the pattern continues, how many figs will she pick on Thursday?": "12",
    },
    "ratios": {
        "The ratio of oaks to elms is 2:5. There are 20 elms. How many oaks are there?": "8",
        "A small choir has 15 men. The ratio of men to women is 5:2."
        " How many people are there in total?": "21",
        "The ratio of Kate's pins to Jenna's pins is 7:4. Kate has 21 pins."
        " How many pins does Jenna have?": "12",
    },
    "remainders": {
        "Ida has 23 eggs. She packs them in boxes of 6. How many eggs are left over?": "5",
    },
    "shares": {
        f"{BAG} One is taken at random. What is the probability that it is red?": "1/4",
        "Of 40 pupils, 10 walk to school. What percentage do not walk to school?": "75",
        "A shelf has 48 books. 3/8 of them are novels. How many are not novels?": "30",
        "A tank holds 60 litres when full. It is 2/3 full. How many litres are in it?": "40",
        "In a shed, 1/6 of the tools are spades. There are 7 spades."
        " How many tools are there?": "42",
    },
    "terms": {
        "What is the sum of 8 and 5?": "13",
        "A plank is 3 metres long. Give its length in centimetres.": "300",
    },
    "trade": {
        "Ida buys a lamp for $14 and pays with a $20 bill. How much change does she get?": "6",
        f"{MENU}Ida buys 2 pretzels and a muffin. How much does she pay?": "8",
        "Ida buys a lamp for $14 and sells it for $20. What is her profit?": "6",
    },
}

UNDETERMINED = [
    "Ava buys a hat for $14 and pays with a $50 bill. How much change does her brother get?",
    "Hope buys a plant for $7 plus tax and pays with a $10 bill. How much change does she get?",
    "A shirt costs $40. Trousers are reduced by 25%. What is the sale price of the trousers?",
    "A shop takes up to 30% off. A jacket normally costs $90. What is its sale price?",
    "A train leaves at 9:15 am and a bus leaves at 10:05 am. How many minutes does the train take?",
    "Ann thinks of a number, doubles it and adds 4 to get 18. What number is Bob thinking of?",
    "A box has 60 red, blue and green beads. The ratio of red to blue is 2:3. How many are red?",
    "A bike costs $240. Al's parents pay 5/8 of the price. How much does Al's aunt pay?",
    "The ratio of oaks to elms is 2:5. There are 20 elms. How many oaks are not sick?",
    "A tank holds 60 litres. It was 2/3 full last week. How many litres are in it now?",
    "Al walks 3 km, 5 km and 7 km on three days. What is his mean time?",
    "A tower is 84 inches tall. Blocks are 4 inches tall. How many blocks would beat it?",
    f"{MENU}Ida buys a pretzel and a coffee. How much does she pay?",
]


@pytest.mark.parametrize(
    ("text", "answer"), [pair for file in ANSWERS.values() for pair in file.items()]
)
def test_a_frame_answers_with_a_proof(text, answer):
    solution = solve(text)
    assert solution.answer == Fraction(answer), solution.refusal
    assert verify(text, solution.proof.to_json())


@pytest.mark.parametrize("text", UNDETERMINED)
def test_a_story_that_a_frame_cannot_tell_whole_is_refused(text):
    assert solve(text).answer is None


def test_each_frame_has_an_example():
    frames = {path.stem for path in (RULES / "frames").glob("*.rules")}
    assert frames - {"frames"} == set(ANSWERS)


@pytest.mark.parametrize("seed", range(8))
def test_a_chance_and_its_denial_make_one(seed):
    red, green = random.Random(seed).sample(range(2, 40), 2)
    story = f"A bag holds {red} red beads and {green} green beads. One is taken at random."
    chance, denial = (
        solve(f"{story} What is the probability that it is {outcome}?").answer
        for outcome in ("red", "not red")
    )
    assert (chance, denial) == (Fraction(red, red + green), Fraction(green, red + green))


@pytest.mark.parametrize("seed", range(8))
def test_the_odd_part_needs_a_group_but_fills_none(seed):
    draw = random.Random(seed)
    size, eggs = draw.randint(3, 12), draw.randint(30, 200)
    story = f"A tray holds {size} eggs. A farm has {eggs} eggs."
    assert solve(f"{story} How many trays are needed?").answer == -(-eggs // size)
    assert solve(f"{story} How many trays can be filled?").answer == eggs // size
