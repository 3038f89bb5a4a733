"""The firewall: no claim is used unless its words are in the text and its verb is registered."""

from collections.abc import Iterator
from functools import cache

from kanren import eq, lall, run

from groundo.relations.errors import InstantiationError, UnknownRelation
from groundo.relations.firewall.checks import checks, key
from groundo.relations.firewall.claim import features_of, open_claim
from groundo.relations.firewall.goals import Goal, State, amongo, isvar, project, resolved
from groundo.relations.firewall.operations import CandidateOperation
from groundo.relations.firewall.registry import KINDS, built_in_facts, make_registry
from groundo.relations.goals import fresh
from groundo.relations.program import Program
from groundo.relations.terms import Features, Term, parts


class Firewall:
    """The admissibility relations, over the built-in registrations and those of a `Program`.

    A program registers words with `verbs`, `class-kind`, `verb-kinds`, `anchors`, `carriers` and
    `verb-carries`. They are read once, when the firewall is made.
    """

    def __init__(self, program: Program | None = None) -> None:
        self._registry = make_registry(
            lambda name, arity: [*built_in_facts(name, arity), *_rows(program, name, arity)]
        )

    def verb_kindo(self, verb: Term, kind: Term) -> Goal:
        """`verb`, in any inflection, is registered for `kind`. So is an anchor. Runs every way."""
        table = self._registry.kinds

        def goal(word: Term) -> Goal:
            if isvar(word):
                return amongo((word, kind), [(w, k) for w in table for k in table[w]])
            return amongo(kind, table.get(key(word), ()))

        return project(goal, verb)

    def anchoro(self, word: Term, kind: Term, meaning: Term) -> Goal:
        """`word` anchors a comparison or rate of this `kind`. Runs every way.

        `meaning` is the sign of a difference, a factor, or "stated" where a numeral gives that.
        """
        table = self._registry.anchors

        def goal(anchor: Term) -> Goal:
            if isvar(anchor):
                return amongo((anchor, kind, meaning), [(w, *r) for w in table for r in table[w]])
            return amongo((kind, meaning), table.get(key(anchor), ()))

        return project(goal, word)

    def admissibleo(self, candidate: Term) -> Goal:
        """The candidate passes every check. Its source must be bound; other slots need not be."""

        def goal(state: State) -> Iterator[State]:
            features = _features(candidate, state)
            kind = features.get("kind", fresh())
            # Any verb makes an event, so that kind says nothing unless it is asked for.
            kinds = KINDS[:-1] if isvar(kind) else [kind] if kind in KINDS else []
            passes = project(lambda k: lall(*[g for _, g in self._checks(features, k)]), kind)
            unbound, seen = _unbound(features), set()
            for name in kinds:
                for answer in lall(eq(kind, name), passes)(state):
                    if (values := resolved(unbound, answer)) not in seen:
                        seen.add(values)
                        yield answer
                    if not unbound:
                        return

        return goal

    def violationo(self, candidate: Term, check: Term) -> Goal:
        """`check` names a check that the candidate fails. Its source and kind must be bound.

        There is no such check exactly when the candidate is admissible.
        """
        return lambda state: amongo(check, self._failed(candidate, state))(state)

    def admits(self, candidate: Term) -> bool:
        """Whether `admissibleo` holds."""
        return bool(run(1, None, self.admissibleo(candidate)))

    def violations(self, candidate: Term) -> tuple[str, ...]:
        """The name of each check that the candidate fails, as `violationo` gives them."""
        return tuple(dict.fromkeys(self._failed(candidate, {})))

    def _failed(self, candidate: Term, state: State) -> list[str]:
        features = _features(candidate, state)
        if "kind" not in features or isvar(kind := features["kind"]):
            raise InstantiationError("violationo needs the candidate's :kind bound")
        if kind not in KINDS:
            return ["kind"]
        failed, states = [], [state]
        for name, passes in self._checks(features, kind):
            if survivors := [after for before in states for after in passes(before)]:
                states = survivors
            else:
                failed.append(name)
        return failed

    def _checks(self, features: Features, kind: str) -> Iterator[tuple[str, Goal]]:
        return checks(self._registry, open_claim(features, kind))


def _rows(program: Program | None, name: str, arity: int) -> tuple[tuple[Term, ...], ...]:
    row = tuple(fresh() for _ in range(arity))
    try:
        return () if program is None else tuple(run(0, row, program.goal(name)(*row)))
    except UnknownRelation:
        return ()


def _features(candidate: Term, state: State) -> Features:
    term = resolved(candidate, state)
    return features_of(term.to_term() if isinstance(term, CandidateOperation) else term)


def _unbound(term: Term) -> tuple[Term, ...]:
    if type(term) is str or type(term) is int:
        return ()
    return (term,) if isvar(term) else sum(map(_unbound, parts(term)), ())


@cache
def built_in_firewall() -> Firewall:
    """The firewall with no registrations but groundo's own."""
    return Firewall()


def verb_kindo(verb: Term, kind: Term) -> Goal:
    """`verb`, in any inflection, is registered for `kind`. Runs in every direction.

    >>> kind = fresh()
    >>> run(0, kind, verb_kindo("gave", kind))
    ('subtract', 'transfer')
    """
    return built_in_firewall().verb_kindo(verb, kind)


def anchoro(word: Term, kind: Term, meaning: Term) -> Goal:
    """`word` anchors a claim of this `kind`, with this sign or factor. Runs in every direction.

    >>> word = fresh()
    >>> run(0, word, anchoro(word, "compare_multiplicative", 2))
    ('twice', 'double')
    """
    return built_in_firewall().anchoro(word, kind, meaning)


def admissibleo(candidate: Term) -> Goal:
    """The candidate's verb is registered for its kind, and each slot grounds in its source.

    The source must be bound. Slots that are not are enumerated.

    >>> who = fresh()
    >>> claim = Features(source="Ines lent Omar 3 maps.", kind="transfer", target=who)
    >>> run(0, who, admissibleo(("candidate", claim)))
    ('Omar',)
    """
    return built_in_firewall().admissibleo(candidate)


def violationo(candidate: Term, check: Term) -> Goal:
    """`check` names a check that the candidate fails. Its source and kind must be bound.

    >>> check = fresh()
    >>> claim = Features(source="Ines lost 3 maps.", kind="add", verb="lost", value=4)
    >>> run(0, check, violationo(("candidate", claim), check))
    ('value', 'verb_kind')
    """
    return built_in_firewall().violationo(candidate, check)


def roundtrip_admissible(candidate: Term) -> bool:
    """Whether `admissibleo` holds of the candidate."""
    return built_in_firewall().admits(candidate)
