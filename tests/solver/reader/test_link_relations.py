"""For each file of linking rules, all that its relations say of a small problem.

In a text, `pens{red}` names the quantity whose word is "pens". Goals and values use that name.
"""

import re
from functools import cache

import pytest

from groundo.relations.sexp import show
from groundo.solver import Solver
from groundo.solver.inspect import problem_facts
from groundo.solver.reader.rulebook import RULES

PENS = (
    "Ida has 4 red pens{red} and 5 blue pens{blue}. Bo has 7 pens{his}."
    " How many pens{asked} does Ida have?"
)
FIGS = (
    "Ida{ida} has 12 figs{had}. She{she} eats 5 figs{eaten}. She buys 3 figs{bought}."
    " How many figs{asked} does she have now?"
)
GIFT = (
    "Ida has 9 figs{hers}. Bo has 2 figs{his}. Ida gives Bo 4 figs{gift}."
    " How many figs{asked} does Bo have now?"
)
BOXES = (
    "Ida has 6 boxes{boxes}. Each box{box} holds 4 pens{rate}. How many pens{asked} does she have?"
)
MORE = "Ida has 8 figs{hers}. Bo has 3 more figs{his} than Ida. How many figs{asked} does Bo have?"
PUPILS = "A class has 30 pupils{all}. 12{boys} of the pupils are boys. How many are not boys?"
PETS = "Ida has 4 cats{cats}. Bo has 7 dogs{dogs}. How many animals{asked} do they have in all?"
ROPE = "A rope is 3 metres{rope} long. Ida cuts off 40 centimetres{cut}. How many metres are left?"
ZORP = (
    "Ida has 8 figs{had}. She zorps{verb} 2 figs{zorped}. How many figs{asked} does she have now?"
)

