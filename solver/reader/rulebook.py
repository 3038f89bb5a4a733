"""The reader's rule files, loaded with the lexicon and with a user's own rules."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from groundo.grammar.extensions import Rules, extensions
from groundo.grammar.grammar import Grammar, english_with
from groundo.relations import Program, function_relation
from groundo.relations.cache import RELATIONS, shelf, sources
from groundo.relations.errors import UnknownRelation
from groundo.relations.firewall.registry import ANCHORS
from groundo.relations.lexicon import LEXICON_FUNCTIONS, lexicon_program
from groundo.relations.lexicon.inflections import lemmas, singulars
from groundo.relations.sexp import show
from groundo.relations.terms import Term
from groundo.solver.kernel import Kernel
from groundo.solver.kernels import kernel_for
from groundo.solver.reader.schema import arities, as_dynamic, departures

RULES = Path(__file__).with_name("rules")


def _gerund_of(form: str) -> list[tuple[str]]:
    return [(lemma,) for tag, lemma in lemmas(form) if tag == "VBG"][:1]


def _is_verb(lemma: str) -> bool:
    return any(tag.startswith("VB") for tag, _ in lemmas(lemma.partition(" ")[0]))


def _singular_of(word: Term) -> list[tuple[Term]]:
    return [(min(singulars(word), key=len, default=word) if type(word) is str else word,)]


_FUNCTIONS = {
    "singular-of": function_relation(_singular_of, inputs=1),
    "letters": function_relation(lambda word: [(tuple(word),)], inputs=1),
    "joined": function_relation(lambda first, second: [(f"{first} {second}",)], inputs=2),
    "gerund-of": function_relation(_gerund_of, inputs=1),
    "english-verb": function_relation(_is_verb, inputs=1),
    "digits": function_relation(str.isdigit, inputs=1),
    "letter": function_relation(lambda word: len(word) == 1 and word.isalpha(), inputs=1),
}


@dataclass(frozen=True)
class Rulebook:
    """`meaning` reads one analysis of a sentence, and `links` the predications of a whole text.

    `grammar` is None where it is the built-in one.
    """

    meaning: Program
    links: Program
    kernel: Kernel
    grammar: Grammar | None = None


def rulebook(rules: Rules = (), *, strict: bool = True) -> Rulebook:
    """The built-in rules with those of a user. If `strict`, a form with no use is an error."""
    more = extensions(rules, strict=strict)
    own = (*more.words.statements, *more.constructions.statements, *more.frames.statements)
    if not (own or more.productions):
        return _built_in()
    _check(more.constructions)
    # The cache knows a form by its text, and these are not as they were written.
    lexicon, salt = lexicon_program(more.words), show(tuple(it.form.term for it in own))
    return Rulebook(
        _extended(_meaning(), more.constructions, lexicon, salt),
        _extended(_links(), more.frames, lexicon, salt),
        kernel_for(more),
        english_with(more.productions) if more.productions else None,
    )


def _extended(rules: Program, own: Program, lexicon: Program, salt: str) -> Program:
    whole = _whole(rules.extend(own), lexicon, salt)
    for fault in whole.check(own.statements):
        if isinstance(fault, UnknownRelation):
            raise fault
    return whole


@cache
def _built_in() -> Rulebook:
    return Rulebook(
        _whole(_meaning(), lexicon_program()), _whole(_links(), lexicon_program()), kernel_for()
    )


def _whole(rules: Program, lexicon: Program, salt: str = "") -> Program:
    whole = rules.extend(lexicon).extend(Program.from_files(ANCHORS)).with_functions(_FUNCTIONS)
    # Python relations that a user brings are unknown to the cache.
    return whole.cached(salt) if lexicon.functions.keys() == LEXICON_FUNCTIONS.keys() else whole


@cache
def schema() -> Program:
    """The declared predications, as facts."""
    return Program.from_files(RULES / "schema.rules")


def _declared() -> dict[str, int]:
    return arities(schema())


@cache
def _meaning() -> Program:
    constructions = _folder("meaning")
    files = [*RULES.glob("meaning/*.rules"), RULES / "schema.rules", RULES.with_name("schema.py")]
    shelf(RELATIONS, sources(*files)).fetch("checked", lambda: _check(constructions))  # Only once.
    return constructions


def _check(constructions: Program) -> None:
    for error in departures(constructions, _declared()):
        raise error


@cache
def _links() -> Program:
    rules = _folder("links").extend(_folder("frames"))
    return rules.extend(as_dynamic(_declared()))


def _folder(name: str) -> Program:
    return Program.from_files(sorted((RULES / name).glob("*.rules")))
