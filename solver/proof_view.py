"""A judged story as a teacher would set it out, with the confirmed kept apart from the assumed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from groundo.display import Highlight, Line, Mark, Section, Steps, Tone, Tree, View
from groundo.solver.kernel import Declaration, Fault, Judgement, Note
from groundo.solver.kernel.quotes import ASKING
from groundo.solver.kernel.story import owner_of
from groundo.solver.kernels import kernel_for
from groundo.solver.wording import Wording
from groundo.solver.working import Working

# A quotation, a keyword, or an article; or else a word that may be the name of a quantity.
_WORDS = re.compile(r'"[^"]*"|`[^`]*`|(?<=\bis )(?:an?|in|what)(?= )|([^\s,:;]+)')


def judgement_view(found: Judgement) -> View:
    """The working, and what it rests on; or the faults, and the words that they are about."""
    text = found.passage.text
    if found.faults:
        marks = dict.fromkeys(Mark(f.span, f.name, "bad") for f in found.faults if f.span)
        return Section((*map(_fault, found.faults), *[Highlight(text, tuple(marks))] * bool(marks)))
    working = Working(found, Wording(text, kernel_for().measures))
    lists: list[tuple[str, Sequence[Note], Tone]] = [
        ("Confirmed by the words", found.confirmed, "good"),
        ("Assumed", found.assumptions, "warning"),
    ]
    trees = [
        Tree(title, tuple(dict.fromkeys(_notes(notes, found, working))), tone=tone)
        for title, notes, tone in lists
        if notes
    ]
    return Section((Steps(text, working.steps), *trees))


def _fault(fault: Fault) -> Line:
    message = f"{fault.form}\n  {fault.message}" if fault.form else fault.message
    return Line(message, "bad", f"Fault ({fault.name})")


def _notes(notes: Sequence[Note], found: Judgement, working: Working) -> Iterator[Tree]:
    """Notes in a reader's terms: by amounts, since the names of a story may mean nothing."""
    forms = {form.source: form for form in found.story.declarations}
    own = [(note.kind, forms[note.form].name) for note in notes if note.form in forms]
    if measured := [name for kind, name in own if kind in ("unit", "ask")]:
        yield Tree(f"the unit{'s' * (len(measured) > 1)} of {working.listed(measured)}")
    owned = [name for kind, name in own if kind == "owner"]
    for owner in dict.fromkeys(filter(None, map(owner_of, owned))):
        names = [name for name in owned if owner_of(name) == owner]
        belong = "belong" if len(names) > 1 else "belongs"
        yield Tree(f"{working.listed(names)} {belong} to {working.title(f'{owner}.')}")
    sums = {law.source: law.result for law in found.story.laws if law.kind == "sum"}
    wholes = [n for n in notes if n.message.startswith(f"{sums.get(n.form)} is the whole")]
    if wholes:
        whole = "is the whole of its sum" if len(wholes) == 1 else "are the wholes of their sums"
        yield Tree(f"{working.listed([sums[note.form] for note in wholes])} {whole}")
    for note in (note for note in notes if note not in wholes):
        form = forms.get(note.form)
        if not form or note.kind not in ("unit", "ask", "owner"):
            yield Tree(_worded(note, form, found, working), note=_verb(note, found))


def _verb(note: Note, found: Judgement) -> str:
    """The word that a note on a sign points at, unless that is only the place of its amount."""
    word = found.passage[note.span] if note.span and note.kind == "sign" else ""
    places = [quote.place for quote in found.quotes.values() if quote.numeral]
    plain = note.span in places or word.casefold() in (*ASKING, "many", "much")
    return f'"{word}"' if word.isalpha() and not plain else ""


def _worded(note: Note, form: Declaration | None, found: Judgement, working: Working) -> str:
    law = next((law for law in found.story.laws if law.source == note.form), None)
    if note.kind == "law":
        return "each step relates the right amounts, and all of them"
    if note.kind == "aside":
        return note.message
    if form and note.kind == "known":
        return f"{working.amount(form.name)}: {form.why}"
    if form and note.kind == "mention":
        step = working.step_of(form.name)
        meant = f"the result of step {step}" if step else working.amount(form.name)
        return f'"{form.quote}" {"asks for" if form.kind == "ask" else "is"} {meant}'
    if law and law.kind == "compare" and note.kind == "anchor":
        result, base, by = map(working.amount, law.names)
        return f"{result} is {by} {law.how}{' than' * (law.how != 'times')} {base}"
    return _WORDS.sub(
        lambda word: working.amount(word[1]) if word[1] in found.values else word[0], note.message
    )
