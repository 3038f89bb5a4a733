"""The corrector's filters spare work, and lose nothing."""

import random

import pytest
from rapidfuzz.distance import OSA

from groundo.grammar.correction.draft import Lattice
from groundo.grammar.correction.drafting import sentence_drafts
from groundo.grammar.correction.forest import Forest
from groundo.grammar.correction.lexical.sieve import Sieve
from groundo.grammar.correction.matching import Index, findings
from groundo.grammar.correction.rule import Rule
from groundo.grammar.correction.rulebook import built_in
from groundo.grammar.costs import surprise


@pytest.mark.parametrize("seed", range(20))
def test_the_sieve_keeps_every_near_word_in_order(seed):
    chance = random.Random(seed)
    length = chance.randint(1, 6)
    words = list(dict.fromkeys("".join(chance.choices("abcdé", k=length)) for _ in range(200)))
    sieve = Sieve(words)
    for _ in range(20):
        typed = "".join(chance.choices("abcdéz'", k=chance.randint(1, 8)))
        reach = chance.randint(0, 3)
        near = [word for word in words if OSA.distance(typed, word) <= reach]
        assert [word for word in sieve.near(typed, reach) if word in near] == near


def test_no_match_is_lost_by_trying_only_likely_nodes(monkeypatch):
    rules = [rule for rule in built_in().rules if rule.pattern is not None]
    drafts = [draft for rule in rules[::8] for draft in sentence_drafts(rule.fixes[0][0])]
    parsed = [(lattice := Lattice(draft, []), Forest(lattice.arcs)) for draft in drafts]
    quick = [list(findings(rules, *each)) for each in parsed]
    monkeypatch.setattr(Index, "may_hold", lambda *_: True)
    monkeypatch.setattr(Index, "junctions", lambda *_: (1 << 64) - 1)
    monkeypatch.setattr(Rule, "surely_fails", lambda *_: False)
    assert quick == [list(findings(rules, *each)) for each in parsed]
    assert all(quick)


def test_a_surprise_is_what_integers_alone_give():
    chance = random.Random(0)
    pairs = [[chance.randint(1, 10 ** chance.randint(1, 25)) for _ in "ab"] for _ in range(3000)]
    pairs += [
        (part, (part << n) + off) for part in (3, 10**20) for n in (0, 7) for off in (-1, 0, 1)
    ]
    for part, total in pairs:
        assert surprise(part, total) == ((total**10 << 200) // part**10).bit_length() - 201
