"""Problems that state a formula's terms: ages, figures, ratios, common factors and the like.

Their sentences make sense only together, so rules/formulas/ reads the whole text at once, and
gives a model for each way to read it. The derivation, the firewall and the proof are the usual.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from groundo.arithmetic import unsafe_numerals
from groundo.relations.sexp import show
from groundo.relations.terms import Term, leaves
from groundo.solver.derivation import Derivation, derive
from groundo.solver.expressions import decimal
from groundo.solver.findings import event
from groundo.solver.limits import Limits
from groundo.solver.rulebook import Fact, Rulebook
from groundo.solver.sentences import SentenceReading, analysis_facts
from groundo.solver.story import Story


def by_formula(
    text: str, sentences: Sequence[SentenceReading], rules: Rulebook, limits: Limits
) -> Derivation | None:
    """What the possible models of a text agree on, or why they fail. None if it has no model."""
    if not sentences:
        return None
    words = _word_facts(text, sentences)
    session = rules.formulas.session(words, limits.steps)
    models = session.rows("model", None, None, None)
    if not 0 < len(models) <= limits.readings or unsafe_numerals(text):
        return None
    asides = [(at, "aside", reason) for at, reason in session.rows("aside", None, None)]
    numerals = {at for at, _, kind in words["numeral"] if kind != "ordinal"}
    blank = Story(text, tuple(sentences), (), rules.story, limits.steps)
    stories = (blank.knowing([*_Model(blank).facts(*model), *asides]) for model in models)
    return _agreed(
        [
            derive(story, rules.firewall)
            for story in stories
            if all(story.all(at, "value") or story.all(at, "aside") for at in numerals)
        ]
    )


def _word_facts(text: str, sentences: Sequence[SentenceReading]) -> dict[str, list[Term]]:
    """The dynamic relations of rules/formulas/words.rules."""
    each = [analysis_facts(sentence.analysis) for sentence in sentences]
    names = ("form", "lemma", "tag", "dep", "numeral")
    facts = {name: [row for rows in each for row in rows[name]] for name in names}
    places = pairwise([*(at for at, _ in facts["form"]), len(text)])
    starts = [min(sentence.words) for sentence in sentences]
    return facts | {
        "word": [(form, *span) for (_, form), span in zip(facts["form"], places, strict=True)],
        "sentence": list(pairwise([*starts, len(text)])),
    }


def _agreed(derivations: list[Derivation]) -> Derivation | None:
    possible = [
        derivation
        for derivation in derivations
        if not any(found.outcome in ("inconsistent", "warning") for found in derivation.events)
    ]
    answers = {derivation.answer for derivation in possible}
    if len(answers) == 1:
        return possible[0]
    if not possible:
        return next((d for d in derivations if d.answer is None), None)
    results = " or ".join(sorted("no answer" if a is None else decimal(a) for a in answers))
    message = f"The text has several readings, which give {results}."
    return Derivation(possible[0].story, (event("decision", "ambiguous", message, None),))


class _Model:
    """Turns a model into the facts that rules/laws/formulas.rules reads."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._place = min(story.sentences[-1].words)
        self._amounts: dict[Term, Term] = {}
        self._facts: list[Fact] = []

    def facts(self, goal: Term, unit: Term, statements: Term) -> list[Fact]:
        if goal[0] != "the":
            statements = (*statements, ("statement", ("the", "answer"), goal))
            goal = ("the", "answer")
        asked = self._amount(goal)
        for law, *sides in statements:
            self._place = next(self._numerals(tuple(sides)), self._place)
            if law == "whole":
                self._facts.append((self._amount(sides[0]), "flag", "integral"))
            elif law == "unused":
                self._expression(sides[0])
            else:
                self._equate(law, *sides)
        return [*self._facts, (asked, "count", "asked"), (asked, "counted-in", unit)]

    def _equate(self, law: Term, left: Term, right: Term, *assumptions: Term) -> None:
        if left[0] in ("the", "given"):
            subject, sides = left, [right]
        elif right[0] in ("the", "given"):
            subject, sides = right, [left]
        else:
            subject, sides = ("the", "two sides of equation", len(self._facts)), [left, right]
        for side in sides:
            equation = (law, self._expression(side), assumptions)
            self._facts.append((self._amount(subject), "equals", equation))

    def _expression(self, term: Term) -> Term:
        if not isinstance(term, tuple) or not term:
            return term
        if term[0] in ("the", "given", "carried"):
            return "q", self._amount(term)
        return tuple(map(self._expression, term))

    def _amount(self, term: Term) -> Term:
        """A number of the text is known by its word, and an unknown by where it is first used."""
        if term in self._amounts:
            return self._amounts[term]
        if term[0] == "the":
            amount, label = ("named", self._place, show(term)), " ".join(self._words(term[1:]))
            own: list[tuple[str, Term]] = [("label", label)]
        else:
            amount, word = term[1], self._story.words[term[1]]
            value = word.number.canonical if word.number and term[0] == "given" else term[2]
            own = [("label", word.text), ("count", "known"), ("value", value)]
            own.append(("numeral" if term[0] == "given" else "carrier", amount))
        self._facts += [(amount, name, value) for name, value in own]
        self._amounts[term] = amount
        return amount

    def _words(self, term: Term) -> Iterator[str]:
        if not isinstance(term, tuple):
            yield from (self._story.names.get(word, word) for word in leaves(term, str))
        elif term and term[0] in ("given", "carried", "spelled"):
            yield self._story.words[term[1]].text
        else:
            for part in term:
                yield from self._words(part)

    def _numerals(self, term: Term) -> Iterator[int]:
        if isinstance(term, tuple) and term:
            if term[0] == "given":
                yield term[1]
            for part in term:
                yield from self._numerals(part)
