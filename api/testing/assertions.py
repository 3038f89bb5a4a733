"""Assertions over goals. A failure gives the counterexample, with its proof or its why-not."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count, islice
from typing import NoReturn

from groundo.relations import Answer, Program, Session, Var
from groundo.relations.errors import did_you_mean
from groundo.relations.explain import Detail, why, why_not
from groundo.relations.session import named_variables, parse_goal
from groundo.relations.sexp import read_forms, show
from groundo.relations.terms import Term, is_ground, substitute, to_term, variables
from groundo.testing.expected import expected_answer, meaning, named, under
from groundo.workbench import Workbench

__tracebackhide__ = True  # pytest shows the user's assertion, not the inside of ours.

_SERIALS = count(1)


@dataclass(frozen=True)
class Assertions:
    """Checks goals, as text or terms, against a `Workbench`, a `Program` or a `Session`.

    Keyword arguments give variables their values, so that nothing needs quoting. With
    `limit=N`, only a goal's first N answers are looked at, unless it has a variable `?limit`.

    >>> check = Assertions(Program("(edge a b) (edge b a) (edge b c)"))
    >>> check.answers("(edge ?from ?to)", ["b"], to="c")
    >>> check.for_all("(edge ?x ?y)", "(edge ?y ?x)")
    Traceback (most recent call last):
    AssertionError: (edge ?y ?x) fails for ?x = b, ?y = c
    ✗ (edge c b)  no fact matches
    └─ (edge a b)  a near fact
    """

    rules: Workbench | Program | Session = field(default_factory=Workbench)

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
        value for each of its several. Variables in it stand for variables: see `like`.
        """
        self._expect(goal, expected, values, exactly=True)

    def includes(self, goal: str | Term, expected: Iterable[Term], /, **values: Term) -> None:
        """The goal has these answers, and perhaps endlessly many more."""
        self._expect(goal, expected, values, exactly=False)

    def _expect(
        self, goal: str | Term, expected: Iterable[Term], values: dict[str, Term], *, exactly: bool
    ) -> None:
        limit = _limit(values, goal)
        session, term = self._session(), _term(goal, values)
        names = [variable.name for variable in named_variables(session.parse(term))]
        missing = {meaning(it): it for it in (expected_answer(names, row) for row in expected)}
        for answer in islice(session.query(term), limit):
            if missing.pop(meaning(answer), None) is None and exactly:
                self._proved(f"{show(term)} also gives {answer}", session, term, answer)
            if not missing and not exactly:
                return
        among = f" among its first {limit} answers" if limit else ""
        for answer in missing.values():
            message = f"{show(term)} does not give {answer}{among}"
            self._unproved(message, session, _instance(term, answer))

    def for_all(self, goal: str | Term, consequence: str | Term, /, **values: Term) -> None:
        """`consequence` holds for each answer of `goal`, which must have at least one.

        Where an answer leaves a variable unbound, it must hold for every value of that too.
        """
        session, limit = self._session(), _limit(values, goal, consequence)
        term, then = _term(goal, {}), _term(consequence, {})
        bound, used = named_variables(session.parse(term)), variables(then)
        if set(bound).isdisjoint(used):
            hints = [did_you_mean(str(it), map(str, bound)) for it in used if not it.anonymous]
            raise AssertionError(
                f"{show(then)} shares no variable with {show(term)}, so it says nothing of its"
                f" answers{next(filter(None, hints), '')}"
            )
        _, term, then = _term(("and", term, then), values)
        shared = [it.name for it in bound if it in variables(then)]
        for general in islice(self._some(session, term), limit):
            for answer in map(named, _instances(general, shared)):
                if not session.holds(instance := _given(then, answer)):
                    self._unproved(f"{show(then)} fails for {answer}", session, instance)
                if not _holds_throughout(session, instance, answer, shared):
                    raise AssertionError(f"{show(then)} does not hold for all of {answer}")

    def functional(self, goal: str | Term, inputs: str, /, **values: Term) -> None:
        """No two answers agree on the `inputs`, which are variables such as `"?x ?y"`."""
        limit = _limit(values, goal)
        session, term = self._session(), _term(goal, values)
        names = _names(inputs, term)
        seen: dict[Term, Answer] = {}
        for answer in islice(self._some(session, term), limit):
            first = seen.setdefault(tuple(answer[name] for name in names), answer)
            if first is not answer:
                message = f"{show(term)} is no function of {inputs}: it gives {first} and {answer}"
                self._proved(message, session, term, first, answer)

    def round_trips(
        self, goal: str | Term, variable: str, inputs: Iterable[Term], *, limit: int | None = None
    ) -> None:
        """Each input, as `variable`, has an answer, and running any answer backwards finds it.

        >>> Assertions().round_trips("(scalar ?text ?value)", "?value", [7, 1000])
        """
        session, term = self._session(), _term(goal, {})
        (name,) = _names(variable, term)
        for value in map(to_term, inputs):
            for answer in islice(self._some(session, _given(term, {name: value})), limit):
                back = _given(term, answer)
                if not any(found[name] == value for found in session.query(back)):
                    found = ", ".join(map(str, session.query(back))) or "nothing"
                    raise AssertionError(
                        f"?{name} = {show(value)} gives {answer}, but {show(back)} gives {found}"
                    )

    def _session(self) -> Session:
        return self.rules.fork() if isinstance(self.rules, Session) else self.rules.session()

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
            for _, proof in islice(why(session.fork(), _instance(goal, answer), self._details), 1)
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


def _limit(values: dict[str, Term], *goals: str | Term) -> int | None:
    """Take `limit` out of some keyword arguments, unless it gives a variable its value."""
    if "limit" not in values or any(Var("limit") in variables(_term(it, {})) for it in goals):
        return None
    limit = values.pop("limit")
    if limit is not None and (type(limit) is not int or limit < 1):
        raise ValueError(f"a limit is a positive whole number, not {limit!r}")
    return limit


def _instances(answer: Answer, names: list[str]) -> Iterator[Answer]:
    """An answer with each value of these variables, if it leaves them finitely many."""
    finite = {goal[1] for goal in answer.constraints if goal[0] == "in"}
    unknowns = [it for it in variables(tuple(answer[name] for name in names)) if it in finite]
    if not unknowns:
        return iter([answer])
    solutions = under(answer, tuple(answer.values()), parse_goal(("label", tuple(unknowns))))
    return (Answer(tuple(zip(answer, it.term, strict=True)), it.constraints) for it in solutions)


def _holds_throughout(session: Session, goal: Term, answer: Answer, names: list[str]) -> bool:
    """Whether a goal has a solution that asks nothing more of the variables that an answer has."""
    values = tuple(answer[name] for name in names)
    if is_ground(values):
        return True
    return next(under(answer, values, ())) in under(answer, values, session.parse(goal), session)


def _apart(term: Term) -> Term:
    return substitute(
        term, {v: Var(v.name, next(_SERIALS)) for v in variables(term) if v.anonymous}
    )


def _given(term: Term, values: Mapping[str, Term]) -> Term:
    return substitute(term, {Var(name): value for name, value in values.items()})


def _instance(goal: Term, answer: Answer) -> Term:
    """A goal with an answer's values, after the answer's constraints."""
    answer = named(answer)
    return ("and", *answer.constraints, _given(goal, answer))


def _names(text: str, goal: Term) -> list[str]:
    names = [name.removeprefix("?") for name in text.split()]
    for name in names:
        if Var(name) not in variables(goal):
            raise ValueError(f"{show(goal)} has no variable ?{name}")
    return names
