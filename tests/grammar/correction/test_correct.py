"""`correct` and its options."""

import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo import Corrector, correct, solve
from groundo.grammar import analyse, compile_rule
from groundo.grammar.correction import tiers
from groundo.grammar.correction.ranking import Plausibility, Reading
from groundo.grammar.correction.results import apply_edits


@pytest.mark.parametrize(
    ("text", "corrected"),
    [
        ("He don’t know.", "He doesn’t know."),
        ("HE GO TO SCHOOL.", "HE GOES TO SCHOOL."),
        ("she dont know nothing.", "She doesn't know anything."),
        ("Me and him went out.", "He and I went out."),
        ("I has a informations.", "I have information."),
        ("She opened the\nthe door.", "She opened the\ndoor."),
        ("A owl called.\r\n\r\n\tIt were late.\r\n", "An owl called.\r\n\r\n\tIt was late.\r\n"),
        ("Привет, he said teh word 你好.", "Привет, he said the word 你好."),
        ("The womans slept.", "The women slept."),
        ("It was gr8 to see u.", "It was great to see you."),
        (
            "People who works night shifts often sleep badly.",
            "People who work night shifts often sleep badly.",
        ),
        (
            "Women who works night shifts regularly sleep.",
            "Women who work night shifts regularly sleep.",
        ),
        ("My sister will drink always water.", "My sister will always drink water."),
        ("Becuase it rained, we left.", "Because it rained, we left."),
    ],
)
def test_corrects(text, corrected):
    assert correct(text).corrected == corrected


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n",
        "...",
        "'s",
        "See www.exampel.com, bob@exampel.org, foo_barr, /usr/lcoal and --verbos.",
        "Run `teh tool` or\n\n```\na apple\n```\n",
        "It weighs 3.5kg and costs $1,000.50.",
        "The traveler and the traveller met my mom.",
        "The data are clear, and the team have won.",
        "She has run the shop for years.",
        "Encodings differ.",
        "Marky owns a shop.",
        "She drank a diet cola.",
        "Horse raced past barn fell notwithstanding whereof.",
        "we " + "sang and " * 70 + "left",
    ],
)
def test_leaves_alone(text):
    result = correct(text)
    assert (result.corrected, result.edits) == (text, ())


def test_an_edit_has_its_rule_span_cost_bindings_message_and_tree():
    (edit,) = correct("We saw a owl.").edits
    assert (edit.span, edit.replacement) == ((7, 8), "an")
    assert (edit.rule, edit.category, edit.cost) == ("a-before-vowel", "article", Fraction(1, 2))
    assert edit.bindings["next"] == "owl"
    assert edit.message == "Use 'an' before a vowel sound."
    assert "('np', ('dt', 'an'), ('n', 'owl'))" in repr(edit.tree)


def test_edits_of_one_word_in_two_passes_become_one():
    (edit,) = correct("becuase it rained, we left.").edits
    assert (edit.span, edit.replacement, edit.rule) == ((0, 7), "Because", "misspelling")
    assert "capital" in edit.message


def test_alternatives_are_ranked_and_led_by_the_correction():
    result = correct("The report are ready.")
    texts = [each.corrected for each in result.alternatives]
    costs = [each.cost for each in result.alternatives]
    assert texts[0] == result.corrected
    assert {"The report is ready.", "The reports are ready."} <= set(texts)
    assert costs == sorted(costs)


def test_a_correction_survives_pickle_and_json():
    result = correct("He eat a aple.")
    assert pickle.loads(pickle.dumps(result)) == result
    assert type(result).from_json(json.loads(json.dumps(result.to_json()))) == result
    with pytest.raises(ValueError, match="not the JSON of a correction"):
        type(result).from_json({"text": ""})


@pytest.mark.parametrize(
    ("options", "corrected"),
    [
        ({"only": "spelling"}, "He eat a apple."),
        ({"only": ["misspelling", "article"]}, "He eat an apple."),
        ({"ignore": "agreement"}, "He eat an apple."),
        ({"words": ["aple"]}, "He eats an aple."),
        ({"words": "eat", "ignore": "a-before-vowel"}, "He eat a apple."),
        ({"max_cost": 0.5}, "He eat an aple."),
        ({"candidates": 1}, "He eats an apple."),
    ],
)
def test_options(options, corrected):
    assert correct("He eat a aple.", **options).corrected == corrected


def test_a_dialect_respells_the_other():
    text = "The colour of my neighbor's door."
    assert correct(text, dialect="american").corrected == "The color of my neighbor's door."
    assert correct(text, dialect="british").corrected == "The colour of my neighbour's door."


def test_a_users_word_is_a_candidate_too():
    assert correct("We frobnicat it.", words=["frobnicate"]).corrected == "We frobnicate it."


def test_a_report_does_not_overlap_an_edit():
    result = correct("Because teh road was shut.", enable="fragment")
    assert [(e.category, e.span) for e in result.edits] == [
        ("fragment", (0, 0)),
        ("spelling", (8, 11)),
    ]


