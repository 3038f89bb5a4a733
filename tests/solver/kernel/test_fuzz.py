"""A malformed or huge story gets faults: never an exception, and never endless work."""

import json
import re
from random import Random

import pytest

from groundo.evals.mutation import OWN_STORIES
from groundo.solver.kernel import FAULTS

ROWS = [json.loads(line) for line in OWN_STORIES.read_text("utf-8").splitlines()]
PIECES = re.compile(r'"[^"]*"|[()]|[^\s()]+')
ODD = (
    *("(", ")", '"', '""', "()", ".", "?x", ":key", "0", "-3", "1/0", "1e9", "1", "none", "at"),
    *("unit", "a.", ".b", "-.x", "km/", "^2", "cm^3/cm^3", "-", "percent/hour", "\x00", "ß", "²"),
    *("unknown", "known", "clock", "pick", "gcd", "up", "times", "less", '"a"', '"How"', '"?"'),
)  # fmt: skip


def assert_is_a_verdict(found, text):
    assert (found.answer is None) is bool(found.faults)
    assert all(fault.name in FAULTS and fault.message for fault in found.faults)
    for finding in (*found.faults, *found.confirmed, *found.assumptions):
        assert finding.span is None or 0 <= finding.span[0] < finding.span[1] <= len(text)


def garbled(chance, pieces, others):
    pieces = list(pieces)
    for _ in range(chance.randint(1, 3)):
        place = chance.randrange(len(pieces))
        old, new = pieces[place], chance.choice(chance.choice([ODD, others, pieces]))
        if old in "()" and chance.random() < 0.9:
            continue
        pieces[place] = chance.choice([new, new, new, "", f"{old} {new}"])
    return " ".join(pieces)


@pytest.mark.parametrize("seed", range(8))
def test_garbled_stories_and_texts(kernel, seed):
    chance, names = Random(seed), set()
    for _ in range(250):
        row, other = chance.sample(ROWS, 2)
        text, story = row["text"], row["story"]
        if chance.random() < 0.3:
            text = garbled(chance, text.split(), other["text"].split())
        else:
            story = garbled(chance, PIECES.findall(story), PIECES.findall(other["story"]))
        found = kernel.judge(text, story)
        assert_is_a_verdict(found, text)
        names |= {fault.name for fault in found.faults}
    assert len(names) > 6


TEXT = "Ines has 3 plums, 5 figs and 7 nuts. How many?"
GIVEN = '(given a 1 "3") (given b 1 "5") (given c 1 "7") (ask x 1 "How many")'
ASK = '(ask x thing "How many")'


def forms(count, form):
    return " ".join(form(n) for n in range(count))


def some_names(n):
    return " ".join(f"v{k}" for k in Random(n).sample(range(190), 45) if k != n)


HUGE = {
    "long text": ("plum " * 5000, ASK, "limit"),
    "many numerals": ("1, " * 5000, ASK, "limit"),
    "long story": (TEXT, " " * 60_000, "limit"),
    "many forms": (TEXT, "(sum a b)" * 300, "limit"),
    "many terms": (TEXT, f"{GIVEN} (sum x {forms(60, 'v{}'.format)})", "limit"),
    "empty name": (TEXT, f'{GIVEN} (sum x a b c "")', "name"),
    "deep": (TEXT, "(" * 40_000, "syntax"),
    "long number": (TEXT, f'{GIVEN} (known k 1 {"9" * 5000} "why")', "syntax"),
    "long unit": (TEXT, f'{ASK} (given a {"mile/" * 9000}km "3")', "syntax"),
    "long quote": ("a " * 9000, f'{ASK} (aside "{"a " * 4000} b" "why")', "quote"),
    "squares": (
        TEXT,
        f"{GIVEN} (product p0 a b) {forms(150, lambda n: f'(product p{n + 1} p{n} p{n})')}",
        "limit",
    ),
    "powers of a unit": (
        TEXT,
        f'{GIVEN} (unknown p0 mile^3 "plums") (whole y up p99) (sum x y)'
        + forms(99, lambda n: f"(product p{n + 1} {f'p{n} ' * 45})"),
        "dimension",
    ),
    "dense system": (TEXT, GIVEN + forms(190, lambda n: f"(sum v{n} {some_names(n)} a)"), "limit"),
    "high degree": (TEXT, f"{GIVEN} (product p {'x ' * 45}) (sum a p x b c)", "undetermined"),
    "endless clause": (
        "Ines gave Omar 3 more plums than Lena " * 190 + "How many",
        ASK + forms(90, lambda n: f'(given ines.a{n} plum "3") (sum x ines.a{n})'),
        "limit",
    ),
}


@pytest.mark.parametrize("name", HUGE)
def test_huge_stories_and_texts(kernel, name):
    text, story, fault = HUGE[name]
    found = kernel.judge(text, story)
    assert_is_a_verdict(found, text)
    assert fault in [it.name for it in found.faults]
