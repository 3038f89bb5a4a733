"""Compiling error productions, reading files of them, and running them as goals."""

import pickle
from fractions import Fraction

import pytest
from kanren import membero, run, var

from groundo import correct
from groundo.grammar import compile_rule, correctiono
from groundo.relations import Features, InstantiationError, RuleError
from groundo.relations.sexp import read

A, AN = '(np (dt "a") (n ?noun))', '(np (dt "an") (n ?noun))'


def test_a_rule_rewrites_each_match_in_a_tree():
    rule = compile_rule("an", A, AN, "(vowel-sound ?noun)")
    tree = read("(s (np (dt a) (n owl)) (vp (v ate) (np (dt a) (n egg)) (np (dt a) (n day))))")
    assert list(rule.apply(tree)) == [
        read("(s (np (dt an) (n owl)) (vp (v ate) (np (dt a) (n egg)) (np (dt a) (n day))))"),
        read("(s (np (dt a) (n owl)) (vp (v ate) (np (dt an) (n egg)) (np (dt a) (n day))))"),
    ]
    assert pickle.loads(pickle.dumps(rule)) == rule


def test_features_unify_by_name_and_templates_call_relations():
    rule = compile_rule(
        "agree",
        "(s (np ?x :number singular) (vp (v ?v :number plural)))",
        "(s (np ?x) (vp (v (singularize ?v))))",
    )
    mended = [read("(s (np (n dog)) (vp (v barks)))")]
    for subject, expected in [
        (":person 3 :number singular", mended),
        ("", mended),
        (":number plural", []),
    ]:
        tree = read(f"(s (np (n dog) {subject}) (vp (v bark :number plural)))")
        assert list(rule.apply(tree)) == expected


def test_a_variable_takes_one_value_throughout():
    rule = compile_rule("twice", "(seq (dt ?d) (dt ?d))", "(dt ?d)")
    assert list(rule.apply(read("(np (dt a) (dt a) (n b))"))) == [read("(np (dt a) (n b))")]
    assert list(rule.apply(read("(np (dt a) (dt the) (n b))"))) == []


def test_rules_that_differ_only_in_variable_names_are_equal():
    rule = compile_rule("an", A, AN, "(vowel-sound ?noun)", 0.5)
    renamed = compile_rule(
        "an",
        ("np", ("dt", "a"), ("n", "?x")),
        ("np", ("dt", "an"), ("n", "?x")),
        ("vowel-sound", "?x"),
        Fraction(1, 2),
    )
    assert (rule, hash(rule)) == (renamed, hash(renamed))
    assert compile_rule("r", "(s ?a ?b)", "(s ?a ?b)") != compile_rule(
        "r", "(s ?a ?b)", "(s ?b ?a)"
    )


def test_a_constraint_may_be_a_kanren_goal():
    rule = compile_rule("an", A, AN, lambda noun: membero(noun, ("yak",)))
    assert correct("We saw a yak and a cat.", rules=rule, only="an").corrected == (
        "We saw an yak and a cat."
    )


def test_a_pattern_matches_a_phrase_that_the_error_keeps_out_of_the_chart():
    rule = compile_rule("swap", "(np (n ?noun) (dt ?d))", "(np (dt ?d) (n ?noun))")
    assert correct("We fed dog the.", rules=rule, only="swap").corrected == "We fed the dog."


def test_a_result_that_does_not_parse_is_not_made():
    rule = compile_rule("spoil", "(np (dt ?d) (n ?noun))", "(np (n ?noun) (dt ?d))")
    assert correct("We fed the dog.", rules=rule, only="spoil").edits == ()


@pytest.fixture
def load(tmp_path):
    def load(rules, text="We utilize a big big tool."):
        path = tmp_path / "mine.rules"
        path.write_text(rules, encoding="utf-8")
        return correct(text, rules=path)

    return load


