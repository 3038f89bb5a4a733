"""A user's rules: each extension point reaches its stage, and nothing passes in silence."""

from dataclasses import replace
from pathlib import Path

import pytest

from groundo import Limits, Solver, Workbench, check, correct, solve, verify
from groundo.grammar.extensions import extensions
from groundo.relations import Program, RuleError
from groundo.relations.firewall.registry import ANCHORS
from groundo.relations.lexicon import RULE_FILES

EXAMPLE = Path(__file__).parents[2] / "examples" / "new_construction.rules"
PEARS = "Ida had 9 pears. She ate 2 pears. How many pears does she have left?"
ZORP = "Tao has 9 cups. He zorps 2 cups. How many cups does Tao have now?"


WORDS = Program("""
    (verbs lose (zorp))
    (<- (verb-class ?verb lose) (mine ?verb)) (mine florp)
    (kinds shoe (mule))
    (unit smoot length 1.7)
    (anchors compare_additive 1 (fatter))""")


@pytest.fixture(scope="module")
def taught():
    return Solver(WORDS)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (ZORP, 7),
        (ZORP.replace("zorps", "florps"), 7),
        ("Ida has 3 mules and 4 boots. How many shoes does Ida have?", 7),
        ("A bridge is 10 smoots long. How many metres long is the bridge?", 17),
        ("Rex weighs 9 kg. Fido is 4 kg fatter than Rex. How much does Fido weigh?", 13),
    ],
    ids=["verb", "derived verb", "noun", "unit", "anchor"],
)
def test_a_word_reaches_the_reader_and_the_kernel(taught, text, answer):
    assert solve(text).answer != answer
    solution = taught.solve(text)
    assert solution.answer == answer, solution.refusal
    assert verify(text, solution.proof.to_json(), rules=taught.kernel)


def test_each_example_of_the_new_constructions_is_a_refusal_without_them():
    examples = Program.from_files(EXAMPLE).facts("example")
    assert len(examples) == 3
    solver = Solver(EXAMPLE)
    for _, text, features in (form.term for form in examples):
        assert solve(text).answer is None
        assert solver.solve(text).answer == features["answer"]


def test_a_helper_may_have_the_name_of_a_built_in_relation():
    rules = """({0} zorp) ({0} zorp lose)
        (<- (verb-class ?verb ?class) ({0} ?verb) ({0} ?verb ?class))
        (construction (mark ?word odd) ?word ({0} ?word) (form ?word ?_))
        (frame (sum ?it (?it)) ({0} ?it 0))"""
    names = ["line", "told", "kind", "phrase", "lemma", "stray", "small-word"]
    solver = Solver(Program("".join(map(rules.format, names))))
    assert (solver.solve(PEARS).answer, solver.solve(ZORP).answer) == (7, 7)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("(verbs consme (scoff))", "consme is no verb class; did you mean consume"),
        ("(verb-class scoff consme)", "consme is no verb class"),
        ("(verbz consume (scoff))", "nothing will use verbz/2; did you mean verbs"),
        ("(verbs consume scoff gobble)", r"verbs/3; write \(verbs CLASS"),
        ("(verbs consume scoff)", r"expected \(verbs CLASS \(VERB"),
        ("(kinds bird (wug (zib)))", "NOUN is a word"),
        ("(unit smoot length tall)", "SIZE is a number"),
        ("(anchors compare_aditive 1 (fatter))", "did you mean compare_additive"),
        ("(production odd (s) (head nonsense))", "nonsense"),
        ("(frame (quotient ?a (?a)) (told ?a))", "a law is one of sum, product"),
        ("(frame (sum ?a ?b ?c) (same ?a ?b))", r"expected \(sum WHOLE"),
        ("(<- (line ?x) (told ?x))", "nothing will use line/1"),
        ("(<- (law (sum ?a (?b))) (same ?a ?b))", r"write \(frame LAW GOAL"),
        ("(kind-of wug bird)", r"write \(kinds"),
        ("(construction (sett ?w thing) ?w (root ?w))", "no predication sett .* did you mean set"),
        ("(construction (set ?w thing) ?w (rooot ?w))", "rooot"),
        ("(construction set ?w)", r"expected \(construction PREDICATION WORD GOAL"),
        ("(frame (sum ?a (?b)))", r"expected \(frame LAW GOAL"),
        *(
            (f"(<- ({name} ?a) (the ?a kind rose))", f"{name} is no longer an extension point")
            for name in ("says", "equation", "cautioned", "unaccounted", "set-aside")
        ),
    ],
)
def test_a_form_that_cannot_be_used_is_an_error_with_its_place(rules, message):
    with pytest.raises(RuleError, match=f"mine.rules:2:.*{message}"):
        Solver(Program(f"; mine\n{rules}", "mine.rules"))


