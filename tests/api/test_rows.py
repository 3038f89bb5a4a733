import csv
import gzip
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo.files import BadRow, read_records, read_rows

TEXTS = ["Zoë has 3 “big” hats, and 2\xa0caps.", 'Is it 5" long; or 6?']
LINES = "".join(json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in TEXTS)


def table(rows, delimiter=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return buffer.getvalue()


CELLS = [["Level", " Question "], *(["easy", text] for text in TEXTS)]
FORMS = [
    ("a.jsonl", LINES),
    ("a.jsonl", "\n" + LINES.replace("\n", "\n  \n")),
    ("a.json", LINES),
    ("a.json", json.dumps([{"Problem": text} for text in TEXTS], indent=2, ensure_ascii=False)),
    ("a.json", json.dumps(TEXTS)),
    ("a.jsonl", "".join(json.dumps({"text": text}, indent=1) for text in TEXTS)),
    ("a.csv", table(CELLS)),
    ("a.csv", table(CELLS, ";")),
    ("a.csv", "sep=;\n" + table(CELLS, ";")),
    ("a.csv", table([["Problem", ""], ["", ""], *CELLS, ["", ""]])),
    ("a.csv", table([["text"], *([text] for text in TEXTS)])),
    ("a.csv", "\n".join(["text", *TEXTS])),
    ("a.csv", table([*CELLS[:2], CELLS[0], CELLS[2]])),
    ("a.tsv", table(CELLS, "\t")),
    ("a.txt", table(CELLS, "\t")),
    ("a", table(CELLS)),
    ("a", LINES),
    ("a", f"```json\n// exported\n{LINES}```\n"),
    ("a", f"```\n{json.dumps(TEXTS)}\n# done\n```"),
    ("a.csv", f"```csv\n{table(CELLS)}```\n"),
    ("a.txt", "\n\n".join(TEXTS)),
]


@pytest.fixture
def read(tmp_path):
    def read(name, content, column=None):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_rows(path, column))

    return read


@pytest.mark.parametrize(("name", "content"), FORMS, ids=range(len(FORMS)))
def test_every_way_of_saving_gives_the_same_rows(read, name, content):
    for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]:
        for ending in ["\n", "\r\n", "\r"]:
            rows = read(name, content.replace("\n", ending).encode(encoding))
            assert [(row.id, row.text) for row in rows] == list(enumerate(TEXTS, 1)), encoding
    assert [row.text for row in read(name + ".gz", gzip.compress(content.encode()))] == TEXTS


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text('a ,;"\n\t', max_size=8), max_size=5), st.sampled_from(",;\t"))
def test_whatever_csv_writes_is_read_back(tmp_path_factory, texts, delimiter):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_text(table([["id", "text"], *enumerate(texts)], delimiter))
    assert [row.text for row in read_rows(path)] == texts


def test_a_bad_row_has_its_line_and_the_rest_go_on(read):
    rows = read("a.jsonl", '{"id": 0, "text": "a"}\n\n{"text": \n7\n{"text": 3}\n{"x": 1}\n"z"')
    assert [(row.id, row.line, isinstance(row, BadRow)) for row in rows] == [
        (0, 1, False),
        (2, 3, True),
        (3, 4, True),
        (4, 5, True),
        (5, 6, True),
        (6, 7, False),
    ]
    assert "--column" in rows[4].message


def test_a_stray_quote_or_comma_costs_one_row(read):
    rows = read("a.csv", 'id,text\na,"open\nb,fine\nc,"two\nlines"\nd,one, two\ne,"end')
    assert [getattr(row, "text", row.line) for row in rows] == [2, "fine", "two\nlines", 6, 7]
    assert "never closed" in rows[0].message
    assert "3 cells under 2 columns" in rows[3].message


def test_prose_is_not_taken_for_a_table_or_for_json(read):
    lines = ["# Title", "[1] Read this.", "Problem", "Well, question, is it five?", "{Jo} has 3."]
    assert [row.text for row in read("a.txt", "\n".join(lines))] == lines


def test_a_named_column_and_a_separate_body(read):
    assert read("a.csv", "text,Story\nno,yes\n", "story")[0].text == "yes"
    (row,) = read("a.json", '[{"ID": "c-1", "Body": "Jo has 2.", "Question": "How many?"}]')
    assert (row.id, row.text) == ("c-1", "Jo has 2. How many?")


def test_a_large_cell(read):
    text = "word\n" * 50_000
    assert read("a.csv", table([["id", "text"], [1, text]]))[0].text == text


def test_records_need_no_text(tmp_path):
    (tmp_path / "a.csv").write_text("Marks\ngold;response\n4;It is 4, I think\n")
    (row,) = read_records(tmp_path / "a.csv")
    assert row.fields == {"gold": "4", "response": "It is 4, I think"}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "name,story\n1,2\n", "--column"),
        ("a.csv", "text,Text\n1,2\n", "two columns"),
        ("a.json", '[{"text": "a"},\n{"text" "b"}]', "line 2"),
        ("a.json", '[{"text": "a"},', "cut short"),
        ("a.json", "[[" + "[" * 100_000, "nested too deeply"),
        ("a.xlsx", b"PK\x03\x04....", "save it as CSV"),
        ("a.txt", bytes(100), "not a text file"),
        ("a.txt", "text".encode("utf-16")[:-1], "damaged"),
        ("a.gz", gzip.compress(b"text\n" * 99)[:-9], "damaged"),
    ],
    ids=range(9),
)
def test_an_unreadable_file_names_the_cause(read, name, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(name, content)
