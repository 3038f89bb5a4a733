"""Sentences for each file of constructions, with predications that they must give.

A word is written here by its spelling, in place of its offset.
"""

import pytest

from groundo.relations.sexp import show
from groundo.relations.terms import map_leaves
from groundo.solver.reader.meaning import analyses, meanings
from groundo.solver.reader.rulebook import RULES, rulebook

EXAMPLES = {
    "sets": {
        "Ida has 3 red pens.": "(mark Ida name); (set pens pen); (trait pens red red)",
    },
    "amounts": {
        "Ida has 9 pears.": "(value pears 9)",
        "The rope is 3 metres long.": "(value metres 3); (measure metres meter);"
        " (attribute metres length)",
    },
    "events": {
        "Ida gave Tom 3 maps.": "(event gave give); (role gave agent Ida); (role gave to Tom);"
        " (role gave theme maps); (tense gave past)",
        "Ida did not sell 2 pears.": "(event sell sell); (mode sell negated)",
    },
    "comparisons": {
        "Tom has 2 more pears than Ida.": "(linear pears more (standard pears) (by pears));"
        " (value (by pears) 2); (versus (standard pears) Ida)",
        "Tom has twice as many as Ida.": "(linear many times (standard many) (by many));"
        " (value (by many) twice); (mark (by many) pure)",
    },
    "rates": {"Each crate holds 8 jars.": "(each jars crate); (value jars 8)"},
    "ratios": {
        "The ratio of boys to girls is 2:3.": "(ratio (term 2) (side of));"
        " (ratio (term 3) (side to))",
    },
    "chances": {
        "Find the chance of a multiple of 5.": "(mark chance chance); (outcome multiple 5)",
        "The cards are numbered 1 to 20.": "(numbering 1 20)",
    },
    "times": {"It starts at 9:15.": "(clock 9:15 9:15)"},
    "questions": {"How many pears are left?": "(ask pears How); (mark left left)"},
    "terms": {"What is the sum of 4 and 7?": "(combined sum sum (4 7)); (ask sum What)"},
    "syntax": {"Ida has a total of 54 scones.": "(role has theme scones); (value scones 54)"},
    "operators": {"Ida has 4 or 5 pears.": "(unread or alternative)"},
}


@pytest.mark.parametrize(
    ("sentence", "expected"), [pair for file in EXAMPLES.values() for pair in file.items()]
)
def test_a_sentence_gives_its_predications(sentence, expected):
    rules, span = rulebook(), (0, len(sentence))
    passage = rules.kernel.words.passage(sentence)
    meaning, *_ = meanings(passage, span, analyses(sentence, span), rules.meaning, 100_000)
    words = {at: word.text for at, word in meaning.words.items()}
    said = list(meaning.predications)
    unread = [("unread", *row) for row in meaning.unread]
    spelt = {
        show(map_leaves(lambda it: words.get(it, it), row)).replace('"', "")
        for row in said + unread
    }
    assert set(expected.split("; ")) <= spelt
    assert bool(unread) == ("unread" in expected)


def test_each_file_of_constructions_has_an_example():
    assert {path.stem for path in (RULES / "meaning").glob("*.rules")} == set(EXAMPLES)


def test_the_rules_have_no_unknown_relation_and_no_lone_variable():
    rules = rulebook()
    assert [*rules.meaning.check(), *rules.links.check()] == []
