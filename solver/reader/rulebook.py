"""The reader's rule files, loaded with the lexicon."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from groundo.relations import Program, function_relation
from groundo.relations.firewall.registry import ANCHORS
from groundo.relations.lexicon import lexicon_program
from groundo.relations.lexicon.inflections import lemmas
from groundo.solver.kernel import Kernel
from groundo.solver.kernels import kernel_for
from groundo.solver.reader.schema import arities, as_dynamic, departures

RULES = Path(__file__).with_name("rules")


def _gerund_of(form: str) -> list[tuple[str]]:
    return [(lemma,) for tag, lemma in lemmas(form) if tag == "VBG"][:1]


_FUNCTIONS = {
    "joined": function_relation(lambda first, second: [(f"{first} {second}",)], inputs=2),
    "gerund-of": function_relation(_gerund_of, inputs=1),
    "digits": function_relation(str.isdigit, inputs=1),
    "letter": function_relation(lambda word: len(word) == 1 and word.isalpha(), inputs=1),
}


@dataclass(frozen=True)
class Rulebook:
    """`meaning` reads one analysis of a sentence, and `links` the predications of a whole text."""

    meaning: Program
    links: Program
    kernel: Kernel


@cache
def rulebook() -> Rulebook:
    """The reader's rules. A construction that departs from the schema is an error."""
    declared = arities(Program.from_files(RULES / "schema.rules"))
    constructions = _folder("meaning")
    for error in departures(constructions, declared):
        raise error
    links = _folder("links").extend(_folder("frames")).extend(as_dynamic(declared))
    return Rulebook(_whole(constructions), _whole(links), kernel_for())


def _whole(rules: Program) -> Program:
    words = lexicon_program().extend(Program.from_files(ANCHORS))
    return rules.extend(words).with_functions(_FUNCTIONS).cached()


def _folder(name: str) -> Program:
    return Program.from_files(sorted((RULES / name).glob("*.rules")))
