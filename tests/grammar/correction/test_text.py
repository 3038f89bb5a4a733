"""Words, spaces and Markdown."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo import correct
from groundo.grammar.correction.lexical.derive import lines
from groundo.grammar.correction.lexical.slips import neighbours
from groundo.grammar.correction.lexical.sounds import first_sound
from groundo.grammar.correction.spacing import join, splice
from groundo.grammar.tokens import tokenize


@pytest.mark.parametrize(
    ("sound", "words"),
    [
        (
            "vowel",
            "apple hour heir honest umbrella unimportant uninvited MRI X-ray 8 11 18,000 80s",
        ),
        ("consonant", "cat house unit European one useful ewe UN BBC u-turn 1 100 110 year"),
        ("either", "SQL NASA UART herb historic 1800 жук mph"),
    ],
)
def test_first_sounds(sound, words):
    assert {word: first_sound(word) for word in words.split()} == dict.fromkeys(
        words.split(), sound
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("fotograf", "photograph"), ("nolege", "knowledge"), ("wrold", "world"), ("hapy", "happy")],
)
def test_the_likeliest_neighbour(typed, meant):
    assert neighbours(typed, 2)[0][0] == meant


def test_the_word_list_is_derived_from_six_dictionaries(tmp_path):
    lists = {"american": "color Paris cat", "british": "colour Paris cat"}
    for dialect, words in lists.items():
        (tmp_path / f"{dialect}-english").write_text(words)
        (tmp_path / f"{dialect}-english-large").write_text(words + " zzyzx wether")
        (tmp_path / f"{dialect}-english-huge").write_text(words + " zzyzx aahing aahings")
    assert list(lines(tmp_path))[1:] == [
        *("# words", "zzyzx", "# names", "Paris", "# rare", "wether"),
        *("# obscure", "aahing", "# dialects", "colour color apart"),
    ]


WORDS = st.lists(st.sampled_from(["we", "do", "go", ",", ";", "("]), max_size=3)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(WORDS, WORDS, WORDS, WORDS)
def test_a_splice_spaces_its_words_as_if_all_were_written_afresh(before, old, new, after):
    text, expected = (join(["So", *before, *words, *after, "now"]) for words in (old, new))
    arcs = tokenize(text)
    if old != new and len(arcs) == len(before + old + after) + 2:
        first = len(before) + 1
        (start, end), replacement = splice(text, arcs, first, first + len(old), new)
        assert text[:start] + replacement + text[end:] == expected


@pytest.mark.parametrize(
    ("text", "corrected"),
    [
        ("# A apple a day\n", "# An apple a day\n"),
        (
            "She **go** to [teh shop](http://a.org/aple).",
            "She **goes** to [the shop](http://a.org/aple).",
        ),
        ("We ate a *orange*.", "We ate an *orange*."),
        ("> he eats\r\n> a apple.\r\n", "> He eats\r\n> an apple.\r\n"),
        ("- [ ] a egg\n- the the hen\n", "- [ ] an egg\n- the hen\n"),
        (
            "| a egg | teh |\n|---|---|\n| `aple` | teh |\n",
            "| an egg | the |\n|---|---|\n| `aple` | the |\n",
        ),
        ('![teh dog](aple.png "aple")', '![the dog](aple.png "aple")'),
        ('<span class="aple">teh</span> dog', '<span class="aple">the</span> dog'),
    ],
)
def test_markdown_prose_is_corrected(text, corrected):
    assert correct(text, markdown=True).corrected == corrected


@pytest.mark.parametrize(
    ("text", "corrected"),
    [
        ("See the the [guide](a.md).", "See the [guide](a.md)."),
        ("| a \\| b | a egg |\n|---|---|\n", "| a \\| b | an egg |\n|---|---|\n"),
        ("| teh \\| cat |\n|---|\n", "| the \\| cat |\n|---|\n"),
        ("Why you\nare laughing?", "Why are\nyou laughing?"),
        ("He left with\nout his hat.", "He left without\nhis hat."),
        ("We " + "sang and " * 28 + "saw a owl.", "We " + "sang and " * 28 + "saw an owl."),
        ("We " + "sang and " * 29 + "saw a owl.", "We " + "sang and " * 29 + "saw an owl."),
        ("A owl. <!-- groundo: ignore -->\nA owl.", "A owl. <!-- groundo: ignore -->\nAn owl."),
        (
            "<!-- groundo: ignore -->\n\nA owl.\nA owl.",
            "<!-- groundo: ignore -->\n\nA owl.\nAn owl.",
        ),
        (
            "<!-- groundo: off -->\n\nA owl.\n\nA owl.\n\n<!-- groundo: on -->\n\nA owl.",
            "<!-- groundo: off -->\n\nA owl.\n\nA owl.\n\n<!-- groundo: on -->\n\nAn owl.",
        ),
        ("Write `<!-- groundo: off -->`. A owl.", "Write `<!-- groundo: off -->`. An owl."),
    ],
)
def test_layout_is_kept_and_nothing_is_passed_over_unasked(text, corrected):
    assert correct(text, markdown=True).corrected == corrected


@pytest.mark.parametrize(
    "text",
    [
        "The changelog says that the sdist builds natively, and so on.",
        "Run the formatters, and then lemmatize the unshippable logfile.",
        "She sent a résumé and a re\u0301sume\u0301 to the cafe\u0301.",
        "It is a recom\u00admended way to co\u00adoperate.",
        "The word is hyphen-\nated here.",
        "Call `frobnicat` first. Then frobnicat runs.",
        "A widgit is a kind of tray. Each widgit has a lid, and one widgit has two.",
        "The timeouts are **connect**, **read** and **write**.",
        "# Source prefix\n\n- Drop support for Python 2.\n- Mailing list",
        "The format is based on [Keep a Changelog](https://example.org).",
    ],
)
def test_no_harm_is_done_to_terms_and_titles(text):
    assert correct(text, markdown=True).edits == ()


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: teh thing\n---\nText.\n",
        "```py\nteh = a apple\n```\n",
        "1. Run:\n\n   ~~~\n   teh\n   ~~~\n",
        "Text.\n\n    teh code\n",
        "Use ``a `teh` b`` and a `x` or an `y`.",
        '[teh label]\n\n[teh label]: http://teh.org "teh"\n',
        "<div>\nteh\n</div>\n\n<!-- teh -->\n",
        "So $a e$ and <http://teh.org> and <code>teh</code> &mdash; {{ teh }}.",
        "It is **rec**ommended.",
    ],
)
def test_markdown_code_and_targets_are_skipped(text):
    assert correct(text, markdown=True).edits == ()
