"""Amounts in words, for proofs and refusals."""

from __future__ import annotations

from groundo.relations.lexicon.inflections import paradigm
from groundo.relations.terms import Term
from groundo.solver.sentences import Span
from groundo.solver.story import Story, head_of

_PHRASE = ("det", "amod", "nummod", "compound", "advmod", "npadv")
_PREPOSITIONS = {
    "to": "to",
    "from": "from",
    "place": "in",
    "for": "for",
    "with": "with",
    "of": "in",
}
_WHEN = {"start": "at first", "end": "in the end", "left": "in the end", "total": "in all"}


def phrase_span(story: Story, amount: Term) -> Span:
    """The words of an amount's own phrase."""
    head = story.words[head_of(amount)]
    start, end = story.sentence_of(amount)
    words = [word for at, word in story.words.items() if start <= at < end]
    own = [w for w in words if w is head or (w.head == head.index and w.relation in _PHRASE)]
    return min(word.span[0] for word in own), max(word.span[1] for word in own)


def quoted(story: Story, amount: Term) -> str:
    """An amount's own phrase, in quotation marks."""
    start, end = phrase_span(story, amount)
    return f'"{story.text[start:end]}"'


def plural(noun: str) -> str:
    """The plural of a noun, or of the last word of a compound."""
    first, space, last = noun.rpartition(" ")
    return first + space + (paradigm(last).get("NNS") or (last + "s",))[0]


def unit_of(story: Story, amount: Term) -> str:
    """What an amount's value counts, in the plural; nothing, for a pure number."""
    units = [str(unit) for _, unit in story.session.rows("unit-of", amount, None)]
    return " and ".join(map(plural, units))


def describe(story: Story, amount: Term) -> str:
    """An amount as the solver understood it: "apples that Sam gave, to friend"."""
    if label := story.the(amount, "label"):
        return str(label)
    if isinstance(amount, tuple) and amount[0] == "factor":
        return f"the factor in {quoted(story, amount)}"
    if isinstance(amount, tuple) and amount[0] == "gap":
        return f"the difference in {unit_of(story, amount)}"
    facets: dict[str, list[str]] = {}
    for dimension, refs in story.all(amount, "facet"):
        facets.setdefault(dimension, []).append(" and ".join(_named(story, ref) for ref in refs))
    sorts = f"({', '.join(facets['sort'])})" if "sort" in facets else ""
    per = [
        f"per {story.the(amount, 'per-unit') or _named(story, ref)}"
        for ref in story.all(amount, "per")
    ]
    flags = story.all(amount, "flag")
    parts = [
        unit_of(story, amount) or "things",
        sorts,
        *per,
        _deed(story, amount, facets.get("agent", [])),
        *(f"{word} {name}" for d, word in _PREPOSITIONS.items() for name in facets.get(d, ())),
        *(f"({name})" for name in facets.get("time", ())),
        next((words for flag, words in _WHEN.items() if flag in flags), ""),
    ]
    return " ".join(part for part in parts if part)


def _deed(story: Story, amount: Term, agents: list[str]) -> str:
    verb, kind = story.the(amount, "verb"), story.the(amount, "type")
    if verb in (None, "have"):
        return f"held by {agents[0]}" if agents else ""
    lemma, _, particle = str(verb).partition(" ")
    forms = paradigm(lemma)
    regular = (lemma.removesuffix("e") + "ed",)
    past = f"{(forms.get('VBD') or regular)[0]} {particle}".strip()
    done = f"{(forms.get('VBN') or forms.get('VBD') or regular)[0]} {particle}".strip()
    negation = "not " if "negated" in story.all(amount, "flag") else ""
    if story.the(amount, "role") == "doer":
        return f"that did not {verb}" if negation else f"that {past}"
    if story.the(amount, "role") == "aside":
        return f"(in the clause with '{verb}')"
    by = f" by {agents[0]}" if agents else ""
    return f"{negation}{'to be ' if kind == 'goal' else ''}{'paid' if verb == 'cost' else done}{by}"


def named(story: Story, referent: Term) -> str:
    """A referent, with its names capitalised as the text has them."""
    return _named(story, referent)


def _named(story: Story, referent: Term) -> str:
    head, modifiers = referent
    names = story.names
    words = [f"{names.get(m[1], m[1])}'s" if isinstance(m, tuple) else str(m) for m in modifiers]
    return " ".join(names.get(word, word) for word in [*words, str(head)])
