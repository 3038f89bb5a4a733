"""What must be true of the solver's rules, and of what it reads in each of their examples."""

import pytest

from groundo import Workbench
from groundo.testing import Assertions

BENCH = Workbench()
BOOK = BENCH.solver.rulebook
ANSWERED = list(
    dict.fromkeys(
        form.term[1]
        for program in (BOOK.sentence, BOOK.story)
        for form in program.facts("example")
        if form.term[-1].get("answer", "none") != "none"
    )
)
COMPARING = [text for text in ANSWERED if {"fewer", "less"} & set(text.split()) and "than" in text]


def test_every_verb_that_changes_a_count_is_registered_with_the_firewall():
    Assertions(BENCH.problem("")).for_all(
        "(class-sign ?class ?sign) (!= ?sign 0) (verb-class ?verb ?class)",
        "(signed-kind any-amount ?sign ?kind) (verb-kind ?verb ?kind)",
    )


@pytest.mark.parametrize(
    "text",
    [
        *COMPARING[:3],
        "Ida has 9 pears. Tom has 2 fewer pears than Ida. How many pears does Ida have?",
        "Ida has 9 pears. Tom has 2 pears less than Ida. How many pears does Tom have?",
    ],
)
def test_no_comparison_is_read_as_a_loss(text):
    Assertions(BENCH.problem(text)).for_all(
        "(candidate ?_ compare_additive (candidate :numeral ?numeral) ())",
        "(not (member ?loss (subtract transfer)) (!= ?numeral (unknown))"
        "     (candidate ?_ ?loss (candidate :numeral ?numeral) ?_))",
    )


@pytest.mark.parametrize("text", ANSWERED[:: max(1, len(ANSWERED) // 15)])
def test_every_admitted_claim_is_grounded(text):
    admitted = BENCH.problem(text).query("(candidate ?_ ?_ ?claim ())")
    slots = [slot for answer in admitted for slot in answer["claim"][-1].values()]
    spanned = [slot for slot in slots if type(slot) is tuple and len(slot) == 4]
    assert spanned
    assert [text[start:end] for _, _, start, end in spanned] == [slot[1] for slot in spanned]
    worded = {slot[0] for slot in slots if type(slot) is tuple and type(slot[0]) is str}
    assert worded <= {"words", "antecedent", "carried", "unknown", "unspoken"}
