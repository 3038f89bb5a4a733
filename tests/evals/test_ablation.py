"""Switching rules off finds the ones that an answer or a refusal rests on."""

from groundo.evals.ablation import ablate

EATEN = "Yuki had 6 figs. Yuki ate 2 figs. How many figs does Yuki have?"
COMPARED = "Yuki has 6 figs. Bo has 2 more figs than Yuki. How many figs does Bo have?"


def test_a_rule_decides_the_problems_that_need_it_and_no_others():
    findings = list(ablate([EATEN, COMPARED], most=1))

    def decided(file):
        return {at for it in findings if it.rule.startswith(file) for at in it.decides or ()}

    assert decided("links/stock.rules") == {0}
    assert decided("meaning/comparisons.rules") == {1}
    assert all(found.decides == () for found in findings if found.holds == 0)
    assert all(found.decides is None for found in findings if found.holds == 2)
    assert len({found.rule for found in findings}) == len(findings) > 500
