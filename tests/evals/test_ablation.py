"""Switching rules off finds the ones that an answer or a refusal rests on."""

from groundo.evals.ablation import ablate

TRIPLED = "Yuki had 6 tokens. She tripled her tokens. How many tokens does she have now?"
RESTATED = "Ida has 8 kites, which is 3 more than Bo has. How many kites does Bo have?"


def test_a_rule_decides_the_problems_that_need_it_and_no_others():
    findings = list(ablate([TRIPLED, RESTATED], most=1))

    def decided(head):
        return {at for found in findings if found.head == head for at in found.decides or ()}

    assert decided("scaling-word") == {0}
    assert decided("restating") == {1}
    assert all(found.decides == () for found in findings if found.holds == 0)
    assert all(found.decides is None for found in findings if found.holds == 2)
    assert len({found.rule for found in findings}) == len(findings) > 1000
