"""Writing a derivation as a story, in the language that the kernel checks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from groundo.arithmetic.lexeme import Span
from groundo.solver.kernel import Declaration, Kernel, Law
from groundo.solver.kernel.passage import Passage, overlap
from groundo.solver.kernel.quotes import Quote, Quoting
from groundo.solver.reader.derivation import Derivation
from groundo.solver.reader.links import Reading
from groundo.solver.reader.names import names_of
from groundo.solver.reader.nouns import written_units

_MOST_WIDENINGS = 8
_STOPS = frozenset(".?!,;:")
_OPEN_ENDS = ("a", "an", "the", "of", "and", "to", "for", "in", "on", "at", "(", "-", "$")


@dataclass(frozen=True)
class _Quoted:
    """A form whose quote must take the numeral at `place`, and would best cover `span`."""

    place: Span
    span: Span
    form: Declaration


def tell(
    text: str,
    reading: Reading,
    found: Derivation,
    asides: Mapping[Span, str],
    kernel: Kernel,
    keys: Sequence[str] = (),
) -> str:
    """The story of a derivation. `asides` gives the reason for each numeral that it leaves out."""
    keys = keys or found.names
    coins = {coin for (coin,) in reading.session.rows("counted-coin", None)}
    names, units = names_of(reading, found, keys), written_units(found, coins, kernel.measures)
    quoted = [
        _Quoted(at, _phrase_at(reading, at), Declaration("", "aside", why=why))
        for at, why in asides.items()
    ]
    forms = []
    for key in keys:
        if key in found.given:
            mention, word = found.given[key]
            kind = "clock" if reading.session.rows("clock", mention, None) else "given"
            form = Declaration("", kind, names[key], units.get(key, "thing"))
            quoted.append(_Quoted(reading.words[word].span, reading.phrase_of(mention), form))
        elif key in found.known:
            value, why = found.known[key]
            forms.append(f"(known {names[key]} {units.get(key, '1')} {value} {_string(why)})")
    quote = _string(text[slice(*reading.question_of(found.asked))])
    forms.append(f"(ask {names[found.goal]} {units.get(found.goal, 'thing')} {quote})")
    given = _quoted_forms(text, sorted(quoted, key=lambda form: form.place), kernel)
    return "\n".join([*given, *forms, *(_law(law, names) for law in found.laws)])


def tell_so_far(text: str, reading: Reading, found: Derivation, kernel: Kernel) -> str:
    """Every amount that was read, and the laws that bear on the question, for another to finish."""
    if found.asked is None:
        return ""
    near, laws = {found.goal}, list[Law]()
    while wider := [law for law in found.laws if law not in laws and near.intersection(law.names)]:
        laws += wider
        near.update(name for law in wider for name in law.names)
    found = replace(found, laws=laws, given=dict(found.given), units=dict(found.units))
    told = {mention for mention, _ in found.given.values()}
    for quantity, _ in reading.session.rows("understood", None, None):
        if quantity not in told:
            key = found.name(quantity)
            found.given[key] = reading.session.rows("given", quantity, None)[0]
            units = reading.session.rows("unit-term", quantity, None)
            if units and units[0][1] != "inferred":
                found.units[key] = units[0][1]
    stated = [key for key, (_, word) in found.given.items() if reading.words[word].number]
    return tell(text, reading, found, {}, kernel, list(dict.fromkeys([*stated, *found.names])))


def _phrase_at(reading: Reading, numeral: Span) -> Span:
    """The words of the quantity that a numeral gives, if it gives one."""
    valued = reading.session.rows("value", None, numeral[0])
    return reading.phrase_of(valued[0][0]) if valued else numeral


def _quoted_forms(text: str, forms: Sequence[_Quoted], kernel: Kernel) -> Iterator[str]:
    """Each form with the first quote that the kernel will find at its place."""
    passage = kernel.words.passage(text)
    quoting = Quoting(passage, kernel.words.carried)
    for quoted in forms:
        for start, end in _widenings(passage, quoted):
            form = replace(quoted.form, quote=text[start:end])
            at = quoting.locate(form)
            if isinstance(at, Quote) and overlap(at.place, quoted.place):
                break
        quoting.take(form)
        if form.kind == "aside":
            yield f"(aside {_string(form.quote)} {_string(form.why)})"
        else:
            unit = f"{form.unit} " if form.kind == "given" else ""
            yield f"({form.kind} {form.name} {unit}{_string(form.quote)})"


def _widenings(passage: Passage, form: _Quoted) -> Iterator[Span]:
    """Its phrase; then that with more words, where they end well; then any around its numeral."""
    whole = next((n.span for n in passage.numerals if overlap(n.span, form.place)), form.place)
    yield form.span
    for first, last in _reaches(passage, form.span):
        words = passage.words[first : last + 1]
        if words[0][0].isalnum() and words[-1] not in _OPEN_ENDS and _STOPS.isdisjoint(words):
            yield passage.spans[first][0], passage.spans[last][1]
    yield form.place
    for first, last in _reaches(passage, whole):
        yield passage.spans[first][0], passage.spans[last][1]
    yield form.place


def _reaches(passage: Passage, span: Span) -> Iterator[tuple[int, int]]:
    """The first and last places of ever longer runs of words around a span."""
    first, last = passage.place(span[0]), passage.place(span[1]) - 1
    for reach in range(_MOST_WIDENINGS):
        for before, after in ((reach, 0), (0, reach), (reach, reach)):
            yield max(first - before, 0), min(last + after, len(passage.spans) - 1)


def _law(law: Law, names: Mapping[str, str]) -> str:
    result, terms = names[law.result], [names[term] for term in law.terms]
    if law.kind == "change":
        ways = ["gain" if sign > 0 else "loss" for sign in law.signs[1:]]
        terms[1:] = [f"({way} {term})" for way, term in zip(ways, terms[1:], strict=True)]
    return f"({' '.join(filter(None, [law.kind, result, law.how, *terms]))})"


def _string(words: str) -> str:
    return '"' + " ".join(words.split()).replace("\\", "\\\\").replace('"', '\\"') + '"'
