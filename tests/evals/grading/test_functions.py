"""Grading the name of a function."""

import json
import math
import pickle
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo.evals import FunctionGrader

LINES = (Path(__file__).parents[2] / "cases" / "functions.jsonl").read_text("utf-8").splitlines()

PYTHON = """
    @traced(level())
    async def ship(self, order, notify, when=today()):
        from post import stamp
        def label():
            return barcode()
        rate = self.rates.lookup
        ranked = sorted(order.items, key=lambda item: weigh(item))
        await self.reserve(label(), rate(), stamp(), Parcel(ranked))
        notify(f"{describe(order)} pack()")
        return super().log(filter(None, ranked))
"""
SOLIDITY = """
function ship(function(uint) external hook, uint id) external guarded(_owner()) {
    uint due = order.fee + _fee(id) * Maths.half(id);
    if (!_open(id) && DOMAIN_SEPARATOR() != 0) revert Closed(id);
    require(due > 0, Unpaid());
    emit Shipped(_weight(id));
    super.log(Order({id: id}), IERC20(token).balanceOf(address(this)), new Crate(id));
    hook(uint8(id));  /* _audit(id) */
    assembly { let size := extcodesize(id) }
}
"""


def credited(code, **target):
    grader = FunctionGrader({"name": "ship", "code": code, **target}, "", 10)
    words = set("".join(c if c.isalnum() or c == "_" else " " for c in code).split())
    return {word for word in words if grader.grade(word, 0, 0) == 0.5}


@pytest.mark.parametrize("case", [json.loads(line) for line in LINES], ids=lambda c: c["id"])
def test_shared_case(case):
    grader = FunctionGrader(case["target"], "a property", case["max_steps"])
    grade = grader.grade(case["submitted"], case["steps"], case["cost"])
    assert grade == pytest.approx(case["grade"])


def test_only_real_internal_calls_earn_credit():
    assert credited(PYTHON) == {"label", "weigh", "reserve", "describe", "log"}
    assert credited(SOLIDITY) == {"_fee", "_open", "DOMAIN_SEPARATOR", "_weight", "log"}


def test_a_list_of_functions_decides():
    assert credited(PYTHON, functions=["weigh", "filter", "pack"]) == {"weigh", "filter"}
    assert credited(SOLIDITY, functions=[{"name": "_fee"}, {"name": "Shipped"}]) == {"_fee"}
    assert credited(SOLIDITY, functions=[]) == set()


def test_the_target_is_found_among_other_functions():
    assert credited("def pack(): tape()\ndef ship(): pack()") == {"pack"}
    contract = (
        "contract A { function pack() public { tape(); } function ship() public { pack(); } }"
    )
    assert credited(contract) == {"pack"}
    grader = FunctionGrader({"name": "constructor", "code": "constructor() { _mint(1); }"}, "", 1)
    assert grader.grade("_mint", 0, 0) == 0.5


@pytest.mark.parametrize(
    ("target", "note"),
    [
        ({}, "is missing"),
        ({"code": "def ship(: pack()"}, "does not parse"),
        ({"code": "function ship() { pack("}, "does not parse"),
        ({"code": "def ship(): pack()\0"}, "does not parse"),
        ({"code": "def ship(): pack()", "language": "Solidity"}, "does not parse"),
    ],
)
def test_no_partial_credit_without_code(target, note):
    grader = FunctionGrader({"name": "ship", **target}, "", 10)
    assert grader.grade("ship", 0, 0) == 0.999
    assert grader.grade("pack", 0, 0) == 0.001
    assert note in grader.grade("pack", 0, 0).explain()


GRADER = FunctionGrader({"name": "ship", "code": PYTHON}, {"rule": "no parcel is lost"}, 20)
EFFORT = st.one_of(st.floats(min_value=0), st.integers(0, 40), st.just(10**400))


@settings(derandomize=True, deadline=None)
@given(EFFORT, EFFORT, EFFORT, st.sampled_from(["ship", "weigh", "other", None]))
def test_more_effort_never_raises_a_grade(first, second, other, name):
    less, more = sorted([first, second])
    assert 0.001 <= GRADER.grade(name, more, other) <= GRADER.grade(name, less, other) <= 0.999
    assert GRADER.grade(name, other, more) <= GRADER.grade(name, other, less)


@pytest.mark.parametrize("bad", [-1, math.nan, -math.inf, "3", None])
def test_bad_effort(bad):
    for effort in [(bad, 1), (0, bad)]:
        with pytest.raises(ValueError, match="must"):
            GRADER.grade("ship", *effort)


@pytest.mark.parametrize("max_steps", [0, 0.5, -3, math.nan, math.inf])
def test_bad_max_steps(max_steps):
    with pytest.raises(ValueError, match="max_steps"):
        FunctionGrader({"name": "ship"}, "", max_steps)


def test_only_the_canonical_answer_holds_the_answer():
    assert GRADER.get_canonical_answer() == {
        "target_function": {"name": "ship", "code": PYTHON},
        "property_specification": '{"rule": "no parcel is lost"}',
    }
    for name in ("ship", "weigh", "other"):
        grade = GRADER.grade(name, 1, 1)
        shown = f"{GRADER!r} {grade!r} {grade.explain()} {grade.to_json()} {pickle.dumps(grade)}"
        assert "ship" not in shown
        assert "weigh" not in shown


def test_graders_and_grades_pickle():
    grade = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(GRADER)).grade("weigh", 10, 1)))
    assert (grade, grade.match, grade.base) == (pytest.approx(0.05), "subfunction", 0.5)
    with pytest.raises(AttributeError):
        grade.base = 1


def test_solidity_without_its_extra_is_an_error_and_not_a_low_grade(monkeypatch):
    monkeypatch.setitem(sys.modules, "groundo.evals.grading.functions.solidity_calls", None)
    with pytest.raises(ValueError, match=r"groundo\[solidity\]"):
        FunctionGrader({"name": "f", "code": "function f() public { g(); }"}, "", 9)
    assert (
        "does not parse"
        in FunctionGrader({"name": "f", "code": "def f("}, "", 9).grade("g", 0, 0).note
    )
