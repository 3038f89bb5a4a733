"""Which words are registered for which kinds of claim."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from groundo.relations.errors import RuleError, did_you_mean
from groundo.relations.firewall.inflections import verb_forms
from groundo.relations.sexp import read_file
from groundo.relations.terms import Term

VERBAL_KINDS = ("add", "subtract", "transfer", "multiply", "divide")
COMPARISONS = ("compare_additive", "compare_multiplicative")
OPERATION_KINDS = (*VERBAL_KINDS, "apply_rate", *COMPARISONS)
KINDS = (*OPERATION_KINDS, "state", "event")

#: The rows of a relation, given its name and its number of arguments.
Facts = Callable[[str, int], Iterable[tuple[Term, ...]]]

_HERE = Path(__file__).parent
_BUILT_IN = (_HERE.parent / "lexicon" / "verbs.rules", _HERE / "anchors.rules")


@dataclass(frozen=True)
class Registry:
    """Three tables, each keyed by an inflected word in lower case.

    `kinds` gives the kinds of claim that a verb or anchor may make, `anchors` each
    `(kind, meaning)` of an anchor, and `carriers` the values that a word carries.
    """

    kinds: dict[str, tuple[str, ...]]
    anchors: dict[str, tuple[tuple[str, Term], ...]]
    carriers: dict[str, tuple[Term, ...]]


def built_in_facts(name: str, arity: int) -> list[tuple[Term, ...]]:
    """The facts of the rule files that come with groundo."""
    return [form[1:] for form in _built_in_forms() if form[0] == name and len(form) == arity + 1]


@cache
def _built_in_forms() -> tuple[Term, ...]:
    return tuple(form.term for path in _BUILT_IN for form in read_file(path))


def make_registry(facts: Facts) -> Registry:
    """The tables that some registrations give."""
    anchors = [
        (word, (_kind(kind), meaning))
        for kind, meaning, words in facts("anchors", 3)
        for word in _words(words)
    ]
    carriers = [(word, value) for value, words in facts("carriers", 2) for word in _words(words)]
    for lemma, value in facts("verb-carries", 2):
        carriers += [(form, value) for word in _words((lemma,)) for form in verb_forms(word)]
    kinds = [(form, kind) for lemma, kind in _lemma_kinds(facts) for form in verb_forms(lemma)]
    kinds += [(word, kind) for word, (kind, _) in anchors]
    kinds.sort(key=lambda row: (KINDS.index(row[1]), row[0]))
    return Registry(_grouped(kinds), _grouped(anchors), _grouped(carriers))


def _lemma_kinds(facts: Facts) -> list[tuple[str, str]]:
    """A verb has the kinds of its classes, unless `verb-kinds` gives it others."""
    class_kinds = _grouped(facts("class-kind", 2))
    own = [(_words((lemma,))[0], _words(kinds)) for lemma, kinds in facts("verb-kinds", 2)]
    overridden = {lemma for lemma, _ in own}
    return [(lemma, _kind(kind)) for lemma, kinds in own for kind in kinds] + [
        (lemma, _kind(kind))
        for name, lemmas in facts("verbs", 2)
        for lemma in _words(lemmas)
        if lemma not in overridden
        for kind in class_kinds.get(name, ())
    ]


def _words(listed: Term) -> list[str]:
    if type(listed) is not tuple or not all(type(word) is str and word for word in listed):
        raise RuleError(f"a registration needs a list of words, not {listed!r}")
    return [word.casefold() for word in listed]


def _kind(kind: Term) -> str:
    if kind not in KINDS:
        raise RuleError(f"{kind!r} is not a kind of claim{did_you_mean(str(kind), KINDS)}")
    return str(kind)


def _grouped(rows: Iterable[tuple[Term, ...]]) -> dict[str, tuple[Term, ...]]:
    groups: dict[str, dict[Term, None]] = {}
    for key, value in rows:
        groups.setdefault(key, {})[value] = None
    return {key: tuple(values) for key, values in groups.items()}
