from fractions import Fraction

import pytest

from groundo.relations.errors import ReadError
from groundo.relations.sexp import read, read_file, read_forms, show
from groundo.relations.terms import Cons, Features, Var, order_key


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ('(a "a" "?x" ":k" "7" ".")', ("a", "a", "?x", ":k", "7", ".")),
        ("(7 -2 0.25 6/3 1e3 - ? :)", (7, -2, Fraction(1, 4), 2, "1e3", "-", "?", ":")),
        ("(a :z 1 b :k (c) ; note\n)", ("a", "b", Features(k=("c",), z=1))),
        ("(?h b . ?t)", Cons(Var("h"), Cons("b", Var("t")))),
        ('("“a”" “b c”)', ("“a”", "b c")),
        ("(a . (b))", ("a", "b")),
        (r'"a\n\"\\;\u{1b}"', 'a\n"\\;\x1b'),
    ],
)
def test_reading_and_printing(text, term):
    assert read(text) == term
    assert read(show(term)) == term
    assert show(term).isprintable()


def test_each_anonymous_variable_is_new():
    assert len(set(read("(?_ ?_ ?_a ?_a ?b ?b)"))) == 5


@pytest.mark.parametrize(
    ("text", "line", "column", "message"),
    [
        ("(a)\n (b (c)", 2, 2, "never closed"),
        ("(a))", 1, 4, "closes nothing"),
        ('(a\n  "b)', 2, 3, "string is never closed"),
        (r'(a "b\q")', 1, 6, "unknown escape"),
        ("(a :k)", 1, 4, "after :k"),
        ("(a :k 1 :k 2)", 1, 9, "twice"),
        ("(a . b c)", 1, 4, "one tail"),
        (":k", 1, 1, "inside a list"),
        ("(1/0)", 1, 2, "divides by zero"),
        ("(" * 5000, 1, 101, "nest"),
        ("9" * 5000, 1, 1, "too many digits"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_points_at_its_cause(text, line, column, message):
    with pytest.raises(ReadError, match=f"my.rules:{line}:{column}: .*{message}") as caught:
        read_forms(text, "my.rules")
    *_, excerpt, caret = str(caught.value).splitlines()
    assert excerpt[caret.index("^")] == text.splitlines()[line - 1][column - 1]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "windows-1252"]
)
def test_files_load_as_people_save_them(tmp_path, encoding, ending):
    path = tmp_path / "a.rules"
    path.write_bytes(f"; note{ending}(café \xa0“a (b)”){ending}".encode(encoding))
    assert [(f.term, f.place.line) for f in read_file(path)] == [(("café", "a (b)"), 2)]


def test_damaged_text_is_placed(tmp_path):
    path = tmp_path / "a.rules"
    path.write_bytes("(é)\n(caf".encode() + b"\xe9)")
    with pytest.raises(ReadError, match="2:5: this is not text in utf-8"):
        read_file(path)


def test_the_standard_order():
    terms = read("(?v -1 1/2 3 B a () (1) (a) (a b) (a :k 1))")
    assert tuple(sorted(terms[5:] + terms[:5], key=order_key)) == terms
