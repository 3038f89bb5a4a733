"""Goals for plain kanren programs: predicates, constraints, and a `conde` that is fair."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import groundo.relations.unifiable  # noqa: F401
from groundo.relations.clauses import LIBRARY, key_of
from groundo.relations.engine.bridge import KanrenGoal, unified, waiting
from groundo.relations.engine.bridge import Translation as Translation
from groundo.relations.engine.bridge import fresh as fresh
from groundo.relations.engine.running.database import Database
from groundo.relations.engine.shortcuts import equal, unequal
from groundo.relations.errors import RuleError, UnknownRelation, did_you_mean
from groundo.relations.evaluation import check_written
from groundo.relations.session import DEFAULT_BUDGET, Given, Session, parse_goal
from groundo.relations.terms import Features, has_features, variables


class Patient:
    """A goal that `conde` can run a little at a time.

    Its `progress` yields each state; None while it searches; or a list of goals to try instead.
    """

    def __init__(self, progress: Callable[[Any], Iterator[Any]]) -> None:
        self.progress = progress

    def __call__(self, state: Any) -> Iterator[Any]:
        agenda: deque[tuple[Iterator[Any], Any, Any]] = deque([(self.progress(state), state, ())])
        while agenda:
            stream, start, rest = task = agenda.popleft()
            if (found := next(stream, _END)) is _END:
                continue
            if type(found) is list:
                for goal in reversed(found):
                    rest = (goal, rest)
                found = start
            if found is not None and not rest:
                yield found
            elif found is not None:
                goal, rest = rest
                run = goal.progress if isinstance(goal, Patient) else goal
                agenda.append((iter(run(found)), found, rest))
            agenda.append(task)


_END = object()


def conde(*branches: Iterable[KanrenGoal]) -> KanrenGoal:
    """Holds for each branch whose goals all hold. One that searches without end starves no other.

    That is so for our predicates, nested `conde`s and `delay`. Any other goal keeps the turn until
    it has an answer.

    >>> from kanren import run, var
    >>> def nevero():
    ...     return conde([delay(nevero)])
    >>> x = var()
    >>> run(2, x, conde([nevero()], [eq(x, 1)], [eq(x, 2)]))
    (1, 2)
    """
    goals = [list(branch) for branch in branches]
    return Patient(lambda _: iter(goals))


def delay(constructor: Callable[..., KanrenGoal], *args: Any, **features: Any) -> KanrenGoal:
    """The goal `constructor(*args)`, made only when it runs, so that a relation can call itself."""
    return Patient(lambda _: iter([[constructor(*args, **features)]]))


def eq(left: Any, right: Any) -> KanrenGoal:
    """Like kanren's `eq`, with an occurs check, exact numbers, and features that merge."""

    def goal(state: Any) -> Iterator[Any]:
        if (result := equal(left, right, state)) is not False:
            yield result

    return goal


def neq(left: Any, right: Any) -> KanrenGoal:
    """Two terms never unify. Unlike kanren's `neq`, it is right on compound terms and in branches.

    >>> from kanren import membero, run, var
    >>> x, y = var(), var()
    >>> run(0, (x, y), neq((x, y), (1, 2)), eq(x, 1), membero(y, (2, 3)))
    ((1, 3),)
    """

    def goal(state: Any) -> Iterator[Any]:
        if (result := unequal(left, right, state)) is not False:
            yield result

    return goal


def symbolo(term: Any) -> KanrenGoal:
    """The term is, or comes to be, a symbol."""
    return _waiting("symbol", term)


def atomo(term: Any) -> KanrenGoal:
    """The same as `symbolo`."""
    return _waiting("atom", term)


def numbero(term: Any) -> KanrenGoal:
    """The term is, or comes to be, an exact number.

    >>> from kanren import membero, run, var
    >>> x = var()
    >>> run(0, x, numbero(x), membero(x, ("a", 2, "b")))
    (2,)
    """
    return _waiting("number", term)


def integero(term: Any) -> KanrenGoal:
    """The term is, or comes to be, an integer."""
    return _waiting("integer", term)


def absento(atom: Any, term: Any) -> KanrenGoal:
    """The atom never occurs in the term."""
    return _library("absent", atom, term)


def equalo(left: Any, right: Any) -> KanrenGoal:
    """`#=`: two expressions have the same value. It runs in any direction.

    >>> from kanren import run, var
    >>> x, y = var(), var()
    >>> run(0, (x, y), equalo(("+", x, y), 10), equalo(("-", x, y), 4))
    ((7, 3),)
    """
    return _arithmetic("#=", left, right)


