"""Each published format, on sentences of our own."""

import json
from fractions import Fraction

import pytest

from groundo.cli.datasets import label_errors, load, sample
from groundo.evals.scoring.datasets import LABEL_ERRORS, OWN_PROBLEMS, Passage, example
from groundo.files import Source

STORY, QUESTION = "Ida has 1,200 pins.", "How many has she?"
TEXT = f"{STORY} {QUESTION}"
ASDIV = f"""<?xml version="1.0" encoding="UTF-8" ?>
<Machine-Reading-Corpus-File><ProblemSet>
<Problem ID="nluds-0001" Grade="1" Source="http://example.org"><Body>{STORY}</Body>
<Question>{QUESTION}</Question><Answer>1200 (pins)</Answer></Problem>
<Problem ID="nluds-0002"><Body>It is late.</Body><Question>When?</Question>
<Answer>3:30 p.m.</Answer></Problem>
</ProblemSet></Machine-Reading-Corpus-File>"""
M2 = """S She do n't like a apples .
A 1 2|||R:VERB:SVA|||does|||REQUIRED|||-NONE-|||0
A 4 5|||U:DET||||||REQUIRED|||-NONE-|||0
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||1
A 6 6|||M:ADV|||much|||REQUIRED|||-NONE-|||2
A 0 1|||UNK|||She|||REQUIRED|||-NONE-|||2

S All is well .
"""


@pytest.fixture
def loaded(tmp_path):
    def loaded(name, content):
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return load([Source(tmp_path / name)])

    return loaded


@pytest.mark.parametrize(
    ("name", "content", "id"),
    [
        ("test.jsonl", json.dumps({"question": TEXT, "answer": "<<3=3>>\n#### 1,200"}), "test-1"),
        (
            "SVAMP.json",
            [{"ID": "c-7", "Body": STORY, "Question": QUESTION, "Answer": 1200.0}],
            "c-7",
        ),
        ("ASDiv.xml", ASDIV, "nluds-0001"),
        ("AddSub.json", [{"iIndex": 4, "sQuestion": TEXT, "lSolutions": ["1200"]}], "AddSub-4"),
        ("mine.csv", f'Question,Answer\n"{TEXT}","1,200"\n', "mine-1"),
    ],
    ids=["gsm8k", "svamp", "asdiv", "mawps", "csv"],
)
def test_published_formats(loaded, name, content, id):
    (problem,), bad = loaded(name, content)
    assert (problem.id, problem.text, problem.label, bad) == (id, TEXT, 1200, 0)


def test_m2_has_a_reference_for_each_annotator(loaded):
    first, second = loaded("dev.m2", M2)[0]
    assert first.text == "She don't like a apples."
    assert first.references == (
        "She doesn't like apples.",
        first.text,
        "She don't like a apples much.",
    )
    assert second == Passage("dev-2", "dev", "All is well.", ("All is well.",))


@pytest.mark.parametrize(
    ("label", "value"),
    [(0, "0"), (0.1, "1/10"), ("-2 1/2", "-5/2"), ("$.50", "1/2"), (1e-05, "1/100000"), ([3], "3")],
)
def test_labels_are_exact(label, value):
    assert example({"text": "?", "answer": label}, 1, "").label == Fraction(value)


@pytest.mark.parametrize("label", ["3,5", "0,125", "1/0", "1e999", "4; 5", [4, 5], True, "Ida"])
def test_a_label_that_is_not_one_number_is_never_guessed(label):
    with pytest.raises(ValueError, match="not one number"):
        example({"text": "?", "answer": label}, 1, "")


def test_rows_that_are_left_out_are_reported(loaded, capsys):
    rows = [{"id": "a", "text": "?", "answer": answer} for answer in (None, 1, "noon")]
    examples, bad = loaded("a.json", [*rows, {"text": "unlabelled"}])
    assert (len(examples), bad) == (1, 2)
    err = capsys.readouterr().err
    assert all(cause in err for cause in ("the id 'a' too", "neither an answer", "noon"))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", "<a>", "not valid XML"),
        ("a.csv", "text\tanswer\na\t1.200\nb\t2,5", "decimal commas"),
        ("a.csv", "id,text,answer\nTotal,,9", "no label"),
        ("a.m2", "S a\nB", "line 2"),
        ("a.json", "[]", "no rows"),
    ],
)
def test_a_damaged_file_names_the_cause(loaded, name, content, cause):
    with pytest.raises(ValueError, match=cause):
        loaded(name, content)


def test_decimal_commas_between_semicolons(loaded):
    problems, _ = loaded("a.csv", "text;answer\na;1.200\nb;2,5")
    assert [problem.label for problem in problems] == [1200, Fraction(5, 2)]


def test_a_row_marked_unanswerable_has_no_label(loaded):
    rows = [{"question": TEXT, "answer": [3.0], "answerable": flag} for flag in (True, False)]
    assert [problem.label for problem in loaded("umwp.json", rows)[0]] == [3, None]


def test_an_edit_past_the_end_of_its_sentence_stops_there(loaded):
    (passage,), _ = loaded("a.m2", "S All is well\nA 4 5|||M|||.|||REQUIRED|||-NONE-|||0")
    assert passage.references == ("All is well.",)


def test_what_ships_loads_and_samples_nest():
    examples, bad = load([Source(OWN_PROBLEMS)])
    assert not bad
    assert all((problem.label is None) == (problem.source == "trap") for problem in examples)
    assert set(sample(examples, 10)) < set(sample(examples, 30))
    assert all(label_errors(LABEL_ERRORS).values())
