"""`groundo correct` and `groundo rules`."""

import codecs
import json
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def test_a_text(cli):
    status, out, _ = cli("correct", "We saw a owl.")
    assert (status, out.splitlines()[-1]) == (0, "Corrected: We saw an owl.")
    assert cli("correct", "We saw a owl.", "--check").status == 1
    assert cli("correct", "We saw an owl.", "--check").status == 0


def test_rows_as_json_in_any_number_of_processes(cli):
    write("rows.jsonl", '{"id": "x", "text": "a owl"}\n{"text": "an owl"}\n')
    status, out, _ = cli("correct", "--input", "rows.jsonl", "--json")
    first, second = map(json.loads, out.splitlines())
    assert (status, first["id"], first["corrected"], second["id"]) == (0, "x", "an owl", 2)
    assert {"span": [0, 1], "replacement": "an", "cost": "1/2"}.items() < first["edits"][0].items()
    assert cli("correct", "--input", "rows.jsonl", "--json", "--jobs", 2).out == out


def test_options(cli):
    write("words.txt", "aple  # a brand\n")
    write("mine.rules", 'plain: "colour" -> "hue"')

    def corrected(*options):
        return json.loads(cli("correct", "a aple of colour", "--json", *options).out)["corrected"]

    assert corrected("--words", "words.txt", "--rules", "mine.rules") == "an aple of hue"
    assert corrected("--only", "misspelling,dialect", "--dialect", "american") == "a apple of color"
    assert corrected("--ignore", "article", "--max-cost", "1") == "a aple of colour"


@pytest.mark.parametrize("listed", ["aple,fone", "aple; fone # ours", '"aple"\r“fone”,'])
def test_word_lists_as_people_write_them(cli, listed):
    found = cli("correct", "--check", "the aple and the fone", "--words", write("w.txt", listed))
    assert found.status == 0


def test_a_text_that_an_ascii_locale_left_undecoded(cli):
    assert json.loads(cli("correct", "a caf\udcc3\udca9", "--json").out)["corrected"] == "a café"


def test_a_lattice(cli):
    edges = "(edge 0 1 I 0) (edge 1 2 sea 0) (edge 1 2 see 1) (edge 2 3 you 0)"
    assert json.loads(cli("correct", edges, "--lattice", "--json").out)["corrected"] == "I see you"


def test_findings_have_file_line_and_column(cli):
    path = write("notes.md", "# Notes\r\n\r\nÉmile saw a owl in `teh`.\r\n")
    finding = """notes.md:3:11: "a" -> "an" Use 'an' before a vowel sound. [a-before-vowel]\n"""
    assert cli("correct", "--check", path) == (1, finding, "")
    assert cli("correct", "--file", path) == cli("correct", "--input", path) == (0, finding, "")
    (edit,) = json.loads(cli("correct", "--file", path, "--json").out)["edits"]
    assert (edit["line"], edit["column"]) == (3, 11)


def test_a_diff_changes_no_file(cli):
    path = write("a.txt", "Fine.\nWe saw a owl.")
    ending = "\n\\ No newline at end of file\n"
    assert cli("correct", "--diff", path).out == (
        "--- a.txt\n+++ a.txt\n@@ -1,2 +1,2 @@\n Fine.\n"
        f"-We saw a owl.{ending}+We saw an owl.{ending}"
    )
    assert path.read_text() == "Fine.\nWe saw a owl."


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_writing_keeps_every_other_byte(cli, mark, encoding):
    text = "“Café”  \t\r\n\r\nWe saw {} owl.\rBye \n"
    path = write("a.txt", mark + text.format("a").encode(encoding))
    path.chmod(0o640)
    Path("link.txt").symlink_to(path)
    assert cli("correct", "--write", "link.txt").status == 0
    assert path.read_bytes() == mark + text.format("an").encode(encoding)
    assert path.stat().st_mode & 0o777 == 0o640
    assert sorted(each.name for each in Path().iterdir()) == ["a.txt", "link.txt"]
    assert cli("correct", "--check", path) == (0, "", "")


def test_a_write_that_fails_leaves_the_file_whole(cli, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    path = write("a.txt", "We saw a owl.")
    monkeypatch.setattr("os.fsync", fail)
    status, _, err = cli("correct", "--write", path)
    assert (status, path.read_text(), list(Path().iterdir())) == (2, "We saw a owl.", [path])
    assert "not written: No space" in err


def test_a_folder_and_a_bad_file_among_good_ones(cli):
    for name in ("docs/a.md", "docs/.hidden.md", "docs/code.py"):
        write(name, "a owl")
    write("docs/b.txt", b"\x00\x01")
    status, out, err = cli("correct", "--write", "docs", "missing.md")
    assert (status, out.count("\n")) == (2, 1)
    assert "b.txt: this is not a text file" in err
    assert "missing.md: No such file" in err
    assert [Path("docs", n).read_text() for n in ("a.md", "code.py")] == ["an owl", "a owl"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "give either TEXT or --input"),
        (("a owl", "--write"), "need a text or Markdown file"),
        (("--check", "gone.md"), "No such file"),
        (("a owl", "--rules", "gone.rules"), "No such file"),
        (("a owl", "--only", "speling"), "did you mean spelling"),
        (("(edge 0 1)", "--lattice"), "expected (edge"),
    ],
)
def test_bad_usage(cli, arguments, message):
    status, _, err = cli("correct", *arguments)
    assert status == 2
    assert message in err


def test_rules_are_listed_with_their_examples(cli):
    status, out, _ = cli("rules", "list", "--only", "fragment", "--json")
    rows = list(map(json.loads, out.splitlines()))
    assert status == 0
    assert {(row["category"], row["enabled"]) for row in rows} == {("fragment", False)}
    assert "a-before-vowel" in cli("rules", "list").out


def test_a_users_examples_are_run(cli):
    rule = '(rule hue :pattern "colour" :template "hue" :fixes ("a colour" "a hue") :allows "{}")'
    assert cli("rules", "test", write("good.rules", rule.format("a tint"))).status == 0
    status, out, _ = cli("rules", "test", write("bad.rules", rule.format("the colour")))
    assert status == 1
    assert "bad.rules:1:1: hue" in out
    assert "1 of 2 examples pass" in out
    assert "has no examples" in cli("rules", "test", write("bare.rules", 'r: "a" -> "b"')).err
