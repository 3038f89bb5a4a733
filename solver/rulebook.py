"""The solver's rule files, loaded with the lexicon and the user's own rules."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TypeAlias

from groundo.relations import Firewall, Program, built_in_firewall, function_relation
from groundo.relations.clauses import Clause, Key, key_of
from groundo.relations.lexicon import lexicon_program
from groundo.relations.lexicon.inflections import paradigm
from groundo.relations.terms import Term, order_key
from groundo.solver.phrases import EXPANDER, phrase_program

RuleSource: TypeAlias = str | os.PathLike[str] | Program
"""A rule file, or rules that are already loaded."""

RULES = Path(__file__).with_name("rules")

_FUNCTIONS = {
    "joined": function_relation(lambda first, second: [(f"{first} {second}",)], inputs=2),
    "prefixed": function_relation(lambda prefix, word: [(f"{prefix}{word}",)], inputs=2),
    "hyphenated": function_relation(lambda word: "-" in word, inputs=1),
    "english-verb": function_relation(lambda lemma: "VBD" in paradigm(lemma), inputs=1),
    "precedes": function_relation(lambda a, b: order_key(a) < order_key(b), inputs=2),
}


@dataclass(frozen=True)
class Rulebook:
    """`sentence` reads one analysis; `story` holds the discourse rules and the laws.

    `formulas` reads a whole text that states the terms of a formula. `ledger` is the discourse
    rules with a second set of laws; there is none if a user's rules add to the first set.
    It is `extended` if a user's rules are among them.
    """

    sentence: Program
    story: Program
    firewall: Firewall
    formulas: Program
    extended: bool = False
    ledger: Program | None = None


def rulebook(sources: RuleSource | Iterable[RuleSource] = ()) -> Rulebook:
    """The built-in rules, and after them those of `sources`."""
    sources = [sources] if isinstance(sources, str | os.PathLike | Program) else list(sources)
    programs = [s if isinstance(s, Program) else Program.from_files(s) for s in sources]
    if not programs:
        return _built_in()
    more = Program()
    for program in programs:
        more = more.extend(program)
    # Rules that are already loaded may bring Python with them, of which the cache knows nothing.
    cached = not any(isinstance(source, Program) for source in sources)
    assembled = _assemble(lexicon_program(more), Firewall(more), cached)
    # The ledger must not bypass laws and guards that a user has added to the strict ones.
    ledger = None if _defined(more) & _defined(_folder("ledger")) else assembled.ledger
    return replace(assembled, extended=True, ledger=ledger)


def _defined(program: Program) -> set[Key]:
    clauses = (statement for statement in program.statements if isinstance(statement, Clause))
    return {key_of(clause.head) for clause in clauses if clause.head[0] != "example"}


@cache
def _built_in() -> Rulebook:
    return _assemble(lexicon_program(), built_in_firewall(), True)


def _assemble(lexicon: Program, firewall: Firewall, cached: bool) -> Rulebook:
    def program(rules: Program) -> Program:
        whole = rules.extend(lexicon).with_functions(_FUNCTIONS)
        return whole.cached(EXPANDER) if cached else whole

    shared = _folder("discourse").extend(_folder("common")).extend(_folder("cautions"))
    return Rulebook(
        program(_folder("reading")),
        program(shared.extend(_folder("laws"))),
        firewall,
        program(_folder("formulas")),
        ledger=program(shared.extend(_folder("ledger"))),
    )


@cache
def _folder(name: str) -> Program:
    return phrase_program(sorted((RULES / name).glob("*.rules")))


Fact: TypeAlias = tuple[Term, str, Term]
"""A row of `(the ID ATTRIBUTE VALUE)`."""
