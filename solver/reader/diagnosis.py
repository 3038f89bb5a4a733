"""What the trace says: in plain words, what was understood, what stopped it, and what to extend."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from groundo.relations.sexp import show
from groundo.relations.terms import Term
from groundo.solver.findings import TraceEvent, event
from groundo.solver.kernels import kernel_for
from groundo.solver.reader.attempts import Attempt, Obstacle
from groundo.solver.reader.derivation import Derivation
from groundo.solver.reader.links import Reading
from groundo.solver.reader.meaning import Row
from groundo.solver.reader.questions import Sentence
from groundo.solver.wording import Wording, decimal

UNREAD = {
    "fragment": ("The sentence cannot be parsed as a whole: it breaks at {}.", "syntax"),
    "numeral": ("It is not clear what {} counts.", "amounts"),
    "negative": ("{} is below zero, and it is not clear what that means here.", "amounts"),
    "fraction": ("It is not clear what {} is a part of.", "amounts"),
    "comparison": ("It is not clear what {} compares.", "comparisons"),
    "rate": ("It is not clear which amount {} applies to.", "rates"),
    "repetition": ("{} repeats something, and it is not clear what, or how often.", "rates"),
    "negation": ("It is not clear what {} denies.", "events"),
    "exception": ("It is not clear what {} leaves out or takes in.", "sets"),
    "alternative": ("{} gives a choice, where the answer needs one amount.", "sets"),
    "bound": ("{} gives a limit, where the answer needs an exact amount.", "amounts"),
    "arithmetic": ("It is not clear which numbers {} applies to.", "terms"),
    "instruction": ("{} may change the form of the answer, and it is not clear how.", "questions"),
}
"""For each sort of unread word, the message, and the file of meaning/ that reads its like."""

_UNREAD_OTHER = ("{} may change an amount, and it is not clear how.", "operators")
_MOST_LISTED = 4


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
            who, quoted = _listed(names), [f'"{name}"' for name in names]
            message = f'"{said}" refers to {_listed(quoted)}.'
            yield event("lookback", "admitted", message, span, antecedent=who)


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
    outcome = f"gives {_listed(answers)}" if answers[1:] else "not every way gives an answer"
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
    for verb, lemma in reading.session.rows("unclassed", None, None):
        word = reading.words[verb]
        message = f'It is not known whether "{word.text}" adds to an amount or takes from it.'
        yield event("links", "verb_class_unknown", message, word.span, verb=lemma, extend="verb")
    unread = attempt.culprits if attempt.obstacle is Obstacle.UNREAD else ()
    yield from _unread(text, reading, unread or reading.session.rows("suspect", None, None))
    match attempt.obstacle:
        case Obstacle.CONFLICT:
            yield _conflict(text, attempt)
        case Obstacle.STRAY:
            strays = [quantity for (quantity,) in attempt.culprits]
            strays.sort(key=lambda quantity: (quantity in found.used, reading.span_of(quantity)))
            yield from (_stray(text, attempt, quantity) for quantity in strays)
        case Obstacle.DOUBTFUL:
            yield _doubtful(text, attempt)
        case Obstacle.BROKEN:
            amount = decimal(found.values[found.goal])
            message = f"The answer comes to {amount}, but it counts things that cannot be divided."
            yield event("links", "inconsistent", message, reading.span_of(found.asked))
        case Obstacle.OPEN:
            yield from _missing(text, attempt)
        case _ if not unread:
            yield event("meaning", "ambiguous", "It is not clear which amount is asked for.", None)
    yield from _understood(text, reading)


def warnings(text: str, attempt: Attempt) -> Iterator[TraceEvent]:
    """Impossible details on which the answer does not rest."""
    for quantity in attempt.derivation.impossible:
        span = attempt.reading.span_of(quantity)
        message = f'"{text[slice(*span)]}" cannot be true, but the answer does not rest on it.'
        yield event("links", "warning", message, span)


def _unread(text: str, reading: Reading, words: Sequence[Row]) -> Iterator[TraceEvent]:
    """Each word that no construction consumed. Of a sentence's breaks, only the first."""
    broken = set()
    for at, what in sorted(words):
        meaning = next(it for it in reading.meanings if at in it.words)
        if what == "fragment" and meaning.span in broken:
            continue
        broken |= {meaning.span} if what == "fragment" else set()
        word, (message, file) = meaning.words[at], UNREAD.get(what, _UNREAD_OTHER)
        near = meaning.analysis.words[max(word.index - 2, 0) : word.index + 3]
        context = _shortened(text[near[0].span[0] : near[-1].span[1]]).strip(" .?!,;:")
        message = message.format(f'"{word.text}" in "{context}"')
        details = {"word": word.text, "construction": what, "extend": "production"}
        if what != "fragment":
            details |= {"extend": "construction", "rules": f"meaning/{file}.rules"}
        unsafe = what == "numeral" and (not word.number or bool(word.number.hazards))
        outcome = "scalar_hazard" if unsafe else "unread"
        yield event("meaning", outcome, message, word.span, **details)


