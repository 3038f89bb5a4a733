"""The second set of laws: what it answers alone, what it must second, and when it stands aside."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo import Solver, solve, verify
from groundo.relations import Program
from groundo.relations.sexp import read_file
from groundo.relations.terms import split
from groundo.solver.rulebook import RULES

EXAMPLES = [
    pytest.param(items[1], features["answer"], id=f"{path.stem}:{number}")
    for path in sorted(RULES.glob("ledger/*.rules"))
    for number, (items, features) in enumerate(
        split(form.term) for form in read_file(path) if form.term[0] == "example"
    )
]
PARAPHRASED = (
    "There were {} tulips in the jug. Mae cut some tulips from her garden."
    " There are now {} tulips in the jug. How many tulips did she cut?"
)
FOUR_NUMERALS = "Al has 3 red, 4 blue, 5 green and 6 black pens. How many pens does Al have?"


def solver_with(**programs):
    solver = Solver()
    solver.rulebook = replace(solver.rulebook, **programs)
    return solver


@pytest.fixture(scope="module")
def alone():
    laws = Solver().rulebook.ledger.extend("(dynamic needs-second 1)")
    return solver_with(story=laws, ledger=None)


@pytest.mark.parametrize(("text", "answer"), EXAMPLES)
def test_the_ledger_alone_gives_the_answer_of_each_of_its_examples(alone, text, answer):
    assert alone.solve(text).answer == (None if answer == "none" else Fraction(answer))


def test_its_proof_names_what_it_takes_for_granted():
    text = PARAPHRASED.format(6, 15)
    proof = solve(text).proof
    assert verify(text, proof.to_json())
    assert solver_with(ledger=None).solve(text).answer is None


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(2, 900), st.integers(1, 900))
def test_the_one_uncounted_event_is_the_whole_change(start, change):
    assert solve(PARAPHRASED.format(start, start + change)).answer == change


def test_an_answer_that_the_ledger_does_not_second_is_refused():
    objecting = Solver().rulebook.ledger.extend("(<- (objection ?q test) (question ?q))")
    assert solve(FOUR_NUMERALS).answer == 18
    refused = solver_with(ledger=objecting).solve(FOUR_NUMERALS)
    assert refused.refusal.reason == "unread"
    assert "second set of laws" in refused.refusal.message


def test_it_does_not_bypass_a_guard_that_a_user_adds_to_the_laws():
    guard = Program("(<- (unaccounted ?a) (the ?a kind tulip) (akin ?a ?_))")
    assert solve(PARAPHRASED.format(6, 15), rules=guard).answer is None
    assert solve(FOUR_NUMERALS, rules=guard).answer == 18


def test_a_user_s_verb_reaches_it():
    text = "Jo had 14 riddles. She zorked 9 of them. How many riddles are left?"
    assert solve(text, rules=Program("(verbs activity (zork))")).answer == 5


def test_a_user_s_relation_may_share_a_name_with_one_of_its_own():
    own = Program("(<- (column ?a ?b) (= ?a ?b)) (<- (line ?a) (= ?a 1))")
    assert solve(FOUR_NUMERALS, rules=own).answer == 18


def test_a_short_problem_may_be_read_from_fragments():
    text = "Bo has 60 caps stored in tins. If the are 6 tins, how many caps must go in each tin?"
    assert solve(text).answer == 10
