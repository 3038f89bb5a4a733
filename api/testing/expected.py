"""Answers that a test expects, in a form that is the same for all that mean the same."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from groundo.relations import Answer, Program, Session
from groundo.relations.clauses import Body
from groundo.relations.engine.constraints.answers import Frozen
from groundo.relations.session import Given
from groundo.relations.sexp import read, read_forms
from groundo.relations.terms import Term, Var, is_ground, substitute, to_term, variables

__tracebackhide__ = True


@dataclass(frozen=True)
class Like:
    """An expected answer that has variables in it, and the constraints on them."""

    value: Term
    constraints: tuple[Term, ...] = ()


def like(value: str, where: str = "") -> Like:
    """An answer written as a rule would write it. The names of its variables do not matter.

    >>> from groundo.testing import Assertions
    >>> digit = Assertions(Program("(<- (digit (d ?n)) (in ?n 0 9))"))
    >>> digit.answers("(digit ?x)", [like("(d ?k)", where="(in ?k 0 9)")])
    """
    return Like(read(value), tuple(form.term for form in read_forms(where)))


def expected_answer(names: list[str], row: Term) -> Answer:
    """The answer that a mapping, a value or a tuple of values stands for."""
    row, constraints = (row.value, row.constraints) if isinstance(row, Like) else (row, ())
    if isinstance(row, Answer):
        constraints = row.constraints
    if isinstance(row, Mapping) and sorted(row) == sorted(names):
        return Answer(tuple((name, to_term(row[name])) for name in names), constraints)
    values = (to_term(row),) if len(names) == 1 else to_term(row)
    if type(values) is not tuple or len(values) != len(names):
        raise ValueError(f"expected a value for each of {', '.join(names)}, not {row!r}")
    return Answer(tuple(zip(names, values, strict=True)), constraints)


def meaning(answer: Answer) -> Term:
    """An answer's values and constraints, however its variables are named."""
    values = tuple(answer.values())
    if is_ground(values) and not answer.constraints:
        return values, ()
    return next(map(tuple, under(answer, values, ())), None)


def under(
    answer: Answer, template: Term, body: Body, session: Session | None = None
) -> Iterator[Frozen]:
    """The values of a template in the solutions of `body`, under an answer's constraints."""
    given = Given(answer.constraints, merging=False)
    return filter(
        None, (session or _empty().session()).progress(template, body, lazy=True, given=given)
    )


def named(answer: Answer) -> Answer:
    """An answer whose variables can be put in a goal, where `?_0` would mean anything at all."""
    whole = answer.bindings, answer.constraints
    names = {it: Var(f"v{it.name[1:]}", -1) for it in variables(whole) if it.anonymous}
    return Answer(*substitute(whole, names)) if names else answer


@cache
def _empty() -> Program:
    return Program()
