"""The relation `rewrites`: the fast matcher equals it, it runs backwards, and it says why not."""

import random

import pytest
from kanren import run, var

from groundo.grammar import correctiono
from groundo.grammar.correction import IncompleteWarning
from groundo.grammar.correction.draft import Lattice
from groundo.grammar.correction.drafting import sentence_drafts
from groundo.grammar.correction.forest import Forest
from groundo.grammar.correction.inversion import is_invertible, spoilt
from groundo.grammar.correction.matching import Finder
from groundo.grammar.correction.rewriting import related
from groundo.grammar.correction.rulebook import built_in
from groundo.grammar.correction.spacing import join, tokens_of
from groundo.grammar.correction.speller import Speller

RULES = [rule for rule in built_in().rules if rule.pattern is not None]
INVERTIBLE = [rule for rule in RULES if rule.template is not None and is_invertible(rule)]
SPELLER = Speller(built_in().rules, built_in().program, (), None, 5, None)


def disturbed(text, chance):
    """The text with one word doubled, dropped, misspelt or moved."""
    words = list(tokens_of(text))
    place = chance.randrange(len(words))
    word = words.pop(place)
    if chance.random() < 0.25:
        place = chance.randint(0, len(words))
    words[place:place] = chance.choice([[word, word], [], [word + word[-1]], [word]])
    return join(words)


def summary(found):
    return {
        (each.arcs, frozenset(each.words_beside), frozenset(each.phrases_beside), each.result)
        for each in found
    }


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_the_matcher_finds_just_what_the_relation_does(rule):
    chance, wrong = random.Random(rule.id), rule.fixes[0][0]
    for text in (wrong, chance.choice(rule.allows), disturbed(wrong, chance)):
        draft = next(sentence_drafts(text))
        lattice = Lattice(draft, [] if text is wrong else list(SPELLER.candidates(draft)))
        forest = Forest(lattice.arcs)
        fast = summary(Finder([rule])(lattice, forest))
        assert fast == summary(related([rule], lattice, forest)), text
        assert fast or text is not wrong


@pytest.mark.parametrize("rule", INVERTIBLE, ids=lambda rule: rule.id)
def test_the_inverse_of_a_rule_has_each_sentence_that_it_mends(rule):
    def lower(words):
        return join(words).lower()

    for wrong, right in rule.fixes:
        assert lower(tokens_of(wrong)) in set(map(lower, spoilt(rule, tokens_of(right))))


def test_backwards_gives_every_answer():
    wrong = var()
    assert set(
        run(0, wrong, correctiono(wrong, "An owl ate an egg and an eel.", "a-before-vowel"))
    ) == {
        "An owl ate a egg and an eel.",
        "An owl ate an egg and a eel.",
    }


def test_backwards_says_when_answers_may_be_missing():
    wrong = var()
    with pytest.warns(IncompleteWarning, match="cannot invert misspelling"):
        assert "It is teh end." in run(
            0, wrong, correctiono(wrong, "It is the end.", "misspelling")
        )


@pytest.mark.parametrize(
    ("text", "rule", "failure"),
    [
        ("We saw a unicorn.", "a-before-vowel", "✗ (vowel-sound unicorn)"),
        ("We saw the owl.", "a-before-vowel", "✗ :pattern"),
        ("Does she like it?", "pronoun-subject", "✗ :"),
        ("We did what we could to help.", "to-after-modal", "✗ :not-after"),
    ],
)
def test_why_not_names_the_part_of_a_rule_that_fails(cli, text, rule, failure):
    status, out, _ = cli("query", f'(correction "{text}" ?right {rule})', "--why")
    assert status == 1
    assert failure in out
