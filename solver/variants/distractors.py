"""A sentence that cannot bear on the question."""

from __future__ import annotations

from collections.abc import Iterator

from groundo.relations.lexicon import may_be
from groundo.relations.lexicon.inflections import paradigm
from groundo.solver.variants.chance import Chance
from groundo.solver.variants.names import fresh_name
from groundo.solver.variants.passage import Edit, Passage, Sentence, facts, is_in, listed

_TRIES = 2


def distractors(passage: Passage, renamed: str, chance: Chance) -> Iterator[Edit]:
    """Edits that each add a sentence, to be tried in turn.

    The first count things that no counted noun of the passage could name. The last has no number,
    for problems in which the solver will set none aside. `renamed` is the text with its new names.
    """
    counting = chance.shuffled(_counting(passage, fresh_name(renamed, "either", chance), chance))
    remarks = [remark for topic, remark in facts("remark", 2) if topic not in passage.text.lower()]
    openings = list(_openings(passage))
    for sentence in (*counting[:_TRIES], *chance.shuffled(remarks)[:1]):
        at = chance.pick(openings)
        yield (at, at), f"{sentence} "


def _counting(passage: Passage, name: str | None, chance: Chance) -> Iterator[str]:
    nouns = {word.lemma for _, word in passage.words if word.tag in ("NN", "NNS")}
    counted = {
        word.lemma
        for sentence, word in passage.words
        if word.tag == "NNS" or sentence.dependents(word, "nummod")
    }

    def foreign(noun: str) -> bool:
        return noun not in nouns and not any(may_be(noun, other) for other in counted)

    def filled(frames: str, thing: str, **slots: str) -> str:
        things, count = paradigm(thing)["NNS"][0], 2 + chance.below(18)
        return chance.pick(listed(frames)).format(count=count, things=things, **slots)

    for thing, where, place in facts("scene", 3):
        if foreign(thing) and place not in nouns:
            yield filled("scene-frame", thing, where=where, place=place)
    # One more person would give a pronoun one more antecedent.
    if name and not passage.says("personal"):
        for thing in filter(foreign, listed("belonging")):
            yield filled("owner-frame", thing, name=name)


def _openings(passage: Passage) -> Iterator[int]:
    """Where a sentence can go without coming between a phrase and what it refers to."""
    yield passage.sentences[0].span[0]
    for place, sentence in enumerate(passage.sentences[1:], 1):
        start = sentence.span[0]
        stopped = passage.text[passage.sentences[place - 1].span[1] - 1] in ".!"
        elliptical = any(map(_omits_a_noun, passage.sentences[place:]))
        if stopped and not elliptical and not passage.says("impersonal", start):
            yield start


def _omits_a_noun(sentence: Sentence) -> bool:
    """Whether a quantity stands without its noun, as in "ate 3" and "how many are left"."""
    for word in sentence.words:
        if word.number or is_in("quantifier", word):
            head = sentence.head(word)
            if head is None or not head.tag.startswith("NN"):
                return True
    return False
