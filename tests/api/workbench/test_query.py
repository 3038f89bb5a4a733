import json
from pathlib import Path

import pytest

from groundo import Workbench
from groundo.relations import RuleError
from groundo.workbench import reference

PEARS = "Ida had 9 pears. She ate 2. How many pears does she have left?"
ROOT = Path(__file__).parents[3]
GRAPH = ROOT / "examples/graph.rules"
GIFT = '(candidate :source "Sam gives 3 apples to Tom." :verb gives :actor Sam {})'


def rows(out):
    return [json.loads(line) for line in out.splitlines()]


def test_a_verb_has_two_kinds(cli):
    status, out, err = cli("query", '(verb-kind "gave" ?kind)', "--json")
    assert (status, rows(out), err) == (0, [{"kind": "subtract"}, {"kind": "transfer"}], "")


def test_left_recursion_from_a_file_gives_each_answer_once(cli):
    _, out, err = cli("query", "(path a ?to)", "--load", GRAPH, "--json")
    assert (sorted(row["to"] for row in rows(out)), err) == (["a", "b", "c", "d"], "")


def test_the_firewall_enumerates_its_slots(cli):
    goal = f"(admissible {GIFT.format(':unit apples :value ?value :kind ?kind')})"
    assert rows(cli("query", goal, "--json").out) == [
        {"kind": "subtract", "value": "3"},
        {"kind": "transfer", "value": "3"},
    ]


@pytest.mark.parametrize(
    ("arguments", "status", "out"),
    [
        (["(verb-kind gave add)"], 1, "no\n"),
        (["(verb-kind gave add)", "--json"], 1, ""),
        (["(verb-kind gave transfer)"], 0, "yes\n"),
        (["(verb-kind gave transfer)", "--json"], 0, "{}\n"),
        (["(length ?l ?n)", "--limit", 2], 0, "?l = (), ?n = 0\n?l = (?_0), ?n = 1\n"),
        (["(!= ?x 1/2)"], 0, "(!= ?x 1/2)\n"),
        (["(!= ?x 1/2)", "--json"], 0, '{"x": "?x", "!=": [["?x", "1/2"]]}\n'),
        (["(setof ?k (verb-kind gave ?k) ?ks)"], 0, "?ks = (subtract transfer)\n"),
        (['(= ?x "\\u{1b}[2J")'], 0, '?x = "\\u{1b}[2J"\n'),
    ],
)
def test_what_is_printed(cli, arguments, status, out):
    assert cli("query", *arguments)[:2] == (status, out)


def test_long_terms_are_shortened_unless_wanted_in_full(cli):
    goal = f"(= ?x ({' '.join(map(str, range(200)))}))"
    assert cli("query", goal).out.endswith(" 19 ...)\n")
    assert cli("query", goal, "--full").out.endswith(" 199)\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["(verb-knid a ?b)"], "did you mean verb-kind"),
        (["(verb-kind a)"], "number of arguments"),
        (["(verb-kind a"], "never closed"),
        ([""], "expected a goal"),
        (["hello"], "expected a goal"),
        (["(kind-of ?x fruit)"], "its argument 1, ?x"),
        (["(scalar ?a ?b)"], "surface or its value"),
        (["(admissible (candidate :kind add))"], ":source"),
        (["(is ?x (+ ?y 1))"], "a value for ?y"),
        (["(noun-class (1) ?c) (parse 3 ?t)"], ""),
        (["(token ?a ?b ?c)"], "load a problem"),
        (["(a)", "--load", "missing.rules"], "missing.rules"),
        (["(a)", "--problem", "x", "--sentence", "y"], "not both"),
        (["(= ?why 1)", "--why", "--json"], "?why"),
    ],
)
def test_a_mistake_is_named(cli, arguments, message):
    status, out, err = cli("query", *arguments)
    assert status == 2 or (status, out, message) == (1, "no\n", "")
    assert message in err