def unequalo(left: Any, right: Any) -> KanrenGoal:
    """`#!=`: two expressions have different values."""
    return _arithmetic("#!=", left, right)


def lto(left: Any, right: Any) -> KanrenGoal:
    """`#<`: the first expression has the lesser value."""
    return _arithmetic("#<", left, right)


def leo(left: Any, right: Any) -> KanrenGoal:
    """`#<=`: the first expression has the lesser value, or the same."""
    return _arithmetic("#<=", left, right)


def gto(left: Any, right: Any) -> KanrenGoal:
    """`#>`: the first expression has the greater value."""
    return _arithmetic("#>", left, right)


def geo(left: Any, right: Any) -> KanrenGoal:
    """`#>=`: the first expression has the greater value, or the same."""
    return _arithmetic("#>=", left, right)


def ino(term: Any, low: Any, high: Any) -> KanrenGoal:
    """The term is an integer from `low` to `high`.

    >>> from kanren import run, var
    >>> x, y = var(), var()
    >>> run(0, (x, y), ino(x, 1, 2), ino(y, 1, 2), distincto((x, y)), labelo((x, y)))
    ((1, 2), (2, 1))
    """
    return _arithmetic("in", term, low, high)


def distincto(items: Any) -> KanrenGoal:
    """No two items of the list are the same."""
    return _library("distinct", items)


def labelo(items: Any) -> KanrenGoal:
    """Holds for each way to give the items values from their finite domains."""
    return _library("label", items)


def waitingo(constraints: Any) -> KanrenGoal:
    """These are the constraints that still wait, as a list of goals in the rule language.

    >>> from kanren import run, var
    >>> x, rest = var("x"), var()
    >>> run(0, rest, ino(x, 1, 9), gto(x, 6), waitingo(rest))
    ((('in', ~x, 7, 9),),)
    """
    return lambda state: eq(constraints, waiting(unified((), (), state)))(state)


def _waiting(*constraint: Any) -> KanrenGoal:
    """A constraint that needs no search, and has no error to place."""

    def goal(state: Any) -> Iterator[Any]:
        if (result := unified((), (), state, constraint)) is not False:
            yield result

    return goal


def _arithmetic(*written: Any) -> KanrenGoal:
    """A comparison. A typo in it is an error, but a variable that holds no number fails."""
    (goal,) = parse_goal(Translation().inward(written, {}))
    for expression in goal.args[written[0] == "in" :]:
        check_written(expression, goal)

    def constrain(state: Any) -> Iterator[Any]:
        with suppress(RuleError):
            yield from _library(*written)(state)

    return constrain


@cache
def _empty() -> Session:
    return Session(Database({}, (), {}), {}, DEFAULT_BUDGET)


def _library(*written: Any) -> KanrenGoal:
    return _called(_empty(), written)


def goal_constructor(template: Session, name: str) -> Callable[..., KanrenGoal]:
    """The predicate `name` as a goal constructor. Each use runs in a copy of `template`."""
    database = template.database
    names = {key[0] for key in (*database.clauses, *database.dynamic, *LIBRARY)}
    if name not in names and name not in database.functions:
        raise UnknownRelation(
            f"no relation {name}{did_you_mean(name, {*names, *database.functions})}"
        )

    def construct(*args: Any, **features: Any) -> KanrenGoal:
        return _called(template, (name, *args, Features(features)) if features else (name, *args))

    construct.__name__ = construct.__qualname__ = f"{name.replace('-', '_')}o"
    return construct


def _called(template: Session, written: tuple[Any, ...]) -> KanrenGoal:
    def progress(state: Any) -> Iterator[Any]:
        translation = Translation()
        call, constraints = translation.inward((written, waiting(state)), state)
        if translation.met_lists and _may_merge(template.database, call, state):
            translation = Translation(opening=True)
            call, constraints = translation.inward((written, waiting(state)), state)
        unknowns, given = variables((call, constraints)), Given(constraints, translation.opening)
        for answer in template.fork().progress(unknowns, parse_goal(call), lazy=True, given=given):
            result = answer and translation.answered(state, unknowns, answer)
            yield None if result is False else result

    return Patient(progress)


def _may_merge(database: Database, call: Any, state: Any) -> bool:
    """Whether to open a call's lists. Compiled code cannot run on those, so a recursion that has no
    features in sight goes without."""
    key, survey = key_of(call), database.survey
    held = (value for value in state.values() if type(value) is tuple)
    return (
        key not in survey.looping
        or key in survey.featured
        or has_features(call)
        or any(map(has_features, held))
    )
