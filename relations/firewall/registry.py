"""The words that are registered with a firewall, as rows for its rules."""

from functools import cache
from pathlib import Path

from groundo.relations.cache import sources
from groundo.relations.errors import RuleError, did_you_mean
from groundo.relations.firewall.source import Rows
from groundo.relations.lexicon import inflections, lexicon_program
from groundo.relations.lexicon.word_tables import packed_table
from groundo.relations.program import Program
from groundo.relations.session import Session
from groundo.relations.terms import Term

COMPARISONS = ("compare_additive", "compare_multiplicative")
OPERATION_KINDS = ("add", "subtract", "transfer", "multiply", "divide", "apply_rate", *COMPARISONS)
KINDS = (*OPERATION_KINDS, "state", "event")

ANCHORS = Path(__file__).with_name("anchors.rules")

#: The relations that a program adds to, with their arities. Each has a word or a class first.
_REGISTERED = {
    "verb-class": 2, "class-kind": 2, "verb-kinds": 2, "verb-carries": 2,
    "anchor": 3, "carrier": 2, "adjuster": 2, "small-word": 2, "unit-name": 2,
}  # fmt: skip
_WORD_LISTS = {"verbs": 2, "verb-kinds": 2, "anchors": 3, "carriers": 2, "adjusters": 2}


@cache
def _built_in() -> Program:
    code = sources(Path(__file__), Path(inflections.__file__))
    return lexicon_program().extend(Program.from_files(ANCHORS)).cached(code, packed_table("infl"))


def registrations(more: Program | None) -> Rows:
    """The rows of the registry that `roles.rules` declares, with those of a user's program."""
    program = _built_in().extend(more) if more else _built_in()
    return program.database.shelf.fetch("registrations", lambda: _registered(program.session()))


def _registered(session: Session) -> Rows:
    for name, arity in _WORD_LISTS.items():
        for *_, words in session.rows(name, *[None] * arity):
            if type(words) is not tuple or not all(type(word) is str and word for word in words):
                raise RuleError(f"a registration needs a list of words, not {words!r}")
    rows = {
        name: [(str(word).casefold(), *rest) for word, *rest in session.rows(name, *[None] * arity)]
        for name, arity in _REGISTERED.items()
    }
    kinds: list[Term] = [row[1] for row in rows["class-kind"] + rows["anchor"]]
    for kind in kinds + [kind for _, listed in rows["verb-kinds"] for kind in listed]:
        if kind not in KINDS:
            raise RuleError(f"{kind!r} is not a kind of claim{did_you_mean(str(kind), KINDS)}")
    verbs = [row[0] for name in ("verb-class", "verb-kinds", "verb-carries") for row in rows[name]]
    phrasal = [(*verb.split(" ", 1), verb) for verb in verbs if " " in verb]
    irregular = {verb: (verb, *forms) for verb, forms in session.rows("verb-forms", None, None)}
    return rows | {
        "phrasal": phrasal,
        "inflection": [
            (form, verb)
            for verb in dict.fromkeys([*verbs, *(head for head, *_ in phrasal)])
            for form in irregular.get(verb) or inflections.verb_forms(verb)
        ],
    }
