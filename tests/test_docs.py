"""Every example in the README, the manual and the docstrings runs, and prints what it shows.

A page's blocks share one scratch folder, which has a copy of examples/, and one Python namespace.
"""

import doctest
import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import groundo

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("**/*.md"))]
FOLDERS = ["display", "arithmetic", "relations", "grammar", "solver", "evals"]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(r"^```(pycon|console)\n(.*?)^```$", re.M | re.S)
# A command runs on over lines that end in a backslash, and over a here-document.
COMMAND = re.compile(
    r"^\$ (?P<command>[^\n]*<<'?(?P<end>\w+)'?[^\n]*\n.*?^(?P=end)|(?:[^\n]*\\\n)*[^\n]*)\n"
    r"(?P<output>.*?)(?=^\$ |\Z)",
    re.M | re.S,
)


def module_names():
    names = set()
    for name in ["groundo", *(f"groundo.{folder}" for folder in FOLDERS)]:
        found = pkgutil.walk_packages(importlib.import_module(name).__path__, name + ".")
        names |= {name, *(module.name for module in found)}
    return sorted(names)


def run_doctest(test):
    report = []
    runner = doctest.DocTestRunner(optionflags=FLAGS, verbose=False)
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)


def run_console(block):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    examples = list(COMMAND.finditer(block))
    assert examples, f"no '$ command' in:\n{block}"
    for example in examples:
        printed = subprocess.run(
            example["command"],
            shell=True,
            env=os.environ | {"PATH": path},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        story = f"$ {example['command']}\n{printed.stdout}\nThe page shows:\n{example['output']}"
        assert doctest.OutputChecker().check_output(example["output"], printed.stdout, FLAGS), story
        assert "Traceback" not in printed.stdout, story
        assert printed.returncode in (0, 1) or "groundo: " in example["output"], story


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_on_page(page, tmp_path, monkeypatch):
    if (ROOT / "examples").is_dir():
        shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    for block in BLOCK.finditer(text):
        if block[1] == "console":
            run_console(block[2])
        else:
            line = text.count("\n", 0, block.start(2))
            test = doctest.DocTestParser().get_doctest(block[2], names, page.name, str(page), line)
            run_doctest(test)
            names = test.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_on_page(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!\w+:)([^)#]+)[^)]*\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("name", module_names())
def test_examples_in_docstrings(name):
    for test in doctest.DocTestFinder().find(importlib.import_module(name)):
        run_doctest(test)


def test_each_public_name_resolves():
    assert all(getattr(groundo, name) is not None for name in groundo.__all__)
    with pytest.raises(AttributeError):
        groundo.no_such_name  # noqa: B018


def test_the_picture_shows_todays_proof():
    """The wording of a step may drift. The problem, marked words, arithmetic and answer may not."""

    def gist(svg):
        picture = ElementTree.fromstring(svg)
        lines = [each.text for each in picture.findall("{*}text")]
        marks = picture.findall("{*}rect[@fill][@y='23']")
        sums = [sorted(re.findall(r"\$[\d.]+", it)) for it in lines if re.match(r"\d\. ", it)]
        answer = next(it for it in lines if it.startswith("Answer"))
        return picture.findtext("{*}title"), len({it.get("fill") for it in marks}), sums, answer

    fresh = gist(subprocess.check_output([sys.executable, ROOT / "docs/draw_proof.py"]))
    stored = gist((ROOT / "docs/proof.svg").read_bytes())
    assert stored == fresh, "python docs/draw_proof.py > docs/proof.svg"
    assert fresh[1:] == (2, [["$1.50", "$9"], ["$11", "$20", "$9"]], "Answer: $11")
