"""Variants: their answers, their English and their repeatability."""

import json
import os
import pickle
import re
import subprocess
import sys
from fractions import Fraction

import pytest

from groundo import solve, vary, verify
from groundo.arithmetic import extract_numbers
from groundo.solver import UnsolvedProblem
from groundo.solver.variants import varying
from groundo.solver.variants.passage import listed

PEARS = "Ida had 9 pears. She ate 2 pears. How many pears does she have left?"


def numbers(text):
    return [number.canonical for number in extract_numbers(text)]


def texts(problem, count=8, **options):
    variants = vary(problem, count=count, seed=1, **options)
    assert len(variants) == count
    return [variant.text for variant in variants]


@pytest.mark.parametrize(
    ("problem", "formula"),
    [
        (PEARS, lambda a, b: a - b),
        ("Ben split 24 figs equally among 4 bowls. How many figs are in each bowl?", Fraction),
        (
            "A van holds 8 people. 30 people need a ride. How many vans are needed?",
            lambda size, people: -(-people // size),
        ),
        (
            "Ana and Bo have 50 cards in total. Ana has 12 more cards than Bo. "
            "How many cards does Bo have?",
            lambda total, gap: (total - gap) / 2,
        ),
    ],
)
def test_each_variant_is_new_whole_positive_and_proved(problem, formula):
    variants = vary(problem, count=4, seed=3)
    assert len({problem, *(variant.text for variant in variants)}) == 5
    for variant in variants:
        assert numbers(variant.text) != numbers(problem)
        assert variant.answer == formula(*numbers(variant.text)) > 0
        assert variant.answer.denominator == 1
        assert verify(variant.text, variant.to_json()["proof"])


@pytest.mark.parametrize(
    ("problem", "pattern"),
    [
        (
            "Al had $12.50. He spent $4.75. How much money does he have left?",
            r"(\$\d+\.\d\d\b.*){2}",
        ),
        ("Twelve figs are in a bowl. Al eats five figs. How many figs are left?", r"^[A-Z]\D+$"),
        ("Al has 4,200 nails. He used 5 nails. How many nails does he have?", r" \d,\d00 "),
        ("Al has 3 dozen eggs. He ate 5 eggs. How many eggs does he have?", r" [2-9] dozen "),
        ("Al has 80 hats. 25% of the hats are red. How many hats are red?", r" [1-5][05]% "),
        ("Al has 7 hats. Bo has twice as many as Al. How many hats does Bo have?", " twice "),
        ("A spider has 8 legs. How many legs do 5 spiders have?", " 8 legs"),
    ],
)
def test_numbers_keep_their_style(problem, pattern):
    assert [text for text in texts(problem, 5) if not re.search(pattern, text)] == []


def test_a_day_keeps_within_its_hours():
    made = texts("A pump runs 20 hours each day. How many hours does it run in 3 days?")
    assert all(numbers(text)[0] < 24 for text in made)


def test_no_more_is_lost_than_there_was():
    problem = (
        "Al has 7 roses and 6 tulips. He sells 2 roses and 5 tulips. "
        "How many flowers does he have left?"
    )
    assert all(c <= a and d <= b for a, b, c, d in map(numbers, texts(problem)))


def test_different_numbers_stay_different():
    made = texts("Al has 3 pens. Bo has 4 pens. How many pens do they have in all?", 15)
    assert all(a != b for a, b in map(numbers, made))


def test_a_number_that_must_be_a_square_need_not_stay_round():
    problem = "A square rug has an area of 100 square feet. What is its perimeter?"
    (variant,) = vary(problem)
    assert numbers(variant.text) == [(variant.answer / 4) ** 2] != [100]


def test_a_sum_with_an_unused_number_is_kept():
    problem = "Al has 4 pens. Bo has 5 pens. Cy has 9 pens. How many pens do Al and Cy have?"
    assert all(a + b == c and b == 5 for a, b, c in map(numbers, texts(problem, 4)))


@pytest.mark.parametrize(
    ("problem", "one", "many"),
    [
        ("Al has 5 loaves. He buys 2 loaves. How many loaves does he have?", "1 loaf.", "loaves."),
        ("Al has 5 pears. He buys 1 pear. How many pears does he have?", None, "pears."),
        (
            "There are 2 geese in a pen. Al puts 6 geese in a pen. How many geese are there?",
            "There is 1 goose ",
            "There are",
        ),
        (
            "Al has 9 birds. 2 birds fly away. How many birds does Al have?",
            "1 bird flies away",
            "birds fly away",
        ),
    ],
)
def test_nouns_and_verbs_agree_with_their_numbers(problem, one, many):
    made = texts(problem, 20)
    assert one is None or any(one in text for text in made)
    assert any(many in text for text in made)
    wrong = (
        r"\b1 (loaves|pears|geese|birds)|\b([2-9]|\d\d) (loaf|pear|goose|bird)\b|are 1 |is [2-9]"
    )
    assert [text for text in made if re.search(wrong, text)] == []


def test_a_number_that_is_referred_back_to_stays_plural():
    made = texts("Al had 3 pears. He ate 2 of them. How many pears does he have?", 12)
    assert all(1 not in numbers(text) for text in made)


def test_a_name_suits_its_pronoun():
    assert all(text.split()[0] in listed("she") for text in texts(PEARS))
    assert all(
        text.split()[0] in listed("he")
        for text in texts(PEARS.replace("She", "He").replace("she", "he"))
    )
    unknown = "Tom has 4 kites. His aunt has 2 kites. How many kites does Tom have?"
    assert all(text.split()[0] not in listed("she") for text in texts(unknown, 4))


def test_people_stay_distinct_and_other_names_stay():
    problem = (
        "On Monday Mrs. Lund sold 8 maps in Paris. Ravi sold 3 maps. "
        "How many more maps did Mrs. Lund sell than Ravi?"
    )
    for text in texts(problem, 4):
        shape = r"On Monday Mrs\. (\w+) sold .* in Paris\. (\w+) sold .* Mrs\. \1 sell than \2\?"
        surname, name = re.fullmatch(shape, text).groups()
        assert surname in listed("surname") and name in listed("either")


def test_a_distractor_adds_one_unused_number():
    for variant in vary(PEARS, count=6, seed=2, distract=True):
        quotes = variant.proof.judgement.quotes.items()
        used = [quote.numeral.value for form, quote in quotes if form.kind == "given"]
        assert len(numbers(variant.text)) == 3
        assert variant.answer == used[0] - used[1]
        assert variant.text.endswith("have left?")


def test_a_distractor_counts_nothing_that_the_question_might():
    problem = "Al has 4 pens. He buys 3 hats. How many things does he have?"
    assert all(len(numbers(t)) == 2 and t.count(".") == 3 for t in texts(problem, 3, distract=True))


@pytest.mark.parametrize("distract", [False, True])
@pytest.mark.parametrize(
    "problem", [PEARS, "Asha bought 6 melons. Each melon costs $3. How much did she spend?"]
)
def test_an_unanswerable_variant_is_its_twin_less_one_number(problem, distract):
    variants = vary(problem, count=4, seed=2, distract=distract, unanswerable=True)
    assert len(variants) == 4
    for variant in variants:
        assert (variant.answer, variant.proof, solve(variant.text).answer) == (None, None, None)
        before, after = re.split("some money|some", variant.text)
        assert re.fullmatch(rf"{re.escape(before)}\$?\d+{re.escape(after)}", variant.twin.text)
        assert verify(variant.twin.text, variant.twin.proof)


def test_a_variant_on_which_the_solver_and_the_equations_differ_is_dropped(monkeypatch):
    monkeypatch.setattr(varying.Model, "answer", lambda self, values: Fraction(1000))
    assert vary(PEARS, count=1) == ()


def test_the_seed_alone_decides():
    variants = vary(PEARS, count=4, seed=5, distract=True)
    assert vary(PEARS, count=2, seed=5, distract=True) == variants[:2]
    assert vary(PEARS, count=4, seed=6, distract=True) != variants
    assert pickle.loads(pickle.dumps(variants)) == variants
    command = [sys.executable, "-m", "groundo", "vary", PEARS, "-n4", "--seed=5", "--distract"]
    printed = subprocess.check_output(
        [*command, "--json"], env=os.environ | {"PYTHONHASHSEED": "9"}
    )
    assert [json.loads(row)["text"] for row in printed.splitlines()] == [v.text for v in variants]


def test_a_problem_with_few_variants_gives_those_it_has():
    problem = "A spider has 8 legs. How many legs do two spiders have?"
    assert 1 <= len(vary(problem, count=50)) < 10


def test_bad_arguments_are_named():
    with pytest.raises(UnsolvedProblem, match="no_question") as caught:
        vary("Ida has 9 pears.")
    assert pickle.loads(pickle.dumps(caught.value)).refusal.reason == "no_question"
    with pytest.raises(ValueError, match="count"):
        vary(PEARS, count=-1)
    with pytest.raises(ValueError, match="seed"):
        vary(PEARS, seed=1.5)
    assert vary(PEARS, count=0) == ()


def test_the_command_writes_rows_that_verify(cli, tmp_path):
    source, made, page = tmp_path / "in.jsonl", tmp_path / "out.jsonl", tmp_path / "out.html"
    rows = [{"id": "pears", "text": PEARS}, {"id": "idle", "text": "Ida has 9 pears."}]
    source.write_text("".join(json.dumps(row) + "\n" for row in rows))
    status, _, err = cli("vary", "--input", source, "-n", 2, "-o", made, "--html", page)
    assert status == 0 and "line 2" in err and "no_question" in err
    written = [json.loads(line) for line in made.read_text().splitlines()]
    assert [(row["id"], row["source"]) for row in written] == [
        ("pears-1", "pears"),
        ("pears-2", "pears"),
    ]
    assert written[1]["text"] in page.read_text(encoding="utf-8")
    assert cli("verify", made).out.startswith("2 verified, 0 rejected")


def test_the_command_s_exit_status(cli):
    assert cli("vary", "Ida has 9 pears.").status == 1
    assert cli("vary").status == 2
    assert cli("vary", PEARS, "--count", 0).status == 2
