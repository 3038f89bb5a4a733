"""What the words of a text say about a story's forms. The checks are the relations of `rules/`,
which ask the firewall's; this module hands them the text and the story as rows.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from pathlib import Path

from groundo.relations import BudgetExceeded, Firewall, Program, Session
from groundo.relations.errors import UnknownRelation
from groundo.relations.firewall.source import Rows, tokens
from groundo.relations.lexicon.inflections import lemmas, singulars
from groundo.relations.terms import Term
from groundo.solver.kernel.findings import Fault, Note
from groundo.solver.kernel.passage import Passage
from groundo.solver.kernel.quotes import Quote
from groundo.solver.kernel.story import Declaration, Story, owner_of
from groundo.solver.kernel.units import Factor, Measures, Unit

RULE_FILES = tuple(sorted(Path(__file__).with_name("rules").glob("*.rules")))
MOST_STEPS = 1_000_000

#: All that the checks take from a lexicon, by arity. No clause of a user's runs among them.
_FROM_LEXICON = {
    "coin": 1, "portion-noun": 1, "dimension-noun": 2, "period-word": 2, "weekday": 2,
    "month": 3, "sense": 3, "measure-adjective": 5,
}  # fmt: skip
_POWERS = {
    "square": 2,
    "sq": 2,
    "squared": 2,
    "²": 2,
    "2": 2,
    "cubic": 3,
    "cubed": 3,
    "³": 3,
    "3": 3,
}
_LENGTHS = {1: "length", 2: "area", 3: "volume"}


class Words:
    """Asks the firewall about a story. The work on a text is kept for its next story."""

    def __init__(self, lexicon: Program, firewall: Firewall, measures: Measures) -> None:
        nouns = {name: lexicon.functions[name] for name in ("kind-of", "may-be")}
        rules = firewall.rules.extend(Program.from_files(RULE_FILES)).with_functions(nouns).cached()
        self._measures = measures
        self._known = rules.session(firewall.registry | _borrowed(lexicon), MOST_STEPS)
        self._carriers: dict[str, Term] = dict(self._known.fork().rows("carries", None, None)[::-1])
        self.passage = lru_cache(maxsize=64)(Passage)
        self._reading = lru_cache(maxsize=64)(self._read)

    def carried(self, word: str) -> Fraction | None:
        """The value that a word carries without being a numeral."""
        return Fraction(self._carriers[word]) if word in self._carriers else None

    def weigh(
        self,
        passage: Passage,
        story: Story,
        quotes: Mapping[Declaration, Quote],
        units: Mapping[str, Unit],
    ) -> tuple[list[Fault], list[Note], list[Note]]:
        """What the words contradict, what they confirm, and what they leave open."""
        forms: dict[Term, str] = {_key(form): form.source for form in story.declarations}
        forms |= {index: law.source for index, law in enumerate(story.laws)}
        try:
            session = self._reading(passage).extended(_story_rows(passage, story, quotes, units))
            verdicts = session.rows("verdict", None, None, None, None, None)
        except BudgetExceeded:
            return [Fault("limit", None, "The text and the story are too long to check.")], [], []
        faults: list[Fault] = []
        notes: dict[str, list[Note]] = {"confirmed": [], "open": []}
        for form, check, verdict, place, parts in verdicts:
            span = None if place == "none" else passage.widened(place)
            message = _worded(parts, passage, units)
            if verdict == "contradicted":
                faults.append(Fault(check, forms[form], message, span))
            else:
                notes[verdict].append(Note(check, forms[form], message, span))
        return faults, notes["confirmed"], notes["open"]

    def _read(self, passage: Passage) -> Session:
        session = self._known.extended(passage.facts | self._measure_rows(passage))
        session.rows("prepared", None)
        return session

    def _measure_rows(self, passage: Passage) -> Rows:
        """Where the text names a measure: "kg", "fluid ounces", "square miles", "cm²", "mph"."""
        rows: Rows = defaultdict(list)
        words, currencies = (*passage.words, "", ""), self._measures.currencies(passage.words)
        rates = self._measures.rates
        for first in range(len(passage.words)):
            for last, written in _spellings(words, first):
                if self._measures.named(written.partition("^")[0]) or written in rates:
                    unit = self._measures.unit(written, currencies)
                    head, *divisors = unit.factors if unit else ()
                    if head.base == "length" or "^" not in written:
                        rows["measure"].append((first, last, *_described(head)))
                        rows["rate-measure"] += [(first, *_described(it)) for it in divisors]
                        break
        return rows


def _spellings(words: tuple[str, ...], first: int) -> Iterator[tuple[int, str]]:
    """The units that the words from a place may spell, the longest first, each with its end."""
    word, after = words[first], words[first + 1]
    for noun in _nouns(after):
        yield first + 1, f"{word} {noun}"
        if word.isalpha() and word in _POWERS:
            yield first + 1, f"{noun}^{_POWERS[word]}"
    if word[-1] in "²³":
        yield first, f"{word[:-1]}^{_POWERS[word[-1]]}"
    last = first + 1 + (after == "^")
    for noun in _nouns(word):
        if words[last] in _POWERS and not (words[last].isdecimal() and len(word) > 2):
            yield last, f"{noun}^{_POWERS[words[last]]}"
        yield first, noun


@lru_cache(maxsize=4096)
def _nouns(word: str) -> tuple[str, ...]:
    """A word and its singulars. "Kms" is a plural of "km", but "has" is none of "ha"."""
    return word, *(noun for noun in singulars(word) if len(noun) > 2 or not lemmas(word))


def _described(factor: Factor) -> tuple[str, str, str]:
    """A factor's noun, what it measures, and a key that it shares with just those of its size."""
    degree = factor.degree * abs(factor.power)
    if not factor.is_measure:
        sort = "count" if factor.base else "number" if factor.noun == "number" else "pure"
        return tokens(factor.noun)[-1], sort, factor.noun
    sorts = {"length": _LENGTHS.get(degree, "length"), "calendar": "time"}
    sort = sorts.get(factor.base, factor.base if factor.base in ("time", "weight") else "money")
    return factor.noun, sort, f"{factor.size ** abs(factor.power)} {factor.base}^{degree}"


