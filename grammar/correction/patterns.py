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

from typing import Final

from groundo.relations.lexicon.vocabulary import fold
from groundo.relations.terms import Term, Var, split

FORMS = ("seq", "or", "optional", "start", "end", "word", "words")
WORD_FEATURES: Final = ("head", "lemma", "tag", "text", "first", "last")

Signs = frozenset[str]
"""What a node may have beside it: the name of a category, a word, a lemma, a tag or `@edge`.

Signs only rule nodes out, so it does no harm that a word may be spelt like a category.
"""

ANYTHING: Final = "word"
"""The sign of every word."""


class Test:
    """A test of a feature: its value binds a `variable`, or is one of some `values` or not."""

    def __init__(self, key: str, test: Term) -> None:
        self.key = key
        self.of_word = key in WORD_FEATURES
        self.variable = test if isinstance(test, Var) else None
        self.negated = isinstance(test, tuple) and test[:1] == ("not",)
        self.written: tuple[Term, ...] = () if self.variable else test[self.negated :]
        self.values = frozenset(self.written)

    @property
    def lists(self) -> bool:
        """Whether the value must be one of its `values`."""
        return self.variable is None and not self.negated

    def term(self) -> Term:
        """The test as `rewriting.rules` reads it."""
        if self.variable:
            return "is", self.variable
        return "none" if self.negated else "among", self.written


class Pattern:
    """A pattern, taken apart for matching. `name` is a category or a literal word.

    `listed` are the words or lemmas of which the head must be one, if the pattern lists them.
    `needs` are sets of such, and a sentence that matches has one of each. One of the `openers` is
    where a match starts, unless they are None, and one of the `closers` is where it ends. It is
    `unbounded` if it has `(words)`, and so may match in as many ways as the sentence has words.
    """

    def __init__(
        self,
        kind: str,
        name: str = "",
        parts: tuple[Pattern, ...] = (),
        variable: Var | None = None,
        tests: tuple[Test, ...] = (),
    ) -> None:
        self.kind = kind
        self.name = name
        self.parts = parts
        self.variable = variable
        self.tests = tests
        self.listed = frozenset([name]) if kind == "literal" else _listed(tests)
        self.unbounded: bool = kind == "words" or any(part.unbounded for part in parts)
        self.needs: tuple[frozenset[str], ...] = self._needs()
        self.openers = self._ends(1)
        self.closers = self._ends(-1)

    @property
    def keys(self) -> list[str]:
        """The features that it tests."""
        return [test.key for test in self.tests]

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
        tests = tuple((test.key, test.term()) for test in self.tests)
        if self.kind == "literal":
            tests = (("head", ("among", (self.name,))),)
        content = self.variable or Var(path)
        return "item", self.category, content, tests, ("seq", *parts)

    def _needs(self) -> tuple[frozenset[str], ...]:
        if self.kind == "or":
            firsts = [part.needs[0] for part in self.parts if part.needs]
            return (frozenset().union(*firsts),) if len(firsts) == len(self.parts) else ()
        inner = tuple(choices for part in self.parts for choices in part.needs)
        return inner if self.listed is None else (self.listed, *inner)

    def _ends(self, step: int) -> Signs | None:
        signs, empty = self._signs(step)
        return None if empty else frozenset(signs)

    def _signs(self, step: int) -> tuple[set[str], bool]:
        """The signs of the first or the last thing matched, and whether there may be none."""
        if self.kind in ("seq", "or"):
            signs, empty = set[str](), self.kind == "seq"
            for part in self.parts[::step]:
                more, may_be_empty = part._signs(step)
                signs |= more
                if self.kind == "seq" and not may_be_empty:
                    return signs, False
                empty |= may_be_empty
            return signs, empty
        if self.kind in ("start", "end"):
            return {f"@{self.kind}"}, False
        if self.kind == "phrase" and self.name != "word":
            return {self.name}, False
        if self.listed is not None and self.kind != "words":
            return set(self.listed), False
        for test in self.tests if self.kind == "phrase" else ():
            if test.key == "tag" and test.lists:
                return set(map(str, test.values)), False
        return {ANYTHING}, False


def _listed(tests: tuple[Test, ...]) -> frozenset[str] | None:
    for test in tests:
        if test.key in ("head", "text", "lemma") and test.lists:
            return frozenset(word for value in test.values for word in fold(str(value)).split()[:1])
    return None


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
    tests = tuple(
        Test(key, test if isinstance(test, Var | tuple) else (test,))
        for key, test in sorted(given.items(), key=lambda pair: pair[0] in WORD_FEATURES)
    )
    lone = items[0] if len(items) == 1 and isinstance(items[0], Var) else None
    if name == "words" or (
        name == "word" and {"head", "text"}.issuperset(given) and (lone or not items)
    ):
        return Pattern(name, variable=lone, tests=tests)
    parts = () if lone else tuple(parse_pattern(item, child=True) for item in items)
    if root and len(parts) > 1 and not tests:
        return Pattern("seq", parts=parts)
    return Pattern("phrase", name, parts, lone, tests)
