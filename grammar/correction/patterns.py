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

Sign = tuple[str, str]
"""What a node may have beside it: a `phrase` of a name, a `word`, a `tag`, or an `edge`."""

ANYTHING: Sign = ("phrase", "word")


@dataclass(frozen=True)
class Pattern:
    """A pattern, taken apart for matching. `name` is a category or a literal word."""

    kind: str
    name: str = ""
    parts: tuple[Pattern, ...] = ()
    variable: Var | None = None
    features: tuple[tuple[str, Term], ...] = ()

    @property
    def category(self) -> str:
        """The category of the item that it takes from a chart."""
        if self.kind in ("word", "literal"):
            return "anything" if self.name == "anything" and self.variable else "token"
        return self.name if self.kind == "phrase" else self.kind

    def term(self, path: str = "part") -> Term:
        """The pattern as `rewriting.rules` reads it. A part's `path` names its spare variable."""
        parts = [part.term(f"{path}.{place}") for place, part in enumerate(self.parts)]
        if self.kind in ("seq", "or"):
            return self.kind, *parts
        if self.kind in ("start", "end"):
            return "edge", self.kind
        tests = tuple((key, _test(test)) for key, test in self.features)
        if self.kind == "literal":
            tests = (("head", ("among", (self.name,))),)
        content = self.variable or Var(path)
        return "item", self.category, content, tests, ("seq", *parts)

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

    @cached_property
    def unbounded(self) -> bool:
        """Whether it has `(words)`, and so may match in as many ways as the sentence has words."""
        return self.kind == "words" or any(part.unbounded for part in self.parts)

    @cached_property
    def needs(self) -> tuple[frozenset[str], ...]:
        """Sets of words or lemmas. A sentence that matches has one of each."""
        if self.kind == "or":
            firsts = [part.needs[0] for part in self.parts if part.needs]
            return (frozenset().union(*firsts),) if len(firsts) == len(self.parts) else ()
        inner = tuple(choices for part in self.parts for choices in part.needs)
        return inner if self.listed is None else (self.listed, *inner)

    @cached_property
    def openers(self) -> tuple[Sign, ...] | None:
        """The signs of which one is where a match starts, or None if it may start anywhere."""
        signs, empty = self._signs(1)
        return None if empty else tuple(signs)

    @cached_property
    def closers(self) -> tuple[Sign, ...] | None:
        """The same, for where a match ends."""
        signs, empty = self._signs(-1)
        return None if empty else tuple(signs)

    def _signs(self, step: int) -> tuple[set[Sign], bool]:
        """The signs of the first or the last thing matched, and whether there may be none."""
        if self.kind in ("seq", "or"):
            signs, empty = set[Sign](), self.kind == "seq"
            for part in self.parts[::step]:
                more, may_be_empty = part._signs(step)
                signs |= more
                if self.kind == "seq" and not may_be_empty:
                    return signs, False
                empty |= may_be_empty
            return signs, empty
        if self.kind in ("start", "end"):
            return {("edge", self.kind)}, False
        if self.kind == "phrase" and self.name != "word":
            return {("phrase", self.name)}, False
        if self.listed is not None and self.kind != "words":
            return {("word", word) for word in self.listed}, False
        tags = dict(self.features).get("tag") if self.kind == "phrase" else None
        if isinstance(tags, tuple) and tags[:1] != ("not",):
            return {("tag", tag) for tag in tags}, False
        return {ANYTHING}, False


def _test(test: Term) -> Term:
    if isinstance(test, Var):
        return "is", test
    return ("none", test[1:]) if test[:1] == ("not",) else ("among", test)


def parse_pattern(term: Term, *, root: bool = False, child: bool = False) -> Pattern:
    """A term as a pattern.

    At the `root`, a category with several parts is what the error production builds. It need not
    be in the chart, since the error may be just what keeps it out.
    """
    if isinstance(term, Var):
        return Pattern("constituent" if child else "word", "anything", variable=term)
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
