"""Measure how many wrong stories the kernel rejects, by spoiling right ones in one place each.

    python -m groundo.evals.mutation [STORIES.jsonl]

A row has a `text` and a `story`. A mutant counts if its arithmetic alone gives another answer.
"""

from __future__ import annotations

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random

from groundo.relations import built_in_firewall
from groundo.relations.lexicon import lexicon_program
from groundo.relations.sexp import show
from groundo.solver.kernel import Declaration, Judgement, Kernel, Law, Story
from groundo.solver.kernel.laws import solve

OWN_STORIES = Path(__file__).with_name("stories.jsonl")
MOST_OF_A_KIND = 3

_NEIGHBOURS = (
    ("second", "minute", "hour", "day", "week"),
    ("month", "year"),
    ("inch", "foot", "mile", "centimeter", "meter", "kilometer"),
    ("gram", "kilogram", "ounce", "pound"),
    ("milliliter", "liter", "cup", "gallon"),
    ("cent", "dollar"),
)

Mutants = Iterator[tuple[str, Story]]


def mutants(found: Judgement) -> Mutants:
    """Every story that differs from an accepted one by one mistake, with the mistake's kind."""
    story = found.story
    givens = [form for form in story.declarations if form.kind == "given"]
    for law in story.laws:
        for kind, changed in _misread(law):
            yield kind, _with(story, law, changed)
        for place, name in enumerate(law.terms):
            if law.kind in ("sum", "change") and len(law.terms) > 1 and (place or not law.signs):
                yield from _dropped(story, law, place)
            for other in givens if any(form.name == name for form in givens) else ():
                if other.name not in law.names:
                    terms = (*law.terms[:place], other.name, *law.terms[place + 1 :])
                    yield "numeral reused", _with(story, law, replace(law, terms=terms))
    for form in story.declarations:
        for unit in _other_units(found, form):
            yield "unit changed", _with(story, form, replace(form, unit=unit))
        for given in givens if form.kind == "aside" else ():
            swapped = _with(story, given, replace(given, quote=form.quote))
            yield "distractor used", _with(swapped, form, replace(form, quote=given.quote))
    for name in found.values:
        if all(form.name != name for form in story.declarations):
            ask = replace(story.ask, name=name, unit=str(found.units[name]))
            yield "another quantity asked", _with(story, story.ask, ask)


def _misread(law: Law) -> Iterator[tuple[str, Law]]:
    def exchanged(place: int) -> Law:
        terms = (*law.terms[:place], law.result, *law.terms[place + 1 :])
        return replace(law, result=law.terms[place], terms=terms)

    places = range(len(law.terms))
    if law.kind == "change":
        yield "start and end swapped", exchanged(0)
        for place in places[1:]:
            signs = tuple(-sign if at == place else sign for at, sign in enumerate(law.signs))
            yield "sign flipped", replace(law, signs=signs)
    elif law.kind == "compare":
        yield "sides swapped", exchanged(0)
        for how in ("more", "less", "times"):
            yield "comparison changed", replace(law, how=how)
    elif law.kind == "sum":
        yield from (("whole and part swapped", exchanged(place)) for place in places)
        yield "sum for product", replace(law, kind="product")
    elif law.kind == "product":
        yield from (("product for quotient", exchanged(place)) for place in places)
        yield "sum for product", replace(law, kind="sum")


def _dropped(story: Story, law: Law, place: int) -> Mutants:
    name, terms = law.terms[place], law.terms[:place] + law.terms[place + 1 :]
    signs = law.signs[:place] + law.signs[place + 1 :]
    kind = law.kind if len(terms) > 1 else "sum"
    shorter = _with(story, law, replace(law, kind=kind, terms=terms, signs=signs))
    for form in story.declarations:
        unused = all(name not in other.names for other in shorter.laws)
        if form.name == name and form.kind == "given" and unused:
            yield "numeral dropped", _with(shorter, form, None)
            aside = Declaration("", "aside", quote=form.quote, why="not needed")
            yield "numeral set aside", _with(shorter, form, aside)


