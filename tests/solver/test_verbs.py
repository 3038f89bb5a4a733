"""Verb classes, their hazards, and verbs that a user registers."""

import pytest

from groundo import Solver, solve, verify
from groundo.relations import RuleError

ZORP = "Tao has 9 cups. He zorps 2 cups. How many cups does Tao have now?"


@pytest.mark.parametrize(
    ("event", "answer"),
    [
        *((f"Ada {verb} 4 beads", 13) for verb in ("gained", "earned", "saved", "accumulated")),
        *((f"Ada {verb} 4 beads", 13) for verb in ("acquired", "made", "picked up")),
        *((f"Ada {verb} 4 beads", 5) for verb in ("donated", "gave away", "lost", "spent", "ate")),
        ("Ada lent 4 beads to Ben", 5),
        ("Ben lent Ada 4 beads", 13),
        ("Ada borrowed 4 beads from Ben", 13),
        ("Ben borrowed 4 beads from Ada", 5),
        ("Ben bought 4 beads from Ada", 5),
        ("Ben took 4 beads from Ada", 5),
        ("Ada was given 4 beads by Ben", 13),
    ],
)
def test_a_class_gives_the_direction_of_a_change(event, answer):
    text = f"Ada had 9 beads. {event}. How many beads does Ada have now?"
    assert solve(text).answer == answer


@pytest.mark.parametrize(
    ("event", "answer"),
    [
        ("4 cats came into the barn", 13),
        ("4 cats left the barn", 5),
        ("Ada put 4 cats in the barn", 13),
        ("Ada took 4 cats out of the barn", 5),
    ],
)
def test_things_come_to_a_place_and_leave_it(event, answer):
    text = f"There were 9 cats in the barn. {event}. How many cats are in the barn now?"
    assert solve(text).answer == answer


HAZARDS = [
    ("Ada has 10 dollars. She gained 4 pounds. How many dollars does she have?", 10),
    ("Ada gained 5 pounds. How much does Ada weigh?", None),
    ("Ada weighed 150 pounds. She lost 8 pounds. How much does she weigh now?", 142),
    ("Ada has $30. She saved 10 minutes. How much money does Ada have?", 30),
    ("Ada has $25. She spent 3 hours at the mall. How much money does she have?", 25),
    ("Ada has 9 pins. Ben lost 4 pins. Ada lost 3 more than Ben. How many pins has Ada left?", 2),
    ("Ada weighs 150 pounds. She bench-presses 100 pounds. How much does Ada weigh?", 150),
    ("Ada has 6 logs. She splits 2 logs. How many pieces of wood does she have?", None),
    ("Ada has 3 shops. She runs 2 of the shops. How many shops does she have?", 3),
    ("Ada has 12 yams. She bakes 5 of the yams. How many yams does she have?", 12),
    ("Ada baked 10 pies and sold 4 pies. How many pies did she bake?", 10),
    ("Ada invests $200 in a fund. How much money does Ada have now?", None),
    ("Ada is 9 years old. How many cats does she have?", None),
    ("Ada has 5 stamps. She wants 3 stamps. How many stamps does she have?", 5),
    ("Ada has 5 stamps. She wants to buy 3 stamps. How many stamps does she have?", 5),
    ("Ada has 12 books. She read 5 books. How many books does she have?", 12),
    ("Ada saw 6 deer. How many deer does Ada have?", None),
]


@pytest.mark.parametrize(("text", "answer"), HAZARDS)
def test_a_hazardous_verb_gets_its_true_reading_or_a_refusal(text, answer):
    assert solve(text).answer in (answer, None)


def test_an_unknown_verb_is_named_by_its_lemma():
    solution = solve(ZORP)
    assert solution.refusal.reason == "verb_class_unknown"
    (found,) = [e for e in solution.trace if e.outcome == "verb_class_unknown"]
    assert found.verb == found.to_json()["verb"] == "zorp"
    assert "zorps" in ZORP[slice(*found.span)]


def test_an_unknown_verb_still_counts_its_own_events():
    assert solve("Tao zorped 4 cups. Then he zorped 3 cups. How many cups did he zorp?").answer == 7


@pytest.mark.parametrize(("kind", "answer"), [("acquire", 11), ("lose", 7)])
def test_a_registered_verb_is_used_and_its_sign_is_an_assumption(kind, answer, tmp_path):
    rules = tmp_path / "mine.rules"
    rules.write_text(f"(verbs {kind} (zorp))")
    solution = solve(ZORP, rules=rules)
    assert solution.answer == answer
    verdict = verify(ZORP, solution.proof.to_json())
    assert verdict and "sign" in {note.kind for note in verdict.assumptions}
    assert solve(ZORP).answer is None


def test_a_mistake_in_a_rule_file_is_placed(tmp_path):
    rules = tmp_path / "mine.rules"
    rules.write_text("; mine\n(verbs acquire (zorp)")
    with pytest.raises(RuleError, match=r"mine\.rules:2"):
        Solver(rules)
