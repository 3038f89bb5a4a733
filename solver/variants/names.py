"""New names for the people in a problem."""

from __future__ import annotations

import re
from collections.abc import Mapping

from groundo.grammar import Word
from groundo.relations.lexicon import lexicon_program
from groundo.relations.lexicon.vocabulary import vocabulary
from groundo.solver.kernel.story import Story, owner_of
from groundo.solver.variants.chance import Chance
from groundo.solver.variants.passage import Edit, Passage, Sentence, facts, is_in, listed

Cast = Mapping[str, str]
"""Each person's name, with the group in words.rules from which a new one may be taken."""

_ROLES = ("nsubj", "iobj", "poss")
_HANDING = ("give", "pay", "sell", "acquire", "buy")


def cast_of(passage: Passage, story: Story) -> Cast:
    """The people who can be renamed.

    Someone who alone can be the text's "she" or "he" gets a name that usually goes with that
    pronoun. Anyone else gets a name that goes with either, so no name's gender is ever guessed.
    """
    mentions: dict[str, list[tuple[Sentence, Word]]] = {}
    for sentence, word in passage.words:
        if re.fullmatch(r"[^\W\d_]{2,}", word.text) and word.text.istitle():
            mentions.setdefault(word.text, []).append((sentence, word))
    owners = {owner_of(name.casefold()) for law in story.laws for name in law.names}
    cast = {}
    for name, places in mentions.items():
        pronouns = _pronouns_for(name, passage)
        groups = [group for group, words in facts("pronouns", 2) if pronouns & set(words)]
        if (pronouns & {"it"} and not groups) or not all(_may_be_person(*p) for p in places):
            continue
        if any(is_in("title", sentence.beside(word, -1)) for sentence, word in places):
            cast[name] = "surname"
        elif name.casefold() in owners or any(_has_role(*place) for place in places):
            cast[name] = groups[0] if len(groups) == 1 else "either"
    return cast


def new_names(passage: Passage, cast: Cast, chance: Chance) -> list[Edit]:
    """The edits that give each of the cast a name that the text does not hold."""
    taken = passage.text
    edits = []
    for name, group in cast.items():
        fresh = fresh_name(taken, group, chance) or name
        taken += f" {fresh}"
        for sentence, word in passage.words:
            if word.text == name or _lacks_capital(sentence, word, name):
                edits.append((word.span, fresh))
                mark = sentence.beside(word, 1)
                if mark and mark.tag == "POS" and len(mark.text) == 1:
                    edits.append((mark.span, f"{mark.text}s"))
    return edits


def fresh_name(text: str, group: str, chance: Chance) -> str | None:
    """A name of the group that is not in the text, if one is left."""
    used = set(re.findall(r"\w+", text.lower()))
    unused = [name for name in listed(group) if name.lower() not in used]
    return chance.pick(unused) if unused else None


def _lacks_capital(sentence: Sentence, word: Word, name: str) -> bool:
    """Whether it is the name in lower case, rather than "will" or "a rose"."""
    bare = word.tag in ("NN", "NNP") and not sentence.dependents(word, "det", "nummod", "poss")
    return word.text == name.lower() and bare and word.relation != "compound"


def _pronouns_for(name: str, passage: Passage) -> set[str]:
    """The pronouns that act or own after a name, while no one else has been a subject."""
    pronouns: set[str] = set()
    subjects: set[str] = set()
    for _, word in passage.words:
        if word.tag.startswith("PRP") and word.relation in _ROLES and subjects == {name}:
            pronouns.add(word.text.lower())
        elif word.relation == "nsubj" and word.tag in ("NN", "NNP"):
            subjects.add(word.text)
    return pronouns


def _may_be_person(sentence: Sentence, word: Word) -> bool:
    """It is a name by itself or after a title, and stands where no place or date would."""
    calendar = word.text.lower() in vocabulary().listed("calendar")
    if word.tag != "NNP" or calendar or is_in("not-a-name", word) or is_in("title", word):
        return False
    before, after = sentence.beside(word, -1), sentence.beside(word, 1)
    if after and after.tag == "POS":
        return not before or before.tag != "NNP" or is_in("title", before)
    if word.relation == "compound" or sentence.dependents(word, "det", "nummod"):
        return False
    parts = sentence.dependents(word, "compound")
    return all(is_in("title", part) for part in parts) and not is_in("place-preposition", before)


def _has_role(sentence: Sentence, word: Word) -> bool:
    """It acts, owns or receives, alone or in a list."""
    head = sentence.head(word)
    if word.relation == "conj" and head:
        return _has_role(sentence, head)
    cases = {case.lemma for case in sentence.dependents(word, "case")}
    verb = head if head is None or head.tag.startswith("VB") else sentence.head(head)
    receives = bool(cases & {"to", "from"}) and verb is not None and _hands_over(verb.lemma)
    return word.relation in _ROLES or "than" in cases or receives


def _hands_over(verb: str) -> bool:
    classes = lexicon_program().session().rows("verb-class", verb, None)
    return any(name in _HANDING for _, name in classes)
