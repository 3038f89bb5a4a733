import csv
import gzip
import io
import json
import sys
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo.files import BadRow, Layout, Source, read_records, read_rows

FILES = Path(__file__).parent.parent / "cases" / "files"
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
    ("A.CSV", table([["Week 3"], [], ["ID", "TEXT"], *(["", text] for text in TEXTS)], "|")),
    ("a", table([["Week 3"], *CELLS], "\t")),
    ("a", "\n".join(TEXTS)),
    ("a", table(CELLS)),
    ("a", LINES),
    ("a", f"```json\n// exported\n{LINES}```\n"),
    ("a", f"```\n{json.dumps(TEXTS)}\n# done\n```"),
    ("a.csv", f"```csv\n{table(CELLS)}```\n"),
    ("a.txt", "\n\n".join(TEXTS)),
]


@pytest.fixture
def read(tmp_path):
    def read(name, content, column=None, **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_rows(Source(path, **options), column))

    return read


@pytest.mark.parametrize(("name", "content"), FORMS, ids=range(len(FORMS)))
def test_every_way_of_saving_gives_the_same_rows(read, name, content):
    for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]:
        for ending in ["\n", "\r\n", "\r"]:
            rows = read(name, content.replace("\n", ending).encode(encoding))
            assert [(row.id, row.text) for row in rows] == list(enumerate(TEXTS, 1)), encoding
    assert [row.text for row in read(name + ".gz", gzip.compress(content.encode()))] == TEXTS


PIECES = ["a", " ", ",", ";", '"', "\n", "\t", "|", "7", "1,200", "So, in all, ", "text", "é", "\\"]
PROSE = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 99).map(str), PROSE, PROSE), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.permutations(range(3)),
)
def test_whatever_csv_writes_is_read_back(tmp_path_factory, rows, delimiter, order):
    names = ("gold", "response", "note")
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(
        table([[row[at] for at in order] for row in [names, *rows]], delimiter).encode()
    )
    read = read_records(Source(path), [["gold"], ["response"]])
    assert [row.fields for row in read] == [dict(zip(names, row, strict=True)) for row in rows]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text(), min_size=1, max_size=4), st.sampled_from([None, 1]), st.booleans())
def test_whatever_json_writes_is_read_back(tmp_path_factory, texts, indent, escaped):
    path = tmp_path_factory.getbasetemp() / "written.json"
    rows = [{"text": text} for text in texts]
    for values in (rows, [rows]):
        lines = (json.dumps(value, indent=indent, ensure_ascii=escaped) for value in values)
        path.write_bytes("\n".join(lines).encode())
        assert [row.text for row in read_rows(Source(path))] == texts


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


@pytest.mark.parametrize(
    ("name", "count"), [("five-lines.txt", 5), ("four-lines.txt", 4), ("stray-quote.csv", 4)]
)
def test_no_row_is_lost(read, name, count):
    assert len(list(read_rows(Source(FILES / name)))) == count
    assert len(read("unnamed", (FILES / name).read_bytes())) == count


def test_an_inch_mark_does_not_close_a_stray_quote(read):
    first, *rest = read_rows(Source(FILES / "stray-quote.csv"))
    assert (first.line, first.message) == (2, "a quote is opened and never closed")
    assert [row.id for row in rest] == ["2", "3", "4"]
    rows = read("a.csv", 'question,answer\n"Bo has figs?,4\nAl has pears?,7\nIs it 5",5\n')
    assert [getattr(row, "text", row.line) for row in rows] == [2, "Al has pears?", 'Is it 5"']


def test_working_with_thousands_is_not_taken_for_rows(read):
    work = "It holds 2,000MB in all\nHalf is 1,000MB of it\nSo 1 disk"
    assert read("a.csv", table([["text", "answer"], [work, 1]]))[0].text == work


def test_quotes_inside_a_bare_cell_are_text(read):
    assert read("a.tsv", 'id\ttext\n1\t"Hello," she said.\n')[0].text == '"Hello," she said.'


def test_several_named_columns(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("Text,of week 3\nStory,Text\ns,t\ns\n")
    good, short = read_rows(Source(path), also=["story"])
    assert (good.text, good.fields["story"], short.line) == ("t", "s", 4)


def golds(path):
    rows = read_records(Source(path), [["gold"], ["response"]], ["gold"])
    return [row.message if isinstance(row, BadRow) else row.fields["gold"] for row in rows]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("decimal-commas.csv", "7 2.5 1200 1234.5 1.125"),
        ("upper-case-header.csv", "7 2.5 1200 1234.5 1.125"),
        ("four-rows.csv", "7 8 12 13"),
        ("three-rows.tsv", "7 12 13"),
        ("two-rows.csv", "7 12"),
    ],
)
def test_golds_are_read_as_their_author_meant(name, expected):
    assert golds(FILES / name) == expected.split()


