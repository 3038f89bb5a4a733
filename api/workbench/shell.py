"""The commands of the REPL, apart from how their lines are read."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from groundo.display import Line, Section, Table, View, printable, to_page
from groundo.files import write_atomically
from groundo.relations import Answer, BudgetExceeded
from groundo.relations.clauses import Clause
from groundo.relations.errors import ReadError, did_you_mean
from groundo.relations.explain import Explanation
from groundo.relations.sexp import read_forms
from groundo.tasks.stories import story_from
from groundo.workbench import catalogue
from groundo.workbench.answers import WIDTH, answer_json, answer_text
from groundo.workbench.workbench import Workbench

Pager = Callable[[int], str]
"""Given how many answers are shown, says what to show next: "next", "all" or "stop"."""


class Shell:
    """Runs one entry at a time. A method `do_x` is the command `x`; its docstring is its help."""

    def __init__(self, bench: Workbench, pager: Pager, draw: Callable[[View], None]) -> None:
        self.bench = bench
        self.finished = False
        self._pager = pager
        self._draw = draw
        self._json = self._full = False
        self._last: View | None = None

    @classmethod
    def commands(cls) -> dict[str, Callable[[Shell, str], None]]:
        methods = vars(cls).items()
        return {name[3:].replace("_", "-"): f for name, f in methods if name.startswith("do_")}

    def run(self, entry: str) -> bool:
        """Run a goal or a command. Whatever goes wrong is reported, and the result is False."""
        try:
            self._dispatch(entry.strip())
        except KeyboardInterrupt:
            print("\nStopped.")
        except BudgetExceeded as error:
            print(f"Stopped: {error}. The command `budget` allows more.")
        except RecursionError:
            print("Stopped: a term is nested too deeply to show.")
        except BrokenPipeError:
            raise
        except OSError as error:
            print(printable(f"Error: {error.filename}: {error.strerror}"))
        except ValueError as error:
            print(printable(f"Error: {error}"))
        else:
            return True
        return False

    def _dispatch(self, entry: str) -> None:
        command = re.fullmatch(r":?([^\s(;]+)\s*(.*)", entry, re.DOTALL)
        if command is None:
            if re.sub(r";.*", "", entry).strip():
                self._answers((answer, None) for answer in self.bench.query(entry))
            return
        name, commands = {"exit": "quit", "?": "help"}.get(command[1], command[1]), self.commands()
        if name not in commands:
            hint = (
                did_you_mean(name, commands) or "; a goal goes in parentheses, and help lists all"
            )
            raise ValueError(f"no command {name}{hint}")
        usage = (commands[name].__doc__ or "").partition(": ")[0]
        if not command[2] and re.search(r" [A-Z]", usage):
            raise ValueError(f"expected: {usage}")
        commands[name](self, command[2])

    def _answers(self, results: Iterable[tuple[Answer, Explanation | None]]) -> None:
        choice, shown = "next", []
        for answer, proof in results:
            text = answer_text(answer, full=self._full)
            shown.append(Section([Line(text), *([proof.view()] if proof else [])]))
            self._last = Section(shown)
            if self._json:
                print(json.dumps(answer_json(answer) | ({"why": proof.to_json()} if proof else {})))
            else:
                print(printable(text))
                if proof:
                    self._draw(proof.view())
            if not answer or (choice != "all" and (choice := self._pager(len(shown))) == "stop"):
                return
        if not self._json:
            print("no more" if shown else "no")

    def _show(self, view: View) -> None:
        self._last = view
        self._draw(view)

    def _change(self, bench: Workbench) -> None:
        known = {str(warning) for warning in self.bench.warnings()}
        change = _clauses(bench) - _clauses(self.bench)
        self.bench = bench
        for warning in map(str, bench.warnings()):
            if warning not in known:
                print(printable(f"Warning: {warning}"))
        print(f"ok ({change:+} clause{'s' * (abs(change) != 1)})" if change else "ok")

    def do_why(self, goal: str) -> None:
        """why GOAL: each answer, with a shortest proof"""
        self._answers(self.bench.why(goal))

    def do_why_not(self, goal: str) -> None:
        """why-not GOAL: for each clause that could apply, the goal that fails"""
        explanation = self.bench.why_not(goal)
        if self._json:
            print(json.dumps(explanation.to_json()))
        else:
            self._show(Section([*[Line("It holds:")] * explanation.holds, explanation.view()]))

    def do_trace(self, goal: str) -> None:
        """trace GOAL: each call, exit and failure on the way to each answer"""

        def answers() -> Iterator[tuple[Answer, None]]:
            for event in self.bench.trace(goal):
                if isinstance(event, Answer):
                    yield event, None
                elif self._json:
                    print(json.dumps({"(trace)": event._asdict()}))
                else:
                    print(printable(str(event)[: None if self._full else WIDTH]))

        self._answers(answers())

    def do_relations(self, word: str) -> None:
        """relations [WORD]: the documented relations and your own, or all that mention a word"""
        own = {entry.name for entry in catalogue.catalogue(self.bench.rules)}
        entries = catalogue.listing(self.bench.program, word)
        self._show(catalogue.summary([e for e in entries if word or e.modes or e.name in own]))

    def do_doc(self, name: str) -> None:
        """doc NAME: a relation's meaning, modes and origin"""
        self._show(Section([entry.view() for entry in catalogue.find(self.bench.program, name)]))

    def do_source(self, name: str) -> None:
        """source NAME: a relation's clauses"""
        print(printable(catalogue.source(self.bench.program, name)))

    def do_load(self, path: str) -> None:
        """load FILE: add a rule file, or read it again"""
        self._change(self.bench.load(Path(_unquoted(path)).expanduser()))

    def do_reload(self, _: str) -> None:
        """reload: read every loaded file again"""
        self._change(self.bench.reload())

    def do_add(self, rules: str) -> None:
        """add FORM: add a fact, a clause or an error production"""
        self._change(self.bench.add(rules))

    def do_save(self, path: str) -> None:
        """save FILE: write what was added to a new file, or to the end of a loaded one"""
        self._change(self.bench.save(Path(_unquoted(path)).expanduser()))

    def do_retract(self, pattern: str) -> None:
        """retract PATTERN: remove each clause or error production that matches"""
        self._change(self.bench.retract(pattern))

    def do_problem(self, text: str) -> None:
        """problem TEXT: load a word problem, with the solver's links"""
        self.bench = self.bench.problem(_unquoted(text))
        print(
            "ok; try (token ?start ?end ?text), (law ?form), why-not (answer ?n) or show solution"
        )

    def do_story(self, source: str) -> None:
        """story FORMS: check a story, or a file that holds one, against the loaded problem"""
        self.bench = self.bench.story(story_from(_unquoted(source)))
        self._show(self.bench.checked.view())
        print("try (story-value ?name ?value), (story-fault ?fault ?form ?why) or relations story-")

    def do_sentence(self, text: str) -> None:
        """sentence TEXT: load a sentence, with the solver's constructions"""
        self.bench = self.bench.sentence(_unquoted(text))
        print("ok; try (dep ?head ?relation ?word), (means ?predication ?word) or show trees")

    def do_show(self, name: str) -> None:
        """show PICTURE: draw the loaded text's lattice, trees, solution or correction"""
        self._show(self.bench.picture(name))

    def do_html(self, path: str) -> None:
        """html FILE: write what was last shown as a page"""
        if self._last is None:
            raise ValueError("nothing has been shown yet")
        target = Path(_unquoted(path)).expanduser()
        if target.suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"a page's name ends in .html, unlike {target}")
        write_atomically(target, to_page(self._last, "groundo"))
        print("ok")

    def do_budget(self, steps: str) -> None:
        """budget [STEPS]: show or set how many steps a query gets"""
        if steps:
            if not re.fullmatch(r"[1-9][0-9,_]*", steps):
                raise ValueError(f"a budget is a positive whole number, not {steps}")
            self.bench = replace(self.bench, budget=int(re.sub("[,_]", "", steps)))
        print(f"{self.bench.budget:,} steps")

    def do_full(self, _: str) -> None:
        """full: switch between shortened and whole terms"""
        self._full = not self._full
        print("whole terms" if self._full else "shortened terms")

    def do_json(self, _: str) -> None:
        """json: switch between text and JSON"""
        self._json = not self._json
        print("JSON" if self._json else "text")

    def do_help(self, _: str) -> None:
        """help: this list"""
        rows = [["(GOAL) ...", "the answers: ; or space for the next, a for all, Enter to stop"]]
        rows += [(f.__doc__ or "").split(": ", 1) for f in self.commands().values()]
        self._draw(Table(["entry", "effect"], rows))

    def do_quit(self, _: str) -> None:
        """quit: leave, as Ctrl-D does"""
        self.finished = True


def is_unfinished(entry: str) -> bool:
    """Whether an entry goes on in the next line, because a list or a string is still open."""
    if re.match(r"\s*:?(problem|sentence|load|save|html)\s", entry):
        return False
    try:
        read_forms(entry.lstrip().removeprefix(":"))
    except ReadError as error:
        return error.message.endswith("never closed")
    return False


def _unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(r'"[^"]*"', text) else text


def _clauses(bench: Workbench) -> int:
    return sum(isinstance(statement, Clause) for statement in bench.program.statements)
