"""Whether a word is more often a noun, a verb or an adjective, by the company that it keeps.

The treebank is too small to say so for most words, and a corrector must know: "can be solve" is
good English if "solve" may be a noun.
"""

from __future__ import annotations

from functools import lru_cache

from groundo.grammar.correction.lexical.company import company
from groundo.grammar.correction.lexical.frequencies import pair_count
from groundo.grammar.costs import BIT, surprise
from groundo.relations.lexicon.inflections import lemmas
from groundo.relations.lexicon.vocabulary import vocabulary

_FORMS = {"NN": "plain", "VB": "plain", "VBP": "plain", "NNS": "inflected", "VBZ": "inflected"}
_UNLISTED = 60_000
_GRACE, _MOST = 2 * BIT, 8 * BIT
_FLAT_ADVERB = 3 * BIT
_UNLISTED_CLASS = 5 * BIT


@lru_cache(maxsize=1 << 15)
def class_doubt(word: str, tag: str) -> int:
    """What it costs to read a word with a tag that its neighbours in a large corpus deny.

    >>> class_doubt("solve", "NN") > class_doubt("solve", "VB") == 0
    True
    """
    if vocabulary().is_function_word(word):
        return 0
    listed = dict(lemmas(word))
    if tag == "NNP":
        return _UNLISTED_CLASS * (listed.get("NNS", word) != word)
    if tag == "NN" and list(listed) == ["JJ"]:
        return _UNLISTED_CLASS
    adjective = "JJ" in listed and word not in vocabulary().entries
    if tag not in _FORMS:
        return _FLAT_ADVERB * (tag == "RB" and adjective and not word.endswith("ly"))
    if any(entry.tag == "MD" for entry in vocabulary().entries.get(word, ())):
        return _MOST * (tag != "NN")
    noun = _UNLISTED + _preceded(word, "before-noun")
    verb = _UNLISTED + 2 * _preceded(word, f"before-{_FORMS[tag]}-verb")
    quality = 0
    if adjective:  # An article comes before an adjective too.
        noun = _UNLISTED + 2 * sum(pair_count(word, after) for after in company("after-noun"))
        quality = _UNLISTED + 4 * _preceded(word, "before-adjective")
    own = noun if tag[0] == "N" else verb
    return max(0, min(surprise(own, noun + verb + quality) - _GRACE, _MOST))


@lru_cache(maxsize=64)
def _preceded(word: str, place: str) -> int:
    return sum(pair_count(before, word) for before in company(place))
