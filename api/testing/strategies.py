"""Hypothesis strategies for terms, scalars and candidates. They need `hypothesis` installed."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from string import ascii_lowercase

from hypothesis import strategies as st

from groundo.arithmetic import spell_number, spellings
from groundo.relations import (
    CandidateOperation,
    Comparison,
    Features,
    Operation,
    Quantity,
    Rate,
    Var,
)
from groundo.relations.terms import Term, cons, exact

_NAMES = ("Ines", "Omar", "Priya", "Tomas", "Wen")
_UNITS = ("maps", "kites", "plums", "shells", "tokens")
_VERBS = {
    "add": ("buys", "found", "collects", "received"),
    "subtract": ("loses", "sold", "discards", "used"),
    "transfer": ("gives", "sent", "hands", "mailed"),
}


def numbers() -> st.SearchStrategy[int | Fraction]:
    """Exact numbers, as terms hold them."""
    return st.integers() | st.fractions(max_denominator=100).map(exact)


def variables() -> st.SearchStrategy[Var]:
    """Logic variables, from so few names that they recur."""
    return st.sampled_from([Var(name) for name in "xyz"])


def terms(*, ground: bool = False, features: bool = True) -> st.SearchStrategy[Term]:
    """Symbols, numbers and lists; with variables and open lists, unless `ground`."""
    atoms = st.sampled_from("abc") | st.text(max_size=8) | numbers()
    keys = st.text(ascii_lowercase[:4], min_size=1, max_size=2)

    def compounds(inner: st.SearchStrategy[Term]) -> st.SearchStrategy[Term]:
        lists: st.SearchStrategy[Term] = st.lists(inner, max_size=4).map(tuple)
        if features:
            marked = st.dictionaries(keys, inner, min_size=1, max_size=2).map(Features)
            lists |= st.builds(lambda items, pairs: (*items, pairs), lists, marked)
        return lists if ground else lists | st.builds(cons, inner, variables())

    return st.recursive(atoms if ground else atoms | variables(), compounds, max_leaves=10)


@st.composite
def scalars(draw: st.DrawFn) -> tuple[str, Fraction]:
    """A way to write a number, in digits or in words, and its value."""
    value = draw(st.integers(0, 10**6).map(Fraction) | st.fractions(0, 20, max_denominator=12))
    return draw(st.sampled_from(tuple(spellings(value)))), value


@st.composite
def candidates(draw: st.DrawFn) -> CandidateOperation:
    """An admissible candidate: an operation, with a sentence that says just that."""
    actor, other = draw(st.lists(st.sampled_from(_NAMES), min_size=2, max_size=2, unique=True))
    unit, value = draw(st.sampled_from(_UNITS)), Fraction(draw(st.integers(2, 999)))
    numeral = draw(st.sampled_from([str(value), spell_number(value)]))
    kind = draw(
        st.sampled_from([*_VERBS, "compare_additive", "compare_multiplicative", "apply_rate"])
    )
    amount = Quantity(value, unit)
    operand: Quantity | Comparison | Rate = amount
    target = other if kind == "transfer" else None
    if kind in _VERBS:
        verb = draw(st.sampled_from(_VERBS[kind]))
        said = f"{verb} {numeral} {unit}" + (f" to {target}" if target else "")
    elif kind == "compare_additive":
        verb = draw(st.sampled_from(["more", "fewer"]))
        operand = Comparison(other, amount, None, verb)
        said = f"has {numeral} {verb} {unit} than {other}"
    elif kind == "compare_multiplicative":
        verb, operand = "times", Comparison(other, None, value, "times")
        said = f"has {numeral} times as many {unit} as {other}"
    else:
        verb, operand = draw(st.sampled_from(["per", "each"])), Rate(value, unit, "week")
        said = f"packs {numeral} {unit} {verb} week"
    reference = other if isinstance(operand, Comparison) else None
    operation = Operation(actor, kind, operand, target)
    return CandidateOperation(
        operation, f"{actor} {said}.", verb, numeral, unit, actor, target, reference
    )


@st.composite
def faulty_candidates(draw: st.DrawFn) -> tuple[CandidateOperation, str]:
    """A candidate with one slot that its sentence does not support, and the check that it fails."""
    good = draw(candidates())
    operand = good.op.operand
    if not isinstance(operand, Comparison):
        operand = replace(operand, value=operand.value + 1)
    elif operand.delta:
        operand = replace(operand, delta=replace(operand.delta, value=operand.delta.value + 1))
    elif operand.factor:
        operand = replace(operand, factor=operand.factor + 1)
    faults = {
        "value": replace(good, op=replace(good.op, operand=operand)),
        "actor": replace(good, op=replace(good.op, actor="Zed"), matched_actor_token="Zed"),
        "unit": replace(good, matched_unit_token="anvils"),
        "verb": replace(good, matched_verb="acquires"),
    }
    check = draw(st.sampled_from(list(faults)))
    return faults[check], check