def test_a_runaway_query_stops_and_says_so(cli):
    status, _, err = cli("query", "(length ?l ?n) (< ?n 0)", "--budget", 3000)
    assert (status, "budget of 3,000 steps" in err) == (1, True)


def test_why_as_json(cli):
    (row,) = rows(cli("query", "(path a c)", "--load", GRAPH, "--why", "--json").out)
    assert [child["goal"] for child in row["why"]["children"]] == ["(path a b)", "(edge b c)"]
    assert row["why"]["place"] == "graph.rules:10"


def test_why_shows_where_the_firewall_grounds_each_slot(cli):
    out = cli("query", f"(admissible {GIFT.format(':target Tom :kind transfer')})", "--why").out
    assert ":target Tom  grounded: at 22-25" in out
    assert "(verb-kind gives transfer)  registered" in out


def test_why_not_names_the_firewalls_checks_and_what_would_pass(cli):
    goal = f"(admissible {GIFT.format(':value 4 :kind add')})"
    status, out, _ = cli("query", goal, "--why-not", "--json")
    checks = {c["goal"]: c["reason"] for c in rows(out)[0]["why_not"]["children"]}
    assert status == 1
    assert checks["check value"].endswith("could be 3")
    assert checks["check verb_kind"].endswith("could be subtract or transfer")


def test_pages_escape_their_text(cli, tmp_path):
    page = tmp_path / "out.html"
    cli("query", '(= ?x "<script>alert(1)</script>")', "--why", "--html", page)
    assert "&lt;script&gt;alert" in page.read_text(encoding="utf-8")
    for picture in ([], ["--lattice"]):
        assert cli("parse", "Ida <b>has</b> pears.", *picture, "--html", page).status == 0
        assert "<b>has" not in page.read_text(encoding="utf-8")


def test_mistakes_in_a_file_are_warned_of(cli, tmp_path):
    path = tmp_path / "mine.rules"
    path.write_text("(n 1)\n(<- (m ?x) (n ?y))\n(verb-kind zap add)")
    status, _, err = cli("query", "(n ?x)", "--load", path)
    assert (status, err.count("appears only once"), "hides the built-in" in err) == (0, 2, True)


def test_relations_are_listed_with_modes_docs_and_source(cli):
    listed = {row["name"]: row for row in rows(cli("relations", "--load", GRAPH, "--json").out)}
    assert listed["path"]["modes"] == "(path ? ?)"
    assert listed["edge"]["origin"] == "graph.rules:5"
    assert "(edge ?z ?y))" in cli("relations", "path/2", "--load", GRAPH, "--source").out
    assert "def verb_kindo" in cli("relations", "verb-kind", "--source").out


def test_the_reference_is_current_and_its_examples_hold():
    page = (ROOT / "docs/relations.md").read_text(encoding="utf-8")
    assert page == reference.markdown(), "python -m groundo.workbench.reference > docs/relations.md"
    for _, _, bench, entries in reference.sections():
        assert entries
        assert [entry.query for entry in entries if not bench.session().holds(entry.query)] == []


@pytest.mark.parametrize(
    "goal",
    [
        "(token 10 ?_ pears) (set 10 pear) (value 10 8) (role ?event theme 10) (event ?event have)",
        "(refers 17 0)",
        "(law (change ?asked 10 ((loss 25)))) (ask ?asked ?_)",
        "(story-value ?name 7) (story-quantity ?name ask ?_)",
        "(answer 7)",
    ],
)
def test_each_stage_of_a_problem_can_be_queried(goal):
    assert Workbench().problem(PEARS).session().holds(goal)


def test_the_standard_relations_are_the_same_with_a_text_loaded():
    goal = '(hazard "We waited half an hour." ?h) (anchor twice ?kind 2)'
    for bench in (Workbench().problem(PEARS), Workbench().sentence("We waited half an hour.")):
        assert list(bench.query(goal)) == list(Workbench().query(goal)) != []


