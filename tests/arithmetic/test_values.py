"""One exact form for every number."""

from decimal import Decimal
from fractions import Fraction

import pytest
import sympy

from groundo.arithmetic import canonicalize, to_sympy

TENTHS = [Fraction(1, 10), Decimal("0.10"), 0.1, " 10% ", "+1/10", "a tenth"]


@pytest.mark.parametrize("value", [*TENTHS, sympy.Rational(1, 10), sympy.Float(0.1)], ids=repr)
def test_every_type_gives_the_same_fraction(value):
    assert type(canonicalize(value)) is Fraction
    assert canonicalize(value) == Fraction(1, 10)
    assert to_sympy(value) == sympy.Rational(1, 10)


@pytest.mark.parametrize(
    ("value", "error", "message"),
    [
        (True, TypeError, "truth value"),
        (None, TypeError, "NoneType"),
        (1j, TypeError, "complex"),
        (float("nan"), ValueError, "no exact value"),
        (Decimal("Infinity"), ValueError, "no exact value"),
        (Decimal("1e999999999"), ValueError, "1000 digits"),
        ("1e999999999", ValueError, "1000 digits"),
        ("1/0", ValueError, "zero denominator"),
        ("3 figs", ValueError, "not a number"),
        (sympy.sqrt(2), ValueError, "not a rational"),
        (sympy.oo, ValueError, "not a rational"),
    ],
)
def test_errors_name_the_cause(value, error, message):
    with pytest.raises(error, match=message):
        canonicalize(value)
