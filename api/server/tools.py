"""The tools. Each one's signature is its schema, and its docstring is its description."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from inspect import Parameter, getdoc, signature
from itertools import islice
from typing import Annotated, Any, NamedTuple

from pydantic import Field

import groundo
from groundo.display import Line, View, to_html
from groundo.evals import grade_answer
from groundo.relations import BudgetExceeded
from groundo.solver import guide
from groundo.tasks import Result
from groundo.tasks.correcting import Correct
from groundo.tasks.scalars import read_scalars
from groundo.tasks.solving import Solve
from groundo.workbench import Workbench, answer_json

Text = Annotated[str, Field(description="English text. Spans count its code points.")]


@dataclass(frozen=True)
class Settings:
    """What the server was started with. No request can change it."""

    solve: Solve
    correct: Correct


class Reply(NamedTuple):
    """A tool's result as JSON, and as an HTML fragment if that was asked for."""

    json: dict[str, Any]
    html: str


@dataclass(frozen=True)
class _Plain:
    fields: dict[str, Any]
    shown: View

    def to_json(self) -> dict[str, Any]:
        return self.fields

    def view(self) -> View:
        return self.shown


def solve(settings: Settings, text: Text) -> Result:
    """Answer a math word problem with a checkable proof, or refuse and say why."""
    return settings.solve(text)


def check(
    settings: Settings,
    text: Annotated[str, Field(description="The word problem.")],
    story: Annotated[str, Field(description="Its quantities and laws, as the guide says.")],
) -> Result:
    """Check your working of a math word problem, written as a story, against its words.

    You get an exact answer with what it assumes, or faults that say what to mend. Mend them all,
    and call it again.
    """
    return settings.solve.check(text, story)


def correct(settings: Settings, text: Text) -> Result:
    """Correct spelling and grammar. Each edit has its span, its rule and a message."""
    return settings.correct(text)


def scalars(
    settings: Settings,
    text: Text,
    all: Annotated[bool, Field(description="Whole numbers and ordinals too.")] = False,
) -> Result:
    """Read the fractions, decimals and percentages of a text, and flag the ambiguous ones."""
    return read_scalars(all, text)


def verify(
    settings: Settings,
    text: Text,
    proof: Annotated[dict[str, Any], Field(description="The `proof` that solve gave.")],
) -> Result:
    """Check a stored proof against its problem. If it does not hold, name the step that fails."""
    verdict = groundo.verify(text, proof, rules=settings.solve.kernel)
    return _Plain(verdict.to_json(), Line(verdict.message))


def grade(
    settings: Settings,
    gold: Annotated[str | int | float, Field(description="The right answer.")],
    response: Annotated[str, Field(description="Free text that ends in an answer.")],
    places: Annotated[int | None, Field(description="Accept rounding to these places.")] = None,
) -> Result:
    """Find the final answer of a response, and compare it exactly with the right one."""
    return grade_answer(gold, response, places=places)


def query(
    settings: Settings,
    goal: Annotated[str, Field(description='Such as (verb-kind "gave" ?kind).')],
    limit: Annotated[int, Field(ge=1, le=1000, description="The most answers to give.")] = 100,
    problem: Annotated[str | None, Field(description="A word problem to ask about.")] = None,
) -> Result:
    """Ask a relation of the rule base. If answers may be missing, `stopped` says why."""
    bench = _workbench(settings) if problem is None else _workbench(settings).problem(problem)
    answers, stopped = [], None
    try:
        for answer in islice(bench.query(goal), limit + 1):
            answers.append(answer_json(answer))
    except BudgetExceeded as error:
        stopped = str(error)
    except RecursionError:
        stopped = "a term is nested too deeply"
    if len(answers) > limit:
        stopped = f"there are more than {limit} answers"
    return _Plain({"answers": answers[:limit], "stopped": stopped}, Line(stopped or "complete"))


@lru_cache(maxsize=1)
def _workbench(settings: Settings) -> Workbench:
    return Workbench().load(*settings.solve.rules)


TOOLS: dict[str, Callable[..., Result]] = {
    tool.__name__: tool for tool in (solve, check, verify, correct, scalars, grade, query)
}


def description(name: str) -> str:
    """What a tool does. That of `check` has the guide to writing a story."""
    own = getdoc(TOOLS[name]) or ""
    return f"{own}\n\n```text\n{guide()}```" if name == "check" else own


def parameters(name: str) -> list[Parameter]:
    """What a caller gives to a tool."""
    return list(signature(TOOLS[name]).parameters.values())[1:]


def call(settings: Settings, name: str, arguments: dict[str, Any], html: bool = False) -> Reply:
    """Run a tool."""
    result = TOOLS[name](settings, **arguments)
    return Reply(dict(result.to_json()), to_html(result.view()) if html else "")
