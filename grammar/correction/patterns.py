"""The language of patterns.

    "a"                       that word, in any case
    ?x                        one word; or, inside a category, any one child
    (np ?x :number plural)    a phrase or word of a category; a lone variable takes all its words
    (np (dt "a") (n ?x))      the same, made of these parts
    (word ?x :tag VBZ)        a word of any category
    (words ?x)                one word or more
    (seq P...) (or P...) (optional P...) (start) (end)

A feature's test is a value, a list of values, `(not VALUE...)`, or a variable. Besides those of
the grammar there are `:head`, `:lemma`, `:tag` and `:text` (as it is written) for the head word,
and `:first` and `:last` for the words at the ends.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from groundo.grammar.lexicon import fold
from groundo.relations.terms import Term, Var, split

FORMS = ("seq", "or", "optional", "start", "end", "word", "words")
WORD_FEATURES = ("head", "lemma", "tag", "text", "first", "last")


@dataclass(frozen=True)
class Pattern:
    """A pattern, taken apart for matching. `name` is a category or a literal word."""

    kind: str
    name: str = ""
    parts: tuple[Pattern, ...] = ()
    variable: Var | None = None
    features: tuple[tuple[str, Term], ...] = ()

    @cached_property
    def listed(self) -> frozenset[str] | None:
        """The words or lemmas of which the head must be one, if the pattern lists them."""
        if self.kind == "literal":
            return frozenset([self.name])
        for key, test in self.features:
            if (
                key in ("head", "text", "lemma")
                and isinstance(test, tuple)
                and test[:1] != ("not",)
            ):
                return frozenset(word for value in test for word in fold(str(value)).split()[:1])
        return None

    def admits(self, word: str) -> bool:
        """Whether a pattern for a single arc may match this word."""
        return self.listed is None or word in self.listed

    @cached_property
    def needs(self) -> tuple[frozenset[str], ...]:
        """Sets of words or lemmas. A sentence that matches has one of each."""
        if self.kind == "or":
            firsts = [part.needs[0] for part in self.parts if part.needs]
            return (frozenset().union(*firsts),) if len(firsts) == len(self.parts) else ()
        inner = tuple(choices for part in self.parts for choices in part.needs)
        return inner if self.listed is None else (self.listed, *inner)

    @cached_property
    def openers(self) -> tuple[tuple[str, str], ...] | None:
        """The kinds and names of what a match must begin with, or None if it may be anything."""
        if self.kind == "phrase":
            return (("phrase", self.name),)
        if self.kind in ("start", "end"):
            return (("edge", self.kind),)
        if self.kind in ("literal", "word") and self.listed is not None:
            return tuple(("literal", word) for word in sorted(self.listed))
        firsts = [part.openers for part in self.parts[: 1 if self.kind == "seq" else None]]
        if not firsts or None in firsts:
            return None
        return tuple(opener for group in firsts for opener in group or ())

    @cached_property
    def breadth(self) -> int:
        """How many places it may match from: 0 for edges, 1 for listed words, and so on."""
        breadths = {"edge": 0, "literal": 1, "phrase": 2}
        openers = self.openers or [("phrase", "word")]
        return max(breadths[kind] + (name == "word") for kind, name in openers)


def parse_pattern(term: Term, *, root: bool = False, child: bool = False) -> Pattern:
    """A term as a pattern.

    At the `root`, a category with several parts is what the error production builds. It need not
    be in the chart, since the error may be just what keeps it out.
    """
    if isinstance(term, Var):
        return Pattern("constituent" if child else "word", variable=term)
    if not isinstance(term, tuple):
        return Pattern("literal", fold(str(term)))
    (name, *items), given = split(term)
    if name in ("seq", "or"):
        return Pattern(name, parts=tuple(map(parse_pattern, items)))
    if name == "optional":
        return Pattern("or", parts=(parse_pattern(("seq", *items)), Pattern("seq")))
    if name in ("start", "end"):
        return Pattern(name)
    features = tuple(
        (key, test if isinstance(test, Var | tuple) else (test,))
        for key, test in sorted(given.items(), key=lambda pair: pair[0] in WORD_FEATURES)
    )
    lone = items[0] if len(items) == 1 and isinstance(items[0], Var) else None
    if name == "words" or (
        name == "word" and {"head", "text"}.issuperset(given) and (lone or not items)
    ):
        return Pattern(name, variable=lone, features=features)
    parts = () if lone else tuple(parse_pattern(item, child=True) for item in items)
    if root and len(parts) > 1 and not features:
        return Pattern("seq", parts=parts)
    return Pattern("phrase", name, parts, lone, features)
