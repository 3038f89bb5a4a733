"""Assertions over goals. A failure gives the counterexample, with its proof or its why-not."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count, islice
from typing import NoReturn

from groundo.relations import Answer, Program, Session, Var
from groundo.relations.explain import Detail, why, why_not
from groundo.relations.session import named_variables, parse_goal
from groundo.relations.sexp import read_forms, show
from groundo.relations.terms import Term, substitute, to_term, variables
from groundo.workbench import Workbench

__tracebackhide__ = True  # pytest shows the user's assertion, not the inside of ours.

_SERIALS = count(1)


@dataclass(frozen=True)
class Assertions:
    """Checks goals, as text or terms, against a `Workbench` or a bare `Program`.

    Keyword arguments give variables their values, so that nothing needs quoting.

    >>> check = Assertions(Program("(edge a b) (edge b a) (edge b c)"))
    >>> check.answers("(edge ?from ?to)", ["b"], to="c")
    >>> check.for_all("(edge ?x ?y)", "(edge ?y ?x)")
    Traceback (most recent call last):
    AssertionError: (edge ?y ?x) fails for ?x = b, ?y = c
    ✗ (edge c b)  no fact matches
    └─ (edge a b)  a near fact
    """

    rules: Workbench | Program = field(default_factory=Workbench)

    def holds(self, goal: str | Term, /, **values: Term) -> None:
        """The goal has an answer."""
        session, term = self._session(), _term(goal, values)
        if not session.holds(term):
            self._unproved(f"{show(term)} has no answer", session, term)

    def fails(self, goal: str | Term, /, **values: Term) -> None:
        """The goal has no answer."""
        session, term = self._session(), _term(goal, values)
        for answer in session.query(term):
            self._proved(f"{show(term)} should fail, but gives {answer}", session, term, answer)

    def answers(self, goal: str | Term, expected: Iterable[Term], /, **values: Term) -> None:
        """The goal has exactly these answers, in any order.

        Each is a mapping by name; or else the value of the goal's one variable, or a tuple with a
        value for each of its several.
        """
        session, term = self._session(), _term(goal, values)
        names = [variable.name for variable in named_variables(parse_goal(term))]
        missing = {_row(names, row): None for row in expected}
        for answer in session.query(term):
            if missing.pop(answer, "absent"):
                self._proved(f"{show(term)} also gives {answer}", session, term, answer)
        for answer in missing:
            self._unproved(f"{show(term)} does not give {answer}", session, _given(term, answer))

    def for_all(self, goal: str | Term, consequence: str | Term, /, **values: Term) -> None:
        """`consequence` holds for each answer of `goal`, which must have at least one."""
        session = self._session()
        _, term, then = _term(("and", _term(goal, {}), _term(consequence, {})), values)
        for answer in self._some(session, term):
            if not session.holds(instance := _given(then, answer)):
                self._unproved(f"{show(then)} fails for {answer}", session, instance)

    def functional(self, goal: str | Term, inputs: str, /, **values: Term) -> None:
        """No two answers agree on the `inputs`, which are variables such as `"?x ?y"`."""
        session, term = self._session(), _term(goal, values)
        names = _names(inputs, term)
        seen: dict[Term, Answer] = {}
        for answer in self._some(session, term):
            first = seen.setdefault(tuple(answer[name] for name in names), answer)
            if first is not answer:
                message = f"{show(term)} is no function of {inputs}: it gives {first} and {answer}"
                self._proved(message, session, term, first, answer)

    def round_trips(self, goal: str | Term, variable: str, inputs: Iterable[Term]) -> None:
        """Each input, as `variable`, has an answer, and running any answer backwards finds it.

        >>> Assertions().round_trips("(scalar ?text ?value)", "?value", [7, 1000])
        """
        session, term = self._session(), _term(goal, {})
        (name,) = _names(variable, term)
        for value in map(to_term, inputs):
            for answer in self._some(session, _given(term, {name: value})):
                back = _given(term, answer)
                if not any(found[name] == value for found in session.query(back)):
                    found = ", ".join(map(str, session.query(back))) or "nothing"
                    raise AssertionError(
                        f"?{name} = {show(value)} gives {answer}, but {show(back)} gives {found}"
                    )

    def _session(self) -> Session:
        return self.rules.session()

    @property
    def _details(self) -> Mapping[str, Detail]:
        return self.rules.details if isinstance(self.rules, Workbench) else {}

    def _some(self, session: Session, goal: Term) -> Iterator[Answer]:
        """A goal's answers. With none, an assertion about all of them would check nothing."""
        if not session.holds(goal):
            self._unproved(f"{show(goal)} has no answer, so nothing is checked", session, goal)
        return session.query(goal)

    def _unproved(self, message: str, session: Session, goal: Term) -> NoReturn:
        raise AssertionError(f"{message}\n{why_not(session.fork(), goal, self._details)}")

    def _proved(self, message: str, session: Session, goal: Term, *answers: Answer) -> NoReturn:
        proofs = [
            str(proof)
            for answer in answers
            for _, proof in islice(why(session.fork(), _given(goal, answer), self._details), 1)
        ]
        raise AssertionError("\n".join([message, *proofs]))


def _term(goal: str | Term, values: Mapping[str, Term]) -> Term:
    if type(goal) is str:
        parse_goal(goal)
        goals = [form.term for form in read_forms(goal)]
        # Each text is read on its own, so its anonymous variables need names that are its own.
        goal = _apart(goals[0] if len(goals) == 1 else ("and", *goals))
    goal = to_term(goal)
    _names(" ".join(values), goal)
    return _given(goal, {name: to_term(value) for name, value in values.items()})


def _apart(term: Term) -> Term:
    return substitute(
        term, {v: Var(v.name, next(_SERIALS)) for v in variables(term) if v.anonymous}
    )


def _given(term: Term, values: Mapping[str, Term]) -> Term:
    return substitute(term, {Var(name): value for name, value in values.items()})


def _names(text: str, goal: Term) -> list[str]:
    names = [name.removeprefix("?") for name in text.split()]
    for name in names:
        if Var(name) not in variables(goal):
            raise ValueError(f"{show(goal)} has no variable ?{name}")
    return names


def _row(names: list[str], row: Term) -> Answer:
    if isinstance(row, Mapping) and sorted(row) == sorted(names):
        return Answer(tuple((name, to_term(row[name])) for name in names))
    values = (to_term(row),) if len(names) == 1 else to_term(row)
    if type(values) is not tuple or len(values) != len(names):
        raise ValueError(f"expected a value for each of {', '.join(names)}, not {row!r}")
    return Answer(tuple(zip(names, values, strict=True)))
