"""What the trace says: in plain words, what was understood, what stopped it, and what to extend."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from groundo.relations.terms import Term
from groundo.solver.findings import TraceEvent, event
from groundo.solver.reader.attempts import Attempt, Obstacle
from groundo.solver.reader.links import Reading
from groundo.solver.reader.questions import Sentence
from groundo.solver.wording import decimal

_UNREAD = {
    "fragment": 'The sentence does not parse as a whole: it breaks off at "{}".',
    "numeral": 'It is not clear what "{}" counts.',
    "comparison": 'It is not clear what "{}" compares.',
    "rate": 'It is not clear what "{}" applies to.',
    "instruction": 'The instruction at "{}" may change the answer, and it is not understood.',
}
_UNREAD_OTHER = '"{}" may change an amount, and it is not understood.'


def no_question(text: str, sentences: Sequence[Sentence]) -> Iterator[TraceEvent]:
    """A text in which no construction found a question, though one may end in a question mark."""
    spans = [sentence[0].span for sentence in sentences if text[sentence[0].span[1] - 1] == "?"]
    if not spans:
        yield event("meaning", "no_question", "The text asks no question.", None)
    for span in spans[-1:]:
        message = "It is not clear what amount this question asks for."
        yield event(
            "meaning", "unread", message, span, construction="question", extend="construction"
        )


def antecedents(text: str, attempt: Attempt, *, settled: bool) -> Iterator[TraceEvent]:
    """Whom each pronoun means. One with several candidates blocks an unsettled question."""
    reading = attempt.reading
    for pronoun, people, matters in reading.session.rows("lookback", None, None, None):
        span, names = reading.words[pronoun].span, [reading.words[p].text for p in people]
        said = text[slice(*span)]
        if len(names) > 1 and matters == "yes" and not settled:
            message = f'"{said}" could be {_listed(names)}, and the answer may depend on which.'
            yield event("lookback", "no_antecedent_ambiguous", message, span)
        else:
            who = _listed(names)
            yield event("lookback", "admitted", f'"{said}" is {who}.', span, antecedent=who)


def disagreement(text: str, rivals: Sequence[Attempt]) -> Iterator[TraceEvent]:
    """Readings that do not all give one answer, each with the choice that leads to it."""
    first, second = rivals[0].reading, rivals[1].reading
    pronouns = [
        first.words[pronoun].span
        for pronoun, _, _ in first.session.rows("lookback", None, None, None)
        if first.session.rows("refers", pronoun, None)
        != second.session.rows("refers", pronoun, None)
    ]
    changed = [first.span_of(key) for key, it in first.choices if (key, it) not in second.choices]
    sentences = [one.span for one in first.meanings if one not in second.meanings]
    span = next(iter(sentences or pronouns or changed), None)
    answers = [*dict.fromkeys(decimal(it.answer) for it in rivals if it.answer is not None)]
    where = f'"{_shortened(text[slice(*span)])}"' if span else "The problem"
    outcome = f"that gives {_listed(answers)}" if len(answers) > 1 else "not all can be worked out"
    message = f"{where} can be read in more than one way, and {outcome}."
    yield event("decision", "ambiguous", message, span)
    for attempt in rivals:
        if attempt.answer is not None:
            answer = str(attempt.answer)
            message = f"One reading gives {decimal(attempt.answer)}."
            yield event("decision", "reading", message, None, answer=answer)


def obstacles(text: str, attempt: Attempt) -> Iterator[TraceEvent]:
    """What stopped a reading, and the amounts that it did understand."""
    reading, found = attempt.reading, attempt.derivation
    session = reading.session

    def quoted(quantity: Term) -> str:
        return f'"{text[slice(*reading.span_of(quantity))]}"'

    for verb, lemma in session.rows("unclassed", None, None):
        message = f"It is not known whether to {lemma} things leaves more of them, or fewer."
        span = reading.words[verb].span
        yield event("links", "verb_class_unknown", message, span, verb=lemma, extend="verbs")
    unread = attempt.culprits if attempt.obstacle is Obstacle.UNREAD else ()
    yield from (_unread(reading, *row) for row in unread or session.rows("suspect", None, None))
    match attempt.obstacle:
        case Obstacle.CONFLICT:
            stated = [found.given[name][0] for name in found.conflict if name in found.given]
            amounts = [*dict.fromkeys(map(quoted, sorted(stated, key=reading.span_of)))]
            every = {1: "", 2: "both "}.get(len(amounts), "all ")
            message = f"{_listed(amounts, 'and')} cannot {every}be true."
            last = reading.span_of(stated[-1]) if stated else None
            yield event("links", "inconsistent", message if stated else "The facts conflict.", last)
        case Obstacle.STRAY:
            for (quantity,) in attempt.culprits:
                message = f"{quoted(quantity)} could bear on the answer, but it is not clear how."
                span = reading.span_of(quantity)
                yield event("links", "unread", message, span, construction="link", extend="frame")
        case Obstacle.BROKEN:
            amount = decimal(found.values[found.goal])
            message = f"The things that are asked for come to {amount}, which is no whole number."
            yield event("links", "inconsistent", message, reading.span_of(found.asked))
        case Obstacle.OPEN:
            yield _missing(text, attempt)
        case _ if not unread:
            yield event("meaning", "ambiguous", "It is unclear what is asked.", None)
    for quantity, value in session.rows("understood", None, None):
        message = f"{quoted(quantity)} is {decimal(value)}."
        yield event("meaning", "understood", message, reading.span_of(quantity))


def warnings(text: str, attempt: Attempt) -> Iterator[TraceEvent]:
    """Impossible details on which the answer does not rest."""
    for quantity in attempt.derivation.impossible:
        span = attempt.reading.span_of(quantity)
        message = f'"{text[slice(*span)]}" cannot be true, but the answer does not rest on it.'
        yield event("links", "warning", message, span)


def _unread(reading: Reading, at: int, what: str) -> TraceEvent:
    word = reading.words[at]
    message = _UNREAD.get(what, _UNREAD_OTHER).format(word.text)
    unsafe = what == "numeral" and (not word.number or bool(word.number.hazards))
    extend = "production" if what == "fragment" else "construction"
    details = {"word": word.text, "construction": what, "extend": extend}
    return event("meaning", "scalar_hazard" if unsafe else "unread", message, word.span, **details)


def _missing(text: str, attempt: Attempt) -> TraceEvent:
    reading, found = attempt.reading, attempt.derivation
    vague = [
        quantity
        for (quantity,) in reading.session.rows("ungiven", None)
        if quantity in found.used and quantity not in found.mentions[found.goal]
    ]
    span = reading.phrase_of(vague[0]) if vague else reading.question_of(found.asked)
    words = _shortened(text[slice(*span)])
    message = (
        f'The answer depends on "{words}", and the text does not say how much that is.'
        if vague
        else f'The amounts that were read are not enough to answer "{words}".'
    )
    return event("links", "underdetermined", message, span, extend="frame")


def _listed(words: Sequence[str], last: str = "or") -> str:
    words = list(dict.fromkeys(words))
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _shortened(words: str, most: int = 60) -> str:
    words = " ".join(words.split())
    return words if len(words) <= most else f"{words[:most].rpartition(' ')[0]} ..."
