"""An entry of a table, as the analysis that the constructions read."""

from __future__ import annotations

from groundo.grammar import Analysis, Word
from groundo.grammar.lattice import Arc
from groundo.grammar.tokens import tokenize
from groundo.relations.lexicon.inflections import singulars
from groundo.solver.tables import Entry

_SIGNS = {"$": "dollar", "£": "pound sterling", "€": "euro", "₹": "rupee", "¥": "yen", "¢": "cent"}


def entry_analysis(text: str, entry: Entry) -> Analysis:
    """The name's last noun is the root. The value's unit, or else its numeral, is its `entry`."""
    named, valued = (tokenize(text, span) for span in entry)
    arcs = (*named, *valued)
    noun = max(index for index, arc in enumerate(named) if not index or not arc.number)
    words = [arc.text for arc in arcs]
    per = words.index("per", len(named)) if "per" in words[len(named) :] else len(arcs)
    amount = range(len(named), per)
    unit = next((index for index in amount if not _is_numeral(arcs[index])), len(named))

    def place(index: int) -> tuple[str, int, str]:
        """A word's tag, its head and its relation to that."""
        if index <= noun:
            return ("NN", noun, "compound") if index < noun else ("NN", -1, "root")
        if index < len(named):
            return "CD", noun, "appos"
        if index >= per:
            return ("IN", per + 1, "case") if index == per else ("NN", unit, "nmod")
        tag = "CD" if _is_numeral(arcs[index]) else "NNS"
        return (tag, noun, "entry") if index == unit else (tag, unit, "nummod")

    def word(index: int, arc: Arc) -> Word:
        form = arc.text.lower().rstrip(".")
        lemma = _SIGNS.get(form) or min(singulars(form), key=len, default=form)
        tag, head, relation = place(index)
        return Word(index, arc.text, lemma, tag, arc.span, head, relation, arc.number)

    return Analysis(0, True, tuple(word(index, arc) for index, arc in enumerate(arcs)), ())


def _is_numeral(arc: Arc) -> bool:
    return bool(arc.number) or arc.text[0].isdigit()
