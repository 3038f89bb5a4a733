"""The declared predications, and the check that every construction keeps to them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from groundo.relations import Program
from groundo.relations.clauses import Clause
from groundo.relations.errors import RuleError, did_you_mean


def arities(schema: Program) -> dict[str, int]:
    """The name of each predication, and how many arguments it has."""
    return {form.term[1][0]: len(form.term[1]) - 1 for form in schema.facts("predication")}


def as_dynamic(declared: Mapping[str, int]) -> Program:
    """The predications as relations that each session supplies."""
    return Program("".join(f"(dynamic {name} {arity})" for name, arity in declared.items()))


def departures(constructions: Program, declared: Mapping[str, int]) -> Iterator[RuleError]:
    """An error for each construction that says what the schema does not declare."""
    for clause in constructions.statements:
        if isinstance(clause, Clause) and clause.head[0] == "means" and len(clause.head) == 3:
            said = clause.head[1]
            if type(said) is tuple and declared.get(said[0]) != len(said) - 1:
                hint = did_you_mean(str(said[0]), declared)
                message = f"no predication {said[0]} has {len(said) - 1} arguments{hint}"
                yield RuleError(message, clause.form.place)
