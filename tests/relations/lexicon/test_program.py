import pickle

import pytest

from groundo.relations import Program, RuleError
from groundo.relations.lexicon import kind_of, lexicon_program, wordnet


def holds(program, goal):
    return bool(list(program.query(goal)))


def test_the_rule_files_have_no_likely_mistakes():
    assert lexicon_program().check() == []


def test_rules_can_call_the_noun_relations():
    program = lexicon_program()
    assert holds(program, '(kind-of "guinea pig" pet)')
    assert holds(program, "(may-be girl student)")
    assert holds(program, "(general-noun fruit)")
    assert program.session().rows("noun-class", "bus", None) == [
        ("bus", "artifact"),
        ("bus", "vehicle"),
    ]


@pytest.mark.parametrize("goal", ["(kind-of 3 fruit)", "(may-be (a) b)", "(noun-class 3 ?class)"])
def test_what_is_not_a_word_is_no_noun(goal):
    assert not holds(lexicon_program(), goal)


def test_a_users_facts_join_the_taxonomy_of_their_program_alone():
    mine = lexicon_program(
        Program("""
            (kinds bird (wug)) (synonyms (wug wuglet)) (contrast (pilot sailor))
            (role loot (coin gem)) (verbs acquire (yoink))""")
    )
    for program in (mine, pickle.loads(pickle.dumps(mine))):
        assert holds(program, "(kind-of wuglet animal)")
        assert holds(program, "(may-be dime loot)")
        assert holds(program, "(verb-class yoink acquire)")
        assert not holds(program, "(may-be wug fish)")
        assert not holds(program, "(may-be pilot sailor)")
    assert not kind_of("wug", "bird")
    assert holds(lexicon_program(), "(may-be pilot sailor)")


def test_a_cycle_of_kinds_makes_synonyms():
    program = lexicon_program(Program("(kinds wug (dax)) (kinds dax (wug))"))
    assert holds(program, "(kind-of wug dax)")
    assert holds(program, "(kind-of dax wug)")


@pytest.mark.parametrize(
    "fact", ["(kinds bird wug)", "(synonyms a b)", "(role a (?x))", "(unit a)"]
)
def test_a_misshapen_fact_is_reported_with_its_place(fact):
    with pytest.raises(RuleError, match=r"mine\.rules:1:1: expected \("):
        lexicon_program(Program(fact, "mine.rules"))


def test_every_sense_that_the_rules_name_is_in_wordnet():
    for _, senses in lexicon_program().session().rows("wordnet-senses", None, None):
        for sense in senses:
            assert "entity.1" in wordnet.above(sense), sense


def test_a_fact_that_would_hide_a_computed_relation_is_turned_away():
    with pytest.raises(RuleError, match=r"kind-of is computed; write \(kinds GENERAL"):
        lexicon_program(Program("(kind-of wug bird)"))
