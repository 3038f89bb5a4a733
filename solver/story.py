"""One reading of a whole problem, as facts that the discourse rules fill in stage by stage."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from groundo.grammar import Word
from groundo.relations import Program, Session
from groundo.relations.terms import Term
from groundo.solver.rulebook import Fact
from groundo.solver.sentences import SentenceReading, Span

STAGES = ("kinds", "context", "standards")
RATE_ROUNDS = 8
"""How long a chain of rates may be."""


@dataclass(frozen=True)
class Story:
    """The facts `(the ID ATTRIBUTE VALUE)` of one reading, and the rules that reason from them."""

    text: str
    sentences: tuple[SentenceReading, ...]
    facts: tuple[Fact, ...]
    rules: Program
    steps: int
    before: Story | None = field(default=None, init=False, repr=False, compare=False)
    """The story that this one adds facts to, whose work need not all be done again."""

    @classmethod
    def told(
        cls, text: str, sentences: tuple[SentenceReading, ...], rules: Program, steps: int
    ) -> Story:
        """What the sentences say, before any is read in the light of another."""
        return cls(text, sentences, tuple(f for s in sentences for f in s.facts), rules, steps)

    @cached_property
    def session(self) -> Session:
        """The rules, over these facts."""
        if self.before is not None and "session" in vars(self.before):
            return self.before.session.extended({"the": self.facts[len(self.before.facts) :]})
        return self.rules.session({"the": self.facts}, self.steps)

    @cached_property
    def words(self) -> Mapping[int, Word]:
        """Each word, by its offset."""
        if self.before is not None:
            return self.before.words
        return {at: word for sentence in self.sentences for at, word in sentence.words.items()}

    @cached_property
    def names(self) -> Mapping[str, str]:
        """Each name as the text has it, by its lower case."""
        return {word.text.lower(): word.text for word in self.words.values() if word.tag == "NNP"}

    def the(self, owner: Term, attribute: str) -> Term:
        """The first value of an attribute, or None."""
        return next(iter(self.all(owner, attribute)), None)

    def all(self, owner: Term, attribute: str) -> list[Term]:
        """Every value of an attribute."""
        return self._index.get((owner, attribute), [])

    def knowing(self, facts: Iterable[tuple[Term, ...]]) -> Story:
        """This story with more facts; itself, if none of them is new."""
        new = [(a, b, c) for a, b, c in facts if c not in self._index.get((a, b), ())]
        if not new:
            return self
        story = Story(self.text, self.sentences, (*self.facts, *new), self.rules, self.steps)
        object.__setattr__(story, "before", self)
        return story

    def sentence_of(self, owner: Term) -> Span:
        """The sentence that an amount stands in."""
        at = head_of(owner)
        return next(s.span for s in self.sentences if s.span[0] <= at < s.span[1])

    def antecedents(self) -> dict[int, list[Term]]:
        """For each chain of pronouns that matters, by its first, whom it may mean."""
        chains = sorted({first for first, _ in self.session.rows("open-pronoun", None, None)})
        return {p: [ref for _, ref in self.session.rows("antecedent", p, None)] for p in chains}

    def resolutions(self) -> Iterator[Story]:
        """One story for each choice of antecedents, and of whatever else the rules leave open."""
        choices: dict[Term, list[Fact]] = {
            pronoun: [(pronoun, "antecedent", ref) for ref in refs]
            for pronoun, refs in self.antecedents().items()
        }
        for owner, name, value in self.session.rows("alternative", None, None, None):
            choices.setdefault((owner, name), []).append((owner, name, value))
        return (self.knowing(chosen) for chosen in product(*choices.values()))

    def under(self, rules: Program, facts: Sequence[Fact] = ()) -> Story:
        """The same reading for other rules to reason from, with some facts of their own."""
        return Story(self.text, self.sentences, (*self.facts, *facts), rules, self.steps)

    def elaborated(self) -> Story:
        """The story with its ellipses filled in and its rates applied."""
        return self.filled().rated()

    def filled(self) -> Story:
        """The story with its ellipses filled in, which is the same under either set of laws."""
        story = self
        for stage in STAGES:
            story = story._after(stage)
        return story

    def rated(self) -> Story:
        """The story with its rates applied."""
        story = self
        for _ in range(RATE_ROUNDS):
            story, before = story._after("rates"), story
            if story is before:
                break
        return story

    def _after(self, stage: str) -> Story:
        return self.knowing(row[1:] for row in self.session.rows("adds", stage, None, None, None))

    @cached_property
    def _index(self) -> dict[tuple[Term, str], list[Term]]:
        index = dict(self.before._index) if self.before else {}
        for owner, attribute, value in self.facts[len(self.before.facts) if self.before else 0 :]:
            key = owner, attribute
            index[key] = [*index[key], value] if key in index else [value]
        return index


def head_of(owner: Term) -> int:
    """The word that an amount is named for, or that the amount it derives from is."""
    return owner if isinstance(owner, int) else head_of(owner[1])
