"""A line of a price list, as the analysis that the constructions read."""

from __future__ import annotations

from groundo.arithmetic.lexeme import Span
from groundo.grammar import Analysis, Word
from groundo.grammar.tokens import tokenize
from groundo.relations.lexicon.inflections import singulars

_SIGNS = {"$": "dollar", "£": "pound sterling", "€": "euro", "₹": "rupee", "¥": "yen", "¢": "cent"}


def priced_line(text: str, item: Span, price: Span) -> Analysis:
    """The item's last word is the root, and the price's unit hangs on it as `price`."""
    named, priced = tokenize(text, item), tokenize(text, price)
    noun = len(named) - 1
    unit = next(index for index, arc in enumerate(priced, len(named)) if not arc.number)
    words = []
    for index, arc in enumerate((*named, *priced)):
        form = arc.text.lower().rstrip(".")
        lemma = _SIGNS.get(form) or min(singulars(form), key=len, default=form)
        if index <= noun:
            tag, head, relation = ("NN", noun, "compound") if index < noun else ("NN", -1, "root")
        else:
            tag, head, relation = ("CD", unit, "nummod") if arc.number else ("NNS", noun, "price")
        words.append(Word(index, arc.text, lemma, tag, arc.span, head, relation, arc.number))
    return Analysis(0, True, tuple(words), ())
