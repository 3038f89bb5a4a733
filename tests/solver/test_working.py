"""A proof reads like a worked solution, in the problem's own currency, spelling and units."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from groundo import check
from groundo.display import Steps, to_html, to_text
from groundo.solver.kernels import kernel_for
from groundo.solver.wording import Wording

LINES = (Path(__file__).parents[1] / "cases" / "stories.jsonl").read_text("utf-8").splitlines()
RIGHT = [row for row in map(json.loads, LINES) if "answer" in row]

SHOP = (
    "Ivo buys a book for £4.75 and a pen for £1.20. He pays with £10. How much change does he get?"
)
CHANGE = """(given book pound "£4.75") (given pen pound "£1.20") (given paid pound "£10")
(ask change pound "How much change") (sum cost book pen) (sum paid cost change)"""


def steps(text, story):
    result = check(text, story)
    assert result, result.fault
    (found,) = (part for part in result.proof.view().parts if isinstance(part, Steps))
    return found.steps


def test_each_real_step_has_one_line_and_its_words():
    shown = to_text(check(SHOP, CHANGE).view())
    assert shown.startswith(
        "Answer: £4.05\n\n"
        '1. Cost: £4.75 + £1.20 = £5.95\n   "£4.75 … £1.20"\n'
        '2. Change: £10 - £5.95 = £4.05  (from 1)\n   "£10 … How much change"\n\n'
    )


def test_what_is_assumed_is_kept_apart_and_never_called_proved():
    text = "Pia has 11 beads. She {} 4 beads. How many beads does she have now?"
    story = '(given a bead "11") (given b bead "4") (ask c bead "How many") (change c a (gain b))'
    for verb, confirmed in (("finds", True), ("yoinks", False)):
        shown = to_text(check(text.format(verb), story).view())
        before, after = shown.split("\nAssumed\n")
        assert ("4 beads is a gain" in before, "4 beads is a gain" in after) == (
            confirmed,
            not confirmed,
        )
        assert "prove" not in shown


@pytest.mark.parametrize(
    ("text", "story", "lines"),
    [
        (
            "A pump moves 12 litres per minute. How many litres does it move in 2 hours?",
            '(given r litre/minute "12") (given t hour "2") (ask v litre "How") (product v r t)',
            ["12 litres per minute × 2 hours = 1440 litres", "2 hours = 120 minutes"],
        ),
        (
            "A hat costs $30, which is 25% less than a scarf. How much is the scarf?",
            '(given h dollar "$30") (given p 1 "25%") (ask s dollar "How") (compare h less s p)',
            ["$30 ÷ (100% - 25%) = $40"],
        ),
        (
            "A fare rose from $40 to $50. By what percent did it rise?",
            '(given a dollar "$40") (given b dollar "$50") (ask p percent "what percent")'
            " (compare b more a p)",
            ["($50 - $40) ÷ $40 = 25%"],
        ),
        (
            "26 hikers need vans. Each van seats 8 hikers. How many vans do they need?",
            '(given h hiker "26") (given s hiker/van "8") (ask n van "How many")'
            " (whole n up x) (product h s x)",
            ["26 hikers ÷ 8 hikers per van = 3.25 vans", "3.25 vans, rounded up, is 4 vans"],
        ),
        (
            "A film runs from 4:15 pm to 5:05 pm. How many minutes does it last?",
            '(clock a "4:15 pm") (clock b "5:05 pm") (ask t minute "How many") (sum b a t)',
            ["5:05 pm - 4:15 pm = 50 minutes"],
        ),
        (
            "A square has an area of 49 square metres. How long is a side, in metres?",
            '(given a m^2 "49") (ask side m "How long") (product a side side)',
            ["Side: the square root of 49 square metres is 7 metres"],
        ),
        (
            "Ana and Bo have 50 cards. Ana has 12 more cards than Bo. How many cards has Bo?",
            '(given all card "50") (given d card "12") (ask bo.n card "How many")'
            " (sum all ana.n bo.n) (compare ana.n more bo.n d)",
            [
                "Solved together: Ana = 31 cards, Bo = 19 cards",
                "Ana + Bo = 50 cards",
                "Bo + 12 cards = Ana",
            ],
        ),
        (
            "A rope is 275 cm long. How many metres long is it?",
            '(given a cm "275") (ask b metre "How many") (sum b a)',
            ["275 cm = 2.75 metres"],
        ),
        (
            "Ida has 9 pears and 4 pears. How many pears has she?",
            '(given a pear "9") (given b pear "4") (ask d pear "How") (sum c a b) (sum d c)',
            ["9 pears + 4 pears = 13 pears"],
        ),
        (
            "Ida has 9 pears and 4 figs. How many more pears than figs has she?",
            '(given a thing "9 pears") (given b thing "4 figs")'
            ' (ask ida-have-thing thing "How many more pears") (compare a more b ida-have-thing)',
            ["Ida: 9 pears - 4 figs = 5 pears"],
        ),
        (
            "Tessa walks 2 miles at 4 miles per hour. How many minutes does it take?",
            '(given d mile "2") (given v mile/hour "4") (ask t minute "How many") (product d v t)',
            ["2 miles ÷ 4 miles per hour = 30 minutes", "0.5 hours = 30 minutes"],
        ),
    ],
    ids=range(11),
)
def test_a_law_is_solved_for_what_it_finds(text, story, lines):
    assert [line for s in steps(text, story) for line in (s.statement, *s.details)] == lines


@pytest.mark.parametrize("row", RIGHT, ids=lambda row: row["id"])
def test_the_working_ends_in_the_answer_and_rests_on_every_given(row):
    result, found = check(row["text"], row["story"]), steps(row["text"], row["story"])
    assert result.answer_text in found[-1].statement
    assert len(found) <= len(result.judgement.story.laws)
    spans = [span for step in found for span in step.spans]
    for form, quote in result.judgement.quotes.items():
        assert not form.name or any(a <= quote.span[0] and quote.span[1] <= b for a, b in spans)


def test_a_story_s_words_stay_text():
    story = CHANGE.replace("cost", '"<b>\x1b[2J"') + ' (known k pound 0 "<script>")'
    view = check(SHOP, story.replace("book pen)", "book pen k)")).view()
    assert not re.search("<script>|\x1b", to_html(view)) and "\x1b" not in to_text(view)


@pytest.mark.parametrize(
    ("text", "unit", "value", "written", "plural"),
    [
        ("It costs £3. Answer in pounds.", "pound", "81/20", "£4.05", "pounds"),
        ("It weighs 3 pounds.", "pound", "81/20", "4.05 pounds", "pounds"),
        ("It costs 38p, from £1.", "pence", "62", "62p", "pence"),
        ("It costs 38 pence.", "pence", "62", "62 pence", "pence"),
        ("It costs €13.", "euro", "32/5", "€6.40", "euros"),
        ("It costs €1 and 5 cents.", "cent", "1", "1 cent", "cents"),
        ("It costs Rs 1,20,000.", "rupee", "1250000", "Rs 12,50,000", "rupees"),
        ("It costs ₹720.", "rupee", "400", "₹400", "rupees"),
        ("It costs $1,200.", "dollar/day", "-2500", "-$2,500 per day", "dollars per day"),
        ("It costs 12 dollars.", "dollar", "1", "1 dollar", "dollars"),
        ("It is 9 metres long.", "meter", "3", "3 metres", "metres"),
        ("It is 9 meters long.", "metre", "3", "3 meters", "meters"),
        ("It goes at 72 km/h.", "km/hour", "60", "60 km per hour", "kilometers per hour"),
        ("It is 9 cm long.", "cm^2", "81", "81 cm²", "square centimeters"),
        ("It is 9 feet long.", "foot^3", "8", "8 cubic feet", "cubic feet"),
        ("Use 3/4 cup.", "cup", "5/4", "1 1/4 cups", "cups"),
        ("I'm 3 of 4 people.", "person", "2", "2 people", "people"),
        ("There are 3 sheep.", "sheep", "2", "2 sheep", "sheep"),
        ("There are 3 loom bands.", "loom-bands", "1", "1 loom band", "loom bands"),
        ("There are 3 glasses.", "glass", "2", "2 glasses", "glasses"),
        ("They cost $9.", "dollar/thing", "3", "$3 each", "dollars"),
        ("What share?", "1", "3/4", "3/4", ""),
        ("What share?", "percent", "25/2", "12.5%", "percent"),
        ("What number?", "number", "7/2", "3.5", ""),
    ],
)
def test_an_amount_is_written_as_its_problem_would(text, unit, value, written, plural):
    wording = Wording(text, kernel_for().measures)
    read = wording.read(unit)
    assert (wording.amount(Fraction(value), read), wording.unit(read)) == (written, plural)
