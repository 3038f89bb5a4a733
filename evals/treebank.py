"""The parser against a treebank in CoNLL-U: word classes, and subjects and objects.

python -m groundo.evals.treebank en_ewt-ud-test.conllu
"""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from groundo.grammar.dependencies import Word, dependencies
from groundo.grammar.derivations import derivations
from groundo.grammar.grammar import Grammar, english
from groundo.grammar.lattice import Arc
from groundo.grammar.tokens import plain_lattice

LONGEST = 20
"""The most tokens in a sentence that is measured."""

_CLASSES = {
    "NNP": "name",
    "NN": "noun",
    "VB": "verb",
    "MD": "verb",
    "JJ": "adjective",
    "RB": "adverb",
    "WRB": "adverb",
    "PRP": "pronoun",
    "WP": "pronoun",
    "EX": "pronoun",
    "DT": "determiner",
    "PDT": "determiner",
    "WDT": "determiner",
    "IN": "preposition",
    "RP": "preposition",
    "TO": "to",
    "CD": "numeral",
    "CC": "conjunction",
    "POS": "possessive",
    "UH": "interjection",
}


class Token(NamedTuple):
    """A word of a treebank, with its Penn tag, and its head's index (-1 for the root)."""

    text: str
    tag: str
    head: int
    relation: str


def read_treebank(text: str) -> Iterator[list[Token]]:
    """The sentences of a CoNLL-U text, with each copula made the head of its clause."""
    for block in text.split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n")]
        tokens = [
            Token(row[1], row[4], int(row[6]) - 1, row[7]) for row in rows if row[0].isdigit()
        ]
        if tokens:
            yield _copula_as_head(tokens)


def _copula_as_head(tokens: list[Token]) -> list[Token]:
    clausal = ("nsubj", "csubj", "expl", "aux", "mark", "advcl", "obl", "parataxis", "cc")
    for verb in [index for index, token in enumerate(tokens) if token.relation == "cop"]:
        predicate = tokens[verb].head
        old = tokens[predicate]
        for index, token in enumerate(tokens):
            if token.head == predicate and token.relation.startswith(clausal):
                tokens[index] = token._replace(head=verb)
        tokens[verb] = tokens[verb]._replace(head=old.head, relation=old.relation)
        tokens[predicate] = old._replace(head=verb, relation="pred")
    return tokens


def word_class(tag: str) -> str:
    """The class of a Penn tag, without its inflection.

    >>> word_class("NNS"), word_class("VBD"), word_class(",")
    ('noun', 'verb', 'other')
    """
    return next((name for prefix, name in _CLASSES.items() if tag.startswith(prefix)), "other")


def lattice_of(tokens: Sequence[Token]) -> tuple[Arc, ...]:
    """The treebank's own tokens as a lattice with one path."""
    return plain_lattice([token.text for token in tokens])


def _arguments(words: Sequence[Token | Word]) -> set[tuple[int, int, str]]:
    links = ((n, word.head, word.relation.partition(":")[0]) for n, word in enumerate(words))
    return {link for link in links if link[2] in ("nsubj", "obj")}


def measure(sentences: Iterable[list[Token]], grammar: Grammar | None = None) -> Counter[str]:
    """What the cheapest derivations of the short sentences get right, as counts.

    Punctuation is not counted. A subject or object is right if its word, verb and relation are.
    """
    grammar = grammar or english()
    tally: Counter[str] = Counter()
    for tokens in sentences:
        if len(tokens) > LONGEST:
            continue
        top, complete = grammar.top(grammar.chart(lattice_of(tokens)))
        words = dependencies(next(derivations(top, 0))) if top else ()
        scored = [n for n, token in enumerate(tokens) if token.relation != "punct"]
        gold, found = _arguments(tokens), _arguments(words)
        tally.update(
            sentences=1,
            complete=complete,
            words=len(scored),
            classes=sum(word_class(words[n].tag) == word_class(tokens[n].tag) for n in scored),
            arguments=len(gold),
            proposed=len(found),
            found=len(gold & found),
        )
    return tally


def main() -> None:
    """Print the measurements for the treebank named on the command line."""
    parser = argparse.ArgumentParser(description="Measure the parser against a treebank.")
    parser.add_argument("treebank", type=Path)
    tally = measure(read_treebank(parser.parse_args().treebank.read_text(encoding="utf-8")))
    for label, part, total in (
        ("sentences parsed whole", "complete", "sentences"),
        ("word classes right", "classes", "words"),
        ("subjects and objects found", "found", "arguments"),
        ("subjects and objects proposed that are right", "found", "proposed"),
    ):
        print(
            f"{label}: {tally[part]} of {tally[total]} ({tally[part] / max(tally[total], 1):.1%})"
        )


if __name__ == "__main__":
    main()
