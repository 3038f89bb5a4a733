"""Find the solver's rules that decide at most one problem, by switching each off in turn.

    python -m groundo.evals.ablation PROBLEMS.jsonl ... > rules.tsv

A rule decides a problem if the answer, or the lack of one, is another without it. It can do so only
where its body holds, so each rule is tried on those problems alone, until two are found.

A row has `id` and `text`. The output has each rule's place and relation, the number of problems in
which its body holds, and the ids of those that it decides. Read a rule before deleting it: two that
cover for each other both seem idle, and so does a guard against a trap that the data lacks.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from groundo.relations import Program, function_relation
from groundo.relations.clauses import Clause, Statement, parse_statement
from groundo.solver import Solver
from groundo.solver.reader.rulebook import RULES

ENOUGH = 2
"""A rule that decides this many problems is not tried further."""


@dataclass(frozen=True)
class Finding:
    """What one rule does: its body `holds` in so many problems, and it `decides` these.

    `decides` has the places of at most `ENOUGH` problems. It is None if the rule holds in too many
    to try.
    """

    rule: str
    head: str
    holds: int
    decides: tuple[int, ...] | None


class _Switchboard:
    """A solver whose every rule can be switched off, and reports when its body holds."""

    def __init__(self) -> None:
        self.heads: dict[str, str] = {}
        self._off = ""
        self._held: set[str] = set()
        rules = Solver().rulebook
        wired = replace(rules, meaning=self._wired(rules.meaning), links=self._wired(rules.links))
        self._solver = Solver(wired)

    def run(self, text: str, without: str = "") -> tuple[Fraction | None, set[str]]:
        """The answer, and the rules that held on the way to it."""
        self._off, self._held = without, set()
        return self._solver.solve(text).answer, self._held

    def decides(self, rule: str, text: str, answer: Fraction | None) -> bool:
        """Whether the answer is another without the rule."""
        try:
            return self.run(text, without=rule)[0] != answer
        except Exception:  # The solver's Python counts on what the rule concludes.
            return True

    def _wired(self, program: Program) -> Program:
        probes = {
            "rule-is-on": function_relation(lambda rule: rule != self._off, inputs=1),
            "rule-held": function_relation(self._note, inputs=1),
        }
        statements = map(self._probed, program.statements)
        return Program.from_statements(statements, {**program.functions, **probes})

    def _probed(self, statement: Statement) -> Statement:
        place = statement.form.place
        if not (isinstance(statement, Clause) and statement.body):
            return statement
        if not Path(place.file).is_relative_to(RULES):
            return statement
        rule = f"{Path(place.file).relative_to(RULES).as_posix()}:{place.line}"
        self.heads[rule] = str(statement.head[0])
        term = (*statement.form.term, ("rule-is-on", rule), ("rule-held", rule))
        return parse_statement(replace(statement.form, term=term))

    def _note(self, rule: str) -> bool:
        self._held.add(rule)
        return True


def ablate(texts: Sequence[str], most: int = 60) -> Iterator[Finding]:
    """A finding for each rule. One that holds in more than `most` problems is not switched off."""
    board = _Switchboard()
    runs = [board.run(text) for text in texts]
    for rule, head in board.heads.items():
        places = [place for place, (_, held) in enumerate(runs) if rule in held]
        if len(places) > most:
            yield Finding(rule, head, len(places), None)
            continue
        decided: list[int] = []
        for place in sorted(places, key=lambda place: runs[place][0] is None):
            if board.decides(rule, texts[place], runs[place][0]):
                decided.append(place)
            if len(decided) == ENOUGH:
                break
        yield Finding(rule, head, len(places), tuple(decided))


def main() -> None:
    """Print a row for each rule: its place and head, where it holds and what it decides."""
    parser = argparse.ArgumentParser(description="Switch off each of the solver's rules in turn.")
    parser.add_argument("problems", type=Path, nargs="+", help="JSON lines with id and text")
    parser.add_argument("--most", type=int, default=60, help="skip rules that hold more often")
    options = parser.parse_args()
    lines = (line for path in options.problems for line in path.read_bytes().splitlines())
    rows = [json.loads(line) for line in lines if line.strip()]
    for found in ablate([row["text"] for row in rows], options.most):
        ids = "not tried" if found.decides is None else [rows[at]["id"] for at in found.decides]
        print(found.rule, found.head, found.holds, json.dumps(ids), sep="\t", flush=True)


if __name__ == "__main__":
    main()