def test_a_number_that_nothing_settles_is_an_error(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("gold;response\n1.200;a\n7;b\n")
    assert golds(path)[0].startswith("the gold 1.200 could be 1.200 or 1200")
    path.write_text("id;gold;response\nq7;1.200;a\n")
    (bad,) = read_records(Source(path), [["gold"]], ["gold"])
    assert (type(bad), bad.id, bad.line) == (BadRow, "q7", 2)
    path.write_text("gold;response\n1,200;a\n0.125 km;b\n(1,2);c\n1 203;d\n")
    assert golds(path) == ["1200", "0.125 km", "(1,2)", "1203"]


def test_a_workbook(tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    book.active.append(["Notes only"])
    for rows in ([["Week 3"], [], [None, "Gold", "Response"], [None, 7, "a"], [None, 0.1 + 0.2, 1]],
                 [["gold", "response"], [date(2024, 3, 4), "3/4"]]):  # fmt: skip
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert golds(tmp_path / "a.xlsx") == [
        "7",
        "0.3",
        "the gold was saved as the date 2024-03-04; enter it as text",
    ]


def test_parquet(tmp_path):
    import pyarrow.parquet

    columns = {"ID": [date(2024, 3, 4), None], "Question": TEXTS}
    pyarrow.parquet.write_table(pyarrow.table(columns), tmp_path / "a.parquet")
    rows = read_rows(Source(tmp_path / "a.parquet"))
    assert [(row.id, row.text) for row in rows] == [("2024-03-04", TEXTS[0]), (2, TEXTS[1])]


def test_a_narrow_float_keeps_the_value_that_its_author_saw(tmp_path):
    import pyarrow.parquet

    columns = {"gold": pyarrow.array([0.1, None, 7], "float32"), "response": ["a", "b", "c"]}
    pyarrow.parquet.write_table(pyarrow.table(columns), tmp_path / "a.parquet")
    assert golds(tmp_path / "a.parquet") == [0.1, None, 7]


@pytest.mark.parametrize(("module", "extra"), [("python_calamine", "xlsx"), ("pyarrow", "parquet")])
def test_a_missing_extra_is_named(cli, tmp_path, monkeypatch, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    (path := tmp_path / f"a.{extra}").touch()
    status, _, err = cli("scalars", "--input", path)
    assert status == 2 and f"groundo[{extra}]" in err


def test_format_and_encoding_can_be_given(read):
    content = "id\ttext\n1\tПривет\n".encode("cp1251")
    assert read("a.txt", content, format=Layout.TSV, encoding="cp1251")[0].text == "Привет"
    assert len(read("a.txt", table(CELLS))) == 3
    with pytest.raises(ValueError, match="no text encoding is named 'hex'"):
        read("a.txt", "a", encoding="hex")


def test_a_number_too_large_for_a_float_keeps_its_text(read):
    assert read("a.jsonl", '{"id": 1e999, "text": "a"}')[0].id == "1e999"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "name,story\n1,2\n", "--column"),
        ("a.csv", "text,Text\n1,2\n", "two columns"),
        ("a.json", '[{"text": "a"},\n{"text" "b"}]', "line 2"),
        ("a.json", '[{"text": "a"},', "cut short"),
        ("a.json", "[[" + "[" * 100_000, "nested too deeply"),
        ("a.xlsx", b"PK\x03\x04....", "not a workbook"),
        ("a.parquet", b"PAR1....", "not a Parquet file"),
        ("a.csv", "id,text\n\n", "no rows"),
        ("a.jsonl", "", "no rows"),
        ("a.txt", "é, one\n".encode() + "é, two\n".encode("cp1252"), "line 2: .* --encoding"),
        ("a.txt", bytes(100), "not text"),
        ("a.txt", "some text".encode("utf-16")[:-1], "damaged"),
        ("a.gz", gzip.compress(b"text\n" * 99)[:-9], "damaged"),
    ],
    ids=range(13),
)
def test_an_unreadable_file_names_the_cause(read, name, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(name, content)
