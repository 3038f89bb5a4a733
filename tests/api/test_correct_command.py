"""`groundo correct` and `groundo rules`."""

import codecs
import json
import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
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


def test_suggestions_are_shown_but_neither_written_nor_failed(cli):
    text = "If you use `pip` you should pin it.\n"
    path = write("a.md", text)
    status, out, _ = cli("correct", "--check", "--write", path)
    assert (status, path.read_text()) == (0, text)
    assert out.startswith('a.md:1:17: suggestion: "" -> ","')
    row = json.loads(cli("correct", "--file", path, "--json").out)
    assert (row["corrected"], row["edits"], row["suggestions"][0]["column"]) == (text, [], 17)


def checked(cli, *paths):
    return [
        json.loads(line)["id"]
        for line in cli("correct", "--check", "--json", *paths).out.splitlines()
    ]


def test_a_folder_means_its_prose(cli):
    prose = ["README.md", "docs/keep.gen.md", "docs/notes.txt", "docs/requirements.md"]
    others = [
        *("requirements-dev.txt", "CMakeLists.txt", "LICENSE.md", "THIRD-PARTY-NOTICES.txt"),
        *("node_modules/x/README.md", "vendor/a.md", "build/a.md", "env/a.md", "env/pyvenv.cfg"),
        *("out/a.md", "docs/a.gen.md", "docs/draft.md", "docs/mine.md"),
    ]
    for name in prose + others:
        write(name, "We saw a owl.\n")
    write("deps/dev.txt", "# What we need for the tests\nscipy>=1.0\nteh\n")
    write(".gitignore", "/out/\n*.gen.md\n!\n")
    write("docs/.gitignore", "draft.md\r\n!keep.gen.md\r\n")
    write(".git/info/exclude", "mine.md\n")
    Path("link.md").symlink_to("vendor/a.md")
    assert checked(cli, ".") == prose
    assert checked(cli, "docs") == prose[1:]
    assert checked(cli, "vendor/a.md") == ["vendor/a.md"]


def test_a_read_only_file_is_not_written(cli):
    path = write("a.md", "We saw a owl.")
    path.chmod(0o444)
    status, _, err = cli("correct", "--write", path)
    assert (status, path.read_text()) == (2, "We saw a owl.")
    assert "a.md: not written: it is read-only" in err


@pytest.mark.parametrize("text", ["We saw a owl.", "We saw an an owl."])
def test_a_file_keeps_its_other_names(cli, text):
    os.link(write("a.md", text), "b.md")
    cli("correct", "--write", "a.md")
    assert Path("b.md").read_text() == "We saw an owl."


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root gives a file away")
def test_a_file_keeps_its_owner(cli):
    os.chown(path := write("a.md", "We saw a owl."), 1234, 5678)
    cli("correct", "--write", path)
    assert (path.read_text(), path.stat().st_uid, path.stat().st_gid) == (
        "We saw an owl.",
        1234,
        5678,
    )


def test_each_file_has_the_settings_of_its_project(cli):
    table = 'words = ["aple"]\ndialect = "american"\nexclude = ["old/"]\nrules = ["our.rules"]'
    write("one/pyproject.toml", f"[tool.groundo]\n{table}\n")
    write("one/our.rules", 'plain: "employ" -> "use"')
    write("one/.groundo-words.txt", "fone\n")
    write("one/docs/pyproject.toml", "[project]\n")
    text = "We employ the colour of the aple and the fone."
    for name in ("one/docs/a.md", "one/old/a.md", "two/a.md"):
        write(name, text)

    def corrected(*arguments):
        out = cli("correct", "--check", "--json", *arguments).out
        return [json.loads(line)["corrected"] for line in out.splitlines()]

    ours, plain = (
        "We use the color of the aple and the fone.",
        "We employ the colour of the apple and the phone.",
    )
    assert corrected(".") == [ours, plain]
    assert corrected("one/old/a.md", "two/../one/old/a.md") == []
    assert corrected("one/docs", "--isolated") == [plain]
    assert corrected("one/docs", "--dialect", "british") == [ours.replace("color", "colour")]
    os.chdir("one/docs")
    assert corrected(text) == [ours]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("word = []", "has no word; did you mean words"),
        ('words = "aple"', "must be a list of texts"),
        ("candidates = true", "must be a whole number"),
        ("words = [", "pyproject.toml: Invalid value"),
        ('word-list = "../words.txt"', "must be inside its folder"),
        ('dialect = "pirate"', "american or british"),
    ],
)
def test_bad_settings(cli, table, message):
    write("pyproject.toml", f"[tool.groundo]\n{table}")
    status, _, err = cli("correct", "--check", write("a.md", "Fine."))
    assert status == 2
    assert message in err


def test_the_hooks_check_and_write_the_files_that_they_are_given(cli):
    hooks = (Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text().splitlines()
    check, mend = (line.split()[2:] for line in hooks if "entry:" in line)
    paths = write("a.md", "We saw a owl."), write("b c.md", "Fine.")
    assert [cli(*entry, *paths).status for entry in (check, mend, check)] == [1, 0, 0]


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
