"""The kernel's verdict on a story: an exact answer with its assumptions, or its faults."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from groundo.arithmetic.equations import Solved, TooLarge
from groundo.relations import Firewall, Program
from groundo.solver.kernel.findings import FAULTS, Fault, Note
from groundo.solver.kernel.laws import infer_units, solve
from groundo.solver.kernel.passage import Passage
from groundo.solver.kernel.quotes import MOST_NUMERALS, Quote, Quoting
from groundo.solver.kernel.story import Declaration, Story, read_story
from groundo.solver.kernel.units import Measures, Unit
from groundo.solver.kernel.words import Words

MOST_TEXT = 20_000


@dataclass
class Judgement:
    """All that the kernel found. The story holds if there are no `faults`.

    `values` are in the order in which they were found, each in its unit of `units`.
    """

    passage: Passage
    story: Story
    quotes: dict[Declaration, Quote] = field(default_factory=dict)
    units: dict[str, Unit] = field(default_factory=dict)
    values: dict[str, Fraction] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    confirmed: list[Note] = field(default_factory=list)
    assumptions: list[Note] = field(default_factory=list)

    @property
    def answer(self) -> Fraction | None:
        return None if self.faults else self.values[self.story.ask.name]


class Kernel:
    """Checks stories, knowing only a lexicon and a firewall. Safe across threads."""

    def __init__(self, lexicon: Program, firewall: Firewall) -> None:
        self.measures = Measures(lexicon)
        self.words = Words(lexicon, firewall, self.measures)

    def judge(self, text: str, source: str) -> Judgement:
        """Check the story `source` against `text`, and report every independent fault."""
        if len(text) > MOST_TEXT or len(self.words.passage(text).numerals) > MOST_NUMERALS:
            message = f"A text has at most {MOST_TEXT} characters and {MOST_NUMERALS} numerals."
            return Judgement(Passage(""), Story(), faults=[Fault("limit", None, message)])
        story, faults = read_story(source)
        found = Judgement(self.words.passage(text), story, faults=faults)
        whole = not faults
        stated = self._ground(found, whole)
        if whole and not any(fault.name == "syntax" for fault in found.faults):
            found.units, misfits = infer_units(story.laws, found.units)
            faults, confirmed, assumed = self.words.weigh(
                found.passage, story, found.quotes, found.units
            )
            found.faults += faults + misfits
            found.confirmed += confirmed
            found.assumptions += [*assumed, *_taken_on_trust(found)]
            if not any(fault.name in ("limit", "quote", "dimension") for fault in found.faults):
                _conclude(found, stated)
        found.faults.sort(key=lambda fault: FAULTS.index(fault.name))
        return found

    def _ground(self, found: Judgement, whole: bool) -> dict[str, Fraction]:
        """Give each declaration its unit and its quote. The values are in base units."""
        passage, stated = found.passage, {}
        quoting = Quoting(passage, self.words.carried)
        currencies = self.measures.currencies(passage.words)
        for form in found.story.declarations:
            unit = self.measures.unit(form.unit or "1", currencies)
            quote = None if form.kind == "known" else quoting.take(form)
            if unit is None:
                message = f"{form.unit} is no unit. Write a noun and any divisors: km/hour, inch^2."
                found.faults.append(Fault("syntax", form.source, message))
            elif form.name:
                found.units[form.name] = unit
            if isinstance(quote, Fault):
                found.faults.append(quote)
            elif quote:
                found.quotes[form] = quote
            numeral = quote.numeral if isinstance(quote, Quote) else None
            value = numeral.value if numeral else form.value
            if unit and form.name and value is not None:
                in_percent = numeral and numeral.kind == "percent" and unit.is_pure
                fraction = numeral and unit.is_pure and value < 1
                stated[form.name] = value if in_percent or fraction else value * unit.size
        if whole and not any(fault.name == "quote" for fault in found.faults):
            for numeral in quoting.unused():
                words = passage[numeral.span]
                if passage.must_be_used(numeral):
                    advice = f'Declare it with `given`, or write (aside "{words}" "why").'
                    message = f'"{words}" is neither given nor set aside. {advice}'
                    found.faults.append(Fault("numeral", None, message, numeral.span))
                elif numeral.value is not None:
                    message = f'"{words}" is not needed'
                    found.assumptions.append(Note("aside", "", message, numeral.span))
        return stated


def _taken_on_trust(found: Judgement) -> Iterator[Note]:
    """What no words could confirm."""
    for form in found.story.declarations:
        span = found.quotes[form].span if form in found.quotes else None
        if form.kind in ("ask", "unknown"):
            yield Note("mention", form.source, f'{form.name} is what "{form.quote}" means', span)
        elif form.kind == "known":
            yield Note("known", form.source, f"{form.name} is {form.value}: {form.why}")
        elif form.kind == "aside" and all(note.form != form.source for note in found.confirmed):
            yield Note("aside", form.source, f'"{form.quote}" is not needed: {form.why}', span)
    for law in found.story.laws:
        yield Note("law", law.source, "it relates the right quantities, and all of them")


def _conclude(found: Judgement, stated: Mapping[str, Fraction]) -> None:
    story = found.story
    try:
        solved = solve(story.laws, found.units, stated, story.ask.name)
    except TooLarge as error:
        found.faults.append(Fault("limit", None, f"{error}."))
        return
    for name, value in solved.values.items():
        if name in found.units:
            found.values[name] = value / found.units[name].size
        else:
            message = f"The unit of {name} cannot be inferred. Declare it with `unknown`."
            found.faults.append(Fault("dimension", _law_of(story, name), message))
    # Values that rest on a contradicted form would only repeat that fault.
    trusted = not found.faults
    found.faults += list(_gaps(found, solved)) or (
        _impossibilities(found, stated) if trusted else ()
    )


def _gaps(found: Judgement, solved: Solved) -> Iterator[Fault]:
    story, ask = found.story, found.story.ask
    for conflict in solved.conflicts:
        laws = [law.source for index, law in enumerate(story.laws) if index in conflict]
        message = f"With the given values, these cannot all hold: {' '.join(laws)}."
        yield Fault("inconsistent", laws[-1], message)
    if solved.conflicts:
        return
    related = dict.fromkeys(name for law in story.laws for name in law.names)
    if ask.name not in solved.values:
        rest = ", ".join(name for name in related if name not in found.values and name != ask.name)
        message = f"The laws leave {ask.name} open{rest and f', and also {rest}'}."
        advice = "Add the missing law, and see that one quantity has one name."
        for law in story.laws:
            if law.how in ("gcd", "lcm") and all(term in solved.values for term in law.terms):
                yield Fault("count", law.source, f"A {law.how} is of whole numbers above zero.")
                return
        yield Fault("undetermined", ask.source, f"{message} {advice}", found.quotes[ask].span)
        return
    for index, law in enumerate(story.laws):
        if index not in solved.support[ask.name]:
            message = f"The answer does not need this law. Remove it, or link it to {ask.name}."
            yield Fault("unused", law.source, message)
    for form in story.declarations:
        if form.name and form.name not in related:
            span = found.quotes[form].span if form in found.quotes else None
            message = f"{form.name} is in no law. Use it, or make it an `aside`."
            yield Fault("unused", form.source, message, span)


def _impossibilities(found: Judgement, stated: Mapping[str, Fraction]) -> Iterator[Fault]:
    story, values, units = found.story, found.values, found.units
    rounded = {law.terms[0] for law in story.laws if law.how in ("up", "down")}
    divisible = {units[n].factors[0].noun for n in stated if values[n].denominator > 1}
    signed = any(value < 0 for value in stated.values())
    for name, value in values.items():
        noun, said = units[name].counted, f"{name} comes to {value} {units[name]}"
        if value < 0 and not signed:
            message = f"{said}. Check which amount is the whole, or the start."
            yield Fault("negative", _law_of(story, name), message)
            return
        if noun and value.denominator > 1 and noun not in divisible and name not in rounded:
            message = f"{said}, which is no whole count. Round it with `whole`, or mend the law."
            yield Fault("count", _law_of(story, name), message)
            return


def _law_of(story: Story, name: str) -> str | None:
    return next((law.source for law in story.laws if name in law.names), None)
