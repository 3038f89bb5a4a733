"""The registered verbs and anchors."""

import subprocess
import sys
from fractions import Fraction

import pytest
from kanren import run, var

from groundo.relations import (
    Firewall,
    Program,
    RuleError,
    anchoro,
    roundtrip_admissible,
    verb_kindo,
)
from groundo.relations.firewall.registry import ANCHORS
from groundo.relations.lexicon.inflections import verb_forms
from groundo.relations.terms import Features

CORE = {
    "add": "buy get find receive earn add pick collect gather catch save bake make cook slice "
    "pack build grow",
    "subtract": "eat lose sell donate use spend drop remove break destroy throw discard return "
    "consume give send",
    "transfer": "give send hand pass mail deliver return",
    "multiply": "double triple quadruple multiply",
    "divide": "halve split divide share",
    "apply_rate": "per each every a an",
    "compare_additive": "more fewer less additional extra",
    "compare_multiplicative": "twice thrice times half double triple quadruple third quarter",
}
x = var()


def kinds(word):
    return set(run(0, x, verb_kindo(word, x)))


@pytest.mark.parametrize("word", sorted({w for words in CORE.values() for w in words.split()}))
def test_a_core_word_has_exactly_its_kinds(word):
    expected = {kind for kind, words in CORE.items() if word in words.split()}
    assert kinds(word) == expected
    if verbal := {kind for kind in expected if "_" not in kind}:
        assert all(kinds(form) == verbal for form in verb_forms(word)[1:])


def test_inflections_and_particles():
    assert kinds("GOTTEN") == kinds("picked up") == kinds("slicing") == {"add"}
    assert kinds("were") == kinds("has") == {"state"}
    assert kinds("buyed") == set()


def test_both_relations_run_backwards():
    assert {"gave", "handed", "mails"} <= set(run(0, x, verb_kindo(x, "transfer")))
    assert run(0, x, anchoro(x, "compare_multiplicative", Fraction(1, 2))) == ("half",)
    assert run(0, x, anchoro("fewer", "compare_additive", x)) == (-1,)


@pytest.mark.parametrize(
    ("word", "text"),
    [form.term[1:] for form in Program.from_files(ANCHORS).facts("anchor-example")],
)
def test_anchor_example(word, text):
    assert roundtrip_admissible(("candidate", Features(source=text, verb=word, actor="Ines")))


def test_a_program_registers_more_verbs_for_its_own_firewall():
    own = Firewall(Program('(verbs acquire (yoink "snaffle up")) (verb-kinds zap (subtract))'))
    for word, kind in [("yoinked", "add"), ("snaffles up", "add"), ("zapped", "subtract")]:
        assert run(0, x, own.verb_kindo(word, x)) == (kind,)
        assert not kinds(word)
    assert run(0, x, own.verb_kindo("bought", x)) == ("add",)
    with pytest.raises(RuleError, match="did you mean subtract"):
        Firewall(Program("(verb-kinds zap (substract))"))


def test_a_rule_can_call_the_firewall():
    program = Program().with_functions({"admissible": Firewall().admissibleo})
    goal = '(admissible (candidate :source "Ines ate 3 figs." :value ?value :kind ?kind))'
    assert [dict(answer) for answer in program.query(goal)] == [{"value": 3, "kind": "subtract"}]


def test_lemminflect_is_read_but_not_imported():
    code = (
        "import sys, groundo.relations as r; r.built_in_firewall(); "
        "assert not {'lemminflect', 'numpy', 'sympy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