def _story_rows(
    passage: Passage, story: Story, quotes: Mapping[Declaration, Quote], units: Mapping[str, Unit]
) -> Rows:
    """The rows that `quantities.rules` declares. A form is known by its name, or a law's index."""
    rows: Rows = defaultdict(list)
    names: dict[str, Term] = {}
    for form in story.declarations:
        if form.name:
            names[form.name] = form.name
        if not (quote := quotes.get(form)):
            continue
        if form.kind == "aside":
            reason = "layout" if form.why.startswith("layout") else "other"
            rows["aside"].append((_key(form), passage.run(quote.place)[1], reason))
        else:
            rows["quoted"].append((form.name, form.kind, *passage.run(quote.place)))
            rows["written-as"] += [(form.name, quote.numeral.kind)] if quote.numeral else []
    for index, law in enumerate(story.laws):
        rows["law"].append((index, law.kind, law.how, law.result, law.terms))
        rows["term"] += [(index, name) for name in law.terms]
        rows["event"] += [
            (index, *event) for event in zip(law.terms[1:], law.signs[1:], strict=False)
        ]
        names |= {name: index for name in law.names if name not in names}
    for name, first_form in names.items():
        if owner := tokens(owner_of(name) or ""):
            rows["owner"].append((name, owner[-1], first_form))
        factors = units[name].factors if name in units else ()
        for place, factor in enumerate(factors):
            if factor.power < 0 or not place:
                rows["divisor" if factor.power < 0 else "head"].append((name, *_described(factor)))
        if name in units and units[name].is_pure:
            rows["pure"].append((name,))
    return rows


def _key(form: Declaration) -> str:
    return form.name or form.source


def _worded(part: Term, passage: Passage, units: Mapping[str, Unit]) -> str:
    match part:
        case ("at", int(place)):
            return f'"{passage[passage.widened(place)]}"'
        case ("unit", str(name)) if name in units:
            return str(units[name])
        case (*parts,):
            return "".join(_worded(it, passage, units) for it in parts)
    return str(part)


def _borrowed(lexicon: Program) -> Rows:
    rows: Rows = {}
    session = lexicon.session()
    for name, arity in _FROM_LEXICON.items():
        try:
            rows[name] = session.rows(name, *[None] * arity)
        except UnknownRelation:
            rows[name] = []
    return rows