def test_fragments_are_only_reported_and_only_on_request():
    text = "We left. Because it rained."
    assert correct(text).edits == ()
    result = correct(text, enable="fragment")
    assert [(e.category, e.span) for e in result.edits] == [("fragment", (9, 26))]
    assert result.corrected == text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"only": "artcle"}, "did you mean article"),
        ({"dialect": "pirate"}, "american or british"),
        ({"max_cost": "much"}, "a cost is a number"),
        ({"candidates": 0}, "at least 1"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        Corrector(**options)


def test_bytes_are_not_a_text():
    with pytest.raises(TypeError, match="not bytes"):
        correct(b"a apple")


def test_a_lattice_is_decided_by_grammar_and_then_corrected():
    edges = [
        *(("edge", 0, 1, "I", 0), ("edge", 1, 2, "sea", 0), ("edge", 1, 2, "see", 1)),
        *(("edge", 2, 3, "a", 0), ("edge", 3, 4, "owl", 0.5), ("edge", 2, 4, "towel", 20)),
    ]
    result = correct(edges)
    assert (result.text, result.corrected) == ("I sea a owl", "I see an owl")
    assert [edit.rule for edit in result.edits] == ["lattice", "a-before-vowel"]


def test_a_lattice_may_split_a_word_by_way_of_a_node_of_its_own():
    edges = "(edge 0 1 we 0) (edge 1 3 wheel 0) (edge 1 2 will 1) (edge 2 3 all 0) (edge 3 4 go 0)"
    assert Corrector().lattice(edges).corrected == "we will all go"


@pytest.mark.parametrize(
    "edges", [[], [("edge", 1, 0, "a", 0)], [("edge", 0, 1, "a", 0), ("edge", 2, 3, "b", 0)], ["a"]]
)
def test_bad_lattices(edges):
    with pytest.raises(ValueError, match=r"no path|expected \(edge"):
        correct(edges)


@pytest.fixture
def parses(monkeypatch):
    """The lattices that get parsed."""
    seen, forest = [], tiers.Forest
    monkeypatch.setattr(tiers, "Forest", lambda arcs: seen.append(arcs) or forest(arcs))
    return seen


def test_a_clean_sentence_is_parsed_once_and_then_remembered(parses):
    fresh = Corrector()
    fresh("The farmer keeps bees.")
    fresh("The farmer keeps bees. The farmer keeps bees.")
    assert len(parses) == 1


def test_the_parses_do_not_grow_with_the_paths(parses):
    choices = ["the a this", "dog cat bird", "sees hears likes", "the a that", "man boy girl"] * 2
    edges = [("edge", n, n + 1, w, 0) for n, words in enumerate(choices) for w in words.split()]
    correct(edges)
    assert len(parses) < 10 < 3 ** len(choices)


def test_a_callers_ranker_decides_among_the_readings():
    class Plurals:
        def cost(self, reading):
            return 0 if "reports" in reading.text else 50.5

    assert correct("The report are ready.", ranker=Plurals()).corrected == "The reports are ready."


def test_the_ranker_knows_what_a_verb_takes():
    def cost(text):
        analysis = analyse(text)[0]
        return Plausibility().cost(Reading(text, analysis.words, analysis.tree))

    assert cost("We ate turnips") + 3 == cost("We ate trumpets")


def test_rules_that_never_come_to_rest_change_nothing():
    rules = [compile_rule("there", '"cat"', '"dog"'), compile_rule("back", '"dog"', '"cat"')]
    assert correct("We fed the cat.", rules=rules).corrected == "We fed the cat."


def test_the_solver_does_not_correct_a_problem():
    problem = "Ann has 5 pears. She lozes 2 pears. How many pears does she have now?"
    assert "loses" in correct(problem).corrected
    assert solve(problem).answer is None


def test_threads_and_hash_seeds_change_nothing():
    text = "Their is alot of reson why he dont like this shoes. The report are ready."
    expected = correct(text)
    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(lambda _: Corrector()(text), range(3))) == {expected}
    code = "import sys, groundo; print(groundo.correct(sys.argv[1]).to_json())"
    seeded = os.environ | {"PYTHONHASHSEED": "7"}
    done = subprocess.run(
        [sys.executable, "-c", code, text], env=seeded, capture_output=True, text=True
    )
    assert done.stdout.strip() == str(expected.to_json())


PIECES = [
    *("a", "an", "the", "he", "They", "i", "me", "go", "goes", "went", "is", "are", "was", "not"),
    *("n't", "'s", "dont", "teh", "aple", "owl", "dogs", "dog", "many", "this", "there", "no"),
    *("nothing", "can", "to", "of", "and", "5", "year", "old", "`x`", "*so*", "\n\n"),
    *',.?;"()-ß你\n',
]


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=9), st.sampled_from([" ", "  ", ""]), st.booleans()
)
def test_the_edits_make_the_correction_and_a_second_pass_is_idle(pieces, last, markdown):
    text = " ".join(pieces[:-1]) + last + "".join(pieces[-1:])
    result = correct(text, markdown=markdown)
    ends = [end for edit in result.edits for end in edit.span]
    assert ends == sorted(ends)
    assert apply_edits(text, result.edits) == result.corrected
    assert result.corrected.count("`x`") == text.count("`x`")
    assert correct(result.corrected, markdown=markdown).corrected == result.corrected


def test_the_plural_of_a_listed_word_is_not_made_another_plural():
    text = "The predications of a sentence are here."
    assert correct(text).corrected == text
