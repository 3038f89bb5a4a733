"""The examples in a rule file, as checks that can be run.

(example (path a ?to) :answers (b c))        a goal has exactly these answers
(example (nat ?n) :includes (3))             it has these, among others
(example (path c a) :holds no)               it fails; without features, it holds
(example "Ida has ... have?" :answer 7)      a problem has this answer, or `none`
(rule ID ... :fixes (BAD GOOD) :allows TEXT) an error production
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from groundo.display import to_text
from groundo.relations import RuleError
from groundo.relations.errors import Place
from groundo.relations.sexp import Form, read_file, show
from groundo.relations.terms import Features, Term, split
from groundo.testing.assertions import Assertions
from groundo.testing.expected import Like
from groundo.workbench import Workbench


@dataclass(frozen=True)
class Example:
    """`run` raises `AssertionError` if the example at `place` does not hold."""

    name: str
    place: Place
    run: Callable[[], None]


def examples(path: str | os.PathLike[str], bench: Workbench | None = None) -> Iterator[Example]:
    """A rule file's examples, on `bench` with that file loaded."""
    from groundo.grammar.extensions import program_of

    loaded, own = (bench or Workbench()).load(path), program_of(read_file(path))
    for form in own.facts("rule"):
        if split(form.term)[1].keys() & {"fixes", "allows"}:
            yield Example(
                f"rule {form.term[1]}", form.place, partial(_corrects, loaded, form.term[1])
            )
    for form in own.facts("example"):
        yield Example(show(split(form.term)[0][1:])[1:-1], form.place, partial(_run, loaded, form))


def _run(bench: Workbench, form: Form) -> None:
    check = Assertions(bench)
    items, features = split(form.term)
    match items[1:], dict(features):
        case [str(text)], {"answer": expected, **others} if not others:
            _solves(bench, text, None if expected == "none" else expected)
        case [tuple() as goal], {"answers": tuple() as rows, **others} if set(others) <= {"limit"}:
            check.answers(goal, map(_expected, rows), **others)
        case [tuple() as goal], {"includes": tuple() as rows, **others} if set(others) <= {"limit"}:
            check.includes(goal, map(_expected, rows), **others)
        case [tuple() as goal], given if given in ({}, {"holds": "yes"}):
            check.holds(goal)
        case [tuple() as goal], given if given == {"holds": "no"}:
            check.fails(goal)
        case _:
            options = "[:answers (...) | :includes (...) | :holds no] [:limit N]"
            usage = f'(example GOAL {options}) or (example "TEXT" :answer N)'
            raise RuleError(f"expected {usage}", form.place)


def _expected(row: Term) -> Term:
    """An answer, which is `(VALUE :where (GOAL ...))` if it has constraints."""
    match row:
        case value, Features() as features if type(features.get("where")) is tuple:
            return Like(value, features["where"])
    return row


def _corrects(bench: Workbench, name: str) -> None:
    from groundo.grammar.correction.examples import trials
    from groundo.grammar.correction.rulebook import built_in

    sources = [bench.extensions.corrections]
    (rule,) = (rule for rule in built_in().extend(sources).rules if rule.id == name)
    failures = [
        f"{show(trial.text)} became {show(trial.corrected)}; expected {show(trial.expected)}"
        for trial in trials(rule, sources)
        if not trial.passed
    ]
    if failures:
        raise AssertionError("\n".join(failures))


def _solves(bench: Workbench, text: str, expected: Term) -> None:
    solution = bench.solver.solve(text)
    if solution.answer != expected:
        wanted = "a refusal" if expected is None else show(expected)
        raise AssertionError(f"expected {wanted}, but:\n{to_text(solution.view())}")
