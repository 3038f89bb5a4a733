"""A story's laws as the steps of a worked solution: each is solved for what it finds."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from groundo.arithmetic.lexeme import Span
from groundo.display import Step
from groundo.relations.lexicon import lexicon_program
from groundo.solver.kernel import Judgement, Law
from groundo.solver.kernel.laws import scales
from groundo.solver.kernel.story import owner_of
from groundo.solver.kernel.units import Unit
from groundo.solver.wording import Wording, singular

_SELECTIONS = {
    "gcd": "the greatest common factor of",
    "lcm": "the least common multiple of",
    "greatest": "the greatest of",
    "least": "the least of",
    "median": "the median of",
}
_EMPTY_WORDS = ("money", "amount", "factor", "of", "per")
_ROOTS = {2: "square root", 3: "cube root"}


class Working:
    """The steps from the stated amounts to the answer, for a story that the kernel accepted."""

    def __init__(self, judgement: Judgement, wording: Wording) -> None:
        self._found, self._wording = judgement, wording
        forms = judgement.story.declarations
        self._known = {form.name for form in forms if form.kind in ("given", "known", "clock")}
        quotes = {form.name: quote for form, quote in judgement.quotes.items() if form.name}
        self._verbatim = {
            name: judgement.passage[quote.place]
            for name, quote in quotes.items()
            if quote.numeral and quote.numeral.kind in ("time", "percent")
        }
        self._units = dict(judgement.units)
        for form in forms:
            if form.name in quotes:
                self._units[form.name] = wording.quoted(self._units[form.name], form.quote)
        self._spans = {name: self._phrase(name, quote.span) for name, quote in quotes.items()}
        self._letters: dict[str, str] = {}
        self._sources: dict[str, int] = {}
        self.steps: list[Step] = []
        waiting = list(judgement.story.laws)
        while waiting:
            laws = self._next(waiting)
            waiting = [law for law in waiting if law not in laws]
            self._take(laws, last=not waiting)

    def amount(self, name: str) -> str:
        """A quantity's value with its unit, or else its name, or a letter."""
        if name in self._verbatim:
            return self._verbatim[name]
        if name in self._known:
            return self._value(name)
        return self.title(name) or self._letters.setdefault(name, _letter(len(self._letters)))

    def listed(self, names: Sequence[str]) -> str:
        """Some amounts, in a phrase."""
        *others, last = map(self.amount, names)
        return f"{', '.join(others)} and {last}" if others else last

    def title(self, name: str) -> str:
        """A quantity's name as a heading: its words, less codes and what its unit says already.

        Verbs go too from a name of several words, which "asha-buy-money" shows to be no English.
        """
        owner, unit = owner_of(name) or "", self._found.units.get(name, Unit())
        parts = [part for part in re.split(r"[-_.\s]", name.removeprefix(owner)) if part]
        said = {*_EMPTY_WORDS, *(singular(factor.noun) for factor in unit.factors)}
        words = [
            self._spelled(word)
            for word in parts
            if word.isalpha() and word[1:] and singular(word) not in said
            if len(parts) == 1 or not _is_verb(word)
        ]
        if words and words[0].istitle() and not owner:
            owner = words.pop(0)
        return ", ".join(filter(None, (self._spelled(owner), " ".join(words))))

    def _spelled(self, word: str) -> str:
        """A word with its capital, if the text never has it without."""
        found = re.findall(rf"\b{re.escape(word)}\b", self._found.passage.text, re.IGNORECASE)
        return str(max(found, default=word))

    def step_of(self, name: str) -> int | None:
        """The number of the step that finds a quantity."""
        return self._sources.get(name)

    def _phrase(self, name: str, span: Span) -> Span:
        """A quote, with the word after it if that is the unit which a bare numeral leaves out."""
        passage, factors = self._found.passage, self._found.units[name].factors
        after = passage.place(span[1])
        word = "".join(passage.words[after : after + 1])
        named = self._wording.read(singular(word)).factors if word.isalpha() else ()
        same = named and factors and named[0].noun == factors[0].noun
        return (span[0], passage.spans[after][1]) if same else span

    def _value(self, name: str) -> str:
        return self._wording.amount(self._found.values[name], self._units[name])

    def _open(self, law: Law) -> list[str]:
        return [name for name in dict.fromkeys(law.names) if name not in self._known]

    def _next(self, waiting: Sequence[Law]) -> list[Law]:
        """A law with one unknown; or else the laws that only give their unknowns together."""
        for law in waiting:
            forward = law.kind not in ("whole", "pick") or self._open(law) == [law.result]
            if len(self._open(law)) <= 1 and forward:
                return [law]
        laws = list(waiting)
        while later := [law for law in laws if self._follows(law, laws) and len(laws) > 1]:
            laws.remove(later[-1])
        return laws

    def _follows(self, law: Law, laws: Sequence[Law]) -> bool:
        """Whether it only passes on what the others find, to an unknown that is its own."""
        others = {name for other in laws if other is not law for name in other.names}
        solved = all(name in self._found.values for name in law.names)
        return solved and any(name not in others for name in self._open(law))

    def _take(self, laws: Sequence[Law], last: bool) -> None:
        names = list(dict.fromkeys(name for law in laws for name in law.names))
        new = [name for name in names if name not in self._known and name in self._found.values]
        if len(laws) == 1 and len(self._open(laws[0])) == 1:
            if self._renames(laws[0]) and (self.steps or not last):
                self._rename(new[0], next(name for name in names if name != new[0]))
                return
            title = self.title(new[0])
            worked = f"{self._solved(laws[0], new[0])} {self._value(new[0])}"
            statement = f"{title}: {worked}" if title else worked
            details = tuple(self._conversions(laws[0], new[0]))
        else:
            details = tuple(
                f"{self._solved(law, law.result)} {self.amount(law.result)}" for law in laws
            )
            found = ", ".join(f"{self.amount(name)} = {self._value(name)}" for name in new)
            statement = f"Solved together: {found}" if found else "It holds that"
        sources = [law.source for law in laws]
        cues = (n.span for n in self._found.confirmed if n.form in sources and n.kind == "sign")
        quoted = (self._spans[name] for name in names if self._is_fresh(name))
        spans = sorted({*quoted, *filter(None, cues)})
        uses = sorted({self._sources[name] for name in names if name in self._sources})
        self.steps.append(Step(statement[0].upper() + statement[1:], spans, details, uses))
        self._known.update(new)
        self._sources |= dict.fromkeys(new, len(self.steps))

    def _is_fresh(self, name: str) -> bool:
        return name in self._spans and name not in self._sources

    def _renames(self, law: Law) -> bool:
        """Whether it only gives a value another name, which is no step for a reader."""
        same = len({self._found.values[name] for name in law.names}) == 1
        return law.kind in ("sum", "product") and len(law.terms) == 1 and same

    def _rename(self, new: str, old: str) -> None:
        self._known.add(new)
        if old in self._sources:
            self._sources[new] = self._sources[old]
        elif old in self._spans:
            self._spans[new] = self._spans[old]

    def _solved(self, law: Law, name: str) -> str:
        """The working that gives `name`, up to its value."""
        if law.how in ("up", "down"):
            return f"{self.amount(law.terms[0])}, rounded {law.how}, is"
        if law.how in _SELECTIONS:
            return f"{_SELECTIONS[law.how]} {self.listed(law.terms)} is"
        if law.kind == "compare" and scales(law, self._found.units):
            return f"{self._scaled(law, name)} ="
        if law.kind == "product" and (degree := law.terms.count(name)) > 1:
            root = _ROOTS.get(degree, f"root of degree {degree}")
            return f"the {root} of {self._multiplied(law, name)} is"
        if law.kind == "product":
            return f"{self._multiplied(law, name)} ="
        return f"{self._added(law, name)} ="

    def _added(self, law: Law, name: str) -> str:
        signs = law.signs or (1, *[-1 if law.how == "less" else 1] * (len(law.terms) - 1))
        signed = dict(zip(law.terms, signs, strict=True))
        if name != law.result:
            own = signed.pop(name)
            signed = {law.result: own} | {term: -sign * own for term, sign in signed.items()}
        first = next(term for term, sign in signed.items() if sign > 0)
        rest = (f" {'+-'[sign < 0]} {self.amount(t)}" for t, sign in signed.items() if t != first)
        return self.amount(first) + "".join(rest)

    def _multiplied(self, law: Law, name: str) -> str:
        factors = [self._factor(term) for term in law.terms if term != name]
        if name == law.result:
            return " × ".join(factors)
        divisor = f"({' × '.join(factors)})" if len(factors) > 1 else "".join(factors)
        return " ÷ ".join(filter(None, (self._factor(law.result), divisor)))

    def _factor(self, name: str) -> str:
        """An amount, in brackets if it is a fraction that a reader could take apart."""
        words = self.amount(name)
        return f"({words})" if re.search(r"\d \d+/\d", words) else words

    def _scaled(self, law: Law, name: str) -> str:
        base, by = law.terms
        result, whole, part = map(self._factor, law.names)
        if law.how == "times":
            share = by in self._known and self._found.values[by] * self._found.units[by].size < 1
            forward = f"{part} {'of' if share else '×'} {whole}"
            return {base: f"{result} ÷ {part}", by: f"{result} ÷ {whole}"}.get(name, forward)
        if name == by:
            larger, smaller = (result, whole) if law.how == "more" else (whole, result)
            return f"({larger} - {smaller}) ÷ {whole}"
        one = "100%" if part.endswith(("%", "cent")) else "1"
        factor = f"({one} {'+' if law.how == 'more' else '-'} {part})"
        return f"{result} ÷ {factor}" if name == base else f"{whole} × {factor}"

    def _conversions(self, law: Law, new: str) -> Iterator[str]:
        """Each amount that must change its unit for the step's figures to work out."""
        units = self._found.units
        used = [name for name in dict.fromkeys(law.names) if name != new]
        ranked = sorted([new, *used], key=lambda name: -len(units[name].factors))
        chosen = {(f.base, f.degree): f for name in ranked[::-1] for f in units[name].factors}
        for name in (*used, new) if len(used) > 1 else ():
            factors = units[name].factors
            unit = Unit(tuple(chosen[f.base, f.degree]._replace(power=f.power) for f in factors))
            if law.kind != "product" and units[name].dimension == units[new].dimension:
                unit = units[new]
            if (
                unit.size != units[name].size
                and units[name].dimension
                and name not in self._verbatim
            ):
                value: Fraction = self._found.values[name] * units[name].size / unit.size
                both = [self._value(name), self._wording.amount(value, unit)]
                yield " = ".join(both[::-1] if name == new else both)


def _is_verb(word: str) -> bool:
    return word in ("be", "do") or bool(lexicon_program().session().rows("verb-class", word, None))


def _letter(place: int) -> str:
    return "xyz"[place] if place < 3 else f"x{place + 1}"
