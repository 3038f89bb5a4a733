"""The chart over lattices, and `parseo`."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kanren import run, var

from groundo.grammar import parseo
from groundo.grammar.chart import Beam, Chart
from groundo.grammar.derivations import cover, derivations, whole
from groundo.grammar.grammar import english
from groundo.grammar.lattice import Arc
from groundo.grammar.tokens import tokenize
from groundo.relations.errors import InstantiationError


def costs(arcs, margin):
    top = whole(english().chart(arcs, margin), "sentence")
    return [derivation.cost for derivation in derivations(top, margin)] if top else []


CHOICES = st.lists(
    st.lists(
        st.tuples(st.sampled_from(["he", "the", "dogs", "saw", "red", "and"]), st.integers(0, 50)),
        min_size=1,
        max_size=2,
        unique_by=lambda choice: choice[0],
    ),
    min_size=1,
    max_size=4,
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(CHOICES)
def test_a_lattice_has_the_derivations_of_all_its_paths(choices):
    columns = [[Arc(n, n + 1, *choice) for choice in column] for n, column in enumerate(choices)]
    by_path = sorted(cost for path in product(*columns) for cost in costs(path, 150))
    together = costs([arc for column in columns for arc in column], 150)
    assert together == [cost for cost in by_path if cost <= by_path[0] + 150]


def test_a_narrow_margin_keeps_the_head_of_a_wide_one():
    words = "she saw the boxes of pears that fell and rolled".split()  # noqa: SIM905
    arcs = [Arc(n, n + 1, word) for n, word in enumerate(words)]
    narrow, wide = costs(arcs, 80), costs(arcs, 160)
    assert len(wide) > len(narrow) > 1
    assert narrow == [cost for cost in wide if cost <= wide[0] + 80]


def test_parseo_runs_both_ways():
    x, words = var(), ("she", "sold", "5", "pears")
    (tree,) = run(1, x, parseo(words, x))
    assert tree[1][:2] == ("s", ("np", ("pron", "she")))
    assert run(0, x, parseo(x, tree)) == (words,)


def test_parseo_rejects_a_tree_that_the_grammar_does_not_give():
    x = var()
    assert run(0, x, parseo(x, ("np", ("n", "apple"), ("dt", "an")))) == ()


def test_parseo_chooses_a_path_through_a_lattice():
    x = var()
    edges = (("edge", 0, 5, "an", 0), ("edge", 5, 9, "apply", 0), ("edge", 5, 9, "apple", 10))
    assert run(1, x, parseo(edges, ("np", ("dt", "an"), x))) == (("n", "apple"),)


def test_parseo_names_what_it_needs():
    x, y = var(), var()
    with pytest.raises(InstantiationError, match="words or the tree"):
        run(1, x, parseo(x, y))
    with pytest.raises(ValueError, match="from < to"):
        run(1, x, parseo((("edge", 2, 1, "a", 0),), x))


WORDS = "she who the 5 dogs saw gave has red more than that to in and , . ? how many did Ann 's"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=7))
def test_leaving_out_phrases_by_their_neighbours_loses_no_sentence(words):
    grammar, arcs = english(), tokenize(" ".join(words))
    (top, complete), (full, expected) = (
        grammar.parse(grammar.tagger.leaves(arcs), 60),
        grammar.top(grammar.chart(arcs, 60)),
    )
    assert complete == expected
    assert Counter(derivations(top, 60)) == Counter(derivations(full, 60))


def test_only_a_chart_for_whole_sentences_leaves_out_one_in_the_middle():
    grammar = english()
    leaves = grammar.tagger.leaves(tokenize("Ann said dogs bark."))
    assert Chart(leaves, grammar.automaton, 0).phrases(2, "sentence")
    assert not Chart(leaves, grammar.automaton, 0, whole=True).phrases(2, "sentence")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=6))
def test_a_wide_beam_loses_no_cover_and_the_narrowest_leaves_one(words):
    grammar = english()
    leaves, costs = grammar.tagger.leaves(tokenize(" ".join(words))), grammar.fragments
    full, wide, narrow = (
        cover(Chart(leaves, grammar.automaton, 40, beam=beam), costs)
        for beam in (None, Beam(costs, 10_000, 10_000), Beam(costs, 0, 0))
    )
    assert Counter(derivations(wide, 40)) == Counter(derivations(full, 40))
    assert narrow.cost >= full.cost


def test_a_beam_drops_dear_phrases_and_keeps_the_best_reading():
    grammar = english()
    leaves = grammar.tagger.leaves(tokenize("Ann said that the old dogs bark at red cars."))
    beam = Beam(grammar.fragments, 100, 100, "sentence")
    full, narrow = (Chart(leaves, grammar.automaton, 0, beam=it) for it in (None, beam))
    assert len(narrow.phrases(0)) < len(full.phrases(0))
    assert {item.end for item in narrow.phrases(0, "sentence")} == {narrow.last}
    assert narrow.rest(0) == cover(full, grammar.fragments).cost
