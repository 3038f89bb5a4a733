"""A grammar: productions, a tagger and costs, ready to parse lattices."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from pathlib import Path

from groundo.grammar.automaton import TOP as TOP
from groundo.grammar.automaton import Automaton
from groundo.grammar.categories import GrammarError, Signature
from groundo.grammar.chart import Chart
from groundo.grammar.costs import BIT, COUNTS, Costs, read_counts
from groundo.grammar.derivations import Node, cover, whole
from groundo.grammar.items import Item
from groundo.grammar.lattice import Arc, Leaf
from groundo.grammar.productions import Production, read_production
from groundo.grammar.tagger import Tagger
from groundo.grammar.tokens import tokenize
from groundo.relations import lexicon
from groundo.relations.cache import RELATIONS, directory, shelf, sources
from groundo.relations.errors import ReadError
from groundo.relations.lexicon.vocabulary import FILES, vocabulary
from groundo.relations.sexp import Form, read_file
from groundo.relations.terms import Term

FRAGMENT = 12 * BIT
"""The cost of each piece of a cover. A word that is no phrase costs half as much again."""

_HERE = Path(__file__).parent
_CODE = RELATIONS + sources(*_HERE.glob("*.py"))


class Grammar:
    """The productions of some forms, priced by `costs`."""

    def __init__(self, forms: Iterable[Form], costs: Costs) -> None:
        self.signature = Signature()
        self.productions: list[Production] = []
        self._fragments: list[str] = []
        for form in sorted(forms, key=lambda form: form.term[:1] == ("production",)):
            try:
                self._add(form.term)
            except GrammarError as error:
                raise ReadError(str(error), form.place) from None
            except (ValueError, TypeError, IndexError):
                raise ReadError("this form has the wrong shape", form.place) from None
        self.automaton = Automaton(self.productions, self.signature, costs)
        self.tagger = Tagger(vocabulary(), self.signature, costs)
        self.class_costs = costs.classes()
        phrasal = {production.parent.name for production in self.productions}
        words = {name for name in self.signature.carried if name not in phrasal}
        words.update(entry.name for group in vocabulary().entries.values() for entry in group)
        self.fragments = dict.fromkeys(words | {"n", "name", "num"}, FRAGMENT * 3 // 2)
        self.fragments.update(dict.fromkeys(self._fragments, FRAGMENT))

    def _add(self, term: Term) -> None:
        match term[0]:
            case "feature":
                self.signature.declare_feature(term)
            case "category":
                self.signature.declare_category(term)
            case "fragments":
                self._fragments += term[1:]
            case "production":
                self.productions += read_production(term, self.signature)
            case _:
                raise GrammarError("expected feature, category, fragments or production")

    def chart(self, arcs: Sequence[Arc], margin: int = 0, names: Collection[str] = ()) -> Chart:
        """The chart of a lattice. A word in `names` may be a name even in lower case."""
        return Chart(self.tagger.leaves(arcs, names), self.automaton, margin)

    def parse(self, leaves: Sequence[Leaf], margin: int) -> tuple[Item | None, bool]:
        """The `top` of the chart of some leaves, with less work where it is a whole sentence."""
        if sentences := whole(Chart(leaves, self.automaton, margin, whole=True), TOP):
            return sentences, True
        return self.top(Chart(leaves, self.automaton, margin))

    def top(self, chart: Chart) -> tuple[Item | None, bool]:
        """The packed sentences of a chart and True, or else its packed covers and False."""
        sentences = whole(chart, TOP)
        return (sentences, True) if sentences else (cover(chart, self.fragments), False)

    def trees(self, part: Node | Leaf) -> tuple[Term, ...]:
        """A phrase as a term, `(np (dt "a") (n "apple"))`, or its children if it is hidden."""
        name = part.category.name
        if isinstance(part, Leaf):
            return ((name, *[arc.text for arc in part.arcs]),)
        children: tuple[Term, ...] = ()
        for child in part.children:
            children += self.trees(child)
        if name in self.signature.hidden or (len(children) == 1 and children[0][0] == name):
            return children
        return ((name, *children),)


@cache
def english() -> Grammar:
    """The grammar of English, loaded on first use."""
    data = sources(
        COUNTS, *_HERE.glob("english/*.rules"), *FILES, *Path(lexicon.__file__).parent.glob("*.py")
    )
    return shelf(_CODE, data).fetch("english", _prepared)


def _prepared() -> Grammar:
    grammar = english_with(())
    grammar.automaton.price()
    if directory():  # Build now the part of the automaton that every process would.
        for text in dict.fromkeys(text for it in grammar.productions for text in it.examples):
            grammar.chart(tokenize(text))
    return grammar


def english_forms() -> list[Form]:
    """The forms of the files in `english/`, in order of file name."""
    return [form for path in sorted(_HERE.glob("english/*.rules")) for form in read_file(path)]


def english_with(forms: Iterable[Form]) -> Grammar:
    """The grammar of English with more productions."""
    return Grammar([*english_forms(), *forms], Costs(read_counts()))
