"""Which of a session's facts each predicate may read, and so which answers outlast more facts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from groundo.relations.clauses import Key
from groundo.relations.engine.analysis.predicates import Predicates
from groundo.relations.engine.analysis.survey import Survey
from groundo.relations.engine.facts import ATOMIC, FactTable, Positions
from groundo.relations.terms import Term


class Reads(NamedTuple):
    """Each way in which the clauses call a dynamic predicate has a bit. The lowest is any fact.

    `calls` gives it by the predicate, the positions at which the call has atoms, and those atoms.
    `reached` has the bits of all that a predicate calls, however indirectly.
    """

    calls: dict[tuple[Key, Positions], dict[Term, int]]
    reached: dict[Key, int]

    def touched(self, facts: Mapping[Key, FactTable]) -> int:
        """The bits of the calls that some of these facts may answer."""
        bits = int(any(table.rows for table in facts.values()))
        for (key, positions), calls in self.calls.items():
            if (table := facts[key]).rows:
                for atoms in table.values(positions):
                    bits |= calls.get(atoms, 0)
        return bits


def survey_reads(predicates: Predicates, survey: Survey) -> Reads:
    """What each predicate of a program may read."""
    reads = Reads({}, dict.fromkeys(survey.varying, 0))
    callers: dict[Key, list[Key]] = defaultdict(list)
    count = 1
    for caller in filter(survey.varying.__contains__, predicates.clauses):
        for goal in predicates.goals(caller):
            if goal.op != "call":
                continue
            callers[goal.key].append(caller)
            if goal.key in predicates.dynamic:
                args = goal.args[: goal.key[1]]
                positions = tuple(i for i, arg in enumerate(args) if type(arg) in ATOMIC)
                atoms = tuple(args[i] for i in positions)
                calls = reads.calls.setdefault((goal.key, positions), {})
                bit = calls.setdefault(atoms[0] if len(atoms) == 1 else atoms, 1 << count)
                count += bit >> count
                reads.reached[caller] |= bit
    waiting = sorted(survey.varying)
    while waiting:
        bits = reads.reached[callee := waiting.pop()]
        for caller in callers[callee]:
            if bits & ~reads.reached[caller]:
                reads.reached[caller] |= bits
                waiting.append(caller)
    reads.reached.update(dict.fromkeys(predicates.dynamic, 1))
    return reads
