"""Numbers and hazards as relations."""

from fractions import Fraction

import pytest
from kanren import run, var

from groundo.relations import InstantiationError, hazardo, scalaro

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
