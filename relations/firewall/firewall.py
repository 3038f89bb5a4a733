"""The firewall's rules as kanren goals. The checks themselves are in the `.rules` files."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

from kanren import run

from groundo.relations.errors import InstantiationError
from groundo.relations.firewall.claim import (
    ROLES,
    claim_rows,
    features_of,
    is_well_formed,
    unbound_parts,
)
from groundo.relations.firewall.goals import Goal, amongo, isvar, project, resolved
from groundo.relations.firewall.operations import CandidateOperation
from groundo.relations.firewall.registry import COMPARISONS, KINDS, registrations
from groundo.relations.firewall.source import Source
from groundo.relations.foreign import function_relation
from groundo.relations.goals import fresh
from groundo.relations.lexicon.inflections import lemmas, singulars
from groundo.relations.program import Program
from groundo.relations.session import Session
from groundo.relations.terms import Features, Term

CHECKS = ("shape", *ROLES, "operand", "value", "verb_kind", "direction", "order")

_SPELLING = {
    "alphabetic": function_relation(str.isalpha, inputs=1),
    "joined": function_relation(lambda first, second: [(f"{first} {second}",)], inputs=2),
    "singular": function_relation(lambda word: [(noun,) for noun in singulars(word)], inputs=1),
    "tag": function_relation(lambda word: [(tag,) for tag, _ in lemmas(word)], inputs=1),
}


@cache
def _rules() -> Program:
    names = ("text", "roles", "slots", "admissible")
    files = [Path(__file__).with_name(f"{name}.rules") for name in names]
    return Program.from_files(files).with_functions(_SPELLING).cached()


class Firewall:
    """The admissibility relations, over the built-in registrations and those of a `Program`.

    A program registers words with `verbs`, `class-kind`, `verb-kinds`, `anchors`, `carriers` and
    `verb-carries`. They are read once, into `registry`. `rules` are the firewall's clauses; the
    kernel runs the same ones.
    """

    def __init__(self, program: Program | None = None, rules: Program | None = None) -> None:
        self.rules = rules or _rules()
        self.registry = registrations(program)
        self._words = self.rules.session(self.registry)

    def verb_kindo(self, verb: Term, kind: Term) -> Goal:
        """`verb`, in any inflection, is registered for `kind`. So is an anchor. Runs every way."""
        return self._wordo("verb-kind", verb, kind)

    def anchoro(self, word: Term, kind: Term, meaning: Term) -> Goal:
        """`word` anchors a comparison or rate of this `kind`. Runs every way.

        `meaning` is the sign of a difference, a factor, or "stated" where a numeral gives that.
        """
        return self._wordo("anchor", word, kind, meaning)

    def admissibleo(self, candidate: Term) -> Goal:
        """The candidate passes every check. Its source must be bound; other slots need not be."""

        def goal(term: Term) -> Goal:
            found = list(self._admissions(_features(term)))
            unbound = tuple(variable for variable, _ in found[0]) if found else ()
            return amongo(unbound, [tuple(value for _, value in pairs) for pairs in found])

        return project(goal, candidate)

    def violationo(self, candidate: Term, check: Term) -> Goal:
        """`check` names a check that the candidate fails. Its source and kind must be bound.

        There is no such check exactly when the candidate is admissible.
        """
        return project(lambda term: amongo(check, self.violations(term)), candidate)

    def admits(self, candidate: Term) -> bool:
        """Whether `admissibleo` holds."""
        return bool(run(1, None, self.admissibleo(candidate)))

    def violations(self, candidate: Term) -> tuple[str, ...]:
        """The name of each check that the candidate fails, as `violationo` gives them."""
        features = _features(candidate)
        if "kind" not in features or isvar(kind := features["kind"]):
            raise InstantiationError("violationo needs the candidate's :kind bound")
        if kind not in KINDS:
            return ("kind",)
        failed = {check for _, check in self._open(features)[1].rows("violation", kind, None)}
        failed |= set() if is_well_formed(features) else {"shape"}
        return tuple(check for check in CHECKS if check in failed)

    def _wordo(self, relation: str, word: Term, *rest: Term) -> Goal:
        def goal(word: Term) -> Goal:
            key = None if isvar(word) else " ".join(str(word).casefold().split())
            rows = self._words.fork().rows(relation, key, *[None] * len(rest))
            return amongo((word if key is None else key, *rest), rows)

        return project(goal, word)

    def _open(self, features: Features) -> tuple[Source, Session]:
        source, session = _reading(self._words, features["source"])
        return source, session.extended(claim_rows(features))

    def _admissions(self, features: Features) -> Iterator[list[tuple[Term, Term]]]:
        """For each way in which the candidate is admissible, the values of its variables."""
        source, session = self._open(features)
        asked = features.get("kind", fresh())
        # Any verb makes an event, so that kind says nothing unless it is asked for.
        kinds = KINDS[:-1] if isvar(asked) else [asked] if asked in KINDS else []
        free = [role for role in ("particle", "unit", "denominator") if role in features]
        for kind in kinds if is_well_formed(features) else ():
            other = "reference" if kind in COMPARISONS else "target"
            keys = ("kind", "verb", "numeral", "value", "direction", "actor", other)
            fillers = [[row[2] for row in session.rows("fills", kind, r, None)] for r in free]
            for row, runs in product(
                session.rows("admissible", kind, *[None] * 6), product(*fillers)
            ):
                found = dict(zip((*keys, *free), (*row, *runs), strict=True))
                found["operand"] = session.rows("operand", kind, None)[0][1]
                yield [
                    pair
                    for key in features
                    if key in found
                    for pair in (
                        unbound_parts(features[key], source, found[key])
                        if key in ROLES
                        else [(features[key], found[key])] * isvar(features[key])
                    )
                ]


@lru_cache(maxsize=64)
def _reading(words: Session, text: str) -> tuple[Source, Session]:
    """A text, indexed. The claims of one problem share it."""
    source = Source(text)
    return source, words.extended(source.facts)


def _features(candidate: Term) -> Features:
    is_value = isinstance(candidate, CandidateOperation)
    return features_of(candidate.to_term() if is_value else resolved(candidate, {}))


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
