"""From a sentence to its meanings: the predications of each analysis, and the words left unread."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from groundo.arithmetic.clock import minutes_after_midnight
from groundo.arithmetic.lexeme import Span
from groundo.grammar import Analysis, Word, analyse
from groundo.grammar.grammar import Grammar
from groundo.relations import Program
from groundo.relations.lexicon.inflections import lemmas, singulars
from groundo.relations.terms import Term, exact, leaves
from groundo.solver.kernel.passage import Passage

Row = tuple[Term, ...]
Facts = dict[str, list[Row]]

MARGIN = 20
"""How much dearer than the cheapest that reads fully, in tenths of a bit, an analysis may be."""

_PARSE_MARGIN = 80
_ANALYSES = 10
_SPELLINGS = {"per cent": "percent", "°c": "degree", "°f": "degree", "°": "degree"}


@dataclass(frozen=True)
class Meaning:
    """What one analysis says. `unread` pairs a word's offset with the sort of operator it is."""

    span: Span
    analysis: Analysis
    predications: tuple[Row, ...]
    unread: tuple[Row, ...]
    numerals: tuple[Row, ...]

    @cached_property
    def words(self) -> Mapping[int, Word]:
        """Each word, by the offset that names it."""
        return {word.span[0]: word for word in self.analysis.words}

    def saying(self, name: str) -> list[Row]:
        """The arguments of each predication with this name."""
        return [said[1:] for said in self.predications if said[0] == name]

    def asking(self, word: Term) -> Meaning:
        """The meaning with no question but the one that this word asks, if any."""
        kept = [said for said in self.predications if said[0] != "ask" or said[2] == word]
        if len(kept) == len(self.predications):
            return self
        if word not in self.words:
            unasked = self._only_asked()
            kept = [said for said in kept if unasked.isdisjoint(leaves(said[1:], int))]
        return replace(self, predications=tuple(kept))

    def _only_asked(self) -> set[Term]:
        """The sets that it asks for and their events, unless an amount takes part in those."""
        asked = {at for it, _ in self.saying("ask") for at in leaves((it,), int)}
        roles, valued = self.saying("role"), {it for it, _ in self.saying("value")}
        events = {event for event, _, it in roles if it in asked}
        tells = any(event in events and it in valued for event, _, it in roles)
        return set() if tells else asked | events


def analyses(text: str, span: Span, grammar: Grammar | None = None) -> Sequence[Analysis]:
    """The analyses of a sentence that are worth reading, cheapest first."""
    return analyse(
        text, span, margin=_PARSE_MARGIN, limit=_ANALYSES, grammar=grammar, remember=True
    )


def meanings(
    passage: Passage, span: Span, parsed: Sequence[Analysis], rules: Program, steps: int
) -> list[Meaning]:
    """The distinct meanings with nothing unread, cheapest first; failing that, the cheapest."""
    found: dict[frozenset[Row], Meaning] = {}
    failed: list[Meaning] = []
    for analysis in parsed:
        if found and analysis.cost > next(iter(found.values())).analysis.cost + MARGIN:
            break
        facts = analysis_facts(passage, analysis)
        session = rules.session(facts, steps)
        said = tuple(dict.fromkeys(said for said, _ in session.rows("said", None, None)))
        unread = tuple(sorted(session.rows("unread", None, None)))
        meaning = Meaning(span, analysis, said, unread, (*facts["numeral"], *facts["time-of-day"]))
        if unread:
            failed.append(meaning)
        else:
            found.setdefault(frozenset(said), meaning)
    return list(found.values()) or failed[:1]


def _as_counted(passage: Passage, word: Word) -> Word:
    """A plural that the dictionary lacks is parsed as a name, unless the text counts by it."""
    if not word.text.endswith("s") or word.tag not in ("NNP", "NNPS", "NNS"):
        return word
    form = word.text.lower()
    after = {passage.place(numeral.span[1]) for numeral in passage.numerals}
    counted = any(passage.words[at] == form for at in after if at < len(passage.words))
    initials = (word.text[:-1].isupper() and len(form) > 2) or form.endswith("days")
    named = word.tag != "NNS" or (word.lemma == form and "-" in form)
    if named and (counted or initials or "-" in form):
        return replace(word, tag="NNS", lemma=form.removesuffix("s"))
    return word


def _as_plural(passage: Passage, word: Word) -> Word:
    """Nor is a plural a name for opening its sentence, if the text has it in lower case too."""
    form = word.text.lower()
    if word.index or word.tag not in ("NNP", "NNPS") or form not in passage.text:
        return word
    singular = min(singulars(form), key=len, default=form)
    return word if singular == form else replace(word, tag="NNS", lemma=singular)


def _as_common(analysis: Analysis, word: Word) -> Word:
    """Nor is a word in lower case a name, if it has an article or a numeral."""
    if word.tag != "NNP" or not word.text.islower():
        return word
    has = {other.relation for other in analysis.words if other.head == word.index}
    return replace(word, tag="NN") if has & {"det", "nummod"} else word


def _undone(form: str) -> list[str]:
    """The verb that a word such as "unbroken" denies."""
    done = lemmas(form.removeprefix("un")) if form.startswith("un") else ()
    return [lemma for tag, lemma in done if tag == "VBN"][:1]


def analysis_facts(passage: Passage, analysis: Analysis) -> Facts:
    """An analysis as the dynamic relations of rules/meaning/syntax.rules."""
    words = [
        (word.span[0], _as_common(analysis, _as_plural(passage, _as_counted(passage, word))))
        for word in analysis.words
    ]
    numbers = [(at, word.number) for at, word in words if word.number and word.tag != "NN"]
    unsafe = [
        (at, numeral)
        for numeral in passage.numerals
        if numeral.value is None
        for at, word in words
        if at <= numeral.span[0] < word.span[1]
    ]
    times = [(at, minutes_after_midnight(passage[n.span])) for at, n in unsafe if n.kind == "time"]
    return {
        "form": [(at, word.text.lower()) for at, word in words],
        "lemma": [(at, _SPELLINGS.get(word.lemma, word.lemma)) for at, word in words],
        "tag": [(at, word.tag) for at, word in words],
        "dep": [(words[word.head][0], word.relation, at) for at, word in words if word.head >= 0],
        "root": [(at,) for at, word in words if word.head < 0],
        "numeral": [(at, exact(number.canonical), number.surface_kind) for at, number in numbers],
        "hazard": [(at, hazard) for at, number in numbers for hazard in number.hazards],
        "next": [(one, other) for (one, _), (other, _) in pairwise(words)],
        "undone": [(at, verb) for at, word in words for verb in _undone(word.text.lower())],
        "unsafe": [(at, numeral.kind) for at, numeral in unsafe],
        "time-of-day": [(at, minutes, "time") for at, minutes in times if minutes is not None],
    }
