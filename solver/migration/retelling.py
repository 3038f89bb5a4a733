"""A record as a story: its amounts by their quotes, and its equations as laws."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile

from groundo.arithmetic.lexeme import Span
from groundo.relations.lexicon.inflections import singulars
from groundo.solver.kernel.passage import Passage, overlap
from groundo.solver.kernel.quotes import ASKING
from groundo.solver.kernel.units import Measures
from groundo.solver.migration.glossary import ASIDES
from groundo.solver.migration.laws import Law, Laws, Untold
from groundo.solver.migration.record import Amount, Record
from groundo.solver.migration.units import Fitting, Nouns
from groundo.solver.wording import Wording, singular

_MOST_AMOUNTS = 200
_MOST_TEXT = 20_000
_SIGNS = ("$", "£", "€", "₹", "rs")
_SMALL = ("and", "is", "was", "has", "to", "of", "the", "in")
_POWERS = {"square": "^2", "sq": "^2", "cubic": "^3"}
_HOLDER = re.compile(r"held by (?:\w+'s )?(?:\w+ )??(\w+)(?: in | at |$| \(| left)")


def story_of(record: Record, measures: Measures) -> str:
    """The story that says what a record says, or nothing if there is none."""
    small = len(record.amounts) <= _MOST_AMOUNTS and len(record.text) <= _MOST_TEXT
    if not small or len(record.equations) > _MOST_AMOUNTS or record.goal not in record.amounts:
        return ""
    try:
        return "\n".join(_Retelling(record, measures).forms())
    except Untold:
        return ""


class _Retelling:
    def __init__(self, record: Record, measures: Measures) -> None:
        self._record, self._measures = record, measures
        self._passage = passage = Passage(record.text)
        self._currencies = measures.currencies(passage.words)
        self._read = Wording(record.text, measures).read
        self._givens = {a.name: a for a in record.amounts.values() if a.given}
        if not self._givens or not all(map(self._has_numeral, self._givens.values())):
            raise Untold
        units = {name: self._unit(amount) for name, amount in self._givens.items()}
        pure = {name for name, nouns in units.items() if nouns in (("1",), ("percent",))}
        gaps = {name for name, amount in record.amounts.items() if self._is_gap(amount)}
        self._laws = Laws(record, pure, gaps - pure)
        units[record.goal] = self._asked_unit(record.amounts[record.goal])
        units |= {name: known.unit for name, known in self._laws.knowns.items()}
        self._units = Fitting(self._laws.laws, units, record.goal, self._read).units
        self._names = self._owned()

    def forms(self) -> Iterator[str]:
        """The declarations in the order of the text, so that each quote finds its own numeral."""
        placed = {a.roles["numeral"]: self._given(a) for a in self._givens.values()}
        for numeral in self._passage.numerals:
            if not any(overlap(numeral.span, span) for span in placed):
                reason = self._record.asides.get(numeral.span, "label")
                why = ASIDES.get(reason, reason)
                placed[numeral.span] = f"(aside {self._quoted(numeral.span)} {_string(why)})"
        yield from (placed[span] for span in sorted(placed))
        for name, known in self._laws.knowns.items():
            yield f"(known {self._declared(name)} {known.value} {_string(known.why)})"
        yield f"(ask {self._declared(self._record.goal)} {self._quoted(self._question())})"
        yield from map(self._law, self._laws.laws)

    def _has_numeral(self, amount: Amount) -> bool:
        start, end = amount.roles.get("numeral", (0, 0))
        return 0 <= start < end <= len(self._record.text) and self._words_from(start, 1) != []

    def _declared(self, name: str) -> str:
        unit = "/".join(noun.replace(" ", "-") for noun in self._units[name])
        return f"{self._name(name)} {_symbol(unit)}"

    def _name(self, name: str) -> str:
        return _symbol(self._names.get(name, name))

    def _law(self, law: Law) -> str:
        terms = list(map(self._name, law.terms))
        if law.kind == "change":
            ways = ("loss" if term in law.losses else "gain" for term in law.terms[1:])
            terms[1:] = (f"({way} {term})" for way, term in zip(ways, terms[1:], strict=True))
        return f"({' '.join(filter(None, (law.kind, self._name(law.result), law.how, *terms)))})"

    def _owned(self) -> dict[str, str]:
        """The two ends of a change take their holder's name, by which a transfer gets its sign."""
        holders: dict[str, str] = {}
        for amount in self._record.amounts.values():
            holder = _HOLDER.search(amount.description)
            if holder and holder[1].casefold() in self._passage.words:
                holders.setdefault(self._laws.name(amount.name), holder[1].casefold())
        names: dict[str, str] = {}
        for law in self._laws.laws:
            ends = (law.result, law.terms[0]) if law.kind == "change" else ()
            owners = {holders[end] for end in ends if end in holders}
            names |= {end: f"{min(owners)}.{end}" for end in ends if len(owners) == 1}
        return names

    def _given(self, amount: Amount) -> str:
        """Its quote is its numeral and its unit, and more where the same words come earlier."""
        start, end = numeral = amount.roles["numeral"]
        others = [n.span for n in self._passage.numerals if not overlap(n.span, numeral)]
        if self._record.text[start - 1 : start] in _SIGNS:
            start -= 1
        wanted = max(amount.span[1], end) if amount.span[0] <= numeral[0] else end
        for span in self._passage.spans[self._passage.place(end) :]:
            first = next(self._passage.occurrences(self._record.text[start:end]), (start, end))
            taken = any(overlap(first, other) for other in others)
            if (end >= wanted and (first[0] == start or taken)) or any(
                overlap(span, other) for other in others
            ):
                break
            end = span[1]
        return f"(given {self._declared(amount.name)} {self._quoted((start, end))})"

    def _question(self) -> Span:
        """From the word that asks, to the end of the goal's phrase if that is near."""
        passage, words = self._passage, self._passage.words
        start, end = map(passage.place, self._record.amounts[self._record.goal].span)
        asking = [place for place, word in enumerate(words[:-1]) if word in ASKING]
        if not asking:
            raise Untold
        ahead = [p for p in asking if p >= start and not {".", "?"} & set(words[start:p])]
        first = ahead[0] if ahead else ([p for p in asking if p < start] or asking)[-1]
        last = end - 1 if first < end - 1 < first + 8 else first + words[first + 1].isalpha()
        return passage.spans[first][0], passage.spans[last][1]

    def _quoted(self, span: Span) -> str:
        return _string(" ".join(self._passage[span].split()))

    def _words_from(self, offset: int, count: int) -> list[str]:
        place = self._passage.place(offset)
        return list(self._passage.words[place : place + count])

    def _unit(self, amount: Amount) -> Nouns:
        span = amount.roles["numeral"]
        kind = next((n.kind for n in self._passage.numerals if overlap(n.span, span)), "")
        following = self._words_from(span[1], 3)
        if kind == "percent":
            return ("percent",)
        if amount.description.startswith("the factor") or amount.kind == "compare_multiplicative":
            return ("1",)
        if amount.description != self._passage[span]:
            return self._described(amount)
        sign = self._passage.words[max(self._passage.place(span[0]) - 1, 0)]
        if measure := self._measure([sign] if sign in _SIGNS else following):
            return (measure,)
        share = 0 < (amount.value or 0) < 1 and "." not in amount.description
        if share or kind == "multiplier" or following[:1] == ["times"]:
            return ("1",)
        phrase = takewhile(lambda word: word.isalpha() and word not in _SMALL, following[:2])
        return tuple(noun for word in phrase for noun in singulars(word)[:1])[-1:]

    def _measure(self, words: list[str]) -> str | None:
        first, second, *_ = [*(word for word in words if word != "-"), "", ""]
        noun = second if first in _POWERS else first
        name = self._measures.named(noun, self._currencies) or self._noun(singular(noun))
        return name + _POWERS.get(first, "") if self._measures.named(name) else None

    def _noun(self, word: str) -> str:
        return self._measures.named(word, self._currencies) or word.casefold()

    def _is_gap(self, amount: Amount) -> bool:
        """Whether it is the difference in a comparison, as in "3 years older than"."""
        after = self._words_from(amount.roles["numeral"][1], 3) if amount.given else ()
        described = amount.description.startswith("the difference in")
        return described or amount.kind == "compare_additive" or "than" in after

    def _described(self, amount: Amount) -> Nouns:
        """From a description such as "dollars (rent) per day paid by Ida"."""
        words = re.sub(r"\(.*?\)|^whole |^the difference in ", "", amount.description).split()
        unit = self._passage[amount.roles["unit"]].casefold() if "unit" in amount.roles else ""
        two = singular(" ".join(words[:2]))
        head = two if self._measures.named(two) else singular("".join(words[:1]) or unit)
        if unit in _SIGNS:
            head = unit
        divisors = [singular(words[p + 1]) for p, word in enumerate(words[:-1]) if word == "per"]
        if len(divisors) == 1 and "denominator" in amount.roles:
            divisors = [singular(self._passage[amount.roles["denominator"]].casefold())]
        return tuple(self._noun(noun) for noun in (head, *divisors) if noun)

    def _asked_unit(self, goal: Amount) -> Nouns:
        if "fraction" in self._words_from(self._question()[0], 4):
            return ("1",)
        if any(equation.law == "percentage" for equation in self._record.equations):
            return ("percent",)
        head = singular(self._record.unit)
        if not head or " and " in head:
            return ("thing",) if head else ()
        divisors = self._described(goal)[1:] if " per " in goal.description else ()
        return (self._noun(head), *divisors)


def _symbol(name: str) -> str:
    return name if re.fullmatch(r"1|[a-z][\w./^-]*", name) else _string(name)


def _string(words: str) -> str:
    escaped = words.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'
