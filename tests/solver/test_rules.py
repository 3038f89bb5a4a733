"""The examples in the solver's rule files, and the rule files themselves."""

from fractions import Fraction

import pytest

from groundo import Solver, verify
from groundo.relations.sexp import read_file
from groundo.relations.terms import split
from groundo.solver.rulebook import RULES

FAMILIES = sorted(RULES.glob("*/*.rules"))
EXAMPLES = [
    pytest.param(items[1], features["answer"], id=f"{path.parent.name}/{path.stem}:{number}")
    for path in FAMILIES
    for number, (items, features) in enumerate(
        split(form.term) for form in read_file(path) if form.term[0] == "example"
    )
]


@pytest.mark.parametrize(("text", "answer"), EXAMPLES)
def test_example(text, answer):
    solution = Solver().solve(text)
    if answer == "none":
        assert solution.answer is None
    elif solution.trace and solution.trace[-1].layer == "kernel":
        assert solution.answer is None and solution.story
    else:
        assert solution.answer == Fraction(answer), solution.refusal
        assert verify(text, solution.proof.to_json())


def test_no_rule_calls_an_undefined_relation_or_names_a_variable_once():
    rulebook = Solver().rulebook
    assert [str(fault) for fault in rulebook.sentence.check() + rulebook.story.check()] == []
    assert [str(fault) for fault in rulebook.formulas.check() + rulebook.ledger.check()] == []
