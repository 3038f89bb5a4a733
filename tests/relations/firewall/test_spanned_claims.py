"""Claims as the solver makes them: each slot with its span and its way of grounding."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kanren import run, var

from groundo.relations import admissibleo, built_in_firewall
from groundo.relations.terms import Features

TEXT = (
    "Ines has three quarters. She gave away 2.5 maps to Omar. Omar tripled his maps. "
    "Some were lost. Omar is 4 years older than Ines."
)
firewall = built_in_firewall()


def at(words, after="", way="words"):
    start = TEXT.index(words, TEXT.index(after))
    return way, words, start, start + len(words)


def sentence(first):
    start = TEXT.index(first)
    return start, TEXT.index(".", start + 16 * (first == "She")) + 1


def claim(base, **changes):
    slots = {key: value for key, value in (base | changes).items() if value is not None}
    return "candidate", Features(slots, source=TEXT)


STATE = {
    "within": sentence("Ines"), "kind": "state", "verb": at("has"), "actor": at("Ines"),
    "value": 3, "numeral": at("three"), "unit": at("quarters"),
}  # fmt: skip
GIFT = {
    "within": sentence("She"), "kind": "transfer", "verb": at("gave"), "particle": at("away"),
    "actor": at("Ines", way="antecedent"), "value": Fraction(5, 2), "numeral": at("2.5"),
    "unit": at("maps"), "target": at("Omar"),
}  # fmt: skip
TRIPLING = {
    "within": sentence("Omar tripled"), "kind": "multiply", "verb": at("tripled"), "value": 3,
    "actor": at("Omar", "Omar tripled"), "numeral": at("tripled", way="carried"),
    "unit": at("maps", "his"),
}  # fmt: skip
LOSS = {
    "within": sentence("Some"), "kind": "subtract", "verb": at("lost"), "actor": ("unspoken",),
    "numeral": ("unknown",), "unit": at("maps", way="antecedent"),
}  # fmt: skip
AGE = {
    "within": sentence("Omar is"), "kind": "compare_additive", "verb": at("older"), "value": 4,
    "actor": at("Omar", "Omar is"), "numeral": at("4"), "reference": at("Ines", "than"),
    "direction": "more",
}  # fmt: skip
CLAIMS = [STATE, GIFT, TRIPLING, LOSS, AGE]


@pytest.mark.parametrize(
    ("base", "changes", "checks"),
    [
        *[(base, {}, ()) for base in CLAIMS],
        (STATE, {"numeral": at("three quarters"), "value": Fraction(3, 4)}, ()),
        (STATE, {"verb": ("unspoken",)}, ()),
        (STATE, {"value": 3.0}, ("value",)),
        (STATE, {"value": None}, ("value",)),
        (STATE, {"numeral": ("unspoken",), "value": None}, ("value",)),
        (STATE, {"unit": at("quarter")}, ("unit",)),
        (STATE, {"unit": at("maps")}, ("unit",)),
        (STATE, {"unit": at("three", way="carried")}, ("unit",)),
        (STATE, {"unit": None}, ("unit",)),
        (STATE, {"target": at("Ines")}, ("target",)),
        (STATE, {"kind": "steal"}, ("kind",)),
        (STATE, {"colour": "red"}, ("shape",)),
        (STATE, {"within": (5, 9999)}, ("shape",)),
        (GIFT, {"numeral": at("2"), "value": 2}, ("value",)),
        (GIFT, {"target": None}, ("target",)),
        (GIFT, {"particle": at("to")}, ("verb_kind",)),
        (GIFT, {"actor": at("Omar"), "target": ("unspoken",)}, ("order",)),
        (GIFT, {"actor": ("unspoken",), "target": at("She")}, ("order",)),
        (TRIPLING, {"value": 2}, ("value",)),
        (TRIPLING, {"numeral": at("tripled")}, ("value",)),
        (LOSS, {"value": 1}, ("value",)),
        (LOSS, {"verb": ("unspoken",)}, ("verb",)),
        (AGE, {"direction": "fewer"}, ("direction",)),
        (AGE, {"actor": AGE["reference"], "reference": AGE["actor"]}, ("order",)),
    ],
)
def test_violations(base, changes, checks):
    assert firewall.violations(claim(base, **changes)) == checks
    assert firewall.admits(claim(base, **changes)) is (not checks)


def test_spans_and_words_are_enumerated():
    start, end, words = var(), var(), var()
    maps = claim(LOSS, unit=("antecedent", "maps", start, end))
    assert run(0, start, admissibleo(maps)) == (at("maps")[2], at("maps", "his")[2])
    numerals = claim(STATE, numeral=("words", words, start, end), value=var())
    assert run(0, words, admissibleo(numerals)) == ("three quarters", "three")


KEYS = sorted({key for base in CLAIMS for key in base} - {"kind"})
VALUES = st.one_of(
    st.sampled_from([value for base in CLAIMS for value in base.values()]),
    st.integers(-2, 200),
    st.tuples(st.just("words"), st.just("maps"), st.integers(-9, 200), st.integers(-9, 200)),
    st.sampled_from([None, (), ("words",), ("words", 1, 2, 3), True, (1, 2, 3)]),
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.sampled_from(CLAIMS), st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2))
def test_a_claim_is_admissible_exactly_if_it_has_no_violation(base, changes):
    altered = claim(base, **changes)
    assert firewall.admits(altered) is (not firewall.violations(altered))
