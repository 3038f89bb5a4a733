"""The words that change with a numeral: its article, its noun and its verb."""

from __future__ import annotations

from groundo.grammar import Word
from groundo.relations.lexicon.inflections import paradigm
from groundo.solver.variants.passage import Edit, Passage, Sentence, facts, respell


def article(sentence: Sentence, numeral: Word, surface: str) -> list[Edit]:
    """The edit to "a" or "an" before a numeral that is now written `surface`."""
    # Solving imports this module, and should not wait for the corrector's.
    from groundo.grammar.correction.lexical.sounds import first_sound

    before = sentence.beside(numeral, -1)
    if before and before.text == "$":
        before = sentence.beside(before, -1)
    if before is None or before.tag != "DT" or before.text.lower() not in ("a", "an"):
        return []
    return [respell(before, "an" if first_sound(surface) == "vowel" else "a")]


def counted(sentence: Sentence, numeral: Word) -> Word | None:
    """The noun that a numeral counts, or the currency sign before it."""
    return sentence.head(numeral) if numeral.relation == "nummod" else None


def other_number(passage: Passage, sentence: Sentence, numeral: Word) -> tuple[Edit, ...] | None:
    """The edits that turn "one" into many, or many into "one". None if they are not sure.

    They are sure for a plain noun phrase to which nothing else in the text may refer.
    """
    noun = counted(sentence, numeral)
    if noun is None or numeral.number is None or passage.says("refers-back"):
        return None
    to_plural = numeral.number.canonical == 1
    plain = all(
        w.relation in ("nummod", "amod", "case", "punct") for w in sentence.dependents(noun)
    )
    definite = any(
        word.lemma == noun.lemma and other.dependents(word, "det", "poss", "case")
        for other, word in passage.words
        if word is not noun
    )
    forms = paradigm(noun.lemma)
    own, wanted = ("NN", "NNS") if to_plural else ("NNS", "NN")
    if not plain or definite or noun.text not in forms.get(own, ()) or wanted not in forms:
        return None
    if forms["NN"][0] == forms.get("NNS", forms["NN"])[0]:
        return None
    edit = respell(noun, forms[wanted][0])
    if noun.relation in ("obj", "npadv"):
        return (edit,)
    verb = _verb(sentence, noun, to_plural) if noun.relation == "nsubj" else None
    return None if verb is None else (edit, *verb)


def _verb(sentence: Sentence, subject: Word, to_plural: bool) -> tuple[Edit, ...] | None:
    """The edit, if one is needed, that makes the subject's verb agree."""
    main = sentence.head(subject)
    if main is None or sentence.dependents(main, "conj"):
        return None
    if any(word.tag.startswith("NN") for word in sentence.dependents(main, "pred", "obj")):
        return None
    verb = min([main, *sentence.dependents(main, "aux", "cop")], key=lambda word: word.index)
    for forms in facts("agrees", 2):
        if verb.text.lower() in forms:
            return (respell(verb, forms[to_plural]),)
    if verb.tag in ("VBD", "MD"):
        return ()
    spellings = paradigm(verb.lemma).get("VBP" if to_plural else "VBZ")
    return (respell(verb, spellings[0]),) if spellings and verb.tag in ("VBP", "VBZ") else None