def test_rules_that_cannot_be_run_give_a_refusal():
    rules = """
        (frame ?law (amount ?a 101) (= ?law (quotient ?a (?a))))
        (frame (sum ?a (?a)) (amount ?a 102) (odd ?a)) (<- (odd ?a) (not (odd ?a)))
        (frame (sum ?n (?n)) (amount ?_ 103) (up 0 ?n))
        (<- (up ?a ?n) (is ?b (+ ?a 1)) (up ?b ?n))"""
    solver = Solver(Program(rules), Limits(steps=50_000))
    reasons = [solver.solve(PEARS.replace("9", n)).refusal.reason for n in ("101", "102", "103")]
    assert reasons == ["limit"] * 3


def test_one_file_serves_every_command(tmp_path, cli):
    rules = tmp_path / "all.rules"
    rules.write_text(
        """(verbs lose (zorp))
        (frame (sum ?it (?it)) (never ?it)) (<- (never ?it) (told ?it) (amount ?it -1))
        bun: (n "egg") -> (n "bun") [0.5]"""
    )
    solution = solve(ZORP, rules=rules)
    assert check(ZORP, solution.story, rules=rules).answer == 7
    assert Workbench().load(rules).problem(ZORP).session().holds("(answer 7)")
    assert "She ate my bun." in cli("correct", "She ate my egg.", "--rules", rules).out
    assert correct("She ate my egg.", rules=rules).corrected == "She ate my bun."
    assert "bun" in cli("rules", "list", rules).out


def test_a_helper_of_an_error_production_may_have_a_built_in_name():
    rules = Program("""(vowel-sound "bun") (singularize "cake" "tart")
        (rule mine :pattern (seq "tiny" (n ?noun)) :template (n (singularize "cake"))
          :when (vowel-sound ?noun) :cost 0.5)""")
    texts = ["She ate a bun.", "She ate my tiny bun.", "She ate my tiny egg.", "She ate a egg."]
    assert [correct(text, rules=rules).corrected for text in texts] == [
        "She ate a bun.",
        "She ate my tart.",
        "She ate my tiny egg.",
        "She ate an egg.",
    ]


def test_the_built_in_words_are_written_as_the_points_declare():
    built_in = Program.from_files([*RULE_FILES, ANCHORS])
    assert list(extensions(built_in, strict=False).mistakes()) == []


def test_the_workbench_warns_of_a_mistake_and_still_answers():
    bench = Workbench().add("(verbs consme (scoff))").problem(PEARS)
    assert "consme is no verb class" in str(bench.warnings()[0])
    assert bench.session().holds("(answer 7)")


def test_a_comparative_is_one_only_by_its_anchor():
    rules = Solver().rulebook
    kept = [
        it for it in rules.meaning.statements if it.form.term[:2] != ("anchors", "compare_additive")
    ]
    bare = replace(rules, meaning=Program.from_statements(kept, rules.meaning.functions))
    text = "Ida has 9 pears. Tom has 2 fewer pears than Ida. How many pears does Tom have?"
    assert (solve(text).answer, Solver(bare).solve(text).answer) == (7, None)


@pytest.mark.parametrize("command", [["solve"], ["correct"], ["check", "--story", "(ask a 1 x)"]])
def test_every_command_names_a_form_with_no_use(command, tmp_path, cli):
    (tmp_path / "mine.rules").write_text("(verbz lose (zorp))")
    status, _, err = cli(*command, ZORP, "--rules", tmp_path / "mine.rules")
    assert status == 2 and "mine.rules:1:1: nothing will use verbz" in err
