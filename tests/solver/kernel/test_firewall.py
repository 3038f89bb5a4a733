"""The kernel takes its signs and directions from the firewall's relations alone."""

import pytest

from groundo import check
from groundo.relations import Features, Firewall, Program, built_in_firewall
from groundo.relations.clauses import Clause
from groundo.relations.lexicon import lexicon_program
from groundo.solver import Solver
from groundo.solver.kernel import Kernel
from groundo.solver.kernel.words import RULE_FILES

EATS = "Ines has 14 plums. She eats 5 plums. How many plums does she have now?"
GIFT = "Omar has 6 kites. Lena gives 4 kites to Omar. How many kites does Omar have now?"
CHANGE = '(given a thing "{}") (given x thing "{}") (ask b thing "How many") (change b a ({} x))'


def faults(kernel, text, story):
    return [fault.name for fault in kernel.judge(text, story).faults]


def test_a_verbs_registration_decides_its_sign_in_checking_and_in_solving(kernel):
    rules = Program("(verb-kinds eat (add))")
    other = Kernel(lexicon_program(), Firewall(rules))
    loss, gain = (CHANGE.format(14, 5, way) for way in ("loss", "gain"))
    assert (faults(kernel, EATS, loss), faults(kernel, EATS, gain)) == ([], ["sign"])
    assert (faults(other, EATS, loss), faults(other, EATS, gain)) == (["sign"], [])
    assert (check(EATS, loss).answer, check(EATS, loss, rules=rules).answer) == (9, None)
    assert (Solver().solve(EATS).answer, Solver(rules).solve(EATS).answer) == (9, None)


@pytest.mark.parametrize(("sign", "expected"), [(1, []), (-1, ["sides"])])
def test_an_anchor_decides_the_direction_of_a_comparison(sign, expected):
    text = "Ines is 9 cm tall. Omar is 2 cm lankier than Ines. How tall is Omar?"
    story = """(given ines.h cm "9") (given d cm "2") (ask omar.h cm "How tall")
               (compare omar.h more ines.h d)"""
    firewall = Firewall(Program(f"(anchors compare_additive {sign} (lankier))"))
    assert faults(Kernel(lexicon_program(), firewall), text, story) == expected


def test_without_one_clause_neither_admissibility_nor_the_kernel_knows_a_receiver(kernel):
    rules = built_in_firewall().rules
    kept = [
        it
        for it in rules.statements
        if not (isinstance(it, Clause) and it.head[0] == "role" and it.head[3] == "receiver")
    ]
    blind = Firewall(rules=Program.from_statements(kept, rules.functions))
    source = "Lena gives 4 kites to Omar."
    wrong = ("candidate", Features(source=source, kind="subtract", actor="Omar"))
    assert (built_in_firewall().admits(wrong), blind.admits(wrong)) == (False, True)
    story = CHANGE.format(6, 4, "loss")
    assert faults(kernel, GIFT, story) == ["sign"]
    assert faults(Kernel(lexicon_program(), blind), GIFT, story) == []


def test_a_verb_leaves_its_sign_open_where_its_object_selects_another_sense():
    lexicon = lexicon_program(Program("(sense eat plum activity)"))
    found = Kernel(lexicon, built_in_firewall()).judge(EATS, CHANGE.format(14, 5, "gain"))
    assert (found.answer, "x is a gain" in [note.message for note in found.assumptions]) == (
        19,
        True,
    )


def test_a_users_clauses_do_not_run_among_the_checks():
    rules = Program("(confirms ?_ ?_) (<- (eventful ?v) (no-such-relation ?v)) (word 5 finds)")
    kernel = Kernel(lexicon_program(rules), Firewall(rules))
    assert faults(kernel, EATS, CHANGE.format(14, 5, "gain")) == ["sign"]


def test_the_rule_files_have_no_likely_mistakes():
    rules = built_in_firewall().rules.extend(Program.from_files(RULE_FILES))
    assert rules.with_functions(lexicon_program().functions).check() == []
