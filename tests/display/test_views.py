import pickle
from dataclasses import dataclass
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo.display import (
    Folded,
    Highlight,
    Line,
    Mark,
    Section,
    Step,
    Steps,
    Table,
    Tree,
    Viewable,
    printable,
    to_html,
    to_page,
    to_text,
)
from groundo.display.views import segments

quick = settings(derandomize=True, max_examples=100, deadline=None)
spans = st.tuples(st.integers(-2, 40), st.integers(-2, 40))


def everything(text):
    return Section(
        [
            Line(text, "good", text),
            Highlight(text, [Mark((0, len(text)), text), Mark((1, 1), text)]),
            Tree(text, [Tree(text, note=text)]),
            Table([text], [[text]]),
            Steps(text, [Step(text, [(0, len(text))], [text]), Step(text, uses=[1])]),
            Folded(text, Line(text)),
        ],
        text,
    )


def markup(page):
    """The tags of a page, with the names of their attributes."""
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, *dict(attributes)))
    parser.feed(page)
    return found


@pytest.mark.parametrize("text", ["<b>bold</b>", 'a" hidden="', "</style></title><i>", "&lt;'"])
def test_text_never_becomes_markup(text):
    assert markup(to_page(everything(text), text)) == markup(to_page(everything("plain"), "plain"))


@quick
@given(st.text(st.characters(max_codepoint=0x2100) | st.just("\ud800")))
def test_text_cannot_drive_a_terminal(text):
    drawn = to_text(everything(text))
    assert drawn == printable(drawn)
    assert not set(drawn) & set("\x1b\x07\x08\r\x9b\u202e\ud800")
    assert len(printable(text)) == len(text)


@quick
@given(st.text("ab \n", max_size=35), st.lists(spans, max_size=4))
def test_segments_cover_exactly_their_spans(text, marked):
    pieces = list(segments(text, marked))
    assert "".join(piece for piece, _ in pieces) == text
    for index, (start, end) in enumerate(marked):
        covered = "".join(piece for piece, over in pieces if index in over)
        assert covered == text[max(start, 0) : max(end, 0)]


@quick
@given(st.text("ab \n", max_size=60), st.lists(spans, max_size=4))
def test_each_label_is_drawn_once(text, marked):
    drawn = to_text(Highlight(text, [Mark(span, "!") for span in marked]), width=20)
    assert drawn.count("!") == len(marked)
    assert drawn.count("a") == text.count("a")


def test_carets_follow_wrapped_and_wide_text():
    view = Highlight("小明 has 12 red kites and 3 blue ones", [Mark((14, 25), "goods")])
    assert to_text(view, width=20).splitlines() == [
        "小明 has 12 red kites",
        "                ^^^^^",
        "and 3 blue ones",
        "^^^^^ goods",
    ]


def test_tables_align_numbers_on_the_right():
    assert to_text(Table(["name", "n"], [["a", "10"], ["bcdef", "2"]])).splitlines() == [
        "name    n",
        "a      10",
        "bcdef   2",
    ]
    with pytest.raises(ValueError, match="2 cells"):
        Table(["one"], [["a", "b"]])


def test_steps_quote_their_words_and_link_to_them():
    view = Steps(
        "Ida has 7 ripe pears.",
        [Step("x = 7", [(8, 9), (0, 3), (4, 7), (15, 20)], ["state"]), Step("7", uses=[1])],
    )
    assert to_text(view).splitlines() == [
        "1. x = 7",
        '   "Ida has 7 … pears"',
        "   state",
        "2. 7  (from 1)",
    ]
    assert '<mark class="for-1">7</mark>' in to_html(view)
    assert 'class="step-1 for-1 for-2"' in to_html(view)


def test_a_deep_tree_is_drawn():
    tree = Tree("leaf")
    for _ in range(1500):
        tree = Tree("node", [tree])
    assert to_text(tree).count("node") == to_html(tree).count("node") == 1500


def test_colour_is_only_on_request():
    assert to_text(Line("yes", "good"), color=True) == "\x1b[32myes\x1b[0m"
    assert to_text(Line("yes", "good")) == "yes"


def test_a_result_draws_itself_in_a_notebook():
    @dataclass(frozen=True, slots=True)
    class Answer(Viewable):
        value: int

        def view(self):
            return Line(str(self.value))

    assert Answer(3)._repr_html_() == to_html(Line("3"))
    assert pickle.loads(pickle.dumps(everything("a"))) == everything("a")