def test_a_file_holds_one_line_rules_long_ones_patterns_and_clauses(load):
    result = load("""
        plain: (v "utilize") -> (v "use") [0.25]
        (vague "big" "huge")
        (pattern article (or "a" "the"))
        (rule doubled :after (article) :pattern (seq ?w ?w) :when (vague ?w ?better)
          :template ?better :category style :message "Say '?better'.")""")
    assert result.corrected == "We use a huge tool."
    assert [(e.rule, e.category, e.cost) for e in result.edits] == [
        ("plain", "custom", Fraction(1, 4)),
        ("doubled", "style", 1),
    ]
    assert result.edits[1].message == "Say 'huge'."
    assert result.edits[1].bindings == Features(w="big", better="huge")


def test_a_file_may_replace_a_rule_and_add_facts(load):
    off = '(rule a-before-vowel :pattern "a" :template "an" :enabled no) (accepted "teh")'
    assert load(off, "We saw a owl in teh tree.").edits == ()


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("\n(rule r :pattern (np", r"2:1: this \( is never closed"),
        ("(rule r :pattern (n ?a)\n :template (n ?b))", r"2:15: the template uses \?b"),
        ("(rule r :pattern ?a :when (vowel-sond ?a))", r"1:27: .*vowel-sound"),
        ("(rule r :pattern " + "(np " * 14 + ")" * 15, r"1:66: this nests more than 12 deep"),
        ("(rule r :pattern (noun ?a))", r"1:18: noun is not a category"),
        ("(rule r :pattern ?a :template (singularise ?a))", r"1:31: .*not a category or relation"),
        ("(rule r :pattern (n :number dual))", r"1:18: dual is not a value of :number"),
        ("(rule r :pattern (word :number plural))", r"1:18: word has no feature :number"),
        ("(rule r :pattern ((n) (n)))", r"1:18: expected a word"),
        ("(rule r :patern ?a)", r"1:1: a rule has no :patern; did you mean pattern"),
        ("(rule r :template x)", r"1:1: a rule needs a :pattern"),
        ("(rule r :pattern ?a :cost -1)", r"1:1: :cost is a number of bits"),
        ('(rule r :pattern ?a :fixes "x")', r"1:1: :fixes is"),
        ("(rule r :pattern x) (rule r :pattern y)", r"1:21: there is already a rule r"),
        ("r: (n ?a) => (n ?a)", r"1:1: write this rule as ID: PATTERN -> TEMPLATE"),
        ("r: (n ?a) -> (n ?a) [x]", r"1:21: a cost is a number in brackets"),
        ("r: (n ?a) -> (n ?b)", r"1:17: the template uses \?b"),
    ],
)
def test_a_fault_is_reported_at_load_with_its_place(load, rules, message):
    with pytest.raises(RuleError, match=r"mine\.rules:" + message):
        load(rules, "")


def test_compile_rule_reports_faults_too():
    with pytest.raises(RuleError, match=r"template uses \?other"):
        compile_rule("r", A, "(n ?other)")
    with pytest.raises(RuleError, match="no-such-goal"):
        compile_rule("r", A, AN, "(no-such-goal ?noun)")


def test_correctiono_runs_forwards():
    right, rule = var(), var()
    assert run(0, right, correctiono(("a", "egg", "fell"), right, "opening-a-before-vowel")) == (
        ("an", "egg", "fell"),
    )
    assert run(0, rule, correctiono("We saw a owl.", "We saw an owl.", rule)) == ("a-before-vowel",)
    assert run(0, right, correctiono("We saw an owl.", right, "a-before-vowel")) == ()


@pytest.mark.parametrize(
    ("rule", "right", "wrong"),
    [
        ("a-before-vowel", "We saw an owl.", "We saw a owl."),
        ("plural-subject", "They are here.", "They is here."),
        ("missing-auxiliary", "I am going", "I going"),
        ("repeated-word", "Go to bed.", "Go to to bed."),
        ("uninverted-question", "Why are you sad?", "Why you are sad?"),
        ("second-negative", "I did not see anything.", "I did not see nothing."),
        ("text-speak", "I see you.", "I see u."),
        (compile_rule("plain", '(v "utilize")', '(v "use")'), "We use it.", "We utilize it."),
    ],
)
def test_correctiono_runs_backwards(rule, right, wrong):
    x = var()
    assert wrong in run(0, x, correctiono(x, right, rule))


def test_correctiono_needs_one_side():
    with pytest.raises(InstantiationError, match="wrong or the right"):
        run(1, var(), correctiono(var(), var(), "misspelling"))