def test_a_helper_is_queried_and_leaves_the_solver_s_relation_of_that_name_alone():
    helpers = "(mention nobody ever) (<- (big ?n) (amount ?_ ?n) (> ?n 5))"
    bench = Workbench().add(helpers).problem(PEARS)
    assert [answer["who"] for answer in bench.query("(mention ?who ?_)")] == ["nobody"]
    assert bench.session().holds("(big 9) (solver/mention 10 ?_) (law (change . ?_)) (answer 7)")
    assert not bench.retract("(solver/mention ?_ ?_)").session().holds("(answer ?_)")


@pytest.mark.parametrize(
    ("change", "words", "rule"),
    [
        ("She zorped 2.", '"zorped" at 21', "(verbs CLASS (zorp))"),
        ("She ate 2 or 3.", '"or" at 27', "(construction PREDICATION WORD GOAL ...)"),
        ("She ate some pears.", '"some pears" at 25', "(frame LAW GOAL ...)"),
    ],
)
def test_why_not_leads_to_the_words_at_fault_and_the_rule_to_extend(change, words, rule):
    told = str(Workbench().problem(PEARS.replace("She ate 2.", change)).why_not("(answer ?n)"))
    assert words in told and rule in told


def test_why_not_another_answer_shows_the_story():
    assert "(answer 7)  by this story" in str(Workbench().problem(PEARS).why_not("(answer 8)"))


def test_a_problem_past_a_limit_can_be_queried():
    assert Workbench().problem(PEARS * 400).session().holds("(refusal limit ?_) (not (told ?_))")


def test_a_retired_extension_point_is_warned_of():
    (warning,) = Workbench().add("(<- (cautioned ?a) (told ?a))").problem(PEARS).warnings()
    assert "no longer an extension point" in str(warning)


def test_a_change_of_rules_changes_the_answer():
    text = "Ida had 9 pears. She yoinked 2 pears. How many pears does she have now?"
    bench = Workbench().problem(text)
    assert bench.session().holds("(refusal verb_class_unknown ?_)")
    taught = bench.add("(verbs acquire (yoink))")
    assert taught.session().holds("(answer 11)")
    assert not taught.retract("(verbs acquire ?_)").session().holds("(answer ?_)")
    assert not taught.retract("(law ?_)").session().holds("(answer ?_)")
    assert Workbench().solver.solve(text.replace("yoinked", "found")).answer == 11


def test_error_productions_are_added_and_retracted():
    def corrected(bench):
        return next(bench.query("(corrected ?text)"))["text"]

    bench = Workbench().sentence("She ate a egg.")
    assert corrected(bench) == "She ate an egg."
    bench = bench.retract("(rule a-before-vowel)")
    assert corrected(bench) == "She ate a egg."
    bench = bench.add('bun: (n "egg") -> (n "bun") [0.5]')
    assert corrected(bench) == "She ate a bun."
    assert bench.session().holds('(correction "She ate my egg." "She ate my bun." bun)')
    assert corrected(bench.retract("(rule bun)")) == "She ate a egg."
    with pytest.raises(RuleError, match="<added>:1"):
        bench.add("(rule broken :pattern (n ?a) :template (n ?b))")


def test_the_lexicon_cannot_be_retracted():
    with pytest.raises(RuleError, match="built-in lexicon"):
        Workbench().retract("(verbs consume ?_)")


def test_a_new_construction_is_parsed():
    bench = Workbench().load(ROOT / "examples/new_construction.rules").sentence("Off went the dog.")
    assert bench.session().holds("(dep 4 nsubj ?w) (form ?w dog)")


@pytest.mark.parametrize("text", ["", "  ", "¿?", "Ida has 9 pears."])
@pytest.mark.parametrize("picture", ["lattice", "trees", "solution", "correction"])
def test_any_text_can_be_drawn(text, picture):
    from groundo.display import to_html

    assert to_html(Workbench().problem(text).picture(picture)).startswith("<")


def test_commas_between_the_words_of_a_list_are_warned_of():
    (warning,) = Workbench().add('(verbs consume (florp, glorp)) (greeting "well,")').warnings()
    assert "'florp,' has a comma in it" in str(warning)
