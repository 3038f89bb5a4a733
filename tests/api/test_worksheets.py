"""Worksheets: how a page is split into items, and the answer key."""

import json
import re
from pathlib import Path

import pytest

from groundo.solver.worksheets import split_worksheet

LINES = (Path(__file__).parents[1] / "cases" / "worksheets.jsonl").read_text("utf-8").splitlines()
PASTED = [json.loads(line)["text"] for line in LINES]
BARE = [re.sub(r"^(\d+[.)]|\(\w\)|Q(uestion )?\d+[.):]?)\s", "", text) for text in PASTED]

PEARS = "Ida had 9 pears. She ate 2 pears. How many pears does she have left?"
CUPS = "Tao lost 3 cups. How many cups does Tao have now?"


def split(page):
    return {row.id: row.text for row in split_worksheet(page)}


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n\r\n"])
@pytest.mark.parametrize("label", ["{}. ", "{}) ", "({}) ", "Q{}) ", "Q{}. ", "Question {}\n"])
def test_numbered_items_come_back_as_pasted(label, gap):
    items = {str(n): label.format(n) + text for n, text in enumerate(BARE, 1)}
    assert split(f"Year 5 revision\nName: ______\n\n{gap.join(items.values())}\n") == items


def test_paragraphs_are_items_where_there_are_no_labels():
    assert list(split("\n\n".join(BARE)).values()) == BARE


def test_items_from_several_pages_can_be_pasted_together():
    found = list(split("\n\n".join(PASTED)).values())
    assert len(set(found) & set(PASTED)) >= 0.9 * len(PASTED)


def test_a_line_is_an_item_if_it_holds_a_whole_problem():
    assert split(f"{PEARS}\n{CUPS}\nGive your answer in dozens.") == {
        "1": PEARS,
        "2": f"{CUPS}\nGive your answer in dozens.",
    }


@pytest.mark.parametrize(
    "item",
    [
        "1. Ida has 9 pears.\n\n(a) She eats 2. How many are left?\n\n(b) And if she eats 3?",
        "1. Work these out.\na) What is 4 + 5?\nb) What is 6 + 7?",
        "1a) Ida has 9 pears. She eats 2. How many are left?\n1b) Tom takes 3. How many now?",
        "1. Ida had 9 pears, and she ate\n2. How many are left?",
        "1. A rope is\n3.5 m long. How long is half of it?\n[2]",
        "1. Prices:\n   1. Tea $2\n   2. Bun $3\n   How much are both?",
        "Q1. Prices:\n1. Tea $2\n2. Bun $3\nHow much are both?",
        "1. What is 6 × 7?\nA) 42\nB) 36\n\nAnswer: ____",
        f"1. {PEARS}\n\nTom brings 4 more pears. How many pears has Ida then?",
    ],
    ids=range(9),
)
def test_an_item_keeps_its_parts_lists_and_options(item):
    assert split(f"{item}\n\n2. {CUPS}") == {"1": item, "2": f"2. {CUPS}"}


def test_letters_label_items_where_nothing_else_does():
    assert split(f"Homework\n\n(a) {PEARS}\n(b) {CUPS}") == {
        "a": f"(a) {PEARS}",
        "b": f"(b) {CUPS}",
    }


def test_a_lettered_part_that_goes_on_with_the_story_is_no_item():
    item = f"(a) {PEARS}\n(b) Tom brings Ida 4 pears. How many has she then?"
    assert split(item) == {"a": item}


def test_a_lone_item_keeps_its_parts():
    item = "Ida has 9 pears.\n(a) She eats 2. How many are left?\n(b) Tom takes 3. How many now?"
    assert split(item) == {"1": item}


def test_markdown_is_read_as_it_looks():
    page = (
        "---\ntitle: Week 3\n---\n# Money 2\n\n<!-- 7. Not this one? -->\n"
        f"**1.** A pen costs **\\$3**. How much do _4_ pens cost?\n\n---\n\n"
        f"### Question 2\n> {CUPS}\n"
        "\nPage 1 of 1\n\n## Answers\n\n1. $12\n2. 5\n"
    )
    assert split(page) == {
        "1": "1. A pen costs $3. How much do 4 pens cost?",
        "2": f"Question 2\n{CUPS}",
    }


def test_ids_are_never_repeated():
    assert list(split(f"1. {PEARS}\n1. {CUPS}\n1. {PEARS}")) == ["1", "2", "3"]
    page = f"Section A\n1. {PEARS}\n2. {CUPS}\nSection B\n1. {CUPS}"
    assert list(split(page)) == ["1", "2", "1 (2)"]


def test_what_stands_over_several_items_goes_with_each():
    rule, fact = "Give all answers in pence.", "Everything is 10% off today."
    page = (
        f"You have 20 minutes.\n{rule}\n\n# Shop\n{fact}\n1. {PEARS}\n2. {CUPS}\n# More\n3. {CUPS}"
    )
    assert split(page) == {
        "1": f"{fact}\n1. {PEARS}\n{rule}",
        "2": f"{fact}\n2. {CUPS}\n{rule}",
        "3": f"3. {CUPS}\n{rule}",
    }


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "week.md"
    path.write_text(f"# Week 1\n\n{PEARS}\n\n{CUPS.replace('Tao', '<b>Tao')}\n")
    return path


def test_the_command_prints_a_row_for_each_item(cli, sheet):
    status, out, _ = cli("solve", "--worksheet", sheet, "--json")
    rows = [json.loads(line) for line in out.splitlines()]
    assert (status, [(row["id"], row["answer"]) for row in rows]) == (0, [("1", "7"), ("2", None)])


def test_the_page_opens_with_the_key_and_the_terminal_ends_with_it(cli, sheet, tmp_path):
    status, out, _ = cli("solve", "--worksheet", sheet, "--html", tmp_path / "key.html")
    assert status == 0
    assert re.search(
        r"Answer key\n1 of 2 answered, 1 refused\n\n.*\n *1 +7 pears\n *2 +refused: \w+\n$", out
    )
    page = (tmp_path / "key.html").read_text("utf-8")
    assert (
        page.index("Answer key")
        < page.index("1 refused")
        < page.index("7 pears")
        < page.index("[1]")
    )
    assert "<b>Tao" not in page


def test_bad_input_is_named(cli, sheet, tmp_path):
    assert cli("solve", PEARS, "--worksheet", sheet).status == 2
    assert cli("solve", "--worksheet", sheet, "--html", sheet).status == 2
    assert cli("solve", "--worksheet", tmp_path / "absent.txt").status == 2
    sheet.write_text("# Week 1\n\nName: ____\n")
    status, _, err = cli("solve", "--worksheet", sheet)
    assert status == 2 and "no item" in err


@pytest.mark.parametrize(
    "page", ["1. " + "word " * 2000, "1. " + "word\n" * 300, "1. A?\n" * 40_000], ids=range(3)
)
def test_a_page_past_a_limit_is_refused(cli, sheet, page):
    sheet.write_text(page)
    status, _, err = cli("solve", "--worksheet", sheet)
    assert status == 2 and "week.md" in err and "at most" in err


def test_room_for_working_is_no_part_of_an_item_s_length():
    assert split(f"1. {PEARS}" + "\n" * 500 + f"2. {CUPS}") == {
        "1": f"1. {PEARS}",
        "2": f"2. {CUPS}",
    }
