"""From a derivation to words that depend on one another.

The relations are those of Universal Dependencies, except that a verb always heads its clause, "be"
too. Attachments that change no meaning are fixed by convention, so that they do not flood the list.

    twenty-three, 3 1/2, 25%     one token, tagged CD; "three quarters" is also 3 and a noun
    $5                           `$` is a noun with the lemma "dollar", and heads its numeral
    twice as many red figs       all that comes before a noun hangs flat on it
    3 more; how many             with no noun, the numeral is the head, or else the last word
    at least, left over          each word of a fixed expression has the same head and relation
    a box of figs                an of-phrase is `nmod` of the noun before it
    put 5 figs in a box          any other phrase after a verb hangs on the nearest verb to its left
    the figs in the box are      inside a subject or a fronted question, it is `nmod` of the noun
    there are figs; he is tall   `figs` is `nsubj` and `there` is `expl`; `tall` is `pred`
    has 5 left; cost $3 each     `left` and `each` are `advmod` of the verb
    $5 an hour; 4 years older    `hour` is `npadv` of the verb, and `years` of the adjective
    more figs than Al            `Al` is `than` of the verb whose clause compares
    what did he start with       a fronted phrase has the relation of its gap
    7 pages to read              `acl`
    gave 3 to Al and 4 to Bo     `4` is `conj` of `3`; `Al` hangs on the verb and `Bo` on `4`
"""

from __future__ import annotations

from dataclasses import dataclass

from groundo.arithmetic import ScalarLexeme
from groundo.grammar.derivations import Derivation
from groundo.grammar.lattice import Span
from groundo.grammar.linking import Linker
from groundo.relations.lexicon.vocabulary import fold


@dataclass(frozen=True, slots=True)
class Word:
    """A word of a sentence. It has `relation` to the word whose index is `head`, or -1.

    `tag` is a Penn tag, `span` is in the whole text, and `number` is a numeral's lexeme.
    """

    index: int
    text: str
    lemma: str
    tag: str
    span: Span
    head: int
    relation: str
    number: ScalarLexeme | None


def dependencies(derivation: Derivation) -> tuple[Word, ...]:
    """The words of a derivation. Each fragment of a cover has a root of its own."""
    linker = Linker()
    for part in derivation.parts:
        linker.visit(part)
    linker.raise_standards()
    starts = [0]
    for leaf in linker.leaves:
        starts.append(starts[-1] + len(leaf.arcs))
    words: list[Word] = []
    for leaf, (governor, relation) in zip(linker.leaves, linker.links, strict=True):
        head = starts[governor + 1] - 1 if governor >= 0 else -1
        last = len(words) + len(leaf.arcs) - 1
        for arc in leaf.arcs:
            lemma = leaf.lemma if len(leaf.arcs) == 1 else fold(arc.text)
            link = (last, "dep") if head < 0 and len(words) < last else (head, relation)
            words.append(Word(len(words), arc.text, lemma, leaf.tag, arc.span, *link, arc.number))
    return tuple(words)
