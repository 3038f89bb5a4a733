"""The language of stories: its forms, and how they are read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from groundo.relations.errors import ReadError, did_you_mean
from groundo.relations.sexp import read_forms
from groundo.relations.terms import Term
from groundo.solver.kernel.findings import Fault

MOST_CHARACTERS = 50_000
MOST_FORMS = 200
MOST_TERMS = 50

SHAPES = {
    "given": '(given NAME UNIT "quote")',
    "ask": '(ask NAME UNIT "quote")',
    "unknown": '(unknown NAME UNIT "quote")',
    "clock": '(clock NAME "quote")',
    "known": '(known NAME UNIT VALUE "why")',
    "aside": '(aside "quote" "why")',
    "sum": "(sum WHOLE PART PART ...)",
    "product": "(product PRODUCT FACTOR FACTOR ...)",
    "change": "(change END START (gain X) (loss Y) ...)",
    "compare": "(compare A more|less|times B D)",
    "whole": "(whole N up|down X) or (whole N gcd|lcm A B ...)",
    "pick": "(pick N greatest|least|median A B ...)",
}


@dataclass(frozen=True)
class Declaration:
    """A form that speaks of the text or of the world. An `aside` has no name and no unit."""

    source: str
    kind: str
    name: str = ""
    unit: str = ""
    quote: str = ""
    why: str = ""
    value: Fraction | None = None


@dataclass(frozen=True)
class Law:
    """A form that makes `result` follow from `terms`.

    `how` is the word that picks the operation of a compare, a whole or a pick. `signs` has 1 or -1
    for each term of a change, whose first term is its start. A compare's terms are B and D.
    """

    source: str
    kind: str
    result: str
    terms: tuple[str, ...]
    how: str = ""
    signs: tuple[int, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.result, *self.terms)


@dataclass(frozen=True)
class Story:
    """The well-formed forms of a story, each kind in the order of writing."""

    declarations: tuple[Declaration, ...] = ()
    laws: tuple[Law, ...] = ()

    @property
    def ask(self) -> Declaration:
        return next(form for form in self.declarations if form.kind == "ask")


def owner_of(name: str) -> str | None:
    """The word before the dot in a name.

    >>> owner_of("ines.start"), owner_of("gift")
    ('ines', None)
    """
    return name.partition(".")[0] if "." in name else None


def read_story(source: str) -> tuple[Story, list[Fault]]:
    """The forms of `source`, and the faults of their shapes and names.

    >>> read_story('(ask x plum "How many") (sum x a b)')[0].laws[0].terms
    ('a', 'b')
    """
    if len(source) > MOST_CHARACTERS:
        return Story(), [Fault("limit", None, f"A story has at most {MOST_CHARACTERS} characters.")]
    try:
        written = read_forms(source, "story")
    except ReadError as error:
        where = f"Line {error.place.line}, column {error.place.column}: " if error.place else ""
        return Story(), [Fault("syntax", None, f"{where}{error.message}.")]
    if len(written) > MOST_FORMS:
        return Story(), [Fault("limit", None, f"A story has at most {MOST_FORMS} forms.")]
    forms = [_form(form.term, form.source) for form in written]
    story = Story(
        tuple(form for form in forms if isinstance(form, Declaration)),
        tuple(form for form in forms if isinstance(form, Law)),
    )
    faults = [form for form in forms if isinstance(form, Fault)]
    asks = [form for form in written if type(form.term) is tuple and form.term[:1] == ("ask",)]
    if len(asks) != 1:
        message = f"A story has exactly one {SHAPES['ask']}, and this has {len(asks)}."
        faults.append(Fault("syntax", asks[1].source if asks else None, message))
    return story, [*faults, *_repeated_names(story)]


def _form(term: Term, source: str) -> Declaration | Law | Fault:
    if type(term) is tuple and len(term) > MOST_TERMS:
        return Fault("limit", source, f"A form has at most {MOST_TERMS} items.")
    match term:
        case ("given" | "ask" | "unknown" as kind, str(name), str() | 1 as unit, str(quote)):
            return Declaration(source, kind, name, str(unit), quote)
        case ("clock", str(name), str(quote)):
            return Declaration(source, "clock", name, "minute", quote)
        case ("known", str(name), str() | 1 as unit, int() | Fraction() as value, str(why)):
            return Declaration(source, "known", name, str(unit), why=why, value=Fraction(value))
        case ("aside", str(quote), str(why)):
            return Declaration(source, "aside", quote=quote, why=why)
        case ("sum" | "product" as kind, str(result), *terms) if _are_names(terms, 1):
            return Law(source, kind, result, tuple(terms))
        case ("change", str(end), str(start), *events) if events and all(map(_is_event, events)):
            signs = [1 if way == "gain" else -1 for way, _ in events]
            return Law(source, "change", end, (start, *[x for _, x in events]), "", (1, *signs))
        case ("compare", str(a), "more" | "less" | "times" as how, str(b), str(d)):
            return Law(source, "compare", a, (b, d), how)
        case ("whole", str(result), "up" | "down" as how, str(exact)):
            return Law(source, "whole", result, (exact,), how)
        case ("whole", str(result), "gcd" | "lcm" as how, *terms) if _are_names(terms, 2):
            return Law(source, "whole", result, tuple(terms), how)
        case ("pick", str(result), "greatest" | "least" | "median" as how, *terms):
            if _are_names(terms, 2):
                return Law(source, "pick", result, tuple(terms), how)
    head = term[0] if type(term) is tuple and term and type(term[0]) is str else ""
    if head in SHAPES:
        advice = "A number is never written in a law: give it a name with `given` or `known`."
        return Fault("syntax", source, f"Write it as {SHAPES[head]}. {advice}")
    message = f"This is no form of a story{did_you_mean(head, SHAPES) or '.'}"
    return Fault("syntax", source, f"{message} The forms are {', '.join(SHAPES)}.")


def _are_names(terms: list[Term], fewest: int) -> bool:
    return len(terms) >= fewest and all(type(term) is str for term in terms)


def _is_event(term: Term) -> bool:
    shaped = type(term) is tuple and len(term) == 2
    return shaped and term[0] in ("gain", "loss") and type(term[1]) is str


def _repeated_names(story: Story) -> Iterator[Fault]:
    nameless = [
        form.source for form in story.declarations if form.kind != "aside" and not form.name
    ]
    for source in nameless + [law.source for law in story.laws if not all(law.names)]:
        yield Fault("name", source, "A name is empty. Write it as a word.")
    declared = set()
    for form in story.declarations:
        if form.name in declared and form.kind != "aside":
            message = f"{form.name} is declared twice. Give each quantity a name of its own."
            yield Fault("name", form.source, message)
        declared.add(form.name)
    for law in story.laws:
        terms = dict.fromkeys(law.terms) if law.kind == "product" else law.terms
        for name, uses in Counter((law.result, *terms)).items():
            if uses > 1:
                yield Fault("name", law.source, f"{name} stands twice in this law. Use it once.")