# A text, a goal, and every value that the goal gives to ?x.
EXAMPLES = {
    "accounting": [
        (PENS, "(stray ?x)", []),
        (ZORP, "(stray ?x)", ["{had}", "{zorped}"]),
    ],
    "acts": [
        (FIGS, "(stance {had} ?x)", ["state"]),
        (FIGS, "(stance {eaten} ?x)", ["act"]),
        (FIGS, "(direction {eaten} ?x)", ["loss"]),
        (FIGS, "(direction {bought} ?x)", ["gain"]),
    ],
    "asides": [
        (PENS, "(aside ?x ?_)", ["{his}"]),
        (GIFT, "(aside ?x ?_)", ["{hers}"]),
        (FIGS, "(aside ?x ?_)", []),
    ],
    "assumptions": [
        (FIGS, "(assumed ?x {asked})", ["several"]),
        (BOXES, "(assumed ?x ?_)", []),
    ],
    "comparison": [
        (MORE, "(standard {his} ?standard) (told ?x) (answers ?x ?standard)", ["{hers}"]),
        (MORE, "(law ?law) (= ?law (compare {his} ?x . ?_))", ["more"]),
    ],
    "contrast": [
        (PENS, "(numbered ?x) (under ?x {asked})", ["{red}", "{blue}"]),
        (PENS, "(numbered ?x) (under {asked} ?x)", []),
        (PENS, "(numbered ?x) (apart ?x {asked})", ["{his}"]),
        (PENS, "(numbered ?x) (apart ?x {red})", ["{blue}", "{his}"]),
    ],
    "cues": [
        (
            PENS,
            "(cue {red} ?slot ?words) (= ?x (?slot ?words))",
            ["(sort (red))", "(holder (ida))"],
        ),
        (GIFT, "(cue {gift} giver ?x)", ["(ida)"]),
        (GIFT, "(cue {gift} taker ?x)", ["(bo)"]),
    ],
    "diagnosis": [
        (ZORP, "(unclassed {verb} ?x)", ["zorp"]),
        (FIGS, "(unclassed ?_ ?x)", []),
    ],
    "distribution": [
        (BOXES, "(total ?x)", ["(total {rate} {boxes})"]),
        (PENS, "(total ?x)", []),
    ],
    "identity": [
        (PENS, "(numbered ?x) (answers ?x {asked})", ["{red}", "{blue}"]),
        (PETS, "(numbered ?x) (answers ?x {asked})", ["{cats}", "{dogs}"]),
    ],
    "kinds": [
        (BOXES, "(kind {rate} ?x)", ["pen"]),
        (BOXES, "(column {rate} ?x)", ["count"]),
        (ROPE, "(column {cut} ?x)", ["length"]),
    ],
    "mentions": [
        (MORE, "(mention {hers} ?x)", ["stated"]),
        (MORE, "(mention {his} ?x)", ["compared"]),
        (MORE, "(mention {asked} ?x)", ["asked"]),
    ],
    "moments": [
        (
            FIGS,
            "(moment {eaten} ?then) (told ?x) (moment ?x ?time) (> ?time ?then)",
            ["{bought}", "{asked}"],
        ),
    ],
    "rates": [
        (BOXES, "(per {rate} ?x)", ["{box}"]),
        (BOXES, "(per {boxes} ?x)", []),
    ],
    "reference": [(FIGS, "(refers {she} ?x)", ["{ida}"])],
    "stock": [
        (FIGS, "(opening {asked} ?x)", ["({had})"]),
        (FIGS, "(changes {asked} ?x)", ["((loss {eaten}) (gain {bought}))"]),
        (GIFT, "(opening {asked} ?x)", ["({his})"]),
        (GIFT, "(effect {gift} {asked} ({his}) ?x)", ["gain"]),
        (ZORP, "(effect {zorped} {asked} ({had}) ?x)", ["unknown"]),
    ],
    "sums": [
        (PUPILS, "(numbered ?x) (within {boys} ?x)", ["{all}"]),
        (PUPILS, "(numbered ?x) (within {all} ?x)", []),
        (PUPILS, "(numbered ?x) (disjoint {boys} ?x)", []),
        (PETS, "(numbered ?x) (disjoint {cats} ?x)", ["{dogs}"]),
        (PETS, "(law ?x)", ["(sum {asked} ({cats} {dogs}))"]),
    ],
    "text": [(PENS, "(sought ?x)", ["{asked}"])],
    "units": [
        (BOXES, "(unit-term {rate} ?x)", ["(pen box)"]),
        (ROPE, "(unit-term {cut} ?x)", ["(centimeter)"]),
    ],
}

NAME = re.compile(r"\{\w+\}")


@cache
def linked(marked):
    """A session of the links for a text, and the offset of each word that it names."""
    offsets = {
        found[1]: len(NAME.sub("", marked[: found.start()]))
        for found in re.finditer(r"\w+\{(\w+)\}", marked)
    }
    solver = Solver()
    return solver.rulebook.links.session(problem_facts(NAME.sub("", marked), solver)), offsets


def values(marked, goal):
    session, offsets = linked(marked)
    return {show(answer["x"]) for answer in session.query(goal.format(**offsets))}


@pytest.mark.parametrize(
    ("text", "goal", "expected"),
    [
        pytest.param(*example, id=f"{file}: {example[1]}")
        for file, examples in EXAMPLES.items()
        for example in examples
    ],
)
def test_a_relation_has_just_these_values(text, goal, expected):
    _, offsets = linked(text)
    assert values(text, goal) == {value.format(**offsets) for value in expected}


def test_each_file_of_links_has_an_example():
    assert {path.stem for path in (RULES / "links").glob("*.rules")} == set(EXAMPLES)


def test_a_frame_may_tell_a_whole_story():
    film = "A film starts at 6:40 pm and ends at 8:15 pm. How many minutes does it last?"
    assert len(values(film, "(tells ?x)")) == 1
    assert values(film, "(tells ?forms) (law ?x) (member ?x ?forms)") == values(film, "(law ?x)")
    assert values(film, "(law ?x)")
    assert not values(FIGS, "(tells ?x)")
