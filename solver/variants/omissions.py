"""Taking a number out of a problem, and leaving good English behind.

The sentence stays. Without "She ate 2 pears" a story still has an answer, though another one;
with "She ate some pears" it has none.
"""

from __future__ import annotations

from groundo.grammar import Word
from groundo.relations.lexicon.vocabulary import vocabulary
from groundo.solver.variants.agreement import counted
from groundo.solver.variants.passage import Edit, is_in, respell
from groundo.solver.variants.slots import Slot

_DETERMINING = ("DT", "PRP$", "POS", "JJ", "CD", "HYPH")


def omission(slot: Slot) -> Edit | None:
    """The edit that puts a vague word in a numeral's place, if one fits there."""
    sentence, word = slot.sentence, slot.word
    noun, after = counted(sentence, word), sentence.beside(word, 1)
    first = noun if noun and noun.text == "$" else word
    before = sentence.beside(first, -1)
    if before and (before.tag in _DETERMINING or is_in("limiter", before)):
        return None
    if noun and noun.relation in ("compound", "amod"):
        return None
    measure = noun is not None and (noun.relation == "npadv" or _is_unit(noun))
    vague = "several" if measure or is_in("comparative", after) else "some"
    if first is not word:
        if after and after.tag.startswith("NN"):
            return None
        vague = "several dollars" if is_in("comparative", after) else "some money"
    elif not (after and after.lemma == "of"):
        countable = noun.tag == "NNS" if noun else not slot.style.suffix and word.relation != "pred"
        if slot.value <= 1 or not countable:
            return None
    span = first.span[0], word.span[1]
    return span, vague.capitalize() if before is None else respell(word, vague)[1]


def _is_unit(noun: Word) -> bool:
    return any(noun.lemma in vocabulary().listed(group) for group in ("unit", "period"))
