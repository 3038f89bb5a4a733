"""Each check on its own: where the words are plain, and where they leave a form open."""

import pytest

FLIPS = {"gain": "loss", "loss": "gain"}


def names(kernel, text, story):
    return [fault.name for fault in kernel.judge(text, story).faults]


def change(unit, way):
    return f'(given a {unit} "20") (given x {unit} "4") (ask b {unit} "How") (change b a ({way} x))'


@pytest.mark.parametrize(
    ("event", "way"),
    [
        ("She finds 4 figs.", "gain"),
        ("She gave 4 figs away.", "loss"),
        ("Her aunt gave her 4 figs.", "gain"),
        ("Omar sold 4 figs to Ines.", "gain"),
        ("Omar borrowed 4 figs from her.", "loss"),
        ("She was given 4 figs by Omar.", "gain"),
        ("4 figs were eaten.", "loss"),
        ("She went out and then bought another 4.", "gain"),
        ("She decided to sell a total of 4 figs.", "loss"),
    ],
)
def test_the_verb_and_the_holders_role_give_the_sign(kernel, event, way):
    text = f"Ines has 20 figs. {event} How many figs does Ines have now?"
    assert f"x is a {way}" in [n.message for n in kernel.judge(text, change("fig", way)).confirmed]
    assert names(kernel, text, change("fig", FLIPS[way])) == ["sign"]


@pytest.mark.parametrize(
    ("event", "way"),
    [("She bought a hat for $4.", "loss"), ("She sold a hat for $4.", "gain")],
)
def test_money_goes_the_other_way(kernel, event, way):
    text = f"Ines has $20. {event} How much does she have now?"
    assert names(kernel, text, change("dollar", way)) == []
    assert names(kernel, text, change("dollar", FLIPS[way])) == ["sign"]


@pytest.mark.parametrize(
    "text",
    [
        "A tree has 20 figs. Ines picks 4 figs. How many figs are there now?",
        "Ines has 20 figs. She picks 4 figs. How many figs does she have left?",
        "Ines has 20 figs. She puts 4 figs in a bowl. How many figs does she have now?",
        "Ines has 20 figs. She takes 4 figs to school. How many figs does she have now?",
        "Ines has 20 figs. She did not eat 4 figs. How many figs does she have now?",
        "Ines ate 20 figs. Later she ate 4 figs. How many figs did she eat?",
        "Ines needs 20 figs. She buys 4 figs. How many figs are lacking?",
    ],
)
def test_a_sign_that_the_words_do_not_settle_is_assumed(kernel, text):
    for way in FLIPS:
        found = kernel.judge(text, change("fig", way))
        assert found.faults == []
        assert f"x is a {way}" in [note.message for note in found.assumptions]


@pytest.mark.parametrize(
    ("words", "right", "wrong"),
    [
        ("4 kg of rice", "kilogram", "thing"),
        ("4 square feet", "foot^2", "foot"),
        ("4 cm² of foil", "square-centimeter", "cm"),
        ("4 mph", "mile/hour", "mile/minute"),
        ("4 miles an hour", "mph", "km/hour"),
        ("4 miles daily", "mile/day", "mile/week"),
        ("4 ounces of milk", "fluid-ounce", "cup"),
        ("$4", "dollar", "cent"),
        ("€4", "euro", "dollar"),
        ("£4", "pound", "lb"),
        ("4 dimes", "dime", "dollar"),
        ("4 dimes", "coin", "nickel"),
        ("4 cups", "thing", "liter"),
        ("4 kites", "toy", "gram"),
        ("4%", "1", "thing"),
    ],
)
def test_the_unit_is_that_of_the_words(kernel, words, right, wrong):
    def faults(unit):
        story = f'(given a {unit} "{words}") (ask x {unit} "What") (sum x a)'
        return names(kernel, f"Ines has {words}. What is it?", story)

    assert (faults(right), faults(wrong)[0]) == ([], "unit")


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("How many minutes does she run?", "minute", "hour"),
        ("In minutes, how long does she run?", "minute", "hour"),
        ("How far does she run?", "km", "hour"),
        ("How far does she run?", "km", "mile"),
        ("How much has she run?", "km", "inch"),
        ("What percent does she run?", "percent", "1"),
    ],
)
def test_the_ask_is_in_the_unit_of_the_question(kernel, question, right, wrong):
    def faults(unit):
        word = "What" if question.startswith("What") else "How"
        return names(kernel, f"Ines runs 9 km in 2 hours. {question}", f'(ask x {unit} "{word}")')

    assert "ask" not in faults(right)
    assert "ask" in faults(wrong)


