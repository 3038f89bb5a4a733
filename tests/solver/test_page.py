"""Problems as they are pasted: labels, marks, blanks, options, parts and instructions."""

from fractions import Fraction

import pytest

from groundo import solve, verify

FACTS, ASK = "Ida had 19 pears. She ate 7 pears.", "How many pears does she have left?"
PEARS = f"{FACTS} {ASK}"


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{label} {PEARS}"
            for label in ("3.", "Q7)", "(b)", "12)", "12 )", "Question 4:", "**2.**")
        ),
        *(f"{PEARS} {marks}" for marks in ("(2 marks)", "[1 mark]", "[3]", "(5 points)")),
        *(f"{PEARS}\n\n{blank}" for blank in ("Answer: ______", "_____ pears", "Answer:", "[   ]")),
        f'"{PEARS}"',
        f"“{PEARS}”",
        f"{PEARS} Show your working.",
        f"{FACTS}\r\n{ASK}\r\n",
        PEARS.replace("ate 7", "ate\n7"),
    ],
    ids=lambda text: ascii(text.replace(PEARS, "...")),
)
def test_layout_leaves_the_answer_and_its_proof(text):
    solution = solve(text)
    assert solution.answer == 12, solution.refusal
    assert verify(text, solution.proof.to_json())


def test_the_story_lists_layout_and_spans_index_the_text_as_given():
    text = f"3. {PEARS} (2 marks)"
    solution = solve(text)
    asides = [form for form in solution.story.splitlines() if form.startswith("(aside")]
    assert asides == ['(aside "3" "layout: a label")', '(aside "2" "layout: marks")']
    assert next(text[slice(*e.span)] for e in solution.trace if e.layer == "lookback") == "She"


@pytest.mark.parametrize("filler", [" ", "_", ".", "-", "|", "\n", "(a) ", "__a ", "1,"])
def test_a_page_of_filler_is_no_question(filler):
    text = f"a{filler * (19_000 // len(filler))}!"
    assert solve(text).refusal.reason in ("no_question", "limit")


def test_a_numeral_that_opens_a_sentence_is_no_label():
    assert (
        solve("3 birds sat on a wall. 4 more birds came. How many birds are there now?").answer == 7
    )


@pytest.mark.parametrize(
    ("options", "letter"),
    [
        ("A) 26 B) 12 C) 7 D) 19", "B"),
        ("\n(a) 7 pears\n(b) 26 pears\n(c) 12 pears", "c"),
        ("A) 5 B) 12 (1 mark)\nAnswer: ____", "B"),
        ("\nA. 11\nB. 13", None),
        ("A) 12 B) 12", None),
    ],
)
def test_options_are_no_facts_and_the_one_that_matches_is_named(options, letter):
    solution = solve(f"{PEARS} {options}")
    assert (solution.answer, solution.option) == (12, letter)


@pytest.mark.parametrize("labels", [("(a) ", "(b) "), ("\na) ", "\nb) "), ("", "")])
def test_each_question_has_its_own_solution(labels):
    text = (
        "Ida has 9 pears. Tom has 4 pears. {}How many pears do they have in all?"
        " {}How many more pears does Ida have than Tom?"
    ).format(*labels)
    solution = solve(text)
    assert (solution.answer, solution.refusal.reason) == (None, "several_questions")
    assert [(part.label, part.answer) for part in solution.parts] == [("a", 13), ("b", 5)]
    assert all(verify(text, part.proof.to_json()) for part in solution.parts)


def test_a_later_part_is_refused_if_an_earlier_one_supposes_an_amount():
    first = "If she eats 5 pears, how many pears will she have left?"
    second = "If she sells 3 pears, how many pears will she have left?"
    parts = solve(f"Ida has 20 pears. (a) {first} (b) {second}").parts
    assert (parts[0].answer, parts[1].refusal.reason) == (15, "ambiguous")


WALK = "Ida walks 2 km on Monday and 3 km on Tuesday. How far does she walk in all?"
ROPE = "A rope is 20 metres long. It is cut into 3 equal pieces. How long is each piece?"


@pytest.mark.parametrize("instruction", ["Give your answer in metres.", "\nAnswer: ___ metres"])
def test_the_answer_is_in_the_unit_that_is_wanted(instruction):
    solution = solve(f"{WALK} {instruction}")
    assert (solution.answer, solution.unit) == (5000, "metres")
    assert verify(solution.text, solution.proof.to_json())


def test_each_part_is_in_the_unit_of_its_own_blank():
    facts, first = WALK.split(". ")
    second = "How much farther does she walk on Tuesday than on Monday?"
    parts = solve(f"{facts}.\n(a) {first} ___ m\n(b) {second} ___ km").parts
    assert [part.answer for part in parts] == [5000, 1]


def test_a_part_that_asks_for_no_amount_is_refused_and_not_left_out():
    parts = solve(f"{FACTS} (a) {ASK} (b) Why did she eat them?").parts
    assert [(part.label, part.answer) for part in parts] == [("a", 12), ("b", None)]


@pytest.mark.parametrize("instruction", ["Give your answer in hours.", "Give your answer in wugs."])
def test_a_unit_that_the_answer_cannot_be_in_is_refused(instruction):
    assert solve(f"{WALK} {instruction}").answer is None


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (f"{ROPE} Round your answer to the nearest tenth.", "6.7"),
        (f"{ROPE} Give your answer to 2 significant figures.", "6.7"),
        (f"{WALK} Give your answer in furlongs.", "5000000/201168"),
        (f"{PEARS} Double your answer.", "24"),
        (f"{PEARS} Square your answer.", "144"),
        (f"{PEARS} Give your answer as a fraction of the pears she had.", "12/19"),
        (f"{PEARS}\nAnswer: ___ dozen", "1"),
        (f"{ROPE} Round down.", "6"),
        (f"{WALK} Your answer should be in metres.", "5000"),
        (f"{WALK} (in metres)", "5000"),
    ],
)
def test_an_instruction_is_never_dropped(text, answer):
    assert solve(text).answer in (Fraction(answer), None)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("A pen costs £1.35. Work out the cost of 3 pens.", "£4.05"),
        ("Ida has €9. She spends €2. How much money does she have left?", "€7"),
        ("A pen costs ₹20. How much do 3 pens cost?", "₹60"),
        ("Ida has £5. She spends 40p. How much money does she have left?", "£4.60"),
        ("Ida has £5. She spends €2. How much money does she have left?", None),
        ("Ida has $5. She spends £2. How much money does she have left?", None),
        ("A pen costs £3. How many ounces does it cost?", None),
    ],
)
def test_an_answer_is_in_the_one_currency_of_the_problem(text, answer):
    assert solve(text).answer_text == answer


def test_a_box_is_an_option_only_after_the_question():
    story, question = "Ida had 9 pears. She ate 2 pears.", "How many pears does she have left?"
    assert solve(f"{story} {question}\n☐ 6 ☐ 7\n☐ 11").answer == 7
    assert solve(f"{story}\n○ She ate 3 more.\n{question}").answer in (4, None)
    assert solve(f"{story} □ more pears were eaten. {question}").answer is None


def test_a_method_is_layout_and_a_unit_to_solve_in_is_not():
    rope = "A rope is 300 cm long. Ida cuts off 100 cm. How much rope is left?"
    assert solve(f"{rope} Solve using a bar model.").answer == 200
    for instruction in ("Solve using metres.", "Use metres."):
        assert solve(f"{rope} {instruction}").refusal.reason == "unread"
