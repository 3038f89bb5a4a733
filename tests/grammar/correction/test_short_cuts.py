"""The corrector's filters spare work, and lose nothing."""

import random

import pytest
from rapidfuzz.distance import OSA

from groundo.grammar.correction.draft import Lattice
from groundo.grammar.correction.drafting import sentence_drafts
from groundo.grammar.correction.forest import Forest
from groundo.grammar.correction.lexical.frequencies import rarity, word_counts
from groundo.grammar.correction.lexical.sieve import sieve_of
from groundo.grammar.correction.lexical.slips import commoner_neighbours
from groundo.grammar.correction.matching import Finder
from groundo.grammar.correction.rulebook import built_in
from groundo.grammar.costs import surprise


@pytest.mark.parametrize("seed", range(20))
def test_the_sieve_keeps_every_near_word_in_order(seed):
    chance = random.Random(seed)
    length = chance.randint(1, 6)
    words = list(dict.fromkeys("".join(chance.choices("abcdé", k=length)) for _ in range(200)))
    sieve = sieve_of(words)
    for _ in range(20):
        typed = "".join(chance.choices("abcdéz'", k=chance.randint(1, 8)))
        reach = chance.randint(0, 3)
        near = [word for word in words if OSA.distance(typed, word) <= reach]
        assert [word for word in sieve.near(typed, reach) if word in near] == near


@pytest.mark.parametrize("word", ["fro", "wont", "quiet", "it's", "a", "colour", "x" * 40])
@pytest.mark.parametrize("bar", [0, 120, 300])
def test_the_commoner_neighbours_are_all_that_one_slip_of_a_letter_gives(word, bar):
    near = [it for it in word_counts() if OSA.distance(word, it) == 1 and rarity(it) < bar]
    spelt = [it for it in near if "'" in word or "'" not in it]
    assert commoner_neighbours(word, bar) == sorted(spelt)


def test_no_match_is_lost_by_trying_only_likely_nodes(monkeypatch):
    rules = [rule for rule in built_in().rules if rule.pattern is not None]
    drafts = [draft for rule in rules[::8] for draft in sentence_drafts(rule.fixes[0][0])]
    parsed = [(lattice := Lattice(draft, []), Forest(lattice.arcs)) for draft in drafts]
    finder = Finder(rules)
    quick = [finder(*each) for each in parsed]
    everywhere = [(plan, (1 << 64) - 1, (1 << 64) - 1) for plan in finder._plans]
    monkeypatch.setattr(finder, "_chances", lambda _: everywhere)
    for plan in finder._plans:
        plan.anchored = plan.constraint_first = False
    assert quick == [finder(*each) for each in parsed]
    assert all(quick)


def test_a_surprise_is_what_integers_alone_give():
    chance = random.Random(0)
    pairs = [[chance.randint(1, 10 ** chance.randint(1, 25)) for _ in "ab"] for _ in range(3000)]
    pairs += [
        (part, (part << n) + off) for part in (3, 10**20) for n in (0, 7) for off in (-1, 0, 1)
    ]
    for part, total in pairs:
        assert surprise(part, total) == ((total**10 << 200) // part**10).bit_length() - 201
