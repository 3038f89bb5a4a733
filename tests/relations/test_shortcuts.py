"""The short cuts of `eq` and `neq` give what the bridge gives."""

import random

import pytest
from cons import cons
from kanren import var

from groundo.relations.engine.bridge import frozen, unified
from groundo.relations.engine.shortcuts import equal, unequal
from groundo.relations.terms import Features


@pytest.mark.parametrize("seed", range(5))
def test_a_conjunction_has_the_same_answer_either_way(seed):
    chance, unknowns = random.Random(seed), tuple(var() for _ in range(4))

    def term(depth):
        kind = chance.randrange(10 if depth else 7)
        if kind < 7:
            return chance.choice(unknowns if kind < 6 else ("a", 1))
        if kind == 7:
            return cons(term(0), chance.choice(unknowns))
        features = [Features({chance.choice("fg"): term(0)})] * (chance.random() < 0.4)
        return (term(depth - 1), *features)

    for _ in range(400):
        quick = slow = {}
        for _ in range(5):
            if chance.random() < 0.75:
                pair = term(2), term(2)
                quick, slow = equal(*pair, quick), unified(*pair, slow)
            else:
                pair = term(0), term(0)
                quick, slow = unequal(*pair, quick), unified((), (), slow, ("!=", *pair))
            assert (quick is False) == (slow is False)
            if slow is False:
                break
            assert frozen(unknowns, quick) == frozen(unknowns, slow)
