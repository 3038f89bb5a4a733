"""Whether a word is more often a noun or a verb, by the company that it keeps.

The treebank is too small to say so for most words, and a corrector must know: "can be solve" is
good English if "solve" may be a noun.
"""

from __future__ import annotations

from functools import lru_cache

from groundo.grammar.correction.lexical.frequencies import pair_count
from groundo.grammar.costs import BIT, surprise
from groundo.grammar.vocabulary import vocabulary

_BEFORE_NOUN = ("the", "a", "an", "of", "their", "his", "in", "for")
_BEFORE_VERB = {
    "plain": ("we", "they", "you", "will", "not", "would", "can", "should"),
    "inflected": ("he", "she", "it", "which", "who", "also"),
}
_FORMS = {"NN": "plain", "VB": "plain", "VBP": "plain", "NNS": "inflected", "VBZ": "inflected"}
_UNLISTED = 60_000
_GRACE, _MOST = 2 * BIT, 8 * BIT


@lru_cache(maxsize=1 << 15)
def class_doubt(word: str, tag: str) -> int:
    """What it costs to read a word with a tag that its neighbours in a large corpus deny.

    >>> class_doubt("solve", "NN") > class_doubt("solve", "VB") == 0
    True
    """
    if tag not in _FORMS or vocabulary().is_function_word(word):
        return 0
    if any(entry.tag == "MD" for entry in vocabulary().entries.get(word, ())):
        return _MOST * (tag != "NN")
    noun = _UNLISTED + sum(pair_count(before, word) for before in _BEFORE_NOUN)
    verb = _UNLISTED + 2 * sum(pair_count(before, word) for before in _BEFORE_VERB[_FORMS[tag]])
    own = noun if tag[0] == "N" else verb
    return max(0, min(surprise(own, noun + verb) - _GRACE, _MOST))
