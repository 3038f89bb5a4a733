"""The dependencies that the solver relies on, and what holds of every analysis."""

import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo.grammar import MARGIN, analyse, split_sentences
from groundo.grammar.productions import RELATIONS

CASES = [
    line.split(" | ")
    for line in Path(__file__).with_name("links.txt").read_text(encoding="utf-8").splitlines()
    if line and not line.startswith("#")
]


def links(analysis):
    words = analysis.words
    return {f"{w.text}<{w.relation}:{words[w.head].text}" for w in words if w.head >= 0}


@pytest.mark.parametrize(("sentence", "wanted"), CASES)
def test_the_cheapest_analysis_has_the_links(sentence, wanted):
    best = analyse(sentence)[0]
    assert best.complete
    assert set(wanted.split()) <= links(best), str(best)


def test_words_carry_lemmas_tags_spans_and_numbers():
    text = "It rained. Mia didn't pay $ 4 for twenty-three knives."
    words = analyse(text, split_sentences(text)[1])[0].words
    assert [(word.lemma, word.tag) for word in words] == [
        ("mia", "NNP"),
        ("do", "VBD"),
        ("not", "RB"),
        ("pay", "VB"),
        ("dollar", "NNS"),
        ("4", "CD"),
        ("for", "IN"),
        ("twenty-three", "CD"),
        ("knife", "NNS"),
        (".", "."),
    ]
    assert words[7].number.canonical == 23
    assert words[7].number.source_span == words[7].span == (34, 46)


def test_three_quarters_is_a_fraction_or_coins():
    values = {
        word.number.canonical
        for analysis in analyse("He has three quarters.")
        for word in analysis.words
        if word.number
    }
    assert values == {3, Fraction(3, 4)}


def test_a_name_is_known_in_lower_case():
    text = "Will had 5 figs. How many figs did will eat?"
    best = analyse(text, split_sentences(text)[1])[0]
    assert [word.tag for word in best.words if word.relation == "nsubj"] == ["NNP"]


def test_a_real_ambiguity_gives_both_readings():
    found = [links(analysis) for analysis in analyse("She gave her 5 pears.")]
    assert any("her<iobj:gave" in each for each in found)
    assert any("her<poss:pears" in each for each in found)


def test_a_cut_list_says_so():
    sentence = "She gave her 5 pears."
    full, cut = analyse(sentence, limit=50), analyse(sentence, limit=1)
    assert full.cut is None
    assert (cut[0], cut.cut) == (full[0], full[1].cost)
    assert pickle.loads(pickle.dumps(cut)).cut == cut.cut


def test_fragments_cover_what_has_no_parse():
    best = analyse("The of 5 red pears the the")[0]
    assert not best.complete
    assert best.tree[0] == "fragments"
    assert "5<nummod:pears" in links(best)


def test_a_very_long_sentence_is_covered():
    best = analyse("He has " + "5 pears and " * 40 + "a fig.")[0]
    assert (best.complete, len(best.words)) == (False, 125)


def test_the_tree():
    subject = ("np", ("name", "Mia"))
    predicate = ("vp", ("v", "ate"), ("np", ("dt", "an"), ("n", "apple")))
    assert analyse("Mia ate an apple.")[0].tree == (
        "sentence",
        ("s", subject, predicate),
        ("stop", "."),
    )


@pytest.mark.parametrize("options", [{"span": (2, 99)}, {"margin": -1}, {"limit": 0}])
def test_bad_arguments(options):
    with pytest.raises(ValueError, match=r"span|margin"):
        analyse("He sings.", **options)


WORDS = "how many more than as and of to with , ? $ 5 half he Al has is did left sold pears red 's"
TEXTS = st.lists(st.sampled_from(WORDS.split()), max_size=12).map(" ".join) | st.text(max_size=30)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(TEXTS)
def test_any_text_gets_ranked_trees_over_all_its_characters(text):
    analyses = analyse(text)
    assert bool(analyses) == bool(text.strip())
    costs = [analysis.cost for analysis in analyses]
    assert costs == sorted(costs)
    assert len({analysis.words for analysis in analyses}) == len(analyses) <= 8
    for analysis in analyses:
        words = analysis.words
        assert analysis.cost <= costs[0] + MARGIN
        assert "".join("".join(word.text for word in words).split()) == "".join(text.split())
        assert not analysis.complete or sum(word.head < 0 for word in words) == 1
        for word in words:
            assert text[slice(*word.span)] == word.text
            assert word.relation in RELATIONS
            above = word
            for _ in words:
                above = words[above.head] if above.head >= 0 else above
            assert above.relation == "root"


def test_neither_hash_seed_nor_earlier_sentences_matter():
    sentence = "Al put 3 boxes of red pears that he grew on the shelf and 2 in his bag to sell."
    script = f"from groundo.grammar import *; print([str(a) for a in analyse({sentence!r})])"
    elsewhere = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert elsewhere.stdout.strip() == str([str(analysis) for analysis in analyse(sentence)])


@pytest.mark.parametrize(
    "template",
    [
        "Ann gave {} pears to the {} boys in the park.",
        "How many of the {} did she sell for at least ${}?",
        "the of {} and , {} than",
    ],
)
def test_a_remembered_parse_takes_the_words_of_the_new_sentence(template):
    numbers = ["3", "47", "twenty-one", "1", "two hundred", "1/2", "three quarters"]
    for first, second in zip(numbers, numbers[1:] + numbers[:1], strict=True):
        text = f"{' ' * len(first)}{template.format(first, second)}"
        plain, remembered = analyse(text, limit=3), analyse(text, limit=3, remember=True)
        assert (remembered, remembered.cut) == (plain, plain.cut)
