"""Refusals: their reasons, the order of those, and the trace."""

import json
import pickle
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo import Limits, Solver, solve
from groundo.solver import Solution

PEARS = "Ida had 9 pears. She ate 2 pears. How many pears does she have left?"
TWO = "Ann has 5 figs. Bea has 3 figs. She ate 2 figs."
ASK = "How many figs does Bea have?"


@pytest.mark.parametrize("text", ["", " \n\t", "...", "Ida had 9 pears. She ate 2 pears."])
def test_a_text_that_asks_nothing(text):
    assert solve(text).refusal.reason == "no_question"


@pytest.mark.parametrize(
    "text",
    [
        "Ida hat 9 Birnen. Sie isst 2. Wie viele Birnen hat sie noch?",
        "Ida tiene 9 peras y come 2. ¿Cuántas peras le quedan?",
        "小明有9个梨，吃了2个，还剩几个？",
        "?",
        "9 - 2 = ?\x00\ud800",
    ],
    ids=range(5),
)
def test_a_text_that_is_not_english(text):
    solution = solve(text)
    assert solution.answer is None and solution.refusal.message


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.sampled_from([*PEARS.split(), "$", "of", "each", "than", "1/0", ","]), max_size=14)
)
def test_any_row_of_words_gets_a_proof_or_a_refusal_within_the_text(words):
    text = " ".join(words)
    solution = solve(text)
    assert (solution.proof is None) != (solution.refusal is None)
    assert all(0 <= e.span[0] <= e.span[1] <= len(text) for e in solution.trace if e.span)


def test_what_is_not_text_is_an_error():
    with pytest.raises(TypeError, match="bytes"):
        solve(PEARS.encode())


@pytest.mark.parametrize(
    ("limit", "text"),
    [
        ({"characters": 20}, PEARS),
        ({"tokens": 4}, PEARS),
        ({"steps": 10}, PEARS),
        ({"readings": 1}, f"{TWO} {ASK}"),
    ],
)
def test_each_limit_refuses_and_says_which(limit, text):
    refusal = Solver(limits=Limits(**limit)).solve(text).refusal
    ((name, size),) = limit.items()
    assert refusal.reason == "limit" and f"{size} {name}" in refusal.message


@pytest.mark.parametrize("number", ["9" * 1001, "9" * 5000, "1" + ",000" * 400], ids=len)
def test_a_huge_number_is_past_a_limit(number):
    assert solve(PEARS.replace("9", number)).refusal.reason == "limit"


def test_the_longest_numbers_are_answered_until_their_product_is_past_a_limit():
    big = 10**1000 - 1
    assert solve(PEARS.replace("9", str(big))).answer == big - 2
    kinds = ["ship", "crate", "box", "bag", "jar", "bean"]
    rates = [f"Each {outer} holds {big} {inner}s." for outer, inner in pairwise(kinds)]
    text = f"There are {big} ships. {' '.join(rates)} How many beans are there?"
    assert solve(text.replace("boxs", "boxes")).refusal.reason == "limit"


@pytest.mark.parametrize("size", [0, -1, 1.5, True])
def test_a_limit_is_a_positive_whole_number(size):
    with pytest.raises(ValueError, match="steps"):
        Limits(steps=size)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"{TWO} " * 500, "limit"),
        (f"{TWO} Bea zorped 1 fig.", "no_question"),
        (f"Bea has some figs. Bea zorped 2 figs. {ASK}", "verb_class_unknown"),
        (
            f"Bea has 9 figs. Bea zorped 2 figs. Bea ate at least 3 figs. {ASK}",
            "verb_class_unknown",
        ),
        (f"{TWO} Bea ate at least 2 figs. {ASK}", "no_antecedent_ambiguous"),
        (f"{TWO} Bea zorped 1 fig. {ASK}", "no_antecedent_ambiguous"),
    ],
    ids=range(6),
)
def test_the_weightiest_reason_is_given(text, reason):
    assert solve(text).refusal.reason == reason


def test_a_pronoun_with_one_antecedent_is_admitted():
    first = next(event for event in solve(PEARS).trace if event.layer == "lookback")
    assert (first.outcome, PEARS[slice(*first.span)]) == ("admitted", "She")
    assert first.details["antecedent"] == "Ida"


@pytest.mark.parametrize("names", [("Ann", "Bea"), ("Tom", "Bea"), ("Ann", "Tom")])
def test_neither_recency_nor_a_name_s_gender_settles_a_pronoun(names):
    text = f"{TWO} {ASK}".replace("Ann", names[0]).replace("Bea", names[1])
    solution = solve(text)
    assert solution.refusal.reason == "no_antecedent_ambiguous"
    assert text[slice(*solution.refusal.span)] == "She"
    assert ("lookback", "no_antecedent_ambiguous") in [(e.layer, e.outcome) for e in solution.trace]
    assert {e.details["answer"] for e in solution.trace if e.outcome == "reading"} == {"1", "3"}


def test_antecedents_that_agree_give_an_answer():
    assert solve(f"{TWO} How many figs do Ann and Bea have in all?").answer == 6


def test_an_impossible_detail_that_the_answer_does_not_use_is_no_refusal():
    solution = solve("Bea has 3 figs and 4 limes. She sold 9 limes. How many figs does Bea have?")
    assert solution.answer == 3


def test_a_refusal_shows_what_was_understood_and_survives_storage():
    solution = solve("Tao has 9 cups. He broke some cups. How many cups does Tao have now?")
    assert any(e.outcome == "understood" and "9" in e.message for e in solution.trace)
    assert Solution.from_json(json.loads(json.dumps(solution.to_json()))) == solution
    assert pickle.loads(pickle.dumps(solution)) == solution


def test_a_price_for_each_metre_is_not_for_two_sides_of_a_figure():
    text = (
        "A portrait is 2 metres wide and 1 metre high. It costs $3 per metre to put a frame"
        " around the portrait. How much will the frame cost?"
    )
    assert solve(text).answer in (18, None)
