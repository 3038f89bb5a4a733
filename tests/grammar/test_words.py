"""Sentences, tokens and the lexicon."""

import pytest

from groundo.grammar import split_sentences
from groundo.grammar.grammar import english
from groundo.grammar.tokens import tokenize
from groundo.relations.lexicon.inflections import paradigm
from groundo.relations.lexicon.vocabulary import vocabulary


@pytest.mark.parametrize(
    "marked",
    [
        "Al has 5 .|Bo has 3 .",
        "Al had 5.|How many are left?",
        "It costs $2.50.|Mr. Li and Dr. J. Roy pay.",
        "If he has 4 now|How many did he lose?",
        "If he has 4, How many did he lose?",
        "It weighs 5 lbs. and is red.|It weighs 5 lbs.|How heavy is it?",
        "He left at 3 p.m. on Monday.|He sat in row B.|She did too.",
        '"Stop!" he said.|"Why?"',
        "Al has 5.|3 are red.|he ate one.",
        "See example.com for more.",
    ],
)
def test_sentences(marked):
    text = marked.replace("|", " ")
    assert [text[start:end] for start, end in split_sentences(text)] == marked.split("|")


def test_sentences_without_a_space_or_without_words():
    assert split_sentences("Al had 5.How many?") == ((0, 9), (9, 18))
    assert split_sentences(" \n ") == ()


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("2 dozen eggs and 3 1/2 cups", "2 dozen|eggs|and|3 1/2|cups"),
        ("25% of $4.50", "25%|of|$|4.50"),
        ("white t - shirts", "white|t - shirts"),
        ("a 5-year-old", "a|5|-|year|-|old"),
        ("Mrs. O'Neil's boys' hats", "Mrs.|O'Neil|'s|boys|'|hats"),
        ("Sam 's dog can’t and cannot", "Sam|'s|dog|ca|n’t|and|can|not"),
        ("at 3:30 p.m.", "at|3:30|p.m."),
    ],
)
def test_tokens(text, tokens):
    assert [arc.text for arc in tokenize(text)] == tokens.split("|")


@pytest.mark.parametrize(
    ("word", "reading"),
    [
        ("geese", ("NNS", "goose")),
        ("leaves", ("NNS", "leaf")),
        ("calories", ("NNS", "calorie")),
        ("counties", ("NNS", "county")),
        ("run", ("VBN", "run")),
        ("sheep", ("NNS", "sheep")),
        ("cookies", ("NNS", "cookie")),
        ("bars", ("NNS", "bar")),
        ("learned", ("VBN", "learn")),
        ("blorps", ("NNS", "blorp")),
        ("blorped", ("VBD", "blorp")),
        ("Zelk", ("NNP", "zelk")),
    ],
)
def test_readings(word, reading):
    assert reading in {(leaf.tag, leaf.lemma) for leaf in english().tagger.leaves(tokenize(word))}


def test_every_closed_class_entry_has_a_reading():
    for word, entries in vocabulary().entries.items():
        tags = {reading.tag for reading in english().tagger.readings(word, False, False)}
        assert {entry.tag for entry in entries} <= tags, word


def test_every_verb_with_a_frame_is_a_verb():
    assert [
        verb for verb in vocabulary().frames if verb != "be" and "VB" not in paradigm(verb)
    ] == []
