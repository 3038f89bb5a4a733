"""The rule files: every production's examples, agreement, and faults in a file."""

import pytest

from groundo.evals.grammar_counts import illustration
from groundo.grammar import MARGIN
from groundo.grammar.costs import Costs
from groundo.grammar.derivations import Node, derivations, subtrees, whole
from groundo.grammar.grammar import Grammar, english
from groundo.grammar.tokens import tokenize
from groundo.relations.errors import RuleError
from groundo.relations.sexp import read_forms

EXAMPLES = {production.name: production.examples for production in english().productions}


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_production_is_used_by_its_examples(name):
    assert EXAMPLES[name]
    for example in EXAMPLES[name]:
        assert illustration(english(), name, example, MARGIN), example


def is_good_clause(sentence):
    """Whether some derivation makes it a statement with plain productions only."""
    top = whole(english().chart(tokenize(sentence), 300), "s")
    return top is not None and any(
        all(p.production.usage == "plain" for p in subtrees(*d.parts) if isinstance(p, Node))
        for d in derivations(top, 300)
    )


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("she eats them", "she eat them"),
        ("I am tall", "I is tall"),
        ("they saw her", "they saw she"),
        ("he saw them", "him saw them"),
        ("he has eaten it", "he has ate it"),
        ("he will eat it", "he will eats it"),
        ("he ate these pears", "he ate these pear"),
        ("the box of pears is red", "the box of pears are red"),
    ],
)
def test_features_tell_good_from_bad(good, bad):
    assert is_good_clause(good)
    assert not is_good_clause(bad)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(production p (x) (head y))", "y is not a declared category"),
        ("(production p (x) (head x :size big))", "has no feature :size"),
        ("(production p (x) (head x :f c))", "c is not a value of :f"),
        ("(production p (x :f ?v) (head x))", r"no child binds \?v"),
        ("(production p (x) (boss x))", "boss is not a relation"),
        ("(production p (x) (head x) (head x))", "at most one head"),
        ("(production p)", "wrong shape"),
        ("(phrase p)", "expected feature"),
    ],
)
def test_a_fault_is_reported_with_its_line(text, message):
    forms = read_forms(f"(feature f (a b)) (category x f)\n{text}", "mine.rules")
    with pytest.raises(RuleError, match=f"mine.rules:2:1: .*{message}"):
        Grammar(forms, Costs({}))
