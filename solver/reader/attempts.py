"""How far each reading of a question comes: to laws, to a value, to a story, past the kernel."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction

from groundo.arithmetic.lexeme import Span
from groundo.relations import Session
from groundo.relations.terms import Term
from groundo.solver.kernel import Judgement
from groundo.solver.kernel.passage import overlap
from groundo.solver.limits import Limits, OverLimit
from groundo.solver.page import Page
from groundo.solver.reader.derivation import Derivation, derive
from groundo.solver.reader.links import Reading, readings
from groundo.solver.reader.meaning import Meaning, Row
from groundo.solver.reader.questions import Question, Sentence
from groundo.solver.reader.rulebook import Rulebook
from groundo.solver.reader.telling import tell

_OTHER_MEANINGS = 4


class Obstacle(Enum):
    """What stops a reading, in the order in which it is met."""

    NO_QUESTION = "its cheapest analyses ask nothing"
    CONFLICT = "its laws cannot all hold"
    OPEN = "its laws do not give the answer"
    UNREAD = "a word that could bear on the answer is not read"
    STRAY = "a quantity is neither used nor set aside"
    BROKEN = "things that cannot be divided come to a fraction"
    DOUBTFUL = "it takes too much for granted"
    REJECTED = "the kernel rejects its story"


@dataclass
class Attempt:
    """One reading. It gives an answer if it meets no `obstacle`, whose `culprits` it names."""

    reading: Reading
    derivation: Derivation
    obstacle: Obstacle | None = None
    culprits: Sequence[Row] = field(default_factory=list)
    story: str = ""
    judgement: Judgement | None = None

    @property
    def answer(self) -> Fraction | None:
        return self.judgement.answer if self.judgement else None


def attempts(
    text: str, page: Page, question: Question, rules: Rulebook, limits: Limits
) -> list[Attempt]:
    """The readings of the cheapest meanings and, if one answers, those that could disagree."""
    layout = {span: f"layout: {what}" for span, what in page.layout.items()}
    layout |= dict.fromkeys(question.unseen, "belongs to another question")
    measures = rules.kernel.measures
    currencies = measures.currencies(rules.kernel.words.passage(text).words)
    unit = question.wanted_unit(measures, currencies)
    found: list[Attempt] = []
    for chosen in _combinations(question.sentences):
        for reading in readings(chosen, currencies, unit, rules.links, limits.steps):
            if len(found) >= limits.readings:
                raise OverLimit(f"The problem has more than {limits.readings} readings.")
            found.append(_attempt(text, reading, layout, rules, limits))
        if all(attempt.obstacle for attempt in found):
            break
    return found


def _combinations(sentences: Sequence[Sentence]) -> Iterator[list[Meaning]]:
    """The cheapest meaning of every sentence, and then each near rival in its place."""
    best = [found[0] for found in sentences]
    yield best
    others = [(index, other) for index, found in enumerate(sentences) for other in found[1:]]
    others.sort(key=lambda pair: pair[1].analysis.cost - best[pair[0]].analysis.cost)
    for index, other in others[:_OTHER_MEANINGS]:
        yield [*best[:index], other, *best[index + 1 :]]


def _attempt(
    text: str, reading: Reading, layout: Mapping[Span, str], rules: Rulebook, limits: Limits
) -> Attempt:
    asked: list[Term] = [*dict(reading.session.rows("ask", None, None))]
    if len(asked) != 1:
        return Attempt(reading, Derivation(None), Obstacle.NO_QUESTION)
    found = derive(reading, asked[0], rules.kernel.measures)
    if found.conflict or found.goal not in found.values:
        return Attempt(reading, found, Obstacle.CONFLICT if found.conflict else Obstacle.OPEN)
    session = reading.session.extended(found.facts)
    if words := session.rows("blocking", None, None):
        return Attempt(reading, found, Obstacle.UNREAD, words)
    stray = session.rows("stray", None)
    if stray := [*stray, *((mention,) for mention in found.cancelled)]:
        return Attempt(reading, found, Obstacle.STRAY, stray)
    if found.values[found.goal].denominator > 1 and session.rows("indivisible", found.asked):
        return Attempt(reading, found, Obstacle.BROKEN)
    if found.values[found.goal] > _whole(found) and session.rows("at-most-all", found.asked):
        return Attempt(reading, found, Obstacle.CONFLICT)
    assumed = _assumptions(session)
    if sum(weight for weight, _, _ in assumed) > limits.doubt:
        return Attempt(reading, found, Obstacle.DOUBTFUL, assumed)
    idle = {reading.words[word].span: why for word, why in session.rows("idle-numeral", None, None)}
    taken = [reading.words[found.given[key][1]].span for key in found.names if key in found.given]
    asides = {
        numeral.span: why
        for numeral in rules.kernel.words.passage(text).numerals
        for span, why in [*idle.items(), *layout.items()]
        if overlap(span, numeral.span) and not any(overlap(numeral.span, at) for at in taken)
    }
    story = tell(text, reading, found, asides, rules.kernel)
    judgement = rules.kernel.judge(text, story)
    obstacle = Obstacle.REJECTED if judgement.faults else None
    return Attempt(reading, found, obstacle, story=story, judgement=judgement)


def _assumptions(session: Session) -> list[Row]:
    """The weight, the words and an instance of each sort of assumption, the heaviest first."""
    first: dict[Term, Term] = dict(reversed(session.rows("assumed", None, None)))
    sorts = session.rows("assumption", None, None, None) if first else ()
    found = [(weight, says, first[sort]) for sort, weight, says in sorts if sort in first]
    return sorted(found, key=lambda assumption: -assumption[0])


def _whole(found: Derivation) -> int:
    """All of something, in the unit of the answer."""
    return 100 if found.units.get(found.goal) == ("percent",) else 1
