"""`groundo scalars` and `groundo grade`."""

import json
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases"


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def test_scalars_as_json(cli):
    status, out, _ = cli("scalars", "At 3:30 all 4 ate half.", "--json")
    half = {
        "canonical": "1/2",
        "source_surface": "half",
        "source_span": [18, 22],
        "surface_kind": "word_fraction",
        "hazards": ["unbound_base_quantity"],
    }
    time = {"source_surface": "3:30", "source_span": [3, 7], "reason": "time"}
    assert (status, rows(out)) == (0, [{"id": 1, "scalars": [half], "unsafe": [time]}])


@pytest.mark.parametrize(("name", "key"), [("answers", "equal"), ("functions", "grade")])
def test_grade_a_file(cli, name, key):
    path = CASES / f"{name}.jsonl"
    status, out, _ = cli("grade", "--input", str(path), "--json")
    assert status == 0
    wanted = [row[key] for row in rows(path.read_text("utf-8"))]
    assert [row[key] for row in rows(out)] == pytest.approx(wanted)


@pytest.mark.parametrize("path", sorted(CASES.glob("files/[dtu]*sv")), ids=lambda path: path.name)
def test_right_answers_are_right_however_the_table_was_saved(cli, path):
    status, out, _ = cli("grade", "--input", str(path), "--json")
    assert status == 0
    assert {row["equal"] for row in rows(out)} == {True}


def test_a_decimal_comma_between_tabs_is_named(cli, tmp_path):
    (tmp_path / "a.tsv").write_text("gold\tresponse\n2,5\t5/2\n2,5\t5 and 2\n")
    status, out, err = cli("grade", "--input", str(tmp_path / "a.tsv"), "--json")
    assert (status, [row.get("equal") for row in rows(out)]) == (2, [None, True])
    assert "line 2: the gold 2,5 seems to have a decimal comma" in err


def test_a_wrong_text_fails_the_check(cli):
    assert cli("grade", "--gold", "2/3", "0.67")[0] == 1
    assert cli("grade", "--gold", "2/3", "--places", "2", "0.67")[0] == 0
    assert cli("grade", "0.67")[0] == 2


def test_a_bad_row_is_named_and_the_rest_are_graded(cli, tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_text(
        '{"response": "4"}\n{"gold": [4], "response": "4"}\n{"gold": 4, "response": 4}\n'
    )
    status, out, err = cli("grade", "--input", str(path), "--json")
    assert status == 2
    assert "gold" in err
    assert [row.get("equal") for row in rows(out)] == [None, None, True]