def _conflict(text: str, attempt: Attempt) -> TraceEvent:
    reading, found = attempt.reading, attempt.derivation
    stated = [found.given[name][0] for name in found.conflict if name in found.given]
    stated.sort(key=reading.span_of)
    amounts = [*dict.fromkeys(_quoted(text, reading, quantity) for quantity in stated)]
    subject = _listed(amounts, "and") if amounts[1:] else "the amounts"
    span = reading.span_of(stated[-1] if stated else found.asked)
    return event(
        "links", "inconsistent", f"As they were read, {subject} do not fit together.", span
    )


def _stray(text: str, attempt: Attempt, quantity: Term) -> TraceEvent:
    """A quantity that is neither used nor set aside, or whose use is in doubt."""
    reading, found = attempt.reading, attempt.derivation
    words = _quoted(text, reading, quantity)
    if quantity == found.asked:
        message = f"It is not clear what {words} asks for."
    elif quantity in found.used:
        message = f"The answer would rest on {words}, and it is not clear that it should."
    elif reading.session.rows("ungiven", quantity):
        message = f"{words} may count towards the answer, and no number says how much that is."
    else:
        message = f"It is not clear whether {words} bears on the answer, or how."
    details = {"construction": "link", "extend": "frame", "quantity": show(quantity)}
    details["goal"] = show(("stray", quantity))
    return event("links", "unread", message, reading.span_of(quantity), **details)


def _doubtful(text: str, attempt: Attempt) -> TraceEvent:
    """What the answer would take for granted."""
    reading = attempt.reading
    said = [says.format(_quoted(text, reading, it)) for _, says, it in attempt.culprits]
    message = f"The answer would assume too much: that {', and that '.join(said)}."
    weight = sum(weight for weight, _, _ in attempt.culprits)
    span = reading.span_of(attempt.culprits[0][2])
    return event("decision", "unread", message, span, construction="link", doubt=str(weight))


def _missing(text: str, attempt: Attempt) -> Iterator[TraceEvent]:
    """Why the laws leave the answer open: an amount has no number, or no law takes it in."""
    reading, found = attempt.reading, attempt.derivation
    linked = _linked(found)
    mentions = {mention for name in linked for mention in found.mentions[name]}
    span = reading.question_of(found.asked)
    asked = f'"{_shortened(text[slice(*span)], 45)}"'
    vague = [
        quantity
        for (quantity,) in reading.session.rows("ungiven", None)
        if quantity in mentions and quantity not in found.mentions[found.goal]
    ]
    stated = [quantity for quantity, _ in reading.session.rows("understood", None, None)]
    loose = sorted((it for it in stated if it not in mentions), key=reading.span_of)
    changes = [quantity for (quantity,) in reading.session.rows("baseless", None)]
    if vague:
        span, words = reading.phrase_of(vague[0]), _quoted(text, reading, vague[0])
        message = f"The answer depends on {words}, and no number says how much that is."
    elif set(loose) - set(changes):
        amounts = [_quoted(text, reading, quantity) for quantity in loose]
        amounts[_MOST_LISTED:] = ["the other amounts"] * bool(amounts[_MOST_LISTED:])
        message = f"It is not clear how to answer {asked} from {_listed(amounts, 'and')}."
    elif changes:
        span = reading.phrase_of(changes[0])
        message = f"{_quoted(text, reading, changes[0])} changes an amount that is never given."
    else:
        message = f"The answer to {asked} depends on an amount that is never given."
    yield event("links", "underdetermined", message, span, extend="frame")
    for quantity in loose:
        message = f"No law links {_quoted(text, reading, quantity)} to the question."
        yield event(
            "links", "unlinked", message, reading.span_of(quantity), quantity=show(quantity)
        )


def _linked(found: Derivation) -> set[str]:
    """The answer's name, and those that a chain of laws joins to it."""
    names = {found.goal}
    while wider := {n for law in found.laws if names & set(law.names) for n in law.names} - names:
        names |= wider
    return names


def _understood(text: str, reading: Reading) -> Iterator[TraceEvent]:
    """Each stated amount, with the unit that it was read in: "$3 per melon"."""
    wording, rows = Wording(text, kernel_for().measures), reading.session.rows
    stated = sorted(rows("understood", None, None), key=lambda row: reading.span_of(row[0]))
    for quantity, value in stated:
        nouns = next((it for _, it in rows("unit-term", quantity, None) if it != "inferred"), ())
        unit = wording.read("/".join(map(str, nouns)).replace(" ", "-"))
        amount = wording.amount(Fraction(value) / (unit.size if unit.is_pure else 1), unit)
        yield event("meaning", "understood", amount, reading.span_of(quantity))


def _quoted(text: str, reading: Reading, quantity: Term) -> str:
    return f'"{_shortened(text[slice(*reading.phrase_of(quantity))])}"'


def _listed(words: Sequence[str], last: str = "or") -> str:
    words = list(dict.fromkeys(words))
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _shortened(words: str, most: int = 60) -> str:
    words = " ".join(words.split())
    return words if len(words) <= most else f"{words[:most].rpartition(' ')[0]} ..."
