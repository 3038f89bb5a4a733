"""Numbers and hazards as relations."""

from fractions import Fraction

import pytest
from kanren import run, var

from groundo.arithmetic.reading.cues import CUE_FILE, CUES
from groundo.relations import InstantiationError, hazardo, scalaro
from groundo.relations.sexp import read_file

x, y = var(), var()


def test_a_value_gives_surfaces_that_read_back():
    pairs = run(0, (x, y), scalaro(x, Fraction(1, 2)), scalaro(x, y))
    assert {"half", "1/2", "0.5", "50%", "½"} <= {surface for surface, _ in pairs}
    assert {value for _, value in pairs} == {Fraction(1, 2)}


def test_what_is_no_number_has_no_answer():
    assert run(0, x, scalaro("1/0", x)) == run(0, x, scalaro(x, "fig")) == ()
    assert run(0, x, scalaro("half", 2)) == ()


def test_the_safe_and_the_hazardous_spellings_can_be_told_apart():
    assert run(0, x, scalaro(x, Fraction(1, 4)), hazardo(x, "quarter_coin")) == ("quarter",)


@pytest.mark.parametrize("relation", [scalaro, hazardo])
def test_an_argument_must_be_bound(relation):
    with pytest.raises(InstantiationError):
        run(1, x, relation(x, y))


def test_the_number_reader_and_the_rule_reader_find_the_same_cues():
    facts = [form.term for form in read_file(CUE_FILE)]
    assert [(group, frozenset(words)) for _, group, words in facts] == list(CUES.items())
