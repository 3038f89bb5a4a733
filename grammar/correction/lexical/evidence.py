"""How strongly a string that no list has speaks of a slip for some word, and not of a new word.

Its absence from the lists counts for nothing. What counts is that it is long and yet one cheap
slip from a common word, which fits its place and has no close rival. All figures are in bits.
"""

from __future__ import annotations

from typing import NamedTuple

from groundo.grammar.costs import BIT


class Bar(NamedTuple):
    """The evidence at which a respelling is suggested, and that at which it is made."""

    suggested: int
    made: int


PROSE, TECHNICAL = Bar(-16 * BIT, -10 * BIT), Bar(-12 * BIT, -6 * BIT)
"""Text about code coins more words, so it needs more evidence."""

LETTER, LETTERS = 2 * BIT, 10
"""For each letter, up to so many: a long string is seldom near a word by chance."""

SAME_SOUND = 3 * BIT
"""If it is said as the word is."""

LEAD = 15 * BIT
"""Half of a candidate's lead over the next counts, up to a lead of this much."""

CLOSE = 3 * BIT
"""In text about code, a candidate that leads by less is only suggested."""

SECOND_SLIP = 2 * BIT
"""Against it, if one edit does not make the word."""

FORMED, KIN = 6 * BIT, 12 * BIT
"""If it is a regular derivation or compound; and more, if the word has the same stem.

So has a technical term that differs only in its ending: "lemmatize" and "lemmatizer".
"""

OBSCURE = 4 * BIT
"""If the largest lists have it."""

NAME = 9 * BIT
"""If it opens a sentence, where it may be a name."""

FAMILIAR = 11 * BIT
"""A word that the document uses elsewhere is no rarer than this."""
