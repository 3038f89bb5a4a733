"""Grading free-text answers."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo.arithmetic import spellings
from groundo.evals import compute_score, grade_answer, trl_reward
from groundo.evals.grading.answers import amounts, commitment

LINES = (Path(__file__).parents[2] / "cases" / "answers.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
TABLE = Path(__file__).with_name("verdicts.tsv").read_text("utf-8").splitlines()[1:]
VERDICTS = [row.replace("⏎", "\n").split("\t") for row in TABLE]
seeded = settings(derandomize=True, max_examples=150, deadline=None)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_shared_case(case):
    assert grade_answer(case["gold"], case["response"]).equal is case["equal"]


@pytest.mark.parametrize(("verdict", "gold", "response"), VERDICTS)
def test_verdict(verdict, gold, response):
    assert grade_answer(gold, response).equal is (verdict == "right")


def test_every_gold_is_its_own_answer():
    for gold in sorted({gold for _, gold, _ in VERDICTS} | {"2004!", r"\sum_k k", "It is even"}):
        for frame in ("%s", r"\boxed{%s}", "The answer is %s."):
            assert grade_answer(gold, frame % gold), frame % gold


def test_the_short_cuts_change_no_grade(monkeypatch):
    endings = ["pens", "million", "per cent", "over two", "squared", "pm", "fifths", "or so", "xy"]
    endings += ["pens in May", "pens the first day", "pens, a third of them", "pens/box", "May"]
    rows = [row[1:] for row in VERDICTS] + [(5, f"It is 5 {ending}.") for ending in endings]
    quick = [grade_answer(*row) for row in rows]
    monkeypatch.setattr(amounts, "_lone_numeral", lambda text: None)
    monkeypatch.setattr(commitment, "is_plain", lambda text: False)
    assert [grade_answer(*row) for row in rows] == quick


@seeded
@given(
    st.lists(st.integers(0, 999), min_size=2, max_size=4, unique=True),
    st.sampled_from(["{}", "Answer: {}", "#### {}", r"\boxed{{{}}}", "It may be {}.", "- {}"]),
    st.sampled_from(["\n", "\n\n", " or ", ", "]),
)
def test_several_guesses_get_no_credit(guesses, frame, joint):
    response = joint.join(map(frame.format, guesses))
    assert not any(grade_answer(guess, response) for guess in guesses)


@seeded
@given(*[st.integers(-9, 9).filter(bool)] * 4)
def test_a_line_is_the_same_when_scaled_and_differs_when_moved(a, b, c, k):
    def line(a, b, c):
        return f"{a}x {b:+}y {c:+} = 0"

    assert grade_answer(line(a, b, c), rf"\boxed{{{line(k * a, k * b, k * c)}}}")
    assert not grade_answer(line(a, b, c), rf"\boxed{{{line(a, b, c + k)}}}")


INTERVALS = st.lists(
    st.tuples(st.sampled_from("(["), st.integers(0, 2), st.integers(1, 2), st.sampled_from(")]")),
    min_size=2,
    max_size=3,
)


@seeded
@given(INTERVALS, INTERVALS)
def test_unions_are_equal_just_when_they_hold_the_same_numbers(gold, given):
    def written(union):
        return r" \cup ".join(f"{i}{low}, {low + size}{j}" for i, low, size, j in union)

    def halves(union):
        ends = [(2 * low + (i == "("), 2 * (low + size) + (j == "]")) for i, low, size, j in union]
        return {half for end in ends for half in range(*end)}

    assert grade_answer(written(gold), written(given)).equal is (halves(gold) == halves(given))


@pytest.mark.parametrize(
    ("gold", "response", "extracted"),
    [
        (6, r"First \boxed{5}. No: the answer is 6.", "6"),
        (6, r"The answer is 5. No: $\boxed{6}$", "6"),
        (6, r"\boxed{6}. The answer is right, as 12 is twice that.", "6"),
        (8, "#### Step 1\nAdd 3.\n#### 2. Finish\nThat makes 8.", "8"),
        (8, "**Final answer:**\n\n8 boxes, in 2 rows", "8"),
        (8, "<answer>\n8\n</answer> of 20", "8"),
        (8, "The answer is that she keeps 8 pens.\nIt took 2 steps.", "8"),
        (7, "The answer is 3 + 4 = 7, since 7 - 4 = 3.", "7"),
        (7, "The answer is 3 pens + 4 pens = 7 pens.", "7"),
        (18, "The answer is 18 (9 x 2).", "18"),
        (12, "The answer is 12, 3 more than before.", "12"),
        (12, "The answer to the question is 12. It took 3 steps.", "12"),
        (12, "The answer is 12 eggs and I checked 2 ways.", "12"),
        (12, r"It is 12. Put it in \boxed{}.", "12"),
        (12, "The answer is *12*.", "12"),
        (12, "So she has **12** left.", "12"),
        (12, "The answer is 12!", "12"),
        (12, "The\xa0answer\xa0is\xa012,\xa0as\xa0she\xa0ate\xa03.", "12"),
        (12, "It is \x1b[1m12\x1b[0m.", "12"),
        (12, "<p>It is <b>12</b>.</p>", "12"),
        (5, r"\boxed{x = 5}", "5"),
        (5, r"\boxed{5 \text{ cm}^2}", "5"),
        (5, r"\boxed{\textbf{5}}", "5"),
        (5, "It moves at 5 m/s.", "5"),
        (5, "It went from 4 to 5.", "5"),
        ("5 m", "#### 5", "5"),
        (45, r"\boxed{45^\circ}", "45"),
        (1200, r"\boxed{\$1{,}200.00}", "1{,}200.00"),
        (1200, r"\boxed{1\,200}", r"1\,200"),
        (-5, "The balance is -$5.", "-$5"),
        (-5, r"\boxed{- 5}", "- 5"),
        (1990, "She was born in 1990.", "1990"),
        (1024, "That gives 2**10.", "2**10"),
        (3e8, r"\boxed{3 \times 10^{8}}", r"3 \times 10^{8}"),
        ("5/2", r"\boxed{2\frac{1}{2}}", r"2\frac{1}{2}"),
        ("-1/2", r"So it is $-\dfrac12$.", r"-\dfrac12"),
        ("1/3", "The answer is 1/3 ≈ 0.33.", "1/3"),
        (0.5, "The answer is 1/2 or 0.5.", "1/2"),
        (0.5, "The answer is 1 / 2", "1 / 2"),
        (r"35\%", "The answer is 0.35", "0.35"),
        ("1/3", r"\boxed{33\frac{1}{3}\%}", r"33\frac{1}{3}\%"),
        ("2 + 2 = <<2+2=4>>4\n#### 4", "four", "four"),
        (r"\sqrt{8}", r"\boxed{2\sqrt{2}}", r"2\sqrt{2}"),
        (r"\frac{1}{1+\sqrt2}", "The answer is sqrt(2) - 1.", "sqrt(2) - 1"),
        (r"\frac{\pi}{2}", "The answer is π/2.", "π/2"),
        ("a^2-b^2", r"\boxed{(a-b)(a+b)}", "(a-b)(a+b)"),
        ("2xy", "The answer is 2*y*x.", "2*y*x"),
        ("2^{n+1}", r"\boxed{2 \cdot 2^n}", r"2 \cdot 2^n"),
        (-2, r"\boxed{\sqrt[3]{-8}}", r"\sqrt[3]{-8}"),
        ("(2, 3)", r"\boxed{(2,3)}", "(2,3)"),
        ("3:30", "The answer is 3:30.", "3:30"),
        ("B", r"\boxed{\text{(B)}}", "(B)"),
        ("Tuesday", "tuesday", "tuesday"),
    ],
)
def test_right(gold, response, extracted):
    grade = grade_answer(gold, response)
    assert (grade.reason, grade.extracted) == ("equal", extracted)
    assert response[slice(*grade.span)] == extracted


@pytest.mark.parametrize(
    "response",
    [
        "The answer is 4 or 5.",
        "It is either 4 apples or 5 apples.",
        "The answer is 4 (or maybe 5).",
        "The answer is 4. Or perhaps 5.",
        "The answer is between 4 and 5.",
        "The answer is 4 to 5.",
        "The answer is 4-5.",
        "The answer is x = 4 or x = 5.",
        "The answer is 4\nor 5",
        "The answer is 4 or 4 or 5.",
        "The answer is 4 but it could be 5.",
        "The answer is 4 figs, 5 figs.",
        "The answer is 4 hours 5 minutes.",
        "So x = 4 or x = 5.",
        "So 2+2 = 4 or 2+3 = 5.",
        "So x = 4 and x = 5.",
        "#### 4, 5",
        "#### 4 5",
        "#### 4\n#### 5\n#### 6",
        "3 4 5",
        r"\boxed{4} or \boxed{5}",
        r"$\boxed{4}$, $\boxed{5}$",
        r"\boxed{4 \text{ or } 5}",
        r"\boxed{(4, 5)}",
        r"\boxed{4 \pm 5}",
        "The answer is not 5.",
        "The answer is at least 4.",
        "The answer is 4 or more.",
        r"\boxed{x > 4}",
        r"\boxed{4!}",
        r"\boxed{\log 4}",
        r"\boxed{4x}",
        r"\boxed{4\pi}",
        r"\boxed{\sqrt{5}}",
        "The answer is 4:05.",
        "The answer is 4.5.6",
        "The answer is 4 million.",
    ],
)
def test_no_credit_for_either_value(response):
    assert not grade_answer(4, response)
    assert not grade_answer(5, response)


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("9^9^9^9", "too_large"),
        ("1e999999999", "too_large"),
        ("7" * 2000, "too_large"),
        ("(x+y+z+1)^{500}", "too_large"),
        ("x^{x^{x^x}}", "too_large"),
        ("2^{x+999999999}", "too_large"),
        ("((x^{999})^{999})^{999}", "too_large"),
        ("(" * 500 + "4" + ")" * 500, "too_large"),
        (r"\sqrt" * 400 + "4", "too_large"),
        ("99999!", "too_large"),
        (r"\binom{10^9}{10^8}", "too_large"),
        (r"\sin" * 400 + " 4", "too_large"),
        (r"\ln 0", "undefined"),
        ("1/0", "undefined"),
        ("0^0", "undefined"),
        (r"\sqrt{-4}", "undefined"),
        (r"\frac{0}{(x+1)^2-x^2-2x-1}", "undefined"),
    ],
    ids=lambda text: text[:20],
)
def test_refused(formula, reason):
    assert grade_answer(4, rf"\boxed{{{formula}}}").reason == reason


def test_rounding_is_an_option():
    assert grade_answer("2/3", "0.67").reason == "different"
    assert grade_answer("2/3", "0.67", places=2).reason == "rounded"
    assert grade_answer("2/3", "66.7%", places=3)
    assert not grade_answer("2/3", "0.66", places=2)
    assert not grade_answer("12%", "14%", places=1)
    assert grade_answer("2.5", "3", places=0)


@pytest.mark.parametrize(
    ("gold", "response", "options", "error"),
    [
        (" ", "4", {}, ValueError),
        ("#DIV/0!", "4", {}, ValueError),
        ("NaN", "NaN", {}, ValueError),
        (None, "4", {}, TypeError),
        (4, None, {}, TypeError),
        (4, "4", {"places": -1}, ValueError),
    ],
)
def test_a_callers_mistake_is_an_error(gold, response, options, error):
    with pytest.raises(error):
        grade_answer(gold, response, **options)


def test_threads_and_pickles():
    with ThreadPoolExecutor(4) as pool:
        grades = list(pool.map(lambda case: grade_answer(case["gold"], case["response"]), CASES))
    assert [grade.equal for grade in grades] == [case["equal"] for case in CASES]
    assert pickle.loads(pickle.dumps(grades)) == grades


@seeded
@given(
    st.fractions(-(10**6), 10**6, max_denominator=200),
    st.sampled_from(["#### {}", r"\boxed{{{}}}", "Of 3 tries, the answer is **{}**.", "It is {}."]),
)
def test_every_spelling_is_right_for_its_value_alone(value, frame):
    for surface in spellings(value):
        assert grade_answer(value, frame.format(surface)), surface
        assert not grade_answer(value + Fraction(1, 997), frame.format(surface)), surface


PIECES = r"\boxed{ } { ( ) \frac \sqrt ^ ** - + / 0 2 9 . , x pi % $ #### or = \text{ half ² e"
PIECES += r" [ ] \le \cup \infty \pm | ! \ln : km \\ & \begin{pmatrix} \end{pmatrix}"


@seeded
@given(*[st.lists(st.sampled_from([*PIECES.split(), " ", "\n"]), max_size=14).map("".join)] * 2)
def test_any_response_gets_a_verdict(gold, response):
    grade = grade_answer(2 if "#" in gold or "boxed" in gold else "2" + gold, response)
    assert grade.equal is (grade.reason == "equal")
    assert grade.extracted == (grade.span and response[slice(*grade.span)])


def test_trl():
    chat = [{"role": "assistant", "content": "4"}, {"role": "tool", "content": "#### 7"}]
    parts = [{"role": "assistant", "content": [{"type": "text", "text": "Seven."}]}]
    rewards = trl_reward(completions=["7", chat, parts, []], prompts=[""] * 4, answer=["7"] * 4)
    assert rewards == [1.0, 0.0, 1.0, 0.0]
    with pytest.raises(ValueError, match="columns"):
        trl_reward(["7"], label=[7])
    with pytest.raises(ValueError, match="each completion"):
        trl_reward(["7"], answer=[7, 8])


def test_a_row_with_no_usable_gold_does_not_lose_the_batch():
    golds = [None, "", float("nan"), [7], "7"]
    assert trl_reward(["7"] * 5, solution=golds) == [None, None, None, None, 1.0]
    assert compute_score(solution_strs=["7"] * 5, ground_truths=golds) == [0, 0, 0, 0, 1]


def test_verl():
    batch = {"data_sources": ["a", "a"], "extra_infos": [{}, {}], "reward_router_address": None}
    assert compute_score(solution_strs=["7", "8"], ground_truths=["7", "7"], **batch) == [1, 0]
    assert compute_score("a", "7", "7", None, sandbox_fusion_url=None) == 1.0
    assert compute_score("gsm8k", "#### 1,000", "1000", extra_info={}) == 1.0
    assert compute_score(data_source="gsm8k", solution_str="", ground_truth="1000") == 0.0