def _other_units(found: Judgement, form: Declaration) -> Iterator[str]:
    """A unit with one measure in place of another. A `known` has no words to check it by."""
    written = str(found.units[form.name]) if form.kind in ("given", "ask") else ""
    for family in _NEIGHBOURS:
        for factor in found.units[form.name].factors if written else ():
            if factor.noun in family:
                yield from (written.replace(factor.noun, other) for other in family)


def _with(story: Story, old: Declaration | Law, new: Declaration | Law | None) -> Story:
    forms = [new if form is old else form for form in (*story.declarations, *story.laws)]
    return Story(
        tuple(form for form in forms if isinstance(form, Declaration)),
        tuple(form for form in forms if isinstance(form, Law)),
    )


def written(story: Story) -> str:
    """A story as text."""
    forms: list[tuple[object, ...]] = []
    for it in story.declarations:
        rest = {"aside": (it.quote, it.why), "clock": (it.name, it.quote)}
        rest["known"] = (it.name, it.unit, it.value, it.why)  # type: ignore[assignment]
        forms.append((it.kind, *rest.get(it.kind, (it.name, it.unit, it.quote))))
    for law in story.laws:
        terms: list[object] = [law.how, *law.terms] if law.how else [*law.terms]
        if law.kind == "change":
            events = zip(law.signs[1:], law.terms[1:], strict=True)
            terms[1:] = [("gain" if sign > 0 else "loss", name) for sign, name in events]
        forms.append((law.kind, law.result, *terms))
    return " ".join(map(show, forms))


def _unchecked(found: Judgement, right: Judgement) -> Fraction | None:
    """The number that a mutant's laws give, whatever its faults."""
    stated, ask = {}, found.story.ask.name
    for form in found.story.declarations:
        numeral = found.quotes[form].numeral if form in found.quotes else None
        if form.name and (numeral or form.value is not None):
            read = numeral.value if numeral and not found.units[form.name].is_pure else None
            value = right.values[form.name] if read is None else read
            stated[form.name] = value * found.units[form.name].size
    solved = solve(found.story.laws, found.units, stated, ask)
    return solved.values[ask] / found.units[ask].size if ask in solved.values else None


def trials(
    kernel: Kernel, rows: Iterable[tuple[str, str]], seed: int = 0
) -> Iterator[tuple[str, Judgement]]:
    """The verdicts on some mutants of each kind that change the answer of each accepted story."""
    chance = Random(seed)
    for text, source in rows:
        right = kernel.judge(text, source)
        spoilt = [] if right.faults else list(mutants(right))
        chance.shuffle(spoilt)
        taken: Counter[str] = Counter()
        for kind, story in spoilt:
            if taken[kind] < MOST_OF_A_KIND:
                found = kernel.judge(text, written(story))
                readable = all(fault.name != "syntax" for fault in found.faults)
                if readable and _unchecked(found, right) not in (None, right.answer):
                    taken[kind] += 1
                    yield kind, found


def rejections(path: Path = OWN_STORIES) -> dict[str, tuple[int, int]]:
    """For each kind of mutant, and for `all`: how many are rejected, and how many there are."""
    rows = map(json.loads, path.read_text("utf-8").splitlines())
    kernel = Kernel(lexicon_program(), built_in_firewall())
    rejected: Counter[str] = Counter()
    made: Counter[str] = Counter()
    for kind, found in trials(kernel, [(row["text"], row["story"]) for row in rows]):
        made.update((kind, "all"))
        rejected.update((kind, "all") if found.faults else ())
    return {kind: (rejected[kind], made[kind]) for kind in sorted(made)}


if __name__ == "__main__":
    for kind, (caught, count) in rejections(*map(Path, sys.argv[1:2])).items():
        print(f"{kind:24}{caught:6} of {count:<6}{caught / count:5.0%}")
