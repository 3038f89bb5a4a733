from collections import Counter

import pytest
from lemminflect import getAllInflections

from groundo.relations.lexicon import lexicon_program


def rows(name, *arguments):
    return lexicon_program().session().rows(name, *arguments)


def kinds(verb):
    for _, own in rows("verb-kinds", verb, None):
        return set(own)
    classes = [name for _, name in rows("verb-class", verb, None)]
    return {kind for name in classes for _, kind in rows("class-kind", name, None)}


CORE = {
    "add": "buy get find receive earn add pick collect gather catch save bake make cook slice pack "
    "build grow",
    "subtract": "eat lose sell donate use spend drop remove break destroy throw discard return "
    "consume give send",
    "transfer": "give send hand pass mail deliver return",
    "multiply": "double triple quadruple multiply",
    "divide": "halve split divide share",
}


def test_the_core_verbs_have_exactly_their_kinds():
    for verb in " ".join(CORE.values()).split():
        assert kinds(verb) == {kind for kind, verbs in CORE.items() if verb in verbs.split()}, verb


@pytest.mark.parametrize("verb", ["bench-press", "split", "run", "invest", "be", "want"])
def test_a_verb_that_only_looks_like_gain_or_loss_is_neither(verb):
    assert not kinds(verb) & {"add", "subtract", "transfer"}


def test_only_these_verbs_are_listed_twice():
    listed = Counter(verb for _, verbs in rows("verbs", None, None) for verb in verbs)
    assert {verb for verb, times in listed.items() if times > 1} == {"drop", "grow", "hold"}
    assert len(listed) > 700


def test_each_class_has_an_example_that_uses_one_of_its_verbs():
    examples = rows("class-example", None, None, None)
    assert {name for name, _, _ in examples} == {name for name, _ in rows("verbs", None, None)}
    for name, verb, sentence in examples:
        assert rows("verb-class", verb, name)
        lemma, *particles = verb.split()
        forms = [form for each in getAllInflections(lemma, "VERB").values() for form in each]
        assert any(" ".join(["", form, *particles]) in sentence for form in forms), sentence


@pytest.mark.parametrize(
    "specific, general",
    [("jog", "run"), ("jog", "travel"), ("bake", "make"), ("buy", "get"), ("donate", "give")],
)
def test_entailment_runs_one_way(specific, general):
    assert rows("verb-entails", specific, general)
    assert not rows("verb-entails", general, specific)


def test_no_verb_entails_itself():
    assert [a for a, b in rows("verb-entails", None, None) if a == b] == []


def test_no_paraphrase_turns_a_gain_into_a_loss():
    sets = [verbs for (verbs,) in rows("same-act", None)] + rows("verb-entails", None, None)
    for verbs in sets:
        assert not {"add", "subtract"} <= set().union(*map(kinds, verbs)), verbs