@pytest.mark.parametrize(
    ("words", "unit", "law"),
    [
        ("Omar takes 3 minutes longer than Ines.", "minute", "omar.t more ines.t"),
        ("Omar is 3 minutes faster than Ines.", "minute", "omar.t less ines.t"),
        ("Omar takes 3 minutes more.", "minute", "omar.t more ines.t"),
        ("Omar takes 3 times as long as she does.", "1", "omar.t times ines.t"),
        ("Omar is 3 times as fast as Ines.", "1", "ines.t times omar.t"),
        ("Omar takes 3 times less than Ines.", "1", "ines.t times omar.t"),
    ],
)
def test_the_sides_of_a_comparison(kernel, words, unit, law):
    text = f"Ines takes 12 minutes. {words} How many minutes does Omar take?"
    forms = f'(given ines.t minute "12") (given d {unit} "3") (ask omar.t minute "How many")'
    assert names(kernel, text, f"{forms} (compare {law} d)") == []
    assert names(kernel, text, f"{forms} (compare {' '.join(law.split()[::-1])} d)") == ["sides"]


@pytest.mark.parametrize(
    ("text", "forms", "right", "wrong", "fault"),
    [
        (
            "Ines has 20 figs. She eats 4 figs. How many figs does she have now?",
            '(given a fig "20") (given x fig "4") (ask b fig "How many")',
            "(change b a (loss x))", "(compare b more a x)", "anchor",
        ),
        (
            "Ines has 20 figs. She eats 4 figs. How many figs does she have now?",
            '(given a fig "20") (ask b fig "How many")',
            '(given x fig "4") (sum a b x)', '(aside "4" "not needed") (sum b a)', "numeral",
        ),
        (
            "Ines had 20 figs. Now she has 4. How many figs did she eat?",
            '(given a fig "20") (given b fig "4") (ask x fig "How many")',
            "(sum a b x)", "(sum x a b)", "sign",
        ),
        (
            "Ines read 20 pages on Monday and 4 pages on Friday. How many pages did she read?",
            '(given a page "20") (given b page "4") (ask x page "How many")',
            "(sum x a b)", "(sum a b x)", "sign",
        ),
        (
            "Ines ran 20 km. Omar ran 4 km less. What is their combined distance?",
            '(given ines.d km "20") (given d km "4") (ask x km "What")'
            "(compare omar.d less ines.d d)",
            "(sum x ines.d omar.d)", "(sum ines.d x omar.d)", "sign",
        ),
        (
            "Rice costs $4. Ines buys 20 kg. How much does she pay?",
            '(given a kg "20") (ask x dollar "How much") (product x a p)',
            '(given p dollar/kg "4")', '(given p dollar/gram "4")', "unit",
        ),
        (
            "Ines must sew 20 bags. She has sewn 4 bags. How many more does she have to sew?",
            '(given a bag "20") (given b bag "4") (ask x bag "How many")',
            "(sum a b x)", "(sum x a b)", "sign",
        ),
        (
            "Ines had 20 figs. She ate half of them. How many figs did she eat?",
            '(given a fig "20") (given h 1 "half") (ask x fig "How many")',
            "(product x a h)", "(product a x h)", "anchor",
        ),
        (
            "Ines is 9. Omar is 4 years older than twice her age. How old is Omar?",
            '(given a year "9") (given d year "4") (given k 1 "twice") (ask b year "How old")'
            "(compare t times a k)",
            "(compare b more t d)", "(compare t more b d)", "sides",
        ),
        (
            "Ines has 20 red figs and 4 green figs. How many red figs does she have?",
            '(ask x fig "How many") (sum x red.n)',
            '(given red.n fig "20") (aside "4" "green")',
            '(given red.n fig "4") (given green.n fig "20")', "owner",
        ),
    ],
)  # fmt: skip
def test_a_law_that_the_words_contradict(kernel, text, forms, right, wrong, fault):
    assert names(kernel, text, f"{forms} {right}") == []
    assert names(kernel, text, f"{forms} {wrong}")[0] == fault


def test_each_fault_names_its_form_its_words_and_its_remedy(kernel):
    text = "Ines has 2.5 kg of rice. She eats 500 g. How many kg does she have left?"
    story = '(given a kg "2.5") (given x kg "500") (ask b kg "How many") (change b a (gain x))'
    unit, sign = kernel.judge(text, story).faults
    assert (unit.form, text[slice(*unit.span)]) == ('(given x kg "500")', "g")
    assert unit.message == (
        'The text says "g", and x is in kilogram. Give it the unit gram; the kernel converts.'
    )
    assert (sign.form, text[slice(*sign.span)]) == ("(change b a (gain x))", "eats")
    assert "(loss x)" in sign.message


def test_layout_is_confirmed_only_where_the_words_show_it(kernel):
    text = "Question 7. Ines has 3 figs and 5 nuts. How many figs does she have? [2 marks]"
    asides = " ".join(f'(aside "{n}" "layout")' for n in (7, 5, 2))
    found = kernel.judge(text, f'{asides} (given a fig "3") (ask x fig "How many") (sum x a)')
    assert found.answer == 3
    assert [text[n.span[0]] for n in found.confirmed if n.kind == "aside"] == ["7", "2"]
    assert [text[n.span[0]] for n in found.assumptions if n.kind == "aside"] == ["5"]
