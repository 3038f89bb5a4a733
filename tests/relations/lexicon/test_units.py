from fractions import Fraction

import pytest

from groundo.relations.lexicon import lexicon_program


def rows(name, *arguments):
    return lexicon_program().session().rows(name, *arguments)


UNITS = {name: (dimension, Fraction(size)) for name, dimension, size in rows("unit", *[None] * 3)}


@pytest.mark.parametrize(
    "larger, smaller, ratio",
    [
        ("dollar", "nickel", 20),
        ("half-dollar", "dime", 5),
        ("quarter", "penny", 25),
        ("week", "hour", 168),
        ("day", "minute", 1440),
        ("century", "month", 1200),
        ("mile", "foot", 5280),
        ("mile", "furlong", 8),
        ("yard", "inch", 36),
        ("inch", "centimeter", Fraction(254, 100)),
        ("ton", "pound", 2000),
        ("pound", "ounce", 16),
        ("tonne", "kilogram", 1000),
        ("gallon", "quart", 4),
        ("gallon", "cubic inch", 231),
        ("pint", "cup", 2),
        ("quart", "fluid ounce", 32),
        ("cup", "tablespoon", 16),
        ("tablespoon", "teaspoon", 3),
        ("square mile", "acre", 640),
        ("hectare", "square meter", 10000),
    ],
)
def test_conversions_are_exact(larger, smaller, ratio):
    assert UNITS[larger] == (UNITS[smaller][0], UNITS[smaller][1] * ratio)


def test_squares_and_cubes_agree_with_their_sides():
    for name, (_, size) in UNITS.items():
        power, _, side = name.partition(" ")
        if power == "square":
            assert size == UNITS[side][1] ** 2, name
        if power == "cubic":
            assert size == UNITS[side][1] ** 3 * 1000, name


def test_each_abbreviation_names_one_unit():
    names = rows("unit-name", None, None)
    assert len(dict(names)) == len(names)
    assert {name for _, name in names} <= UNITS.keys()
    assert not dict(names).keys() & UNITS.keys()


def test_every_dimension_that_is_named_has_units():
    named = {row[1] for row in rows("dimension-noun", None, None)}
    named |= {row[3] for row in rows("measure-adjective", *[None] * 5)}
    named |= {row[0] for row in rows("currency-mark", None, None)}
    assert named == {dimension for dimension, _ in UNITS.values()}


def test_conventions_only_bridge_dimensions():
    bridged = {(UNITS[a][0], UNITS[b][0]) for a, b, _, _ in rows("convention", *[None] * 4)}
    assert bridged == {("calendar", "time")}


def test_the_months_make_a_year():
    assert sum(days for _, _, days in rows("month", None, None, None)) == 365
